"""Saving a person's demonstration as a flow."""

import asyncio
import contextlib
import signal
import sys
from collections.abc import AsyncIterator
from functools import partial
from typing import Any

from ..flows.demonstration.recorder import Recorder, Watched
from ..flows.store import flow_name
from ..model.elements import Scope
from ..model.errors import ComputerError, invalid
from ..model.gestures import Gesture
from ..model.lines import quote
from ..model.render import render
from ..model.results import Result
from ..session.session import Session
from ..surfaces.desktop.demonstration import watching
from ..system.processes import end_descendants_with_us
from ..tools import call_tool
from .startup import settings_or_exit


def run(name: str, url: str | None, app: str | None, inputs: list[str], stop_key: str) -> int:
    end_descendants_with_us()
    own = {"browser_headed": True, "tool_profile": "full"}
    session = Session(settings_or_exit().model_copy(update=own))
    try:
        if any("=" not in pair for pair in inputs):
            raise invalid("--input takes NAME=VALUE", 'write it like --input "customer=Grace Hopper"')
        if session.desktop.kind != "host":
            message = "there is no desktop here on which you could show a task"
            raise ComputerError("UNSUPPORTED", message, "run it on your own, with COMPUTER_DESKTOP unset")
        if app and sys.platform != "linux":
            raise ComputerError(
                "UNSUPPORTED", "windows are recorded only on X11", "have an agent do the task"
            )
        named = {key.strip(): value for key, _, value in (pair.partition("=") for pair in inputs)}
        asyncio.run(_record(session, flow_name(name), url, app, named, stop_key))
    except ComputerError as error:
        print(f"{error.code}: {error}\nnext: {error.failure.next}", file=sys.stderr)
        return 2 if error.code == "INVALID_ARGUMENT" else 1
    return 0


async def _record(
    session: Session, name: str, url: str | None, app: str | None, inputs: dict[str, str], stop_key: str
) -> None:
    say = partial(print, file=sys.stderr, flush=True)
    recorder, loop = Recorder(session, lambda text: say(session.masked(text))), asyncio.get_running_loop()
    watch = (
        _page(session, url, stop_key, recorder)
        if url
        else _application(session, app or "", stop_key, recorder)
    )
    async with contextlib.AsyncExitStack() as ending:
        ending.push_async_callback(session.close)
        async with watch as watched:
            signal.signal(
                signal.SIGINT, lambda *_: loop.call_soon_threadsafe(recorder.tell, Gesture(kind="stop"))
            )
            what = "this browser" if url else quote(app or "")
            await recorder.record(
                watched, f"Recording what you do in {what}, and nothing else. Press {stop_key} to stop."
            )
        if session.recording.count < 2:
            raise invalid("you did nothing there, so no flow is saved", "run it again")
        try:
            saved = await _call(session, "flow", action="save", name=name, inputs=inputs or recorder.inputs)
        except ComputerError as error:
            # A demonstration is too much work to lose.
            say(f"warning: {error}, so the flow is saved with no inputs")
            saved = await _call(session, "flow", action="save", name=name)
        print(render(saved))
        for secret in recorder.secrets:
            print(f"A password was not kept. Store it with: mcp-computer-use secret set {secret}")


async def _call(session: Session, tool: str, **arguments: Any) -> Result:
    result = await call_tool(session, tool, **arguments)
    if result.error:
        raise ComputerError.of(result.error)
    return result


@contextlib.asynccontextmanager
async def _page(session: Session, url: str, stop_key: str, recorder: Recorder) -> AsyncIterator[Watched]:
    from ..surfaces.browser.demonstration import PageWatch

    await _call(session, "browser_navigate", url=url)
    watch = PageWatch(session.browser.tabs, stop_key, recorder.tell)
    yield Watched(watch.pages, watch.renew, watch.writes)


@contextlib.asynccontextmanager
async def _application(
    session: Session, app: str, stop_key: str, recorder: Recorder
) -> AsyncIterator[Watched]:
    await _call(session, "launch", app=app)
    first = (await session.surface.observe(session.scope, False)).scope

    async def windows() -> list[Scope]:
        return [
            own
            for own in await session.desktop.windows()
            if own.attributes.get("app") == first.attributes.get("app")
        ]

    async with watching(
        session.settings, await session.desktop.display(), first.title, stop_key, recorder.tell
    ):
        yield Watched(windows)
