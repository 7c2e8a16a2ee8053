"""An action on a page: find the target, deliver, and conclude."""

import asyncio
import time
from typing import Any

from ...model.choosing import Intent
from ...model.elements import Outcome
from ...model.errors import ComputerError, invalid
from ...model.keys import parse_chords, parse_modifiers
from ...model.patterns import is_scope
from ...model.surface import Act, PointTarget
from .acting import drag, keys, named, page_tool, pointer, scrolling, text
from .acting.aftermath import conclude
from .acting.aim import Aim
from .acting.context import ActionContext
from .acting.goal import Goal
from .acting.guard import check_approved, check_secrets
from .pages.connection import Gone, Interrupted
from .pages.document import Document
from .pages.pdf import Pdf
from .pages.refs import Place
from .pages.tabs import Tabs
from .pages.tools import PageTools
from .reading.settle import next_change
from .reading.target import ResolvedScope, check_actionable
from .widgets import cells, menus, prompt, reveal, value

_INTENTS: dict[str, Intent] = {
    "type": "edit",
    "select_text": "edit",
    "set_value": "set_value",
    "scroll": "point",
}
_FINISHING_S = 4
_WORTH_WAITING = ("ELEMENT_NOT_FOUND", "NOT_ACTIONABLE")


async def act(tabs: Tabs, request: Act) -> Outcome:
    action = _prepared(request.action)
    scope = ResolvedScope.of(tabs, request.within, request.target)
    is_blind = request.target is None or isinstance(request.target, PointTarget)
    if (
        is_blind
        and request.within
        and is_scope(request.within)
        and tabs.known(request.within) is not scope.tab
    ):
        # What was meant for a pop-up must not land in the page behind it.
        raise tabs.known(request.within).not_found()
    context = ActionContext(scope, request.expect, request.timeout_ms)
    context.approved, context.checks_once = request.approved, request.check_once
    context.goes_on = request.typed_into is not None
    try:
        if action["do"] == "named" and not (request.target or scope.root):
            return await conclude(context, await named.change_page(context, action["name"], action["bounds"]))
        await tabs.bring_forward(tabs.use(scope.tab))
        await scope.tab.check_answers(context.timeout_s)
        await scope.tab.hear_work()
        async with scope.tab.scrolling:
            with scope.tab.acted_in(), scope.tab.reposts.acting(request.approved, bool(scope.tab.prompt)):
                return await conclude(context, await _deliver_when_ready(context, request, action))
    except asyncio.CancelledError:
        # The keys or the press under way must end before the next action's begin.
        await tabs.events.until(lambda: not context.is_sending, _FINISHING_S)
        # A guard that stayed would hold back the next action's input.
        for place in context.pins:
            if isinstance(place.part, Document):
                tabs.events.start(place.part.script.drop_guard())
        raise
    except ComputerError as error:
        raise error.amend(sent="yes") if context.log.route else error from None
    except (Gone, Interrupted):
        if context.log.route:
            return await conclude(context, None)
        if context.tab.ending:
            raise context.tab.not_found() from None
        message = f"{context.tab.ref} was replaced, or opened a dialog, before anything was sent"
        raise ComputerError("LOCATOR_FAILED", message, "observe again, then choose the target") from None


def _prepared(action: dict[str, Any]) -> dict[str, Any]:
    """Refuses what is wrong before the page is touched."""
    ready = dict(action)
    for key in {"text", "value"} & set(action):
        ready[key] = action[key].replace("\r\n", "\n").replace("\r", "\n")
    if "modifiers" in action:
        ready["modifiers"] = parse_modifiers(action["modifiers"])
    if action["do"] == "key":
        if action["hold"]:
            raise invalid("keys cannot be held on a page", "pass modifiers to a click or a drag instead")
        ready["keys"] = parse_chords(action["keys"])
    if action["do"] == "named":
        ready["name"] = action["name"].strip().lower()
    return ready


async def _deliver_when_ready(context: ActionContext, request: Act, action: dict[str, Any]) -> Goal | None:
    """In a batch, the step before may not have had its full effect yet."""
    end = time.monotonic() + context.timeout_s * (request.wait_for_target and request.typed_into is None)
    intent = "point" if action.get("name") == "hover" else _INTENTS.get(action["do"], "press")
    while True:
        try:
            aim = await _take_aim(context, request, intent)
            if intent != "point":
                check_approved(context, aim.snapshot, aim.line)
            await check_secrets(context, aim.line, request.secrets)
            if request.typed_into is not None:
                field = keys.still_focused(aim.snapshot, request.typed_into)
                if not context.tab.prompt:
                    await keys.press_in(context, field, action["keys"])
                    return None
            return await (prompt.deliver if context.tab.prompt else _deliver)(context, aim, action)
        except (ComputerError, Gone) as error:
            is_early = isinstance(error, Gone) or error.failure.code in _WORTH_WAITING
            if context.log.route or not is_early or time.monotonic() >= end:
                await menus.close(context)
                raise
        await next_change(context.tab, min(0.1, end - time.monotonic()))


async def _take_aim(context: ActionContext, request: Act, intent: Intent) -> Aim:
    if request.target is None:
        snapshot = await context.look()
        line = context.scope.top(snapshot)
        if not line.place and intent == "edit" and snapshot.focus and snapshot.focus.kind == "text":
            context.aim_at(snapshot, snapshot.focus)
            return Aim(snapshot, snapshot.focus)
        if not line.place:
            return Aim(snapshot, line)
    elif request.wait_for_target and (located := context.scope.in_last_look(request.target)):
        snapshot, line = located
    else:
        snapshot, line = await reveal.locate(context, request.target, intent)
    check_actionable(snapshot, line, intent)
    context.aim_at(snapshot, line)
    point = (request.target.x, request.target.y) if isinstance(request.target, PointTarget) else None
    return Aim(snapshot, line, point)


async def _deliver(context: ActionContext, aim: Aim, action: dict[str, Any]) -> Goal | None:
    match aim.line.place:
        case Place(part=PageTools()):
            await page_tool.call(context, aim.line, action)
            return None
        case Place(part=Pdf() as pdf) if action.get("name") == "print" and pdf.data:
            return await named.save(context, pdf)
        case Place(part=Pdf()):
            advice = "use computer_read, or save it with the action print"
            raise ComputerError("NOT_ACTIONABLE", f"{aim.line} can only be read", advice)
    match action["do"]:
        case "click":
            return await pointer.click(context, aim, action["button"], action["count"], action["modifiers"])
        case "drag":
            await drag.drag(context, aim, action["to"], action["modifiers"])
            return None
        case "scroll":
            return await scrolling.scroll(context, aim, action["direction"], action["amount"])
        case "type":
            if await cells.only_looks_editable(context, aim):
                message = f"{aim.line} is a grid's cell, and takes no caret"
                raise ComputerError("NOT_ACTIONABLE", message, "use computer_set_value")
            return await text.insert(context, aim, action["text"], action["paste"])
        case "select_text":
            return await text.select(context, aim, action["text"], action["occurrence"], action["caret"])
        case "set_value":
            return await value.set_value(context, aim, action["value"])
        case "key":
            await keys.press_at(context, aim, action["keys"])
            return None
        case _:
            return await named.perform(context, aim, action["name"])
