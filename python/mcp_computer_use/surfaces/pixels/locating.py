"""Asking a provider, and making visuals of only what it is sure of."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import partial

from PIL import Image

from ...model.errors import ComputerError
from ...model.geometry import Frame, Rect
from ...model.lines import cut, quote
from ...model.results import Sighted, Visual
from .camera import Shot
from .images import blinks, lasting_difference
from .screenshots import fitted, keep, source
from .sight import Sight
from .store import Seen, Standpoint
from .vision.provider import Provider, Scene, Sighting, failed
from .vision.wording import wordings

_MOST_CHARS = 12_000
_LINE_CHARS = 50
_CANDIDATES_SHOWN = 10
_NEAR_MISSES = 5
_RIVAL_WITHIN = 0.2
"""A second match counts if it is this close to the best, even below the least confidence."""
_LOOK = "crop the picture to it, or use computer_screenshot with image=true and point at it"


@dataclass(frozen=True)
class _Search:
    sight: Sight
    standpoint: Standpoint
    seen_as: Frame
    """The provider's picture."""
    told_in: Frame

    def visual(self, sighting: Sighting) -> Visual:
        area = self.seen_as.in_scope(sighting.box)
        visual = Visual(
            id=0,
            ref=self.sight.store.new_visual_ref(),
            role=sighting.role,
            name=cut(sighting.text),
            row=sighting.line and cut(sighting.line),
            bounds=self.told_in.in_picture(area),
            capture=self.standpoint.capture,
            provider=self.sight.settings.vision_provider,
            confidence=round(sighting.confidence, 2),
        )
        self.sight.store.keep(Seen(visual, area))
        return visual


async def locate(
    sight: Sight, description: str | None, within: str | None, capture: str | None
) -> tuple[Sighted, list[str]]:
    provider = sight.provider()
    shot, area = await source(sight, within, capture, False)
    if capture or not description or provider is not sight.ocr:
        return await _look(sight, provider, description, shot, area, capture)

    async def patch_now(part: Rect) -> Image.Image:
        nonlocal shot, area
        shot, area = await source(sight, within, None, False)
        return shot.patches([part])[0]

    try:
        sighted, notes = await _look(sight, provider, description, shot, area, None)
        # What was still fading in would be stale before it could be used.
        found = sight.store.visual(sighted.visuals[0].ref or "").area
        if not await lasting_difference(shot.patches([found])[0], partial(patch_now, found)):
            return sighted, notes
    except ComputerError as error:
        # OCR takes a caret for a letter, so a near miss gets another look once that has blinked off.
        is_near = error.failure.code == "ELEMENT_NOT_FOUND" and error.failure.candidates
        if not (is_near and await blinks(shot.patches([area])[0], partial(patch_now, area))):
            raise
    return await _look(sight, provider, description, shot, area, None)


async def _look(
    sight: Sight, provider: Provider, description: str | None, shot: Shot, area: Rect, capture: str | None
) -> tuple[Sighted, list[str]]:
    settings = sight.settings
    scope, scale = shot.layout.scope, shot.frame.scale
    if settings.vision_provider == "openai-compatible":
        if scope.ref == "desktop" and area == shot.frame.area:
            message = "the whole desktop is never sent to a provider"
            raise ComputerError("POLICY_DENIED", message, "pass a window as within, or a crop as capture")
        # A service scales a larger one by itself, and may then answer in those pixels.
        scale = fitted(area, scale).scale
    if capture:
        standpoint = sight.store.capture(capture).standpoint
        told_in, notes = standpoint.frame, list[str]()
    else:
        told_in, notes = sight.frame_for_bounds(scope)
        standpoint = (await keep(sight, shot, Frame.plain(area).scaled(told_in.scale), [])).standpoint
    search = _Search(sight, standpoint, frame := Frame.plain(area).scaled(scale), told_in)

    async def labels() -> list[Sighting]:
        elements = (await sight.surface.layout(scope.ref, True)).elements
        parts = [
            (each.name, each.bounds.intersection(area)) for each in elements if each.name and each.bounds
        ]
        return [Sighting(name, frame.in_picture(part), 1) for name, part in parts if part]

    scene = Scene(shot.image(frame), labels)
    # A description goes to the provider, and a secret must not.
    found = await (
        provider.find(scene, sight.mask().text(description)) if description else provider.read(scene)
    )
    if stray := next((each for each in found if not frame.whole.holds(each.box)), None):
        raise failed(
            f"the provider's box {stray.box} is off the picture, which is {frame.width}x{frame.height}", _LOOK
        )
    facts = {"capture": standpoint.capture, "scope": scope, "provider": settings.vision_provider}
    if not description:
        return _listing(search, found, Sighted(**facts, visuals=[])), [*shot.notes, *notes]
    if not found:
        lines = [] if settings.vision_provider == "openai-compatible" else await provider.read(scene)
        raise _not_found(search, description, lines)
    return Sighted(**facts, visuals=[_the_one(search, description, found)]), [*shot.notes, *notes]


def _listing(search: _Search, lines: list[Sighting], empty: Sighted) -> Sighted:
    sure = [line for line in lines if line.confidence >= search.sight.settings.vision_min_confidence]
    visuals, room = [], _MOST_CHARS
    for line in sure:
        if (room := room - len(cut(line.text)) - _LINE_CHARS) >= 0:
            visuals.append(search.visual(line))
    counts = {"unshown": len(sure) - len(visuals), "unsure": len(lines) - len(sure)}
    return empty.model_copy(update={"visuals": visuals, **counts})


def _the_one(search: _Search, description: str, found: list[Sighting]) -> Visual:
    least, best = search.sight.settings.vision_min_confidence, max(each.confidence for each in found)
    if best < least:
        raise failed(
            f"the best match for {quote(description)} has confidence {best:.2f}, below {least:g}", _LOOK
        )
    likely = [each for each in found if each.confidence >= min(least, best - _RIVAL_WITHIN)]
    if len(likely) == 1:
        return search.visual(likely[0])
    message = f"{len(likely)} places in {search.standpoint.capture} match {quote(description)}"
    error = ComputerError(
        "AMBIGUOUS_TARGET", message, "choose a candidate by its bounds, or crop the picture"
    )
    sure = [each for each in likely if each.confidence >= least]
    raise error.amend(candidates=[search.visual(each) for each in sure[:_CANDIDATES_SHOWN]])


def _not_found(search: _Search, description: str, lines: list[Sighting]) -> ComputerError:
    wanted, settings = wordings(description)[-1].casefold(), search.sight.settings

    def likeness(line: Sighting) -> float:
        return SequenceMatcher(None, wanted, line.text.casefold()).ratio()

    near = [
        line for line in lines if line.confidence >= settings.vision_min_confidence and likeness(line) >= 0.5
    ]
    caveat = "; OCR finds only text, by its words" * (settings.vision_provider == "ocr")
    message = f"nothing in {search.standpoint.capture} matches {quote(description)}{caveat}"
    error = ComputerError("ELEMENT_NOT_FOUND", message, f"leave description out to list the text, or {_LOOK}")
    return error.amend(
        candidates=[*map(search.visual, sorted(near, key=likeness, reverse=True)[:_NEAR_MISSES])]
    )
