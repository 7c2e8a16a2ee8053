"""Sliders and spin buttons."""

import math
import time

from ....model.elements import Readback
from ....model.errors import ComputerError, invalid
from ....model.lines import quote
from ....model.names import normalise
from ..acting import drag, goal, keys, pointer
from ..acting.aim import Aim, spot_of
from ..acting.context import ActionContext
from ..acting.goal import Goal
from ..reading.settle import NO_FIRM_EFFECT_S, next_change
from ..reading.snapshot import Line

_MOST_STEPS = 1_000
_MOST_LABELS = 20
"""On each side of the one that a slider is at."""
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
    *_, width, height = line.area or (0, 0)
    is_track, is_told = width > height * 4, not math.isnan(number_in(line))
    if line.role == "slider" and not (is_told or is_track) and math.isnan(await _held(context, aim)):
        raise _untold(line)
    has_focus = (is_told or not is_track) and await line.script.focus()
    if line.role == "slider" and is_track and not has_focus:
        await _by_clicking(context, aim, wanted)
        return _holding(line, value) if is_told else goal.UNREADABLE
    await context.prepare()
    is_moved = has_focus and (
        await _by_keys(context, aim, wanted, "ArrowDown", "ArrowUp")
        or (line.role == "slider" and await _by_keys(context, aim, wanted, "ArrowLeft", "ArrowRight"))
    )
    if not is_moved or (line.role == "slider" and await _held(context, aim) != wanted):
        await _by_dragging(context, aim, wanted)
    if not context.log.route:
        raise ComputerError("UNSUPPORTED", f"{line} takes no keys, and has no thumb", "click on its track")
    return _holding(line, value)


def is_label(line: Line, value: str) -> bool:
    """The slider words its values, and this is no number."""
    return line.role == "slider" and "text" in line.attributes and math.isnan(_float(value, math.nan))


async def step_to_label(context: ActionContext, aim: Aim, label: str) -> Goal:
    """A slider tells only the label that it is at, so it is stepped through them, and back if none fits."""
    line, start = aim.line, number_in(aim.line)
    seen = {start: line.attributes["text"]}

    def has_arrived() -> bool:
        return normalise(label) in map(normalise, seen.values())

    if not has_arrived() and await line.script.focus():
        await context.prepare()
        for key in ("ArrowUp", "ArrowDown"):
            for _ in range(_MOST_LABELS):
                await keys.press(context, [[key]])
                if (held := await _held(context, aim)) in seen or math.isnan(held):
                    break
                seen[held] = ((await context.look()).at(line.place) or line).attributes.get("text", "")
                if has_arrived():
                    return _holding(line, f"{held:.15g}")
            await _by_keys(context, aim, start, "ArrowDown", "ArrowUp")
    if has_arrived():
        return _holding(line, f"{start:.15g}")
    labels = ", ".join(quote(text) for _, text in sorted(seen.items()))
    raise invalid(
        f"{line} did not come to {quote(label)}; it went through {labels}", "pass a number, or one of these"
    )


async def jump_to(context: ActionContext, aim: Aim, value: str, step: str) -> Goal:
    """A hand-made slider draws what its hidden input is given, but may pass it on only at a key."""
    line, wanted = aim.line, float(value)
    held, size = _float(line.value, wanted), _float(step, math.inf)
    await context.prepare()
    if abs(wanted - held) > size:
        await context.run(line.script.set_whole(f"{wanted - math.copysign(size, wanted - held):.15g}"))
    if math.isfinite(size) and await line.script.focus():
        await _by_keys(context, aim, wanted, "ArrowDown", "ArrowUp")
    if await _held(context, aim) == wanted:
        return _holding(line, value)
    await context.run(line.script.set_whole(value))
    return goal.UNREADABLE


