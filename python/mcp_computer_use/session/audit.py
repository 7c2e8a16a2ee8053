"""The audit log: a line of JSON for each action, whatever came of it."""

import json
import os
import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ..model.elements import Scope
from ..model.keys import CHARACTER_KEY
from ..model.masking import LONGEST, PLACEHOLDER, SHORTEST, Mask
from ..model.origins import without_login
from ..model.results import Result
from .step import CONTENT, Step

_PASSWORDS_KEPT = 32


class AuditLog:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._passwords: list[str] = []
        """What was typed into password fields, which a later pattern or title may repeat."""

    def record(self, mask: Mask, step: Step, result: Result, answer: str | None, is_cancelled: bool) -> None:
        """`answer` is the person's, if they were asked."""
        target, error, arguments = result.target, result.error, step.arguments()
        hidden = self._passwords
        # What did not go to a known, plain field may have been a password.
        if not target or "password" in target.states:
            arguments, typed = _without_typing(arguments)
            hidden = list(dict.fromkeys([*typed, *hidden]))
            if target:
                self._passwords = hidden[:_PASSWORDS_KEPT]
        if "url" in arguments:
            arguments = arguments | {"url": without_login(arguments["url"])}
        facts = {
            "arguments": arguments,
            "scope": result.scope and _place(result.scope),
            "target": target and {"ref": target.ref, "role": target.role, "name": target.name},
        }
        for password in hidden:
            facts = Mask({"TYPED": password}).over(facts)
        line = {
            "version": 1,
            "time": datetime.now(UTC).isoformat(timespec="milliseconds"),
            "tool": step.tool(),
            **mask.over(facts),
            "answer": answer,
            "effect": result.effect,
            "error": "CANCELLED" if is_cancelled else error and error.code,
            "route": result.route,
            "sent": error.sent if error else "no" if result.scope and not result.route else "yes",
        }
        text = json.dumps({key: value for key, value in line.items() if value is not None})
        # In one write, so that the lines of several servers do not mix.
        with open(
            self._file, "ab", buffering=0, opener=lambda path, flags: os.open(path, flags, 0o600)
        ) as log:
            log.write(f"{text}\n".encode())


def _without_typing(arguments: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """Also gives the text that it took out, if that can be masked elsewhere."""
    typed = {
        key: arguments[key]
        for key in CONTENT
        if key in arguments and not PLACEHOLDER.fullmatch(arguments[key])
    }
    arguments = arguments | {key: {"characters": len(text)} for key, text in typed.items()}
    if "keys" in arguments:
        arguments["keys"] = CHARACTER_KEY.sub("•", arguments["keys"])
    return arguments, [text for text in typed.values() if SHORTEST <= len(text.strip()) <= LONGEST]


def _place(scope: Scope) -> dict[str, str]:
    """A form may have put what was typed into the address's query."""
    url = without_login(re.split("[?#]", scope.attributes.get("url", ""))[0])
    place = {"ref": scope.ref, "title": scope.title, "app": scope.attributes.get("app"), "url": url}
    return {key: value for key, value in place.items() if value}
