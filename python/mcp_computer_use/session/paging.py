"""Keeping replies within their size."""

from collections.abc import Container, Iterable
from itertools import accumulate, takewhile

from ..model.brief import MOST_PLAIN, Brevity, brief, findable_in
from ..model.diff import (
    Change,
    diff,
    facts_of,
    has_modal,
    heading,
    in_order_of_interest,
    rows_among_new,
    without_replaced,
)
from ..model.elements import Element, View
from ..model.lines import scope_line
from ..model.render import change_lines, indented
from ..model.repeats import Fold, around_the_content, as_before, as_read, as_redrawn, counterparts
from ..model.results import Changes, Observation, Result
from .session import Session

MAX_CHARS = 12_000
_CHANGES_CHARS = 6_000
_REMOVALS_SHOWN = 8
_BEHIND_SHOWN = 6
_ARRIVAL = "arrival"
_ARRIVAL_TEXT_CHARS = 200
"""Enough of a paragraph to know whether to read on."""
_MORE_LINES_CHARS = 190


def observation(
    session: Session, view: View, max_chars: int = MAX_CHARS, brevity: Brevity | None = None
) -> Observation:
    if view.empty and "pixels" in view.empty and session.settings.has_pictures:
        tools = "computer_screenshot" + " or computer_locate" * session.settings.vision_enabled
        view = view.model_copy(update={"empty": f"{view.empty}; see it with {tools}"})
    room = max_chars - len(scope_line(view.scope)) - _MORE_LINES_CHARS
    if behind := sum(element.behind for element in view.elements):
        front = [element for element in view.elements if not element.behind]
        top = min((element.depth for element in front), default=0)
        front = [element.model_copy(update={"depth": element.depth - top}) for element in front]
        view, room = view.model_copy(update={"elements": front}), room - 40
    if brevity is None or not view.elements:
        count = _fitting(map(indented, view.elements), room)
    else:
        lines = brief(view.elements, brevity)
        count = lines[_fitting(("  " * line.depth + line.text for line in lines), room) - 1].end
    rest = view.model_copy(update={"elements": view.elements[count:]})

    async def next_part(max_chars: int) -> Result:
        return Result(observations=[observation(session, rest, max_chars)])

    cursor = session.new_cursor(next_part) if rest.elements else None
    return Observation(
        **dict(view) | {"elements": view.elements[:count]},
        unshown=len(rest.elements),
        behind=behind,
        cursor=cursor,
        brevity=brevity,
    )


def arrival(session: Session, view: View, read: str) -> Observation:
    """Of a window or page that an action has led to. `read` is content that the same reply gives."""
    shown, scope, around = session.shown, view.scope.ref, around_the_content(view)
    folds = as_read(view.elements, read) if read else {}

    def compared(old: View) -> tuple[dict[int, Fold], dict[int, Element]]:
        redrawn = {key: own for key, own in counterparts(old, view).items() if key in around}
        return as_before(old, view, redrawn, lambda element: not shown.is_news(element)), redrawn

    # The last view may be scrolled away from the header that the page was first shown with.
    if earlier := [compared(old) for part in (None, _ARRIVAL) if (old := shown.view(scope, part))]:
        repeated, redrawn = max(earlier, key=lambda each: sum(fold.size for fold in each[0].values()))
        for at, first in enumerate(view.elements):
            for own in view.elements[at : at + repeated[first.id].size] if first.id in repeated else []:
                shown.pass_on(redrawn.get(own.id, own), own)
        folds |= repeated
    for part in (None, _ARRIVAL):
        shown.keep(view, part)
    return observation(session, view, brevity=Brevity(folds, findable_in(view), _ARRIVAL_TEXT_CHARS))


def changes(
    session: Session,
    old: View,
    new: View,
    late: bool = False,
    ambient: bool = False,
    about: Container[int] = (),
    max_chars: int = _CHANGES_CHARS,
) -> list[Changes]:
    """One entry, or none if nothing differs. `about` are the elements that the call has named."""
    is_covered = has_modal(new)
    old = old if is_covered else session.shown.before_counting(old)
    moves = [now - was for (_, was), (_, now) in zip(old.omitted, new.omitted, strict=True)]
    # After scrolling, what looks the same may be a twin of one that is still there.
    redrawn = {} if old.omitted.above != new.omitted.above or moves[-1] else counterparts(old, new)
    redrawn = {key: own for key, own in redrawn.items() if not (own.ref and session.shown.is_news(own))}
    if redrawn:
        for heir in new.elements:
            if heir.id in redrawn:
                session.shown.pass_on(redrawn[heir.id], heir)
        old = as_redrawn(old, redrawn)
    facts = {each.id: facts_of(each) for each in old.elements if each.ambient}

    def is_told(own: Element) -> bool:
        """It has come to rest just as a reply has shown it."""
        return facts.get(own.id) == facts_of(own) and session.shown.has_told(own)

    found = [
        each for each in diff(old, new, ambient) if not (each.kind == "changed" and is_told(each.element))
    ]
    behind = [
        each for each in found if is_covered and _is_unseen(each.element) and each.element.id not in about
    ]
    counted = {id(each) for each in behind} if len(behind) > _BEHIND_SHOWN else set()
    if counted:
        session.shown.note_counted(old)
    all_lines = in_order_of_interest(
        without_replaced([each for each in found if id(each) not in counted]), about
    )
    surplus = {id(change) for change in [c for c in all_lines if c.kind == "removed"][_REMOVALS_SHOWN:]}
    brevity = Brevity(findable=findable_in(new) if len(all_lines) > MOST_PLAIN else frozenset())
    lines = _within([change for change in all_lines if id(change) not in surplus], brevity, about, max_chars)
    retitled = heading(old.scope) != heading(new.scope)
    entry = Changes(
        scope=new.scope,
        retitled=retitled,
        late=late,
        lines=lines,
        unshown=len(all_lines) - len(lines),
        scrolled=min(moves) < 0 < max(moves) and any(change.kind == "removed" for change in lines),
        redrawn=len(redrawn),
        behind=len(counted),
        kept_rows=rows_among_new(lines, new),
        brevity=brevity,
    )
    return [entry] if lines or counted or retitled or (redrawn and not late) else []


def _is_unseen(element: Element) -> bool:
    """A message is told wherever it lies."""
    return element.behind and element.role not in ("alert", "status")


def _within(changes: list[Change], brevity: Brevity, about: Container[int], room: int) -> list[Change]:
    lines = change_lines(changes, brevity)
    count = lines[_fitting((line.text for line in lines), room) - 1].end if lines else 0
    return changes[:count] + [change for change in changes[count:] if change.element.id in about]


def _fitting(lines: Iterable[str], room: int) -> int:
    """At least one, so that paging always gets on."""
    totals = accumulate(len(line) + 1 for line in lines)
    return max(1, sum(1 for _ in takewhile(lambda total: total <= room, totals)))
