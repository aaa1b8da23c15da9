"""Makes events, applies them at once, and can take back those that are not yet durable."""

from typing import Any, NamedTuple

from everwhile.kernel.events import DRIVER, Audience, Event
from everwhile.kernel.state import State


class Mark(NamedTuple):
    seq: int
    at: int
    journal: int


class Recorder:
    def __init__(self, state: State) -> None:
        self.state = state
        self.events: list[Event] = []  # all that are applied and not known to be durable
        self.now = state.at
        self.time = state.clocks.world_time(state.at)
        self.actor = DRIVER
        self.cause: int | None = None

    def advance(self, now: int) -> None:
        """Set the time of what follows. It never goes back, whatever the caller's clock did."""
        if now > self.now:
            self.now = now
            self.time = self.state.clocks.world_time(now)

    def record(
        self,
        kind: str,
        payload: dict[str, Any],
        audience: Audience,
        veiled: dict[str, tuple[str, ...]] | None = None,
    ) -> Event:
        seq = self.state.seq + 1
        event = Event(
            seq, self.now, self.time, kind, self.actor, self.cause, payload, audience, veiled
        )
        self.state.apply(event)
        self.events.append(event)
        return event

    def mark(self) -> Mark:
        state = self.state
        return Mark(state.seq, state.at, state.journal.mark())

    def undo_to(self, mark: Mark) -> None:
        state = self.state
        del self.events[len(self.events) - (state.seq - mark.seq) :]
        state.journal.undo_to(mark.journal)
        state.seq, state.at = mark.seq, mark.at
        self.time = state.clocks.world_time(self.now)

    def settle(self, mark: Mark) -> None:
        """All up to the mark is durable, and will never be undone."""
        del self.events[: len(self.events) - (self.state.seq - mark.seq)]
        self.state.journal.forget_before(mark.journal)
