"""A date or a time entered part by part: in the segments of one field, or in a field for each part."""

import contextlib
import re

from ....model.elements import Readback
from ....model.errors import ComputerError, invalid
from ....model.moments import Moment
from ..acting import goal, keys, text
from ..acting.aim import Aim
from ..acting.context import ActionContext
from ..acting.goal import Goal
from ..pages.script import Facts
from ..reading.snapshot import Line
from . import choice, fields

_UNITS = {
    "meridiem": "meridiem|period|am.pm",
    **{unit: unit for unit in ("year", "month", "day", "hour", "minute", "second")},
}
_LEAST_YEAR = 1_900
IN_A_CLOCK = re.compile("|".join(_UNITS[unit] for unit in ("hour", "minute", "second", "meridiem")), re.I)
_UNIT_BY_MOST = {23: "hour", **dict.fromkeys(range(28, 32), "day")}


def named_parts(lines: list[Line]) -> dict[str, Line]:
    """By their units, if each is a text field or a select that is named after one."""
    parts = {
        unit: field
        for field in lines
        for unit, words in _UNITS.items()
        if field.kind in ("text", "select") and re.search(rf"\b({words})s?\b", field.name, re.I)
    }
    return parts if len(parts) == len(set(parts.values())) == len(lines) > 1 else {}


async def in_fields(context: ActionContext, aim: Aim, parts: dict[str, Line], moment: Moment) -> Goal:
    wanted = {unit: _spelt(aim, moment, unit, "meridiem" in parts) for unit in parts}
    context.pins += tuple(each.place for each in parts.values() if each.place)

    def spellings(unit: str) -> list[str]:
        months = [f"{moment.date:%B}", f"{moment.date:%b}"] if unit == "month" else []
        own = f"{wanted[unit]}m" if unit == "meridiem" else wanted[unit]
        return [own, own.removeprefix("0"), *months]

    # The year and the month decide which days there are.
    for unit in sorted(parts, key=lambda unit: unit == "day"):
        if parts[unit].kind == "select":
            await choose_any(context, parts[unit], spellings(unit))
        else:
            await text.edit(context, Aim(aim.snapshot, parts[unit]), spellings(unit)[0], replaces=True)
        await context.quiet()
        last = parts[unit]
    await last.script.leave()

    def read(now: list[Line]) -> Readback:
        found = [
            wanted[unit]
            if (each.value or "").lower() in map(str.lower, spellings(unit))
            else each.value or "-"
            for unit, each in zip(parts, now, strict=True)
        ]
        return _readback(now, list(wanted.values()), found, _left_out([*parts], [moment]))

    return goal.of_lines(list(parts.values()), read)


async def choose_any(context: ActionContext, select: Line, spellings: list[str]) -> None:
    for spelt in spellings[:-1]:
        with contextlib.suppress(ComputerError):
            await choice.in_select(context, select, [spelt])
            return
    await choice.in_select(context, select, spellings[-1:])


def _spelt(aim: Aim, moment: Moment, unit: str, has_meridiem: bool) -> str:
    if (digits := _part_of(moment, unit, has_meridiem)) is None:
        advice = "pass a date like 2030-12-31, with T23:59 for a time"
        cause = f"for the {unit}, which the value lacks" if unit else "of no known kind"
        raise invalid(f"{aim.line} has a part {cause}", advice)
    return digits


def _left_out(units: list[str], moments: list[Moment]) -> list[str]:
    """What the value says and no part takes. Midnight and zero seconds go without saying."""
    left = []
    for at, moment in enumerate(moments):
        own = {unit for unit in units if units.count(unit) > at}
        if moment.date and not own & {"year", "month", "day"}:
            left.append(f"{moment.date}")
        clock = {unit: getattr(moment.time, unit, 0) for unit in ("hour", "minute", "second")}
        if any(number and unit not in own for unit, number in clock.items()):
            left.append(f"{moment.time}")
    return left


def _is_invalid(parts: list[Line]) -> bool:
    return any("invalid" in own.states for each in parts for own in [each, *each.ancestors()])


def _readback(parts: list[Line], wanted: list[str], found: list[str], left_out: list[str]) -> Readback:
    flaw = ["invalid"] * _is_invalid(parts)
    kind: goal.Kind = "usual" if flaw or left_out else "exact"
    return Readback(kind=kind, wanted=" ".join(wanted + left_out), found=" ".join(found + flaw))


async def in_segments(context: ActionContext, aim: Aim, segments: list[Line], moments: list[Moment]) -> Goal:
    units = _units(segments, [await each.script.facts() for each in segments])
    wanted, seen = list[str](), list[str]()
    for unit in units:
        moment = moments[min(seen.count(unit), len(moments) - 1)]
        seen.append(unit)
        wanted.append(_spelt(aim, moment, unit, "meridiem" in units))
    context.pins += tuple(each.place for each in segments if each.place)

    left_out = _left_out(units, moments)

    def held(now: list[Line]) -> list[str]:
        return [_held(each, unit) for each, unit in zip(now, units, strict=True)]

    if held(segments) != wanted or _is_invalid(segments):
        await context.prepare()
        # The year and the month decide which days there are.
        for at in sorted(range(len(units)), key=lambda at: units[at] == "day"):
            await keys.focus(context, Aim(aim.snapshot, segments[at]))
            await context.quiet()
            await segments[at].script.focus(selects=True)
            await keys.press(context, [[key] for key in wanted[at]])
            await context.quiet()
        await segments[0].script.leave(True)
    if left_out:
        # Those of the time may be drawn only once there is a date.
        now = await context.look()
        first = now.at(segments[0].place)
        if (
            first
            and len(all_now := await fields.siblings(Aim(now, first))) > len(segments)
            and first is all_now[0]
        ):
            return await in_segments(context, Aim(now, first), all_now, moments)
    return goal.of_lines(segments, lambda now: _readback(now, wanted, held(now), left_out))


def _units(segments: list[Line], facts: list[Facts]) -> list[str]:
    """By what each is called, and in another language by its greatest value."""
    units: list[str] = []
    mosts = [int(own["limits"][1]) if own["limits"][1].isdigit() else 0 for own in facts]
    for segment, own, most, following in zip(segments, facts, mosts, [*mosts[1:], 0], strict=True):
        named = (
            unit
            for unit, words in _UNITS.items()
            if re.search(words, f"{own['unit']} {segment.name.split(',')[0]}", re.I)
        )
        by_order = {
            12: "hour" if following == 59 else "month",
            59: "second" if units[-1:] == ["minute"] else "minute",
        }
        by_most = "year" if most >= _LEAST_YEAR else {**_UNIT_BY_MOST, **by_order}.get(most, "")
        units.append(next(named, None) or by_most)
    return units


def _part_of(moment: Moment, unit: str, has_meridiem: bool) -> str | None:
    source = moment.date if unit in ("year", "month", "day") else moment.time
    codes = {
        "year": "%Y",
        "month": "%m",
        "day": "%d",
        "hour": "%I" if has_meridiem else "%H",
        "minute": "%M",
        "second": "%S",
    }
    if not (source and unit):
        return None
    return source.strftime(codes[unit]) if unit in codes else "ap"[source.strftime("%H") >= "12"]


def _held(segment: Line, unit: str) -> str:
    shown = (segment.value or "").strip()
    if unit == "meridiem":
        return (segment.attributes.get("text", shown) if shown.isdigit() else shown)[:1].lower()
    return shown.zfill(4 if unit == "year" else 2) if shown.isdigit() else "-"
