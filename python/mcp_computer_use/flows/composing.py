"""Writing a flow from what a session has done."""

import re
from collections.abc import Mapping
from typing import Any

from ..model.errors import ComputerError, invalid
from ..model.lines import cut, quote
from ..model.masking import LONGEST, PLACEHOLDER, SHORTEST, Mask
from ..model.matching import find
from ..model.origins import without_login
from ..model.passwords import parts_of
from ..model.patterns import Step, is_element, is_on_a_page, is_scope, parse_condition, written
from ..model.surface import BROWSER
from ..session.recording import PATTERNS, Deed, Seen
from ..session.step import TYPES_FROM
from .arranging import Recorded, is_for_a_banner, length_of_login, with_paging
from .expectations import expectation, holds, reworded
from .generalising import Generaliser
from .locators import locator, scope_step
from .model import INPUT_NAME, TIMEOUT_MS, Flow, FlowStep, input_key
from .naming import told_by_name
from .outputs import naming_of, places_of, without_values
from .wording import Wording

_SAME_ANYWHERE = ("button", "link", "checkbox", "radio", "switch", "tab", "option", "menuitem")
"""A click on one does the same at any of its points."""
_WITHOUT_A_SCOPE = ("launch", "clipboard", "browser_launch", "browser_close")
_CONDITIONS = ("expect", "until", "that")
_ORDER = ("do", "within", "query", "x", "y")
_AFRESH = "call computer_flow with action=start, and do the task again without that"


def compose(
    name: str,
    deeds: list[Deed],
    inputs: Mapping[str, str],
    outputs: Mapping[str, str],
    secrets: Mapping[str, str],
) -> tuple[Flow, list[str]]:
    """The flow, and what its author should know about it."""
    _check_inputs([*inputs.items(), *outputs.items()])
    composer = Composer(deeds, inputs, outputs, secrets)
    recorded = with_paging(composer.recorded())
    if unread := list(composer.unread):
        message = f"no read gave the value of the output {quote(unread[0])}"
        raise invalid(message, "read it with computer_read, and give the text letter for letter")
    if unused := [own for own in inputs if own not in composer.wording.used]:
        message = f"no step typed or chose the value of the input {quote(unused[0])}"
        raise invalid(message, "give each input the value that was used, letter for letter")
    examples = {own: None if value in composer.passwords else value for own, value in inputs.items()}
    steps, login = [step for _, step in recorded], length_of_login(recorded)
    notes = [f"the first {login} steps sign in, and replay does them once for many rows"] * bool(login)
    return Flow(name=name, inputs=examples, setup=steps[:login], steps=steps[login:]), composer.notes + notes


def _check_inputs(named: list[tuple[str, str]]) -> None:
    for name, value in named:
        if not re.fullmatch(INPUT_NAME, name):
            raise invalid(f"the input {quote(cut(name, 70))} needs a name of letters, digits and spaces")
        if not value.strip() or PLACEHOLDER.search(value):
            raise invalid(f"the input {quote(name)} needs the value that was typed, and a secret is no input")
    if len(named) > min(len({value for _, value in named}), len({input_key(name) for name, _ in named})):
        raise invalid(
            "two inputs have the same name or value, so nothing tells them apart",
            "record with values that differ",
        )


def _entered(deed: Deed) -> str | None:
    return deed.arguments.get(TYPES_FROM.get(deed.do, ""))


def _inside(deed: Deed, ref: str, condition: str) -> str:
    """The condition with the element that it was narrowed to, since a flow's `within` names only a scope."""
    pattern = parse_condition(condition)
    (first, *rest), element = pattern.steps, deed.named.get(ref)
    if first.ref or first.role in ("page", "window", "file", "request"):
        return condition
    if element and element in find([first], Seen(role="generic", children=[element]), closed_too=True):
        return written([first.model_copy(update={"ref": ref}), *rest], pattern.gone)
    return written([Step(ref=ref), *pattern.steps], pattern.gone)


def _passwords_in(deed: Deed) -> list[str]:
    if not (deed.hidden_parts and (text := _entered(deed))):
        return []
    if deed.target and "password" in deed.target.states:
        return [text]
    return [part for at, part in enumerate(parts_of(deed.do, deed.arguments, "")) if at in deed.hidden_parts]


