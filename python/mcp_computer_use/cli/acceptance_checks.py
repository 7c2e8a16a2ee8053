"""What `doctor --deep` tries in the system's editor, calculator and file manager."""

import asyncio
import io
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from PIL import Image

from ..model.results import Result

Outcome = Literal["ok", "unchecked", "skipped", "failed", "untrue"]
Caller = Callable[[str, dict[str, Any]], Awaitable[Result]]

_SEED, _LINE = "scratch text", "Grüße 世界 🙂"
_LATE_S = 3


@dataclass(frozen=True)
class Applications:
    """Each by the names under which it may be installed."""

    editor: str
    calculator: str
    files: str
    renames_by: str = "f2"


BY_BACKEND = {
    "UI Automation": Applications(
        "Windows Notepad,Notepad", "Windows Calculator,Calculator", "File Explorer,explorer"
    ),
    "AX": Applications("TextEdit", "Calculator", "Finder", renames_by="enter"),
}
OF_LINUX = Applications(
    "gnome-text-editor,gedit,kwrite,kate,mousepad,xed,pluma,featherpad",
    "gnome-calculator,kcalc,mate-calc,galculator",
    "nautilus,dolphin,thunar,nemo,caja,pcmanfm",
)


@dataclass
class Check:
    """Holds only our own words, and none that an application has given."""

    application: str
    name: str
    checked_by: str | None
    outcome: Outcome = "skipped"
    calls: list[dict[str, str | None]] = field(default_factory=list)
    milliseconds: int = 0


class _Refused(Exception):
    pass


class _Skipped(Exception):
    pass


async def _soon(holds: Callable[[], Awaitable[bool]]) -> bool:
    """No application tells when it has saved, copied or renamed."""
    deadline = time.monotonic() + _LATE_S
    while not (has_come := await holds()) and time.monotonic() < deadline:  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    return has_come


class _Trial:
    """One application, in a window that holds only scratch files."""

    kind = ""

    def __init__(self, call: Caller, folder: Path, applications: Applications) -> None:
        self._call, self.folder, self.applications = call, folder, applications
        self.window, self.is_new, self.title = "", False, ""
        self._check = Check(self.kind, "", None)

    def checks(self) -> list[tuple[Callable[[], Awaitable[bool]], str | None]]:
        """Each with what it is checked by, outside accessibility."""
        raise NotImplementedError

    async def run(self, tell: Callable[[Check], None]) -> None:
        for attempt, checked_by in self.checks():
            check = self._check = Check(self.kind, attempt.__name__, checked_by)
            start = time.monotonic()
            try:
                if attempt != self.launch and not await self.is_in_view():
                    raise _Skipped
                if await attempt():
                    check.outcome = "ok" if checked_by else "unchecked"
                else:
                    was_claimed = {call["effect"] for call in check.calls} == {"confirmed"}
                    check.outcome = "untrue" if was_claimed else "failed"
            except _Refused:
                check.outcome = "failed"
            except _Skipped:
                check.outcome = "skipped"
            check.milliseconds = round((time.monotonic() - start) * 1000)
            tell(check)

    async def launch(self) -> bool:
        raise NotImplementedError

    async def quietly(self, tool: str, **arguments: Any) -> Result:
        return await self._call(f"computer_{tool}", arguments)

    async def do(self, tool: str, **arguments: Any) -> Result:
        result = await self.quietly(tool, **{"within": self.window} if self.window else {}, **arguments)
        error = result.error.code if result.error else None
        self._check.calls.append(
            {"tool": tool, "effect": result.effect, "route": result.route, "error": error}
        )
        if error:
            raise _Refused
        return result

    async def windows(self) -> dict[str, str]:
        return {each.ref: each.title for each in (await self.quietly("windows")).windows or []}

    async def is_in_view(self) -> bool:
        """A window may have tabs, and the others are the user's."""
        title = (await self.windows()).get(self.window)
        return title is not None and self.title in title

    async def start(self, names: str, file: Path | None = None) -> bool:
        before = await self.windows()
        for name in names.split(","):
            try:
                result = await self.do("launch", app=name, **{"open": str(file)} if file else {})
            except _Refused:
                if self._check.calls.pop()["error"] != "APP_NOT_FOUND":
                    raise
                continue
            self.window = result.observations[0].scope.ref
            self.is_new, self.title = self.window not in before, file.stem if file else ""
            return await _soon(self.is_in_view)
        raise _Skipped

    async def copied(self, keys: str, wanted: str) -> bool:
        async def holds_it() -> bool:
            return ((await self.quietly("clipboard")).clipboard or "").strip() == wanted

        await self.quietly("clipboard", text="-")
        await self.do("key", keys=keys)
        return await _soon(holds_it)

    async def close(self) -> bool:
        async def is_gone() -> bool:
            return self.window not in await self.windows()

        if not self.is_new:
            raise _Skipped
        await self.do("action", action="close")
        return await _soon(is_gone)


