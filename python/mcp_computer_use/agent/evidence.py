"""The one place that decides whether a task may end as done."""

import re

from ..model.lines import cut, quote
from ..model.names import normalise
from ..model.patterns import Pattern, Step, is_scope, parse_condition
from .computer import Computer
from .observer import Observer
from .snapshot import Snapshot, matches
from .state import Evidence, TaskState

_LEAST_BYTES = 3
_KEPT = 50
_NAMED = re.compile(r"(?m)^((?:\d+\. )?confirmed: .*), (evidence_\d+)$")
_USE_EXPECT = "pass the condition as expect on the action that brings it about"


class Ledger:
    def __init__(self, computer: Computer, observer: Observer, state: TaskState) -> None:
        self._computer, self._observer, self._state = computer, observer, state
        self._seen_false: set[str] = set()
        self.has_acted = False

    def add(self, ref: str, condition: str, within: str | None) -> None:
        evidence = Evidence(ref=ref, step=self._state.telemetry.steps, condition=condition, within=within)
        self._state.evidence = [*self._state.evidence, evidence][-_KEPT:]

    def place_new(self, scope: str | None) -> None:
        """What was checked in the default scope is checked again there, wherever the model looks next."""
        for evidence in self._state.evidence:
            if evidence.step == self._state.telemetry.steps and not evidence.within:
                is_anywhere = _is_about_a_scope(parse_condition(evidence.condition).steps[0])
                evidence.within = None if is_anywhere else scope

    def less_unlisted(self, reply: str) -> str:
        """A value that was only read back names no condition, so it could not be checked again."""
        listed = {evidence.ref for evidence in self._state.evidence}
        return _NAMED.sub(lambda match: match[0] if match[2] in listed else match[1], reply)

    def note_false(self, condition: str) -> None:
        self._seen_false.add(_identity(parse_condition(condition)))

    def expire(self) -> None:
        for evidence in self._state.evidence:
            evidence.is_fresh = evidence.is_cited = False

    async def objection(self, refs: list[str]) -> str | None:
        """None if all of it stands, and it is then marked as cited."""
        known = {evidence.ref: evidence for evidence in self._state.evidence}
        cited = [ref.strip().lower() for ref in refs if ref.strip()]
        if not cited:
            return "no evidence was cited; check the result with computer_verify, and cite its evidence_N"
        for ref in cited:
            if ref not in known:
                return f"{quote(cut(ref, 60))} is not in your list of evidence; use computer_verify"
            if objection := await self._objection_to(known[ref]):
                return f"{ref}, {parse_condition(known[ref].condition).source}, {objection}"
        for ref in cited:
            known[ref].is_cited = True
        return None

    async def _objection_to(self, evidence: Evidence) -> str | None:
        pattern = parse_condition(evidence.condition)
        if not evidence.is_fresh:
            return "is stale, since an action came after it; verify it again"
        if matches_anything(pattern):
            return "would match anything; name the text, value or state that shows the result"
        if self.has_acted and (objection := await self._objection_from_the_past(pattern, evidence.within)):
            return objection
        reply = await self._computer.call("computer_verify", that=evidence.condition, within=evidence.within)
        if reply.error:
            evidence.is_fresh = False
            return f"failed when it was checked again: {reply.error['code']}: {reply.error['message']}"
        return None

    async def _objection_from_the_past(self, pattern: Pattern, within: str | None) -> str | None:
        """Snapshots lack some of what the server can match, so a lack in one is not always believed."""
        observer, old = self._observer, "held before you acted; verify what your actions have changed"
        past = observer.before_input if self._state.sent_input else observer.at_start
        if _is_about_a_scope(pattern.steps[0]) and len(pattern.steps) == 1:
            was_there = any(snapshot.matches(pattern.steps) for snapshot in past.values())
            return old if was_there != pattern.gone else None
        now = await observer.snapshot(within)
        related = _related(past, now, pattern)
        if any(snapshot.matches(pattern.steps) for snapshot in related):
            return None if pattern.gone else old
        url = now and now.attributes.get("url")
        same = [each for each in related if not now or each.attributes.get("url") == url]
        was_whole = bool(same) and all(each.is_whole for each in same)
        is_seen_false = _identity(pattern) in self._seen_false
        if pattern.gone:
            if was_whole:
                return old
            is_new = is_seen_false or matches(pattern.steps[-1:], observer.vanished)
        else:
            is_in_snapshots = bool(now and now.matches(pattern.steps))
            has_come = is_in_snapshots and (was_whole or matches(pattern.steps[-1:], observer.appeared))
            is_new = is_seen_false or has_come or not same
        return (
            None
            if is_new
            else f"may have held before you acted; cite what was seen to change, or {_USE_EXPECT}"
        )


def _related(past: dict[str, Snapshot], now: Snapshot | None, pattern: Pattern) -> list[Snapshot]:
    """A condition looks in a window and its dialogs."""
    if not now or not is_scope(now.ref) or _is_about_a_scope(pattern.steps[0]):
        return list(past.values())
    family = {now.ref, now.attributes.get("owner")}
    return [each for each in past.values() if each.ref in family or each.attributes.get("owner") == now.ref]


def _is_about_a_scope(step: Step) -> bool:
    return step.role in ("window", "dialog", "page") or is_scope(step.ref)


def _identity(pattern: Pattern) -> str:
    return pattern.model_dump_json(exclude={"source"})


def matches_anything(pattern: Pattern) -> bool:
    """That a thing is gone says something, if it was there before."""
    return not (pattern.gone or any(map(_is_specific, pattern.steps)))


def _is_specific(step: Step) -> bool:
    texts = [normalise(step.name or "") or None, step.value, *step.attributes.values()]
    states = [state for state, is_present in step.states.items() if is_present or step.ref]
    return bool(set(states) - {"active", "focused", "multiline"}) or any(
        text is not None and _says_something(text) for text in texts
    )


def _says_something(text: str) -> bool:
    """In bytes, since one Chinese character says as much as three letters."""
    literal = "".join(text.replace("*", "").split()).encode()
    is_open = text.strip().startswith("*") and text.strip().endswith("*")
    return len(literal) >= _LEAST_BYTES if is_open else True
