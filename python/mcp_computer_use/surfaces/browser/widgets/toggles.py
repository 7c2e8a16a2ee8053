"""Checkboxes, radio buttons and switches, alone or as a group of boxes to tick."""

from dataclasses import replace

from ....model.elements import Readback
from ....model.errors import invalid
from ....model.lines import quote
from ..acting import goal, pointer
from ..acting.aim import Aim
from ..acting.context import ActionContext
from ..acting.goal import Goal
from ..reading.snapshot import Line
from . import options

WORDS = dict.fromkeys(["true", "checked", "on", "yes", "1"], True)
WORDS |= dict.fromkeys(["false", "unchecked", "off", "no", "0"], False)


async def set_one(context: ActionContext, aim: Aim, value: str) -> Goal:
    line, wanted = aim.line, WORDS.get(value.strip().lower())
    if wanted is None:
        raise invalid(f"{line} takes true or false, not {quote(value)}")
    if "radio" in line.role and not wanted and "checked" in line.states:
        raise invalid("a radio button is cleared by choosing another")
    word = "checked" if wanted else "unchecked"
    reached = await _unless_drawn_apart(goal.state(line, word), [line])
    # From the mixed state, it is the page's choice which of the two comes first.
    for _ in range(1 + ("mixed" in line.states)):
        # A second press does a radio button no harm, so a mere class does not spare it.
        if word not in line.states or (line.inferred and line.role == "radio" and wanted):
            await pointer.press(context, aim, is_last="mixed" not in line.states)
        if "mixed" in line.states:
            await context.quiet()
            line = (await context.look()).at(line.place) or line
    return reached


async def set_button(context: ActionContext, aim: Aim, wanted: bool) -> Goal:
    """One that stays pressed, or whose class alone tells its state."""

    def is_on(now: Line) -> bool:
        return now.attributes.get("mark") in ("on", "checked") or bool(
            {"selected", "pressed"} & set(now.states)
        )

    async def read(now: Line) -> Readback:
        return goal.fact_readback("usual", "on", wanted, is_on(now)).model_copy(update={"inferred": True})

    if is_on(aim.line) != wanted:
        await pointer.press(context, aim)
    return Goal(aim.line.place, read, is_firm=False)


async def set_several(context: ActionContext, holder: Aim, offered: list[Line], labels: list[str]) -> Goal:
    wanted = [options.pick(holder.snapshot, holder.line, offered, label) for label in labels]
    names = "\n".join(each.name for each in offered if each in wanted)

    def is_on(box: Line) -> bool:
        return "checked" in box.states or options.is_on(box)

    def read(now: list[Line]) -> Readback:
        found = "\n".join(each.name for each in now if is_on(each))
        return Readback(kind="exact", wanted=names, found=found, inferred=any(each.inferred for each in now))

    reached = await _unless_drawn_apart(goal.of_lines(offered, read), offered)
    context.pins += tuple(each.place for each in offered if each.place)
    for option in offered:
        if is_on(option) != (option in wanted) and "disabled" not in option.states:
            await pointer.press(context, Aim(holder.snapshot, option))
            await context.quiet()
    return reached


async def _unless_drawn_apart(reached: Goal, boxes: list[Line]) -> Goal:
    """An input that has not moved proves no failure, if what is drawn around it has."""
    script, ids = boxes[0].document.script.on(None), [each.place.id for each in boxes if each.place]
    before = await script.drawn_states(ids)

    async def read(now: Line) -> Readback | None:
        readback = await reached.read(now)
        if readback and readback.wanted != readback.found and await script.drawn_states(ids) != before:
            return readback.model_copy(update={"kind": "usual", "inferred": True})
        return readback

    return replace(reached, read=read)
