"""One clipboard for `computer_clipboard`, the desktop and pages."""

from collections.abc import Callable

from ..model.errors import ComputerError
from ..surfaces.desktop.surface import Desktop
from ..system.settings import Settings


class Clipboard:
    """It is the desktop's. We hold the text where there is none, or so long as none has had to start."""

    def __init__(self, settings: Settings, desktop: Desktop, has_browser_window: Callable[[], bool]) -> None:
        self._settings, self._desktop, self._has_browser_window = settings, desktop, has_browser_window
        self._held: str | None = None

    def _is_the_desktops(self) -> bool:
        return self._settings.has_desktop or self._has_browser_window()

    def is_the_users(self) -> bool:
        return self._is_the_desktops() and self._desktop.kind == "host"

    async def exchange(self, text: str | None) -> str:
        """Sets it if there is a text, and gives what it then holds."""
        if not self._is_the_desktops():
            self._held = self._held if text is None else text
            return self._held or ""
        is_granted = any(name == "clipboard" for name, _ in self._settings.browser_permissions)
        if text is None and self.is_the_users() and not (self._settings.has_desktop or is_granted):
            message = "a browser with a window has the user's own clipboard"
            raise ComputerError(
                "POLICY_DENIED", message, "ask the user to set COMPUTER_BROWSER_PERMISSIONS=clipboard"
            )
        await self.hand_over()
        return await self._desktop.clipboard(text)

    async def hand_over(self) -> None:
        """Before anything on the desktop could paste."""
        if self._held is not None:
            text, self._held = self._held, None
            await self._desktop.clipboard(text)

    async def current(self) -> str:
        if not (self._is_the_desktops() and self._desktop.is_there):
            return self._held or ""
        await self.hand_over()
        return await self._desktop.clipboard(None)

    async def note_copied(self, text: str) -> None:
        self._held = text
        if self._is_the_desktops() and self._desktop.is_there:
            await self.hand_over()
