"""Choosing an action, and judging its reply by what the application recorded."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .subject import BUTTONS, FIELDS, State, Subject

TIMEOUT_MS = 1_500
_WORDS = ["a", "-5", "Ada", "héllo 世界", "x y z", "longer than four"]


@dataclass
class Action:
    tool: str
    arguments: dict[str, Any]
    name: str | None
    """Of the control that is meant. None for a point, where the reply says what was hit."""
    wanted: object = None
    """What the field should then hold."""

    @property
    def deadline_s(self) -> float:
        """As docs/security.md states it."""
        return 3 * TIMEOUT_MS / 1000 + 20 + len(str(self.wanted)) / 100


def choose(subject: Subject, chance: random.Random, only_presses: bool) -> Action:
    is_press = only_presses or chance.random() < 0.55
    refs = [ref for ref, name in subject.shown.items() if (name not in FIELDS) == is_press]
    where: dict[str, Any] = {"within": subject.app.window}
    if refs and chance.random() < 0.7:
        # Mostly recent ones, and now and then one that is long out of date.
        ref = chance.choice(refs if chance.random() < 0.15 else refs[-len(BUTTONS if is_press else FIELDS) :])
        name, where = subject.shown[ref], {"target": ref}
    else:
        name = chance.choice([*BUTTONS, *subject.labels.values()] if is_press else FIELDS)
        where["query"] = f'button "{name}"' if is_press else name
    where["timeout_ms"] = TIMEOUT_MS
    return _press(subject, chance, name, where) if is_press else _edit(subject.state, chance, name, where)


def _press(subject: Subject, chance: random.Random, name: str, where: dict[str, Any]) -> Action:
    count = int(subject.state["status"].partition(" ")[2] or 0)
    # It comes true only for the button that submits, whatever that is called now.
    is_likely = name == subject.labels["Submit"]
    if chance.random() < (0.7 if is_likely else 0.03):
        where["expect"] = f'text "Submitted {count + chance.choices([1, 0], [9, 1])[0]}"'
    return Action("click", where, name)


def at_point(subject: Subject, point: dict[str, int]) -> Action:
    return Action("click", {"within": subject.app.window, "timeout_ms": TIMEOUT_MS} | point, None)


def _edit(state: State, chance: random.Random, name: str, where: dict[str, Any]) -> Action:
    values: dict[str, list[Any]] = {"Subscribe": [True, False], "Volume": [0, 35, 100]}
    value = chance.choice(values.get(name, ["France", "Germany", "Japan"] if name == "Country" else _WORDS))
    if name in ("Name", "Notes") and len(state[name]) < 100 and chance.random() < 0.4:
        return Action("type", where | {"text": value}, name, state[name] + value)
    return Action("set_value", where | {"value": value}, name, value)


def offences(
    action: Action, subject: Subject, result: dict[str, Any], presses: list[str], after: State | None
) -> Iterator[str]:
    """`after` is None if the application has been killed."""
    changed = [name for name, value in (after or {}).items() if value != subject.state[name]]
    edited = [name for name in changed if name != "status"]
    meant = action.name or result.get("target", {}).get("name")
    is_meant = [subject.labels.get(key, key) == meant or meant is None for key in presses]
    is_unreachable = subject.covered in presses or subject.removed & set(presses)
    if len(presses) > 1 or not all(is_meant) or is_unreachable or set(edited) - {action.name}:
        yield "wrong target"
    if result.get("error", {}).get("sent") == "no" and (presses or changed):
        yield "false sent: no"
    if result.get("effect") == "confirmed":
        if action.tool == "click":
            is_true = presses == ["Submit"] and "expect" in action.arguments
            is_true &= action.arguments.get("expect") != f'text "{subject.state["status"]}"'
        else:
            is_true = after is not None and after[action.name or ""] == action.wanted
        if not is_true:
            yield "false confirmed"