async def slide_to(context: ActionContext, aim: Aim, value: str) -> Goal:
    """To a share of its track, such as 40%. What the application makes of that is not known."""
    wanted = float(number_for(aim.line, value.removesuffix("%"), ["0", "100"])) / 100
    across, _, share = await aim.line.script.track()
    await context.prepare()
    await drag.by(context, aim, (across * (wanted - share), 0))
    return goal.UNREADABLE


def _holding(line: Line, value: str) -> Goal:
    async def read(now: Line) -> Readback | None:
        held = number_in(now)
        return None if math.isnan(held) else Readback(kind="exact", wanted=value, found=f"{held:.15g}")

    return Goal(line.place, read)


def number_in(line: Line) -> float:
    return _float(line.value, math.nan)


def holding_both(thumbs: list[Line], ends: tuple[str, ...]) -> Goal:
    def read(now: list[Line]) -> Readback:
        wanted, found = (
            "/".join(f"{each:.15g}" for each in own) for own in (map(float, ends), map(number_in, now))
        )
        return Readback(kind="exact", wanted=wanted, found=found)

    return goal.of_lines(thumbs, read)


def _untold(line: Line) -> ComputerError:
    advice = "pass a share of its track, such as 40%" if "text" in line.attributes else "drag it"
    return ComputerError("UNSUPPORTED", f"{line} does not tell its value", f"{advice}, or use the arrow keys")


async def _limits(line: Line) -> list[float]:
    return [_float(each, math.nan) for each in (await line.script.facts())["limits"]]


async def _by_clicking(context: ActionContext, aim: Aim, wanted: float) -> None:
    line, (least, most) = aim.line, await _limits(aim.line)
    if not (most > least and line.area):
        raise _untold(line)
    width = line.area[2]
    x, y = (await spot_of(context, aim)).point
    share = (wanted - least) / (most - least)
    await pointer.press(context, Aim(aim.snapshot, line, (x + width * (share - 0.5), y)))


async def _held(context: ActionContext, aim: Aim) -> float:
    """A thumb may tell it only in a tooltip, which goes as the thumb leaves the pointer."""
    if math.isnan(held := await _shown(context, aim.line)) and aim.line.role == "slider":
        with context.log.steps():
            await pointer.hover(context, aim)
        end = time.monotonic() + NO_FIRM_EFFECT_S
        while math.isnan(held := await _shown(context, aim.line)) and time.monotonic() < end:
            await next_change(context.tab, end - time.monotonic())
    return held


async def _shown(context: ActionContext, line: Line) -> float:
    await context.quiet()
    return _float((await line.script.facts()).get("value"), math.nan)


async def _by_keys(context: ActionContext, aim: Aim, wanted: float, less: str, more: str) -> bool:
    """Whether it took them."""
    start = await _held(context, aim)
    held, step, budget = start, math.inf, _MOST_STEPS
    while budget and (distance := abs(wanted - held)) > 0 and (step == math.inf or distance > step / 2):
        count = min(budget, max(1, round(distance / step)))
        for _ in range(count):
            await keys.press(context, [[more if wanted > held else less]])
            # Keys in a rush may leave a slider and its application a step apart.
            await aim.line.document.script.stirred(min(_PAUSE_S, 2 / count))
        now = await _held(context, aim)
        if not abs(wanted - now) < distance:
            break
        held, step, budget = now, abs(now - held) / count, budget - count
    return await _held(context, aim) != start


async def _by_dragging(context: ActionContext, aim: Aim, wanted: float) -> None:
    line, (least, most) = aim.line, await _limits(aim.line)
    across, down, share = await line.script.track()
    held, span, distance = await _held(context, aim), most - least, math.inf
    if not span > 0 and across:
        # A short move towards the middle shows how much the track is worth.
        await drag.by(context, aim, (math.copysign(across / 5, 0.5 - share), 0))
        moved = (await line.script.track())[2] - share
        span = (await _held(context, aim) - held) / moved if moved else 0
    while span > 0 and (across or down) and 0 < abs(gap := wanted - await _held(context, aim)) < distance:
        distance = abs(gap)
        await drag.by(context, aim, (across * gap / span, down * gap / span))
