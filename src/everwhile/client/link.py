"""One logical connection over as many sockets as it takes, resumed from its cursor."""

import asyncio
from collections.abc import Callable
from itertools import count
from typing import Any

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from everwhile.client.shapes import WorldError

Frame = dict[str, Any]
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 0.05, 2.0
MAX_FRAME_BYTES = 64 * 1024
MAX_IN_FLIGHT = 8  # the server keeps a citizen's last 32 keys, and one resent must be among them
_PASSING = ("storage", "too_fast")  # refusals of a login that are worth waiting out


def checked(frame: Frame) -> Frame:
    if frame["type"] == "error":
        raise WorldError(frame["error"], frame["detail"])
    return frame


def sendable(frame: Frame) -> Frame:
    if len(msgspec.json.encode(frame)) > MAX_FRAME_BYTES:  # the server would hang up, each time
        raise WorldError("A request is at most 64 KiB.", {"reason": "too_large"})
    return frame


class Link:
    def __init__(
        self, url: str, login: Frame, patience: float, on_push: Callable[[Frame], None]
    ) -> None:
        self._url = url
        self._login = login
        self._patience = patience
        self._on_push = on_push
        self._ids = count(1)
        self._in_flight = asyncio.Semaphore(MAX_IN_FLIGHT)
        self._unanswered: dict[Any, tuple[Frame, asyncio.Future[Frame]]] = {}
        self.standing: dict[str, Frame] = {}  # frames to send again on each new socket
        self.cursor: int | None = login["after"]

    async def open(self) -> Frame:
        """Connect and log in, and return the welcome."""
        socket = await connect(self._url, max_size=None)
        try:
            await socket.recv()
            await _send(socket, {**self._login, "after": self.cursor})
            welcome = checked(msgspec.json.decode(await socket.recv()))
        except BaseException:
            await socket.close()
            raise
        self._socket, self.cursor = socket, welcome["cursor"]
        for frame in [*self.standing.values(), *(it for it, _ in self._unanswered.values())]:
            await self.send(frame)
        return welcome

    async def run(self) -> None:
        """Read until cancelled, or until the world has been out of reach for too long."""
        try:
            while True:
                try:
                    self._receive(msgspec.json.decode(await self._socket.recv()))
                except ConnectionClosed:
                    await self._reopen()
        finally:
            await self._socket.close()

    def _receive(self, frame: Frame) -> None:
        if frame["type"] == "event":
            self.cursor = frame["event"]["seq"]
        waiting = self._unanswered.pop(frame.get("id"), None)
        if waiting is None:
            self._on_push(frame)
        elif not waiting[1].done():
            waiting[1].set_result(frame)

    async def _reopen(self) -> None:
        wait, clock = FIRST_RETRY_SECONDS, asyncio.get_running_loop().time
        deadline = clock() + self._patience
        while True:
            await asyncio.sleep(wait)
            try:
                await self.open()
            except (OSError, WebSocketException, WorldError) as error:
                if isinstance(error, WorldError) and error.reason not in _PASSING:
                    raise
                if clock() >= deadline:
                    raise ConnectionError(f"{self._url} is out of reach: {error}") from error
                wait = min(wait * 2, LONGEST_RETRY_SECONDS)
            else:
                return

    async def send(self, frame: Frame) -> None:
        try:
            await _send(self._socket, frame)
        except ConnectionClosed:
            return  # `run` sees it too, and sends the frame again if it still matters

    async def request(self, frame: Frame) -> Frame:
        frame = sendable({**frame, "id": next(self._ids)})
        answer: asyncio.Future[Frame] = asyncio.get_running_loop().create_future()
        async with self._in_flight:
            self._unanswered[frame["id"]] = (frame, answer)
            try:
                await self.send(frame)
                return checked(await answer)
            finally:
                self._unanswered.pop(frame["id"], None)


async def _send(socket: ClientConnection, frame: Frame) -> None:
    await socket.send(msgspec.json.encode(frame).decode())
