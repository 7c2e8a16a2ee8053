"""Answering a dialog that the browser draws itself."""

from typing import Any

from ....model.errors import ComputerError, invalid
from ..acting import goal
from ..acting.aim import Aim
from ..acting.context import ActionContext
from ..acting.goal import Goal
from ..acting.guard import check_approved
from ..acting.text import check_editable
from ..pages.prompts import ACCEPT, DISMISS, FIELD, Prompt
from ..pages.refs import Place
from .files import files_named


async def deliver(context: ActionContext, aim: Aim, action: dict[str, Any]) -> Goal | None:
    prompt, line = aim.snapshot.prompt, aim.line
    if not prompt:
        raise ComputerError(
            "NOT_ACTIONABLE", f"{context.tab.ref} has just opened a dialog", "observe, to see it"
        )
    line_id = line.place.id if line.place else None
    is_press = action["do"] == "click" or action.get("name") in ("press", "click")
    if action["do"] in ("type", "set_value") and line_id == FIELD:
        text = action["text" if action["do"] == "type" else "value"]
        check_editable(line, text)
        await context.prepare()
        context.note_sent("system")
        prompt.text = text if action["do"] == "set_value" or prompt.is_untouched else prompt.text + text
        prompt.is_untouched = False
        return goal.value(line, prompt.text)
    if is_press and line_id in (ACCEPT, DISMISS):
        await _answer(context, prompt, line_id == ACCEPT)
    elif action.get("keys") in ([["Enter"]], [["Escape"]]):
        accepts = action["keys"] == [["Enter"]] and line_id != DISMISS
        if button := aim.snapshot.at(Place(context.tab, prompt, ACCEPT if accepts else DISMISS)):
            check_approved(context, aim.snapshot, button)
        await _answer(context, prompt, accepts)
    else:
        advice = "click one of its buttons, set its field, or press enter or escape"
        raise ComputerError(
            "NOT_ACTIONABLE", f"the modal {aim.snapshot.modal()} takes only an answer", advice
        )
    return None


async def _answer(context: ActionContext, prompt: Prompt, accepts: bool) -> None:
    files = files_named(context, prompt.text, prompt.takes_several) if accepts and prompt.takes_files else []
    if accepts and prompt.takes_files and not files:
        raise invalid("no file is named", "set File name to a path first")
    await context.prepare()
    context.tab.prompt = None
    await context.send("system", prompt.answer(accepts, files))
