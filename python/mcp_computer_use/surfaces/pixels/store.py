"""The pictures and the visuals that have been given out."""

import asyncio
from dataclasses import dataclass, replace

from cachetools import Cache, FIFOCache, TTLCache

from ...model.elements import Layout
from ...model.errors import ComputerError, invalid
from ...model.geometry import Frame, Rect
from ...model.results import Visual
from ...system.settings import Settings
from .camera import Shot

_VISUALS_KEPT = 5_000
_STANDPOINTS_KEPT = 256


@dataclass(frozen=True)
class Standpoint:
    """What a point of a picture means. It needs no pixels, and so may outlive them."""

    capture: str
    layout: Layout
    frame: Frame


@dataclass(frozen=True)
class Capture:
    standpoint: Standpoint
    shot: Shot
    """What it was made from, so that a crop of it can show more detail."""
    png: bytes
    """As it is shown."""

    @property
    def weight(self) -> int:
        return len(self.shot.png) + (len(self.png) if self.png is not self.shot.png else 0)


@dataclass(frozen=True)
class Seen:
    visual: Visual
    area: Rect
    """In pixels of the scope."""


class Store:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._captures = TTLCache[str, Capture](
            settings.capture_max_bytes, settings.capture_ttl_s, getsizeof=lambda capture: capture.weight
        )
        self._visuals = FIFOCache[str, Seen](_VISUALS_KEPT)
        self._last_capture = self._last_visual = 0
        self.latest = FIFOCache[str, Standpoint](_STANDPOINTS_KEPT)
        """Each scope's latest uncropped screenshot."""

    def add(self, shot: Shot, frame: Frame, png: bytes) -> Capture:
        layout = shot.layout.model_copy(update={"elements": [], "part": None})
        ref = f"capture_{self._last_capture + 1}"
        capture = Capture(Standpoint(ref, layout, frame), replace(shot, layout=layout), png)
        if capture.weight > self._captures.maxsize:
            message = f"the picture has {capture.weight} bytes, and the store holds {self._captures.maxsize}"
            raise ComputerError("LIMIT_EXCEEDED", message, "ask the user to raise COMPUTER_CAPTURE_MAX_BYTES")
        self._last_capture += 1
        self._captures[ref] = capture
        while len(self._captures) > self._settings.capture_max_count:
            self._captures.popitem()
        # The cache drops what has expired only when it is used, and an idle server must forget too.
        asyncio.get_running_loop().call_later(self._settings.capture_ttl_s + 1, self._captures.expire)
        return capture

    def capture(self, ref: str) -> Capture:
        if capture := self._captures.get(ref):
            return capture
        kind, _, number = ref.partition("_")
        if not (
            kind == "capture"
            and number.isdecimal()
            and len(number) < 10
            and 0 < int(number) <= self._last_capture
        ):
            raise invalid(
                f"no reply has given the capture {ref[:40]!r}", "take a screenshot, and pass its capture_N"
            )
        own, count = self._captures, self._settings.capture_max_count
        caps = f"{own.ttl:g} s, {count} pictures and {own.maxsize} bytes"
        raise ComputerError(
            "CAPTURE_EXPIRED",
            f"{ref} is no longer kept; the store's limits are {caps}",
            "take a new screenshot",
        )

    def clear(self) -> None:
        for cache in (self._captures, self._visuals, self.latest):
            cache.clear()

    def captures(self) -> dict[str, Capture]:
        """Listing them is no use of them."""
        return {ref: Cache.__getitem__(self._captures, ref) for ref in list(self._captures)}

    def new_visual_ref(self) -> str:
        self._last_visual += 1
        return f"visual_{self._last_visual}"

    def keep(self, seen: Seen) -> None:
        self._visuals[seen.visual.ref or ""] = seen

    def visual(self, ref: str) -> Seen:
        if ref in self._visuals:
            return self._visuals[ref]
        if 0 < int(ref.partition("_")[2]) <= self._last_visual:
            raise ComputerError("STALE_ELEMENT", f"{ref} was found too long ago", "locate it again")
        raise ComputerError("ELEMENT_NOT_FOUND", f"no reply has shown {ref}", "use computer_locate")
