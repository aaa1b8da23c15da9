"""A citizen's session."""

import asyncio
import secrets
from collections import deque
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Mapping
from contextlib import asynccontextmanager
from typing import Any, Literal, TypeVar

import msgspec

from everwhile.client.link import Frame, Link, checked, sendable
from everwhile.client.shapes import Event, Observation, Outcome, WorldError

MAX_UNHEARD_EVENTS = 100_000
T = TypeVar("T")


class Session:
    name: str
    missed: list[str]  # narration from before the login

    def __init__(self, url: str, login: Frame, patience: float) -> None:
        self._link = Link(url, login, patience, self._pushed)
        self._events: deque[Frame] = deque()
        self._heard = asyncio.Event()
        self._overflowed = False
        self._latest: dict[str, asyncio.Queue[Frame]] = {}

    async def _open(self) -> None:
        welcome = await self._link.open()
        self.name, self.missed = welcome["actor"], welcome["missed"]
        self._reader = asyncio.create_task(self._link.run())

    async def _close(self) -> None:
        self._reader.cancel()
        await asyncio.gather(self._reader, return_exceptions=True)

    def _pushed(self, frame: Frame) -> None:
        if frame["type"] == "event":
            self._overflowed = self._overflowed or len(self._events) >= MAX_UNHEARD_EVENTS
            if not self._overflowed:
                self._events.append(frame["event"])
                self._heard.set()
        elif (latest := self._latest.get(frame.get("id", ""))) is not None:
            if latest.full():
                latest.get_nowait()
            latest.put_nowait(frame)

    async def _while_linked(self, work: Awaitable[T]) -> T:
        task = asyncio.ensure_future(work)
        try:
            await asyncio.wait([task, self._reader], return_when=asyncio.FIRST_COMPLETED)
            if task.done():
                return task.result()
        finally:
            task.cancel()
        cause = None if self._reader.cancelled() else self._reader.exception()
        raise cause or ConnectionError("The session is closed.")

    async def act(self, line: str, *, dry_run: bool = False) -> Outcome:
        """Send a typed line or a CLEAR message. It runs once, even if the link drops meanwhile."""
        frame = {
            "type": "command",
            "command": line,
            "key": secrets.token_hex(8),
            "dry_run": dry_run,
        }
        return msgspec.convert(await self._while_linked(self._link.request(frame)), Outcome)

    async def observe(self, query: Mapping[str, Any]) -> Observation:
        frame = {"type": "observe", "query": query}
        return msgspec.convert(await self._while_linked(self._link.request(frame)), Observation)

    async def listen(self) -> AsyncIterator[Event]:
        """Each event since the session began, once and in order."""
        while self._events or not self._overflowed:
            if self._events:
                yield msgspec.convert(self._events.popleft(), Event)
            else:  # the wait takes no event, so cancelling it loses none
                self._heard.clear()
                await self._while_linked(self._heard.wait())
        text = "Too many events went unheard. Connect again with `after` set to the last one."
        raise WorldError(text, {"reason": "overflow"})

    async def watch(self, query: Mapping[str, Any]) -> AsyncGenerator[Observation, None]:
        """A query's answer now, then the latest one after each change."""
        name = secrets.token_hex(8)
        frame = sendable({"type": "subscribe", "id": name, "query": query})
        latest = self._latest[name] = asyncio.Queue(1)
        self._link.standing[name] = frame
        try:
            await self._link.send(frame)
            while True:
                yield msgspec.convert(checked(await self._while_linked(latest.get())), Observation)
        finally:
            del self._latest[name], self._link.standing[name]
            await self._link.send({"type": "unsubscribe", "id": name})


@asynccontextmanager
async def connect(
    url: str,
    name: str = "",
    passphrase: str = "",
    *,
    token: str = "",
    events: Literal["addressed", "all"] = "addressed",
    after: int | None = None,
    admin_token: str | None = None,
    patience: float = 60,
) -> AsyncIterator[Session]:
    """Log in at a world's URL. A dropped link is tried again for `patience` seconds."""
    login = {"type": "login", "actor": name, "passphrase": passphrase, "token": token}
    socket_url = f"{url.rstrip('/').replace('http', 'ws', 1)}/v0/session"
    session = Session(
        socket_url, {**login, "admin": admin_token, "events": events, "after": after}, patience
    )
    await session._open()
    try:
        yield session
    finally:
        await session._close()
