"""The calls that a model made for a task, kept so that they can be made again with no model.

Refs differ from run to run, so each is kept as the line that showed it.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .task import Home, Task

FOLDER = Path(__file__).with_name("recorded")

_NAME = r'"(?:[^"\\\n]|\\.)*"'
_REF = re.compile(r"\b(?:ui|web|visual|window|page|capture|cursor)_\d+\b")
_CAPTION = re.compile(
    rf"\b((?:ui|web|visual)_\d+)( [a-z]+(?: {_NAME})?)"
    rf"|\b((?:window|page)_\d+)( {_NAME})|\b((?:capture|cursor)_\d+)()"
)
_ITEM = rf"(?:(\w+_\d+) )?({_NAME})[a-z ]*"
_LIST = re.compile(rf"[+~ ]*([a-z]+) ({_ITEM}(?:, {_ITEM})+)(?::.*)?")
_TIME = re.compile(r"(?<=\| )[^|]*\d\d:\d\d[^|\"]*")
"""A row's cell that holds one."""
_ADDRESS = re.compile(r"127\.0\.0\.1:\d+")


@dataclass(frozen=True)
class Call:
    words: list[str]
    reply: str

    @property
    def has_failed(self) -> bool:
        return bool(re.match(r"[A-Z_]+: ", self.reply))


class Places:
    """The home's folder and the site's port, which are new each time."""

    def __init__(self, home: Home, task: Task) -> None:
        address = _ADDRESS.search(task.prompt)
        self._places = {"<home>": str(home.path)} | ({"<site>": address[0]} if address else {})

    def general(self, text: str) -> str:
        for name, place in self._places.items():
            text = text.replace(place, name)
        return text

    def actual(self, text: str) -> str:
        for name, place in self._places.items():
            text = text.replace(name, place)
        return text


def _named_in(line: str) -> Iterator[tuple[str, str]]:
    """Each caption, with its ref. One that a list gives without a ref is its own query."""
    if listed := _LIST.fullmatch(line):
        for ref, name in re.findall(_ITEM, listed[2]):
            yield f"{listed[1]} {name}", ref or f"{listed[1]} {name}"
    for match in _CAPTION.finditer(line):
        ref, rest = (group for group in match.groups() if group is not None)
        is_element = ref.startswith(("ui", "web"))
        yield rest.strip() if is_element else ref.partition("_")[0] + rest, ref


def _shown(reply: str) -> dict[str, list[str]]:
    """The refs of each caption, in order."""
    refs: dict[str, list[str]] = {}
    for line in (line for line in reply.splitlines() if not line.startswith("- ")):
        for caption, ref in _named_in(line):
            twins = refs.setdefault(_TIME.sub("*", caption), [])
            twins += [ref] * (ref not in twins)
    return refs


def _sightings(ref: str, replies: list[str]) -> Iterator[tuple[str, int, int]]:
    """Its caption, the reply, and its place among twins there. The latest comes first."""
    for number in reversed(range(len(replies))):
        for caption, twins in _shown(replies[number]).items():
            if ref in twins:
                yield caption, number, twins.index(ref)


def _arguments(words: list[str]) -> dict[str, Any]:
    pairs = (re.fullmatch(r"(\w+)=(.*)", word, re.S) or word for word in words)
    parts = (
        json.loads(each, strict=False) if isinstance(each, str) else {each[1]: each[2]} for each in pairs
    )
    given = {key: value for part in parts for key, value in part.items()}
    return (
        given | {"steps": json.loads(steps, strict=False)}
        if isinstance(steps := given.get("steps"), str)
        else given
    )


def save(name: str, calls: list[Call], places: Places) -> None:
    replies, lines = [places.general(call.reply) for call in calls], []
    for number, call in enumerate(calls):
        _, tool, *words = map(places.general, call.words)
        seen = {ref: next(_sightings(ref, replies[:number]), None) for ref in _REF.findall(str(words))}
        refs = {ref: sighting for ref, sighting in seen.items() if sighting}
        entry = {"tool": tool, "arguments": _arguments(words), "refs": refs, "fails": call.has_failed}
        lines.append(json.dumps({key: own for key, own in entry.items() if own}, ensure_ascii=False))
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / f"{name}.json").write_text('{"version": 1, "calls": [\n' + ",\n".join(lines) + "\n]}\n")


@dataclass(frozen=True)
class Recorded:
    tool: str
    arguments: dict[str, Any] = field(default_factory=dict)
    refs: dict[str, tuple[str, int, int]] = field(default_factory=dict)
    fails: bool = False

    def words(self, earlier: list[Call], places: Places) -> list[str]:
        """With this run's refs."""
        shown = [_shown(places.general(call.reply)) for call in earlier]

        def current(match: re.Match[str]) -> str:
            if match[0] not in self.refs:
                return match[0]
            caption, number, place = self.refs[match[0]]
            # A reply may leave out what an earlier one has shown, or what a query finds.
            twins = (refs.get(caption, []) for refs in reversed(shown[: number + 1]))
            unshown = caption if match[0].startswith(("ui", "web")) else match[0]
            return next((each[place] for each in twins if len(each) > place), unshown)

        def now(value: Any) -> Any:
            if isinstance(value, dict):
                # A query may be a ref, but a target must be one.
                return {"query" if key == "target" else key: now(own) for key, own in value.items()}
            if isinstance(value, list):
                return list(map(now, value))
            return places.actual(_REF.sub(current, value)) if isinstance(value, str) else value

        return ["call", self.tool, json.dumps(now(self.arguments), ensure_ascii=False)]


def load(name: str) -> list[Recorded]:
    return [Recorded(**call) for call in json.loads((FOLDER / f"{name}.json").read_text())["calls"]]
