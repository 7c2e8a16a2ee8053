"""The page script in one document, in a world of its own that the page's scripts cannot reach."""

import asyncio
import contextlib
import json
import re
import time
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, Self

from playwright.async_api import CDPSession

from ....model.elements import Gap
from ....model.errors import ComputerError
from .bundle import SCRIPTS, bundle
from .connection import TIMEOUT_S, Connection, Gone
from .pdf import Pdf
from .prompts import part_numbers
from .script import Refusal, Script

WORLD = "computer-use"

_CLICK_EVENTS = {"click", "dblclick", "mousedown", "mouseup", "pointerdown", "pointerup", "contextmenu"}
_MOST_EVENTS = 40
"""What listens for more kinds is a framework's root, such as React's, which only passes them on."""
_HOST = re.compile(".+-.*|article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span")
"""Any other element's shadow root is the browser's own, which the debugger also calls closed."""
_FRAME_TIMEOUT_S = 2.0
_CURRENT_S = 0.01
_NODES_ONLY = {
    "serialization": "deep",
    "maxDepth": 1,
    "additionalParameters": {"maxNodeDepth": 0, "includeShadowTree": "none"},
}


class Document:
    def __init__(self, tab: Connection, session: CDPSession, owner: tuple[Self, int] | None) -> None:
        self.number = next(part_numbers)
        self.tab = tab
        self.session = session
        self.owner = owner
        """The document that frames it, and the frame's line there."""
        self.frames: dict[int, Document] = {}
        self.is_gone = False
        self.lock = asyncio.Lock()
        self.editor_hook = ""
        """Its handle in the page's own world."""
        self.editor_tries = defaultdict[int, list[float]](list)
        self.scrolled_text: tuple[object, str, list[Gap]] | None = None
        """The last read's, for its cursor, since scrolling through a list again would take as long again."""
        self.pdf: Pdf | None = None
        self._world = 0
        self._exports = ""
        self.script = Script(self._call)
        self._counters: dict[str, Any] = {}

    async def framed(self, line_id: int) -> "Document":
        async with self.lock:
            if line_id not in self.frames or self.frames[line_id].is_gone:
                if not (frame_id := (await self.node(line_id)).get("frameId")):
                    raise Gone
                try:
                    document = Document(self.tab, self.session, (self, line_id))
                    await document.install(frame_id)
                except Gone:
                    document = Document(self.tab, await self._session_of(frame_id), (self, line_id))
                    await document.install(frame_id)
                self.frames[line_id] = document
            return self.frames[line_id]

    async def _session_of(self, frame_id: str) -> CDPSession:
        """A frame of another site runs in another process, and is a target with the frame's id."""
        page, sessions = self.tab.page, self.tab.frame_sessions
        for frame in page.frames[1:]:
            with contextlib.suppress(Gone):
                if frame not in sessions or sessions[frame][0] == frame_id:
                    session = await self.tab.ask(page.context.new_cdp_session(frame))
                    target = await self.tab.ask(session.send("Target.getTargetInfo"))
                    if frame not in sessions:
                        self.tab.listen(session)
                    self.tab.reposts.listen_to_frame(session, target["targetInfo"]["targetId"])
                    sessions[frame] = target["targetInfo"]["targetId"], session
                if sessions[frame][0] == frame_id:
                    return sessions[frame][1]
        raise Gone

    async def install(self, frame_id: str) -> None:
        world = await self.send("Page.createIsolatedWorld", frameId=frame_id, worldName=WORLD)
        self._world = world["executionContextId"]
        answer = await self.send(
            "Runtime.evaluate", expression=bundle(SCRIPTS / "main.js"), contextId=self._world
        )
        self._exports = _result(answer)["objectId"]

    async def send(self, method: str, seconds: float = 0, **parameters: object) -> dict[str, Any]:
        """A frame gets less time, so that one advertisement does not hold up its page."""
        timeout = _FRAME_TIMEOUT_S if self.owner else TIMEOUT_S
        return await self.tab.ask(self.session.send(method, parameters), seconds + timeout)

    async def _apply(
        self, function: str, *arguments: object, on: str = "", seconds: float = 0, **options: object
    ) -> Any:
        """Values reach the script as arguments only, never as part of its text."""
        try:
            answer = await self.send(
                "Runtime.callFunctionOn",
                seconds,
                objectId=on or self._exports,
                functionDeclaration=function,
                arguments=list(arguments),
                **options,
            )
        except Gone:
            self.is_gone = True
            raise
        return _result(answer)

    async def _call(self, name: str, parameters: tuple[object, ...], seconds: float) -> Any:
        function = "function (name, parameters) { return this.call(name, parameters) }"
        arguments = {"value": name}, {"value": parameters}
        answer = json.loads(
            (await self._apply(function, *arguments, seconds=seconds, awaitPromise=True))["value"]
        )
        if "refusal" in answer:
            raise Refusal(**answer["refusal"])
        return answer.get("value")

    async def node(self, line_id: int) -> dict[str, Any]:
        """The debugger's description of a line's element."""
        element = await self._apply("function (id) { return this.element(id) }", {"value": line_id})
        if "objectId" not in element:
            raise Gone
        node: dict[str, Any] = (await self.send("DOM.describeNode", objectId=element["objectId"]))["node"]
        return node

    async def may_have_new_listeners(self) -> bool:
        """Or new shadow roots, since this was last asked. The browser counts both for its whole process."""
        before, self._counters = self._counters, await self.send("Memory.getDOMCounters")
        return before != self._counters

    async def probe(self) -> bool:
        """Tells the script what it cannot see of the elements that it met last. Whether that was news."""
        group = f"probe-{next(part_numbers)}"
        probe = (await self._apply("function () { return this.probe() }", objectGroup=group))["objectId"]

        async def nodes(function: str) -> list[dict[str, Any]]:
            answer = await self._apply(
                function, on=probe, serializationOptions=_NODES_ONLY, objectGroup=group
            )
            return [each.get("value", {}) for each in answer["deepSerializedValue"]["value"]]

        elements, subtrees = await asyncio.gather(
            nodes("function () { return this.elements }"), nodes("function () { return this.cover() }")
        )
        listening = set[int]().union(
            *await asyncio.gather(*(self._listening(top, group) for top in subtrees))
        )
        positions = [at for at, node in enumerate(elements) if node.get("backendNodeId") in listening]
        hosts = [node for node in elements if node.get("shadowRoot") and _HOST.fullmatch(node["localName"])]
        shadows = [node["shadowRoot"]["value"] for node in hosts]
        closed = [root for root in shadows if root.get("mode") == "closed"]
        roots = await asyncio.gather(
            *(self._handle(root, group, executionContextId=self._world) for root in closed)
        )
        learn = "function (...all) { return this.learn(...all) }"
        is_news: bool = (await self._apply(learn, {"value": positions}, *roots, on=probe))["value"]
        self.tab.events.start(self.session.send("Runtime.releaseObjectGroup", {"objectGroup": group}))
        return is_news

    async def _handle(self, node: dict[str, Any], group: str, **world: int) -> dict[str, Any]:
        answer = await self.send(
            "DOM.resolveNode", backendNodeId=node["backendNodeId"], objectGroup=group, **world
        )
        return {"objectId": answer["object"]["objectId"]}

    async def _listening(self, top: dict[str, Any], group: str) -> set[int]:
        """Asked in the page's own world. From ours it would need `pierce`, which then crashes the page."""
        answer = await self.send("DOMDebugger.getEventListeners", depth=-1, **await self._handle(top, group))
        events = defaultdict[int, set[str]](set)
        for each in answer["listeners"]:
            events[each["backendNodeId"]].add(each["type"])
        return {node for node, own in events.items() if own & _CLICK_EVENTS and len(own) <= _MOST_EVENTS}


@dataclass
class Reading:
    document: Document
    page: dict[str, Any]
    frames: dict[int, Self | None] = field(default_factory=dict)
    """None for one that could not be read."""
    is_searched: bool = False
    """More than the screen was asked for."""
    at: float = field(default_factory=time.monotonic)
    event_count: int = field(init=False)

    def __post_init__(self) -> None:
        self.event_count = self.document.tab.events.count

    def is_current(self) -> bool:
        """It is only moments old, and nothing has been sent or heard since."""
        return self.event_count == self.document.tab.events.count and time.monotonic() - self.at < _CURRENT_S


def _result(answer: dict[str, Any]) -> Any:
    if thrown := answer.get("exceptionDetails"):
        cause = thrown.get("exception", {}).get("description", thrown["text"])
        advice = "observe again; if it goes on, report this as a bug"
        raise ComputerError("LOCATOR_FAILED", f"the page could not be read: {cause[:400]}", advice)
    return answer["result"]
