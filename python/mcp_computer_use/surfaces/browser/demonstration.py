"""A person's input to the pages of our own browser."""

import contextlib
import json
from collections.abc import Callable, Iterator
from typing import Any

from playwright.async_api import CDPSession

from ...model.elements import Request, Scope
from ...model.errors import ComputerError
from ...model.gestures import Gesture
from .pages.connection import Gone, Interrupted
from .pages.document import WORLD, Document
from .pages.refs import key_of
from .pages.tab import Tab
from .pages.tabs import Tabs

_BINDING = "computerUseGesture"
_BY_THE_ADDRESS_BAR = ("typed", "address_bar", "auto_bookmark", "generated", "keyword")


class PageWatch:
    def __init__(self, tabs: Tabs, stop_key: str, tell: Callable[[Gesture], None]) -> None:
        self._tabs, self._stop_key, self._tell = tabs, stop_key, tell
        self._sessions: set[CDPSession] = set()
        self._entries: dict[Tab, list[int]] = {}
        """Each page's history, up to where it is."""

    async def renew(self) -> None:
        """For the documents that have been read since the last time."""
        for document in [own for tab in self._tabs.open() for own in _documents(tab.document)]:
            with contextlib.suppress(Gone, Interrupted, ComputerError):
                await self._watch(document)

    async def pages(self) -> list[Scope]:
        for tab in self._tabs.open():
            with contextlib.suppress(Gone, Interrupted, ComputerError):
                await self._note_visit(tab)
        current = self._tabs.current()
        return [tab.scope(*["active"] * (tab is current)) for tab in self._tabs.open()]

    def writes(self, since: float) -> list[Request]:
        return [write for tab in self._tabs.open() for write in tab.traffic.writes(since)]

    async def _watch(self, document: Document) -> None:
        if (session := document.session) not in self._sessions:
            session.on("Runtime.bindingCalled", self._hear)
            session.on("Page.javascriptDialogClosed", self._hear_answer)
            self._sessions.add(session)
            await document.send("Runtime.enable")
            await document.send("Runtime.addBinding", name=_BINDING, executionContextName=WORLD)
        await document.script.watch_person(document.number, self._stop_key)

    def _hear(self, event: dict[str, Any]) -> None:
        if event["name"] == _BINDING:
            told = json.loads(event["payload"].encode(errors="replace"))
            self._tell(Gesture(**told | {"ids": [key_of(told["part"], own) for own in told["ids"]]}))

    def _hear_answer(self, event: dict[str, Any]) -> None:
        self._tell(
            Gesture(kind="answer", key="accept" if event["result"] else "dismiss", text=event["userInput"])
        )

    async def _note_visit(self, tab: Tab) -> None:
        """The address bar and the Back button are no part of the page."""
        history = await tab.send("Page.getNavigationHistory")
        entries = history["entries"][: history["currentIndex"] + 1]
        now, before = [entry["id"] for entry in entries], self._entries.get(tab)
        self._entries[tab] = now
        if before and len(now) < len(before):
            self._tell(Gesture(kind="visit", text="back"))
        elif before and now[-1] not in before and entries[-1]["transitionType"] in _BY_THE_ADDRESS_BAR:
            self._tell(Gesture(kind="visit", text=entries[-1]["userTypedURL"]))


def _documents(top: Document | None) -> Iterator[Document]:
    if top and not top.is_gone:
        yield top
        for frame in list(top.frames.values()):
            yield from _documents(frame)
