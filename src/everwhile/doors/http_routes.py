"""One world's `/v0` routes."""

import base64
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from starlette.requests import Request

from everwhile import clear
from everwhile.doors import calls
from everwhile.doors import http_replies as gives
from everwhile.doors.account_routes import account_routes
from everwhile.doors.calls import Credentials
from everwhile.doors.commands import command_body, observation_body, query_in, run_line, typed_line
from everwhile.doors.http_operations import ADMIN, CITIZEN, MAYBE_ADMIN, READER, Operation
from everwhile.doors.http_wire import (
    STATUS_OF,
    address_of,
    refusal_response,
)
from everwhile.doors.module_routes import module_routes
from everwhile.doors.openapi_world import ref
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


class CommandBody(Credentials):
    command: str
    args: list[str | int | float | bool] | None = None
    dry_run: bool = False


class GateBody(Credentials):
    message: str
    dry_run: bool = False


class ObserveBody(Credentials):
    # Decoded later, by the kernel, whose refusals say more than `bad_shape`.
    query: Annotated[Any, Meta(extra_json_schema=ref("Query"))]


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


def _basic(encoded: str) -> Credentials:
    try:
        actor, _, passphrase = base64.b64decode(encoded).decode().partition(":")
    except ValueError:
        raise Problem("bad_passphrase", "Basic credentials are base64 of UTF-8.") from None
    return Credentials(actor=actor, passphrase=passphrase)


