"""Who comes to the gate, and what they leave with."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from everwhile import clear
from everwhile.kernel.visibility import Viewer

AFTERWARDS = "afterwards"
"""In an engine verb's result: a function to call once the command is durable. It returns a
sentence and more of the result, which reach the caller and never the log."""
Afterwards = Callable[[], tuple[str, dict[str, Any]]]


class Caller(Struct, frozen=True, gc=False):
    name: str
    via: str  # the door, as the log names it
    admin: bool = False
    live: bool = False  # narrative is pushed to this door, so a REPORT need not repeat it
    wants_result: bool = True
    door: str = ""  # the origin of an arrival, where `via` does not tell it

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.name, self.admin)

    @property
    def origin(self) -> str:
        return self.door or ("terminal" if self.via == "text" else self.via)


class Answer(Struct):
    message: str
    verdict: str
    score: int
    findings: list[clear.Finding]
    acted: bool = False
    ok: bool = False
    reply: str = ""
    prose: str = ""
    result: dict[str, Any] | None = None  # the first DO's
    detail: dict[str, Any] | None = None  # the first refusal's
    missed: tuple[str, ...] = ()
    budget_remaining: float = 0
    seq: int = 0  # of the logged message
    afterwards: tuple[Any, ...] = ()
    unlogged: str = ""  # the end of `prose` that `reply` lacks

    def conclude(self) -> "Answer":
        """Do what had to wait for the commit."""
        for deed in self.afterwards:
            sentence, more = deed()
            self.unlogged += f"\n{sentence}"
            self.result = {**(self.result or {}), **more}
        self.prose, self.afterwards = self.prose + self.unlogged, ()
        return self
