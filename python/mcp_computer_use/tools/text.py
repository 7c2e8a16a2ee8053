"""Verbs of text and keys."""

import contextlib
import json
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from ..model.elements import Outcome
from ..model.errors import ComputerError, invalid
from ..model.judge import new_dialog
from ..model.keys import is_modifier
from ..model.results import Result
from ..model.roles import FIELDS
from ..session.pipeline import Call
from .base import Pointed, Text, typing_seconds


class Type(Pointed):
    """Insert text at the caret of the target, else of the focused field, and read it back. submit then
    presses Enter. paste sends it through the clipboard."""

    name = "type"
    needs_target = False

    text: Text
    paste: bool = False
    submit: bool = False

    def check(self) -> None:
        super().check()
        if not (self.text or self.submit):
            raise invalid("text is empty", "to clear a field, use computer_set_value")

    def seconds(self) -> float:
        return super().seconds() * (1 + self.submit) + typing_seconds(self.text, "\t\n")

    async def run(self, call: Call) -> Result:
        if not self.submit:
            return await super().run(call)
        # Text that did not arrive raises here, and so is never submitted.
        typed = await self.model_copy(update={"submit": False, "expect": None}).run(call)
        try:
            entered = await self._press_enter(call, call.outcome or Outcome())
        except ComputerError as error:
            raise error.amend(sent="yes") from None
        # That the text arrived does not confirm that it was submitted.
        update: dict[str, Any] = {
            "effect": entered.effect,
            "evidence": entered.evidence,
            "came_to_hold": entered.came_to_hold,
            "found": entered.found,
        }
        update["repainted"] = entered.repainted or typed.repainted
        update["notes"] = list(dict.fromkeys(typed.notes * (typed.route is not None) + entered.notes))
        if entered.effect == "unchanged" and typed.route and typed.effect != "unchanged":
            update |= {"effect": "changed", "notes": [*update["notes"], "Enter changed nothing"]}
        return typed.model_copy(update=update | {"route": typed.route or entered.route})

    async def _press_enter(self, call: Call, typed: Outcome) -> Result:
        """Text may open a dialog or move the focus, and Enter would then press what the caller never saw."""
        field = typed.target if typed.target and typed.target.role in FIELDS else None
        try:
            if dialog := new_dialog(typed):
                raise ComputerError("NOT_ACTIONABLE", f"the text opened {dialog}", "")
            action, expect = Key(keys="enter").action_for(call), self.expected(call)
            return await call.act(
                "key", action, None, None, expect, self.timeout_ms, None, field.id if field else None
            )
        except ComputerError as error:
            if error.code != "NOT_ACTIONABLE" or error.sent != "no":
                raise
            message = f"the text was typed, and Enter was held back: {error.failure.message}"
            raise error.amend(message=message, next="look at what changed, then answer or submit") from None


class SetValue(Pointed):
    """Replace a field's or editor's text, or set a checkbox ("true"), slider, choice (a label a line; A > B),
    ISO date, upload (a path a line) or cell, and read it back. Query cell "A1:B2" takes
    tab-separated lines."""

    name = "set_value"

    value: Text

    def seconds(self) -> float:
        return super().seconds() + typing_seconds(self.value, "\t\n")


def _chords(keys: Any) -> Any:
    if isinstance(keys, str) and keys.startswith('["'):
        with contextlib.suppress(ValueError):
            keys = json.loads(keys)
    if not isinstance(keys, list):
        return keys
    *leading, last = map(str, keys or [""])
    return "".join(name + ("+" if is_modifier(name) else " ") for name in leading) + last


class Key(Pointed):
    """Press chords in order, such as "ctrl+a delete" or "enter". hold needs within="desktop"."""

    name = "key"
    takes_no_secrets = ("keys",)
    needs_target = False

    keys: Annotated[str, Field(max_length=2_000), BeforeValidator(_chords)]
    hold: Literal["down", "up"] | None = None

    def seconds(self) -> float:
        return super().seconds() + typing_seconds(self.keys, " ")


class SelectText(Pointed):
    """Select text in a field, or put the caret before or after it. occurrence counts from 1."""

    name = "select_text"
    harmless = True
    needs_target = False

    text: Text
    occurrence: Annotated[int | None, Field(ge=1, le=1_000_000)] = None
    caret: Literal["before", "after"] | None = None

    def check(self) -> None:
        super().check()
        if not self.text:
            raise invalid("text is empty")
