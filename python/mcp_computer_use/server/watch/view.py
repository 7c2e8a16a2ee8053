"""The live view. Looking starts nothing, and moves neither the agent's scope nor its coordinates."""

import asyncio
import base64
import contextlib
import hashlib
import io

import anyio

from ...model.elements import Element
from ...model.errors import ComputerError
from ...model.geometry import Frame
from ...model.patterns import is_on_a_page
from ...model.surface import BROWSER
from ...session.session import Session
from ...surfaces.pixels.camera import Shot
from ...surfaces.pixels.images import decoded
from .messages import Scene, Tab

_KEPT_SIZE = (1_280, 1_280)
_PICTURE_S = 2


class LiveView:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.frame: tuple[str, Frame] | None = None
        """The scope and the frame of the latest picture."""
        self.overlay: dict[str | None, Element] = {}

    def within(self) -> str | None:
        """The page or the desktop that was used last."""
        session = self._session
        page = next((each.ref for each in session.open_pages() if "active" in each.states), None)
        has_desktop = session.settings.has_desktop and session.desktop.is_there
        return "desktop" if has_desktop and not (page and is_on_a_page(session.scope)) else page

    async def scene(self, seen: str) -> Scene:
        session, kind, lines, png, problem = self._session, "", list[Element](), None, None
        pages = await session.browser.pages() if session.open_pages() else []
        tabs = [Tab(ref=each.ref, title=each.title, url=each.attributes.get("url", "")) for each in pages]
        if pages and session.settings.has_desktop and session.desktop.is_there:
            tabs.insert(0, Tab(ref="desktop", title="Desktop"))
        within = self.within()
        has_dialog = any(each.ref == within and "modal" in each.states for each in pages)
        try:
            if is_on_a_page(within) and (has_dialog or session.hold.is_on):
                from ...surfaces.browser.overlay import overlay

                kind, lines = await overlay(session.browser.tabs)
            if not has_dialog:
                shot = await self._shot()
                png, self.frame = shot.png, (within or "", shot.frame)
        except ComputerError as error:
            problem = error.failure.message
        self.overlay = {line.ref: line for line in lines}
        tag = hashlib.sha256(png).hexdigest() if png else ""
        scene = Scene(within=within, tabs=tabs, overlay_kind=kind, overlay=lines, problem=problem)
        news = base64.b64encode(png).decode() if png and tag != seen else None
        return session.secrets.mask.over(scene).model_copy(update={"tag": tag, "png": news})

    async def picture(self) -> bytes | None:
        """A JPEG, small enough to keep."""
        with contextlib.suppress(ComputerError, TimeoutError):
            shot = await asyncio.wait_for(self._shot(), _PICTURE_S)
            return await anyio.to_thread.run_sync(_small, shot.png)
        return None

    async def _shot(self) -> Shot:
        session, within = self._session, self.within()
        if not within:
            raise ComputerError("WINDOW_NOT_FOUND", "nothing is open yet", "")
        if not session.settings.has_pictures:
            message = f"the profile {session.settings.tool_profile} takes no pictures"
            raise ComputerError("POLICY_DENIED", message, "")
        if within != "desktop":
            from ...surfaces.browser.overlay import check_in_front

            await check_in_front(session.browser.tabs)
        await session.secrets.learn_stored()
        return await session.sight.camera.take_live("desktop" if within == "desktop" else BROWSER)


def _small(png: bytes) -> bytes:
    (image := decoded(png)).thumbnail(_KEPT_SIZE)
    image.save(file := io.BytesIO(), "JPEG", quality=80)
    return file.getvalue()
