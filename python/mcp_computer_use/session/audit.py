"""The audit log: a line of JSON for each action, whatever came of it."""

import json
import os
import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ..model.elements import Scope
from ..model.masking import PLACEHOLDER, SHORTEST, Mask
from ..model.results import Result
from .step import Step

_TYPED = ("text", "value")
_LOGIN = re.compile(r"(?<=//)[^/@]*@")
_CHARACTER_KEY = re.compile(r"(?<!\S)(shift\s*\+\s*)?\S(?!\S)", re.I)


def record(
    file: Path, mask: Mask, step: Step, result: Result, answer: str | None, is_cancelled: bool
) -> None:
    """`answer` is the person's, if they were asked."""
    target, error, arguments = result.target, result.error, step.arguments()
    if not target or "password" in target.states:
        arguments = _without_typing(arguments)
    if "url" in arguments:
        arguments = arguments | {"url": _LOGIN.sub("", arguments["url"], count=1)}
    facts = {
        "arguments": arguments,
        "scope": result.scope and _place(result.scope),
        "target": target and {"ref": target.ref, "role": target.role, "name": target.name},
    }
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
    with open(file, "ab", buffering=0, opener=lambda path, flags: os.open(path, flags, 0o600)) as log:
        log.write(f"{text}\n".encode())


def _without_typing(arguments: dict[str, Any]) -> dict[str, Any]:
    """What did not go to a known, plain field may have been a password."""
    arguments = dict(arguments)
    for key in _TYPED:
        text = arguments.get(key)
        if text is not None and not PLACEHOLDER.fullmatch(text):
            if len(text) >= SHORTEST and "expect" in arguments:
                arguments["expect"] = arguments["expect"].replace(text, "…")
            arguments[key] = {"characters": len(text)}
    if "keys" in arguments:
        arguments["keys"] = _CHARACTER_KEY.sub("•", arguments["keys"])
    return arguments


def _place(scope: Scope) -> dict[str, str]:
    """A form may have put what was typed into the address's query."""
    url = _LOGIN.sub("", re.split("[?#]", scope.attributes.get("url", ""))[0], count=1)
    place = {"ref": scope.ref, "title": scope.title, "app": scope.attributes.get("app"), "url": url}
    return {key: value for key, value in place.items() if value}
