"""The MCP server, with its session."""

import contextlib
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from importlib import metadata
from typing import Any, TextIO

import anyio
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from ..model.errors import ComputerError
from ..model.render import render
from ..model.results import Result, Timings
from ..session import pipeline
from ..session.session import Session
from ..session.step import Host
from ..surfaces.desktop.runtime import DISTRIBUTION
from ..surfaces.desktop.surface import call_times
from ..system.settings import Settings
from ..tools import Verb, parse_call, tool_named
from ..tools.batch import Batch
from .calls import Calls, Context
from .instructions import instructions
from .replies import CAPTURES, list_captures, read_picture, reply
from .tools import describe, listed
from .watch.service import Watchers

_ADDED_BY_HOSTS = ("wait_for_previous",)
"""Gemini CLI adds it to every tool for its own use, and passes it on."""

Admit = Callable[[Mapping[str, str], Callable[[], Awaitable[None]]], Awaitable[None]]
"""Raises unless a request with these headers may call a tool. It is given the way to start over."""


async def serve(settings: Settings, stdout: TextIO) -> None:
    async with (
        serving(Session(settings)) as server,
        stdio_server(stdout=anyio.wrap_file(stdout)) as (reader, writer),
    ):
        await server.run(reader, writer, server.create_initialization_options())


@contextlib.asynccontextmanager
async def serving(session: Session, admit: Admit | None = None) -> AsyncIterator[Server[Any]]:
    """The session ends with it."""
    try:
        async with Watchers.of(session) as watchers, server_of(session, admit, watchers) as server:
            yield server
    finally:
        with anyio.CancelScope(shield=True):
            await session.close()


@contextlib.asynccontextmanager
async def server_of(
    session: Session, admit: Admit | None = None, watchers: Watchers | None = None
) -> AsyncIterator[Server[Any]]:
    settings, calls = session.settings, Calls()
    tools = listed(settings)
    steps = tuple(verb for verb in Batch.verbs if verb.is_offered(settings))

    async def list_tools(context: Context, _params: object) -> types.ListToolsResult:
        if watchers and (client := context.session.client_params):
            watchers.host = client.client_info.name
        return types.ListToolsResult(
            tools=[describe(name, verb, settings.has_pictures, steps) for name, verb in tools.items()]
        )

    async def start_over() -> None:
        await calls.close()
        await session.forget_client()

    async def call_tool(
        context: Context, params: types.CallToolRequestParams
    ) -> types.CallToolResult | types.InputRequiredResult:
        try:
            if admit and context.request:
                await admit(context.request.headers, start_over)
        except ComputerError as error:
            return reply(Result(error=error.failure), context.protocol_version)
        name, given = params.name, params.arguments or {}
        arguments = {key: value for key, value in given.items() if key not in _ADDED_BY_HOSTS}

        async def work(host: Host) -> Result:
            call = _call(session, host, tools, name, arguments)
            verb = tool_named(tools, name)
            return await (
                watchers.steps.record(name, arguments, bool(verb and verb.acts), call) if watchers else call
            )

        result = await calls.serve(context, params, work)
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
        # No argument is repeated in a header, so the tools need not be listed to check a call over HTTP.
        get_tool_input_schema=lambda _: None,
        on_list_resources=list_resources if settings.has_pictures else None,
        on_list_resource_templates=list_templates if settings.has_pictures else None,
        on_read_resource=read_resource if settings.has_pictures else None,
    )
    try:
        yield server
    finally:
        with anyio.CancelScope(shield=True):
            await calls.close()


async def _call(
    session: Session, host: Host, tools: dict[str, type[Verb]], name: str, arguments: dict[str, Any]
) -> Result:
    def parse() -> Verb:
        verb = parse_call(tools, name, arguments)
        host.doing = verb.tool()
        return verb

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
