"""Which behaviours a control can have, which of them combine, and their settings.

`page/form.js` and `window/form.py` carry them out.
"""

import random
from typing import Any

from .spec import Widget

_OF_ANY_VALUE = ["optimistic", "optimistic", "slow", "debounced", "dead", "dialog", "moves_focus"]
_BY_KIND = {
    "text": [
        *_OF_ANY_VALUE,
        "dialog",
        "moves_focus",
        "commit",
        "commit",
        "commit",
        "mask",
        "mask",
        "redrawn",
    ],
    "checkbox": [*_OF_ANY_VALUE, "late", "redrawn"],
    "radio": [*_OF_ANY_VALUE, "late"],
    "select": [*_OF_ANY_VALUE, "late", "highlight", "highlight", "highlight"],
    "slider": ["optimistic", "slow", "debounced", "dead", "late"],
    "button": [
        "optimistic",
        "slow",
        "debounced",
        "dead",
        "late",
        "dialog",
        "redrawn",
        "stranger",
        "crashing",
    ],
}
# A control has one outcome, and one way to interrupt.
_RIVALS = [
    {"optimistic", "slow", "dead", "late", "stranger"},
    {"crashing", "optimistic", "dead", "late", "stranger"},
    {"crashing", "dialog"},
    {"dialog", "moves_focus", "redrawn"},
]
_MASKS = ["upper", "(###) ###-####", "+1 (###) ###-####", "#### #### ##"]


def give(widget: Widget, surface: str, chance: random.Random, count: int) -> None:
    names = [name for name in _BY_KIND[widget["kind"]] if _suits(name, widget, surface)]
    for _ in range(count):
        name = chance.choice(names)
        widget["behaviours"][name] = _settings(name, widget, surface, chance)
        barred = {name}.union(*(rivals for rivals in _RIVALS if name in rivals))
        if not (names := [each for each in names if each not in barred]):
            return


def _suits(name: str, widget: Widget, surface: str) -> bool:
    if surface == "page":
        return name not in ("stranger", "crashing") and (name != "highlight" or widget["markup"] != "native")
    # A window's only sign of work is a disabled control, and a disabled field would lose keys.
    return name != "highlight" and not (widget["kind"] == "text" and name in ("optimistic", "slow"))


def _settings(name: str, widget: Widget, surface: str, chance: random.Random) -> dict[str, Any]:
    delay = 1000 if chance.random() < 0.1 else chance.randrange(50, 401, 50)
    signs = ["request", "request", "busy"] + ["disabled"] * (widget["kind"] == "button")
    work = {"ms": delay, "sign": chance.choice(signs) if surface == "page" else "disabled"}
    settings: dict[str, dict[str, Any]] = {
        "optimistic": work | {"fails": chance.random() < 0.75, "complains": chance.random() < 0.5},
        "slow": work,
        "late": {"ms": chance.choice([delay, delay, 1000])},
        "debounced": {"ms": chance.randrange(50, 201, 50)},
        "commit": {"on": chance.choice(["blur", "enter"]), "refuses": chance.random() < 0.25},
        "mask": {"template": chance.choice(_MASKS)},
        "redrawn": {"keeps_focus": chance.random() < 0.5},
        "dialog": {"withholds": widget["kind"] != "text" and chance.random() < 0.5},
        "highlight": {"class": chance.choice(["active", "highlighted", "focused", "is-current"])},
    }
    return settings.get(name, {})
