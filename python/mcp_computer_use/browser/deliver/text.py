"""Editing and selecting text."""

from ...model.elements import Readback
from ...model.errors import ComputerError, invalid
from .. import goal, guard
from ..document import Refusal
from ..goal import Goal
from ..roles import CONTROLS
from ..snapshot import Line
from ..turn import Turn
from . import keys, pointer
from .aim import Aim, spot_of

_MOST_KEYS = 64
"""A longer text is inserted at once, as an input method would."""
_MOST_LINES = 50
_SECONDS_PER_CHARACTER = 0.0001


async def insert(turn: Turn, aim: Aim, text: str, paste: bool) -> Goal | None:
    line = aim.line
    if line.kind == "text":
        return (await edit(turn, aim, text, replaces=False, paste=paste))[0]
    if line.role in CONTROLS:
        advice = "use computer_set_value" if line.kind or line.value is not None else "choose a text field"
        raise ComputerError("NOT_ACTIONABLE", f"{line} takes no text", advice)
    await keys.focus(turn, aim)
    await guard.check_loose_text(turn, text)
    await turn.note_before()
    # One at a time, so that a call that is cancelled stops typing.
    for character in text:
        await turn.send("input", turn.tab.page.keyboard.type(character))
    return None


def check_editable(line: Line, text: str) -> None:
    if {"readonly", "disabled"} & set(line.states):
        raise ComputerError("NOT_ACTIONABLE", f"{line} is read-only", "choose another field")
    if "\n" in text and "multiline" not in line.states:
        advice = "leave it out; to press Enter afterwards, type with submit=true"
        raise invalid(f"{line} holds one line, and the text has a line break", advice)


async def edit(turn: Turn, aim: Aim, text: str, replaces: bool, paste: bool = False) -> tuple[Goal, bool]:
    """Gives the goal, and whether the field may suggest options."""
    line = aim.line
    check_editable(line, text)
    if aim.point and not replaces:
        await pointer.press(turn, aim)
    elif not aim.point and "focused" not in line.states:
        await _uncovered(turn, aim)
    await turn.note_before()
    try:
        kept = await turn.call(line, "beginEdit", replaces)
    except Refusal as refusal:
        if refusal.failure.code == "NOT_ACTIONABLE":
            # The page has heard of the focus, and may have reacted.
            turn.route = "script"
        raise
    try:
        # After typed line breaks, the browser misplaces the caret of an editable document.
        if text.count("\n") > (0 if kept["is_rich"] else _MOST_LINES) or (text and paste):
            await _paste(turn, line, text)
        elif text:
            await _enter(turn, text, replaces)
        elif replaces:
            await keys.press(turn, [["Delete"]])
    finally:
        has_blocked = await pointer.drop_guard(turn, line)
    if has_blocked:
        advice = (
            "see what it holds; if the focus moves on by design, as in boxes for a code, use computer_key"
        )
        raise ComputerError(
            "VALUE_MISMATCH", f"the focus left {line}, so the rest of the text was held back", advice
        )
    return goal.text(line, kept["head"], text, kept["tail"]), kept["suggests"]


async def _uncovered(turn: Turn, aim: Aim) -> None:
    """Scrolls to the field. One with no area of its own is how editors and pickers take their keys."""
    try:
        await spot_of(turn, aim)
    except ComputerError as error:
        is_tiny = aim.line.area and min(aim.line.area[2:]) <= 4
        if error.failure.code == "STALE_ELEMENT" or not (
            is_tiny or await turn.call(aim.line, "isUnderItsOwnWidget")
        ):
            raise


def _seconds_for(text: str) -> float:
    return 5 + len(text) * _SECONDS_PER_CHARACTER


async def _paste(turn: Turn, line: Line, text: str) -> None:
    is_taken = await turn.script(line, "offerPaste", text)
    turn.route, seconds = "paste", _seconds_for(text)
    if is_taken is False and "\n" in text:
        is_long = text.count("\n") > _MOST_LINES
        await turn.send("paste", turn.call(line, "insertLines", text, is_long, seconds=seconds), seconds)
    elif is_taken is False:
        await turn.send("paste", turn.tab.page.keyboard.insert_text(text), seconds)


async def _enter(turn: Turn, text: str, replaces: bool) -> None:
    keyboard, seconds = turn.tab.page.keyboard, _seconds_for(text)
    if replaces and len(text) > 1 and " " <= text[-1] <= "~":
        # One real key at the end wakes the pages that listen for keys only.
        await turn.send("input", keyboard.insert_text(text[:-1]), seconds)
        await turn.send("input", keyboard.type(text[-1]))
    elif len(text) <= _MOST_KEYS and text.isprintable():
        await turn.send("input", keyboard.type(text), 5 + len(text) / 10)
    else:
        await turn.send("input", keyboard.insert_text(text), seconds)


async def select(turn: Turn, aim: Aim, text: str, occurrence: int | None, caret: str | None) -> Goal:
    line, document = aim.line, aim.snapshot.document
    if "password" in line.states:
        raise ComputerError("UNSUPPORTED", "a password is never searched", "use computer_set_value")
    assert document

    async def call(name: str, *parameters: object) -> str:
        try:
            start, end = await (
                turn.call(line, name, *parameters) if line.place else document.call(name, None, *parameters)
            )
        except Refusal as refusal:
            raise (
                refusal if line.place else refusal.amend(message=f"the page {refusal.failure.message}")
            ) from None
        return f"characters {start} to {end} selected"

    await turn.note_before()
    with turn.in_doubt():
        wanted = await call("selectText", text, occurrence, caret)
    turn.route = "script"

    async def read(_: Line) -> Readback:
        return Readback(kind="exact", wanted=wanted, found=await call("selectedRange"))

    return Goal(line.place, read)
