"""Calling a tool that the page offers."""

import json
from typing import Any

from ....model.errors import ComputerError, invalid
from ....model.lines import cut, quote
from ..pages.connection import Gone
from ..reading.snapshot import Line
from .context import ActionContext


async def call(context: ActionContext, line: Line, action: dict[str, Any]) -> None:
    """What it answers is the page's word, and confirms nothing."""
    tab, tools = context.tab, context.tab.tools
    if action.get("name") != "call":
        raise invalid(f"{line} can only be called", "use computer_action with action=call, and input as JSON")
    assert line.place
    await context.prepare()
    if not (tool := tools.all.get(line.place.id)):
        raise ComputerError("STALE_ELEMENT", f"the page no longer offers {line}", "observe again")
    which = {"toolId": tool["toolId"]} if "toolId" in tool else {"toolName": tool["name"]}
    context.baseline.note_input()
    try:
        with context.in_doubt():
            started = await tab.send(
                "WebMCP.invokeTool", frameId=tool["frameId"], input=action.get("input", {}), **which
            )
    except Gone as error:
        raise invalid(f"the browser did not call {line}: {cut(str(error), 200)}", "observe again") from None
    context.log.append("script")
    key = started["invocationId"]
    await tab.events.until(lambda: key in tools.answers or tab.is_halted(), context.timeout_s)
    match tools.answers.pop(key, None):
        case {"status": "Completed", **rest}:
            context.answer = (
                json.dumps(rest.get("output"), ensure_ascii=False).encode(errors="replace").decode()
            )
        case dict(failure):
            words = failure.get("errorText") or failure.get("exception", {}).get(
                "description", failure["status"]
            )
            message = f"{line} failed, in the page's words: {quote(cut(words.partition(chr(10))[0]))}"
            raise ComputerError("SCRIPT_FAILED", message, "see what it has done before you call it again")
        case None:
            context.is_unanswered = True
