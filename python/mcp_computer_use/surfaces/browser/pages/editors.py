"""Putting `script/editor_hook.js` into a page's own world, for the editors that a reading has met."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator
from typing import Any

from ....model.errors import ComputerError
from .bundle import SCRIPTS, bundle
from .connection import Gone
from .document import Document

_GROUP = "computer-use-editors"
_SEARCH_S = 10
_MOST_TRIES = 4
_BETWEEN_TRIES_S = 1
_EVENTS = ["wheel", "mouseleave"]
"""Editors listen for these, and do nothing when they carry no movement."""
_LISTENERS_DEPTH = 4
_TELL_OWNER = 'window.dispatchEvent(new CustomEvent("computer-use-owner", { detail: this })) && false'


async def attach_editors(document: Document, lines: list[dict[str, Any]]) -> bool:
    """Whether any was tried. One that cannot be reached is left as a field that only passes keys on."""
    # An editor that is built anew may take over the line of one that was reached.
    for reached in document.editor_tries.keys() & {line["id"] for line in lines if "hook" not in line}:
        del document.editor_tries[reached]
    due = [line for line in lines if "hook" in line and _is_due(document.editor_tries[line["id"]])]
    for line in due:
        with contextlib.suppress(Gone, ComputerError, KeyError):
            await _attach(document, line["id"], line["hook"])
        document.editor_tries[line["id"]].append(time.monotonic())
    if due:
        await document.send("Runtime.releaseObjectGroup", objectGroup=_GROUP)
    return bool(due)


def _is_due(tries: list[float]) -> bool:
    """An editor may still be setting itself up."""
    return not tries or (len(tries) < _MOST_TRIES and time.monotonic() > tries[-1] + _BETWEEN_TRIES_S)


async def _attach(document: Document, line_id: int, family: list[str]) -> None:
    async def apply(on: str, function: str, *arguments: object, group: str = _GROUP) -> Any:
        call = {"objectId": on, "functionDeclaration": function, "arguments": arguments, "objectGroup": group}
        return (await document.send("Runtime.callFunctionOn", _SEARCH_S, **call))["result"]

    node = (await document.node(line_id))["backendNodeId"]
    field = (await document.send("DOM.resolveNode", backendNodeId=node, objectGroup=_GROUP))["object"][
        "objectId"
    ]
    if not document.editor_hook:
        source = f"function () {{ return {bundle(SCRIPTS / 'editor_hook.js')} }}"
        document.editor_hook = (await apply(field, source, group="hook"))["objectId"]
    attach = "function (field, family, events) { return this.attach(field, ...family, events) }"
    arguments = {"objectId": field}, {"value": family}
    if root := (await apply(document.editor_hook, attach, *arguments)).get("objectId"):
        async with _listeners_telling_their_owners(document, root):
            await apply(document.editor_hook, attach, *arguments, {"value": _EVENTS})


@contextlib.asynccontextmanager
async def _listeners_telling_their_owners(document: Document, root: str) -> AsyncIterator[None]:
    """Only a breakpoint's condition can see a listener's `this`. It never pauses.

    `Runtime.queryObjects` would find an editor too, but takes seconds, and crashes large pages.
    """
    found = await document.send("DOMDebugger.getEventListeners", objectId=root, depth=_LISTENERS_DEPTH)
    handlers = [each["handler"]["objectId"] for each in found["listeners"] if each["type"] in _EVENTS]
    try:
        await asyncio.gather(
            document.send("Debugger.enable", _SEARCH_S),
            document.send("Debugger.setSkipAllPauses", _SEARCH_S, skip=True),
        )
        for handler in handlers:
            await document.send(
                "Debugger.setBreakpointOnFunctionCall", objectId=handler, condition=_TELL_OWNER
            )
        yield
    finally:
        await document.send("Debugger.disable")
