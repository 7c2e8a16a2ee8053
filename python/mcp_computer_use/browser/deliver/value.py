"""Setting a control's value, whatever kind of control it is."""

import math
from pathlib import Path
from typing import Any

from ...files import allowed_file
from ...model.errors import ComputerError, invalid
from ...model.lines import quote
from ...model.names import normalise
from .. import goal
from ..document import Document
from ..goal import Goal
from ..roles import CHECKABLE, COLLECTIONS, FIELDS
from ..snapshot import Line
from ..turn import Turn
from . import choice, keys, pointer, text
from .aim import Aim

_SWITCH_WORDS = dict.fromkeys(["true", "checked", "on", "yes", "1"], True)
_SWITCH_WORDS |= dict.fromkeys(["false", "unchecked", "off", "no", "0"], False)
_MOST_STEPS = 1_000


async def set_value(turn: Turn, aim: Aim, value: str) -> Goal | None:
    line = aim.line
    if not line.place:
        raise invalid("a page has no value to set", "name a control")
    if line.kind == "file":
        return await _set_files(turn, line, value)
    if line.role in CHECKABLE:
        return await _set_switch(turn, Aim(aim.snapshot, line), value)
    is_plain = line.kind == "text" and line.role == "textbox"
    facts: dict[str, Any] = {"pops_up": False} if is_plain else await turn.call(line, "factsOf")
    if line.kind == "select":
        return await choice.in_select(turn, line, value.split("\n") if facts["multiple"] else [value])
    is_picker = line.role == "combobox" and (line.kind != "text" or "readonly" in line.states)
    if is_picker or (facts["pops_up"] and not line.kind):
        return await choice.in_drop_down(turn, Aim(aim.snapshot, line), value)
    if line.role in COLLECTIONS:
        return await choice.in_collection(turn, line, value)
    if not line.kind and line.role not in ("slider", "spinbutton"):
        raise _valueless(aim)
    text.check_editable(line, value)
    if line.role in ("slider", "spinbutton") and (value or line.kind != "text"):
        value = _number(line, value, facts["limits"])
    if line.value == value:
        return goal.value(line, value)
    if line.kind == "whole":
        value = await turn.call(line, "normalValue", value.strip())
        await turn.script(line, "setWhole", value)
        return goal.value(line, value)
    if line.kind != "text":
        return await _step_to(turn, aim, value)
    # An option of that name far from the screen is there already, and so no suggestion.
    before = await turn.look(names=(value,)) if line.suggests else aim.snapshot
    typed, suggests = await text.edit(turn, aim, value, replaces=True)
    return await choice.in_suggestions(turn, Aim(before, line), value, suggests) or typed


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


async def _step_to(turn: Turn, aim: Aim, value: str) -> Goal:
    """A hand-made slider takes only the arrow keys."""
    line, wanted = aim.line, float(value)
    await keys.focus(turn, Aim(aim.snapshot, line))
    await turn.note_before()
    held, step, budget = _float(line.value, math.nan), math.inf, _MOST_STEPS
    while budget and (distance := abs(wanted - held)) > 0 and (step == math.inf or distance > step / 2):
        count = min(budget, max(1, round(distance / step)))
        await keys.press(turn, [["ArrowUp" if wanted > held else "ArrowDown"]] * count)
        await turn.quiet()
        now = _float((await turn.call(line, "factsOf")).get("value"), math.nan)
        if not abs(wanted - now) < distance:
            break
        held, step, budget = now, abs(now - held) / count, budget - count
    return goal.reading(line, "exact", value, lambda now: f"{_float(now.value, math.nan):.15g}")


async def _set_switch(turn: Turn, aim: Aim, value: str) -> Goal:
    line, wanted = aim.line, _SWITCH_WORDS.get(value.strip().lower())
    if wanted is None:
        raise invalid(f"{line} takes true or false, not {quote(value)}")
    if "radio" in line.role and not wanted and "checked" in line.states:
        raise invalid("a radio button is cleared by choosing another")
    word = "checked" if wanted else "unchecked"
    # From the mixed state, it is the page's choice which of the two comes first.
    for _ in range(1 + ("mixed" in line.states)):
        if word not in line.states:
            await pointer.press(turn, aim)
        if "mixed" in line.states:
            await turn.quiet()
            line = (await turn.look()).at(line.place) or line
    return goal.state(line, word)


def files_named(turn: Turn, value: str, takes_several: bool) -> list[Path]:
    names = [name.strip().strip('"') for name in value.splitlines() if name.strip()]
    paths = [allowed_file(name, turn.tabs.settings.readable_folders) for name in names]
    if len(paths) > 1 and not takes_several:
        raise invalid(f"it takes one file, not {len(paths)}")
    if folder := next(filter(Path.is_dir, paths), None):
        raise invalid(f"{quote(str(folder))} is a folder", "pass the paths of files, one a line")
    return paths


async def _set_files(turn: Turn, line: Line, value: str) -> Goal:
    assert line.place
    document = line.place.part
    assert isinstance(document, Document)
    paths = files_named(turn, value, (await turn.call(line, "factsOf"))["multiple"])
    if paths:
        node = (await document.node(line.place.id))["backendNodeId"]
        await turn.note_before()
        files = list(map(str, paths))
        await turn.send("system", document.send("DOM.setFileInputFiles", files=files, backendNodeId=node))
    else:
        await turn.script(line, "setWhole", "")
    # Many pages empty the input once they have taken its files.
    return goal.value(line, "\n".join(path.name for path in paths), "likely")


def _valueless(aim: Aim) -> ComputerError:
    """A label is easily named in place of its field."""
    name = normalise(aim.line.name)
    fields = [line for line in aim.snapshot.lines.values() if line.role in FIELDS]
    meant = [aim.snapshot.export(line) for line in fields if name and name in normalise(line.name)][:5]
    advice = "choose a candidate" if meant else "click it instead"
    return ComputerError("NOT_ACTIONABLE", f"{aim.line} has no value to set", advice).amend(candidates=meant)
