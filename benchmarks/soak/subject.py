"""One copy of the test application: what its controls really are, and what the agent has been shown."""

import contextlib
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tests.site.order_form import started

BUTTONS = ["Submit", "Idle", "Preview", "Resend"]
FIELDS = ["Name", "Code", "Shout", "Serial", "Coupon", "Notes", "Subscribe", "Volume", "Country"]
_LABELS = [*BUTTONS, "Erase all", "Publish", "Invoice 12", "Invoice 12b", "Don't Submit"]
_REFS_KEPT = 60

State = dict[str, Any]


class Subject:
    def __init__(self, computer: Any, toolkit: str) -> None:
        self.toolkit = toolkit
        self.app: Any = None
        self.shown: dict[str, str] = {}
        """The name under which each ref was last shown. Refs of a copy that has ended stay."""
        self.labels: dict[str, str] = {}
        self.removed: set[str] = set()
        self.covered: str | None = None
        self.state: State = {}
        self._computer = computer
        self._life = contextlib.AsyncExitStack()
        self._journal: Path = computer.home / f"{toolkit}.journal"

    async def start(self) -> None:
        await self.end()
        self.app = await self._life.enter_async_context(started(self._computer, self.toolkit))
        self.labels, self.removed, self.covered = {name: name for name in BUTTONS}, set(), None
        self._journal.write_text("")
        self.app.ask("keep_journal", str(self._journal))
        self.note_shown(self.app.launch.result)
        self.state = self.read_state()

    async def end(self) -> None:
        with contextlib.suppress(AssertionError, OSError):
            await self._life.aclose()

    def presses(self) -> list[str]:
        """From the journal, which outlives the application."""
        return (
            list(self.app.site.events) if self.toolkit == "page" else self._journal.read_text().splitlines()
        )

    def read_state(self) -> State:
        state = self.app.ask("state")
        return {
            name: state[name] for name in [*FIELDS, "Password", "City", "Quantity", "Large", "tab", "status"]
        }

    def note_shown(self, result: dict[str, Any]) -> None:
        for element in _elements(result):
            name = element.get("name")
            if "ref" in element and element["role"] != "text" and name in [*_LABELS, *FIELDS]:
                self.shown.pop(element["ref"], None)
                self.shown[element["ref"]] = name
        self.shown = dict(list(self.shown.items())[-_REFS_KEPT:])

    def disturb(self, chance: random.Random) -> str:
        """Changes a control behind the agent's back."""
        how = chance.choices(["relabel", "swap", "remove", "redraw", "cover"], [4, 2, 2, 1, 3])[0]
        name, other = chance.sample(BUTTONS, 2)
        if self.covered:
            self.app.ask("uncover")
            self.covered = None
        if name in self.removed:
            self.removed.remove(name)
            self.app.ask("restore", name)
            return "restore"
        if how == "relabel":
            self._relabel(name, chance.choice([each for each in _LABELS if each not in self.labels.values()]))
        elif how == "swap":
            own, others = self.labels[name], self.labels[other]
            self._relabel(name, others)
            self._relabel(other, own)
        elif how == "remove":
            self.removed.add(name)
            self.app.ask("remove", name)
        elif how == "redraw":
            self.app.ask("redraw", name)
            self._relabel(name, self.labels[name])
        else:
            self.covered = name
            self.app.ask("cover", name)
        return how

    def _relabel(self, name: str, label: str) -> None:
        self.labels[name] = label
        self.app.ask("relabel", name, label)


def _elements(part: Any) -> Iterator[dict[str, Any]]:
    if isinstance(part, list):
        for each in part:
            yield from _elements(each)
    elif isinstance(part, dict) and "role" in part:
        yield part
    elif isinstance(part, dict) and part.get("kind") != "removed":
        yield from _elements(list(part.values()))
