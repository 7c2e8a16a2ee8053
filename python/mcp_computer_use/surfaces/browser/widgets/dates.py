"""Dates, times and ranges in hand-made fields: through a calendar, or as text."""

import datetime
import re
from dataclasses import replace
from itertools import pairwise

from ....model.elements import Readback
from ....model.errors import ComputerError
from ....model.moments import Moment, are_written, shows_a_format
from ....model.roles import CHOICES
from ..acting import goal, keys, text
from ..acting.aim import Aim
from ..acting.context import ActionContext
from ..acting.goal import Goal
from ..pages.script import Facts
from ..reading.settle import NO_EFFECT_S, NO_FIRM_EFFECT_S
from ..reading.snapshot import Line
from . import date_parts, fields, options, picker
from .popup import Popup

_OF_A_TIME = re.compile(r"\d{0,2}|[AP]M", re.I)
_A_TIME = re.compile(r"\d\d?:\d\d")


async def set_moments(
    context: ActionContext, aim: Aim, value: str, moments: list[Moment], facts: Facts
) -> Goal:
    line = aim.line
    ends = [line]
    if line.kind == "text" and len(moments) > 1:
        ends = [*await fields.siblings(aim), *_other_end(aim)][:2]
    wanted = _goal(ends, value, moments, facts["format"])
    if not {"focused", "invalid"} & set(line.states) and _are_held(
        ends, moments, facts["format"], surely=True
    ):
        return wanted
    context.pins += tuple(each.place for each in ends if each.place)
    takes_keys = line.kind == "text" and "readonly" not in line.states
    popup = await Popup.of(context, aim, [])
    is_open = await popup.open(NO_EFFECT_S if takes_keys else NO_FIRM_EFFECT_S)
    # Its calendar needs no guess at how it writes a date.
    if not (is_open or (takes_keys and moments[0].time)):
        is_open = await popup.open_by_button()
    is_listed = any(each.role in CHOICES and not _OF_A_TIME.fullmatch(each.name) for each in popup.lines)
    if not moments[0].date and is_listed and line.role in ("combobox", "button"):
        return _or_as_typed(wanted, await picker.choose(context, Aim(popup.now, popup.control), value, facts))
    try:
        is_typed = moments[0].time and takes_keys and not popup.is_in_parts
        is_picked = is_open and not is_typed and await _pick(popup, moments)
        if not (is_picked or takes_keys or (is_picked := await _type_in_popup(popup, moments))):
            raise ComputerError(
                "UNSUPPORTED",
                f"{line} opened no calendar that can be read",
                "click it, then click what appears",
            )
        if not (is_picked or is_open) and len(ends) == 1:
            is_as_given = len(moments) > 1 or (moments[0].time and not shows_a_format(facts["format"]))
            spelt = value if is_as_given else moments[0].spellings(facts["format"])[0]
            typed = await fields.set_text(context, Aim(popup.now, popup.control), spelt)
            await popup.look()
            if typed.commit != "dropped" and "invalid" not in popup.control.states:
                # A picker that had understood a range would have written it in its own way.
                is_unread = len(moments) > 1 and facts["pops_up"] and popup.control.value == spelt
                return _or_as_typed(wanted, replace(typed, commit="editing") if is_unread else typed)
        if not (is_picked or await _type(popup, ends, moments, facts["format"])) and is_typed:
            is_picked = popup.is_open and await _pick(popup, moments)
    finally:
        has_left = await popup.close()
    # A cell's editor goes with the choice.
    now = [live for end in ends if (live := popup.now.at(end.place))]
    if is_picked and _has_another_year(now, moments) and await popup.open(NO_FIRM_EFFECT_S):
        # Its calendar has been misread.
        await (_type(popup, ends, moments, facts["format"]) if takes_keys else _type_in_popup(popup, moments))
        await popup.close()
    elif is_picked and len(now) > 1 and not options.shown_by(now[1]):
        # Each end has a calendar of its own.
        for end, moment in zip(ends, moments, strict=True):
            snapshot = await context.look()
            await set_moments(context, Aim(snapshot, snapshot.at(end.place) or end), value, [moment], facts)
    return replace(wanted, commit="taken" if has_left or is_picked else "editing")


