"""Which of the controls in cua-driver's tree are in an observation."""

from typing import Any

from mcp_computer_use.model.geometry import Rect

_NO_CONTROLS = {"scroll bar"}


def compare(controls: list[dict[str, Any]], view: dict[str, Any]) -> tuple[int, list[str]]:
    """Gives the number of those in view, and each one that the observation lacks."""
    window = Rect(**view["scope"]["bounds"])
    ours = [(Rect(**each["bounds"]), each) for each in view["elements"] if "bounds" in each]
    listed, lacking = 0, []
    for control in controls:
        if control["role"] in _NO_CONTROLS or not (frame := control.get("frame")):
            continue
        place = Rect(x=frame["x"] - window.x, y=frame["y"] - window.y, width=frame["w"], height=frame["h"])
        if place.intersection(Rect(x=0, y=0, width=window.width, height=window.height)):
            listed += 1
            if not any(_stands_for(*each, place, control.get("label")) for each in ours):
                lacking.append(f"{control['role']} {control.get('label')!r} at {place}")
    return listed, lacking


def _stands_for(bounds: Rect, element: dict[str, Any], place: Rect, label: str | None) -> bool:
    """It lies in much the same place, or holds the control and has its words, as a row does of a cell."""
    if not (shared := bounds.intersection(place)):
        return False
    is_alike = shared.width * shared.height * 2 > max(each.width * each.height for each in (bounds, place))
    return is_alike or bool(label and label.strip() in f"{element.get('name')} {element.get('value')}")
