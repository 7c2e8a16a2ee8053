"""The MCP server on stdio."""

import time
from importlib import metadata
from typing import Any

import anyio
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from ..desktop.runtime import DISTRIBUTION
from ..desktop.surface import call_times
from ..model.errors import invalid
from ..model.render import render
from ..model.results import Result, Timings
from ..session import pipeline
from ..session.session import Session
from ..settings import Settings
from ..verbs import Verb
from .instructions import instructions
from .tools import TOOLS, describe

RESULT_KEY = "mcp-computer-use/result"


async def serve(settings: Settings) -> None:
    session = Session(settings)
    tools = {name: verb for name, verb in TOOLS.items() if verb.is_offered(settings)}

    async def list_tools(_context: object, _params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[describe(name, verb) for name, verb in tools.items()])

    async def call_tool(_context: object, params: types.CallToolRequestParams) -> types.CallToolResult:
        return await _call(session, tools, params.name, params.arguments or {})

    server: Server[Any] = Server(
        DISTRIBUTION,
        version=metadata.version(DISTRIBUTION),
        instructions=instructions(settings),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
    try:
        async with stdio_server() as (reader, writer):
            await server.run(reader, writer, server.create_initialization_options())
    finally:
        with anyio.CancelScope(shield=True):
            await session.close()


async def _call(
    session: Session, tools: dict[str, type[Verb]], name: str, arguments: dict[str, Any]
) -> types.CallToolResult:
    verb = tools.get(name)

    async def job(call: pipeline.Call) -> Result:
        if verb is None:
            raise invalid(f"there is no tool {name!r}", f"use one of {', '.join(tools)}")
        return await verb.parse(arguments).run(call)

    start, times = time.perf_counter(), list[float]()
    call_times.set(times)
    result = await pipeline.run(session, job, acts=bool(verb and verb.acts))
    if session.settings.tool_profile == "debug":
        timings = Timings(
            total_ms=round((time.perf_counter() - start) * 1000, 1),
            runtime_ms=round(sum(times) * 1000, 1),
            runtime_calls=len(times),
            text_bytes=len(render(result).encode()),
        )
        result = result.model_copy(update={"timings": timings})
    return types.CallToolResult(
        content=[types.TextContent(type="text", text=render(result))],
        is_error=result.error is not None,
        _meta={RESULT_KEY: {"version": 1, **result.model_dump(mode="json", exclude_defaults=True)}},
    )
