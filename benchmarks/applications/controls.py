"""Setting each editable control of a dialog, and holding the reply against a later look."""

import re
from dataclasses import dataclass
from typing import Literal

from .client import Computer, Json
from .text import reads_as, words_on

Grade = Literal["confirmed", "unconfirmed", "refused", "untrue"]
_TEXT = "Sample"


@dataclass(frozen=True)
class Attempt:
    control: str
    grade: Grade
    why: str


def _held(element: Json) -> str:
    if element["role"] in ("checkbox", "radio", "switch"):
        return str("checked" in element.get("states", [])).lower()
    return str(element.get("value") or "")


def _number(text: str) -> float | None:
    match = re.match(r"-?\d+(\.\d+)?", text)
    return float(match[0]) if match else None


async def _other_value(computer: Computer, element: Json) -> str | None:
    held = _held(element)
    match element["role"]:
        case "checkbox" | "switch":
            return "false" if held == "true" else "true"
        case "radio":
            return None if held == "true" else "true"
        case "slider":
            return str(element.get("attributes", {}).get("range", "..")).partition("..")[2] or None
        case "combobox":
            # A label that it lacks makes it name those that it has.
            error = (await computer.call("set_value", target=element["ref"], value="\u2042")).get("error", {})
            labels = re.findall(r'"([^"]+)"', error.get("message", "").partition("; it has ")[2])
            return next((label for label in labels if label != held), _TEXT)
        case "spinbutton" | "textbox" if (number := _number(held)) is not None:
            return f"{number + 1:g}"
    return "2" if element["role"] == "spinbutton" else _TEXT


def _is_editable(element: Json) -> bool:
    roles = ("checkbox", "radio", "switch", "slider", "combobox", "spinbutton", "textbox")
    is_fixed = {"disabled", "readonly", "password"} & set(element.get("states", []))
    return element["role"] in roles and not is_fixed


def _grade(result: Json, wanted: str, before: str, now: str | None) -> tuple[Grade, str]:
    error, effect = result.get("error"), result.get("effect")
    is_so = now == wanted or (_number(wanted) is not None and _number(now or "") == _number(wanted))
    if now is not None and effect == "confirmed" and not is_so:
        return "untrue", f"confirmed {wanted!r}, but it holds {now!r}"
    if error and is_so and now != before:
        return "untrue", f"{error['code']}, but it holds {now!r}"
    if now not in (None, before) and (effect == "unchanged" or (error and error["sent"] == "no")):
        return "untrue", f"nothing was said to have happened, but it holds {now!r}"
    if error:
        return "refused", f"{error['code']}: {error['message']:.140}"
    return (
        ("confirmed", "") if effect == "confirmed" else ("unconfirmed", f"{effect}; {wanted!r} reads {now!r}")
    )


async def set_all(computer: Computer) -> list[Attempt]:
    """Each is found anew, since one control may disable or hide another."""
    first = await computer.observation()
    dialog, attempts = first["scope"]["ref"], []

    async def live(ref: str) -> Json | None:
        view = await computer.observation(dialog)
        # It may have asked something, which is declined.
        if view and view["scope"]["ref"] != dialog:
            await computer.call("key", keys="escape")
            return None
        return next((each for each in view.get("elements", []) if each.get("ref") == ref), None)

    for ref in [each["ref"] for each in first["elements"] if _is_editable(each)]:
        element = await live(ref)
        if not (element and _is_editable(element)) or not (wanted := await _other_value(computer, element)):
            continue
        before = _held(await live(ref) or element)
        result = await computer.call("set_value", target=ref, value=wanted)
        now = await live(ref)
        name = f"{element['role']} {element.get('name', '')!r}"
        held = _held(now) if now else None
        # LibreOffice's drop-downs only draw their choice.
        if held == "" and element["role"] == "combobox" and reads_as(await words_on(computer, ref), wanted):
            held = wanted
        attempts.append(Attempt(name, *_grade(result, wanted, before, held)))
    return attempts
