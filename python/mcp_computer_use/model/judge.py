"""The one place that decides what an action may claim."""

from .diff import has_effect
from .elements import Outcome, Readback
from .errors import ComputerError, Sent
from .lines import caption, quote
from .patterns import Pattern
from .readback import is_reformatted
from .results import Effect

_SHOWN_CHARS = 200


def effect_of(
    outcome: Outcome, expect: Pattern | None, focus_counts: bool, is_secret: bool
) -> tuple[Effect, list[str]]:
    """The effect with its notes. Raises if the action failed at what it was meant to do."""
    sent: Sent = "yes" if outcome.route else "no"
    notes = [] if outcome.route else ["it was already so, and nothing was sent"]
    proven = changed = False
    if readback := outcome.readback:
        subject = readback.place or (caption(outcome.target) if outcome.target else "it")
        if readback.wanted == readback.found and readback.kind == "length":
            changed = True
            notes.append("a password cannot be read back, but its length is right")
        elif readback.wanted == readback.found:
            proven = True
        elif is_reformatted(readback):
            changed = True
            notes.append(f"{subject} holds {'it reformatted' if is_secret else _excerpts(readback)[1]}")
        elif readback.kind != "likely":
            advice = "see what it holds before you send anything again"
            how = "holds other text than was typed" if is_secret else _mismatch(readback)
            raise ComputerError("VALUE_MISMATCH", f"{subject} {how}", advice, sent)
    if expect and outcome.expected:
        if not outcome.expected.holds:
            doubt = f" ({outcome.expected.doubt})" if outcome.expected.doubt else ""
            message = f"{expect.source} did not come to hold{doubt}"
            advice = "look at what changed before you send it again"
            raise ComputerError("CONDITION_FAILED", message, advice, sent)
        if outcome.expected_before:
            notes.append("expect held before the action, so it confirms nothing")
        else:
            proven = True
    if proven:
        return "confirmed", notes
    if changed or _interface_changed(outcome, focus_counts):
        return "changed", notes
    if outcome.unreadable:
        return "unknown", [*notes, outcome.unreadable]
    owner = outcome.before and outcome.before.scope.attributes.get("owner")
    if outcome.target and outcome.target.role.startswith("menuitem") and outcome.route:
        notes.append("a menu command may work without showing it, so do not just repeat it")
    elif owner and outcome.route and not outcome.owner:
        notes.append(f"its effect may show in {owner}, which was not compared")
    return "unchanged", notes


def _interface_changed(outcome: Outcome, focus_counts: bool) -> bool:
    before, after = outcome.before, outcome.after
    if outcome.opened or outcome.closed or outcome.moved or outcome.repainted or outcome.downloaded:
        return True
    if outcome.owner and has_effect(*outcome.owner, None):
        return True
    if not (before and after):
        return False
    return has_effect(before, after, None if focus_counts else outcome.target)


def _mismatch(readback: Readback) -> str:
    if readback.kind == "length":
        return f"holds {readback.found} characters, not {readback.wanted}"
    wanted, found = _excerpts(readback)
    return f"{'holds' if readback.kind == 'text' else 'is'} {found}, not {wanted}"


def _excerpts(readback: Readback) -> list[str]:
    """Both texts, from a little before where they part."""
    texts = readback.wanted, readback.found
    same = next(
        (at for at, pair in enumerate(zip(*texts, strict=False)) if pair[0] != pair[1]), min(map(len, texts))
    )
    start = max(0, same - _SHOWN_CHARS // 2)
    end = start + _SHOWN_CHARS
    return [quote("*" * (start > 0) + text[start:end] + "*" * (len(text) > end)) for text in texts]
