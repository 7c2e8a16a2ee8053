"""Stopping a reload that would post a form again, and asking about it as the browser would ask a person.

The browser puts that question for neither the debugger's reloads nor a page's own.
"""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

from cachetools import FIFOCache
from playwright.async_api import CDPSession

from ....model.lines import quote
from ....model.surface import RefTarget
from ..lifecycle.events import EventSignal
from .loading import once_active
from .prompts import Prompt

_KEPT = 500
_UNSEEN = "a form that the agent was not seen to send"


class Reposts:
    """Of one page. The request is ended and not held, since the browser sends a held one when we detach."""

    def __init__(self, events: EventSignal, show: Callable[[Prompt], object], is_attached: bool) -> None:
        self.is_past_known = not is_attached
        self._events, self._show, self._is_attached = events, show, is_attached
        self._page: CDPSession | None = None
        self._frames: set[str] = set()
        self._is_intercepting = self._is_bypassing = False
        self._is_acting = self._is_reloading = self._has_moved = False
        self._passed_on: str | None = None
        """The address of a post in this page that a service worker has only passed on to the site."""
        self._kinds = FIFOCache[str, str](_KEPT)
        """The kind of each navigation, by its loader."""
        self._guards = FIFOCache[str, str | None](_KEPT)
        """For each address that was posted to, what needed the person's yes, if anything."""
        self._approved: str | None = None
        """The last control that the person has allowed in this document."""
        self._unseen: str | None = _UNSEEN
        """Stands in for the guard of a post that no action of ours in this page has made."""
        self._accepted: tuple[str, str] | None = None
        """The frame and the address that may be posted once."""

    def listen(self, session: CDPSession) -> None:
        self._page = session
        self._listen(session)
        session.on("Network.responseReceived", self._note_answer)
        session.on("Page.frameNavigated", lambda event: self._arrive(session, event["frame"]))

    def listen_to_frame(self, session: CDPSession, frame_id: str) -> None:
        """A frame in another process has loaded before it can be heard."""
        if frame_id not in self._frames:
            self._frames.add(frame_id)
            session.on("close", lambda _: self._frames.discard(frame_id))
            self._listen(session)
            self._events.start(session.send("Page.enable"))
            self._intercept(session)

    def follow(self, opener: "Reposts") -> None:
        """So has a pop-up."""
        self.is_past_known, self._unseen = False, opener._guard_now()

    def was_posted_to(self, url: str) -> bool:
        return url.partition("#")[0] in self._guards

    @contextlib.contextmanager
    def acting(self, approved: list[RefTarget], is_answer: bool = False) -> Iterator[None]:
        if not self.is_past_known:
            self._intercept_page()
        if self._has_moved:
            self._approved, self._has_moved = None, False
        # The page may ask whether to leave it between the yes and the request.
        if not is_answer:
            self._accepted = None
        for control in approved:
            self._approved = f"{control.shown.role} {quote(control.shown.name)}"
        self._is_acting = True
        try:
            yield
        finally:
            self._is_acting = False

    @contextlib.contextmanager
    def reloading(self, entry: dict[str, Any]) -> Iterator[None]:
        """For an entry of the history."""
        is_suspect = entry["transitionType"] == "form_submit" and not self.is_past_known
        self._is_reloading = is_suspect or self.was_posted_to(entry["url"])
        self._bypass_workers()
        try:
            yield
        finally:
            self._is_reloading = False
            self._bypass_workers()

    def _note_answer(self, event: dict[str, Any]) -> None:
        answer = event["response"]
        if answer.get("serviceWorkerResponseSource") == "network" and answer["url"] in self._guards:
            self._passed_on = answer["url"]
            self._bypass_workers()

    def _bypass_workers(self) -> None:
        """What a service worker passes on is not intercepted. Only while we must, as sites need theirs."""
        bypass = self._is_reloading or bool(self._passed_on)
        if self._page and bypass != self._is_bypassing:
            self._is_bypassing = bypass
            self._events.start(self._page.send("Network.setBypassServiceWorker", {"bypass": bypass}))

    def _listen(self, session: CDPSession) -> None:
        session.on("Page.frameStartedNavigating", self._begin)
        session.on("Network.requestWillBeSent", self._note)
        session.on("Fetch.requestPaused", lambda event: self._decide(session, event))

    def _intercept_page(self) -> None:
        """Not before it is needed, since each load then waits for us."""
        if self._page and not self._is_intercepting:
            self._is_intercepting = True
            self._intercept(self._page)

    def _intercept(self, session: CDPSession) -> None:
        self._events.start(session.send("Fetch.enable", {"patterns": [{"resourceType": "Document"}]}))

    def _begin(self, event: dict[str, Any]) -> None:
        self._kinds[event["loaderId"]] = event["navigationType"]

    def _note(self, event: dict[str, Any]) -> None:
        if event.get("type") == "Document" and event["request"]["method"] == "POST":
            url, is_new = event["request"]["url"], self._kinds.get(event["loaderId"]) == "differentDocument"
            guard = self._guards.get(url, None if is_new else self._unseen)
            self._guards[url] = guard or (self._guard_now() if is_new else None)
            if self._is_ours():
                self._intercept_page()

    def _guard_now(self) -> str | None:
        return self._approved or (None if self._is_acting else self._unseen)

    def _is_ours(self) -> bool:
        """In their own browser, the person gets its own question."""
        return self._is_acting or not self._is_attached

    def _decide(self, session: CDPSession, event: dict[str, Any]) -> None:
        request, loader, paused = event["request"], event.get("networkId", ""), event["requestId"]
        kind = self._kinds.get(loader, "reload" if self._is_reloading else "")
        if request["method"] == "POST" and kind.startswith("reload") and self._is_ours():
            if self._accepted != (event["frameId"], request["url"]):
                # This reason alone leaves the page as it was.
                failure = {"requestId": paused, "errorReason": "Aborted"}
                self._events.start(session.send("Fetch.failRequest", failure))
                self._ask(session, event["frameId"], request["url"])
                return
            # Its redirects are accepted with it.
            self._accepted, self._kinds[loader] = None, "accepted"
        self._events.start(session.send("Fetch.continueRequest", {"requestId": paused}))

    def _arrive(self, session: CDPSession, frame: dict[str, Any]) -> None:
        """Back and forward never post. They show an error unless the answer is in the cache."""
        if "parentId" not in frame:
            self._has_moved, url = True, frame.get("unreachableUrl", "").partition("#")[0]
            if frame["url"] != self._passed_on:
                self._passed_on = None
                self._bypass_workers()
            is_return = self._kinds.get(frame["loaderId"], "").startswith("history")
            if is_return and url in self._guards and self._is_ours():
                self._ask(session, frame["id"], url)

    def _ask(self, session: CDPSession, frame_id: str, url: str) -> None:
        async def answer(accepts: bool, _: list[str]) -> None:
            if accepts:
                self._accepted = frame_id, url
                await once_active(lambda: _reload(session, frame_id))

        message = (
            f"{url.partition('?')[0][:200]} answered a form. Loading it again repeats what the form did."
        )
        guard = self._guards.get(url, self._unseen)
        self._show(Prompt("repost", message, answer, guard=guard and f"repeats {guard}"))


async def _reload(session: CDPSession, frame_id: str) -> None:
    target = (await session.send("Target.getTargetInfo"))["targetInfo"]
    if (target["type"], target["targetId"]) == ("page", frame_id):
        await session.send("Page.reload")
    else:
        world = await session.send("Page.createIsolatedWorld", {"frameId": frame_id})
        script = {"expression": "location.reload()", "contextId": world["executionContextId"]}
        await session.send("Runtime.evaluate", script)
