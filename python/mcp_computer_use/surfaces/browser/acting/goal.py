"""What an action means to bring about, and how that is read back."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Literal

from ....model.elements import Readback
from ....model.facts import INFERABLE_STATES
from ..pages.document import Document
from ..pages.refs import Place
from ..reading.snapshot import Line, Snapshot

Kind = Literal["text", "exact", "length", "usual"]
_COMPARED_WHOLE = 200


@dataclass(frozen=True)
class Goal:
    place: Place | None
    read: Callable[[Line], Awaitable[Readback | None]]
    is_firm: bool = True
    """Whether missing it is a failure."""
    commit: Literal["taken", "editing", "dropped"] = "taken"

    async def read_back(self, now: Snapshot, before: Snapshot | None) -> Readback | None:
        """None if what would tell is not there to be read."""
        line = now.at(self.place) if self.place else now.root
        if not line or (now.prompt and line.behind) or not (readback := await self.read(line)):
            return None
        update: dict[str, object] = {} if self.commit == "taken" else {"commit": self.commit}
        was = before.at(self.place) if before else None
        if was and (readback.kind == "usual" or readback.inferred):
            earlier = await self.read(was)
            update["held_before"] = bool(earlier and earlier.wanted == earlier.found)
        elif was and readback.wanted != readback.found and _held(was) == _held(line):
            update["commit"] = "awaited"
        return readback.model_copy(update=update)


def _held(line: Line) -> tuple[object, ...]:
    return line.value, {"checked", "mixed", "expanded", "selected"} & set(line.states)


async def _nothing(_: Line) -> None:
    return None


UNREADABLE = Goal(None, _nothing)
"""Has a result that the page does not show."""


def reading(line: Line, kind: Kind, wanted: str, found: Callable[[Line], str]) -> Goal:
    async def read(now: Line) -> Readback:
        return Readback(kind=kind, wanted=wanted, found=found(now))

    return Goal(line.place, read, kind != "usual")


def fact_readback(kind: Kind, fact: str, wanted: bool, found: bool) -> Readback:
    return Readback(
        kind=kind, wanted=fact if wanted else f"not {fact}", found=fact if found else f"not {fact}"
    )


def fact(
    line: Line, word: str, holds: Callable[[Line], bool], wanted: bool = True, kind: Kind = "exact"
) -> Goal:
    async def read(now: Line) -> Readback:
        return fact_readback(kind, word, wanted, holds(now))

    return Goal(line.place, read, kind != "usual")


def state(line: Line, name: str, present: bool = True, kind: Kind = "exact") -> Goal:
    async def read(now: Line) -> Readback:
        readback = fact_readback(kind, name, present, name in now.states)
        return readback.model_copy(update={"inferred": name in INFERABLE_STATES and now.inferred})

    return Goal(line.place, read, kind != "usual")


def of_lines(lines: list[Line], read: Callable[[list[Line]], Readback]) -> Goal:
    """For a value that several lines hold together."""

    async def read_all(first: Line) -> Readback | None:
        top = [first, *first.ancestors()][-1]
        by_place = {each.place: each for each in top.descendants()}
        now = [by_place[each.place] for each in lines if each.place in by_place]
        return read(now) if len(now) == len(lines) else None

    return Goal(lines[0].place, read_all)


def value(line: Line, wanted: str, kind: Kind = "exact") -> Goal:
    return reading(line, kind, wanted, lambda now: now.value or "")


def text(line: Line, head: str, wanted: str, tail: str) -> Goal:
    """`wanted` stands between the parts of a text that the action left alone."""
    whole = head + wanted + tail

    async def read(now: Line) -> Readback:
        if "password" in line.states + now.states and now.place and isinstance(now.place.part, Document):
            held = await now.script.text()
            return Readback(kind="length", wanted=str(len(whole)), found=str(len(held)))
        found = now.value or ""
        is_between = found.startswith(head) and found[len(head) :].endswith(tail)
        # Short texts are compared whole: "-" and "5" apart say nothing of "-5".
        if is_between and len(whole) > _COMPARED_WHOLE:
            return Readback(kind="text", wanted=wanted, found=found[len(head) :].removesuffix(tail))
        return Readback(kind="text", wanted=whole, found=found)

    return Goal(line.place, read)
