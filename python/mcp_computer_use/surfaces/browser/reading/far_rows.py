"""Bringing a row into view that its list has not drawn."""

import re

from ....model.choosing import Intent, best
from ....model.errors import ComputerError
from ....model.literal import STAR
from ....model.matching import find
from ....model.patterns import Pattern
from ..pages.document import Document
from .coverage import gaps_for
from .snapshot import Line, Snapshot
from .target import ResolvedScope, choose

_SAME_ROW_PX = 10


def texts_in(pattern: Pattern) -> list[str]:
    """What a match is sure to hold, by its last step that has a name."""
    name = next((step.name for step in reversed(pattern.steps) if step.name), "")
    return [piece.replace(STAR, "*") for piece in re.split(r"\*| ?\| ?", name) if piece.strip()]


async def show_option(drawn: list[Line], label: str) -> bool:
    """Whether the list of these options has such a row, which is then in view."""
    if not (line := next((each for each in drawn if each.parts), None)):
        return False
    script, part = line.document.script, Snapshot.part_id(line.parts[-1])
    offsets = (await script.places_of_rows(part, [label], True))["offsets"]
    if offsets:
        await script.show_rows_at(part, offsets[0])
    return bool(offsets)


async def locate(
    scope: ResolvedScope, snapshot: Snapshot, pattern: Pattern, intent: Intent
) -> tuple[Snapshot, Line] | None:
    """None if no list has a match. Each is then as it was."""
    # What is in a row is often called the same in every row.
    rows = [step for step in pattern.steps if step.name and step.role in ("row", "listitem")]
    texts = texts_in(pattern.model_copy(update={"steps": rows or pattern.steps}))
    for gap in gaps_for(snapshot, pattern, snapshot.root) if texts else []:
        drawn = next(
            (line for line in snapshot.lines.values() if gap.part in line.parts and not line.behind), None
        )
        if gap.reason != "not_drawn" or not (gap.part and drawn):
            continue
        if found := await _in_list(scope, pattern, intent, drawn.document, Snapshot.part_id(gap.part), texts):
            return found
    return None


async def _in_list(
    scope: ResolvedScope, pattern: Pattern, intent: Intent, document: Document, part: int, texts: list[str]
) -> tuple[Snapshot, Line] | None:
    async def matches_at(offset: float) -> tuple[Snapshot, list[Line], list[float]]:
        reached = await document.script.show_rows_at(part, offset)
        now = await scope.look(scope.wants(pattern))
        lines = best(find(pattern.steps, scope.top(now), closed_too=True), intent)
        return now, lines, [reached + line.area[1] for line in lines if line.area]

    places, found = await document.script.places_of_rows(part, texts, False), dict[float, float]()
    for offset in places["offsets"]:
        _, lines, tops = await matches_at(offset)
        found |= dict.fromkeys(tops, offset)
        if len(lines) > 1 or (found and max(found) - min(found) > _SAME_ROW_PX):
            await document.script.show_rows_at(part, places["home"])
            message = f"several elements in rows that are not drawn match {pattern.source}"
            raise ComputerError("AMBIGUOUS_TARGET", message, "read the list, then narrow the query")
    for offset in found.values():
        now, lines, _ = await matches_at(offset)
        return now, choose(now, pattern, lines, intent)
    if places["offsets"]:
        await document.script.show_rows_at(part, places["home"])
    return None
