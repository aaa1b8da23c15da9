"""What a world answers."""

from typing import Any

from msgspec import Struct


class WorldError(Exception):
    """A request that the server turned down. A command that the rules refuse is an `Outcome`."""

    def __init__(self, text: str, detail: dict[str, Any]) -> None:
        super().__init__(text)
        self.detail = detail
        self.reason: str = detail["reason"]


class Outcome(Struct):
    ok: bool
    summary: str = ""
    error: str = ""
    result: dict[str, Any] | None = None
    detail: dict[str, Any] | None = None
    reply: str = ""  # the REPORT

    @property
    def text(self) -> str:
        return self.summary if self.ok else self.error


class Node(Struct):
    id: int
    kind: str
    parent: int | None
    components: dict[str, dict[str, Any]]
    owner: str | None = None
    relations: dict[str, "list[Node] | Node | None"] = {}
    next: dict[str, int | str] = {}
    via: str | None = None

    def related(self, relation: str) -> list["Node"]:
        found = self.relations[relation]
        return found if isinstance(found, list) else [found] if found else []


class Event(Struct):
    seq: int
    at: int
    time: int
    kind: str
    actor: dict[str, Any]
    cause: int | None
    payload: dict[str, Any]


class Observation(Struct):
    as_of: int
    root: Node
    commands: list[str]
    cursor: int
    events: list[Event] = []
    more: bool = False


class Param(Struct):
    name: str
    type: str
    required: bool = True
    values: list[str] = []


class Command(Struct):
    name: str
    description: str
    params: list[Param]

    @property
    def verb(self) -> str:
        return self.name.rpartition(".")[2]
