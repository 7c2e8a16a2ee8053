"""Answering a dialog that the browser draws itself."""

from typing import Any

from ....model.errors import ComputerError, invalid
from ..acting import goal
from ..acting.aim import Aim
from ..acting.context import ActionContext
from ..acting.goal import Goal
from ..acting.guard import check_approved
from ..acting.text import check_editable
from ..pages.prompts import ACCEPT, DISMISS, Prompt
from ..pages.refs import Place
from .files import files_for

_ANSWERING_S = 30
"""A long page takes a while to print."""


async def deliver(context: ActionContext, aim: Aim, action: dict[str, Any]) -> Goal | None:
    prompt, line = aim.snapshot.prompt, aim.line
    if not prompt:
        raise ComputerError(
            "NOT_ACTIONABLE", f"{context.tab.ref} has just opened a dialog", "observe, to see it"
        )
    line_id = line.place.id if line.place else 0
    is_press = action["do"] == "click" or action.get("name") in ("press", "click")
    if action["do"] in ("type", "set_value") and (field := prompt.field_at(line_id)):
        text = action["text" if action["do"] == "type" else "value"]
        check_editable(line, text)
        await context.prepare()
        context.note_sent("system")
        field.text = text if action["do"] == "set_value" or field.is_untouched else field.text + text
        field.is_untouched, prompt.focus = False, line_id
        if field.state == "password":
            return goal.reading(line, "length", str(len(field.text)), lambda _: str(len(field.text)))
        return goal.value(line, field.text)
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
    texts = [field.text for field in prompt.fields]
    if accepts and prompt.kind == "file":
        texts = await files_for(context, prompt, texts[0])
    if accepts and prompt.kind in ("file", "print", "save") and not "".join(texts).strip():
        raise invalid("no file is named", "set File name first")
    await context.prepare()
    context.tab.prompt = None
    await context.send("system", prompt.answer(accepts, texts), _ANSWERING_S)
