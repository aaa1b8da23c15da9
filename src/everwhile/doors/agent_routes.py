"""Where an outside agent starts: the invitation, a short guide, and `/mcp`."""

import asyncio
from importlib import import_module
from typing import TYPE_CHECKING

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from everwhile.doors import briefing
from everwhile.doors.http_operations import Operation
from everwhile.doors.http_wire import address_of, read_bytes
from everwhile.doors.page_files import page_file
from everwhile.driver.running import RunningWorld

if TYPE_CHECKING:
    from everwhile.doors.mcp_wire import McpWire

MCP_HEADERS = ("mcp-protocol-version", "mcp-method", "mcp-name")  # that a page's client sends


def agent_routes(running: RunningWorld) -> list[Operation]:
    stage, loading = running.stage, asyncio.Lock()
    wire: McpWire | None = None

    async def invitation(request: Request) -> Response:
        """The invitation to agents. A browser gets the list of hosted worlds."""
        stage.limits.reads.take(address_of(request))
        if "text/html" in request.headers.get("accept", ""):
            response = page_file(request, "worlds/index.html")
        else:
            base = briefing.base_of(request)
            text = await running.run(lambda: briefing.invitation(stage, base))
            response = PlainTextResponse(text)
        response.headers["Vary"] = "Accept"
        return response

    async def guide(request: Request) -> Response:
        """A short guide for agents."""
        stage.limits.reads.take(address_of(request))
        return PlainTextResponse(briefing.guide(stage, briefing.base_of(request)))

    async def mcp(request: Request) -> Response:
        """MCP over streamable HTTP, with no state between requests."""
        nonlocal wire
        body = await read_bytes(request)
        async with loading:  # so that a crowd of first callers holds one thread
            if wire is None:
                # The SDK takes over a second to import: neither start-up nor players wait for it.
                module = await asyncio.to_thread(import_module, "everwhile.doors.mcp_wire")
                wire = module.McpWire(running)
        return await wire.answer(request, body)

    return [
        Operation("GET", "/", invitation, str),
        Operation("GET", "/llms.txt", guide, str),
        Operation("POST", "/mcp", mcp, None, json_rpc=True),
    ]
