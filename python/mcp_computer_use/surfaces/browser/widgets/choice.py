"""Choices whose options are there without a pop-up: a native select, a list, a group of buttons, a rating."""

import re

from ....model.elements import Readback
from ....model.errors import invalid
from ....model.roles import CHOICES
from ..acting import goal, pointer
from ..acting.aim import Aim
from ..acting.context import ActionContext
from ..acting.goal import Goal
from ..acting.guard import check_approved
from ..reading import far_rows
from ..reading.snapshot import Line, Snapshot
from . import options


async def _inside(context: ActionContext, holder: Line) -> tuple[Snapshot, list[Line]]:
    now = await context.look(roots=(holder.place,), options=True)
    lines = list((now.at(holder.place) or holder).descendants())
    rows = [line for line in lines if line.role in ("row", "listitem")]
    boxes = [line for line in lines if line.role == "checkbox" and line.row and line.row.name == line.name]
    return now, [line for line in lines if line.role in CHOICES] or boxes or rows or options.among(lines)


async def in_select(context: ActionContext, select: Line, labels: list[str]) -> Goal:
    now, offered = await _inside(context, select)
    picked = [
        options.pick(now, select, offered, label) for label in labels if label or select.role == "combobox"
    ]
    wanted = "\n".join(option.name for option in offered if option in picked)
    if picked != [option for option in offered if "selected" in option.states]:
        for option in picked:
            check_approved(context, now, option)
        await context.prepare()
        await context.run(select.script.choose([option.place.id for option in picked if option.place]))
    return goal.value(select, wanted)


async def in_collection(context: ActionContext, holder: Line, value: str) -> Goal:
    now, offered = await _inside(context, holder)
    if not options.labelled(offered, value) and await far_rows.show_option(offered, value):
        now, offered = await _inside(context, holder)
    return await among(context, Aim(now, holder), offered, value)


async def among(context: ActionContext, holder: Aim, offered: list[Line], value: str) -> Goal:
    if offered and all(each.toggles for each in offered) and (offered[0].role != "option" or "\n" in value):
        return await _several(context, holder, offered, [label for label in value.split("\n") if label])
    if value.isdigit() and not options.labelled(offered, value) and _are_stars(offered):
        return await _rating(context, holder, offered, int(value))
    option = options.pick(holder.snapshot, holder.line, offered, value)
    is_pressed = any("pressed" in each.states for each in offered)
    state = "checked" if "radio" in option.role else "pressed" if is_pressed else "selected"
    context.pins += (option.place,) if option.place else ()
    if state not in option.states or option.inferred:
        await pointer.press(context, Aim(holder.snapshot, option))
    is_declared = any(state in each.states and not each.inferred for each in offered)
    is_firm = option.role == "radio" or (is_declared and (option.role == "tab" or state in option.states))
    return goal.state(option, state, kind="exact" if is_firm else "usual")


async def _several(context: ActionContext, holder: Aim, offered: list[Line], labels: list[str]) -> Goal:
    wanted = [options.pick(holder.snapshot, holder.line, offered, label) for label in labels]
    context.pins += tuple(each.place for each in offered if each.place)
    for option in offered:
        if options.is_on(option) != (option in wanted) and "disabled" not in option.states:
            await pointer.press(context, Aim(holder.snapshot, option))
            await context.quiet()
    names = "\n".join(each.name for each in offered if each in wanted)
    return goal.of_lines(
        offered,
        lambda now: Readback(
            kind="exact", wanted=names, found="\n".join(each.name for each in now if options.is_on(each))
        ),
    )


def _are_stars(offered: list[Line]) -> bool:
    """They are all called alike, but for a number or a symbol."""
    names = [re.sub(r"[\d\W]+|s\b", "", each.name) for each in offered]
    return 3 <= len(offered) <= 21 and names.count(names[0]) >= len(names) - 1


async def _rating(context: ActionContext, holder: Aim, stars: list[Line], count: int) -> Goal:
    # A lit star may be drawn over a dark one.
    stars = list({tuple(each.area[:2]) if each.area else each: each for each in reversed(stars)}.values())[
        ::-1
    ]
    numbered = [each for each in stars if re.findall(r"[\d.]+", each.name)[:1] == [str(count)]]
    if not (numbered or (1 <= count <= len(stars) and not re.search(r"\d", stars[0].name))):
        raise invalid(f"{holder.line} has no star number {count}")
    star = numbered[0] if numbered else stars[count - 1]

    def last_lit(now: list[Line]) -> Readback:
        marked = [
            at
            for at, each in enumerate(now)
            if "selected" in each.states or each.attributes.get("mark") in ("on", "filled", "full", "checked")
        ]
        lit = [at for at, each in enumerate(now) if options.is_on(each)]
        is_met = (lit or marked)[-1:] == [stars.index(star)]
        return goal.fact_readback("exact" if lit else "usual", f"{count} stars", True, is_met).model_copy(
            update={"inferred": not lit}
        )

    context.pins += tuple(each.place for each in stars if each.place)
    # A second click on the same star clears a rating.
    if (before := last_lit(stars)).found != before.wanted:
        await pointer.press(context, Aim(holder.snapshot, star))
        await pointer.move_away(context)
    return goal.of_lines(stars, last_lit)
