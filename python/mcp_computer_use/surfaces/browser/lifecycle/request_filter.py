"""Keeping the browser to the allowed origins and folders. A request is stopped before it is made."""

import base64
import contextlib
from pathlib import Path
from typing import Any
from weakref import WeakSet

from playwright.async_api import BrowserContext, CDPSession, Error, Page

from ....model.errors import ComputerError
from ....model.origins import is_among, origin_of
from ....system.settings import Settings
from .events import EventSignal
from .listing import holds_hidden, listing
from .urls import is_allowed_file, outside_origins, path_of

_NOWHERE = "127.0.0.1:0"
_MOST_TOLD = 200


def proxy_flags(settings: Settings) -> list[str]:
    """The debugger sees no WebSocket and no early connection. So all else gets a proxy that is not there."""
    if not settings.allow_origins:
        return []
    server, rules = _NOWHERE, [rule for origin in settings.allow_origins for rule in origin.bypass_rules()]
    if own := settings.proxy_server:
        # No rule can choose between two proxies. WebSockets take the one for SOCKS.
        server, rules = f"http={own};https={own};socks={_NOWHERE}", []
    return [
        f"--proxy-server={server}",
        f"--proxy-bypass-list={';'.join(['<-loopback>', *rules])}",
        "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    ]


def _answer(html: bytes) -> dict[str, Any]:
    headers = [{"name": "Content-Type", "value": "text/html"}]
    return {"responseCode": 200, "responseHeaders": headers, "body": base64.b64encode(html).decode()}


class RequestFilter:
    def __init__(self, settings: Settings, events: EventSignal) -> None:
        self.pages_stopped = 0
        self._last_stop = ""
        self._settings = settings
        self._events = events
        self._told: set[str] = set()
        self._untold: list[str] = []
        self._pages = WeakSet[Page]()

    async def install(self, context: BrowserContext) -> None:
        """On the browser's own session, which sees redirects, pop-ups, frames and workers too."""
        assert context.browser
        await self._watch(await context.browser.new_browser_cdp_session())

    async def install_in_page(self, page: Page) -> None:
        """In the person's browser, whose other tabs may load any file."""
        if page not in self._pages:
            await self._watch(await page.context.new_cdp_session(page))
            self._pages.add(page)

    async def _watch(self, session: CDPSession) -> None:
        async def decide(event: dict[str, Any]) -> None:
            with contextlib.suppress(Error):
                await self._decide(session, event)

        session.on("Fetch.requestPaused", decide)
        watched = "*" if self._settings.allow_origins else "file:*"
        await session.send("Fetch.enable", {"patterns": [{"urlPattern": watched}]})

    def note_stopped(self, how: str) -> None:
        """`how` ends with the origin."""
        self.pages_stopped, self._last_stop = self.pages_stopped + 1, how
        self._events.notify()

    def refusal(self) -> ComputerError:
        return outside_origins(f"{self._last_stop}, which", self._settings)

    def news(self) -> list[str]:
        """Each origin is told once, since pages keep asking."""
        origins, self._untold = self._untold, []
        more = " and others" * (len(origins) > 5)
        return [f"blocked what the page loads from {', '.join(origins[:5])}{more}: not allowed"] * bool(
            origins
        )

    async def _decide(self, session: CDPSession, event: dict[str, Any]) -> None:
        url, request = event["request"]["url"], {"requestId": event["requestId"]}
        if url.startswith("file:"):
            roots = self._settings.readable_folders
            reason = None if is_allowed_file(url, roots) else "AccessDenied"
            if not reason and holds_hidden(folder := Path(path_of(url)), roots):
                await session.send("Fetch.fulfillRequest", request | _answer(listing(folder, roots)))
                return
        elif not url.startswith("http") or is_among(url, self._settings.allow_origins):
            reason = None
        else:
            reason = await self._stop(session, event, str(origin_of(url) or "an unknown origin"))
        if reason:
            await session.send("Fetch.failRequest", request | {"errorReason": reason})
        else:
            await session.send("Fetch.continueRequest", request)

    async def _stop(self, session: CDPSession, event: dict[str, Any], origin: str) -> str:
        target = {}
        if event["resourceType"] == "Document":
            with contextlib.suppress(Error):
                answer = await session.send("Target.getTargetInfo", {"targetId": event["frameId"]})
                target = answer["targetInfo"]
        if target.get("type") != "page":
            if origin not in self._told and len(self._told) < _MOST_TOLD:
                self._told.add(origin)
                self._untold.append(origin)
            return "BlockedByClient"
        self.note_stopped(f"the page was kept from going to {origin}")
        if target.get("openerId") and not is_among(target["url"], self._settings.allow_origins):
            await session.send("Target.closeTarget", {"targetId": event["frameId"]})
        # This reason alone leaves the page as it was, with whatever had been entered.
        return "Aborted"
