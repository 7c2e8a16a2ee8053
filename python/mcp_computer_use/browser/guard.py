"""The user's policy on a page: which controls need a yes first, and where a secret may be typed."""

import contextlib

from ..model.errors import ComputerError
from ..model.keys import Chord
from ..model.names import is_guarded
from ..model.origins import is_among, origins_in
from ..model.surface import Binding
from .document import Document
from .refs import Place
from .roles import CHECKABLE, CONTROLS, MENU_ITEMS
from .snapshot import Line, Snapshot
from .target import unchanged
from .turn import Turn

_PRESSED_FROM_INSIDE = {"button", "link", "tab"} | MENU_ITEMS | CHECKABLE


def check_approved(turn: Turn, snapshot: Snapshot, line: Line) -> None:
    """Refuses with a question, unless the person has said yes to this very control."""
    patterns = turn.tabs.settings.confirm
    for each in [line, *(outer for outer in line.ancestors() if outer.role in _PRESSED_FROM_INSIDE)]:
        if each.place and is_guarded(each.name, patterns) and not _is_approved(turn, snapshot, each.place):
            advice = "send what is left in a call of its own"
            error = ComputerError("POLICY_DENIED", f"{each} needs the person's yes", advice)
            where = f"{turn.tab.mention()} at {turn.tab.url.partition('?')[0][:200]}"
            raise error.amend(candidates=[snapshot.export(each)], question=where)


def _is_approved(turn: Turn, snapshot: Snapshot, place: Place) -> bool:
    for approved in turn.approved:
        if approved.ref == (turn.tabs.refs.given(place) or ""):
            with contextlib.suppress(ComputerError):
                return bool(unchanged(snapshot, place, approved.ref, approved.shown))
    return False


async def check_keys(turn: Turn, keys: Chord) -> None:
    """Enter and the space bar press what has the focus, and Enter in a form's field presses its button."""
    if not (turn.tabs.settings.confirm and {"Enter", " "} & set(keys)):
        return
    snapshot = await _guarded_controls(turn)
    if not (focus := snapshot.focus) or not focus.place:
        return
    check_approved(turn, snapshot, focus)
    if "Enter" in keys and isinstance(focus.place.part, Document):
        for line_id in await turn.call(focus, "pressedByEnter"):
            if line := snapshot.at(Place(turn.tab, focus.place.part, line_id)):
                check_approved(turn, snapshot, line)


async def check_loose_text(turn: Turn, text: str) -> None:
    """Text that no field takes may move the focus, and then press whatever has it."""
    keys = [key for character, key in [(" ", " "), ("\n", "Enter")] if character in text]
    if turn.tabs.settings.confirm and keys and "\t" in text:
        snapshot = await _guarded_controls(turn)
        for line in snapshot.lines.values():
            if line.role in CONTROLS:
                check_approved(turn, snapshot, line)
    await check_keys(turn, keys)


async def _guarded_controls(turn: Turn) -> Snapshot:
    await turn.quiet()
    return await turn.look(names=tuple(turn.tabs.settings.confirm))


async def check_secrets(line: Line, secrets: list[Binding]) -> None:
    """The field's own frame counts, whatever page it is in."""
    for secret in secrets:
        document = line.place.part if line.place and line.kind else None
        origin = await document.call("origin") if secret.places and isinstance(document, Document) else ""
        if secret.places and not is_among(origin, origins_in(secret.places)):
            message = f"the secret {secret.name} may be typed only in a field of {', '.join(secret.places)}"
            advice = "do not look for a way around it; tell the user if the task needs it"
            raise ComputerError("POLICY_DENIED", message, advice)
