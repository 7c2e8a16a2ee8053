"""The one place that decides what a reply may claim. Nothing is `confirmed` without proof."""

from dataclasses import dataclass, field

from .diff import has_effect
from .elements import Element, Outcome, Request, Search
from .errors import ComputerError
from .facts import Claim, claim_of_condition, claim_of_readback
from .lines import caption, cut, quote
from .patterns import Pattern
from .readback import excerpts, is_reformatted, mismatch
from .results import Effect
from .roles import CHECKABLE

_REQUESTS_NAMED = 3
_FIELDS_NAMED = 4
_UNCOMMITTED = {
    "editing": "is still being edited; press Enter, or choose an option, to commit it",
    "dropped": "gives this text up when the focus leaves it; press Enter to commit it, if it is valid",
    "awaited": "has not moved yet; the value may still come, so wait for it",
    "echoed": "shows the value, but only through the call that set it, which is no proof",
}


@dataclass(frozen=True)
class Verdict:
    effect: Effect
    notes: list[str] = field(default_factory=list)
    came_to_hold: bool = False


@dataclass(frozen=True)
class Intention:
    focus_counts: bool = False
    """Moving the focus is an effect, as it is of a key."""
    sets_value: bool = False
    is_secret: bool = False


def effect_of(
    claims: list[Claim], has_changed: bool, is_unseen: bool, is_pending: bool, has_died: bool
) -> Effect:
    """`is_unseen` says that an effect could lie where nothing looked."""
    if has_died:
        return "unknown"
    if any(claim.is_proven() for claim in claims) and not is_pending:
        return "confirmed"
    if has_changed:
        return "changed"
    return "unknown" if is_unseen or is_pending else "unchanged"


def overall(effects: list[Effect]) -> Effect:
    """Of several steps. Confirmed only if every one was."""
    if "unknown" in effects:
        return "unknown"
    if set(effects) == {"confirmed"}:
        return "confirmed"
    return "changed" if set(effects) - {"unchanged"} else "unchanged"


def judge_state(claim: Claim) -> Verdict:
    """Of a check, or of a tool that has no scope. The caller has raised unless the claim holds."""
    effect = effect_of([claim], has_changed=False, is_unseen=True, is_pending=False, has_died=False)
    return Verdict(effect, ["only a class says so, which may be a highlight"] * claim.after.is_inferred)


def judge(outcome: Outcome, expect: Pattern | None, intention: Intention) -> Verdict:
    """Raises if the action is seen to have failed at what it was meant to do."""
    writes = [each for each in outcome.writes if each.has_failed or each.status is None]
    told = list(dict.fromkeys(map(_told, writes)))[:_REQUESTS_NAMED]
    told += [f"the page threw {quote(error)}" for error in outcome.errors[:1]]
    try:
        value = _of_command(outcome, expect) or _of_readback(outcome, intention)
        condition = _of_condition(outcome, expect)
    except ComputerError as error:
        message = "; ".join([error.failure.message, *told])
        raise error.amend(message=message, sent="yes" if outcome.route else "no") from None
    effect = effect_of(
        # A value is not held if its write has failed. A condition may be about that very failure.
        [
            claim
            for claim in (None if writes else value.claim, condition.claim)
            if claim and not value.is_undone
        ],
        has_changed=value.has_changed or _has_changed(outcome, intention.focus_counts),
        is_unseen=bool(
            outcome.gaps or outcome.answer or writes or value.is_doubtful or condition.is_doubtful
        ),
        is_pending=_is_pending(outcome),
        has_died=any(gap.reason == "dead" for gap in outcome.gaps),
    )
    notes = ["it was already so, and nothing was sent"] * (not outcome.route)
    notes += [*filter(None, [value.note, condition.note]), *outcome.notes, *told]
    notes += ["the value is the page's own word"] * (outcome.answer is not None)
    notes += ["the application is still at work on it; wait for what you expect"] * outcome.is_busy
    notes += ["the page is still loading; wait for what you expect"] * outcome.is_loading
    notes += [_new_fields(outcome.new_fields)] if outcome.new_fields else []
    notes += [f"{each.scope.ref} is another application's, and proves nothing" for each in outcome.unrelated]
    if effect == "unknown":
        notes += dict.fromkeys(gap.detail for gap in outcome.gaps)
    is_command = outcome.route and outcome.target and outcome.target.role.startswith("menuitem")
    if is_command and effect in ("unknown", "unchanged"):
        notes.append("a menu command may work without showing it, so do not just repeat it")
    return Verdict(effect, notes, bool(condition.claim and condition.claim.is_proven()))


def new_dialog(outcome: Outcome) -> str | None:
    before, after = outcome.before, outcome.after
    if not (before and after):
        return None
    for view in [after, *outcome.opened]:
        if view.scope.ref != before.scope.ref and {"modal", "active"} & set(view.scope.states):
            return f"{view.scope.ref} {quote(view.scope.title)}"
    known = {element.id for element in before.elements}
    dialogs = (each for each in after.elements if "modal" in each.states and each.id not in known)
    return next(map(caption, dialogs), None)


