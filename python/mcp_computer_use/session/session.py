import asyncio
import contextlib
import itertools
import logging
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, Protocol

from ..model.elements import Download, Outcome, Scope, View
from ..model.errors import ComputerError, invalid
from ..model.facts import HOLDS, Claim, Fact
from ..model.judge import Verdict, judge_state
from ..model.passwords import Passwords, parts_of
from ..model.results import Result
from ..model.surface import Surface
from ..surfaces.desktop.private import ProfileKind
from ..surfaces.desktop.surface import Desktop
from ..surfaces.pixels.sight import Sight
from ..system.settings import Settings, read_secrets
from .cancelled import Cancellations
from .clipboard import Clipboard
from .hold import Hold
from .policy.audit import AuditLog
from .policy.password_fields import PasswordFields
from .policy.secrets import Secrets
from .recording import Recording
from .router import Router
from .shown import Shown

if TYPE_CHECKING:
    from ..surfaces.browser.surface import Browser

_CURSORS_KEPT = 16

logger = logging.getLogger(__name__)

Continuation = Callable[[int], Awaitable[Result]]
"""Gives the next part of a long reply, in at most that many characters."""


class Closable(Protocol):
    async def close(self) -> None: ...


class Session:
    def __init__(self, settings: Settings, profile: ProfileKind = "lasting") -> None:
        self.settings = settings
        self.desktop = Desktop(settings, profile)
        self._browser: Browser | None = None
        self.clipboard = Clipboard(
            settings, self.desktop, lambda: bool(self._browser and self._browser.has_window)
        )
        self.surface: Surface = Router(settings, self.desktop, lambda: self.browser, self._is_page_title)
        self.shown = Shown()
        self.recording = Recording(self.shown)
        self.secrets = Secrets(read_secrets())
        self.sight = Sight(settings, self.surface, lambda: self.secrets.mask)
        self.passwords, self.password_fields = Passwords(), PasswordFields()
        self.audit_log = AuditLog(settings.audit_log, self.passwords) if settings.audit_log else None
        self.notices: list[str] = []
        """What has happened between calls, for the next reply."""
        self.cancellations = Cancellations(self.notices)
        self._scope: str | None = None
        self.last_tree: str | None = None
        """The last scope other than the desktop, in which a query finds nothing."""
        self.acting = asyncio.Lock()
        self.hold = Hold()
        self.repl: Closable | None = None
        self.has_run_cells = False
        self._evidence = itertools.count(1)
        self._cursor_numbers = itertools.count(1)
        self._cursors: dict[str, Continuation] = {}

    @property
    def scope(self) -> str | None:
        """The one last observed or acted on."""
        return self._scope

    @scope.setter
    def scope(self, scope: str | None) -> None:
        self._scope = scope
        if scope != "desktop":
            self.last_tree = scope

    @property
    def browser(self) -> "Browser":
        """Imported on first use, since Playwright takes longer to load than all the rest."""
        from ..surfaces.browser.surface import Browser

        self._browser = self._browser or Browser(self.settings, self.desktop.display, self.clipboard)
        return self._browser

    async def await_page_copy(self) -> None:
        """Until what a page has just copied is on the clipboard."""
        if self._browser:
            await self._browser.tabs.clipboard.settle()

    def _is_page_title(self, title: str) -> bool:
        return bool(self._browser and self._browser.tabs.has_title(title))

    def new_downloads(self) -> list[Download]:
        return self._browser.tabs.downloads.news() if self._browser else []

    def new_notes(self) -> list[str]:
        return self._browser.news() if self._browser else []

    def masked(self, text: str) -> str:
        """For a log."""
        return self.secrets.mask.text(self.passwords.masked(text))

    def note_typing(
        self, do: str, arguments: dict[str, Any], outcomes: list[Outcome], shown: View | None
    ) -> tuple[set[int], bool]:
        """Which parts of a step's text went into a password field, and whether any of them held text."""
        parts = parts_of(do, arguments, self.passwords.clipboard)
        hidden = self.password_fields.hidden_parts(do, len(parts), outcomes, shown)
        self.passwords.note(do, arguments, hidden)
        return hidden, any(parts[number] for number in hidden)

    def open_pages(self) -> list[Scope]:
        return self._browser.scopes() if self._browser else []

    def pages(self) -> list[Scope]:
        """Those that end with the session."""
        return self._browser.scopes() if self._browser and not self._browser.tabs.is_attached else []

    async def own_scopes(self) -> list[Scope]:
        """The windows and pages that end with the session."""
        return await self.desktop.private_windows() + self.pages()

    def result_of(self, verdict: Verdict, **fields: Any) -> Result:
        """The only source of `confirmed` and its evidence."""
        evidence = f"evidence_{next(self._evidence)}" if verdict.effect == "confirmed" else None
        fields["notes"] = verdict.notes + fields.get("notes", [])
        return Result(effect=verdict.effect, evidence=evidence, came_to_hold=verdict.came_to_hold, **fields)

    def confirm(self, action: str, fact: Fact = HOLDS, **fields: Any) -> Result:
        """For a state that the caller has just read, and that needs no action to have changed it."""
        return self.result_of(judge_state(Claim(HOLDS, fact, is_state=True)), action=action, **fields)

    def new_cursor(self, continuation: Continuation) -> str:
        cursor = f"cursor_{next(self._cursor_numbers)}"
        self._cursors = dict([*self._cursors.items(), (cursor, continuation)][-_CURSORS_KEPT:])
        return cursor

    async def resume(self, cursor: str, max_chars: int) -> Result:
        if cursor not in self._cursors:
            raise invalid(f"{cursor!r} is not a cursor of a recent reply", "call again without it")
        return await self._cursors[cursor](max_chars)

    async def forget_client(self) -> None:
        """For the next client of a server. Windows and pages stay, with whatever is unsaved in them."""
        repl, self.repl, self.has_run_cells = self.repl, None, False
        if repl:
            await repl.close()
        await self.desktop.release()
        self.shown = Shown()
        self.recording = Recording(self.shown)
        self.scope, self._cursors = None, {}
        self.sight.store.clear()
        self.notices.clear()

    async def reset(self) -> None:
        """Ends all but the desktop."""
        repl, self.repl = self.repl, None
        for part in (repl, self._browser):
            if part:
                await part.close()
        await self.desktop.release()
        self.scope = None

    async def _clear_copied_password(self) -> None:
        """The user's clipboard outlasts the session."""
        copied = self.passwords.clipboard
        if self.desktop.kind == "host" and copied.strip() in self.passwords.texts:
            with contextlib.suppress(ComputerError):
                if await self.desktop.clipboard(None) == copied:
                    await self.desktop.clipboard("")

    async def close(self) -> None:
        await self.reset()
        await self._clear_copied_password()
        if news := await self.desktop.close():
            logger.warning("note: %s", self.masked(news))
