"""Where an action's `expect` is looked for: on its surface, in pixels, or among files."""

from ..model.elements import Outcome
from ..model.patterns import Pattern
from ..surfaces.pixels.conditions import Reading, TextWatch
from .file_watch import FileWatch
from .session import Session


class Expectation:
    """Made before the action is sent."""

    def __init__(self, session: Session, pattern: Pattern | None, timeout_ms: int) -> None:
        self.pattern = pattern
        self.reading: Reading | None = None
        """What OCR gave, if it had the last word."""
        self._session, self._seconds = session, timeout_ms / 1000
        self._files = FileWatch.of(pattern, session.settings.readable_folders)
        self._stamps = self._files.stamps() if self._files else {}
        self._text: TextWatch | None = None
        self._is_new = False

    @property
    def on_surface(self) -> Pattern | None:
        return None if self._files else self.pattern

    async def watch_pixels(self, scope: str | None, is_new: bool = False) -> bool:
        """Whether there are any to watch. Those of a window that `is_new` have no before."""
        self._text, self._is_new = await TextWatch.begin(self._session.sight, scope, self.on_surface), is_new
        return self._text is not None

    async def awaited(self, outcome: Outcome) -> Outcome:
        if self._files:
            return await self._files.after(outcome, self._stamps, self._seconds)
        if self._text and self._is_new:
            self.reading = await self._text.wait(self._text.before.layout.scope.ref, 0)
            return outcome.model_copy(update={"expected": self.reading.search})
        if self._text:
            outcome, self.reading = await self._text.after(outcome, self._seconds)
        return outcome
