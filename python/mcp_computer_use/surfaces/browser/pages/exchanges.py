"""The network log of a page, with each request's headers and bodies."""

import base64
import contextlib
from dataclasses import dataclass, field
from typing import Any

from cachetools import FIFOCache
from playwright.async_api import CDPSession, Error

from ....model.credentials import in_header, shown_header, without_credentials
from ....model.errors import invalid
from ....model.lines import cut
from ....model.results import Log, LogEntry
from ..lifecycle.events import EventSignal
from ..lifecycle.logs import Journal

LARGEST_BODY = 1_000_000
ALL_BODIES = 10_000_000
"""The browser drops the oldest beyond it."""
_KEPT = 500
_BODY_CHARS = 8_000
_FAILURE_CHARS = 500
_MOST_HEADERS = 60
_TELLING_TYPES = ("Document", "Fetch", "XHR")


@dataclass
class _Exchange:
    session: CDPSession
    id: str
    request: dict[str, Any] = field(default_factory=dict)
    sent: dict[str, str] = field(default_factory=dict)
    received: dict[str, str] = field(default_factory=dict)
    result: int | str = 0
    kind: str = ""
    size: int = 0
    number: int = 0
    is_finished: bool = False
    body: str | None = None
    """Of a failure. The browser's own copy goes with the page."""

    @property
    def has_failed(self) -> bool:
        return isinstance(self.result, int) and self.result >= 400 and self.kind in _TELLING_TYPES

    def shown(self, text: str, most: int) -> str:
        headers = [*self.sent.items(), *self.received.items()]
        known = [part for header in headers for part in in_header(*header)]
        return cut(without_credentials(text[: most * 2], known).encode(errors="replace").decode(), most)


class Exchanges:
    def __init__(self, events: EventSignal) -> None:
        self._events = events
        self._journal = Journal("network")
        self._by_id = FIFOCache[str, _Exchange](_KEPT)
        self._by_number = FIFOCache[int, _Exchange](_KEPT)
        self._reading = 0

    def listen(self, session: CDPSession) -> None:
        """The headers with the cookies come in events of their own, before or after the others."""

        def of(event: dict[str, Any]) -> _Exchange:
            return self._by_id.setdefault(event["requestId"], _Exchange(session, event["requestId"]))

        def note_size(event: dict[str, Any]) -> None:
            of(event).size += event["dataLength"]

        session.on("Network.requestWillBeSent", lambda event: self._begin(of(event), event))
        session.on("Network.requestWillBeSentExtraInfo", lambda event: of(event).sent.update(_headers(event)))
        session.on("Network.responseReceived", lambda event: self._answer(of(event), event["response"]))
        session.on(
            "Network.responseReceivedExtraInfo", lambda event: of(event).received.update(_headers(event))
        )
        session.on("Network.dataReceived", note_size)
        session.on("Network.loadingFinished", lambda event: self._finish(of(event)))
        session.on("Network.loadingFailed", lambda event: self._note(of(event), event["errorText"]))

    def clear(self) -> None:
        self._journal = Journal("network")
        self._by_id.clear()
        self._by_number.clear()

    async def log(self) -> Log:
        # One that the page does not read never finishes.
        for own in [each for each in self._by_number.values() if not each.is_finished]:
            self._finish(own)
        await self._events.until(lambda: not self._reading, 1)
        return self._journal.log()

    async def details(self, number: int) -> tuple[Log, list[str]]:
        """With notes on what is left out."""
        if not (own := self._by_number.get(number)):
            raise invalid(f"this page's log has no request {number}", "take a number from its network log")
        entries, notes = [self._entry(own)], list[str]()
        for side, headers, body in [
            ("request", own.sent, await _sent_body(own, notes)),
            ("response", own.received, own.body or await _received_body(own, notes)),
        ]:
            for name, value in [*headers.items()][:_MOST_HEADERS]:
                text = cut(f"{name}: {shown_header(name, value)}")
                entries.append(LogEntry(level=f"{side} header", text=text))
            if len(body) > _BODY_CHARS:
                notes.append(
                    f"the {side}'s body has {len(body):,} characters, of which {_BODY_CHARS:,} are shown"
                )
            entries += [LogEntry(level=f"{side} body", text=own.shown(body, _BODY_CHARS))] * bool(body)
        return Log(kind="network", entries=entries), notes

    def _begin(self, own: _Exchange, event: dict[str, Any]) -> None:
        if redirect := event.get("redirectResponse"):
            self._answer(own, redirect)
            own = self._by_id[own.id] = _Exchange(own.session, own.id)
        # A worker's script has no loader, and ends in the worker's own session.
        if event["loaderId"] and not event["request"]["url"].startswith("data:"):
            own.request, own.kind = event["request"], event.get("type", "")
            own.sent = _headers(own.request) | own.sent

    def _answer(self, own: _Exchange, response: dict[str, Any]) -> None:
        own.received = _headers(response) | own.received
        self._note(own, response["status"])

    def _note(self, own: _Exchange, result: int | str) -> None:
        if own.request:
            own.result = result
            entry = self._entry(own)
            own.number = self._journal.add(entry.level, entry.text)
            self._journal.amend(own.number, request=own.number)
            self._by_number[own.number] = own

    def _entry(self, own: _Exchange) -> LogEntry:
        level = f"{own.request['method']} {own.result}"
        return LogEntry(level=level, text=own.shown(own.request["url"], _FAILURE_CHARS))

    def _finish(self, own: _Exchange) -> None:
        own.is_finished = bool(own.result)
        if own.has_failed:
            self._reading += 1
            self._events.start(self._keep_body(own))

    async def _keep_body(self, own: _Exchange) -> None:
        try:
            if body := await _received_body(own, []):
                own.body = body if len(body) <= _BODY_CHARS else None
                self._journal.amend(own.number, body=own.shown(body, _FAILURE_CHARS))
        finally:
            self._reading -= 1


def _headers(message: dict[str, Any]) -> dict[str, str]:
    return {name.lower(): value for name, value in message["headers"].items()}


async def _sent_body(own: _Exchange, notes: list[str]) -> str:
    if "postData" in own.request or not own.request.get("hasPostData"):
        return str(own.request.get("postData", ""))
    with contextlib.suppress(Error):
        return str((await own.session.send("Network.getRequestPostData", {"requestId": own.id}))["postData"])
    notes.append("the browser no longer has the request's body")
    return ""


async def _received_body(own: _Exchange, notes: list[str]) -> str:
    stated = own.received.get("content-length", "")
    size, body = max(own.size, int(stated) if stated.isdecimal() else 0), ""
    # In the user's browser, it may be a file that is closed to us.
    if not own.request["url"].startswith("http"):
        return ""
    if size > LARGEST_BODY:
        notes.append(f"the response's body has {size:,} bytes, and none over {LARGEST_BODY:,} is kept")
        return ""
    try:
        with contextlib.suppress(Error):
            answer = await own.session.send("Network.getResponseBody", {"requestId": own.id})
            body = base64.b64decode(answer["body"]).decode() if answer["base64Encoded"] else answer["body"]
    except UnicodeError:
        notes.append(f"the response's body is {size:,} bytes that are not text")
        return ""
    if not body and (size or not stated):
        notes.append(
            "the browser has no body of the response: it is empty or old, or the page has not read it"
        )
    return body
