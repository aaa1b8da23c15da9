"""A world's tools as a server of the official SDK."""

import asyncio
from importlib.metadata import version
from typing import Any

import msgspec
from mcp import types
from mcp.server import Server, ServerRequestContext
from starlette.requests import Request

from everwhile.doors import briefing
from everwhile.doors.mcp_tools import Outcome, WorldTools
from everwhile.driver.running import RunningWorld

VERSION = version("everwhile")
Context = ServerRequestContext[Any, Any]


def mcp_server(running: RunningWorld) -> Server[Any]:
    world = WorldTools(running)
    schemas = {name: world.input_schema(name) for name in world.tools}
    listed = [
        types.Tool(
            name=name,
            description=briefing.prose()["tools"][name],
            input_schema=schemas[name],
            # Even `observe` may create a citizen.
            annotations=types.ToolAnnotations(read_only_hint=tool.anonymous),
        )
        for name, tool in world.tools.items()
    ]

    async def list_tools(*_: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=listed)

    async def list_resources(*_: object) -> types.ListResourcesResult:
        return types.ListResourcesResult(resources=[])

    async def list_prompts(*_: object) -> types.ListPromptsResult:
        return types.ListPromptsResult(prompts=[])

    async def call_tool(context: Context, call: types.CallToolRequestParams) -> Any:
        assert isinstance(context.request, Request)
        # The SDK cancels again at every await, which would cut short a sign-up's clean-up.
        work = asyncio.shield(world.call(context.request, call.name, call.arguments or {}))
        return _result(await work)

    return Server(
        running.name,
        version=VERSION,
        title=running.world.definition.title or None,
        instructions=briefing.instructions(running.stage),
        get_tool_input_schema=schemas.get,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_list_resources=list_resources,
        on_list_prompts=list_prompts,
    )


def _result(outcome: Outcome) -> types.CallToolResult:
    encoded = msgspec.json.encode(outcome.data)  # as on HTTP, so that both give the same JSON
    text = encoded.decode() if outcome.text is None else outcome.text
    structured = (
        {} if outcome.data is None else {"structured_content": msgspec.json.decode(encoded)}
    )
    return types.CallToolResult(
        content=[types.TextContent(text=text)], is_error=outcome.is_error, **structured
    )
