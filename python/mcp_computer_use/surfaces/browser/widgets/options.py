"""Finding an option by its label, which is never read as a pattern."""

import re

from ....model.errors import ComputerError
from ....model.lines import cut, quote
from ....model.moments import is_same_time
from ....model.names import is_named, normalise
from ....model.roles import CHOICES
from ..reading.snapshot import Line, Snapshot
from ..reading.target import check_actionable

_OPTIONS_SHOWN = 30
_MOST_TEXTS = 3
_TRIMMINGS = re.compile(
    r"^[\u2300-\u2bff\ufe0f\u200d\U0001f000-\U0001faff]+ |^\((GMT|UTC)[^()]*\) | \([+$€£]*\d[^()]*\)$"
)
"""An emoji or a time zone's offset before it; a count, a duration or a price after it."""
_KINDS = CHOICES, {"checkbox", "switch"}, {"button", "link", "listitem", "row"}, {"text"}


def is_label(name: str, label: str) -> bool:
    return is_named(_tight(name), normalise(_tight(label))) or is_same_time(name, label)


def _tight(text: str) -> str:
    return text.replace(" / ", "/")


def labelled(options: list[Line], label: str) -> list[Line]:
    """An option may have a second line, a picture with a name or a figure beside its label."""
    return (
        [each for each in options if each.name == label]
        or [each for each in options if is_label(each.name, label)]
        or [each for each in options if is_label(_with_group(each), label)]
        or [each for each in options if any(is_label(own.name, label) for own in _texts_of(each)[:2])]
        or [each for each in options if is_label(_TRIMMINGS.sub("", each.name), label)]
    )


def _with_group(option: Line) -> str:
    return " > ".join(filter(None, [option.attributes.get("group"), option.name]))


def _texts_of(option: Line) -> list[Line]:
    """What has more is a whole list, whose middle is another option."""
    texts = [each for each in option.children if each.role in ("text", "button")]
    return texts if len(texts) <= _MOST_TEXTS or option.role in CHOICES else []


def among(lines: list[Line], label: str | None = None) -> list[Line]:
    """The options: by their role if any has one, or else those like the one with the label."""
    kinds = [[line for line in lines if line.role in roles] for roles in _KINDS]
    # One that has no name only carries the value to a form.
    if len(kinds[0]) == 1 and not kinds[0][0].name:
        kinds[0] = []
    if label is not None and not kinds[0]:
        kinds = [[line for line in own if not line.folded] for own in kinds if labelled(own, label)] + kinds
    return next(filter(None, kinds), [])


def pick(snapshot: Snapshot, holder: Line, options: list[Line], label: str) -> Line:
    found = labelled(options, label)
    found = [each for each in found if each.parent not in found or each.role == "treeitem"]
    found = [each for each in found if "disabled" not in each.states] or found
    if len(found) > 1:
        error = ComputerError(
            "AMBIGUOUS_TARGET", f"{holder} has {len(found)} options {quote(label)}", "click one by its ref"
        )
        raise error.amend(candidates=[snapshot.export(each) for each in found[:10]])
    if not found:
        raise absent(holder, options, label)
    check_actionable(snapshot, found[0], "press")
    return found[0]


def absent(holder: Line, options: list[Line], label: str) -> ComputerError:
    if not options and holder.role == "textbox" and "readonly" in holder.states:
        return ComputerError("NOT_ACTIONABLE", f"{holder} is read-only", "choose another field")
    if not any(each.name for each in options):
        return ComputerError("UNSUPPORTED", f"{holder} shows no options", "click it, then click what appears")
    verb = "shows" if options[0].parts else "has"
    if len(options) > _OPTIONS_SHOWN:
        options = sorted(options, key=lambda each: normalise(label).strip("*") not in normalise(each.name))
    message = f"{holder} has no option {quote(label)}; it {verb} {listed(options)}"
    return ComputerError("ELEMENT_NOT_FOUND", message, "pass one of these labels")


def unlisted(label: str, like: list[Line]) -> str:
    offered = f", though it offered {listed(like)}" if like else ""
    return f"no option came up as {quote(cut(label, 80))}{offered}; the application may take only an option"


def listed(options: list[Line]) -> str:
    labels = ", ".join(quote(cut(each.name, 80)) for each in options[:_OPTIONS_SHOWN] if each.name)
    labels = labels or f"{len(options)} without a label"
    return labels + " and more" * (len(options) > _OPTIONS_SHOWN)


def shown_by(control: Line) -> str:
    """Its choice. A button has no value, and shows it as its text. A box with no role shows tags."""
    if tags := [
        each.name for each in control.children if control.role == "listitem" and each.has_ref and each.name
    ]:
        return "\n".join(tags)
    return control.attributes.get("text", control.name) if control.value is None else control.value


def is_on(option: Line) -> bool:
    """By its own word, or by that of the box in it."""
    boxes = [each for each in option.children if each.role == "checkbox"]
    return not option.inferred and any(
        {"checked", "selected", "pressed"} & set(each.states) for each in [option, *boxes]
    )