class Editor(_Trial):
    kind, field = "editor", ""

    def checks(self) -> list[tuple[Callable[[], Awaitable[bool]], str | None]]:
        of_file = [self.observe, self.read, self.verify, self.set_value, self.type, self.select_text]
        return [
            (self.launch, "the window's title"),
            *((attempt, "the file") for attempt in of_file),
            (self.key, "the clipboard"),
            (self.screenshot, "its pixels"),
            *((attempt, None) for attempt in (self.menu, self.scroll, self.drag)),
            (self.move, "the window's place"),
            (self.close, "the list of windows"),
        ]

    @property
    def file(self) -> Path:
        return self.folder / f"{self.folder.name}.txt"

    def on_disk(self) -> str:
        return self.file.read_text(encoding="utf-8-sig", errors="replace").rstrip("\n")

    def target(self) -> str:
        if not self.field:
            raise _Skipped
        return self.field

    async def saved(self, wanted: str) -> bool:
        async def holds_it() -> bool:
            return self.on_disk() == wanted

        await self.quietly("key", keys="mod+s", within=self.window)
        return await _soon(holds_it)

    async def launch(self) -> bool:
        # The mark tells the editor to save it as UTF-8.
        self.file.write_text(_SEED, encoding="utf-8-sig")
        return await self.start(self.applications.editor, self.file)

    async def observe(self) -> bool:
        elements = (await self.do("observe")).observations[0].elements
        self.field = next(
            (each.ref or "" for each in elements if (each.value or "").strip("\ufeff\n") == _SEED), ""
        )
        return bool(self.field)

    async def read(self) -> bool:
        content = (await self.do("read", target=self.target())).content
        return content is not None and content.text.strip("\ufeff\n") == self.on_disk()

    async def verify(self) -> bool:
        await self.do("wait", until=f'{self.target()} = "*{_SEED}*"')
        return (await self.quietly("verify", that=f'{self.field} = "other text"')).error is not None

    async def set_value(self) -> bool:
        await self.do("set_value", target=self.target(), value="one two")
        return await self.saved("one two")

    async def type(self) -> bool:
        wanted = self.on_disk() + _LINE
        await self.do("type", target=self.target(), text=_LINE)
        return await self.saved(wanted)

    async def select_text(self) -> bool:
        word = self.on_disk().split()[0]
        wanted = self.on_disk().replace(word, "first", 1)
        await self.do("select_text", target=self.target(), text=word)
        await self.do("type", target=self.field, text="first", paste=True)
        return await self.saved(wanted)

    async def key(self) -> bool:
        return await self.copied("mod+a mod+c", self.on_disk())

    async def screenshot(self) -> bool:
        shot = (await self.do("screenshot")).screenshot
        return shot is not None and len(set(Image.open(io.BytesIO(shot.png)).convert("L").tobytes())) > 1

    async def menu(self) -> bool:
        found = (
            await self.quietly("resolve", query="menubar > menuitem collapsed", within=self.window)
        ).matches
        if not (found and found.exact):
            raise _Skipped
        await self.do("click", target=found.exact[0].ref, expect="menuitem expanded")
        await self.do("key", keys="escape", expect="menuitem expanded gone")
        return True

    async def scroll(self) -> bool:
        await self.do("scroll", target=self.target(), direction="down")
        return True

    async def drag(self) -> bool:
        await self.do("drag", target=self.target(), to=self.field)
        return True

    async def move(self) -> bool:
        async def size() -> tuple[int, int]:
            windows = (await self.quietly("windows")).windows or []
            return next(
                (each.bounds.width, each.bounds.height) for each in windows if each.ref == self.window
            )

        if not self.is_new:
            raise _Skipped
        before = await size()
        await self.do("action", action="maximize")
        has_grown = await size() != before
        await self.do("action", action="restore")
        return has_grown

    async def close(self) -> bool:
        async def has_left() -> bool:
            return not await self.is_in_view()

        # Its tab first, which an editor would otherwise bring back at its next start.
        await self.do("key", keys="mod+w")
        has_closed = await _soon(has_left)
        return await super().close() if self.is_new and self.window in await self.windows() else has_closed


class Calculator(_Trial):
    kind = "calculator"

    def checks(self) -> list[tuple[Callable[[], Awaitable[bool]], str | None]]:
        return [
            (self.launch, "the list of windows"),
            (self.key, "the clipboard"),
            (self.close, "the list of windows"),
        ]

    async def launch(self) -> bool:
        has_started = await self.start(self.applications.calculator)
        # One that was open holds the user's own figures.
        if not self.is_new:
            self.window = ""
            raise _Skipped
        return has_started

    async def key(self) -> bool:
        await self.do("key", keys="escape 6 * 7 enter")
        return await self.copied("mod+c", "42")


class FileManager(_Trial):
    kind = "file manager"

    def checks(self) -> list[tuple[Callable[[], Awaitable[bool]], str | None]]:
        return [
            (self.launch, "the window's title"),
            (self.click, "the file's new name"),
            (self.close, "the list of windows"),
        ]

    async def launch(self) -> bool:
        self.shown = self.folder / f"{self.folder.name}-files"
        self.shown.mkdir()
        for name in ("first", "second"):
            (self.shown / f"{name}.txt").touch()
        return await self.start(self.applications.files, self.shown)

    async def click(self) -> bool:
        async def is_renamed() -> bool:
            return sorted(file.stem for file in self.shown.iterdir()) == ["first", "third"]

        elements = (await self.do("observe")).observations[0].elements
        if any(each.attributes.get("hint") == "canvas" for each in elements):
            # Its icons are only drawn, and that is what the product says of them.
            await self.do("click", query='img hint="canvas"')
            await self.do("key", keys="home end")
        else:
            await self.do("click", query='"second*"')
        await self.do("key", keys=self.applications.renames_by, expect="textbox focused")
        await self.do("type", text="third", submit=True)
        return await _soon(is_renamed)


TRIALS = [Editor, Calculator, FileManager]
