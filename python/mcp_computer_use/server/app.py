"""The MCP server on stdio."""

import json
import time
from importlib import metadata
from typing import Any, TextIO

import anyio
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from ..desktop.runtime import DISTRIBUTION
from ..desktop.surface import call_times
from ..model.errors import ComputerError, invalid
from ..model.render import render
from ..model.results import Result, Timings
from ..session import pipeline
from ..session.session import Session
from ..session.step import Host
from ..settings import Settings
from ..verbs import Verb
from .calls import Calls, Context
from .instructions import instructions
from .replies import CAPTURES, list_captures, read_picture, reply
from .tools import TOOLS, describe

_MOST_CHARACTERS = 4_000_000


async def serve(settings: Settings, stdout: TextIO) -> None:
    session, calls = Session(settings), Calls()
    tools = {name: verb for name, verb in TOOLS.items() if verb.is_offered(settings)}

    async def list_tools(_context: object, _params: object) -> types.ListToolsResult:
        return types.ListToolsResult(
            tools=[describe(name, verb, settings.has_pictures) for name, verb in tools.items()]
        )

    async def call_tool(
        context: Context, params: types.CallToolRequestParams
    ) -> types.CallToolResult | types.InputRequiredResult:
        name, arguments = params.name, params.arguments or {}
        result = await calls.serve(context, params, lambda host: _call(session, host, tools, name, arguments))
        return reply(result, context.protocol_version) if isinstance(result, Result) else result

    async def list_resources(_context: object, _params: object) -> types.ListResourcesResult:
        return list_captures(session.sight.store)

    async def list_templates(_context: object, _params: object) -> types.ListResourceTemplatesResult:
        return types.ListResourceTemplatesResult(resource_templates=[CAPTURES])

    async def read_resource(
        _context: object, params: types.ReadResourceRequestParams
    ) -> types.ReadResourceResult:
        return await read_picture(session, params.uri)

    server: Server[Any] = Server(
        DISTRIBUTION,
        version=metadata.version(DISTRIBUTION),
        instructions=instructions(settings, session.secrets.names()),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_list_resources=list_resources if settings.has_pictures else None,
        on_list_resource_templates=list_templates if settings.has_pictures else None,
        on_read_resource=read_resource if settings.has_pictures else None,
    )
    try:
        async with stdio_server(stdout=anyio.wrap_file(stdout)) as (reader, writer):
            await server.run(reader, writer, server.create_initialization_options())
    finally:
        with anyio.CancelScope(shield=True):
            await calls.close()
            await session.close()


async def _call(
    session: Session, host: Host, tools: dict[str, type[Verb]], name: str, arguments: dict[str, Any]
) -> Result:
    def parse() -> Verb:
        if name not in tools:
            raise invalid(f"there is no tool {name[:100]!r}", f"use one of {', '.join(tools)}")
        if len(json.dumps(arguments, ensure_ascii=False)) > _MOST_CHARACTERS:
            message = f"a call's arguments may have {_MOST_CHARACTERS} characters in all"
            raise ComputerError("LIMIT_EXCEEDED", message, "send it in parts")
        host.doing = name
        return tools[name].parse(arguments)

    start, times = time.perf_counter(), list[float]()
    call_times.set(times)
    result = await pipeline.run(session, host, parse)
    if session.settings.tool_profile != "debug":
        return result
    timings = Timings(
        total_ms=round((time.perf_counter() - start) * 1000, 1),
        runtime_ms=round(sum(times) * 1000, 1),
        runtime_calls=len(times),
        text_bytes=len(render(result).encode()),
    )
    return result.model_copy(update={"timings": timings})
