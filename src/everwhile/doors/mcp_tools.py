"""The seven MCP tools, in the engine's own terms. Nothing here imports the SDK."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from starlette.requests import Request

from everwhile.doors import briefing, calls
from everwhile.doors.calls import Credentials
from everwhile.doors.http_routes import CheckBody, Count
from everwhile.doors.http_wire import address_of
from everwhile.driver import catalog
from everwhile.driver.documents import parse_json
from everwhile.driver.exchange import Caller
from everwhile.driver.running import RunningWorld
from everwhile.kernel.problems import Problem
from everwhile.kernel.query.schema import describe
from everwhile.kernel.visibility import Viewer


class NoArguments(Struct):
    pass


class GateArguments(Credentials):
    message: str
    idempotency_key: str | None = None
    dry_run: bool = False


class ObserveArguments(Credentials):
    query: dict[str, Any] | str  # models often send an object as its JSON text
    after: Count | None = None


class Outcome(NamedTuple):
    data: Any = None
    text: str | None = None  # the data as JSON, unless given
    is_error: bool = False


class Tool(NamedTuple):
    takes: type[Struct]
    run: Callable[[Request, Any], Awaitable[Outcome]]

    @property
    def anonymous(self) -> bool:
        return not issubclass(self.takes, Credentials)


class WorldTools:
    def __init__(self, running: RunningWorld) -> None:
        self._running = running
        self._stage = running.stage
        self.tools = {
            "invitation": Tool(NoArguments, self._invitation),
            "vocabulary": Tool(NoArguments, self._vocabulary),
            "commands": Tool(NoArguments, self._commands),
            "schema": Tool(NoArguments, self._schema),
            "check": Tool(CheckBody, self._check),
            "gate": Tool(GateArguments, self._gate),
            "observe": Tool(ObserveArguments, self._observe),
        }

    def input_schema(self, name: str) -> dict[str, Any]:
        _, shapes = msgspec.json.schema_components([self.tools[name].takes])
        (shape,) = shapes.values()
        properties = {
            key: {**it, "description": briefing.argument(self._stage, key)}
            for key, it in shape["properties"].items()
        }
        return {"type": "object", "properties": properties, "required": shape["required"]}

    async def call(self, request: Request, name: str, arguments: dict[str, Any]) -> Outcome:
        try:
            if (tool := self.tools.get(name)) is None:
                raise Problem("unknown_tool", f"The tools are: {', '.join(self.tools)}.")
            if tool.anonymous:
                self._stage.limits.reads.take(address_of(request))
            return await tool.run(request, _shaped(arguments, tool.takes))
        except Problem as problem:
            refusal = {"ok": False, "error": str(problem), "detail": problem.detail}
            return Outcome(refusal, str(problem), is_error=True)

    async def _caller(self, request: Request, given: Credentials, dry: bool = False) -> Caller:
        access = await given.sign_in(self._stage, request)
        return Caller(
            access.name, "gate", wants_result=False, door="mcp", familiar=access.familiar, dry=dry
        )

    async def _invitation(self, request: Request, _: NoArguments) -> Outcome:
        invite = partial(briefing.invitation, self._stage, briefing.base_of(request))
        return Outcome(text=await self._running.run(invite))

    async def _vocabulary(self, *_: object) -> Outcome:
        return Outcome({"vocabulary": self._stage.vocabulary.data})

    async def _commands(self, *_: object) -> Outcome:
        return Outcome(
            {"commands": catalog.commands(self._running.world, self._running.stage.gate, "citizen")}
        )

    async def _schema(self, *_: object) -> Outcome:
        return Outcome(await self._running.run(lambda: describe(self._running.world, Viewer())))

    async def _check(self, _: Request, given: CheckBody) -> Outcome:
        return Outcome(calls.check(self._stage, given.message))

    async def _gate(self, request: Request, given: GateArguments) -> Outcome:
        caller, send = await self._caller(request, given, given.dry_run), self._stage.gate.send
        answer = await calls.act_once(
            self._running, caller, send, given.message, given.idempotency_key
        )
        fields = {"ok": answer.ok, "prose": answer.prose, **calls.gate_fields(answer)}
        return Outcome(fields, answer.reply)

    async def _observe(self, request: Request, given: ObserveArguments) -> Outcome:
        caller = await self._caller(request, given)
        query = parse_json(given.query) if isinstance(given.query, str) else given.query
        if given.after is not None and isinstance(query, dict):
            query = {**query, "after": given.after}
        return Outcome(await self._running.observe(caller, query))


def _shaped(arguments: dict[str, Any], shape: type[Struct]) -> Struct:
    try:
        return msgspec.convert(arguments, shape, strict=False)
    except msgspec.ValidationError as error:  # it names the field and the type, never the value
        raise Problem("bad_shape", f"{error}.") from None
