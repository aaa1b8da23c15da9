"""From a POST's body to the SDK's stateless transport, and back. Slow to import."""

import msgspec
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from mcp.types import INVALID_REQUEST, PARSE_ERROR
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Message

from everwhile.doors.http_wire import json_response
from everwhile.doors.mcp_server import mcp_server
from everwhile.driver.documents import parse_json
from everwhile.driver.running import RunningWorld
from everwhile.kernel.problems import Problem

MAX_BATCH = 20
# `CheckedCallers` has already checked Host and Origin, as it does for every route.
_ANY_HOST = TransportSecuritySettings(enable_dns_rebinding_protection=False)


class McpWire:
    def __init__(self, running: RunningWorld) -> None:
        self._running = running
        self._vocabulary = running.stage.vocabulary
        self._server = mcp_server(running)

    async def answer(self, request: Request, body: bytes) -> Response:
        if self._vocabulary is not self._running.stage.vocabulary:  # the verbs have changed
            self._vocabulary = self._running.stage.vocabulary
            self._server = mcp_server(self._running)
        try:
            is_batch = isinstance(parse_json(body), list)
            batch = parse_json(body, list[msgspec.Raw]) if is_batch else None
        except Problem as problem:
            return _error(PARSE_ERROR, str(problem))
        if batch is None:
            return await self._exchange(request, body)
        # The SDK takes one message at a time, but Moondial's clients may send several.
        if not 0 < len(batch) <= MAX_BATCH:
            return _error(INVALID_REQUEST, f"A batch has 1 to {MAX_BATCH} messages.")
        responses = [await self._exchange(request, bytes(it)) for it in batch]
        replies = [msgspec.Raw(it.body) for it in responses if it.body]
        return json_response(replies) if replies else Response(status_code=202)

    async def _exchange(self, request: Request, body: bytes) -> Response:
        headers = MutableHeaders(raw=[*request.headers.raw])
        headers["accept"] = headers["content-type"] = "application/json"  # never a stream
        unread: list[Message] = [{"type": "http.request", "body": body}]
        sent: list[Message] = []

        async def receive() -> Message:
            return unread.pop() if unread else await request.receive()

        async def send(message: Message) -> None:
            sent.append(message)

        # With no state between requests, a manager can last for one, and needs no lifespan.
        manager = StreamableHTTPSessionManager(
            self._server, json_response=True, stateless=True, security_settings=_ANY_HOST
        )
        async with manager.run():
            await manager.handle_request({**request.scope, "headers": headers.raw}, receive, send)
        if not sent:  # the caller hung up
            return Response(status_code=400)
        head, *parts = sent
        content = b"".join(part.get("body", b"") for part in parts)
        return Response(content, head["status"], Headers(raw=head["headers"]))


def _error(code: int, text: str) -> Response:
    error = {"code": code, "message": text}
    return json_response({"jsonrpc": "2.0", "id": None, "error": error}, 400)
