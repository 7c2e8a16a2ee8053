"""What a call's actions did to each scope, told once at the end."""

from dataclasses import dataclass, field

from ..model.diff import has_effect, passing, with_focus_of, without
from ..model.elements import Element, Outcome, Scope, View
from ..model.repeats import as_read
from ..model.results import Changes, Observation, Result
from . import paging
from .session import Session

_LONG_VALUE = 100


@dataclass
class _Track:
    """Of one scope."""

    first: View | None = None
    last: View | None = None
    is_opened: bool = False
    came: dict[int, Element] = field(default_factory=dict)
    """What our own scrolling brought into view, as it was then."""
    left: dict[int, Element] = field(default_factory=dict)
    pushed_out: set[int] = field(default_factory=set)
    """Those of `left` that new content has moved out of view."""
    read: str = ""
    """The content that a step has given since the last action."""

    def note_scrolling(self, old: View, new: View) -> None:
        was, now = ({each.id: each for each in view.elements} for view in (old, new))
        known = {each.id: each for each in self.first.elements} if self.first else {}
        known |= self.came
        self.left = {key: own for key, own in (self.left | was).items() if key not in now}
        for key, own in now.items():
            # A long list reuses its rows for other entries.
            is_reused = key in was and key in known and own.name != was[key].name == known[key].name
            if is_reused or not (key in was or key in known):
                self.came[key] = own

    def note_pushed_out(self, elements: list[Element]) -> None:
        self.left |= {each.id: each for each in elements}
        self.pushed_out |= {each.id for each in elements}

    def unscrolled(self, old: View, new: View) -> tuple[View, View]:
        """Both views, with all that was seen on the way from one to the other."""
        if not (self.came or self.left):
            return old, new
        was, now = ({each.id: each for each in view.elements} for view in (old, new))
        has_focus = any("focused" in each.states for each in new.elements)
        now |= {
            key: _unfocused(own) if has_focus else own for key, own in self.left.items() if key not in now
        }
        return (
            old.model_copy(update={"elements": [*(was | self.came).values()], "omitted": new.omitted}),
            new.model_copy(update={"elements": [*now.values()]}),
        )


