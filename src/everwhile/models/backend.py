"""One attempt at one model: all that a provider has to do."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from everwhile.models.asking import Prompt, Schema
from everwhile.models.providers import Manner


class Shape(NamedTuple):
    manner: Manner
    name: str
    schema: Schema


class Request(NamedTuple):
    prompt: Prompt
    shape: Shape | None = None  # None for prose
    on_text: Callable[[str], None] | None = None


class Reply(NamedTuple):
    text: str  # a tool call's arguments, if there was one
    input_tokens: int = 0  # 0 if the server does not say
    cached_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = None
    truncated: bool = False
    thought: bool = False  # out of sight, before its text


class Trouble(Exception):
    """An attempt failed. The message has no key."""

    def __init__(
        self, reason: str, text: str, *, wait: float | None = None, billed: bool = False
    ) -> None:
        super().__init__(text)
        self.reason = reason
        self.wait = wait  # seconds, if the provider said
        self.billed = billed  # the model may have run, though we never heard how long


class Backend(Protocol):
    async def ask(self, request: Request) -> Reply: ...

    def price(self, input_tokens: int, output_tokens: int) -> float | None: ...
