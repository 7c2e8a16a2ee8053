"""What a call's actions did to each scope, told once at the end."""

from collections.abc import Iterator

from ..model.diff import Change
from ..model.elements import Outcome, Scope, View
from ..model.results import Changes, Observation, Result
from . import paging
from .session import Session


class Trail:
    def __init__(self) -> None:
        self._first: dict[str, View] = {}
        self._last: dict[str, View] = {}
        self._opened: set[str] = set()
        self._closed: list[Scope] = []

    def add(self, outcome: Outcome) -> None:
        if outcome.before and outcome.before.scope.ref not in self._last:
            self._first.setdefault(outcome.before.scope.ref, outcome.before)
        for view in filter(None, [outcome.after, *outcome.opened]):
            self._last[view.scope.ref] = view
        self._opened.update(view.scope.ref for view in outcome.opened)
        for scope in outcome.closed:
            self.forget(scope.ref)
            self._closed.append(scope)

    def forget(self, scope: str) -> None:
        """For a scope that has just been shown whole, or is gone."""
        self._first.pop(scope, None)
        self._last.pop(scope, None)
        self._opened.discard(scope)

    def tell(self, session: Session, result: Result) -> Result:
        changes: list[Changes] = []
        observations: list[Observation] = []
        for scope, now in self._last.items():
            shown, before = session.shown.view(scope), self._first.get(scope)
            since = before or shown
            if since is None or scope in self._opened:
                observations.append(paging.observation(session, now))
            else:
                caused = paging.changes(since, now)
                earlier = paging.changes(shown, before, late=True) if shown and before else []
                changes += [*_not_outdated(earlier, caused), *caused]
            session.shown.keep(now)
        update = {
            "changes": changes,
            "observations": observations,
            "closed": self._closed,
            "downloads": session.new_downloads(),
        }
        return result.model_copy(update={key: getattr(result, key) + more for key, more in update.items()})


def _not_outdated(earlier: list[Changes], caused: list[Changes]) -> Iterator[Changes]:
    """An earlier change is left out if a later line repeats it."""
    later = {change.element.id: change.element for entry in caused for change in entry.lines}

    def is_outdated(change: Change) -> bool:
        old, new = change.element, later.get(change.element.id)
        if change.kind != "changed" or not new:
            return False
        return (old.name, old.value, old.states) == (new.name, new.value, new.states)

    for entry in earlier:
        lines = [change for change in entry.lines if not is_outdated(change)]
        if lines or entry.retitled or entry.unshown:
            yield entry.model_copy(update={"lines": lines})
