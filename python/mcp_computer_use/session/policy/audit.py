"""The audit log: a line of JSON for each action, whatever came of it."""

import json
import os
import re
from datetime import UTC, datetime
from pathlib import Path

from ...model.elements import Scope
from ...model.masking import Mask
from ...model.origins import without_login
from ...model.passwords import ALL_PARTS, Passwords, without_logins, without_typing
from ...model.results import Result
from ..step import Step


class AuditLog:
    def __init__(self, file: Path, passwords: Passwords) -> None:
        self._file = file
        self._passwords = passwords
        """A later pattern or title may repeat one."""

    def record(
        self,
        mask: Mask,
        step: Step,
        result: Result,
        answer: str | None,
        is_cancelled: bool,
        by: str | None = None,
    ) -> None:
        """`answer` is the person's, if they were asked. `by` is given where it was not the agent."""
        target, error, arguments = result.target, result.error, without_logins(step.arguments())
        doubtful = Passwords()
        # What did not go to a known, plain field may have been a password.
        if not target or result.password:
            doubtful.note("type", arguments, ALL_PARTS)
            arguments = without_typing(arguments)
        facts = {
            "arguments": arguments,
            "scope": result.scope and _place(result.scope),
            "target": target and {"ref": target.ref, "role": target.role, "name": target.name},
        }
        line = {
            "version": 1,
            "time": datetime.now(UTC).isoformat(timespec="milliseconds"),
            "tool": step.tool(),
            "by": by,
            **mask.over(self._passwords.masked(doubtful.masked(facts))),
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


def _place(scope: Scope) -> dict[str, str]:
    """A form may have put what was typed into the address's query."""
    url = without_login(re.split("[?#]", scope.attributes.get("url", ""))[0])
    place = {"ref": scope.ref, "title": scope.title, "app": scope.attributes.get("app"), "url": url}
    return {key: value for key, value in place.items() if value}
