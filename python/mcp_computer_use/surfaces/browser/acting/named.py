"""The actions of `computer_action`, on a line and on a page."""

import contextlib

from playwright.async_api import ViewportSize

from ....model.elements import Readback
from ....model.errors import ComputerError, invalid
from ....model.geometry import Rect
from ....model.lines import quote
from ..pages.pdf import Pdf
from ..pages.questions import save_pdf
from ..pages.tabs import is_visible
from ..reading.snapshot import Line
from ..reading.target import check_actionable
from . import goal, keys, pointer
from .aim import Aim
from .context import ActionContext
from .goal import Goal

_LINE_ACTIONS = '"hover", "focus", "menu", "expand", "collapse", "press"'
_PRINTING_S = 25


async def perform(context: ActionContext, aim: Aim, name: str) -> Goal | None:
    line = aim.line
    if name == "hover":
        await pointer.hover(context, aim)
    elif name == "menu":
        await pointer.press(context, aim, "right")
    elif not line.place:
        raise invalid(f"the action {quote(name)} needs an element")
    elif name == "focus":
        await context.prepare()
        await context.run(line.script.focus())
        return goal.state(line, "focused")
    elif name in ("expand", "collapse"):
        return await _expand(context, aim, name == "expand")
    elif name in ("press", "click"):
        await context.prepare()
        await context.run(line.script.press())
    else:
        raise invalid(f"{line} has no action {quote(name)}", f"use one of {_LINE_ACTIONS}")
    return None


async def _expand(context: ActionContext, aim: Aim, opens: bool) -> Goal:
    line = next(each for each in [aim.line, *aim.line.ancestors()] if not each.folded)
    if not {"expanded", "collapsed"} & set(line.states) and line.kind != "select":
        raise ComputerError("NOT_ACTIONABLE", f"{line} has nothing to expand", "click it instead")
    if ("expanded" in line.states) != opens:
        if line.kind == "select":
            await context.prepare()
            await context.run(line.script.set_open(opens))
        elif line.role in ("treeitem", "row") and await line.script.focus():
            await context.prepare()
            await keys.press(context, [["ArrowRight" if opens else "ArrowLeft"]])
        elif line.kind == "text":
            await keys.press_at(
                context, Aim(aim.snapshot, line), [["Alt", "ArrowDown"] if opens else ["Escape"]]
            )
        else:
            await pointer.press(context, Aim(aim.snapshot, line))
    return goal.state(line, "expanded", opens)


async def change_page(context: ActionContext, name: str, bounds: Rect | None) -> Goal:
    tab, top = context.tab, Line(role="page")
    if name == "close":
        await tab.stop_script()
        with contextlib.suppress(ComputerError):
            await context.prepare()
        await context.tabs.keep_window(tab)
        context.note_sent("system")
        await tab.close()
        # The page may ask about unsaved work instead.
        return goal.fact(top, "closed", lambda now: now.closed, kind="usual")
    if name == "activate":
        await context.prepare()
        context.note_sent("system")
        await context.tabs.bring_forward(context.tabs.use(tab))

        async def visibility(_: Line) -> Readback:
            # A page with a dialog open answers nothing. The browser has agreed, and shows the dialog.
            is_there = bool(tab.prompt and tab.prompt.dialog) or await is_visible(tab)
            return goal.fact_readback("usual", "active", True, is_there)

        return Goal(None, visibility, is_firm=False)
    if name == "print":
        return await save(context)
    if name == "move" and bounds:
        await context.prepare()
        await context.send(
            "system", tab.page.set_viewport_size(ViewportSize(width=bounds.width, height=bounds.height))
        )
        return goal.reading(top, "exact", f"{bounds.width}x{bounds.height}", _size)
    advice = 'use "activate", "close", "print", or "move" with bounds, whose size becomes the viewport\'s'
    raise ComputerError("UNSUPPORTED", f"a page has no action {quote(name)}", advice)


async def save(context: ActionContext, pdf: Pdf | None = None) -> Goal:
    """That PDF, or the page as one."""
    tab, downloads, snapshot = context.tab, context.tabs.downloads, await context.look()
    check_actionable(snapshot, snapshot.root, "press")
    await context.prepare(snapshot)
    count = len(downloads.all)
    await context.send("system", save_pdf(tab, downloads, tab.title, pdf), _PRINTING_S)
    is_saved = any(each.state == "saved" for each in downloads.all[count:])
    return goal.fact(snapshot.root, "saved as a PDF", lambda _: is_saved)


def _size(page: Line) -> str:
    return "x".join(f"{side:.0f}" for side in (page.area or [])[2:])
