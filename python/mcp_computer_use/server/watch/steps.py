"""The server's calls, in words for a person. They are kept in memory only."""

import asyncio
import re
from collections import Counter, deque
from collections.abc import Awaitable, Callable
from typing import Any

from cachetools import LRUCache

from ...model.firewall import without_blobs
from ...model.lines import cut
from ...model.passwords import without_logins, without_typing
from ...model.render import render
from ...model.results import Result
from ...session.session import Session
from .messages import Entry, News
from .revision import Revision

STEPS_KEPT = 1_000
PICTURES_KEPT = 200

_CHANGES_KEPT = 12
_CHANGE = re.compile(r"[-+~] |note: |download: ")
_MOST_ARGUMENT_CHARS = 2_000


def summary(reply: str) -> tuple[str, list[str]]:
    """Its first line, and those about what has changed."""
    first, *others = reply.splitlines() or [""]
    changes = [line for line in others if _CHANGE.match(line)]
    if len(changes) > _CHANGES_KEPT:
        changes[_CHANGES_KEPT:] = [f"and {len(changes) - _CHANGES_KEPT} more"]
    return first, changes


def described(arguments: dict[str, Any], word: Callable[[str], str] = str) -> str:
    """A line for each step of a batch."""

    def line(step: dict[str, Any]) -> str:
        facts = [f"{name}: {word(_text(value))}" for name, value in step.items() if name != "do"]
        return "  ".join(filter(None, [word(str(step.get("do", ""))), ", ".join(facts)]))

    return cut("\n".join(map(line, _steps_of(arguments))), _MOST_ARGUMENT_CHARS)


def _text(value: object) -> str:
    match value:
        case {"characters": count}:
            return f"({count} characters)"
        case list():
            return " ".join(map(str, value))
    return str(value)


def _steps_of(arguments: dict[str, Any]) -> list[dict[str, Any]]:
    steps = arguments.get("steps")
    return [step for step in steps if isinstance(step, dict)] if isinstance(steps, list) else [arguments]


def _discreet(tool: str, step: dict[str, Any], may_hold_password: bool) -> dict[str, Any]:
    """What is put on the clipboard may go into a password field later."""
    step = without_logins(step)
    if inputs := step.get("inputs"):
        step = step | {"inputs": list(inputs) if isinstance(inputs, dict) else "…"}
    if not (may_hold_password or "clipboard" in f"{tool} {step.get('do')}"):
        return step
    known = {name: value for name, value in step.items() if name not in ("steps", "code")}
    return without_typing(known | ({"keys": _text(step["keys"])} if "keys" in step else {}))


class StepLog:
    def __init__(self, session: Session, take_picture: Callable[[], Awaitable[bytes | None]]) -> None:
        self._session, self._take_picture = session, take_picture
        self.followers: set[object] = set()
        """Pictures are taken only for them."""
        self.count = 0
        self._entries = deque[Entry](maxlen=STEPS_KEPT)
        self._pictures = LRUCache[int, asyncio.Task[bytes | None]](PICTURES_KEPT)
        self._last_action = 0
        self._doing: list[str] = []
        self._revision = Revision()

    async def record(
        self, tool: str, arguments: dict[str, Any], acts: bool, work: Awaitable[Result]
    ) -> Result:
        self._doing.append(tool := cut(tool, 60))
        self._revision.advance()
        result = None
        try:
            result = await work
            return result
        finally:
            self._doing.remove(tool)
            self._add(tool, arguments, acts, result)
            self._revision.advance()

    def _add(self, tool: str, arguments: dict[str, Any], acts: bool, result: Result | None) -> None:
        def word(text: str) -> str:
            return cut(without_blobs(self._session.masked(text[:20_000]), Counter()))

        # Where a call has failed, nothing tells which field its text was meant for.
        is_doubtful = not result or result.error or any(own.password for own in [result, *result.steps])
        steps = [_discreet(tool, step, bool(is_doubtful)) for step in _steps_of(arguments)]
        outcome = "cancelled" if not result else result.error.code if result.error else result.effect
        first, changes = summary(render(result)) if result and outcome else ("", [])
        self.count += 1
        if acts:
            self._last_action = self.count
        if acts and self.followers:
            self._pictures[self.count] = asyncio.create_task(self._picture_after(self.count))
        entry = Entry(
            number=self.count,
            tool=tool,
            arguments=described({"steps": steps}, word),
            outcome=outcome or ("ran" if acts else "read"),
            reply=word(first),
            changes=list(map(word, changes)),
        )
        self._entries.append(entry)

    async def _picture_after(self, number: int) -> bytes | None:
        """The next action waits for it, and the reply does not."""
        async with self._session.acting:
            return await self._take_picture() if self._last_action == number else None

    async def picture(self, number: int) -> bytes | None:
        return await self._pictures[number] if number in self._pictures else None

    async def news(self, version: int, last: int) -> News:
        await self._revision.wait_past(version)
        entries = [
            entry.model_copy(update={"has_picture": entry.number in self._pictures})
            for entry in self._entries
            if entry.number > last
        ]
        # A text may have turned out to be a password since.
        return News(
            version=self._revision.number, steps=self._session.passwords.masked(entries), doing=self._doing
        )

    async def close(self) -> None:
        self.followers.clear()
        for task in (tasks := list(self._pictures.values())):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
