"""What a call's actions did to each scope, told once at the end."""

from ..model.diff import has_effect, with_focus_of
from ..model.elements import Outcome, Scope, View
from ..model.results import Changes, Observation, Result
from . import paging
from .session import Session


class ChangeLog:
    def __init__(self) -> None:
        self._first: dict[str, View] = {}
        self._last: dict[str, View] = {}
        self._opened: set[str] = set()
        self._closed: list[Scope] = []
        self._targets: set[int] = set()

    def add(self, outcome: Outcome) -> None:
        if outcome.target:
            self._targets.add(outcome.target.id)
        self._compare(outcome.before, outcome.after)
        if outcome.owner and has_effect(*outcome.owner, None):
            self._compare(*outcome.owner)
        for view in outcome.opened + outcome.unrelated:
            self._last[view.scope.ref] = view
            self._opened.add(view.scope.ref)
        for scope in outcome.closed:
            self.forget(scope.ref)
            self._closed.append(scope)

    def _compare(self, before: View | None, after: View | None) -> None:
        if before and before.scope.ref not in self._last:
            self._first.setdefault(before.scope.ref, before)
        if after:
            self._last[after.scope.ref] = after

    def pass_over(self, session: Session, scope: str) -> None:
        """For a scope of which more than the screen has just been shown."""
        if last := self._last.get(scope):
            session.shown.keep(last)
        self.forget(scope)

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
                if shown and before:
                    # A target is given the focus on the way, which is no news.
                    changes += paging.changes(with_focus_of(before, shown, self._targets), before, late=True)
                changes += paging.changes(since, now)
            session.shown.keep(now)
        update = {
            "changes": changes,
            "observations": observations,
            "closed": self._closed,
            "notes": session.new_notes(),
            "downloads": session.new_downloads(),
        }
        return result.model_copy(update={key: getattr(result, key) + more for key, more in update.items()})