class WorldRoutes:
    def __init__(self, running: RunningWorld) -> None:
        self._running = running
        self._stage = running.stage
        self._world = running.world

    def routes(self) -> list[Operation]:
        get, post = partial(Operation, "GET"), partial(Operation, "POST")
        return [
            post("/v0/command", self.command, gives.CommandReply, security=MAYBE_ADMIN, keyed=True),
            post("/v0/gate", self.gate, gives.GateReply, security=CITIZEN, keyed=True),
            post("/v0/observe", self.observe, gives.ObserveReply, security=MAYBE_ADMIN),
            *account_routes(self._running, self._require_admin),
            get("/v0/glimpse", self.glimpse, gives.GlimpseReply, guard=self._count_read),
            post("/v0/check", self.check, clear.Result, guard=self._count_read),
            get("/v0/commands", self.commands, gives.CommandsReply),
            get("/v0/schema", self.schema, gives.SchemaReply, security=READER),
            get("/v0/vocabulary", self.vocabulary, gives.VocabularyReply),
            get("/v0/view/{id}", self.view, gives.Node, security=READER),
            get("/v0/log", self.log, gives.LogReply, security=READER),
            get(
                "/v0/citizens",
                self.citizens,
                gives.CitizensReply,
                security=ADMIN,
                guard=self._require_admin,
            ),
            *module_routes(self._running, self._require_admin),
            get("/health", self.health, gives.Health),
        ]

    def _count_read(self, request: Request) -> None:
        self._stage.limits.reads.take(address_of(request))

    def _require_admin(self, request: Request) -> None:
        if not self._is_admin(request):
            raise Problem("admin_only", "This needs the admin token, in X-Moondial-Admin.")

    def _is_admin(self, request: Request) -> bool:
        token = request.headers.get("x-moondial-admin")
        return self._stage.accounts.is_admin(token, address_of(request))

    async def _reader(self, request: Request, query: ReaderQuery) -> Viewer:
        """Who a GET is for: nobody in particular, unless it has an Authorization header."""
        self._count_read(request)
        scheme, _, encoded = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() not in ("basic", "bearer"):
            admin = self._is_admin(request)
            if query.actor is not None and not admin:
                text = "To read as a citizen, use HTTP Basic: curl -u NAME:PASSPHRASE"
                raise Problem("bad_passphrase", text)
            return Viewer(admin=admin)
        given = _basic(encoded) if scheme.lower() == "basic" else Credentials()
        caller = await self._caller(request, given)
        caller.viewer.require_reading()
        await self._running.run(lambda: self._world.log_in(caller.name, "http", caller.familiar))
        return caller.viewer

    async def _caller(self, request: Request, given: Credentials, dry: bool = False) -> Caller:
        access = await given.sign_in(self._stage, request)
        admin = access.familiar is None and self._is_admin(request)
        return Caller(access.name, "http", admin, familiar=access.familiar, dry=dry)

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
        """Whether the world is running, and for how long."""
        running, now = self._running, self._running.now()
        return {
            "ok": not running.failing,
            "world": running.name,
            "events": running.head,
            "log": running.stage.log.backend,
            "uptime_seconds": (now - self._stage.started) // SECOND,
            "now": now,
            **({"minds": running.minds()} if running.minds else {}),
        }

    async def glimpse(self, _: Request) -> Any:
        """The place where newcomers arrive, for someone who has no name yet."""
        return {"summary": await self._running.run(self._stage.glimpse)}

    async def command(self, request: Request, body: CommandBody) -> Any:
        """Run a typed line. The status is 200 whether or not the world accepts it."""
        caller = await self._caller(request, body, body.dry_run)
        line = typed_line(body.command, body.args)
        if query := query_in(line):
            return await self._observe_as_command(caller, query)
        return command_body(
            await self._act(request, caller, partial(run_line, self._stage.gate), line)
        )

    async def _observe_as_command(self, caller: Caller, query: str) -> Any:
        try:
            observation = await self._running.observe(caller, parse_json(query))
        except Problem as problem:
            if STATUS_OF.get(problem.reason) in (400, 404):
                return refusal_response(problem, 422)  # here the query is only an argument
            raise
        return observation_body(observation)

    async def gate(self, request: Request, body: GateBody) -> Any:
        """Send a CLEAR message, and get its REPORT."""
        access = await body.sign_in(self._stage, request)
        caller = Caller(
            access.name, "gate", wants_result=False, familiar=access.familiar, dry=body.dry_run
        )
        answer = await self._act(request, caller, self._stage.gate.send, body.message)
        return {"ok": True, **calls.gate_fields(answer)}

    async def check(self, _: Request, body: CheckBody) -> Any:
        """Check a CLEAR message without sending it."""
        return calls.check(self._stage, body.message)

    async def observe(self, request: Request, body: ObserveBody) -> Any:
        """Query what you can see."""
        caller = await self._caller(request, body)
        return {"ok": True, "observation": await self._running.observe(caller, body.query)}

    async def commands(self, _: Request, query: CommandsQuery) -> Any:
        """The verbs that one kind of actor may use."""
        return {"commands": catalog.commands(self._world, self._stage.gate, query.kind)}

    async def schema(self, request: Request, query: ReaderQuery) -> Any:
        """All that is needed to build a query."""
        viewer = await self._reader(request, query)
        return await self._running.run(lambda: describe(self._world, viewer))

    async def vocabulary(self, _: Request) -> Any:
        """The world's CLEAR vocabulary."""
        return {"name": self._world.name, "vocabulary": self._stage.vocabulary.data}

    async def view(self, request: Request, query: ReaderQuery) -> Any:
        """One entity."""
        viewer = await self._reader(request, query)
        entity = Query({"entity": request.path_params["id"]}, commands=False)
        return await self._running.run(lambda: observe(self._world, viewer, entity)["root"])

    async def log(self, request: Request, query: LogQuery) -> Any:
        """A page of the events that you may see."""
        viewer = await self._reader(request, query)
        page = await self._running.events(viewer, query.after, min(query.limit, MAX_LOG_PAGE))
        return page._asdict()

    async def citizens(self, _: Request, query: CitizensQuery) -> Any:
        """Everyone who has come, latest first."""
        rows = partial(catalog.citizens, self._world, self._stage.keeper, query.since)
        return {"citizens": await self._running.run(rows)}
