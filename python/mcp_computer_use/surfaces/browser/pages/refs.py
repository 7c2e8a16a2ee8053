"""`web_N`: given out when an element is first shown, and never again."""

from dataclasses import dataclass
from typing import Protocol

from ....model.errors import ComputerError
from .tab import Tab


class Part(Protocol):
    """What numbers its own lines: a document, a prompt, a PDF, or a page's tools."""

    number: int


@dataclass(frozen=True, slots=True)
class Place:
    """One line of one document, from one snapshot to the next."""

    tab: Tab
    part: Part
    id: int

    @property
    def key(self) -> int:
        return key_of(self.part.number, self.id)


def key_of(part: int, line_id: int) -> int:
    return part << 32 | line_id


class Refs:
    def __init__(self) -> None:
        self._refs: dict[int, str] = {}
        self._places: dict[str, Place] = {}
        self._parts: dict[str, list[int]] = {}

    def given(self, place: Place) -> str | None:
        return self._refs.get(place.key)

    def parts_of(self, ref: str) -> list[int]:
        """Those that were only partly drawn when it was shown in them."""
        return self._parts.get(ref, [])

    def give(self, place: Place, parts: list[int]) -> str:
        ref = self._refs.setdefault(place.key, f"web_{len(self._refs) + 1}")
        self._places[ref] = place
        if parts:
            self._parts[ref] = parts
        return ref

    def place(self, ref: str) -> Place:
        if ref not in self._places:
            raise ComputerError(
                "ELEMENT_NOT_FOUND", f"no reply has shown {ref}", "observe, then use a ref from there"
            )
        return self._places[ref]
