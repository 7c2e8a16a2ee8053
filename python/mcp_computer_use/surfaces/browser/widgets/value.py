"""Setting a control's value, whatever kind of control it is."""

import re
from dataclasses import replace

from ....model.errors import ComputerError, invalid
from ....model.moments import moments_in
from ....model.names import normalise
from ....model.roles import CHECKABLE, COLLECTIONS, FIELDS
from ..acting import goal, text
from ..acting.aim import Aim, spot_of
from ..acting.context import ActionContext
from ..acting.goal import Goal
from ..pages.script import Facts
from ..reading.snapshot import Line, Snapshot
from ..reading.target import check_actionable
from . import cells, choice, date_parts, dates, fields, files, numbers, options, picker, ratings, toggles

_GROUPS = ("group", "toolbar", "text", "cell", "gridcell", "application", "region")
_LONGEST_CAPTION = 60
_ASKS_FOR_TAGS = re.compile(r"\b(tags|keywords)\b", re.I)
_ASKS_FOR_A_MOMENT = re.compile(r"(no|(please )?(select|choose|pick))( a)? (date|time)\b", re.I)
_NUMBER_RANGE = re.compile(r"\s*(-?\d+(?:\.\d+)?)\s*/\s*(-?\d+(?:\.\d+)?)\s*")
_DAYS_IN_A_MONTH = 28
_WIDEST_GAP = 20


async def set_value(context: ActionContext, aim: Aim, value: str) -> Goal | None:
    line = aim.line
    if not line.place:
        raise invalid("a page has no value to set", "name a control")
    if line.kind == "file":
        return await files.set_files(context, line, value)
    if "multiline" in line.states and line.parent and line.parent.role == "combobox":
        # It only shows the choice, and its text reaches no application.
        return await _set_member(context, Aim(aim.snapshot, line.parent), value)
    if line.role in CHECKABLE:
        return await toggles.set_one(context, Aim(aim.snapshot, line), value)
    facts = await line.script.facts()
    if line.kind == "select":
        return await choice.in_select(context, line, value.split("\n") if facts["multiple"] else [value])
    moments = moments_in(value)
    if moments and line.role == "spinbutton" and len(segments := await fields.siblings(aim)) > 1:
        return await date_parts.in_segments(context, aim, segments, moments)
    if await cells.only_looks_editable(context, aim):
        return await _set_cell(context, aim, value)
    if line.kind == "text":
        return await _set_field(context, aim, value, facts)
    aim = Aim(aim.snapshot, line)
    if line.kind == "whole" or line.role in ("slider", "spinbutton"):
        return await _set_whole(context, aim, value, facts)
    if facts["is_label_button"]:
        return await _set_group(context, aim, value, is_label=True)
    is_upload = files.asks_for_files(line) and files.are_paths(value)
    if line.role == "combobox" or (facts["pops_up"] and line.role not in _GROUPS and not is_upload):
        return await _set_picker(context, aim, value, facts)
    if line.role in COLLECTIONS:
        picked = await dates.in_calendar(context, aim, [line], moments) if moments else None
        return picked or await choice.in_collection(context, line, value)
    if line.role not in ("cell", "gridcell") and (hidden := line.part(await line.script.file_input())):
        await files.set_files(context, hidden, value)
        return goal.UNREADABLE
    if files.asks_for_files(line):
        await files.through_chooser(context, aim, value)
        return goal.UNREADABLE
    if line.role == "button" and facts["looks_like_switch"] and value.strip().lower() in toggles.WORDS:
        return await toggles.set_button(context, aim, toggles.WORDS[value.strip().lower()])
    wants_a_date = moments and _ASKS_FOR_A_MOMENT.match(line.name)
    is_picker = facts["looks_like_picker"] or {"expanded", "collapsed"} & set(line.states) or wants_a_date
    held = [each for each in line.descendants() if each.role in FIELDS | {"checkbox", "switch"}]
    if line.role == "listitem" and [each.name for each in held] in ([""], [line.name]):
        return await _set_member(context, Aim(aim.snapshot, held[0]), value)
    # The menu of an item that has a field of its own holds commands.
    is_item = line.role == "listitem" and not held
    if (line.role == "button" and is_picker) or (is_item and facts["looks_like_picker"]):
        return await _set_picker(context, aim, value, facts)
    return await _set_group(context, aim, value, facts["is_label"])


async def _set_picker(context: ActionContext, aim: Aim, value: str, facts: Facts) -> Goal:
    if (moments := moments_in(value)) and (moments[0].date or aim.line.role == "button"):
        return await dates.set_moments(context, aim, value, moments, facts)
    return await picker.choose(context, aim, value, facts)


