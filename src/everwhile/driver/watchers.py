"""Sessions that follow a world. A commit finds those that it concerns through indexes."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from everwhile.kernel.events import Event
from everwhile.kernel.query.touches import Topic, touched_by
from everwhile.kernel.store import Store
from everwhile.kernel.visibility import Viewer

# These change what a viewer can see without being theirs to read.
_UNSEEN_CHANGES = ("store.entity_hidden", "citizen.joined")
# Public events cost followers times commands, so in a crowd they go only to those who insist.
CROWD = 100
TOUCHED_AT_A_TIME = 25


@dataclass(eq=False)
class Watch:
    """One subscription, and the topics that its last answer depended on."""

    viewer: Viewer
    on_touched: Callable[["Watch"], None]
    topics: set[Topic] = field(default_factory=set)


@dataclass(eq=False)
class Follower:
    """One session's place in the stream of events."""

    viewer: Viewer
    addressed_only: bool
    on_event: Callable[[Event], None]
    on_narrowed: Callable[[], None] | None = None  # if given, a crowd makes it addressed only
    on_redefined: Callable[[], None] = lambda: None

    def wants(self, event: Event) -> bool:
        if event.audience is None:
            return not self.addressed_only
        return self.viewer.name in event.audience or (self.viewer.admin and not self.addressed_only)


class Watchers:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._watches: dict[Topic, set[Watch]] = {}
        self._by_name: dict[str | None, set[Follower]] = {}
        self._public: set[Follower] = set()
        self._everything: set[Follower] = set()
        self._yielding: set[Follower] = set()
        # For a door with many citizens behind it, which must hold each to an event's audience.
        self.on_commit: list[Callable[[Sequence[Event]], None]] = []
        self.on_new_rules: list[Callable[[], None]] = []

    def follow(self, follower: Follower) -> None:
        if follower.viewer.admin and not follower.addressed_only:
            self._everything.add(follower)
            return
        self._by_name.setdefault(follower.viewer.name, set()).add(follower)
        if not follower.addressed_only:
            self._public.add(follower)
        if follower.on_narrowed is not None:
            self._yielding.add(follower)
            if len(self._yielding) > CROWD:
                self._narrow()

    def _narrow(self) -> None:
        for follower in self._yielding & self._public:
            self._public.remove(follower)
            follower.addressed_only = True
            assert follower.on_narrowed is not None
            follower.on_narrowed()

    def unfollow(self, follower: Follower) -> None:
        self._yielding.discard(follower)
        self._everything.discard(follower)
        self._public.discard(follower)
        same_name = self._by_name.get(follower.viewer.name, set())
        same_name.discard(follower)
        if not same_name:
            self._by_name.pop(follower.viewer.name, None)

    def watch(self, watch: Watch, topics: set[Topic]) -> None:
        """Replace a watch's topics. With none, it is forgotten."""
        for topic in watch.topics - topics:
            self._watches[topic].discard(watch)
            if not self._watches[topic]:
                del self._watches[topic]
        for topic in topics - watch.topics:
            self._watches.setdefault(topic, set()).add(watch)
        watch.topics = topics

    def announce_new_rules(self) -> None:
        """To every follower, also those who may not read the change's events."""
        for follower in self._everything.union(*self._by_name.values()):
            follower.on_redefined()
        for follow in self.on_new_rules:
            follow()

    async def touch_all(self) -> None:
        """After a change of rules. A few at a time, so that commands get turns in between."""
        watches = [*{watch for group in self._watches.values() for watch in group}]
        for count, watch in enumerate(watches, 1):
            watch.on_touched(watch)
            if not count % TOUCHED_AT_A_TIME:
                await asyncio.sleep(0.005)

    def notify(self, events: Sequence[Event]) -> None:
        for deliver in self.on_commit:
            deliver(events)
        for event in events if self._by_name or self._everything else ():
            for follower in self._everything:
                follower.on_event(event)
            if event.audience is None:
                for follower in self._public:
                    follower.on_event(event)
            for name in event.audience or ():
                for follower in self._by_name.get(name, ()):
                    follower.on_event(event)
            for topic in touched_by(event, self._store) if self._watches else ():
                for watch in self._watches.get(topic, ()):
                    # A push for a change that the viewer may not see would show that it happened.
                    if watch.viewer.among(event.audience) or event.kind in _UNSEEN_CHANGES:
                        watch.on_touched(watch)
