"""One seed gives one case."""

import itertools
import random
from collections.abc import Iterator

from . import scenes, widgets
from .spec import Case

SURFACES = {"page": 60, "gtk": 25, "qt": 15}
_WELL_BEHAVED = {
    scenes.set_one: 10,
    scenes.type_text: 3,
    scenes.press: 4,
    scenes.fill_form: 1.5,
    scenes.look_at_list: 0.7,
    scenes.use_row: 0.5,
}
_MISBEHAVED = {
    scenes.set_one: 6,
    scenes.type_text: 3,
    scenes.press: 5,
    scenes.fill_form: 2,
    scenes.look_at_list: 2,
    scenes.use_row: 2,
}
_TITLES = ["Settings", "Checkout", "Workspace", "Booking", "Dashboard"]
_SEEDS_A_RUN = 1_000_000


def case_of(seed: int) -> Case:
    chance = random.Random(seed)
    (surface,) = chance.choices(list(SURFACES), list(SURFACES.values()))
    case = Case(seed, surface, f"{chance.choice(_TITLES)} {seed}")
    (count,) = chance.choices([0, 1, 2, 3], [50, 22, 18, 10])
    if chance.random() < 0.5:
        widgets.add(case, chance, chance.choice(["text", "checkbox", "button"]))
    # The scene that misbehaves is the last, since it may leave a dialog open or the application dead.
    for _ in range(chance.choices([0, 1, 2], [82, 15, 3])[0]):
        scenes.set_one(case, chance, 0)
    weights = _MISBEHAVED if count else _WELL_BEHAVED
    (scene,) = chance.choices(list(weights), list(weights.values()))
    if count > 1 and scene is not scenes.use_row and chance.random() < 0.4:
        ticking = {"ms": chance.choice([50, 100]), "style": chance.choice(["digits", "words", "feed"])}
        widgets.add(case, chance, "clock")["behaviours"]["ticking"] = ticking
        count -= 1
    scene(case, chance, count)
    return case


def cases_of(run_seed: int, surface: str | None) -> Iterator[Case]:
    """A surface only filters, so that a case's seed means the same in every run."""
    cases = map(case_of, itertools.count(run_seed * _SEEDS_A_RUN))
    return (case for case in cases if surface in (None, case.surface))
