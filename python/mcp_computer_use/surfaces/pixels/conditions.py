"""Conditions about text, where only pixels show it. Local OCR decides them, never a model's word."""

import asyncio
import time
from dataclasses import dataclass
from difflib import SequenceMatcher

from ...model.elements import Element, Gap, Outcome, Search
from ...model.errors import ComputerError
from ...model.facts import fact_of
from ...model.geometry import Rect
from ...model.lines import cut, quote
from ...model.matching import Node, find
from ...model.names import normalise
from ...model.patterns import Pattern, Step
from .camera import Shot
from .sight import Sight
from .vision.provider import Sighting

ADVICE = "OCR matches whole lines, so add * for a part of one; computer_locate lists what it reads"

_POLL_S = 0.1
_SHOWN = 5
_SMALLEST_SIDE = 8
_ALIKE = 0.75
"""The share of a text that a misreading of it keeps."""


@dataclass(frozen=True)
class Reading:
    search: Search
    notes: list[str]
    near: list[Element]
    """What was read instead."""


@dataclass(frozen=True)
class TextWatch:
    sight: Sight
    pattern: Pattern
    before: Shot

    @classmethod
    async def begin(cls, sight: Sight, within: str | None, pattern: Pattern | None) -> "TextWatch | None":
        """None where the structure decides alone."""
        settings = sight.settings
        if not (pattern and settings.vision_enabled and settings.has_pictures and _is_about_text(pattern)):
            return None
        try:
            if not (await sight.surface.layout(within, True)).opaque:
                return None
            return cls(sight, pattern, await sight.camera.take(within, True))
        except ComputerError:
            # The structure's own check names the cause.
            return None

    async def after(self, outcome: Outcome, seconds: float) -> tuple[Outcome, Reading | None]:
        """Goes on waiting for an action's `expect`, which the surface has sought in its structure."""
        is_found = outcome.expected and outcome.expected.matches and not self.pattern.gone
        if is_found or not outcome.after:
            return outcome, None
        before = outcome.expected_before or Search()
        try:
            reading = await self.wait(outcome.after.scope.ref, seconds)
            if fact_of(self.pattern, reading.search).holds and not before.matches:
                before = (await self._read(self.before, before)).search
        except ComputerError as error:
            gap = Gap(reason="not_answering", detail=f"{error.failure.message}; {error.failure.next}")
            reading = Reading(Search(gaps=[gap]), [], [])
        return outcome.model_copy(update={"expected_before": before, "expected": reading.search}), reading

    async def wait(self, within: str | None, seconds: float) -> Reading:
        end = time.monotonic() + seconds
        while True:
            start, reading = time.monotonic(), await self._look(within)
            if fact_of(self.pattern, reading.search).holds or start >= end:
                return reading
            await asyncio.sleep(_POLL_S)

    async def _look(self, within: str | None) -> Reading:
        structure = await self.sight.surface.check(within, self.pattern, False, 0)
        if structure.matches or not (shot := await self.sight.camera.take(within, True)).layout.opaque:
            return Reading(structure, [], [])
        return await self._read(shot, structure)

    async def _read(self, shot: Shot, structure: Search) -> Reading:
        """OCR fills the gaps that only pixels could, and leaves one where it is not sure."""
        lines, least = await self._lines(shot), self.sight.settings.vision_min_confidence
        matches = self._matching(lines)
        sure = [line for line in matches if line.confidence >= least]
        doubts = [
            f"OCR read {quote(cut(line.text, 100))}, with confidence {line.confidence:.2f}"
            for line in (matches or self._misread(lines))[:1]
        ] + ["parts of the window are covered"] * shot.is_covered
        gaps = [Gap(reason="pixels", detail=doubt) for doubt in doubts]
        gaps += [gap for gap in structure.gaps if gap.reason != "pixels"]
        note = f"read by OCR, with confidence {sure[0].confidence:.2f}" if sure else "OCR reads no such text"
        near = sorted(lines, key=lambda line: self._likeness(line.text), reverse=True)
        return Reading(Search(matches=_elements(sure), gaps=gaps), [note], _elements(near))

    async def _lines(self, shot: Shot) -> list[Sighting]:
        parts = (area.intersection(shot.layout.part or shot.frame.area) for area in shot.layout.opaque)
        areas: list[Rect] = [
            part for part in dict.fromkeys(parts) if part and min(part.size) >= _SMALLEST_SIDE
        ]
        return [line for patch in shot.patches(areas) for line in await self.sight.ocr.lines(patch)]

    def _matching(self, lines: list[Sighting]) -> list[Sighting]:
        nodes = {Node(role="text", name=line.text): line for line in lines}
        return [nodes[node] for node in find(self.pattern.steps, Node(role="page", children=[*nodes]), False)]

    def _misread(self, lines: list[Sighting]) -> list[Sighting]:
        """Those that may be the text all the same. A sure reading of other digits is another text."""
        wanted = _digits(self.pattern.steps[0].name or "")
        return [
            line
            for line in lines
            if self._likeness(line.text) >= _ALIKE
            and not (line.confidence > 0.9 and _digits(line.text) != wanted)
        ]

    def _likeness(self, text: str) -> float:
        name, own = self.pattern.steps[0].name or "", normalise(text)
        wanted = normalise(name.replace("*", ""))
        if "*" not in name:
            return SequenceMatcher(None, wanted, own).ratio()
        starts = range(max(1, len(own) - len(wanted) + 1))
        return max(
            SequenceMatcher(None, wanted, own[start : start + len(wanted)]).ratio() for start in starts
        )


def _is_about_text(pattern: Pattern) -> bool:
    name = pattern.steps[0].name
    return bool(name) and pattern.steps in ([Step(role="text", name=name)], [Step(name=name)])


def _digits(text: str) -> list[str]:
    return [*filter(str.isdigit, text)]


def _elements(lines: list[Sighting]) -> list[Element]:
    return [Element(id=0, role="text", name=cut(line.text)) for line in lines[:_SHOWN]]
