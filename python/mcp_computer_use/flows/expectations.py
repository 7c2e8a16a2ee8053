"""A condition that tells, at a replay, that a step has had the effect that was seen."""

from collections.abc import Iterator, Mapping

from ..model.matching import find
from ..model.patterns import Step, written
from ..model.roles import CHECKABLE
from ..session.recording import Deed, Seen
from .filling import filled_step
from .generalising import Generaliser, is_data, says_something
from .locators import locator, scope_step
from .wording import Wording

_LONGEST = 200
_LASTING = ("checked", "unchecked", "pressed", "selected", "expanded", "collapsed")
_ANNOUNCING = ("dialog", "alertdialog", "alert", "status", "heading", "text")
_FIELDS = ("textbox", "searchbox")

Candidate = tuple[list[Step], bool]
"""A pattern's steps, and whether it is `gone`."""


def expectation(
    deed: Deed, entered: str | None, general: Generaliser, values: Mapping[str, str]
) -> str | None:
    """`entered` is what the flow types at this step."""
    if deed.do == "scroll" or (deed.do == "action" and deed.arguments["action"].lower() == "move"):
        # What comes into view depends on the window's size.
        return None
    if entered is not None and not deed.arguments.get("submit"):
        return _of_entering(deed, entered, general.wording)
    candidates = [*_of_scopes(deed, general, values), *_of_elements(deed, general, values)]
    # One that shows an input has been taken is worth more than any other.
    best = min(candidates, key=lambda each: "{{" not in written(*each), default=None)
    return best and written(*best)


def _of_entering(deed: Deed, entered: str, wording: Wording) -> str | None:
    """Only about the field, since suggestions and the like come and go with the text."""
    field = deed.target
    now = next((each for _, each in deed.changes if field and field.ref and each.ref == field.ref), None)
    if not (field and now) or "password" in field.states or "secret:" in entered or len(entered) > _LONGEST:
        return None
    steps = [reworded(step, wording) for step in locator(field, wording)[0]]
    if now.value == deed.arguments.get("value", deed.arguments.get("text")) and (
        field.role in _FIELDS or "{{" not in entered
    ):
        facts: dict[str, object] = {"value": entered}
    elif "{{" not in entered and (states := _new_states(field, now)):
        facts = {"states": states, "value": None}
    else:
        return None
    return written([*steps[:-1], steps[-1].model_copy(update=facts)])


def reworded(step: Step, wording: Wording, is_ambient: bool = False) -> Step:
    update = {
        "name": step.name and wording.name(step.name, is_ambient),
        "value": step.value and wording.name(step.value),
        "attributes": {key: wording.name(text) for key, text in step.attributes.items()},
    }
    return step.model_copy(update=update)


def _of_scopes(deed: Deed, general: Generaliser, values: Mapping[str, str]) -> Iterator[Candidate]:
    def steady(step: Step) -> Step:
        return step.model_copy(update={"name": step.name and general.text(step.name, step.role)})

    earlier = Seen(
        role="generic", children=[Seen(role="any", name=each.title) for each in deed.scopes.values()]
    )
    retitled = [deed.after] if deed.after and deed.after.ref not in [each.ref for each in deed.opened] else []
    for scope in [*deed.opened, *retitled]:
        step = steady(scope_step(scope))
        is_news = not holds([Step(name=step.name)], earlier, values)
        if says_something(step.name) and (
            is_news or scope.ref not in deed.scopes or deed.do == "browser_navigate"
        ):
            yield [step], False
    for scope in deed.closed:
        step = steady(scope_step(scope))
        others = [Seen(role="any", name=each.title) for each in deed.scopes.values() if each.ref != scope.ref]
        others += [Seen(role="any", name=each.title) for each in [*deed.opened, *retitled]]
        if says_something(step.name) and not holds(
            [Step(name=step.name)], Seen(role="generic", children=others), values
        ):
            yield [step], True


def _of_elements(deed: Deed, general: Generaliser, values: Mapping[str, str]) -> Iterator[Candidate]:
    if not deed.before:
        return
    wording, earlier = general.wording, {each.ref: each for each in deed.before.descendants() if each.ref}

    def rank(change: tuple[str, Seen]) -> tuple[bool, bool, bool, int]:
        kind, element = change
        order = _ANNOUNCING.index(element.role) if element.role in _ANNOUNCING else len(_ANNOUNCING)
        return kind == "removed", not _is_target(element, deed), is_data(element), order

    for kind, element in sorted(deed.changes, key=rank):
        was = earlier.get(element.ref or "")
        if element.role == "tooltip" or "password" in element.states or len(element.name) > _LONGEST:
            continue
        if kind == "removed":
            steps, is_unique = locator(was, wording) if was else ([], False)
            # What has only been scrolled away would still count.
            if is_unique and deed.shows_all and element.name and _is_same_for_all(was, deed, general):
                yield [reworded(step, wording) for step in steps], True
            continue
        for steps in _descriptions(element, was, deed, general):
            if "secret:" not in written(steps) and not holds(steps, deed.before, values):
                yield steps, False


def _descriptions(now: Seen, was: Seen | None, deed: Deed, general: Generaliser) -> Iterator[list[Step]]:
    wording = general.wording
    if was and was.name == now.name:
        if not _is_same_for_all(was, deed, general):
            return
        *outer, own = [reworded(step, wording, was.ambient) for step in locator(was, wording)[0]]
        # Another control may be set from the record.
        if (states := _new_states(was, now)) and (
            _is_target(was, deed) or not wording.used or was.role not in CHECKABLE
        ):
            yield [*outer, own.model_copy(update={"states": states, "value": None})]
        value = (
            general.text(now.value, None, is_in_data=True)
            if now.value and len(now.value) <= _LONGEST
            else None
        )
        if now.value != was.value and says_something(value):
            yield [*outer, own.model_copy(update={"value": value})]
    elif says_something(name := general.text(now.name, now.role, is_data(now))):
        yield [Step(role=now.role, name=name)]
    elif now.role in _ANNOUNCING[:3]:
        yield [Step(role=now.role)]


def _new_states(was: Seen, now: Seen) -> dict[str, bool]:
    gained = {state: True for state in _LASTING if state in now.states and state not in was.states}
    is_switched = ("disabled" in now.states) != ("disabled" in was.states)
    return gained or ({"disabled": "disabled" in now.states} if is_switched else {})


def _is_target(element: Seen, deed: Deed) -> bool:
    return bool(deed.target and element.ref and element.ref == deed.target.ref)


def _is_same_for_all(element: Seen | None, deed: Deed, general: Generaliser) -> bool:
    """Whether other inputs would meet that element, or its like."""
    if not (element and general.wording.used) or _is_target(element, deed):
        return True
    if is_data(element):
        return bool(general.wording.by_inputs(element.row or element.name))
    return general.text(element.name, element.role) == general.wording.name(element.name)


def holds(steps: list[Step], tree: Seen, values: Mapping[str, str]) -> bool:
    return bool(find([filled_step(step, values) for step in steps], tree, closed_too=False))
