"""Keeping replies within their size."""

from itertools import accumulate

from ..model.diff import Change, diff, heading, without_shifted_rows
from ..model.elements import View
from ..model.lines import element_line, scope_line
from ..model.render import indented
from ..model.results import Changes, Observation, Result
from .session import Session

MAX_CHARS = 12_000
_CHANGES_CHARS = 6_000
_REMOVALS_SHOWN = 8
_MORE_LINES_CHARS = 190


def observation(session: Session, view: View, max_chars: int = MAX_CHARS) -> Observation:
    if view.empty and "pixels" in view.empty and session.settings.has_pictures:
        tools = "computer_screenshot" + " or computer_locate" * session.settings.vision_enabled
        view = view.model_copy(update={"empty": f"{view.empty}; see it with {tools}"})
    room = max_chars - len(scope_line(view.scope)) - _MORE_LINES_CHARS
    if behind := sum(element.behind for element in view.elements):
        front = [element for element in view.elements if not element.behind]
        top = min((element.depth for element in front), default=0)
        front = [element.model_copy(update={"depth": element.depth - top}) for element in front]
        view, room = view.model_copy(update={"elements": front}), room - 40
    count = _fitting([indented(element) for element in view.elements], room)
    rest = view.model_copy(update={"elements": view.elements[count:]})

    async def next_part(max_chars: int) -> Result:
        return Result(observations=[observation(session, rest, max_chars)])

    cursor = session.new_cursor(next_part) if rest.elements else None
    return Observation(
        **dict(view) | {"elements": view.elements[:count]},
        unshown=len(rest.elements),
        behind=behind,
        cursor=cursor,
    )


def changes(
    old: View, new: View, late: bool = False, ambient: bool = False, max_chars: int = _CHANGES_CHARS
) -> list[Changes]:
    """One entry, or none if nothing differs."""
    all_lines = without_shifted_rows(diff(old, new, ambient))
    present: list[Change] = [change for change in all_lines if change.kind != "removed"]
    lines = present + all_lines[len(present) :][:_REMOVALS_SHOWN]
    lines = lines[: _fitting([f"+ {element_line(change.element)}" for change in lines], max_chars)]
    retitled = heading(old.scope) != heading(new.scope)
    moves = [now - was for (_, was), (_, now) in zip(old.omitted, new.omitted, strict=True)]
    entry = Changes(
        scope=new.scope,
        retitled=retitled,
        late=late,
        lines=lines,
        unshown=len(all_lines) - len(lines),
        scrolled=min(moves) < 0 < max(moves) and any(change.kind == "removed" for change in lines),
    )
    return [entry] if lines or retitled else []


def _fitting(lines: list[str], room: int) -> int:
    """At least one, so that paging always gets on."""
    return max(1, sum(total <= room for total in accumulate(len(line) + 1 for line in lines)))
