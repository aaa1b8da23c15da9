"""A route that knows its own shape, so that decoding and OpenAPI read one declaration."""

from collections.abc import Awaitable, Callable
from typing import Any, Literal, get_type_hints

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from everwhile.doors.http_wire import MAX_BODY_BYTES, json_response, read_body, read_query

Credential = Literal["basic", "bearer", "admin"]
Security = tuple[tuple[Credential, ...], ...]  # alternatives; an empty one sends no header
CITIZEN: Security = ((), ("bearer",))
MAYBE_ADMIN: Security = (*CITIZEN, ("admin",), ("bearer", "admin"))
READER: Security = (*MAYBE_ADMIN, ("basic",), ("basic", "admin"))
ADMIN: Security = (("admin",),)


class Operation(Route):
    """After the request, `answer` may take a `body` or a `query`, decoded as it is annotated."""

    def __init__(
        self,
        method: Literal["GET", "POST"],
        path: str,
        answer: Callable[..., Awaitable[Any]],
        gives: Any,  # the type of a 200's JSON, or `str` for plain text
        *,
        security: Security = (),
        keyed: bool = False,  # it honours an Idempotency-Key
        guard: Callable[[Request], None] | None = None,  # may refuse before anything is read
        json_rpc: bool = False,  # it reads its own body, and has errors of its own
        most_bytes: int = MAX_BODY_BYTES,
    ) -> None:
        hints = get_type_hints(answer)
        self.method, self.gives, self.security = method, gives, security
        self.keyed, self.json_rpc = keyed, json_rpc
        self.body, self.query = hints.get("body"), hints.get("query")
        self.summary = answer.__doc__ or ""

        async def endpoint(request: Request) -> Response:
            if guard is not None:
                guard(request)
            if self.body is not None:
                reply = await answer(request, await read_body(request, self.body, most_bytes))
            elif self.query is not None:
                reply = await answer(request, read_query(request, self.query))
            else:
                reply = await answer(request)
            return reply if isinstance(reply, Response) else json_response(reply)

        super().__init__(path, endpoint, methods=[method], name=answer.__name__)

        async def app(scope: Scope, receive: Receive, send: Send) -> None:
            await (await endpoint(Request(scope, receive)))(scope, receive, send)

        self.app = app  # Starlette's own would add a second layer of exception handlers