class Composer:
    def __init__(
        self,
        deeds: list[Deed],
        inputs: Mapping[str, str],
        outputs: Mapping[str, str],
        secrets: Mapping[str, str],
    ) -> None:
        self._deeds, self.unread = deeds, dict(outputs)
        self.notes: list[str] = []
        self.passwords: dict[str, str] = {}
        """What was typed openly into password fields, each with the name of its stand-in."""
        for password in (own for deed in deeds for own in _passwords_in(deed)):
            if password and not PLACEHOLDER.fullmatch(password):
                self.passwords.setdefault(
                    password, f"PASSWORD{f'_{len(self.passwords) + 1}' * bool(self.passwords)}"
                )
        self._hidden = {text: name for text, name in self.passwords.items() if text not in inputs.values()}
        for name in self._hidden.values():
            self.notes.append(
                f"a password is not saved; to replay, the user must run `mcp-computer-use secret set {name}`"
            )
        maskable = {
            name: text for text, name in self._hidden.items() if SHORTEST <= len(text.strip()) <= LONGEST
        }
        mask = Mask({**secrets, **maskable})
        if leaked := [name for name, value in inputs.items() if mask.text(value) != value]:
            raise invalid(
                f"the input {quote(leaked[0])} holds a secret",
                "leave it out, since a secret stays a placeholder",
            )
        self.wording = Wording(inputs, {text for deed in deeds if (text := _entered(deed))}, mask)
        self._mask, self._general = mask, Generaliser(self.wording)
        self._values = {input_key(name): value for name, value in inputs.items()}
        self._inputs = dict(self._values)
        self._default: str | None = None
        self._page: str | None = None
        self._doubt: str | None = None

    def recorded(self, scope: str | None = None) -> list[Recorded]:
        """`scope` is the default one at the first step."""
        self._default = scope
        return [
            (deed, step) for number, deed in enumerate(self._deeds, 1) for step in self._steps(number, deed)
        ]

    def _steps(self, number: int, deed: Deed) -> list[FlowStep]:
        self._doubt, self._number = None, number
        self._general.learn(deed)
        try:
            arguments = self._arguments(deed)
        except ComputerError as error:
            raise error.amend(message=f"step {number}, {deed.do}: {error.failure.message}") from None
        if "x" in arguments or "to_x" in arguments:
            self._doubt = "it rests on coordinates"
        if deed.target and deed.target.role == "cell":
            self._note_cell(arguments.get(TYPES_FROM.get(deed.do, ""), ""))
        if self._doubt:
            self.notes.append(f"step {number} is marked fragile: {self._doubt}")
        self._default = deed.leaves if deed.do not in ("wait", "verify") else self._default
        self._page = deed.leaves if is_on_a_page(deed.leaves) else self._page
        first = {key: arguments[key] for key in _ORDER if key in arguments}
        last = {key: arguments.pop(key) for key in ("expect", "timeout_ms") if key in arguments}
        step = FlowStep(
            arguments=first | arguments | last, fragile=bool(self._doubt), optional=is_for_a_banner(deed)
        )
        is_void = deed.do in ("wait", "verify") and not {"until", "that"} & arguments.keys()
        return self._reads(deed, step) if deed.do == "read" else [step] * (not is_void)

    def _reads(self, deed: Deed, step: FlowStep) -> list[FlowStep]:
        """One for each output that it gave."""
        target = deed.target
        text = (target and told_by_name(target)) or deed.text
        found = {name: value for name, value in self.unread.items() if places_of(value, text)}
        namings = [naming_of(name, value, text, self.wording, self._inputs) for name, value in found.items()]
        self.unread = {name: value for name, value in self.unread.items() if name not in found}
        is_listing = "all" in step.arguments or "columns" in step.arguments
        if "query" in step.arguments and not is_listing:
            # What is read is what may be another next time.
            *outer, own = parse_condition(step.arguments["query"]).steps
            name = own.name and without_values(own.name, found.values())
            own = own.model_copy(update={"name": name, "value": None})
            step = step.model_copy(update={"arguments": step.arguments | {"query": written([*outer, own])}})
        self.wording.add(found)
        self._values |= {input_key(name): value for name, value in found.items()}
        has_rows = is_listing or bool(target and target.role in ("table", "grid", "treegrid", "list"))
        named = [step.model_copy(update={"naming": naming}) for naming in namings]
        return named or [step.model_copy(update={"collect": has_rows})]

    def _note_cell(self, template: str) -> None:
        for name in re.findall(rf"(?m)(?:^|\t)\{{\{{({INPUT_NAME})\}}\}}(?=\t|$)", template):
            value = self._values.get(input_key(name), "")
            if re.match(r"=|\W*\d", value) and not re.fullmatch(r"-?(0|[1-9]\d*)(\.\d*[1-9])?", value):
                kind = "formula" if value.startswith("=") else "number"
                self.notes.append(
                    f"{name} goes into its cell as text, unless you write {{{{{name}|{kind}}}}}"
                )

    def _arguments(self, deed: Deed) -> dict[str, Any]:
        given = dict(deed.arguments)
        if deed.do == "browser_evaluate" and "target" in given:
            raise invalid("a script's target can only be a ref, which a flow cannot keep", _AFRESH)
        if given.get("timeout_ms", TIMEOUT_MS) <= TIMEOUT_MS:
            given.pop("timeout_ms", None)
        if not deed.came_to_hold:
            given.pop("expect", None)
        if deed.do == "read":
            given.pop("max_chars", None)
        within, place = given.pop("within", None), given.pop("target", None) or given.pop("query", None)
        if is_element(within):
            given |= {key: _inside(deed, within, given[key]) for key in ("until", "that") if key in given}
            place = place or (within if deed.target and "x" not in given else None)
        arguments: dict[str, Any] = {"do": deed.do} | {
            key: self._value(deed, key, value) for key, value in given.items() if key not in _CONDITIONS
        }
        if scope := self._within(deed, place if is_scope(place) else within):
            arguments["within"] = scope
        if place and not is_scope(place):
            is_narrowed = is_element(within) and deed.target
            arguments["query"] = (
                written(self._locate(deed.target))
                if is_narrowed and deed.target
                else self._pattern(deed, place)
            )
        elif (
            deed.do == "click"
            and (hit := deed.target)
            and hit.role in _SAME_ANYWHERE
            and deed.scope != "desktop"
            and hit.name
            and locator(hit, self.wording)[1]
        ):
            arguments = {key: value for key, value in arguments.items() if key not in ("x", "y")}
            arguments["query"] = written(self._locate(hit))
        asked_for = parse_condition(arguments["query"]).steps if "query" in arguments else []
        self._general.note_query([step.name for step in asked_for if step.name])
        for key in filter(given.__contains__, _CONDITIONS):
            arguments |= {key: own} if (own := self._condition(deed, given[key])) else {}
        if (
            "expect" not in arguments
            and deed.do != "read"
            and (
                expect := expectation(
                    deed, arguments.get(TYPES_FROM.get(deed.do, "")), self._general, self._values
                )
            )
        ):
            arguments["expect"] = expect
        return arguments

    def _value(self, deed: Deed, key: str, value: Any) -> Any:
        if key in PATTERNS:
            return self._pattern(deed, value)
        if key == "url":
            if (url := without_login(value)) != value:
                self.notes.append("the login in an address is not saved")
            if self._mask.text(url) != url:
                raise invalid("its address holds a secret, which a flow must not keep", _AFRESH)
            return self.wording.url(url)
        if key == TYPES_FROM.get(deed.do) and value in self._hidden:
            return f"{{{{secret:{self._hidden[value]}}}}}"
        if key in ("text", "value", "open"):
            return self.wording.typed(value)
        return self._mask.text(value) if isinstance(value, str) else value

    def _condition(self, deed: Deed, source: str) -> str | None:
        """One that the author gave, less what belongs to the recorded row."""
        was_general, given, exact = (
            not self.wording.used,
            parse_condition(source),
            self._pattern(deed, source),
        )
        if was_general or given.gone or given.is_about("file") or given.steps[-1].ref:
            return exact
        outer, last = parse_condition(exact).steps[:-1], self._general.chosen(given.steps[-1])
        if last and (general := written([*outer, last])) == exact:
            return exact
        if last and not (deed.before and holds([*outer, last], deed.before, self._values)):
            self.notes.append(f"step {self._number} checks {general}, so that it holds for other inputs")
            return general
        self.notes.append(f"step {self._number} no longer checks {exact}, which other inputs would change")
        return None

    def _pattern(self, deed: Deed, source: str) -> str:
        pattern, steps = parse_condition(source), list[Step]()
        for step in pattern.steps:
            facts = reworded(step, self.wording)
            if not step.ref:
                steps.append(facts)
                continue
            if step.ref in deed.scopes:
                own = scope_step(deed.scopes[step.ref])
                found = [own.model_copy(update={"name": own.name and self.wording.steady(own.name)})]
            elif step.ref in deed.named:
                found = self._locate(deed.named[step.ref])
            else:
                raise invalid(f"what {step.ref} stood for is no longer known", _AFRESH)
            given = facts.model_dump(exclude_defaults=True, exclude={"ref"})
            steps += [*found[:-1], found[-1].model_copy(update=given)]
        return written(steps, pattern.gone)

    def _locate(self, element: Seen) -> list[Step]:
        steps, is_unique = locator(element, self.wording)
        if not is_unique:
            self._doubt = "its element has a twin, so a replay stops there until its query is edited"
        return [reworded(step, self.wording, element.ambient and step is steps[-1]) for step in steps]

    def _within(self, deed: Deed, given: str | None) -> str | None:
        """None where the step before it has left the right scope as the default."""
        if deed.do in _WITHOUT_A_SCOPE:
            return None
        if deed.before is None and given and not (is_scope(given) or is_element(given)):
            return self.wording.title(given)
        ref = given if deed.before is None and is_scope(given) else deed.scope
        if deed.do == "browser_navigate" and (not given or ref == self._page):
            return None
        if ref == "desktop":
            return ref
        if ref == self._default or not (scope := deed.scopes.get(ref or "")):
            return None
        if is_on_a_page(scope.ref):
            is_only = sum(map(is_on_a_page, deed.scopes)) == 1
            return BROWSER if scope.ref == self._page or is_only else self._mask.text(scope.title)
        app = scope.attributes.get("app")
        kin = [
            each
            for each in deed.scopes.values()
            if each.attributes.get("app") == app and "owner" not in each.attributes
        ]
        return app if app and kin == [scope] else self.wording.title(scope.title)
