"""Conditions about text, where only pixels show it. Local OCR decides them, never a model's word."""

import asyncio
import time
from dataclasses import dataclass
from difflib import SequenceMatcher

from ...model.elements import Element, Outcome, Verdict
from ...model.errors import ComputerError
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
    verdict: Verdict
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

    async def _held_before(self, in_structure: bool) -> bool:
        """In doubt it did, since an action is credited only with what was seen to be false before it."""
        lines = await self._lines(self.before)
        if self.pattern.gone:
            return (in_structure or not self.before.layout.elements) and not self._matching(lines)
        return in_structure or self.before.is_covered or bool(self._matching(lines) or self._misread(lines))

    async def after(self, outcome: Outcome, seconds: float) -> tuple[Outcome, Reading | None]:
        """Goes on waiting for an action's `expect`, which the surface has judged by its structure alone."""
        is_found = outcome.expected and outcome.expected.holds and outcome.expected.matches
        if is_found or not outcome.after:
            return outcome, None
        try:
            reading = await self.wait(outcome.after.scope.ref, seconds)
            is_old = reading.verdict.holds and await self._held_before(outcome.expected_before)
        except ComputerError as error:
            doubt = f"{error.failure.message}; {error.failure.next}"
            return outcome, Reading(Verdict(holds=False, matches=[], doubt=doubt), [], [])
        return outcome.model_copy(update={"expected_before": is_old}), reading

    async def wait(self, within: str | None, seconds: float) -> Reading:
        end = time.monotonic() + seconds
        while True:
            start, reading = time.monotonic(), await self._judge(within)
            if reading.verdict.holds or start >= end:
                return reading
            await asyncio.sleep(_POLL_S)

    async def _judge(self, within: str | None) -> Reading:
        structure = await self.sight.surface.check(within, self.pattern, False, 0)
        if structure.matches or not (shot := await self.sight.camera.take(within, True)).layout.opaque:
            return Reading(structure, [], [])
        lines, least = await self._lines(shot), self.sight.settings.vision_min_confidence
        matches = self._matching(lines)
        sure = [line for line in matches if line.confidence >= least]
        doubt = None
        if not sure and (unsure := matches or self._misread(lines)):
            doubt = f"OCR read {quote(cut(unsure[0].text, 100))}, with confidence {unsure[0].confidence:.2f}"
        elif not sure and shot.is_covered:
            doubt = "parts of the window are covered"
        elif not sure and shot.layout.elements:
            doubt = structure.doubt
        holds = not (sure or doubt) if self.pattern.gone else bool(sure)
        note = f"read by OCR, with confidence {sure[0].confidence:.2f}" if sure else "OCR reads no such text"
        near = sorted(lines, key=lambda line: self._likeness(line.text), reverse=True)
        return Reading(Verdict(holds=holds, matches=_elements(sure), doubt=doubt), [note], _elements(near))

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
