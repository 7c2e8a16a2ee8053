"""How the browser is started."""

import difflib
import re
from dataclasses import dataclass
from typing import Any, Literal

from ....model.errors import invalid
from ....model.lines import quote
from ....system.settings import Settings


@dataclass(frozen=True)
class Options:
    headed: bool = False
    profile: str | None = None
    device: str | None = None
    color_scheme: Literal["light", "dark"] | None = None
    time_zone: str | None = None
    is_for_a_person: bool = False
    """They size its window, and answer its questions themselves."""


def emulation(settings: Settings, options: Options, devices: dict[str, dict[str, Any]]) -> dict[str, Any]:
    """As arguments of Playwright's."""
    if options.is_for_a_person:
        return {"no_viewport": True, "locale": settings.browser_locale}
    place = settings.browser_location
    return {
        "viewport": dict(zip(("width", "height"), settings.browser_viewport, strict=True)),
        "device_scale_factor": settings.browser_scale,
        "locale": settings.browser_locale,
        "color_scheme": options.color_scheme,
        "timezone_id": options.time_zone,
        "geolocation": place and {"latitude": place[0], "longitude": place[1]},
        **(_device(options.device, devices) if options.device else {}),
    }


def _device(typed: str, devices: dict[str, dict[str, Any]]) -> dict[str, Any]:
    names = {_plain(name): name for name in devices}
    if _plain(typed) not in names:
        near = difflib.get_close_matches(_plain(typed), names, n=5, cutoff=0.5)
        meant = [names[each] for each in near] or ["iPhone 15", "Pixel 7", "iPad Mini"]
        raise invalid(
            f"there is no device {quote(typed)}", f"use one of Playwright's, such as {', '.join(meant)}"
        )
    return {key: own for key, own in devices[names[_plain(typed)]].items() if key != "default_browser_type"}


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]+", "", name.lower())
