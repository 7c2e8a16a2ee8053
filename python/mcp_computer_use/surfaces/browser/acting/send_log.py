"""What an action has sent. Nothing is ever taken out of it."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass

from ....model.elements import Route

_PRECEDENCE: tuple[Route, ...] = ("paste", "input", "system", "script")


@dataclass(frozen=True)
class _Entry:
    route: Route
    is_step: bool
    """On the way to the action, as opening its menu is."""


class SendLog:
    def __init__(self) -> None:
        self._entries: list[_Entry] = []
        self._is_step = False

    def append(self, route: Route) -> None:
        self._entries.append(_Entry(route, self._is_step))

    @contextlib.contextmanager
    def steps(self) -> Iterator[None]:
        was_step, self._is_step = self._is_step, True
        try:
            yield
        finally:
            self._is_step = was_step

    def count_last(self) -> None:
        """As a part of the action itself."""
        self._entries.append(_Entry(self._entries[-1].route, is_step=False))

    @property
    def route(self) -> Route | None:
        """None while the action itself has not been sent."""
        routes = [entry.route for entry in self._entries if not entry.is_step]
        return min(routes, key=_PRECEDENCE.index, default=None)
