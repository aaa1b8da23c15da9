"""An admin's routes for modules. They need no citizen, so that broken rules cannot bar them."""

from collections.abc import Callable
from typing import Any, TypedDict

from msgspec import Struct
from starlette.requests import Request

from everwhile.doors.http_operations import ADMIN, Operation
from everwhile.driver.lineup import Planner
from everwhile.driver.running import RunningWorld
from everwhile.modules.code import MAX_COMPONENT_BYTES, Code

MAX_UPLOAD_BYTES = MAX_COMPONENT_BYTES * 3 // 2  # as base64


class ConsentBody(Struct, kw_only=True):
    consent: bool = False


class CodeBody(ConsentBody):
    code: Code


class NameBody(ConsentBody):
    name: str


class ModuleRow(TypedDict):
    name: str
    source: str
    hash: str | None
    previous: str | None
    sandboxed: bool
    verbs: list[str]
    capabilities: list[str]
    last_failure: str | None


class ModulesReply(TypedDict):
    modules: list[ModuleRow]


class ModuleChange(TypedDict):
    module: str
    hash: str | None
    previous: str | None
    filed: str | None


class ChangeReply(TypedDict):
    ok: bool
    changes: list[ModuleChange]
    content_changed: bool
    granted: list[str]
    apart_from_files: list[str]
    pause_ms: float


def module_routes(running: RunningWorld, guard: Callable[[Request], None]) -> list[Operation]:
    change = running.swaps.change

    async def modules(_: Request) -> Any:
        """The modules that are running, in the order of their listeners."""
        return {"modules": await running.run(running.swaps.listing)}

    async def load(_: Request, body: CodeBody) -> Any:
        """Add a module."""
        return await change(
            lambda it: it.with_code(body.code, replacing=False), consent=body.consent
        )

    async def swap(_: Request, body: CodeBody) -> Any:
        """Replace the module of the same name."""
        return await change(
            lambda it: it.with_code(body.code, replacing=True), consent=body.consent
        )

    async def unload(_: Request, body: NameBody) -> Any:
        """Take a module out. What it stored is kept."""
        return await change(lambda it: it.without(body.name), consent=body.consent)

    async def revert(_: Request, body: NameBody) -> Any:
        """Go back to a module's previous version."""
        return await change(lambda it: it.reverted(body.name), consent=body.consent)

    async def reload(_: Request, body: ConsentBody) -> Any:
        """Read the world's folder again."""
        return await change(Planner.reloaded, consent=body.consent)

    return [
        Operation("GET", "/v0/modules", modules, ModulesReply, security=ADMIN, guard=guard),
        *(
            Operation(
                "POST",
                f"/v0/modules/{it.__name__}",
                it,
                ChangeReply,
                security=ADMIN,
                guard=guard,
                most_bytes=MAX_UPLOAD_BYTES,
            )
            for it in (load, swap, unload, revert, reload)
        ),
    ]
