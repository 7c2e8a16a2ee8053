"""Editing and selecting text."""

import asyncio

from ....model.elements import Readback
from ....model.errors import ComputerError, invalid
from ....model.roles import CONTROLS
from ..pages.script import Refusal
from ..pages.tab import Tab
from ..reading.snapshot import Line
from . import goal, guard, keys, pointer
from .aim import Aim, spot_of
from .context import ActionContext
from .goal import Goal

_MOST_KEYS = 64
"""A longer text is inserted at once, as an input method would."""
_COMPOSING = 229
_MOST_LINES = 50
_SECONDS_PER_CHARACTER = 0.0001


async def insert(context: ActionContext, aim: Aim, text: str, paste: bool) -> Goal | None:
    line = aim.line
    if line.kind == "text":
        return await edit(context, aim, text, replaces=False, paste=paste, is_last=True)
    if line.role in CONTROLS:
        advice = "use computer_set_value" if line.kind or line.value is not None else "choose a text field"
        raise ComputerError("NOT_ACTIONABLE", f"{line} takes no text", advice)
    await keys.focus(context, aim)
    await guard.check_loose_text(context, text)
    await context.prepare()
    # One at a time, so that a call that is cancelled stops typing.
    for character in text:
        await context.send("input", context.tab.page.keyboard.type(character))
    return None


def check_editable(line: Line, text: str) -> None:
    if {"readonly", "disabled"} & set(line.states):
        raise ComputerError("NOT_ACTIONABLE", f"{line} is read-only", "choose another field")
    if "\n" in text and "multiline" not in line.states:
        advice = "leave it out; to press Enter afterwards, type with submit=true"
        raise invalid(f"{line} holds one line, and the text has a line break", advice)


async def edit(
    context: ActionContext,
    aim: Aim,
    text: str,
    replaces: bool,
    paste: bool = False,
    is_search: bool = False,
    is_last: bool = False,
) -> Goal:
    line = aim.line
    check_editable(line, text)
    if aim.point and not replaces:
        await pointer.press(context, aim)
    elif not (aim.point or aim.is_ready) and "focused" not in line.states:
        await _uncovered(context, aim)
    await context.prepare(aim.snapshot if aim.is_ready else None)
    try:
        kept = await line.script.begin_edit(replaces)
    except Refusal as refusal:
        if refusal.failure.code == "NOT_ACTIONABLE":
            # The page has heard of the focus, and may have reacted.
            context.note_sent("script")
        raise
    try:
        is_rich = kept["is_rich"] and not kept["is_code"]
        if is_rich:
            # It keeps a selection of its own, and hears of the browser's only later.
            await context.quiet()
            await line.document.script.after_timers()
        # After typed line breaks, the browser misplaces the caret of an editable document.
        if kept["is_code"] or text.count("\n") > (0 if kept["is_rich"] else _MOST_LINES) or (text and paste):
            await _paste(context, line, text)
        elif text and kept["is_rich"] and line.role == "spinbutton":
            # A part of a date draws any text that is inserted, but takes only keys.
            await _enter(context, text, replaces=False)
        elif is_search and len(text) > 1:
            # Some lists open only at a real key.
            await _enter(context, text[:-1], replaces)
            await _enter(context, text[-1], False)
        elif text:
            if is_rich and kept["spans_lines"]:
                # An editor with a model of its own may join its paragraphs only at a key.
                await keys.press(context, [["Delete"]])
            await _enter(context, text, replaces)
        elif replaces:
            await keys.press(context, [["Delete"]])
    finally:
        has_blocked = await pointer.drop_guard(
            context, line, is_last, blurs=replaces and is_tried_without_focus(line)
        )
    if has_blocked:
        advice = (
            "see what it holds; if the focus moves on by design, as in boxes for a code, use computer_key"
        )
        raise ComputerError(
            "VALUE_MISMATCH", f"the focus left {line}, so the rest of the text was held back", advice
        )
    if kept["is_proxy"]:
        return goal.UNREADABLE
    return goal.text(line, kept["head"], text, kept["tail"])


def is_tried_without_focus(line: Line) -> bool:
    return not {"multiline", "password"} & set(line.states)


async def enter_one(context: ActionContext, box: Line, character: str) -> None:
    """The focus may move on with the key, by design."""
    await context.prepare()
    await box.script.begin_edit(True)
    try:
        await context.send("input", context.tab.page.keyboard.type(character))
    finally:
        await pointer.drop_guard(context, box)


async def _uncovered(context: ActionContext, aim: Aim) -> None:
    """Scrolls to the field. One with no area of its own is how editors and pickers take their keys."""
    try:
        await spot_of(context, aim)
    except ComputerError as error:
        is_tiny = aim.line.area and min(aim.line.area[2:]) <= 4
        if error.failure.code == "STALE_ELEMENT" or not (
            is_tiny or await aim.line.script.is_under_its_own_widget()
        ):
            raise


def _seconds_for(text: str) -> float:
    return 5 + len(text) * _SECONDS_PER_CHARACTER


async def _paste(context: ActionContext, line: Line, text: str) -> None:
    seconds, is_long = _seconds_for(text), text.count("\n") > _MOST_LINES
    is_taken = await context.run(line.script.offer_paste(text, is_long, seconds), "paste")
    if is_taken is False and "\n" in text:
        await context.send("paste", line.script.insert_lines(text, is_long, seconds), seconds)
    elif is_taken is False:
        await context.send("paste", context.tab.page.keyboard.insert_text(text), seconds)


async def _enter(context: ActionContext, text: str, replaces: bool) -> None:
    keyboard, seconds = context.tab.page.keyboard, _seconds_for(text)
    if replaces and len(text) > 1 and " " <= text[-1] <= "~":
        await context.send("input", _compose(context.tab, text), seconds)
    elif len(text) <= _MOST_KEYS and text.isprintable():
        await context.send("input", keyboard.type(text), 5 + len(text) / 10)
    else:
        await context.send("input", keyboard.insert_text(text), seconds)


async def _compose(tab: Tab, text: str) -> None:
    """One edit between key events, as an on-screen keyboard sends it. Some pages listen only for keys."""
    session = await tab.session()
    key = {"key": text[-1], "windowsVirtualKeyCode": _COMPOSING}
    await asyncio.gather(
        session.send("Input.dispatchKeyEvent", key | {"type": "rawKeyDown", "key": "Unidentified"}),
        session.send("Input.insertText", {"text": text}),
        session.send("Input.dispatchKeyEvent", key | {"type": "keyUp"}),
    )


async def select(
    context: ActionContext, aim: Aim, text: str, occurrence: int | None, caret: str | None
) -> Goal:
    line, document = aim.line, aim.snapshot.document
    if "password" in line.states:
        raise ComputerError("UNSUPPORTED", "a password is never searched", "use computer_set_value")
    assert document
    script = line.script if line.place else document.script.on(None)
    await context.prepare()
    with context.in_doubt():
        wanted = await script.select_text(text, occurrence, caret)
    context.note_sent("script")

    async def read(_: Line) -> Readback:
        found = await script.selected_range()
        # A page may turn the selection into a mark of its own.
        is_firm = found == wanted or line.kind == "text"
        return Readback(kind="exact" if is_firm else "usual", wanted=_told(wanted), found=_told(found))

    return Goal(line.place, read)


def _told(selection: list[int]) -> str:
    return "characters {} to {} selected".format(*selection)
