"""What a solver may do: call the tools, and read the text of their replies."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from mcp import Client
from mcp.types import TextContent

_MOST_CALLS = 250
_STRING = r'"(?:[^"\\]|\\.)*"'
_LINE = re.compile(rf"( *)(?:(web_\d+) )?(\w+)(?: ({_STRING}))?(?: = ({_STRING}))?(.*)")


class Stuck(Exception):
    """A tool refused, or the page does not show what the solver needs."""


@dataclass
class Line:
    ref: str
    role: str
    name: str
    value: str
    rest: str
    """Its states and keys."""
    depth: int
    inner: list[Self] = field(default_factory=list)

    def key(self, name: str) -> str:
        return str(json.loads(found[1])) if (found := re.search(rf"\b{name}=({_STRING})", self.rest)) else ""

    def has(self, state: str) -> bool:
        return state in re.sub(_STRING, "", self.rest).split()


def parse(observation: str) -> list[Line]:
    lines: list[Line] = []
    for text in observation.splitlines()[1:]:
        if not (found := _LINE.fullmatch(text)):
            continue
        indent, ref, role, name, value, rest = found.groups("")
        line = Line(ref, role, json.loads(name or '""'), json.loads(value or '""'), rest, len(indent) // 2)
        depth = line.depth
        for above in reversed(lines):
            if above.depth < depth:
                above.inner.append(line)
                depth = above.depth
        lines.append(line)
    return lines


def first(lines: Iterable[Line]) -> Line:
    for line in lines:
        return line
    raise Stuck("no line fits")


def named(role: str, name: str) -> str:
    return f"{role} {json.dumps(name, ensure_ascii=False)}"


class Agent:
    def __init__(self, client: Client) -> None:
        self.transcript: list[tuple[str, str]] = []
        self.lines: list[Line] = []
        """Those of the latest observation."""
        self.task = ""
        self._client = client

    async def call(self, tool: str, what: str | Line | None = None, **arguments: object) -> str:
        if len(self.transcript) >= _MOST_CALLS:
            raise Stuck(f"not done after {_MOST_CALLS} calls")
        if what is not None:
            arguments |= {"target": what.ref} if isinstance(what, Line) else {"query": what}
        reply = await self._client.call_tool(tool if "browser_" in tool else f"computer_{tool}", arguments)
        text = "".join(block.text for block in reply.content if isinstance(block, TextContent))
        self.transcript.append((f"{tool} {json.dumps(arguments, ensure_ascii=False)}", text))
        if reply.is_error:
            raise Stuck(text.splitlines()[0])
        return text

    async def begin(self, url: str) -> None:
        await self.call("browser_navigate", url=url)
        await self.look()
        self.task = self.lines[0].name

    async def look(self, offscreen: bool = False) -> None:
        self.lines = parse(await self.call("browser_observe", offscreen=offscreen))

    async def click(self, *targets: str | Line) -> None:
        for target in targets:
            await self.call("click", target)

    async def set(self, target: str | Line, value: str) -> None:
        await self.call("set_value", target, value=value)

    async def submit(self) -> None:
        await self.click('button "Submit"')

    def all(self, role: str = "", name: str | None = None, hint: str = "") -> list[Line]:
        """Lines below the task's statement."""
        return [
            line
            for line in self.lines[1:]
            if role in ("", line.role) and name in (None, line.name) and hint in line.key("hint")
        ]

    def first(self, role: str = "", name: str | None = None, hint: str = "") -> Line:
        if found := self.all(role, name, hint):
            return found[0]
        raise Stuck(f"no line shows {role} {name or hint}")

    def quoted(self) -> list[str]:
        return re.findall(r'"(.*?)"', self.task)

    def nth(self, lines: list[Line]) -> Line:
        """The one whose number the task gives, else the first."""
        place = re.search(r"\d", self.task)
        return lines[int(place[0]) - 1 if place else 0]

    def asked(self, expression: str) -> tuple[str, ...]:
        if found := re.search(expression, self.task):
            return found.groups()
        raise Stuck(f"the task is not understood: {self.task}")
