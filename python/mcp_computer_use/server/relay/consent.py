"""Asking the person at this desktop, in the system's own dialogs."""

import asyncio
import contextlib
import re
import shutil
import sys

from ...model.errors import ComputerError
from ...surfaces.desktop.host import host_session
from ...surfaces.desktop.surface import Desktop
from ...system.settings import Settings, inherited_environment

TITLE = "Remote use of this computer"
"""Every runtime hides a window of this title, and sends it no input."""

_QUESTION = (
    "A program that calls itself “{}” asks to use this computer from elsewhere.\n\n"
    "It could see your windows and work in them as you, until you end it. Allow it?"
)
_NOT_YOURS = "That answer did not come from this computer's own keyboard or mouse.\n\n"
_NOTICE = "“{}” is using this computer from elsewhere.\n\nClosing this window ends that."
_PRESS_S = 2
_MOST_QUESTIONS = 3

_APPLESCRIPT = "display dialog (item 1 of words_) with title (item 2 of words_) buttons "
_ALLOW = '{"Deny", "Allow"} default button "Deny" cancel button "Deny" with icon caution'
_MESSAGE_BOX = (
    "import ctypes, sys\n"
    "sys.exit(ctypes.windll.user32.MessageBoxW(None, *sys.argv[1:3], int(sys.argv[3])) != 6)"
)
_YES_NO, _WARNING, _SECOND_IS_DEFAULT, _TOPMOST = 0x4, 0x30, 0x100, 0x40000


def dialog_command(platform: str, text: str, asks: bool) -> list[str]:
    """A question's status is 0 only for a yes. Its default is no, since it may appear as the person types."""
    if platform == "win32":
        style = _YES_NO | _WARNING | _SECOND_IS_DEFAULT | _TOPMOST if asks else _WARNING
        return [sys.executable, "-I", "-c", _MESSAGE_BOX, text, TITLE, str(style)]
    if platform == "darwin":
        script = _APPLESCRIPT + (_ALLOW if asks else '{"End"}')
        return ["osascript", "-e", "on run words_", "-e", script, "-e", "end run", text, TITLE]
    question = ["--question", "--default-cancel", "--ok-label=Allow", "--cancel-label=Deny"]
    kind = question if asks else ["--warning", "--ok-label=End"]
    return ["zenity", *kind, "--no-markup", "--width=420", f"--title={TITLE}", f"--text={text}"]


def plain_name(claimed: str) -> str:
    """So that it cannot pass for a part of the question."""
    return " ".join(re.findall(r"[\w.-]+", claimed[:200]))[:40] or "unnamed"


class Consent:
    def __init__(self, settings: Settings) -> None:
        if (session := host_session()) is None:
            message = "there is no desktop on which a person could be asked"
            raise ComputerError(
                "UNSUPPORTED", message, "run it in your desktop's session, or use serve --http"
            )
        if not shutil.which(program := dialog_command(sys.platform, "", True)[0]):
            raise ComputerError("RUNTIME_UNAVAILABLE", f"the relay asks through {program}", "install it")
        self._environment = session | inherited_environment()
        self._settings = settings.model_copy(update={"desktop": "host"})

    async def ask(self, name: str) -> bool:
        """A yes counts only just after a press of a real key or button, where the desktop tells of any."""
        desktop, preface = Desktop(self._settings), ""
        try:
            parts = await desktop.capabilities() if self._environment.get("WAYLAND_DISPLAY") else []
            if any(part.part == "person" and not part.available for part in parts):
                return await self._show(_QUESTION.format(name), asks=True)
            # From now on its runtime listens.
            await desktop.seconds_since_press()
            for _ in range(_MOST_QUESTIONS):
                if not await self._show(preface + _QUESTION.format(name), asks=True):
                    return False
                if await desktop.seconds_since_press() < _PRESS_S:
                    return True
                preface = _NOT_YOURS
            message = "no answer came from its own keyboard or mouse"
            raise ComputerError("PERMISSION_DENIED", message, "ask the person there")
        finally:
            await desktop.close()

    async def notice(self, name: str) -> None:
        """Returns when the person has had enough."""
        await self._show(_NOTICE.format(name), asks=False)

    async def _show(self, text: str, asks: bool) -> bool:
        quiet = asyncio.subprocess.DEVNULL
        dialog = await asyncio.create_subprocess_exec(
            *dialog_command(sys.platform, text, asks), env=self._environment, stdin=quiet, stdout=quiet
        )
        try:
            return await dialog.wait() == 0
        finally:
            with contextlib.suppress(ProcessLookupError):
                dialog.kill()
            await dialog.wait()
