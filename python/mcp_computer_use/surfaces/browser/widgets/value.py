"""Setting a control's value, whatever kind of control it is."""

import math
from pathlib import Path

from ....model.errors import ComputerError, invalid
from ....model.lines import quote
from ....model.names import normalise
from ....model.roles import CHECKABLE, COLLECTIONS, FIELDS
from ....system.files import allowed_file
from ..acting import goal, keys, pointer, text
from ..acting.aim import Aim
from ..acting.context import ActionContext
from ..acting.goal import Goal
from ..pages.document import Document
from ..reading.snapshot import Line
from . import choice, fields

_SWITCH_WORDS = dict.fromkeys(["true", "checked", "on", "yes", "1"], True)
_SWITCH_WORDS |= dict.fromkeys(["false", "unchecked", "off", "no", "0"], False)
_MOST_STEPS = 1_000


async def set_value(context: ActionContext, aim: Aim, value: str) -> Goal | None:
    line = aim.line
    if not line.place:
        raise invalid("a page has no value to set", "name a control")
    if line.kind == "file":
        return await _set_files(context, line, value)
    if line.role in CHECKABLE:
        return await _set_switch(context, Aim(aim.snapshot, line), value)
    facts = await line.script.facts()
    if facts["is_proxy"]:
        advice = "click in it, select all with keys, then type"
        raise ComputerError(
            "UNSUPPORTED", f"{line} only passes keys on, so its text cannot be replaced", advice
        )
    if line.kind == "select":
        return await choice.in_select(context, line, value.split("\n") if facts["multiple"] else [value])
    is_picker = line.role == "combobox" and (line.kind != "text" or "readonly" in line.states)
    if is_picker or (facts["pops_up"] and not line.kind):
        return await choice.in_drop_down(context, Aim(aim.snapshot, line), value)
    if line.role in COLLECTIONS:
        return await choice.in_collection(context, line, value)
    if not line.kind and line.role not in ("slider", "spinbutton"):
        raise _valueless(aim)
    text.check_editable(line, value)
    if line.role in ("slider", "spinbutton") and (value or line.kind != "text"):
        value = _number(line, value, facts["limits"])
    if line.kind == "text":
        return await fields.set_text(context, aim, value)
    if line.value == value:
        return goal.value(line, value)
    if line.kind != "whole":
        return await _step_to(context, aim, value)
    value = await line.script.normal_value(value.strip())
    await context.prepare()
    await context.run(line.script.set_whole(value))
    return goal.value(line, value)


def _number(line: Line, value: str, limits: list[str]) -> str:
    least, most = _float(limits[0], -math.inf), _float(limits[1], math.inf)
    number = _float(value, math.nan)
    if not (math.isfinite(number) and least <= number <= most):
        span = f" from {limits[0] or 'any'} to {limits[1] or 'any'}" * any(limits)
        raise invalid(f"{line} takes a number{span}, not {quote(value)}")
    return value.strip() if line.kind == "text" else f"{number:.15g}"


def _float(text: str | None, otherwise: float) -> float:
    try:
        return float(text or "")
    except ValueError:
        return otherwise


async def _step_to(context: ActionContext, aim: Aim, value: str) -> Goal:
    """A hand-made slider takes only the arrow keys."""
    line, wanted = aim.line, float(value)
    await keys.focus(context, Aim(aim.snapshot, line))
    await context.prepare()
    held, step, budget = _float(line.value, math.nan), math.inf, _MOST_STEPS
    while budget and (distance := abs(wanted - held)) > 0 and (step == math.inf or distance > step / 2):
        count = min(budget, max(1, round(distance / step)))
        await keys.press(context, [["ArrowUp" if wanted > held else "ArrowDown"]] * count)
        await context.quiet()
        now = _float((await line.script.facts()).get("value"), math.nan)
        if not abs(wanted - now) < distance:
            break
        held, step, budget = now, abs(now - held) / count, budget - count
    return goal.reading(line, "exact", value, lambda now: f"{_float(now.value, math.nan):.15g}")


async def _set_switch(context: ActionContext, aim: Aim, value: str) -> Goal:
    line, wanted = aim.line, _SWITCH_WORDS.get(value.strip().lower())
    if wanted is None:
        raise invalid(f"{line} takes true or false, not {quote(value)}")
    if "radio" in line.role and not wanted and "checked" in line.states:
        raise invalid("a radio button is cleared by choosing another")
    word = "checked" if wanted else "unchecked"
    # From the mixed state, it is the page's choice which of the two comes first.
    for _ in range(1 + ("mixed" in line.states)):
        if word not in line.states:
            await pointer.press(context, aim)
        if "mixed" in line.states:
            await context.quiet()
            line = (await context.look()).at(line.place) or line
    return goal.state(line, word)


def files_named(context: ActionContext, value: str, takes_several: bool) -> list[Path]:
    names = [name.strip().strip('"') for name in value.splitlines() if name.strip()]
    paths = [allowed_file(name, context.tabs.settings.readable_folders) for name in names]
    if len(paths) > 1 and not takes_several:
        raise invalid(f"it takes one file, not {len(paths)}")
    if folder := next(filter(Path.is_dir, paths), None):
        raise invalid(f"{quote(str(folder))} is a folder", "pass the paths of files, one a line")
    return paths


async def _set_files(context: ActionContext, line: Line, value: str) -> Goal:
    assert line.place
    document = line.place.part
    assert isinstance(document, Document)
    paths = files_named(context, value, (await line.script.facts())["multiple"])
    if paths:
        node = (await document.node(line.place.id))["backendNodeId"]
        await context.prepare()
        files = list(map(str, paths))
        await context.send("system", document.send("DOM.setFileInputFiles", files=files, backendNodeId=node))
    else:
        await context.prepare()
        await context.run(line.script.set_whole(""))
    # Many pages empty the input once they have taken its files.
    return goal.value(line, "\n".join(path.name for path in paths), "usual")


def _valueless(aim: Aim) -> ComputerError:
    """A label is easily named in place of its field."""
    name = normalise(aim.line.name)
    controls = [line for line in aim.snapshot.lines.values() if line.role in FIELDS]
    meant = [aim.snapshot.export(line) for line in controls if name and name in normalise(line.name)][:5]
    advice = "choose a candidate" if meant else "click it instead"
    return ComputerError("NOT_ACTIONABLE", f"{aim.line} has no value to set", advice).amend(candidates=meant)
