"""One session's standing queries, each answered again only after a commit has touched it."""

from collections.abc import Callable
from typing import Any

from everwhile.driver.running import RunningWorld
from everwhile.driver.watchers import Watch
from everwhile.kernel.problems import Problem
from everwhile.kernel.query.observe import observe
from everwhile.kernel.query.plan import Query
from everwhile.kernel.query.touches import Topic
from everwhile.kernel.visibility import Viewer

Observed = dict[str, Any] | Problem


class Subscriptions:
    """`answer` and `answers` read the world, so they are work for `RunningWorld.submit`."""

    def __init__(self, running: RunningWorld, viewer: Viewer, on_stale: Callable[[], None]) -> None:
        self._running = running
        self._viewer = viewer
        self._on_stale = on_stale
        self._queries: dict[Watch, Query] = {}
        self._stale: set[Watch] = set()

    def add(self, query: Query) -> Watch:
        watch = Watch(self._viewer, self.touch)
        self._queries[watch] = query
        return watch

    def drop(self, watch: Watch) -> None:
        self._running.watchers.watch(watch, set())
        self._stale.discard(watch)
        del self._queries[watch]

    def close(self) -> None:
        for watch in list(self._queries):
            self.drop(watch)

    def touch(self, watch: Watch) -> None:
        if watch in self._queries:
            self._stale.add(watch)
            self._on_stale()

    def take_stale(self) -> list[Watch]:
        stale = [watch for watch in self._queries if watch in self._stale] if self._stale else []
        self._stale.clear()
        return stale

    def answer(self, watch: Watch) -> dict[str, Any]:
        topics: set[Topic] = set()
        try:
            return observe(self._running.world, self._viewer, self._queries[watch], topics)
        except Problem:
            topics |= watch.topics  # whatever broke it may mend it
            raise
        finally:
            self._running.watchers.watch(watch, topics)

    def answers(self, watches: list[Watch]) -> dict[Watch, Observed]:
        observed: dict[Watch, Observed] = {}
        for watch in watches:
            try:
                observed[watch] = self.answer(watch)
            except Problem as problem:
                observed[watch] = problem
        return observed
