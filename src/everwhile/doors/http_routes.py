"""One world's `/v0` routes."""

import base64
from collections.abc import Awaitable, Callable
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from everwhile.doors import calls
from everwhile.doors.commands import command_body, observation_body, query_in, typed_line
from everwhile.doors.http_wire import (
    STATUS_OF,
    address_of,
    json_response,
    read_body,
    read_query,
    refusal_response,
)
from everwhile.driver import catalog
from everwhile.driver.documents import parse_json
from everwhile.driver.exchange import Answer, Caller
from everwhile.driver.running import RunningWorld
from everwhile.kernel.problems import Problem
from everwhile.kernel.query.observe import observe
from everwhile.kernel.query.plan import Query
from everwhile.kernel.query.schema import describe
from everwhile.kernel.visibility import Viewer
from everwhile.sdk.curves import SECOND

MAX_LOG_PAGE = 1000
Count = Annotated[int, Meta(ge=0, le=2**53)]


class Credentials(Struct, kw_only=True):
    actor: str
    passphrase: str = ""


class LoginBody(Credentials):
    code: str | None = None


class CommandBody(Credentials):
    command: str
    args: list[str | int | float | bool] | None = None


class GateBody(Credentials):
    message: str


class ObserveBody(Credentials):
    query: Any


class CheckBody(Struct):
    message: str


class CommandsQuery(Struct):
    kind: Literal["citizen", "familiar", "admin"] = "citizen"


class ReaderQuery(Struct):
    actor: str | None = None


class LogQuery(ReaderQuery):
    after: Count = 0
    limit: Annotated[int, Meta(ge=1)] = 100


class CitizensQuery(Struct):
    since: Count = 0


class WorldRoutes:
    def __init__(self, running: RunningWorld) -> None:
        self._running = running
        self._stage = running.stage
        self._world = running.world

    def routes(self) -> list[Route]:
        def route(method: str, path: str, answer: Callable[[Request], Awaitable[Any]]) -> Route:
            async def endpoint(request: Request) -> Response:
                body = await answer(request)
                return body if isinstance(body, Response) else json_response(body)

            return Route(path, endpoint, methods=[method], name=answer.__name__)

        return [
            route("POST", "/v0/command", self.command),
            route("POST", "/v0/gate", self.gate),
            route("POST", "/v0/observe", self.observe),
            route("POST", "/v0/login", self.login),
            route("POST", "/v0/check", self.check),
            route("GET", "/v0/commands", self.commands),
            route("GET", "/v0/schema", self.schema),
            route("GET", "/v0/vocabulary", self.vocabulary),
            route("GET", "/v0/view/{id}", self.view),
            route("GET", "/v0/log", self.log),
            route("GET", "/v0/citizens", self.citizens),
            route("GET", "/health", self.health),
        ]

    def _is_admin(self, request: Request) -> bool:
        token = request.headers.get("x-moondial-admin")
        return self._stage.accounts.is_admin(token, address_of(request))

    async def _name(self, request: Request, given: Credentials, code: str | None = None) -> str:
        address = address_of(request)
        return await calls.sign_in(self._stage, given.actor, given.passphrase, address, code)

    async def _reader(self, request: Request, query: ReaderQuery) -> Viewer:
        """Who a GET is for: nobody in particular, unless it has HTTP Basic credentials."""
        self._stage.limits.reads.take(address_of(request))
        scheme, _, encoded = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "basic":
            if query.actor is not None and not self._is_admin(request):
                text = "To read as a citizen, use HTTP Basic: curl -u NAME:PASSPHRASE"
                raise Problem("bad_passphrase", text)
            return Viewer(admin=self._is_admin(request))
        try:
            actor, _, passphrase = base64.b64decode(encoded).decode().partition(":")
        except ValueError:
            raise Problem("bad_passphrase", "Basic credentials are base64 of UTF-8.") from None
        name = await self._name(request, Credentials(actor=actor, passphrase=passphrase))
        await self._running.run(lambda: self._world.log_in(name, "http"))
        return Viewer(name, self._is_admin(request))

    async def _act(
        self,
        request: Request,
        caller: Caller,
        act: Callable[[Caller, str, str | None], Answer],
        text: str,
    ) -> Answer:
        key = request.headers.get("idempotency-key")
        return await calls.act_once(self._running, caller, act, text, key)

    async def health(self, _: Request) -> Any:
        running, now = self._running, self._running.now()
        return {
            "ok": not running.failing,
            "world": running.name,
            "events": running.head,
            "log": running.stage.log.backend,
            "uptime_seconds": (now - self._stage.started) // SECOND,
            "now": now,
        }

    async def login(self, request: Request) -> Any:
        body = await read_body(request, LoginBody)
        name = await self._name(request, body, body.code)
        fresh = await self._running.run(lambda: self._world.log_in(name, "http"))
        return {"ok": True, "actor": name, "fresh": fresh}

    async def command(self, request: Request) -> Any:
        body = await read_body(request, CommandBody)
        caller = Caller(await self._name(request, body), "http", self._is_admin(request))
        line = typed_line(body.command, body.args)
        if query := query_in(line):
            return await self._observe_as_command(caller, query)
        return command_body(await self._act(request, caller, self._stage.gate.type, line))

    async def _observe_as_command(self, caller: Caller, query: str) -> Any:
        try:
            observation = await self._running.observe(caller, parse_json(query))
        except Problem as problem:
            if STATUS_OF.get(problem.reason) in (400, 404):
                return refusal_response(problem, 422)  # here the query is only an argument
            raise
        return observation_body(observation)

    async def gate(self, request: Request) -> Any:
        body = await read_body(request, GateBody)
        caller = Caller(await self._name(request, body), "gate", wants_result=False)
        answer = await self._act(request, caller, self._stage.gate.send, body.message)
        return {"ok": True, **calls.gate_fields(answer)}

    async def check(self, request: Request) -> Any:
        self._stage.limits.reads.take(address_of(request))
        return calls.check(self._stage, (await read_body(request, CheckBody)).message)

    async def observe(self, request: Request) -> Any:
        body = await read_body(request, ObserveBody)
        caller = Caller(await self._name(request, body), "http", self._is_admin(request))
        return {"ok": True, "observation": await self._running.observe(caller, body.query)}

    async def commands(self, request: Request) -> Any:
        return {
            "commands": catalog.commands(
                self._world, self._stage.gate, read_query(request, CommandsQuery).kind
            )
        }

    async def schema(self, request: Request) -> Any:
        viewer = await self._reader(request, read_query(request, ReaderQuery))
        return await self._running.run(lambda: describe(self._world, viewer))

    async def vocabulary(self, _: Request) -> Any:
        return {"name": self._world.name, "vocabulary": self._stage.vocabulary.data}

    async def view(self, request: Request) -> Any:
        viewer = await self._reader(request, read_query(request, ReaderQuery))
        query = Query({"entity": request.path_params["id"]}, commands=False)
        return await self._running.run(lambda: observe(self._world, viewer, query)["root"])

    async def log(self, request: Request) -> Any:
        query = read_query(request, LogQuery)
        viewer = await self._reader(request, query)
        page = await self._running.events(viewer, query.after, min(query.limit, MAX_LOG_PAGE))
        return page._asdict()

    async def citizens(self, request: Request) -> Any:
        if not self._is_admin(request):
            raise Problem("admin_only", "This needs the admin token, in X-Moondial-Admin.")
        since = read_query(request, CitizensQuery).since
        return {"citizens": await self._running.run(lambda: catalog.citizens(self._world, since))}