async def in_calendar(
    context: ActionContext, aim: Aim, lines: list[Line], moments: list[Moment]
) -> Goal | None:
    """One that is always shown, in or around these lines. None if there is none."""
    popup = await Popup.of(context, aim, [])
    await context.prepare()
    return goal.UNREADABLE if await _pick(popup, moments, lines) else None


def _other_end(aim: Aim) -> list[Line]:
    """The next field in its row, if that has no label but the same placeholder."""
    line, texts = aim.line, [each for each in aim.snapshot.lines.values() if each.kind == "text"]
    return [
        each
        for one, each in pairwise(texts)
        if one is line
        and each.name == line.attributes.get("text")
        and each.area
        and line.area
        and each.area[1] == line.area[1]
    ]


def _ids(lines: list[Line]) -> list[int]:
    return [each.place.id for each in lines if each.place and each.document is lines[0].document]


async def _pick_day(popup: Popup, date: datetime.date, lines: list[Line]) -> bool:
    script = lines[0].document.script.on(None, str(popup.control))
    if day := lines[0].part(await script.day_in_calendar(_ids(lines), date)):
        await popup.press(day)
    return bool(day)


async def _pick_in_columns(popup: Popup, time: datetime.time) -> bool:
    first = popup.lines[0]
    script = first.document.script.on(None, str(popup.control))
    count = len(await script.time_in_columns(_ids(popup.lines), time))
    # A choice in one column may draw the others anew.
    for at in range(count):
        cells = await script.time_in_columns(_ids(popup.lines), time) if popup.lines else []
        if len(cells) == count and (cell := first.part(cells[at])):
            await popup.press(cell)
    return count > 0


async def _pick_in_selects(popup: Popup, selects: list[Line], time: datetime.time) -> None:
    halves = [each for each in selects if (each.value or "0").isalpha()]
    numbers = iter([f"{time:%I}" if halves else f"{time:%H}", f"{time:%M}", f"{time:%S}"])
    for select in selects:
        label = ("PM" if time.hour >= 12 else "AM") if select in halves else next(numbers, "00")
        await date_parts.choose_any(popup.context, select, [label, label.removeprefix("0")])
        await popup.context.quiet()


async def _pick_in_segments(popup: Popup, segments: list[Line], time: datetime.time) -> None:
    """Those of the date may stand beside them, and the half of the day may be a pair of buttons."""
    clock = [each for each in segments if date_parts.IN_A_CLOCK.search(each.name)]
    am, pm = (options.labelled(options.among(popup.lines, half), half) for half in ("AM", "PM"))
    if am and pm:
        await popup.press((pm if time.hour >= 12 else am)[0])
        time = time.replace(hour=time.hour % 12 or 12)
    aim, own = Aim(popup.now, popup.control), clock if len(clock) > 1 else segments
    await date_parts.in_segments(popup.context, aim, own, [Moment(None, time)])


async def _listed(popup: Popup, time: datetime.time) -> list[Line]:
    """A list of times is scrolled to the present one."""
    label, shown = f"{time:%H:%M}", options.among(popup.lines)
    if (found := options.labelled(shown, label)) or not any(_A_TIME.match(each.name) for each in shown):
        return found
    popup.seek(f"{time:%M}")
    await popup.look()
    return [each for each in options.labelled(options.among(popup.lines), label) if each.floats]


async def _pick_time(popup: Popup, time: datetime.time) -> bool:
    segments = [
        each
        for each in popup.lines
        if each.role == "spinbutton" or (each.kind == "text" and date_parts.IN_A_CLOCK.search(each.name))
    ]
    selects = [
        each for each in popup.lines if each.kind == "select" and _OF_A_TIME.fullmatch(each.value or "")
    ]
    native = next((each for each in popup.lines if each.attributes.get("type") == "time"), None)
    if listed := await _listed(popup, time):
        await popup.press(listed[0])
    elif native:
        await popup.context.run(native.script.set_whole(f"{time:%H:%M}"))
    elif len(segments) > 1:
        await _pick_in_segments(popup, segments, time)
    elif len(selects) > 1:
        await _pick_in_selects(popup, selects, time)
    elif await _pick_in_columns(popup, time):
        return True
    else:
        await popup.context.prepare()
        if not await popup.lines[0].document.script.on(None).time_by_steps(_ids(popup.lines), time):
            return False
        popup.context.note_sent("script")
    return await popup.until(lambda: True, 0)


