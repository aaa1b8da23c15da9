"""One citizen of a rehearsal."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from everwhile.driver.exchange import Answer, Caller
from everwhile.kernel.visibility import Viewer
from everwhile.testing.entity_view import EntityView, find_view

if TYPE_CHECKING:
    from everwhile.testing.rehearsal import Rehearsal

__tracebackhide__ = True  # pytest then points at the test's own line


class Player:
    def __init__(self, rehearsal: "Rehearsal", caller: Caller) -> None:
        self._rehearsal = rehearsal
        self.caller = caller
        self.name = caller.name
        self._heard_upto = rehearsal.log.head

    def type(self, line: str) -> Answer:
        answer = self._rehearsal.stage.gate.type(self.caller, line)
        self._rehearsal.settle()
        return answer.conclude()

    def do(self, line: str) -> dict[str, Any]:
        """Type a line that must be accepted, and get its result."""
        answer = self.type(line)
        if not answer.ok:
            raise AssertionError(f"{line!r} was refused: {answer.prose}")
        return answer.result or {}

    def send(self, statements: Sequence[str], intent: str = "REQUEST") -> Answer:
        header = f"FROM: {self.name}\nTO: {self._rehearsal.world.name}\nINTENT: {intent}\n\n"
        answer = self._rehearsal.stage.gate.send(self.caller, header + "\n".join(statements))
        self._rehearsal.settle()
        return answer.conclude()

    def observe(self, query: Any) -> dict[str, Any]:
        """The root node of a query's answer."""
        root: dict[str, Any] = self._rehearsal.stage.observe(self.caller.viewer, query)[0]["root"]
        return root

    @property
    def body(self) -> EntityView:
        body = self._rehearsal.world.state.roster.citizens[self.name].body
        return EntityView(self._rehearsal, self.caller.viewer, body)

    def find(self, words: str) -> EntityView:
        """A thing, room or citizen by its key or name, as this player sees it."""
        return find_view(self._rehearsal, self.caller.viewer, words)

    def heard(self) -> list[str]:
        """The narrative that reached this player since the last call."""
        events = self._rehearsal.events(Viewer(self.name), self._heard_upto)
        self._heard_upto = self._rehearsal.log.head
        return [it["payload"]["text"] for it in events if it["kind"].endswith(".narrative")]
