"""The two answers that need us: a demand for a login, and a PDF.

They are heard on the browser's own session, which has pop-ups and frames from their first request.
"""

import base64
import contextlib
from collections.abc import Callable
from typing import Any

from cachetools import LRUCache
from playwright.async_api import CDPSession, Error

from ....model.lines import cut, quote
from ....model.origins import is_loopback, origin_of
from .pdf import LARGEST
from .prompts import Prompt, PromptField
from .tab import Tab

_LOADING_S = 20
_KEPT = 100
_LARGEST_HELD = 2_000_000


class Responses:
    def __init__(
        self,
        session: CDPSession,
        tab_of: Callable[[str, str], Tab | None],
        pdfs: LRUCache[str, bytes],
        proxy_login: dict[str, str],
    ) -> None:
        """`tab_of` takes a frame's id and the address that it is loading."""
        self._session, self._tab_of, self._pdfs, self._proxy_login = session, tab_of, pdfs, proxy_login
        self._proxied = LRUCache[str, None](_KEPT)
        self._answered = LRUCache[str, str](_KEPT)
        """The user name that each request was last given."""

    async def install(self) -> None:
        self._session.on("Fetch.requestPaused", self._pass)
        self._session.on("Fetch.authRequired", self._ask)
        await self._hold("Document", "XHR", "Fetch")

    async def expect_upload(self, size: int) -> None:
        """A held request is copied to us whole, at 0.2 s a megabyte, and a large one ends the driver."""
        if size > _LARGEST_HELD:
            await self._hold("Document")

    async def _hold(self, *kinds: str) -> None:
        """Only a request that has been held can be logged in for. Any other gets the browser's own dialog."""
        patterns = [{"resourceType": kind} for kind in kinds]
        patterns.append({"resourceType": "Document", "requestStage": "Response"})
        await self._session.send("Fetch.enable", {"patterns": patterns, "handleAuthRequests": True})

    async def _pass(self, event: dict[str, Any]) -> None:
        """Asked for again, a PDF may be another, or be gone."""
        headers = {own["name"].lower(): own["value"].lower() for own in event.get("responseHeaders", [])}
        request, url = {"requestId": event["requestId"]}, event["request"]["url"]
        size, is_pdf = headers.get("content-length", ""), "application/pdf" in headers.get("content-type", "")
        is_shown = is_pdf and not headers.get("content-disposition", "").startswith("attachment")
        if headers:
            self._pdfs.pop(url, None)
        with contextlib.suppress(Error, ValueError):
            if is_shown and int(size or 0) <= LARGEST:
                answer = await self._session.send("Fetch.getResponseBody", request)
                self._pdfs[url] = (
                    base64.b64decode(answer["body"]) if answer["base64Encoded"] else answer["body"].encode()
                )
        with contextlib.suppress(Error):
            await self._session.send("Fetch.continueRequest", request)

    async def _ask(self, event: dict[str, Any]) -> None:
        challenge, request, url = event["authChallenge"], event["requestId"], event["request"]["url"]
        tab = self._tab_of(event["frameId"], url)

        async def respond(**response: str) -> None:
            with contextlib.suppress(Error):
                await self._session.send(
                    "Fetch.continueWithAuth", {"requestId": request, "authChallengeResponse": response}
                )

        async def answer(accepts: bool, texts: list[str]) -> None:
            assert tab
            self._answered[request] = texts[0]
            login = {"username": texts[0], "password": texts[1]}
            await (
                respond(response="ProvideCredentials", **login) if accepts else respond(response="CancelAuth")
            )
            await tab.loading.finish(_LOADING_S, tab.is_halted)

        if challenge.get("source") == "Proxy":
            is_worth_it = self._proxy_login and request not in self._proxied
            self._proxied[request] = None
            await respond(response="ProvideCredentials" if is_worth_it else "CancelAuth", **self._proxy_login)
            return
        words = [
            "That login was refused." * (request in self._answered),
            f"{origin_of(url)} asks for a login"
            + f" to {quote(cut(challenge['realm'], 100))}" * bool(challenge["realm"])
            + ".",
            "The connection is not private." * (url.startswith("http:") and not is_loopback(url)),
        ]
        fields = [
            PromptField("Username", self._answered.get(request, "")),
            PromptField("Password", state="password"),
        ]
        if not (tab and tab.offer(Prompt("login", " ".join(filter(None, words)), answer, fields, asker=url))):
            await respond(response="CancelAuth")
