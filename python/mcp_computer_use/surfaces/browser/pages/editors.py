"""Putting `script/editor_hook.js` into a page's own world, for the editors that a reading has met."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import Any

from ....model.errors import ComputerError
from .bundle import SCRIPTS, bundle
from .connection import Gone
from .document import Document

_GROUP = "computer-use-editors"
_SEARCH_S = 10
_EVENTS = ["wheel", "mouseleave"]
"""Editors listen for these, and do nothing when they carry no movement."""
_LISTENERS_DEPTH = 4
_TELL_OWNER = 'window.dispatchEvent(new CustomEvent("computer-use-owner", { detail: this })) && false'


async def attach_editors(document: Document, hooks: dict[int, list[str]]) -> None:
    """An editor that cannot be reached is left as a field that only passes keys on."""
    for line_id, family in hooks.items():
        with contextlib.suppress(Gone, ComputerError, KeyError):
            await _attach(document, line_id, family)
    await document.send("Runtime.releaseObjectGroup", objectGroup=_GROUP)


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
