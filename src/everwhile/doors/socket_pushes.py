"""What a logged-in socket is sent unasked: events in order, then the answers that they changed."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, Literal

import msgspec

from everwhile.doors.socket_frames import Narrowed, Notice, Redefined
from everwhile.doors.subscriptions import Observed, Subscriptions
from everwhile.driver.running import RunningWorld
from everwhile.driver.watchers import Follower, Watch
from everwhile.kernel.events import Event
from everwhile.kernel.problems import Problem
from everwhile.kernel.query.plan import parse
from everwhile.kernel.visibility import Viewer, event_for

MAX_SUBSCRIPTIONS = 8
MAX_QUEUED_EVENTS = 1000  # a client further behind than this is served from the log
CATCH_UP_PAGE = 200
Send = Callable[[dict[str, Any] | Notice], Awaitable[None]]


def error_frame(problem: Problem, **echoed: Any) -> dict[str, Any]:
    return {"type": "error", **echoed, "error": str(problem), "detail": problem.detail}


def _frame(name: Any, observed: Observed) -> dict[str, Any]:
    if isinstance(observed, Problem):
        return error_frame(observed, id=name)
    return {"type": "observation", "id": name, **observed}


class Pushes:
    def __init__(
        self,
        running: RunningWorld,
        viewer: Viewer,
        after: int,
        events: Literal["all", "addressed"] | None,
    ) -> None:
        self._running = running
        self._viewer = viewer
        self.cursor = after  # every event up to here has been sent, or was not wanted
        self._behind = after < running.head
        self._queued: deque[Event] = deque()
        self._watches: dict[bytes, Watch] = {}  # by the JSON of their ids
        self._names: dict[Watch, Any] = {}
        self.waiting = asyncio.Event()
        self.waiting.set()
        self._subscriptions = Subscriptions(running, viewer, self.waiting.set)
        self._notices: dict[type[Notice], Notice] = {}  # a slow reader needs only one of each
        narrowed = self._narrowed if events is None else None
        self._follower = Follower(
            viewer, events == "addressed", self._queue, narrowed, lambda: self._owe(Redefined())
        )
        running.watchers.follow(self._follower)

    def close(self) -> None:
        self._running.watchers.unfollow(self._follower)
        self._subscriptions.close()

    def _narrowed(self) -> None:
        self._owe(Narrowed("addressed", self.cursor))

    def _owe(self, notice: Notice) -> None:
        self._notices[type(notice)] = notice
        self.waiting.set()

    def _queue(self, event: Event) -> None:
        if len(self._queued) >= MAX_QUEUED_EVENTS:
            self._queued.clear()
            self._behind = True
        self._queued.append(event)
        self.waiting.set()

    async def subscribe(self, name: Any, document: Any) -> dict[str, Any]:
        key = msgspec.json.encode(name)
        if key not in self._watches and len(self._watches) >= MAX_SUBSCRIPTIONS:
            text = f"A session has at most {MAX_SUBSCRIPTIONS} subscriptions."
            raise Problem("too_many_subscriptions", text, max=MAX_SUBSCRIPTIONS)
        self._running.stage.limits.queries.take(self._viewer.name)
        watch = self._subscriptions.add(parse(document))
        self._names[watch] = name
        try:
            answer = await self._running.run(lambda: self._subscriptions.answer(watch))
        except Problem:
            self._drop(watch)
            raise
        self.unsubscribe(name)
        self._watches[key] = watch
        return _frame(name, answer)

    def unsubscribe(self, name: Any) -> None:
        if watch := self._watches.pop(msgspec.json.encode(name), None):
            self._drop(watch)

    def _drop(self, watch: Watch) -> None:
        self._subscriptions.drop(watch)
        del self._names[watch]

    async def send_waiting(self, send: Send) -> None:
        """One bounded round, so that replies get a turn between rounds."""
        self.waiting.clear()
        while self._notices:
            await send(self._notices.popitem()[1])
        if self._behind:
            await self._catch_up(send)
            self.waiting.set()
            return
        await self._send_events(send)
        if not self._behind and (stale := self._subscriptions.take_stale()):
            names = [self._names[watch] for watch in stale]
            try:
                answers = await self._running.run(lambda: self._subscriptions.answers(stale))
            except Problem:  # what they saw was undone by a failed write
                for watch in stale:
                    self._subscriptions.touch(watch)
                return
            await self._send_events(send)
            for name, observed in zip(names, answers.values(), strict=True):
                await send(_frame(name, observed))

    async def _send_events(self, send: Send) -> None:
        for _ in range(len(self._queued)):
            if self._behind:
                return
            event = self._queued.popleft()
            if event.seq > self.cursor:
                if seen := event_for(self._viewer, event, self._running.name):
                    await send({"type": "event", "event": seen})
                self.cursor = event.seq

    async def _catch_up(self, send: Send) -> None:
        self._behind = False  # first, so that an overflow meanwhile is not forgotten
        wants = self._follower.wants
        page = await self._running.events(self._viewer, self.cursor, CATCH_UP_PAGE, wants)
        for seen in page.events:
            await send({"type": "event", "event": seen})
        self.cursor = page.cursor
        self._behind = self._behind or page.more
