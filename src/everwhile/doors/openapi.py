"""`/v0/openapi.json`, generated from the routes that are served."""

import re
from collections.abc import Sequence
from functools import cached_property
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

import msgspec
from starlette.requests import Request
from starlette.routing import WebSocketRoute

from everwhile.doors import briefing, openapi_world
from everwhile.doors.calls import MAX_KEY_LENGTH
from everwhile.doors.http_operations import Operation
from everwhile.doors.http_replies import Refusal
from everwhile.doors.http_wire import STATUS_OF, address_of
from everwhile.doors.openapi_world import REF, Json, ref
from everwhile.doors.socket_frames import Frame, Notice
from everwhile.driver.running import RunningWorld
from everwhile.kernel.query.plan import Query

_CREDENTIALS = "A POST carries `actor` and `passphrase`, or a token. A new name becomes yours."
_SCHEMES = {
    "basic": {"type": "http", "scheme": "basic", "description": "A name and its passphrase."},
    "bearer": {"type": "http", "scheme": "bearer", "description": "From login, or a familiar's."},
    "admin": {"type": "apiKey", "in": "header", "name": "X-Moondial-Admin"},
}
_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "The same key gives the first answer again, and runs nothing.",
    "schema": {"type": "string", "minLength": 1, "maxLength": MAX_KEY_LENGTH},
}
_JSON_RPC = {"type": ["object", "array"], "description": "A JSON-RPC message, or a batch."}


class OpenApi:
    def __init__(
        self, running: RunningWorld, operations: Sequence[Operation], session: WebSocketRoute
    ) -> None:
        self._running = running
        self._session = session
        self.route = Operation("GET", "/v0/openapi.json", self.openapi, Json)
        self._operations = [*operations, self.route]

    async def openapi(self, request: Request) -> Json:
        """This document."""
        stage, world, base = self._running.stage, self._running.world, briefing.base_of(request)
        stage.limits.reads.take(address_of(request))
        paths, schemas, frames = self._fixed
        mcp = next(it.path for it in self._operations if it.json_rpc)
        return {
            "openapi": "3.1.0",
            "info": {"title": world.name, "version": self._version, "description": _CREDENTIALS},
            "servers": [{"url": base or "/"}],
            "paths": paths,
            "components": {
                "schemas": schemas | openapi_world.query_schemas(world, schemas),
                "responses": _REFUSALS,
                "securitySchemes": _SCHEMES,
            },
            "x-commands": openapi_world.commands(world),
            "x-limits": openapi_world.limits(stage),
            "x-session": {
                "endpoint": base + self._session.path,
                "transport": "websocket",
                **frames,
            },
            "x-mcp": {"endpoint": base + mcp, "transport": "streamable-http"},
        }

    @cached_property
    def _version(self) -> str:
        return version("everwhile")

    @cached_property
    def _fixed(self) -> tuple[Json, Json, Json]:
        """Paths, schemas and frames: slow to derive, and the same for as long as the server is."""
        shapes = [shape for it in self._operations for shape in (it.body, it.gives) if shape]
        shapes += [Frame, Notice, Query, Refusal]
        uses, schemas = msgspec.json.schema_components(shapes, ref_template=REF)
        schema_of = dict(zip(shapes, uses, strict=True))
        paths: Json = {}
        for it in self._operations:
            paths.setdefault(it.path, {})[it.method.lower()] = _operation(it, schema_of)
        return paths, schemas, {"frames": schema_of[Frame], "notices": schema_of[Notice]}


def _operation(route: Operation, schema_of: dict[Any, Json]) -> Json:
    words = re.findall(r"/(\w+)", route.path)
    media = "text/plain" if route.gives is str else "application/json"
    gives = _JSON_RPC if route.json_rpc else schema_of[route.gives]
    responses = {"200": {"description": "OK", **_content(gives, media)}}
    responses |= {key: {"$ref": f"#/components/responses/{key}"} for key in _REFUSALS}
    described: Json = {
        "operationId": words[-1] if words else route.name,
        "summary": route.summary,
        "parameters": _parameters(route),
        "security": [{name: [] for name in together} for together in route.security],
        "responses": responses,
    }
    if route.json_rpc:
        described["requestBody"] = {"required": True, **_content(_JSON_RPC)}
        responses["202"] = {"description": "Only notifications were sent."}
        responses["4XX"] = {"description": "A refusal, or a JSON-RPC error.", **_content(_JSON_RPC)}
        del responses["400"], responses["404"]
    elif route.body is not None:
        described["requestBody"] = {"required": True, **_content(schema_of[route.body])}
    return described


def _parameters(route: Operation) -> list[Json]:
    found: list[Json] = [
        {"name": name, "in": "path", "required": True, "schema": {"type": "integer"}}
        for name in route.param_convertors
    ]
    if route.query is not None:
        (shape,) = msgspec.json.schema_components([route.query])[1].values()
        found += [
            {"name": name, "in": "query", "required": name in shape["required"], "schema": schema}
            for name, schema in shape["properties"].items()
        ]
    return [*found, _IDEMPOTENCY_KEY] if route.keyed else found


def _content(schema: Json, media: str = "application/json") -> Json:
    return {"content": {media: {"schema": schema}}}


def _refusal(status: int) -> Json:
    reasons = ", ".join(f"`{reason}`" for reason, its in STATUS_OF.items() if its == status)
    text = f"{HTTPStatus(status).phrase}. Reasons include {reasons or '`bad_shape`, `bad_query`'}."
    wait = {"Retry-After": {"description": "In seconds.", "schema": {"type": "integer"}}}
    headers = {"headers": wait} if status == HTTPStatus.TOO_MANY_REQUESTS else {}
    return {"description": text, **headers, **_content(ref("Refusal"))}


_REFUSALS = {str(status): _refusal(status) for status in sorted({*STATUS_OF.values(), 422})}
