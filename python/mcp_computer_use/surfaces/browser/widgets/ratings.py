"""A row of stars, or of other like symbols."""

import re
from itertools import pairwise

from ....model.elements import Readback
from ....model.errors import invalid
from ..acting import goal, pointer
from ..acting.aim import Aim
from ..acting.context import ActionContext
from ..acting.goal import Goal
from ..reading.snapshot import Line
from . import options

_FEWEST, _MOST = 3, 21
_SLACK_PX = 4


def called_alike(offered: list[Line]) -> list[Line]:
    """All of them, if their names differ only by a number or a symbol."""
    names = [re.sub(r"[\d\W]+|s\b", "", each.name) for each in offered]
    if not (_FEWEST <= len(offered) <= _MOST and names.count(names[0]) >= len(names) - 1):
        return []
    # A lit star may be drawn over a dark one.
    places = {tuple(each.area[:2]) if each.area else each: each for each in reversed(offered)}
    return list(places.values())[::-1]


def drawn_alike(lines: list[Line]) -> list[Line]:
    """All that have no words, if they stand evenly in one row."""
    stars = [each for each in lines if each.area and not (each.children or re.search(r"\w", each.name))]
    middles = [(x + width / 2, y + height / 2) for x, y, width, height in (each.area or [] for each in stars)]
    gaps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(middles)]
    is_even = all(
        across > _SLACK_PX and abs(across - gaps[0][0]) <= _SLACK_PX and abs(down) <= _SLACK_PX
        for across, down in gaps
    )
    return stars if _FEWEST <= len(stars) <= _MOST and is_even else []


async def rate(context: ActionContext, holder: Aim, stars: list[Line], count: int) -> Goal:
    numbered = [each for each in stars if re.findall(r"[\d.]+", each.name)[:1] == [str(count)]]
    if not (numbered or (1 <= count <= len(stars) and not re.search(r"\d", stars[0].name))):
        raise invalid(f"{holder.line} has no star number {count}")
    star = numbered[0] if numbered else stars[count - 1]

    def last_lit(now: list[Line]) -> Readback:
        marked = [
            at
            for at, each in enumerate(now)
            if {"selected", "checked"} & set(each.states)
            or each.attributes.get("mark") in ("on", "filled", "full", "checked")
        ]
        lit = [at for at, each in enumerate(now) if options.is_on(each)]
        is_met = (lit or marked)[-1:] == [stars.index(star)]
        return goal.fact_readback("exact" if lit else "usual", f"{count} stars", True, is_met).model_copy(
            update={"inferred": not lit}
        )

    context.pins += tuple(each.place for each in stars if each.place)
    before, at = last_lit(stars), stars.index(star)
    drawn = await star.document.script.on(None).whole_stars([each.place.id for each in stars if each.place])
    # A second click on the same star clears a rating.
    if before.found != before.wanted and not (before.inferred and drawn["lit"] == at + 1):
        whole = star.part(drawn["ids"][at]) if star.role == "text" else None
        await pointer.press(context, Aim(holder.snapshot, whole or star))
        await pointer.move_away(context)
    return goal.of_lines(stars, last_lit)
