"""Picking an option by its label, which is never read as a pattern."""

import time
from collections.abc import Callable

from ....model.elements import Readback
from ....model.errors import ComputerError
from ....model.lines import cut, quote
from ....model.names import is_named, normalise
from ....model.roles import CHOICES
from ..acting import goal, pointer
from ..acting.aim import Aim
from ..acting.context import ActionContext
from ..acting.goal import Goal
from ..acting.guard import check_approved
from ..reading.settle import CEILING_S, NO_FIRM_EFFECT_S, next_change
from ..reading.snapshot import Line, Snapshot
from ..reading.target import check_actionable

_OPTIONS_SHOWN = 30


def _labelled(options: list[Line], label: str) -> list[Line]:
    wanted = normalise(label)
    return [each for each in options if each.name == label] or [
        each for each in options if is_named(each.name, wanted)
    ]


def _pick(snapshot: Snapshot, holder: Line, options: list[Line], label: str) -> Line:
    found = _labelled(options, label)
    found = [each for each in found if "disabled" not in each.states] or found
    if len(found) > 1:
        error = ComputerError(
            "AMBIGUOUS_TARGET", f"{holder} has {len(found)} options {quote(label)}", "click one by its ref"
        )
        raise error.amend(candidates=[snapshot.export(each) for each in found[:10]])
    if found:
        check_actionable(snapshot, found[0], "press")
        return found[0]
    if not options:
        raise ComputerError("UNSUPPORTED", f"{holder} shows no options", "click it, then click what appears")
    labels = ", ".join(quote(cut(each.name, 80)) for each in options[:_OPTIONS_SHOWN])
    labels += " and more" * (len(options) > _OPTIONS_SHOWN)
    message = f"{holder} has no option {quote(label)}; it has {labels}"
    raise ComputerError("ELEMENT_NOT_FOUND", message, "pass one of these labels")


async def _inside(context: ActionContext, holder: Line) -> tuple[Snapshot, list[Line]]:
    now = await context.look(roots=(holder.place,), options=True)
    lines = list((now.at(holder.place) or holder).descendants())
    options = [line for line in lines if line.role in CHOICES]
    return now, options or [line for line in lines if line.role in ("row", "listitem")]


async def in_select(context: ActionContext, select: Line, labels: list[str]) -> Goal:
    now, options = await _inside(context, select)
    picked = [_pick(now, select, options, label) for label in labels if label or select.role == "combobox"]
    wanted = "\n".join(option.name for option in options if option in picked)
    if picked != [option for option in options if "selected" in option.states]:
        for option in picked:
            check_approved(context, now, option)
        await context.prepare()
        await context.run(select.script.choose([option.place.id for option in picked if option.place]))
    return goal.value(select, wanted)


async def in_collection(context: ActionContext, holder: Line, label: str) -> Goal:
    now, options = await _inside(context, holder)
    option = _pick(now, holder, options, label)
    state = "checked" if "radio" in option.role else "selected"
    context.pins += (option.place,) if option.place else ()
    if state not in option.states or option.inferred:
        await pointer.press(context, Aim(now, option))
    is_declared = any(state in each.states and not each.inferred for each in options)
    is_firm = option.role == "radio" or (is_declared and (option.role == "tab" or state in option.states))
    return goal.state(option, state, kind="exact" if is_firm else "usual")


async def _await_options(
    context: ActionContext, label: str, is_offered: Callable[[Line], bool], seconds: float, any_will_do: bool
) -> tuple[Snapshot, list[Line]]:
    end = time.monotonic() + seconds
    while True:
        await context.baseline.rest([], end, end)
        now = await context.look(names=(label,) if seconds else ())
        options = [line for line in now.lines.values() if is_offered(line) and not line.behind]
        if _labelled(options, label) or (options and any_will_do) or time.monotonic() >= end:
            return now, options
        await next_change(context.tab, end - time.monotonic())


def _is_new(line: Line, before: Snapshot) -> bool:
    return line.kind != "option" and not before.at(line.place)


async def in_drop_down(context: ActionContext, aim: Aim, label: str) -> Goal:
    """A hand-made one, whose list may be drawn anywhere."""
    box, was_open = aim.line, "expanded" in aim.line.states
    if box.value == label:
        return goal.value(box, label)
    before = await context.look(names=(label,))
    if not was_open:
        with context.log.steps():
            await pointer.press(context, aim)
        context.menus_open = 1

    def is_offered(line: Line) -> bool:
        return (
            (line.role == "option" and line.kind != "option")
            if was_open
            else line.role in CHOICES and _is_new(line, before)
        )

    now, options = await _await_options(context, label, is_offered, NO_FIRM_EFFECT_S, any_will_do=True)
    option = _pick(now, box, options, label)
    await pointer.press(context, Aim(now, option))
    context.menus_open = 0

    async def read(now: Line) -> Readback:
        """It may show more than the label, or a short form of it. Only no change at all is a sure miss."""
        shown = now.name if now.value is None else now.value
        is_unmoved = bool(now.value) and now.value == box.value and option.name not in shown
        return Readback(kind="exact" if is_unmoved else "usual", wanted=option.name, found=shown)

    return Goal(box.place, read, is_firm=box.value is not None)


async def in_suggestions(context: ActionContext, aim: Aim, label: str, are_likely: bool) -> Goal | None:
    """If typing brings up an option of exactly that label, it is picked."""
    if not (label and are_likely) or context.tab.is_halted():
        return None

    def is_offered(line: Line) -> bool:
        return line.role == "option" and line.kind != "option"

    is_open, end = "expanded" in aim.line.states, time.monotonic() + CEILING_S
    while True:
        now, options = await _await_options(context, label, is_offered, NO_FIRM_EFFECT_S, any_will_do=False)
        found = [each for each in _labelled(options, label) if is_open or _is_new(each, aim.snapshot)]
        if len(found) != 1 or "disabled" in found[0].states:
            return None
        try:
            await pointer.press(context, Aim(now, found[0]))
            # Some pickers empty their field and show the choice beside it.
            return goal.value(aim.line, found[0].name, "usual")
        except ComputerError as error:
            # The list is drawn anew for each key, and nothing was pressed.
            if error.failure.code not in ("STALE_ELEMENT", "LOCATOR_FAILED") or time.monotonic() >= end:
                raise
