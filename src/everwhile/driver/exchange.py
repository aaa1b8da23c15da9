"""Who comes to the gate, and what they leave with."""

from typing import Any

from msgspec import Struct

from everwhile import clear
from everwhile.kernel.visibility import Familiar, Viewer

AFTERWARDS = "afterwards"
"""In an engine verb's result: a function to call once the command is durable. It may return a
sentence and more of the result, which reach the caller and never the log."""


class Caller(Struct, frozen=True, gc=False):
    name: str
    via: str  # the door, as the log names it
    admin: bool = False
    live: bool = False  # narrative is pushed to this door, so a REPORT need not repeat it
    wants_result: bool = True
    wants_observation: bool = True  # within the result
    door: str = ""  # the origin of an arrival, where `via` does not tell it
    familiar: Familiar | None = None
    dry: bool = False  # say what would happen, and change nothing

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.name, self.admin and self.familiar is None, self.familiar)

    @property
    def may_read(self) -> bool:
        return self.viewer.may_read

    @property
    def reads_inbox(self) -> bool:
        """Whether what this caller is shown counts as shown to the citizen."""
        return self.familiar is None and not self.dry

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
    dry: bool = False
    afterwards: Any = None  # what has to wait for the commit

    def conclude(self) -> "Answer":
        if finish := self.afterwards:
            self.afterwards = None
            finish()
        return self
