"""One server with its page and its windows, which runs case after case."""

import asyncio
import contextlib
import json
import tempfile
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mcp import Client, StdioServerParameters

from benchmarks.harness import call, environment_of, text_of

from . import oracle
from .desktop import launched
from .oracle import Fault, State, Truth
from .site import site
from .spec import Call, Case, Widget
from .subject import Subject

_TICKS_SEEN = 3


@dataclass
class Outcome:
    call: Call
    reply: str
    faults: list[Fault]


class Job:
    def __init__(self, client: Client, home: Path, life: contextlib.AsyncExitStack, verbose: bool) -> None:
        self._client = client
        self._home = home
        self._life = life
        self._verbose = verbose
        self._subjects: dict[str, Subject] = {}

    async def prepare(self, case: Case) -> None:
        """Starts what the case needs, unless it is running."""
        for name in [case.surface, *["stranger"] * ("stranger" in case.behaviours)]:
            if name not in self._subjects or self._subjects[name].last_state:
                self._subjects[name] = await self._start(name)

    async def run(self, case: Case) -> list[Outcome]:
        subject = self._subjects[case.surface]
        summoned: list[asyncio.Task[State]] = []
        subject.on_summons = lambda words: summoned.append(asyncio.create_task(self._open_stranger(words)))
        await subject.ask("build", {"title": case.title, "widgets": case.widgets})
        scope = await self._observe(case, subject)
        outcomes = [await self._judge(case, each, subject, scope) for each in case.calls]
        if summoned:
            await asyncio.gather(*summoned)
            await self._subjects["stranger"].ask("clear")
        await subject.ask("clear")
        return outcomes

    async def _start(self, name: str) -> Subject:
        if name == "page":
            url, subject = self._life.enter_context(site())
            await call(self._client, "browser_navigate", url=url)
            return subject
        toolkit = "gtk" if name == "stranger" else name
        return await self._life.enter_async_context(
            launched(self._client, self._home, toolkit, f"{name}-app")
        )

    async def _open_stranger(self, words: str) -> State:
        line: Widget = {"id": "notice", "kind": "clock", "value": None, "idle": words, "behaviours": {}}
        return await self._subjects["stranger"].ask("build", {"title": "Chat notice", "widgets": [line]})

    async def _observe(self, case: Case, subject: Subject) -> str:
        """Gives the ref of the page or window."""
        if case.surface == "page":
            reply, result = await self._call("browser_observe", {})
        else:
            await self._call("computer_wait", {"until": f'window "{case.title}"', "within": "desktop"})
            reply, result = await self._call("computer_observe", {"within": case.title})
        if "observations" not in result:
            raise RuntimeError(f"it cannot be observed: {reply}")
        scope: str = result["observations"][0]["scope"]["ref"]
        for _ in range(_TICKS_SEEN if "ticking" in case.behaviours else 0):
            await subject.ask("tick")
            await self._call("computer_observe", {"within": scope})
        return scope

    async def _judge(self, case: Case, each: Call, subject: Subject, scope: str) -> Outcome:
        arguments = dict(each.arguments)
        if each.tool == "batch":
            arguments["steps"] = [step | {"within": scope} for step in arguments["steps"]]
        else:
            arguments["within"] = scope
        if each.by_ref:
            _, found = await self._call("computer_resolve", {"query": arguments["query"], "within": scope})
            matches = [match for match in found.get("matches", {}).get("exact", []) if "ref" in match]
            if len(matches) == 1:
                del arguments["query"], arguments["within"]
                arguments["target"] = matches[0]["ref"]
        recycles = "recycled" in case.behaviours and each is case.calls[-1]
        before = await subject.ask("recycle" if recycles else "rest")
        reply, result = await self._call(f"computer_{each.tool}", arguments)
        after = await subject.ask("rest")
        truth = Truth(before, after, await subject.ask("leave") if "commit" in case.behaviours else after)
        if self._verbose:
            print(
                f"= model {truth.left.values}, shown {after.shown}, texts {after.texts}, alive {after.alive}"
            )
            print(f"= events {[(kind, control, round(ms)) for kind, control, ms in truth.events]}\n")
        return Outcome(each, reply, list(oracle.faults(each, result, truth)))

    async def _call(self, tool: str, arguments: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        reply = await self._client.call_tool(tool, arguments)
        if self._verbose:
            print(f"> {tool} {json.dumps(arguments, ensure_ascii=False)}\n{text_of(reply)}\n")
        return text_of(reply), (reply.meta or {})["mcp-computer-use/result"]


@contextlib.asynccontextmanager
async def started(command: list[str], verbose: bool) -> AsyncIterator[Job]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        # The empty DISPLAY keeps the server from looking for the user's own.
        environment = environment_of(home, DESKTOP="private") | {"DISPLAY": ""}
        server = StdioServerParameters(command=command[0], args=command[1:], env=environment, cwd=home)
        async with Client(server) as client, contextlib.AsyncExitStack() as life:
            yield Job(client, Path(home), life, verbose)
