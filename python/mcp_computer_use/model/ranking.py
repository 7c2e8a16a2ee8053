"""Near misses: what a pattern may have meant."""

from difflib import SequenceMatcher

from .elements import Element
from .patterns import Pattern, Step

_NEAR = 0.6
_ALIKE = 0.7


def near_misses(pattern: Pattern, elements: list[Element], limit: int) -> list[Element]:
    step = pattern.steps[-1]
    scored = [(_closeness(step, element), element) for element in elements]
    near = [pair for pair in scored if pair[0] >= _NEAR]
    kin = [pair for pair in scored if pair[1].role == step.role]
    # The only status line says more than a menu whose name is faintly alike.
    if not near or (len(kin) == 1 and max(score for score, _ in near) < _ALIKE):
        near = kin
    near.sort(key=lambda pair: pair[0], reverse=True)
    # Once something has the very name, mere resemblances are noise.
    return [element for score, element in near[:limit] if score >= 1 or near[0][0] < 1.2]


def without_captions(matches: list[Element]) -> list[Element]:
    """Leaves out the words in or around a control that matches too."""
    controls = [each for each in matches if each.ref and each.bounds]

    def is_caption(own: Element) -> bool:
        named_alike = (each.bounds for each in controls if each.name == own.name)
        return not own.ref and any(
            area and own.bounds and area.intersection(own.bounds) for area in named_alike
        )

    return [each for each in matches if not is_caption(each)]


def _closeness(step: Step, element: Element) -> float:
    if step.ref:
        return 2 * (element.ref == step.ref)
    has_role = element.role == step.role or (element.role, step.role) == ("dialog", "window")
    if step.name is None:
        return has_role
    # `File > Save` without quotes was read as one name, but its end says what was meant.
    wanted = step.name.rpartition(" > ")[2].replace("*", "").casefold().strip(" .…:")
    name = element.name.casefold().strip(" .…:")
    if not (wanted and name):
        return 0
    likeness = SequenceMatcher(None, wanted[:100], name[:100]).ratio()
    if wanted in name or wanted in (element.value or "").casefold():
        likeness = max(likeness, 0.7 + 0.2 * likeness)
    return likeness + 0.2 * has_role - 0.05 * ("menu" in element.attributes)
