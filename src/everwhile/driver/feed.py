"""Durable events on their way out: pushed to listeners, and paged from a cursor."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from everwhile.kernel.events import NARRATIVE, Event
from everwhile.kernel.visibility import Viewer, event_for
from everwhile.log.contract import EventLog

RECENT_EVENTS = 4096
Listener = Callable[[Event], None]


class EventPage(NamedTuple):
    events: list[dict[str, Any]]
    cursor: int
    more: bool


class Feed:
    def __init__(self, world: str, log: EventLog) -> None:
        self._world = world
        self._log = log
        self._listeners: dict[str, dict[Listener, None]] = {}
        self.recent = deque(log.read(max(0, log.head - RECENT_EVENTS)), RECENT_EVENTS)

    def listen(self, name: str, listener: Listener) -> None:
        """Have each narrative for a citizen passed on as soon as it is durable."""
        self._listeners.setdefault(name, {})[listener] = None

    def stop_listening(self, name: str, listener: Listener) -> None:
        listeners = self._listeners.get(name, {})
        listeners.pop(listener, None)
        if not listeners:
            self.cut_off(name)

    def cut_off(self, name: str) -> None:
        self._listeners.pop(name, None)

    def publish(self, events: Sequence[Event]) -> None:
        self.recent.extend(events)
        listeners = self._listeners
        for event in events:
            if event.audience and event.kind.endswith(NARRATIVE):
                for name in event.audience:
                    for listener in listeners.get(name, ()):
                        listener(event)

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
