"""A page's console and its uncaught errors, heard from the debugger."""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from cachetools import FIFOCache
from playwright.async_api import CDPSession, Error

from ....model.credentials import without_credentials
from ....model.lines import cut
from ....model.results import Log
from ..lifecycle.events import EventSignal
from ..lifecycle.logs import Journal
from .bundle import SCRIPTS, bundle

_QUESTION = "computer-use-question"
_CHARS = 2_000
_MOST_FRAMES = 8
_MOST_EXPANDING = 50
"""A page that logs faster than that gets the browser's own short previews."""
_ERRORS_KEPT = 50
_OWN_ERROR_S = 2

Remote = dict[str, Any]
"""The debugger's description of a value."""


class Console:
    def __init__(
        self,
        events: EventSignal,
        hear: Callable[[CDPSession, list[Remote]], None],
        input_at: Callable[[], float],
    ) -> None:
        """`hear` gets what `script/question.js` sends."""
        self._events, self._hear, self._input_at = events, hear, input_at
        self._journal = Journal("console")
        self._expanding = 0
        self._errors = deque[tuple[float, str]](maxlen=_ERRORS_KEPT)
        self._ambient = FIFOCache[str, None](_ERRORS_KEPT)
        """The errors that the page throws by itself."""

    def listen(self, session: CDPSession) -> None:
        """The browser first repeats what was logged before."""
        session.on("Runtime.consoleAPICalled", lambda event: self._note_call(session, event))
        session.on("Runtime.exceptionThrown", lambda event: self._note_error(event["exceptionDetails"]))
        session.on("Log.entryAdded", lambda event: self._note_entry(event["entry"]))
        for domain in ("Runtime", "Log"):
            self._events.start(session.send(f"{domain}.enable"))

    def clear(self) -> None:
        self._journal = Journal("console")

    async def log(self) -> Log:
        await self._events.until(lambda: not self._expanding, 1)
        return self._journal.log()

    def errors(self, since: float) -> list[str]:
        return list(dict.fromkeys(text for at, text in self._errors if at >= since))

    def _add(self, level: str, text: str, stack: list[str] | None = None) -> int:
        return self._journal.add(level, _fit(text), stack=stack or [])

    def _note_entry(self, entry: dict[str, Any]) -> None:
        """The browser's own, or a worker's."""
        is_about_a_file = entry["source"] == "network" and entry.get("url")
        self._add(entry["level"], entry["text"], [_address(entry["url"])] if is_about_a_file else [])

    def _note_call(self, session: CDPSession, event: dict[str, Any]) -> None:
        values = event["args"]
        if values and values[0].get("value") == _QUESTION:
            self._hear(session, values[1:])
            return
        stack = _frames(event.get("stackTrace")) if event["type"] in ("error", "assert", "trace") else None
        number = self._add(event["type"], " ".join(map(_preview, values)), stack)
        if any("objectId" in value for value in values):
            self._events.start(self._expand(session, number, values))

    async def _expand(self, session: CDPSession, number: int, values: list[Remote]) -> None:
        self._expanding += 1
        try:
            if self._expanding <= _MOST_EXPANDING:
                parts = await asyncio.gather(*(_expanded(session, value) for value in values))
                self._journal.amend(number, text=_fit(" ".join(parts)))
        finally:
            self._expanding -= 1
            for value in (each for each in values if "objectId" in each):
                self._events.start(session.send("Runtime.releaseObject", {"objectId": value["objectId"]}))

    def _note_error(self, details: dict[str, Any]) -> None:
        thrown = _preview(details["exception"]).partition("\n    at ")[0] if "exception" in details else ""
        text = f"{details['text']} {thrown}".strip() if thrown not in details["text"] else details["text"]
        stack = _frames(details.get("stackTrace")) or ([_place(details)] if "url" in details else [])
        self._add("error", text, stack)
        told, now = _fit(" at ".join([cut(text, 200), *stack[:1]])), time.monotonic()
        if now > self._input_at() + _OWN_ERROR_S:
            self._ambient[told] = None
        if told not in self._ambient:
            self._errors.append((now, told))


async def _expanded(session: CDPSession, value: Remote) -> str:
    if (
        value["type"] == "object"
        and "objectId" in value
        and value.get("subtype") in (None, "array", "map", "set")
    ):
        with contextlib.suppress(Error, KeyError):
            function = f"function () {{ return {bundle(SCRIPTS / 'expand.js')}.expanded(this) }}"
            call = {"objectId": value["objectId"], "functionDeclaration": function, "silent": True}
            return str((await session.send("Runtime.callFunctionOn", call))["result"]["value"])
    return _preview(value)


def _preview(value: Remote) -> str:
    fields = value.get("preview", {}).get("properties")
    if fields and "subtype" not in value:
        return "{" + ", ".join(f"{own['name']}: {own.get('value', '…')}" for own in fields) + "}"
    plain = {True: "true", False: "false", None: "null"} if value["type"] in ("boolean", "object") else {}
    own = value.get("value", "undefined")
    return str(value.get("description", plain.get(own, own)))


def _frames(stack: dict[str, Any] | None) -> list[str]:
    frames = (stack or {}).get("callFrames", [])[:_MOST_FRAMES]
    # Our hook around `fetch` and the timers is no part of the page.
    frames = [own for own in frames if own["url"] or own["functionName"] != "apply"]
    return [f"{cut(own['functionName'], 100)} {_place(own)}".strip() for own in frames]


def _place(frame: dict[str, Any]) -> str:
    return f"{_address(frame['url'])}:{frame['lineNumber'] + 1}:{frame['columnNumber'] + 1}"


def _address(url: str) -> str:
    return _fit(cut(url.partition("?")[0], 200))


def _fit(text: str) -> str:
    return cut(without_credentials(text[: _CHARS * 2]).encode(errors="replace").decode(), _CHARS)
