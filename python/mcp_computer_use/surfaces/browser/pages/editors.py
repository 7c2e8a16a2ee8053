"""Putting `script/editor_hook.js` into a page's own world, for the editors that a reading has met."""

import contextlib
from typing import Any

from ....model.errors import ComputerError
from .bundle import SCRIPTS, bundle
from .connection import Gone
from .document import Document

_GROUP = "computer-use-editors"
_SEARCH_S = 10


async def attach_editors(document: Document, hooks: dict[int, list[str]]) -> None:
    """An editor that cannot be reached is left as a field that only passes keys on."""

    async def apply(on: str, function: str, *arguments: object, **options: object) -> Any:
        answer = await document.send(
            "Runtime.callFunctionOn",
            _SEARCH_S,
            objectId=on,
            functionDeclaration=function,
            arguments=arguments,
            **options,
        )
        return answer["result"]

    async def search_objects(hook: str) -> None:
        prototype = await apply(hook, "function () { return Object.prototype }", objectGroup=_GROUP)
        found = await document.send(
            "Runtime.queryObjects", _SEARCH_S, prototypeObjectId=prototype["objectId"], objectGroup=_GROUP
        )
        await apply(hook, "function (all) { this.sift(all) }", {"objectId": found["objects"]["objectId"]})

    has_searched = False
    for line_id, family in hooks.items():
        with contextlib.suppress(Gone, ComputerError, KeyError):
            node = (await document.node(line_id))["backendNodeId"]
            field = (await document.send("DOM.resolveNode", backendNodeId=node, objectGroup=_GROUP))[
                "object"
            ]["objectId"]
            if not document.editor_hook:
                source = f"function () {{ return {bundle(SCRIPTS / 'editor_hook.js')} }}"
                document.editor_hook = (await apply(field, source, objectGroup="hook"))["objectId"]
            attach = (
                "function (field, family) { return this.attach(field, ...family) }",
                {"objectId": field},
                {"value": family},
            )
            if (await apply(document.editor_hook, *attach))["value"] is True and not has_searched:
                has_searched = True
                await search_objects(document.editor_hook)
                await apply(document.editor_hook, *attach)
    await document.send("Runtime.releaseObjectGroup", objectGroup=_GROUP)
