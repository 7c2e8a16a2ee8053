"""Which of a snapshot's gaps could hide a pattern's match."""

from ....model.elements import Gap
from ....model.matching import find
from ....model.patterns import Pattern, is_element
from .snapshot import Line, Snapshot

_ROWS = {None, "text", "row", "cell", "gridcell", "listitem", "treeitem", "option", "article"}
_AROUND_ROWS = {"dialog", "alertdialog", "alert", "status", "tooltip", "banner", "navigation", "main", "form"}
"""A row holds none of these."""


def gaps_for(snapshot: Snapshot, pattern: Pattern, top: Line) -> list[Gap]:
    *outer, last = pattern.steps
    if last.role == "page" or (last.ref and not is_element(last.ref)):
        return [gap for gap in snapshot.gaps if gap.part is None]

    def may_hide(gap: Gap) -> bool:
        if gap.reason not in ("not_drawn", "pixels"):
            return True
        if last.ref:
            return gap.part in snapshot.refs.parts_of(last.ref)
        drawn = [line for line in snapshot.lines.values() if gap.part in line.parts]
        holders = find(outer[:1], top, False) if outer and outer[0].role in _AROUND_ROWS else [top]
        if snapshot.root not in holders and not any(_meets(holder, gap) for holder in holders):
            return False
        if gap.reason == "pixels":
            return last.role in (None, "text")
        if last.role in _AROUND_ROWS:
            return False
        is_like_a_row = any(step.role in _ROWS and not step.ref for step in pattern.steps)
        return is_like_a_row or not drawn or any(line.answers_to(last.role or "") for line in drawn)

    return list(filter(may_hide, snapshot.gaps))


def _meets(holder: Line, gap: Gap) -> bool:
    return any(gap.part in line.parts for line in [holder, *holder.descendants()])
