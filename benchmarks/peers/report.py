"""Writing the figures into docs/benchmarks.md, between its markers, and drawing the chart."""

import html
import math
import re
import statistics
from collections.abc import Iterable
from dataclasses import dataclass

from .cpu import PARTIES
from .products import ROOT, US, Figures
from .upkeep import BARE, ROWS

DOCS = ROOT / "docs"


@dataclass(frozen=True)
class Goal:
    work: str
    title: str
    factor: float
    """By how much the best peer is to be beaten."""
    cases: tuple[str, ...] = ()
    """Those that count, if not all."""
    unit: str = "ms"


GOALS = [
    Goal("first", "first observation of a window", 8),
    Goal("again", "observing again after a change", 15),
    Goal("click", "a click, until its effect is known", 5, ("GTK 3",)),
    Goal("text", "200 characters by accessibility", 2),
    Goal("keys", "200 characters as keys", 5, ("a GTK 3 field",)),
    Goal("screenshot", "a window's screenshot", 2),
    Goal("bytes", "size of a window's observation", 3, unit="bytes"),
    Goal("desktop tasks", "replies in five desktop tasks", 4, ("all five",), "bytes"),
    Goal("page", "observing a page", 5),
    Goal("offscreen", "observing a whole page", 1.5),
    Goal("web click", "a click on a page", 1.5),
    Goal("web form", "filling in a page's form", 1.5),
    Goal("web tasks", "replies in five web tasks", 4, ("all five",), "bytes"),
]
_SLOWEST_START = 1.2


def write(figures: Figures) -> None:
    page = (DOCS / "benchmarks.md").read_text()
    for name, text in sections(figures).items():
        between = re.search(rf"(?<=<!-- {name} -->\n).*?(?=<!-- end -->)", page, re.S)
        assert between, f"the page has no place for {name}"
        page = f"{page[: between.start()]}{text}\n{page[between.end() :]}"
    (DOCS / "benchmarks.md").write_text(page)
    (DOCS / "peers.svg").write_text(_chart({goal: _advantage(figures, goal) for goal in GOALS}))


def sections(figures: Figures) -> dict[str, str]:
    goals = [goal for goal in GOALS if goal.work in figures.samples]
    rest = [(case, medians[US]) for case, medians in figures.medians("rest").items()]
    growth: list[list[str | float]] = [
        [f"{surface}, {unit}", *medians.values()]
        for work, unit in {"growth": "ms", "weight": "MB"}.items()
        for surface, medians in figures.medians(work).items()
    ]
    return {
        "summary": _summary(figures, goals),
        "profile": _profile(figures, goals),
        "details": "\n\n".join(_details(figures, goal) for goal in goals),
        "controls": _grid("controls in view", figures.medians("controls")),
        "rest": _table(["the runtime", ""], rest),
        "growth": _table(["rows", *map(_number, ROWS)], growth),
    }


def _medians(figures: Figures, goal: Goal) -> dict[str, dict[str, float]]:
    medians = figures.medians(goal.work)
    if "all five" in goal.cases:
        products = next(iter(medians.values()))
        medians["all five"] = {name: sum(each[name] for each in medians.values()) for name in products}
    return medians


def _ratio(medians: dict[str, float]) -> float:
    peers = (value for product, value in medians.items() if not product.startswith(US))
    return min(peers, default=math.nan) / medians[US]


def _advantage(figures: Figures, goal: Goal) -> float:
    medians = _medians(figures, goal)
    return math.exp(statistics.mean(math.log(_ratio(medians[case])) for case in goal.cases or medians))


def _summary(figures: Figures, goals: list[Goal]) -> str:
    rows: list[list[str | float]] = []
    for goal in goals:
        advantage, word = _advantage(figures, goal), "as fast" if goal.unit == "ms" else "smaller"
        rows.append(
            [goal.title, f"{advantage:.2f}× {word}", f"{goal.factor}×", _met(advantage >= goal.factor)]
        )
    for medians in figures.medians("start").values():
        ratio = medians[US] / medians[BARE]
        result = f"{ratio:.2f}× the time of {BARE}: {_number(medians[US])} ms"
        rows.append(["start to `tools/list`", result, f"{_SLOWEST_START}×", _met(ratio <= _SLOWEST_START)])
    return _table(["work", "against the best peer", "target", "met"], rows)


def _met(is_met: bool) -> str:
    return "yes" if is_met else "**no**"


def _details(figures: Figures, goal: Goal) -> str:
    medians = _medians(figures, goal)
    return _grid(
        f"{goal.title}, {goal.unit}", {case: each | {"ratio": _ratio(each)} for case, each in medians.items()}
    )


def _profile(figures: Figures, goals: list[Goal]) -> str:
    """Of what misses its target."""
    rows: list[list[str | float]] = []
    for goal in (goal for goal in goals if not _advantage(figures, goal) >= goal.factor):
        for case, spent in figures.medians(f"cpu of {goal.work}").items():
            medians = figures.medians(goal.work)[case]
            allowed = medians[US] * _ratio(medians) / goal.factor
            rows.append([f"{goal.title}: {case}", allowed, medians[US], *spent.values()])
    return _table(["ms", "for the target", "taken", *(f"CPU of {party}" for party in PARTIES)], rows)


def _grid(title: str, rows: dict[str, dict[str, float]]) -> str:
    columns = list(dict.fromkeys(name for row in rows.values() for name in row))
    return _table([title, *columns], ([case, *(row[name] for name in columns)] for case, row in rows.items()))


def _table(head: list[str], rows: Iterable[Iterable[str | float]]) -> str:
    lines = [head, ["---"] * len(head), *([_number(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _number(value: str | float) -> str:
    if isinstance(value, str):
        return value
    return f"{value:,.0f}" if value >= 20 or value % 1 == 0 else f"{value:.1f}"


def _chart(advantages: dict[Goal, float]) -> str:
    """Bars on a logarithmic scale, which start where the peer stands."""
    even, top, step = 380, 64, 26
    bottom = top + step * len(advantages)

    def x(factor: float) -> int:
        return round(even + 85 * math.log2(min(max(factor, 0.4), 32)))

    def text(x: int, y: int, words: str, anchor: str = "start") -> str:
        return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{html.escape(words)}</text>'

    parts = [
        '<rect width="100%" height="100%" fill="white"/>',
        text(
            16, 24, "Times faster or smaller than the best peer. Orange bars miss the target, a black mark."
        ),
    ]
    for factor in (0.5, 1, 2, 5, 10, 20):
        parts.append(
            f'<path d="M{x(factor)} {top - 8}V{bottom}" stroke="{"#555" if factor == 1 else "#ddd"}"/>'
        )
        parts.append(text(x(factor), top - 14, f"{factor}×", "middle"))
    for row, (goal, advantage) in enumerate(advantages.items()):
        y, colour = top + step * row + 9, "#2b7bba" if advantage >= goal.factor else "#e69f00"
        parts += [
            text(16, y + 5, goal.title),
            f'<path d="M{even} {y}H{x(advantage)}" stroke="{colour}" stroke-width="16"/>',
            f'<path d="M{x(goal.factor)} {y - 11}v22" stroke="black" stroke-width="2"/>',
            text(864, y + 5, f"{advantage:.1f}×", "end"),
        ]
    size = f'width="880" height="{bottom + 12}" font-family="sans-serif" font-size="14"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size}>', *parts, "</svg>\n"])
