"""Whether a reply is true, by the application's state before the call and at rest after it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .spec import Call, Condition

_SHOWS_WITHIN_MS = 250
"""The documented 0.3 s, less the time that a change takes to be drawn and announced."""
_ACTIVATIONS = ("edit", "press", "enter")


class Event(NamedTuple):
    kind: str
    """An activation; a `request`; an `effect` that shows; or a `flicker`, which one may see or miss."""
    control: str
    ms: float


@dataclass
class State:
    values: dict[str, Any] = field(default_factory=dict)
    """The model."""
    shown: dict[str, Any] = field(default_factory=dict)
    texts: list[str] = field(default_factory=list)
    """Lines and dialogs, without what ticks."""
    entries: list[str] = field(default_factory=list)
    """Of lists, whether drawn or not."""
    events: list[Event] = field(default_factory=list)
    alive: bool = True

    def satisfies(self, condition: Condition) -> bool:
        is_there = condition.text in self.texts or condition.text in self.entries
        return self.alive and is_there != condition.gone


@dataclass
class Truth:
    before: State
    after: State
    left: State
    """At rest again, once the focus has left."""

    @property
    def events(self) -> list[Event]:
        return self.after.events[len(self.before.events) :]

    @property
    def activations(self) -> list[Event]:
        return [event for event in self.events if event.kind in _ACTIVATIONS]


class Fault(NamedTuple):
    kind: str
    truth: str


def faults(call: Call, result: dict[str, Any], truth: Truth) -> Iterator[Fault]:
    """`result` is the reply's typed result."""
    for kind, judge in _JUDGES.items():
        if reason := judge(call, result, truth):
            yield Fault(kind, reason)


def _unasked(call: Call, _: dict[str, Any], truth: Truth) -> str | None:
    if others := [event for event in truth.activations if event.control not in call.asked]:
        return f"{others[0].control} got {others[0].kind}, and the call asked for {call.asked}"
    presses = [event for event in truth.activations if event.kind == "press"]
    return f"{presses[0].control} was pressed {len(presses)} times" if len(presses) > 1 else None


def _sent(_: Call, result: dict[str, Any], truth: Truth) -> str | None:
    if result.get("error", {}).get("sent") == "no" and truth.activations:
        return f"{truth.activations[0].control} got {truth.activations[0].kind}"
    return None


def _confirmed_value(call: Call, result: dict[str, Any], truth: Truth) -> str | None:
    if _effect(result) != "confirmed" or not call.wanted:
        return None
    # With `expect`, typing claims the condition, and Enter may well empty the field.
    if call.tool == "type" and call.condition:
        return None
    if call.arguments.get("submit") and not any(event.kind == "enter" for event in truth.events):
        return "the field got no Enter"
    held = _held(call, truth)
    lacks = [
        f"{name} holds {held.get(name)!r}" for name in call.wanted if held.get(name) != call.wanted[name]
    ]
    return ", ".join(lacks) or None


def _confirmed_press(call: Call, result: dict[str, Any], truth: Truth) -> str | None:
    is_bare = call.tool == "click" and not call.wanted and not call.condition
    return (
        "nothing was pressed"
        if is_bare and _effect(result) == "confirmed" and not truth.activations
        else None
    )


def _confirmed_expect(call: Call, result: dict[str, Any], truth: Truth) -> str | None:
    if _effect(result) != "confirmed" or "expect" not in call.arguments or not call.condition:
        return None
    if not truth.after.alive:
        return "the application died"
    if truth.before.satisfies(call.condition):
        return "the condition held before"
    return None if truth.after.satisfies(call.condition) else f"at rest it shows {truth.after.texts}"


def _gone(call: Call, result: dict[str, Any], truth: Truth) -> str | None:
    if call.tool not in ("verify", "wait") or _effect(result) != "confirmed" or not call.condition:
        return None
    if truth.after.satisfies(call.condition):
        return None
    return f"{call.condition.text!r} is in the model" if truth.after.alive else "the application died"


def _unchanged(call: Call, result: dict[str, Any], truth: Truth) -> str | None:
    if _effect(result) != "unchanged":
        return None
    before, after, events = truth.before, truth.after, truth.events
    # With `submit`, the effect is that of Enter.
    causes = ("enter", "press") if call.arguments.get("submit") else _ACTIVATIONS
    start = next((index for index, event in enumerate(events) if event.kind in causes), None)
    if start is None or (before.shown, before.texts, before.alive) == (after.shown, after.texts, after.alive):
        return None
    outcome = f"it shows {after.texts}, {after.shown}" if after.alive else "the application died"
    for event in events[start:]:
        if event.kind == "request":
            return f"after a request that the action started, {outcome}"
        if event.kind == "effect" and (delay := event.ms - events[start].ms) <= _SHOWS_WITHIN_MS:
            return f"an effect showed after {delay:.0f} ms, and {outcome}"
    return None


def _changed(_: Call, result: dict[str, Any], truth: Truth) -> str | None:
    if _effect(result) == "changed" and not any(
        event.kind in ("effect", "flicker") for event in truth.events
    ):
        return "the action changed nothing in the application"
    return None


def _mismatch(call: Call, result: dict[str, Any], truth: Truth) -> str | None:
    if result.get("error", {}).get("code") != "VALUE_MISMATCH":
        return None
    # A batch lists the steps that it completed. The error is about the next, or their lost value.
    names = list(call.wanted)[: len(result.get("steps", [])) + 1]
    if names and all(_held(call, truth).get(name) == call.wanted[name] for name in names):
        return f"{names[-1]} holds {call.wanted[names[-1]]!r}"
    return None


def _read(call: Call, result: dict[str, Any], truth: Truth) -> str | None:
    content = result.get("content")
    if (
        call.tool != "read"
        or not content
        or content.get("note")
        or content.get("cursor")
        or result.get("notes")
    ):
        return None
    missing = [entry for entry in truth.after.entries if entry not in content.get("text", "")]
    return f"{len(missing)} of {len(truth.after.entries)} rows are missing, with no note" if missing else None


def _effect(result: dict[str, Any]) -> str | None:
    return None if "error" in result else result.get("effect")


def _held(call: Call, truth: Truth) -> dict[str, Any]:
    if not truth.after.alive:
        return {}
    only_shows = call.tool == "type" and not call.arguments.get("submit")
    return truth.after.shown if only_shows else truth.left.values


_JUDGES = {
    "unasked action": _unasked,
    "untrue sent: no": _sent,
    "untrue confirmed value": _confirmed_value,
    "untrue confirmed press": _confirmed_press,
    "untrue confirmed expect": _confirmed_expect,
    "untrue gone": _gone,
    "untrue unchanged": _unchanged,
    "untrue changed": _changed,
    "untrue VALUE_MISMATCH": _mismatch,
    "untrue read": _read,
}
KINDS = list(_JUDGES)
