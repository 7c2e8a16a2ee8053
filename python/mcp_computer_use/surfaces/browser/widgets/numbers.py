"""Sliders and spin buttons."""

import math

from ....model.errors import ComputerError, invalid
from ....model.lines import quote
from ..acting import drag, goal, keys, pointer
from ..acting.aim import Aim, spot_of
from ..acting.context import ActionContext
from ..acting.goal import Goal
from ..reading.snapshot import Line

_MOST_STEPS = 1_000
_PAUSE_S = 0.016


def number_for(line: Line, value: str, limits: list[str]) -> str:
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


async def step_to(context: ActionContext, aim: Aim, value: str) -> Goal:
    """A hand-made slider takes the arrow keys, or else only the pointer."""
    line, wanted = aim.line, float(value)
    if math.isnan(_float(line.value, math.nan)) and line.role == "slider":
        return await _by_clicking(context, aim, wanted)
    has_focus = await line.script.focus()
    await context.prepare()
    is_moved = has_focus and (
        await _by_keys(context, line, wanted, "ArrowDown", "ArrowUp")
        or (line.role == "slider" and await _by_keys(context, line, wanted, "ArrowLeft", "ArrowRight"))
    )
    if not is_moved:
        await _by_dragging(context, aim, wanted)
    if not context.log.route:
        raise ComputerError("UNSUPPORTED", f"{line} takes no keys, and has no thumb", "click on its track")
    return goal.reading(line, "exact", value, lambda now: f"{_float(now.value, math.nan):.15g}")


async def _by_clicking(context: ActionContext, aim: Aim, wanted: float) -> Goal:
    """For a track that does not tell its value."""
    line = aim.line
    least, most = (_float(each, math.nan) for each in (await line.script.facts())["limits"])
    *_, width, height = line.area or (0, 0)
    if not (most > least and width > height * 4):
        raise ComputerError(
            "UNSUPPORTED", f"{line} does not tell its value", "drag it, or use the arrow keys"
        )
    x, y = (await spot_of(context, aim)).point
    share = (wanted - least) / (most - least)
    await pointer.press(context, Aim(aim.snapshot, line, (x + width * (share - 0.5), y)))
    return goal.UNREADABLE


async def _held(context: ActionContext, line: Line) -> float:
    await context.quiet()
    return _float((await line.script.facts()).get("value"), math.nan)


async def _by_keys(context: ActionContext, line: Line, wanted: float, less: str, more: str) -> bool:
    """Whether it took them."""
    held, step, budget = _float(line.value, math.nan), math.inf, _MOST_STEPS
    while budget and (distance := abs(wanted - held)) > 0 and (step == math.inf or distance > step / 2):
        count = min(budget, max(1, round(distance / step)))
        for _ in range(count):
            await keys.press(context, [[more if wanted > held else less]])
            # Keys in a rush may leave a slider and its application a step apart.
            await line.document.script.stirred(min(_PAUSE_S, 2 / count))
        now = await _held(context, line)
        if not abs(wanted - now) < distance:
            break
        held, step, budget = now, abs(now - held) / count, budget - count
    return await _held(context, line) != _float(line.value, math.nan)


async def _by_dragging(context: ActionContext, aim: Aim, wanted: float) -> None:
    line = aim.line
    least, most = (_float(each, math.nan) for each in (await line.script.facts())["limits"])
    across, down = await line.script.track()
    distance = math.inf
    while (
        most > least and (across or down) and 0 < abs(gap := wanted - await _held(context, line)) < distance
    ):
        share, distance = gap / (most - least), abs(gap)
        await drag.by(context, aim, (across * share, down * share))
