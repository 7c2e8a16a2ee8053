"""Which of the controls in cua-driver's tree are in an observation."""

from collections import Counter
from typing import Any

from mcp_computer_use.model.geometry import Rect

_NO_CONTROLS = {"window", "panel", "group", "scroll bar", "widget"}
"""The last is what GTK 4 calls the inside of a scroll bar."""
_WHOLES = {"combobox", "row", "textbox"}
"""These stand for their arrows, icons and paragraphs."""
_SLACK = 5
"""The two differ by this many pixels about GTK 4's shadow."""


def compare(controls: list[dict[str, Any]], view: dict[str, Any]) -> tuple[int, list[str]]:
    """Gives the number of those in view, and each one that the observation lacks."""
    window = Rect(**view["scope"]["bounds"])
    ours = [(each["role"], _box(0, 0, **each["bounds"])) for each in view["elements"] if "bounds" in each]
    # Places alone do not do: cua-driver puts LibreOffice's own controls a menu bar's height too high.
    names = Counter(each["name"] for each in view["elements"] if "ref" in each and each.get("name"))
    listed, lacking = 0, []
    for control in _without_second_menu_bar(controls):
        if control["role"] in _NO_CONTROLS or not (at := control.get("frame")):
            continue
        place = _box(window.x, window.y, at["x"], at["y"], at["w"], at["h"])
        if place.intersection(Rect(x=0, y=0, width=window.width, height=window.height)):
            listed += 1
            is_part = "toggle" not in control.get("actions", [])
            if names[name := control.get("label")]:
                names[name] -= 1
            elif not any(_stands_for(bounds, place, is_part and role in _WHOLES) for role, bounds in ours):
                lacking.append(f"{control['role']} {name!r} at {place}")
    return listed, lacking


def _without_second_menu_bar(controls: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """LibreOffice has one that is never drawn."""
    menus = {each.get("label"): each for each in reversed(controls) if each["role"] == "menu"}
    return [each for each in controls if each["role"] != "menu" or menus[each.get("label")] is each]


def _box(left: int, top: int, x: int, y: int, width: int, height: int) -> Rect:
    x, y = x - left, y - top
    return Rect.between(x - _SLACK, y - _SLACK, x + width + _SLACK, y + height + _SLACK)


def _stands_for(bounds: Rect, place: Rect, may_hold: bool) -> bool:
    shared, wholes = bounds.intersection(place), [place] if may_hold else [place, bounds]
    return bool(shared and all(shared.width * shared.height * 2 > box.width * box.height for box in wholes))
