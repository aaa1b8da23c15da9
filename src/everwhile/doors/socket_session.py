"""`/v0/session`: one WebSocket's frames, each answered in turn, with pushes in between."""

import asyncio
from typing import Any

import msgspec
from msgspec.structs import replace
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from everwhile.doors import socket_frames as frames
from everwhile.doors.calls import Credentials, familiar_fields
from everwhile.doors.commands import command_body, observation_body, query_in, run_line, typed_line
from everwhile.doors.http_wire import address_of, refusal_response
from everwhile.doors.socket_pushes import Pushes, error_frame
from everwhile.driver.access import Access
from everwhile.driver.documents import parse_json
from everwhile.driver.exchange import Caller
from everwhile.driver.limits import LOGIN_WITHIN_SECONDS
from everwhile.driver.running import RunningWorld
from everwhile.kernel.problems import Problem

PROTOCOL = "moondial-session/0"
_encode = msgspec.json.Encoder().encode


def session_route(running: RunningWorld) -> WebSocketRoute:
    async def session(socket: WebSocket) -> None:
        connections, address = running.stage.limits.connections, address_of(socket)
        try:
            connections.enter(address)
        except Problem as problem:
            await socket.send_denial_response(refusal_response(problem, 429))
        else:
            await SocketSession(running, socket).serve()
        finally:
            connections.leave(address)

    return WebSocketRoute("/v0/session", session)


class SocketSession:
    def __init__(self, running: RunningWorld, socket: WebSocket) -> None:
        self._running = running
        self._stage = running.stage
        self._socket = socket
        self._turn = asyncio.Lock()  # held from a frame to its reply, so its events come after
        self._caller: Caller | None = None
        self._access: Access | None = None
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

    async def _send(self, frame: dict[str, Any] | frames.Notice) -> None:
        try:
            await self._socket.send({"type": "websocket.send", "text": _encode(frame).decode()})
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
                elif deadline.when() is None:  # a login that failed ended the one before it
                    deadline.reschedule(asyncio.get_running_loop().time() + LOGIN_WITHIN_SECONDS)
                await asyncio.sleep(0)  # frames that came together would leave others no turn
        raise WebSocketDisconnect

    async def _push(self, pushes: Pushes) -> None:
        while await pushes.waiting.wait():
            async with self._turn:
                try:
                    caller, _ = self._logged_in()
                    if caller.may_read:
                        await pushes.send_waiting(self._send)
                    else:
                        pushes.waiting.clear()
                except Problem as problem:  # the stream has a gap, so it must not go on
                    await self._send(error_frame(problem))
                    raise WebSocketDisconnect from None

    def _logged_in(self) -> tuple[Caller, Pushes]:
        if self._caller is None or self._pushes is None or self._access is None:
            raise Problem("not_logged_in", "Send a login frame first.")
        self._stage.keeper.check(self._access)
        return self._caller, self._pushes

    def _on_ended(self, _: Problem) -> None:
        if self._pushes is not None:
            self._pushes.waiting.set()  # its next round finds out why, and says so

    def _log_out(self) -> None:
        caller, pushes, self._caller, self._pushes = self._caller, self._pushes, None, None
        if caller and pushes and self._pusher and self._access:
            self._stage.keeper.release(self._access, self._on_ended)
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
                caller.viewer.require_reading()
                return await pushes.subscribe(frame.id, frame.query)
            case frames.Unsubscribe():
                pushes.unsubscribe(frame.id)
                return {"type": "unsubscribed", "id": frame.id}

    async def _command(self, caller: Caller, frame: frames.Command) -> dict[str, Any]:
        self._stage.limits.commands_by(caller.familiar).take(caller.name)
        line = typed_line(frame.command, frame.args)
        gate, caller = self._stage.gate, replace(caller, dry=True) if frame.dry_run else caller
        if query := query_in(line):
            return observation_body(await self._running.observe(caller, parse_json(query)))
        return command_body(
            await self._running.run(lambda: run_line(gate, caller, line, frame.key))
        )

    async def _log_in(self, frame: frames.Login) -> dict[str, Any]:
        self._log_out()
        accounts, world = self._stage.accounts, self._running.world
        given = Credentials(actor=frame.actor, passphrase=frame.passphrase, token=frame.token)
        access = await given.sign_in(self._stage, self._socket)
        familiar = access.familiar
        admin = familiar is None and accounts.is_admin(frame.admin, address_of(self._socket))
        caller = Caller(access.name, "session", admin, live=True, familiar=familiar)

        def arrive() -> tuple[bool, int, list[str]]:
            fresh = world.log_in(caller.name, caller.origin, familiar)  # it may bring mail
            inbox = world.state.traffic.inbox(caller.name) if caller.may_read else None
            missed = [heard.text for heard in inbox.latest] if inbox else []
            return fresh, world.state.seq, missed

        fresh, head, missed = await self._running.run(arrive)
        cursor = head if frame.after is None else min(frame.after, head)
        self._caller, self._access = caller, access
        self._stage.keeper.hold(access, self._on_ended)
        self._pushes = Pushes(self._running, caller.viewer, cursor, frame.events)
        self._pusher = self._tasks.create_task(self._push(self._pushes))
        welcome = {"actor": caller.name, "cursor": cursor, "fresh": fresh, "admin": admin}
        welcome |= familiar_fields(access)
        return {"type": "welcome", **welcome, "missed": missed if frame.after is None else []}