async def _set_field(context: ActionContext, aim: Aim, value: str, facts: Facts) -> Goal:
    line = aim.line
    if facts["is_terminal"]:
        raise ComputerError(
            "UNSUPPORTED", f"{line} is a terminal, whose text cannot be replaced", "type into it"
        )
    if facts["is_proxy"]:
        return await fields.set_proxy(context, aim, value)
    if "multiline" in line.states and line.role != "combobox":
        text.check_editable(line, value)
        return await fields.set_text(context, aim, value, is_last=True)
    if (moments := moments_in(value)) and "password" not in line.states and line.role != "spinbutton":
        return await dates.set_moments(context, aim, value, moments, facts)
    chooses = (
        line.suggests
        or facts["chosen"]
        or "readonly" in line.states
        or ("\n" in value and (facts["takes_tags"] or _ASKS_FOR_TAGS.search(line.name)))
    )
    if chooses and (value or facts["chosen"]):
        return await picker.choose(context, aim, value, facts)
    text.check_editable(line, value)
    if (
        not facts["is_ready"]
        and len(value) > 2
        and len(boxes := await fields.siblings(aim)) > 2
        and boxes[0] is line
    ):
        if facts["takes_one_character"]:
            return await fields.set_boxes(context, aim, boxes, value)
        return await fields.set_narrow(context, aim, boxes, value)
    if line.role in ("slider", "spinbutton") and value:
        value = numbers.number_for(line, value, facts["limits"])
    typed = await fields.set_text(context, replace(aim, is_ready=facts["is_ready"]), value, is_last=True)
    return await picker.choose_if_offered(context, aim, value, facts, typed)


async def _set_whole(context: ActionContext, aim: Aim, value: str, facts: Facts) -> Goal:
    line = aim.line
    text.check_editable(line, value)
    if line.role == "slider" and value.endswith("%") and not any(facts["limits"]):
        return await numbers.slide_to(context, aim, value)
    if any(facts["limits"]) and numbers.is_label(line, value):
        return await numbers.step_to_label(context, aim, value)
    if line.role in ("slider", "spinbutton"):
        value = numbers.number_for(line, value, facts["limits"])
    if line.value == value:
        return goal.value(line, value)
    if line.kind != "whole":
        return await numbers.step_to(context, aim, value)
    if facts["is_drawn_apart"]:
        return await numbers.jump_to(context, aim, value, facts["step"])
    value = await line.script.normal_value(value.strip())
    await context.prepare()
    await context.run(line.script.set_whole(value))
    return goal.value(line, value)


async def _set_group(context: ActionContext, aim: Aim, value: str, is_label: bool) -> Goal | None:
    """A group, a cell or a caption stands for the one widget that its controls make up."""
    line, moments = aim.line, moments_in(value)
    is_caption = line.role in ("text", "heading") or is_label
    if len(line.name) > _LONGEST_CAPTION if is_caption else line.role not in _GROUPS:
        raise _valueless(aim)
    if line.side:
        await spot_of(context, aim)
    now = await context.look()
    members, is_its_section = await _members(now, line, is_caption, value)
    own_fields = _fields_in(members)
    controls = [each for each in members if each.has_ref and not each.folded]
    offered = options.among(controls, value)
    boxes = [each for each in controls if each.role in CHECKABLE]
    # A field among them only filters them, or belongs to one.
    if len(boxes) > 1 and value and all(options.labelled(boxes, label) for label in value.splitlines()):
        return await choice.among(context, Aim(now, line), boxes, value)
    if moments and len(own_fields) > 1 and all(each.role == "spinbutton" for each in own_fields):
        return await date_parts.in_segments(context, Aim(now, line), own_fields, moments)
    if (ends := _NUMBER_RANGE.fullmatch(value)) and [each.role for each in own_fields] == ["slider"] * 2:
        return await _set_thumbs(context, own_fields, ends.groups())
    if len(moments) == 1 and (parts := date_parts.named_parts(own_fields)):
        return await date_parts.in_fields(context, Aim(now, line), parts, moments[0])
    if len(own_fields) > 2 and len(await own_fields[0].script.sibling_fields()) == len(own_fields):
        return await fields.set_boxes(context, Aim(now, line), own_fields, value)
    if (
        line.role in ("cell", "gridcell")
        and not own_fields
        and not any(each.role in CHECKABLE for each in members)
    ):
        return await _set_cell(context, aim, value)
    may_be_calendar = moments and (not own_fields or len(members) > _DAYS_IN_A_MONTH)
    if may_be_calendar and (
        picked := await dates.in_calendar(context, Aim(now, line), [line, *members], moments)
    ):
        return picked
    if (
        value.isdigit()
        and not (own_fields or options.labelled(offered, value))
        and (stars := ratings.drawn_alike(members))
    ):
        return await ratings.rate(context, Aim(now, line), stars, int(value))
    # What lies in a field is a part of it.
    only = [each for each in own_fields if each.parent not in own_fields] or offered
    is_own = len(only) == 1 and (is_label or is_its_section or _may_stand_for(line, only[0], members))
    is_own = is_own or (len(only) == 1 and await _is_caption_over(line, only[0]))
    if is_own or len(own_fields) == len(moments) == 2:
        return await _set_member(context, Aim(now, only[0]), value)
    if files.are_paths(value) and not any(each.name == value for each in offered):
        await files.drop(context, Aim(now, line), value)
        return goal.UNREADABLE
    if len(offered) > 1 and not own_fields:
        return await choice.among(context, Aim(now, line), offered, value)
    raise _valueless(aim)


