"""Running tasks on a library's pages."""

import json
import tempfile
import time
import uuid
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from mcp import Client

from ..harness import Files, call, connect, serving, text_of
from .judge import Attempt, Grade, grade
from .libraries import SITE, build
from .tasks import TASKS, UPLOAD, Task


@dataclass(frozen=True)
class Case:
    name: str
    grade: Grade
    why: str
    seconds: float
    transcript: str


class _Site(Files):
    state: Any = None

    def do_POST(self) -> None:
        _Site.state = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(204)
        self.end_headers()


async def cases_of(libraries: list[str], is_wanted: Callable[[str], bool]) -> AsyncIterator[Case]:
    for library in libraries:
        build(library)
    with tempfile.TemporaryDirectory() as files, serving(SITE, _Site) as url:
        async with connect(ENABLE_EVALUATE="1", FILE_ROOTS=files) as client:
            for library in libraries:
                page = f"{url}/{library}.html"
                await call(client, "browser_navigate", url=page)
                for widget in await _evaluate(client, "widgets"):
                    for task in TASKS[widget.partition("/")[0]]:
                        if is_wanted(name := f"{library} {widget}: {task.name}"):
                            await _open(client, page, widget, task)
                            yield await _attempt(client, name, task, Path(files))


async def _open(client: Client, page: str, widget: str, task: Task) -> None:
    value = SITE / f"{uuid.uuid4()}.json"
    value.write_text(json.dumps(task.initial))
    try:
        url = f"{page}?{urlencode({'widget': widget, 'value': value.name})}"
        await call(client, "browser_navigate", url=url, expect='page "Ready"', timeout_ms=30_000)
    finally:
        value.unlink()


async def _attempt(client: Client, name: str, task: Task, files: Path) -> Case:
    (files / UPLOAD).write_text("notes")
    before, start = text_of(await call(client, "browser_observe")), time.monotonic()
    transcript, read = [before], None
    for tool, arguments in task.calls:
        if arguments.get("value") == UPLOAD:
            arguments = arguments | {"value": str(files / UPLOAD)}
        reply = await client.call_tool(f"computer_{tool}", arguments)
        transcript += [f"> {tool} {arguments!s:.200}", text_of(reply)[:2000]]
        if reply.is_error:
            break
        if tool == "read":
            read = await _read_on(client, _result(reply))
    seconds = time.monotonic() - start
    after = text_of(await call(client, "browser_observe"))
    await _evaluate(client, "sendState()")
    attempt = Attempt(_result(reply), read, _Site.state, before, after)
    return Case(name, *grade(task, attempt), seconds, "\n".join([*transcript, "> observe", after]))


async def _read_on(client: Client, result: dict[str, Any]) -> str | None:
    """To the end, by its cursor."""
    content = result["content"]
    text: str = content["text"]
    while content.get("cursor"):
        content = _result(await call(client, "computer_read", cursor=content["cursor"]))["content"]
        text += content["text"]
    return None if content.get("note") else text


async def _evaluate(client: Client, script: str) -> Any:
    return json.loads(_result(await call(client, "browser_evaluate", script=script))["value"])


def _result(reply: Any) -> dict[str, Any]:
    result: dict[str, Any] = reply.meta["mcp-computer-use/result"]
    return result
