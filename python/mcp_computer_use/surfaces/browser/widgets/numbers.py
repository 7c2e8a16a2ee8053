"""Sliders and spin buttons."""

import math

from ....model.errors import invalid
from ....model.lines import quote
from ..acting import goal, keys
from ..acting.aim import Aim
from ..acting.context import ActionContext
from ..acting.goal import Goal
from ..reading.snapshot import Line

_MOST_STEPS = 1_000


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
