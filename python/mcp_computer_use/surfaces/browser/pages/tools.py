"""The tools that a page offers through WebMCP, as lines. All that they say is the page's own."""

import itertools
import json
from typing import Any

from cachetools import FIFOCache
from playwright.async_api import CDPSession

from ....model.lines import cut
from ..lifecycle.events import EventSignal
from .prompts import part_numbers

ROLE = "tool"

_MOST = 100
_SHOWN = 20
_GROUP = 1


class PageTools:
    def __init__(self, events: EventSignal) -> None:
        self.number = next(part_numbers)
        self.all: dict[int, dict[str, Any]] = {}
        """By their lines. One that is registered anew has another, so that no ref passes to it."""
        self.answers = FIFOCache[str, dict[str, Any]](_MOST)
        self._events = events
        self._line_ids = itertools.count(_GROUP + 1)

    def listen(self, session: CDPSession) -> None:
        """A browser that has no WebMCP refuses, and the list stays empty."""
        session.on("WebMCP.toolsAdded", self._add)
        session.on("WebMCP.toolsRemoved", self._remove)
        session.on("WebMCP.toolResponded", self._answer)
        session.on("Page.frameNavigated", lambda event: self._leave(event["frame"]["id"]))
        session.on("Page.frameDetached", lambda event: self._leave(event["frameId"]))
        self._events.start(session.send("WebMCP.enable"))

    def lines(self) -> list[dict[str, Any]]:
        """In the form that the page script gives."""
        name = "The page's tools, in its own words. Use the action call, with input as JSON"
        tools = [
            {
                "id": line_id,
                "role": ROLE,
                "name": tool["name"],
                "attributes": {"description": cut(tool["description"], 200), "takes": _signature(tool)},
                "depth": 1,
                "has_ref": True,
                "side": "below" if at >= _SHOWN else None,
            }
            for at, (line_id, tool) in enumerate(self.all.items())
        ]
        return [{"id": _GROUP, "role": "group", "name": name, "depth": 0}, *tools] if tools else []

    def text_of(self, line_id: int) -> str:
        own = [self.all[line_id]] if line_id in self.all else self.all.values()
        told = ({key: tool.get(key) for key in ("name", "description", "inputSchema")} for tool in own)
        return "\n".join(json.dumps(each, ensure_ascii=False) for each in told)

    def _add(self, event: dict[str, Any]) -> None:
        for tool in event["tools"][: max(0, _MOST - len(self.all))]:
            self.all[next(self._line_ids)] = tool
        self._events.notify()

    def _remove(self, event: dict[str, Any]) -> None:
        gone = {(tool["frameId"], tool["name"]) for tool in event["tools"]}
        self.all = {key: own for key, own in self.all.items() if (own["frameId"], own["name"]) not in gone}
        self._events.notify()

    def _leave(self, frame_id: str) -> None:
        self.all = {key: own for key, own in self.all.items() if own["frameId"] != frame_id}

    def _answer(self, event: dict[str, Any]) -> None:
        self.answers[event["invocationId"]] = event
        self._events.notify()


def _signature(tool: dict[str, Any]) -> str:
    """`computer_read` gives the whole schema."""
    match tool.get("inputSchema"):
        case {"properties": dict(fields), **rest}:
            required = own if isinstance(own := rest.get("required"), list) else []
            return ", ".join(
                f"{name}{'?' * (name not in required)}: {_type(own)}" for name, own in fields.items()
            )
    return ""


def _type(schema: object) -> str:
    match schema:
        case {"enum": list(values)}:
            return "|".join(map(str, values))
        case {"type": str(name)}:
            return name
    return "any"
