"""Running the caller's own script, in the page's own world."""

import contextlib
from typing import Any

from ....model.errors import ComputerError
from ....model.lines import one_line
from ....model.surface import RefTarget
from ..pages.connection import Gone, Interrupted
from ..pages.document import Document
from ..reading.target import ResolvedScope

_MOST_CHARS = 2_000_000
"""Far more than a reply holds, since most of it may be a blob that the firewall takes out."""
_GROUP = "computer-use-evaluate"
_CALL_AND_SERIALISE = """async function (most, value, ...target) {
  value = await (typeof value === "function" ? value(...target) : value);
  const plain = (_, each) => {
    if (each instanceof Node) return each.outerHTML ?? each.textContent;
    if (each instanceof Map || each instanceof Set || each instanceof NodeList) return [...each];
    const isBytes = [Uint8Array, Uint8ClampedArray, ArrayBuffer, Blob].some((kind) => each instanceof kind);
    if (isBytes) return `[binary removed: ${each.byteLength ?? each.size} bytes]`;
    const isOdd = typeof each === "bigint" || (typeof each === "number" && !isFinite(each));
    return isOdd || each instanceof Error ? String(each) : each;
  };
  const json = JSON.stringify(value, plain) ?? "undefined";
  return [json.slice(0, most).toWellFormed(), json.length];
}"""


async def evaluate(
    scope: ResolvedScope, script: str, target: RefTarget | None, timeout_ms: int
) -> tuple[str, list[str]]:
    """The value as JSON, and notes."""
    tab = scope.tab
    scope.check_open_to_us()
    if tab.prompt:
        raise ComputerError("NOT_ACTIONABLE", f"{tab.ref} has a dialog open", "observe, then answer it")
    place = (await scope.locate(target, "point"))[1].place if target else None
    session = await tab.session()

    async def run() -> Any:
        group = {"objectGroup": _GROUP}
        if place and isinstance(place.part, Document):
            node = {"backendNodeId": (await place.part.node(place.id))["backendNodeId"]}
            send = place.part.session.send
            this = (await send("DOM.resolveNode", node | group))["object"]
            source = {
                "functionDeclaration": f"async function () {{ return (\n{script.rstrip().rstrip(';')}\n) }}"
            }
            answer = await send(
                "Runtime.callFunctionOn",
                source | group | {"objectId": this["objectId"], "awaitPromise": True},
            )
        else:
            send = session.send
            this = (await send("Runtime.evaluate", {"expression": "({})"} | group))["result"]
            answer = await send(
                "Runtime.evaluate", {"expression": script, "replMode": True, "userGesture": True} | group
            )
        arguments = [{"value": _MOST_CHARS}, _argument(_result(answer)), *[_argument(this)] * bool(place)]
        call = {
            "functionDeclaration": _CALL_AND_SERIALISE,
            "objectId": this["objectId"],
            "arguments": arguments,
        }
        answer = await send(
            "Runtime.callFunctionOn",
            call | {"awaitPromise": True, "returnByValue": True, "userGesture": True},
        )
        tab.events.start(send("Runtime.releaseObjectGroup", group))
        return _result(answer)["value"]

    try:
        json, length = await tab.ask(run(), max(timeout_ms, 100) / 1000)
    except Interrupted:
        return "undefined", ["it opened a dialog, so its value is lost; observe, then answer that"]
    except Gone:
        raise _failed("the page was replaced or closed while it ran") from None
    except ComputerError as error:
        if error.failure.code != "NOT_RESPONDING":
            raise
        with contextlib.suppress(Gone):
            await tab.stop_script()
        raise _failed(f"it did not finish within {timeout_ms} ms") from None
    return one_line(json), [f"the whole value has {length} characters"] * (length > _MOST_CHARS)


def _argument(remote: dict[str, Any]) -> dict[str, Any]:
    return {key: remote[key] for key in ("objectId", "value", "unserializableValue") if key in remote}


def _result(answer: dict[str, Any]) -> Any:
    if thrown := answer.get("exceptionDetails"):
        error = thrown.get("exception", {})
        raise _failed(
            str(error.get("description", error.get("value", thrown["text"]))).split("\n    at ")[0][:1000]
        )
    return answer["result"]


def _failed(cause: str) -> ComputerError:
    return ComputerError("SCRIPT_FAILED", cause, "see what it has done before you run it again", "yes")
