"""An action on a page: find the target, deliver, and conclude."""

import asyncio
import time
from typing import Any

from ..model.elements import Outcome
from ..model.errors import ComputerError, invalid
from ..model.keys import parse_chords, parse_modifiers
from ..model.patterns import is_scope
from ..model.surface import Act, PointTarget
from .deliver import keys, menus, named, pointer, prompt, scrolling, text, value
from .deliver.aim import Aim
from .document import Document
from .goal import Goal
from .guard import check_approved, check_secrets
from .settle import next_change
from .tab import Gone, Interrupted
from .tabs import Tabs
from .target import Intent, Setting, check_actionable
from .turn import Turn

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
    setting = Setting.of(tabs, request.within, request.target)
    is_blind = request.target is None or isinstance(request.target, PointTarget)
    if (
        is_blind
        and request.within
        and is_scope(request.within)
        and tabs.known(request.within) is not setting.tab
    ):
        # What was meant for a pop-up must not land in the page behind it.
        raise tabs.known(request.within).not_found()
    turn = Turn(setting, request.expect, request.timeout_ms)
    turn.approved, turn.is_hasty = request.approved, request.hasty
    try:
        if action["do"] == "named" and not (request.target or setting.root):
            return await turn.conclude(await named.change_page(turn, action["name"], action["bounds"]))
        await tabs.bring_forward(tabs.use(setting.tab))
        await setting.tab.check_answers(turn.timeout_s)
        with setting.tab.acted_in(), setting.tab.reposts.acting(request.approved, bool(setting.tab.prompt)):
            return await turn.conclude(await _deliver_patiently(turn, request, action))
    except asyncio.CancelledError:
        # The keys or the press under way must end before the next action's begin.
        await tabs.pulse.until(lambda: not turn.is_sending, _FINISHING_S)
        # A guard that stayed would hold back the next action's input.
        for place in turn.pins:
            if isinstance(place.part, Document):
                tabs.pulse.start(place.part.call("dropGuard"))
        raise
    except ComputerError as error:
        raise error.amend(sent="yes") if turn.route else error from None
    except (Gone, Interrupted):
        if turn.route:
            return await turn.conclude(None)
        if turn.tab.ending:
            raise turn.tab.not_found() from None
        message = f"{turn.tab.ref} was replaced, or opened a dialog, before anything was sent"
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


async def _deliver_patiently(turn: Turn, request: Act, action: dict[str, Any]) -> Goal | None:
    """In a batch, the step before may not have had its full effect yet."""
    end = time.monotonic() + turn.timeout_s * request.patient
    intent = "point" if action.get("name") == "hover" else _INTENTS.get(action["do"], "press")
    while True:
        try:
            aim = await _take_aim(turn, request, intent)
            if intent != "point":
                check_approved(turn, aim.snapshot, aim.line)
            await check_secrets(turn, aim.line, request.secrets)
            return await (prompt.deliver if turn.tab.prompt else _deliver)(turn, aim, action)
        except (ComputerError, Gone) as error:
            is_early = isinstance(error, Gone) or error.failure.code in _WORTH_WAITING
            if turn.route or not is_early or time.monotonic() >= end:
                await menus.close(turn)
                raise
        await next_change(turn.tab, min(0.1, end - time.monotonic()))


async def _take_aim(turn: Turn, request: Act, intent: Intent) -> Aim:
    if request.target is None:
        snapshot = await turn.look()
        line = turn.setting.top(snapshot)
        if not line.place and intent == "edit" and snapshot.focus and snapshot.focus.kind == "text":
            turn.aim_at(snapshot, snapshot.focus)
            return Aim(snapshot, snapshot.focus)
        if not line.place:
            return Aim(snapshot, line)
    else:
        snapshot, line = await menus.locate(turn, request.target, intent)
    check_actionable(snapshot, line, intent)
    turn.aim_at(snapshot, line)
    point = (request.target.x, request.target.y) if isinstance(request.target, PointTarget) else None
    return Aim(snapshot, line, point)


async def _deliver(turn: Turn, aim: Aim, action: dict[str, Any]) -> Goal | None:
    match action["do"]:
        case "click":
            return await pointer.click(turn, aim, action["button"], action["count"], action["modifiers"])
        case "drag":
            return await pointer.drag(turn, aim, action["to"], action["modifiers"])
        case "scroll":
            return await scrolling.scroll(turn, aim, action["direction"], action["amount"])
        case "type":
            return await text.insert(turn, aim, action["text"], action["paste"])
        case "select_text":
            return await text.select(turn, aim, action["text"], action["occurrence"], action["caret"])
        case "set_value":
            return await value.set_value(turn, aim, action["value"])
        case "key":
            await keys.press_at(turn, aim, action["keys"])
            return None
        case _:
            return await named.perform(turn, aim, action["name"])
