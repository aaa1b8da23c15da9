"""`/v0/session`: one WebSocket's frames, each answered in turn, with pushes in between."""

import asyncio
from typing import Any

import msgspec
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from everwhile.doors import socket_frames as frames
from everwhile.doors.addresses import caller_address
from everwhile.doors.calls import sign_in
from everwhile.doors.commands import command_body, observation_body, query_in, typed_line
from everwhile.doors.socket_pushes import Pushes, error_frame
from everwhile.driver.control import Credential
from everwhile.driver.documents import parse_json
from everwhile.driver.exchange import Caller
from everwhile.driver.running import RunningWorld
from everwhile.kernel.problems import Problem

PROTOCOL = "moondial-session/0"
SEND_WITHIN_SECONDS = 10  # a client that takes nothing for this long has stopped reading
LOGIN_WITHIN_SECONDS = 300
_encode = msgspec.json.Encoder().encode


def session_route(running: RunningWorld) -> WebSocketRoute:
    async def session(socket: WebSocket) -> None:
        await SocketSession(running, socket).serve()

    return WebSocketRoute("/v0/session", session)


class SocketSession:
    def __init__(self, running: RunningWorld, socket: WebSocket) -> None:
        self._running = running
        self._stage = running.stage
        self._socket = socket
        self._address = caller_address(socket.client.host if socket.client else "")
        self._turn = asyncio.Lock()  # held from a frame to its reply, so its events come after
        self._caller: Caller | None = None
        self._credential: Credential | None = None
        self._pushes: Pushes | None = None
        self._pusher: asyncio.Task[None] | None = None

    async def serve(self) -> None:
        await self._socket.accept()
        try:
            await self._send({"type": "hello", "world": self._running.name, "protocol": PROTOCOL})
            async with asyncio.TaskGroup() as self._tasks:
                await self._read()
        except* (WebSocketDisconnect, TimeoutError):
            pass
        finally:
            self._log_out()

    async def _send(self, frame: dict[str, Any]) -> None:
        async with asyncio.timeout(SEND_WITHIN_SECONDS):
            try:
                await self._socket.send_text(_encode(frame).decode())
            except RuntimeError:  # the other task met the disconnect first
                raise WebSocketDisconnect from None

    async def _read(self) -> None:
        async with asyncio.timeout(LOGIN_WITHIN_SECONDS) as deadline:
            while (message := await self._socket.receive())["type"] == "websocket.receive":
                async with self._turn:
                    raw = message.get("text") or message.get("bytes") or ""
                    await self._send(await self._reply(raw))
                if self._caller is not None:
                    deadline.reschedule(None)
        raise WebSocketDisconnect

    async def _push(self, pushes: Pushes) -> None:
        while await pushes.waiting.wait():
            async with self._turn:
                try:
                    self._logged_in()
                    await pushes.send_waiting(self._send)
                except Problem as problem:  # the stream has a gap, so it must not go on
                    await self._send(error_frame(problem))
                    raise WebSocketDisconnect from None

    def _logged_in(self) -> tuple[Caller, Pushes]:
        if self._caller is None or self._pushes is None:
            raise Problem("not_logged_in", "Send a login frame first.")
        if self._stage.accounts.credential(self._caller.name) is not self._credential:
            raise Problem("not_logged_in", "Your passphrase was reset, so you are logged out.")
        return self._caller, self._pushes

    def _log_out(self) -> None:
        caller, pushes, self._caller, self._pushes = self._caller, self._pushes, None, None
        if caller and pushes and self._pusher:
            self._pusher.cancel()
            pushes.close()
            self._running.submit(lambda: self._stage.gate.pushed_upto(caller, pushes.cursor))

    async def _reply(self, raw: str | bytes) -> dict[str, Any]:
        try:
            frame: frames.Frame = parse_json(raw, frames.Frame)  # type: ignore[call-overload]
        except Problem as problem:
            return error_frame(problem)
        try:
            return await self._answer(frame)
        except Problem as problem:
            refusal = error_frame(problem, id=frame.id)
            if isinstance(frame, frames.Command):
                return refusal | {"type": "result", "ok": False}
            return refusal

    async def _answer(self, frame: frames.Frame) -> dict[str, Any]:
        if isinstance(frame, frames.Ping):
            return {"type": "pong", "id": frame.id}
        if isinstance(frame, frames.Login):
            return await self._log_in(frame)
        caller, pushes = self._logged_in()
        match frame:
            case frames.Command():
                return {"type": "result", "id": frame.id, **await self._command(caller, frame)}
            case frames.Observe():
                observation = await self._running.observe(caller, frame.query, is_activity=False)
                return {"type": "observation", "id": frame.id, **observation}
            case frames.Subscribe():
                return await pushes.subscribe(frame.id, frame.query)
            case frames.Unsubscribe():
                pushes.unsubscribe(frame.id)
                return {"type": "unsubscribed", "id": frame.id}

    async def _command(self, caller: Caller, frame: frames.Command) -> dict[str, Any]:
        self._stage.limits.commands.take(caller.name)
        line = typed_line(frame.command, frame.args)
        if query := query_in(line):
            return observation_body(await self._running.observe(caller, parse_json(query)))
        gate = self._stage.gate
        return command_body(await self._running.run(lambda: gate.type(caller, line, frame.key)))

    async def _log_in(self, frame: frames.Login) -> dict[str, Any]:
        self._log_out()
        accounts, world = self._stage.accounts, self._running.world
        name = await sign_in(self._stage, frame.actor, frame.passphrase, self._address)
        credential = accounts.credential(name)
        admin = accounts.is_admin(frame.admin, self._address)
        caller = Caller(name, "session", admin, live=True)

        def arrive() -> tuple[bool, int, list[str]]:
            fresh = world.log_in(caller.name, caller.origin)  # first: an arrival may bring mail
            inbox = world.state.traffic.inbox(caller.name)
            missed = [heard.text for heard in inbox.latest] if inbox else []
            return fresh, world.state.seq, missed

        fresh, head, missed = await self._running.run(arrive)
        cursor = head if frame.after is None else min(frame.after, head)
        self._caller, self._credential = caller, credential
        self._pushes = Pushes(
            self._running, caller.viewer, cursor, addressed_only=frame.events != "all"
        )
        self._pusher = self._tasks.create_task(self._push(self._pushes))
        welcome = {"actor": caller.name, "cursor": cursor, "fresh": fresh, "admin": admin}
        return {"type": "welcome", **welcome, "missed": missed if frame.after is None else []}
