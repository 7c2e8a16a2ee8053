"""What is known of a condition or a value: it holds, fails, or is unknown for a reason."""

from dataclasses import dataclass
from typing import Literal

from .elements import Element, Gap, Readback, Search, View
from .patterns import Pattern

INFERABLE_STATES = frozenset({"selected", "checked", "unchecked"})


@dataclass(frozen=True)
class Fact:
    truth: Literal["holds", "fails", "unknown"]
    reason: str | None = None
    """Why it is unknown."""
    is_inferred: bool = False
    """It rests on a class or on a mirror of the value, and not on what the control declares."""

    @property
    def holds(self) -> bool:
        return self.truth == "holds"

    def negated(self) -> "Fact":
        return self if self.truth == "unknown" else Fact("fails" if self.holds else "holds")


HOLDS, FAILS = Fact("holds"), Fact("fails")


def unknown(reason: str) -> Fact:
    return Fact("unknown", reason)


@dataclass(frozen=True)
class Claim:
    """Something that an action was meant to bring about."""

    before: Fact
    after: Fact
    is_state: bool = False
    """The caller wants it to be so, and does not mind if it was so already."""

    def is_proven(self) -> bool:
        is_news = self.before.truth == "fails"
        return self.after.holds and (is_news or (self.is_state and not self.after.is_inferred))


def claim_of_readback(readback: Readback) -> Claim:
    after = Fact("holds" if readback.wanted == readback.found else "fails", is_inferred=readback.inferred)
    return Claim(HOLDS if readback.held_before else FAILS, after, is_state=readback.kind != "usual")


def fact_of(pattern: Pattern, search: Search) -> Fact:
    """A gap cannot hide what was last seen outside it."""
    if not pattern.gone:
        return _presence(pattern, search.matches, search.gaps)
    seen = search.last_seen
    gaps = [gap for gap in search.gaps if not seen or any(_lies_in(each, gap) for each in seen)]
    return _presence(pattern, search.matches, gaps).negated()


def claim_of_condition(pattern: Pattern, before: Search, after: Search, view: View | None = None) -> Claim:
    """`view` is the scope before the action. A match is news unless it may have lain unseen in a gap."""
    now = fact_of(pattern, after)
    if pattern.gone:
        return Claim(fact_of(pattern, before), now)
    seen = {(each.id, each.name, each.row) for each in view.elements} if view else set()

    def hiding(match: Element) -> list[Gap]:
        was_seen = (match.id, match.name, match.row) in seen
        return [gap for gap in before.gaps if _lies_in(match, gap) and not was_seen]

    gaps = min(map(hiding, after.matches), key=len, default=before.gaps)
    return Claim(_presence(pattern, before.matches, gaps), now)


def _presence(pattern: Pattern, matches: list[Element], gaps: list[Gap]) -> Fact:
    if matches:
        asks_for_choice = any(INFERABLE_STATES & set(step.states) for step in pattern.steps)
        return Fact("holds", is_inferred=asks_for_choice and all(each.inferred for each in matches))
    return unknown(gaps[0].detail) if gaps else FAILS


def _lies_in(element: Element, gap: Gap) -> bool:
    return gap.part is None or gap.part in element.inside
