"""A world in memory, with a clock that moves only when told to."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from everwhile.driver.control import Control
from everwhile.driver.exchange import Answer, Caller
from everwhile.driver.limits import Limits
from everwhile.driver.lineup import Lineup
from everwhile.driver.stage import Stage
from everwhile.kernel.definition import Definition, Perception
from everwhile.kernel.visibility import Viewer
from everwhile.log.contract import EventLog
from everwhile.log.memory import MemoryLog
from everwhile.log.recovery import recover
from everwhile.modules.archive import Archive
from everwhile.modules.blueprint import common_data
from everwhile.modules.code import read_code
from everwhile.modules.loader import WorldSource, load_world
from everwhile.sdk.fields import frozen
from everwhile.sdk.host import Rules

EPOCH = 1_800_000_000_000


def world_of(*modules: Rules, perception: Perception = "own", **data: Any) -> WorldSource:
    """A world called `test` that has these modules, and this content."""
    definition = Definition(name="test", perception=perception)
    return WorldSource(definition, modules, frozen({**common_data(), **data}), {})


class Rehearsal:
    def __init__(
        self,
        world: str | WorldSource,
        *,
        seed: str = "rehearsal",
        log: EventLog | None = None,
        rate_limits: bool = False,
        now: int = EPOCH,
    ) -> None:
        self.now = now
        self.log = log or MemoryLog()
        self._source = load_world(world) if isinstance(world, str) else world
        self._control = Control(MemoryLog(), lambda: self.now, seed)
        self._archive = Archive(MemoryLog)
        self._rate_limits = rate_limits
        self.restart()

    def restart(self, world: WorldSource | None = None) -> None:
        """Start again from the log, with new rules if given."""
        self._source = world or self._source
        limits = Limits(lambda: self.now, enabled=self._rate_limits)
        state, _ = recover(self.log)
        self.stage = Stage(
            self._source, state, self.log, self._control, self._archive, lambda: self.now, limits
        )
        self.world = self.stage.world

    def swap(self, path: str | Path) -> None:
        """Add or replace a module from its file, as an admin who consents to all of it would."""
        self._change(self.stage.planner().with_code(read_code(Path(path)), replacing=None))

    def revert(self, module: str) -> None:
        self._change(self.stage.planner().reverted(module))

    def _change(self, lineup: Lineup) -> None:
        self.stage.adopt(self.stage.prepare(lineup), consent=True)
        self.stage.commit()

    def advance(self, ms: float) -> None:
        """Let time pass, running each job at its own moment."""
        end = self.now + int(ms)
        while (due := self.world.next_job_at()) is not None and due <= end:
            self._set_time(max(self.now, int(due)))
            if not self.world.run_due_job():
                if self.now == end:
                    break
                self._set_time(self.now + 1)
        self._set_time(end)
        self.stage.commit()

    def _set_time(self, now: int) -> None:
        self.now = now
        self.world.recorder.advance(now)

    def join(self, name: str, *, admin: bool = False) -> "Player":
        known = self.world.state.roster.named(name)
        name = known.name if known else self.stage.vet_name(name)
        self.world.log_in(name, "terminal")
        self.stage.commit()
        return Player(self, Caller(name, "text", admin))

    def events(self, viewer: Viewer, after: int = 0) -> list[dict[str, Any]]:
        feed, head = self.stage.feed, self.log.head
        return feed.page(viewer, feed.stored_after(viewer, after), head + 1, head).events


class Player:
    def __init__(self, rehearsal: Rehearsal, caller: Caller) -> None:
        self._rehearsal = rehearsal
        self.caller = caller
        self.name = caller.name
        self._heard_upto = rehearsal.log.head

    def type(self, line: str) -> Answer:
        answer = self._rehearsal.stage.gate.type(self.caller, line)
        self._rehearsal.stage.commit()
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
        self._rehearsal.stage.commit()
        return answer.conclude()

    def observe(self, query: Any) -> dict[str, Any]:
        """The root node of a query's answer."""
        root: dict[str, Any] = self._rehearsal.stage.observe(self.caller.viewer, query)[0]["root"]
        return root

    def heard(self) -> list[str]:
        """The narrative that reached this player since the last call."""
        events = self._rehearsal.events(Viewer(self.name), self._heard_upto)
        self._heard_upto = self._rehearsal.log.head
        return [it["payload"]["text"] for it in events if it["kind"].endswith(".narrative")]