class ChangeLog:
    def __init__(self) -> None:
        self._tracks: dict[str, _Track] = {}
        self._closed: list[Scope] = []
        self._targets: set[int] = set()
        self._matches: set[int] = set()
        self._confirmed: dict[int, Element] = {}
        """The targets whose values were read back as they were asked for."""

    def add(self, outcome: Outcome) -> None:
        if outcome.target:
            self._targets.add(outcome.target.id)
        self._matches |= {each.id for each in outcome.expected.matches} if outcome.expected else set()
        self._compare(outcome.unscrolled or outcome.before, outcome.after)
        if outcome.unscrolled and outcome.before:
            self._track(outcome.before).note_scrolling(outcome.unscrolled, outcome.before)
        if outcome.pushed_out and outcome.before:
            self._track(outcome.before).note_pushed_out(outcome.pushed_out)
        if outcome.owner and has_effect(*outcome.owner, None):
            self._compare(*outcome.owner)
        for view in outcome.opened + outcome.unrelated:
            self._tracks[view.scope.ref] = _Track(last=view, is_opened=True)
        for scope in outcome.closed:
            self.forget(scope.ref)
            self._closed.append(scope)

    def _track(self, view: View) -> _Track:
        return self._tracks.setdefault(view.scope.ref, _Track())

    def _compare(self, before: View | None, after: View | None) -> None:
        if before:
            track = self._track(before)
            track.first = track.first if track.last else track.first or before
            # What is back in view has not merely left it, should it now go.
            for element in before.elements if track.left else []:
                track.left.pop(element.id, None)
        if after:
            track = self._track(after)
            track.last, track.read = after, ""

    def note_confirmed(self, outcome: Outcome) -> None:
        target, readback, before, after = outcome.target, outcome.readback, outcome.before, outcome.after
        if not (target and readback and before and after and readback.wanted == readback.found):
            return
        was, now = (
            next((own for own in view.elements if own.id == target.id), None) for view in (before, after)
        )
        if (
            was
            and now
            and readback.found in (now.value, *now.states)
            and _less_value(was) == _less_value(now)
        ):
            self._confirmed[now.id] = now

    def last_view(self, scope: str | None) -> View | None:
        track = self._tracks.get(scope or "")
        return track.last if track and scope != "desktop" else None

    def note_read(self, scope: str, text: str) -> None:
        if scope in self._tracks:
            self._tracks[scope].read += text

    def pass_over(self, session: Session, scope: str) -> None:
        """For a scope of which more than the screen has just been shown."""
        if (track := self._tracks.get(scope)) and track.last:
            session.shown.keep(track.last)
        self.forget(scope)

    def forget(self, scope: str) -> None:
        """For a scope that has just been shown whole, or is gone."""
        self._tracks.pop(scope, None)

    def tell(self, session: Session, result: Result) -> Result:
        changes: list[Changes] = []
        observations: list[Observation] = []
        notes: list[str] = []
        for scope, track in self._tracks.items():
            if not (now := track.last):
                continue
            shown, before = session.shown.view(scope), track.first
            if track.is_opened or not (since := before or shown):
                observations.append(paging.arrival(session, now, track.read))
                continue
            since, then = track.unscrolled(since, now)
            if shown and before:
                # A target is given the focus on the way, which is no news.
                shown, unseen = with_focus_of(before, shown, self._targets), passing(shown, before, then)
                before, since = without(before, unseen), without(since, unseen)
                changes += paging.changes(session, shown, before, late=True)
                notes += [
                    f"{len(unseen)} lines came into {scope} since the last reply, and have gone"
                ] * bool(unseen)
            since = without(since, _first_uncovered(session, since, then))
            own = paging.changes(session, since, then, about=self._targets | self._matches)
            in_view = {each.id for each in now.elements}
            counts = {
                "scrolled_in": len(in_view & track.came.keys()),
                "pushed_out": len((track.pushed_out & track.left.keys()) - in_view),
            }
            if any(counts.values()) and not own:
                own = [Changes(scope=now.scope, lines=[])]
            changes += [
                self._with_what_is_known(each.model_copy(update=counts), track, result) for each in own
            ]
            session.shown.keep(now)
        update = {
            "changes": changes,
            "observations": observations,
            "closed": self._closed,
            "notes": notes + session.new_notes(),
            "downloads": session.new_downloads(),
        }
        return result.model_copy(update={key: getattr(result, key) + more for key, more in update.items()})

    def _with_what_is_known(self, changes: Changes, track: _Track, result: Result) -> Changes:
        """A confirmed step of a batch has told its value, and so has any action a long one."""
        echoes = frozenset(
            now.id
            for now in (change.element for change in changes.lines if change.kind == "changed")
            if (was := self._confirmed.get(now.id))
            and (was.value, _less_focus(was), _less_value(was))
            == (now.value, _less_focus(now), _less_value(now))
            and (result.steps or len(now.value or "") > _LONG_VALUE)
        )
        added = [change.element for change in changes.lines if change.kind == "added"]
        brevity = changes.brevity._replace(folds=as_read(added, track.read) if track.read else {})
        return changes.model_copy(update={"echoes": echoes, "brevity": brevity})


def _first_uncovered(session: Session, old: View, new: View) -> set[int]:
    """What a dialog has hidden since the page was opened, and hides no more."""
    hidden = {each.id for each in old.elements if each.behind}
    uncovered = [each for each in new.elements if each.id in hidden and not each.behind]
    are_new = [session.shown.last_seen(each.ref) is None for each in uncovered if each.ref]
    return {each.id for each in uncovered} if sum(are_new) * 2 > len(are_new) else set()


def _unfocused(element: Element) -> Element:
    return element.model_copy(update={"states": [each for each in element.states if each != "focused"]})


def _less_focus(element: Element) -> set[str]:
    return set(element.states) - {"focused"}


def _less_value(element: Element) -> tuple[object, ...]:
    attributes = {key: own for key, own in element.attributes.items() if key not in ("selection", "length")}
    return element.name, _less_focus(element) - {"checked", "unchecked"}, attributes
