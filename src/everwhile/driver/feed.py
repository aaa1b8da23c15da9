"""Durable events on their way out: the latest kept in memory, and all paged from a cursor."""

from collections import deque
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from everwhile.kernel.events import Event
from everwhile.kernel.visibility import Viewer, event_for
from everwhile.log.contract import EventLog

RECENT_EVENTS = 4096


class EventPage(NamedTuple):
    events: list[dict[str, Any]]
    cursor: int
    more: bool


class Feed:
    def __init__(self, world: str, log: EventLog) -> None:
        self._world = world
        self._log = log
        self.recent = deque(log.read(max(0, log.head - RECENT_EVENTS)), RECENT_EVENTS)

    def publish(self, events: Sequence[Event]) -> None:
        self.recent.extend(events)

    def recent_after(self, after: int) -> Iterable[Event] | None:
        """The durable events past a cursor, if all of them are still in memory."""
        skipped = after + 1 - self.recent[0].seq if self.recent else 0
        return None if skipped < 0 else islice(self.recent, skipped, None)

    def stored_after(self, viewer: Viewer, after: int) -> Iterable[Event]:
        """The same from the log. It is read lazily, and may be read on another thread."""
        return self._log.read(after) if viewer.admin else self._log.read_for(viewer.name, after)

    def page(self, viewer: Viewer, events: Iterable[Event], limit: int, upto: int) -> EventPage:
        shown: list[dict[str, Any]] = []
        for event in events:
            if event.seq > upto:
                break
            if (seen := event_for(viewer, event, self._world)) is not None:
                if len(shown) == limit:
                    return EventPage(shown, shown[-1]["seq"], more=True)
                shown.append(seen)
        return EventPage(shown, shown[-1]["seq"] if shown else upto, more=False)