@dataclass(frozen=True)
class _Finding:
    claim: Claim | None = None
    note: str | None = None
    has_changed: bool = False
    is_doubtful: bool = False
    is_undone: bool = False


def _of_command(outcome: Outcome, expect: Pattern | None) -> _Finding | None:
    """A dropdown may act on a choice and go back. Only `expect` tells that from a refusal."""
    readback, target = outcome.readback, outcome.target
    if not (readback and target and target.role == "combobox" and expect and outcome.expected):
        return None
    claim = claim_of_condition(expect, outcome.expected_before or Search(), outcome.expected, outcome.before)
    is_sure = readback.kind != "usual" and readback.commit == "taken"
    if not (is_sure and readback.wanted != readback.found == target.value and claim.is_proven()):
        return None
    return _Finding(note=f"{caption(target)} shows its earlier value", has_changed=True, is_undone=True)


def _of_readback(outcome: Outcome, intention: Intention) -> _Finding:
    if not (readback := outcome.readback):
        return _Finding()
    claim = claim_of_readback(readback)
    subject = readback.place or (caption(outcome.target) if outcome.target else "it")
    if readback.commit == "awaited" or (claim.after.holds and readback.commit != "taken"):
        return _Finding(note=f"{subject} {_UNCOMMITTED[readback.commit]}", is_doubtful=True)
    is_value = intention.sets_value or (outcome.target and outcome.target.role in CHECKABLE)
    if claim.after.holds and is_value and (dialog := new_dialog(outcome)):
        return _Finding(
            note=f"{subject} shows the value, but may lose it by the answer to {dialog}", has_changed=True
        )
    if claim.after.holds and readback.kind == "length":
        return _Finding(note="a password cannot be read back, but its length is right", has_changed=True)
    if claim.after.holds:
        note = None if claim.is_proven() else f"{subject} read so before too, which proves nothing"
        return _Finding(claim, note, is_doubtful=readback.inferred)
    if is_reformatted(readback):
        held = "it reformatted" if intention.is_secret else excerpts(readback)[1]
        return _Finding(note=f"{subject} holds {held}", has_changed=True)
    if readback.inferred or _is_pending(outcome):
        return _Finding(is_doubtful=readback.inferred)
    if readback.kind == "usual":
        is_told = intention.sets_value and not intention.is_secret
        return _Finding(note=f"{subject} {mismatch(readback)}; check the value" if is_told else None)
    how = "holds other text than was typed" if intention.is_secret else mismatch(readback)
    raise ComputerError(
        "VALUE_MISMATCH", f"{subject} {how}", "see what it holds before you send anything again"
    )


def _of_condition(outcome: Outcome, expect: Pattern | None) -> _Finding:
    if not (expect and outcome.expected):
        return _Finding()
    claim = claim_of_condition(expect, outcome.expected_before or Search(), outcome.expected, outcome.before)
    if not claim.after.holds:
        # An error even where it is only unknown, since a batch or a flow must not go on from there.
        how = f"was not seen to hold ({claim.after.reason})" if claim.after.reason else "did not come to hold"
        advice = "look at what changed before you send it again"
        raise ComputerError("CONDITION_FAILED", f"{expect.source} {how}", advice)
    if outcome.has_lapsed:
        return _Finding(note="expect held only while the application was at work", is_doubtful=True)
    if _is_echo(outcome):
        return _Finding(is_doubtful=True)
    if claim.is_proven():
        return _Finding(claim)
    if claim.before.holds:
        return _Finding(claim, "expect held before the action, so it confirms nothing")
    note = f"expect may have held before the action ({claim.before.reason}), so it confirms nothing"
    return _Finding(claim, note, is_doubtful=True)


def _is_echo(outcome: Outcome) -> bool:
    """Whether a condition has read no more than the echoed value again."""
    readback, target, expected = outcome.readback, outcome.target, outcome.expected
    if not (readback and readback.commit == "echoed" and target and expected):
        return False
    return all(each.id == target.id for each in expected.matches or expected.last_seen or [target])


def _new_fields(fields: list[Element]) -> str:
    named = (caption(each.model_copy(update={"name": cut(each.name, 60)})) for each in fields[:_FIELDS_NAMED])
    more = len(fields) - _FIELDS_NAMED
    return f"new controls lie off the screen: {', '.join(named)}" + f" and {more} more" * (more > 0)


def _is_pending(outcome: Outcome) -> bool:
    return outcome.is_busy or any(each.status is None for each in outcome.writes)


def _told(write: Request) -> str:
    request = f"{write.method} {quote(cut(write.address, 200))}"
    return (
        f"{request} is still under way" if write.status is None else f"{request} failed with {write.status}"
    )


def _has_changed(outcome: Outcome, focus_counts: bool) -> bool:
    before, after = outcome.before, outcome.after
    if outcome.opened or outcome.closed or outcome.moved or outcome.repainted or outcome.downloaded:
        return True
    if outcome.owner and has_effect(*outcome.owner, None):
        return True
    return bool(before and after and has_effect(before, after, None if focus_counts else outcome.target))