async def _set_member(context: ActionContext, aim: Aim, value: str) -> Goal | None:
    check_actionable(aim.snapshot, aim.line, "set_value")
    context.aim_at(aim.snapshot, aim.line)
    return await set_value(context, aim, value)


async def _set_thumbs(context: ActionContext, thumbs: list[Line], ends: tuple[str, ...]) -> Goal:
    """Neither can pass the other, so the one in front moves first."""
    context.pins += tuple(each.place for each in thumbs if each.place)
    goes_up = float(ends[0]) > numbers.number_in(thumbs[0])
    goals = []
    for thumb, end in list(zip(thumbs, ends, strict=True))[:: -1 if goes_up else 1]:
        now = await context.look()
        live = now.at(thumb.place) or thumb
        check_actionable(now, live, "set_value")
        goals.append(await _set_whole(context, Aim(now, live), end, await live.script.facts()))
    return goal.UNREADABLE if goal.UNREADABLE in goals else numbers.holding_both(thumbs, ends)


def _fields_in(lines: list[Line]) -> list[Line]:
    return [each for each in lines if each.role in FIELDS or each.kind == "file"]


async def _members(now: Snapshot, line: Line, is_caption: bool, value: str) -> tuple[list[Line], bool]:
    """Those after a caption, or past a toolbar its section's one field. Whether they are that field."""
    members = [own for own in map(now.line_of(line), await line.script.members()) if own]
    # A rich editor may have its text in a frame.
    framed = [each.children for each in members if each.kind == "frame"]
    members += [own[0] for own in framed if len(own) == 1 and own[0].kind == "text"]
    controls = [each for each in members if each.has_ref]
    may_be_picker = len(controls) == 1 and line.role != "heading"
    is_bar = all(each.role in ("button", "link") for each in controls) and not may_be_picker
    if not (is_caption and is_bar) or value.isdigit() or options.labelled(controls, value):
        return members, False
    section = [own for own in map(now.line_of(line), await line.script.section()) if own]
    own, captions = _fields_in(section), {each.name for each in section if each.role == "text"}
    is_unlabelled = own and (
        not own[0].name or ("multiline" in own[0].states and own[0].name not in captions)
    )
    return (own, True) if len(own) == 1 and is_unlabelled else (members, False)


async def _is_caption_over(caption: Line, field: Line) -> bool:
    """Of a field that has only its placeholder for a name."""
    if not (caption.area and field.area and field.kind == "text"):
        return False
    (left, top, _, height), (x, y, *_) = caption.area, field.area
    is_over = abs(x - left) < _WIDEST_GAP and 0 <= y - top - height + 1 < _WIDEST_GAP
    return is_over and (await field.script.facts())["format"].strip() == field.name


def _may_stand_for(group: Line, control: Line, members: list[Line]) -> bool:
    """Plain text does not stand for a field that shows another name, as a label or in itself."""
    name = normalise(control.name)
    is_shown = control.kind == "text" or any(
        each.role == "text" and normalise(each.name) == name for each in members
    )
    return (
        group.role != "text"
        or control.role == "button"
        or name in ("", normalise(group.name))
        or not is_shown
    )


async def _set_cell(context: ActionContext, aim: Aim, value: str) -> Goal:
    cell = aim.line
    if cell.role != "gridcell" and cell.folded:
        raise _valueless(aim)
    if cells.text_of(cell) == value:
        return goal.reading(cell, "exact", value, cells.text_of)
    editor = await cells.open_editor(context, aim)
    context.pins += (editor.line.place,) if editor.line.place else ()
    held = editor.line.value or ""
    has_own_format = moments_in(value) and re.search(r"\d{4}|\d/\d", held) and not moments_in(held)
    if editor.line.kind == "text" and not (editor.line.suggests or has_own_format):
        await text.edit(context, editor, value, replaces=True)
    else:
        with cells.unless_closed():
            await set_value(context, editor, value)
    return await cells.commit(context, cell, editor.line, value)


def _valueless(aim: Aim) -> ComputerError:
    """A label is easily named in place of its field."""
    name = normalise(aim.line.name)
    controls = [line for line in aim.snapshot.lines.values() if line.role in FIELDS]
    meant = [aim.snapshot.export(line) for line in controls if name and name in normalise(line.name)][:5]
    advice = "choose a candidate" if meant else "click it instead"
    return ComputerError("NOT_ACTIONABLE", f"{aim.line} has no value to set", advice).amend(candidates=meant)
