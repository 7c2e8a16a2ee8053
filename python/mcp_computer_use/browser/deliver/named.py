"""The actions of `computer_action`, on a line and on a page."""

import contextlib

from playwright.async_api import ViewportSize

from ...model.elements import Readback
from ...model.errors import ComputerError, invalid
from ...model.geometry import Rect
from ...model.lines import quote
from .. import goal
from ..goal import Goal
from ..snapshot import Line
from ..tabs import is_visible
from ..turn import Turn
from . import keys, pointer
from .aim import Aim

_LINE_ACTIONS = '"hover", "focus", "menu", "expand", "collapse", "press"'


async def perform(turn: Turn, aim: Aim, name: str) -> Goal | None:
    line = aim.line
    if name == "hover":
        await pointer.hover(turn, aim)
    elif name == "menu":
        await pointer.press(turn, aim, "right")
    elif not line.place:
        raise invalid(f"the action {quote(name)} needs an element")
    elif name == "focus":
        await turn.script(line, "focus")
        return goal.state(line, "focused")
    elif name in ("expand", "collapse"):
        return await _expand(turn, aim, name == "expand")
    elif name in ("press", "click"):
        await turn.script(line, "press")
    else:
        raise invalid(f"{line} has no action {quote(name)}", f"use one of {_LINE_ACTIONS}")
    return None


async def _expand(turn: Turn, aim: Aim, opens: bool) -> Goal:
    line = next(each for each in [aim.line, *aim.line.ancestors()] if not each.folded)
    if not {"expanded", "collapsed"} & set(line.states) and line.kind != "select":
        raise ComputerError("NOT_ACTIONABLE", f"{line} has nothing to expand", "click it instead")
    if ("expanded" in line.states) != opens:
        if line.kind == "select":
            await turn.script(line, "setOpen", opens)
        elif line.role in ("treeitem", "row") and await turn.call(line, "focus"):
            await turn.note_before()
            await keys.press(turn, [["ArrowRight" if opens else "ArrowLeft"]])
        elif line.kind == "text":
            await keys.press_at(
                turn, Aim(aim.snapshot, line), [["Alt", "ArrowDown"] if opens else ["Escape"]]
            )
        else:
            await pointer.press(turn, Aim(aim.snapshot, line))
    return goal.state(line, "expanded", opens)


async def change_page(turn: Turn, name: str, bounds: Rect | None) -> Goal:
    tab, top = turn.tab, Line(role="page")
    if name == "close":
        await tab.stop_script()
        with contextlib.suppress(ComputerError):
            await turn.note_before()
        await turn.tabs.keep_window(tab)
        turn.route = "system"
        await tab.close()
        # The page may ask about unsaved work instead.
        return goal.fact(top, "closed", lambda now: now.closed, kind="likely")
    if name == "activate":
        await turn.sending("system")
        await turn.tabs.bring_forward(turn.tabs.use(tab))

        async def visibility(_: Line) -> Readback:
            # A page with a dialog open answers nothing. The browser has agreed, and shows the dialog.
            is_there = bool(tab.prompt and tab.prompt.is_blocking) or await is_visible(tab)
            return goal.fact_readback("likely", "active", True, is_there)

        return Goal(None, visibility, is_firm=False)
    if name == "move" and bounds:
        await turn.note_before()
        await turn.send(
            "system", tab.page.set_viewport_size(ViewportSize(width=bounds.width, height=bounds.height))
        )
        return goal.reading(top, "exact", f"{bounds.width}x{bounds.height}", _size)
    advice = 'use "activate", "close", or "move" with bounds, whose size becomes the viewport\'s'
    raise ComputerError("UNSUPPORTED", f"a page has no action {quote(name)}", advice)


def _size(page: Line) -> str:
    return "x".join(f"{side:.0f}" for side in (page.area or [])[2:])