async def _pick(popup: Popup, moments: list[Moment], around: list[Line] | None = None) -> bool:
    """Whether the pop-up had a way to choose them."""
    for moment in moments:
        lines = around or popup.lines
        if moment.date and not (lines and await _pick_day(popup, moment.date, lines)):
            return False
        if moment.time and not (popup.lines and await _pick_time(popup, moment.time)):
            return False
    await popup.confirm(popup.lines)
    return True


async def _type(popup: Popup, ends: list[Line], moments: list[Moment], placeholder: str) -> bool:
    """A picker drops what it cannot read, so each spelling is tried. Whether one has stayed."""
    context = popup.context
    tries = list(zip(*(moment.spellings(placeholder) for moment in moments), strict=False))
    # If none does, the field is left with the plainest.
    for spellings in tries + tries[:1] * (len(tries) > 1):
        for end, spelt in zip(ends, spellings if len(ends) > 1 else [" - ".join(spellings)], strict=True):
            await text.edit(context, Aim(popup.now, popup.now.at(end.place) or end), spelt, replaces=True)
            await context.quiet()
            await keys.commit(context, end)
        await popup.close()
        now = [popup.now.at(end.place) or end for end in ends]
        if _are_held(now, moments, placeholder) and "invalid" not in now[0].states:
            return True
        await popup.open(NO_EFFECT_S)
    return False


async def _type_in_popup(popup: Popup, moments: list[Moment]) -> bool:
    """A calendar that cannot be read may have a field for each end. Whether it has."""
    own = [each for each in popup.lines if each.kind == "text" and "readonly" not in each.states]
    if len(own) != len(moments):
        return False
    for field, moment in zip(own, moments, strict=True):
        spelt = moment.spellings((await field.script.facts())["format"])[0]
        await text.edit(popup.context, Aim(popup.now, field), spelt, replaces=True)
        await popup.context.quiet()
        await keys.commit(popup.context, field)
        await popup.until(lambda: True, 0)
    return True


def _shown(ends: list[Line]) -> list[str]:
    return [options.shown_by(each) for each in ends]


def _with_parts(ends: list[Line]) -> list[str | None]:
    return [*_shown(ends), *(part.value for each in ends for part in each.descendants())]


def _has_another_year(ends: list[Line], moments: list[Moment]) -> bool:
    years = {f"{each.date.year}" for each in moments if each.date}
    return bool(years and set(re.findall(r"\b(?:19|20)\d\d\b", " ".join(_shown(ends)))) - years)


def _are_held(ends: list[Line], moments: list[Moment], placeholder: str, surely: bool = False) -> bool:
    """`surely` refuses a text such as 02/03/2030, which may be another day."""
    swapped = [
        replace(each, date=each.date.replace(month=each.date.day, day=each.date.month))
        for each in moments
        if surely and each.date and each.date.day <= 12 and each.date.day != each.date.month
    ]
    is_ambiguous = any(own.is_written(shown, placeholder) for own in swapped for shown in _shown(ends))
    return are_written(moments, _shown(ends), placeholder) and not is_ambiguous


def _goal(ends: list[Line], value: str, moments: list[Moment], placeholder: str) -> Goal:
    def read(now: list[Line]) -> Readback:
        found = " / ".join(_shown(now))
        if any("invalid" in each.states for each in now):
            return Readback(kind="usual", wanted=value, found=f"{found}, invalid")
        if _are_held(now, moments, placeholder):
            return Readback(kind="exact", wanted=value, found=value)
        # It may be written in words that are not known here.
        is_unmoved = _with_parts(now) == _with_parts(ends) and not re.search(r"[^\W\d]{3}", found)
        return Readback(kind="exact" if is_unmoved else "usual", wanted=value, found=found)

    return goal.of_lines(ends, read)


def _or_as_typed(wanted: Goal, typed: Goal) -> Goal:
    """A plain field must hold the text, unless it has written the same moment in its own way."""

    async def read(now: Line) -> Readback | None:
        own = await wanted.read(now)
        return own if own and (own.wanted == own.found or "invalid" in now.states) else await typed.read(now)

    return replace(typed, read=read)
