"""Choices whose options are there without a pop-up: a native select, a list, a group of buttons."""

from ....model.roles import CHOICES
from ..acting import goal, pointer
from ..acting.aim import Aim
from ..acting.context import ActionContext
from ..acting.goal import Goal
from ..acting.guard import check_approved
from ..reading import far_rows
from ..reading.snapshot import Line, Snapshot
from . import options, ratings, toggles


async def _inside(context: ActionContext, holder: Line) -> tuple[Snapshot, list[Line]]:
    now = await context.look(roots=(holder.place,), options=True)
    lines = list((now.at(holder.place) or holder).descendants())
    rows = [line for line in lines if line.role in ("row", "listitem")]
    boxes = [line for line in lines if line.role == "checkbox" and line.row and line.row.name == line.name]
    return now, [line for line in lines if line.role in CHOICES] or boxes or rows or options.among(lines)


async def in_select(context: ActionContext, select: Line, labels: list[str]) -> Goal:
    now, offered = await _inside(context, select)
    offered = await _without_repeats(offered, labels)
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


async def _without_repeats(offered: list[Line], labels: list[str]) -> list[Line]:
    """Many a select lists its commonest options again at the top."""
    repeats = []
    for twins in (options.labelled(offered, label) for label in labels):
        if (
            len(twins) > 1
            and len({(each.name, (await each.script.facts())["submits"]) for each in twins}) == 1
        ):
            repeats += sorted(twins, key=lambda each: "selected" not in each.states)[1:]
    return [each for each in offered if each not in repeats]


async def in_collection(context: ActionContext, holder: Line, value: str) -> Goal:
    now, offered = await _inside(context, holder)
    if not options.labelled(offered, value) and await far_rows.show_option(offered, value):
        now, offered = await _inside(context, holder)
    return await among(context, Aim(now, holder), offered, value)


async def among(context: ActionContext, holder: Aim, offered: list[Line], value: str) -> Goal:
    if offered and all(each.toggles for each in offered) and (offered[0].role != "option" or "\n" in value):
        return await toggles.set_several(context, holder, offered, [*filter(None, value.split("\n"))])
    if value.isdigit() and not options.labelled(offered, value) and (stars := ratings.called_alike(offered)):
        return await ratings.rate(context, holder, stars, int(value))
    option = options.pick(holder.snapshot, holder.line, offered, value)
    is_pressed = any("pressed" in each.states for each in offered)
    state = "checked" if "radio" in option.role else "pressed" if is_pressed else "selected"
    context.pins += (option.place,) if option.place else ()
    if option.role in ("radio", "checkbox"):
        return await toggles.set_one(context, Aim(holder.snapshot, option), "true")
    if state not in option.states or option.inferred:
        await pointer.press(context, Aim(holder.snapshot, option))
    is_declared = any(state in each.states and not each.inferred for each in offered)
    is_firm = is_declared and (option.role == "tab" or state in option.states)
    return goal.state(option, state, kind="exact" if is_firm else "usual")
