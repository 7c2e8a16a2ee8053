"""The user's policy on a page: which controls need a yes first, and where a secret may be typed."""

import contextlib

from ....model.choosing import pressed_with
from ....model.errors import ComputerError
from ....model.keys import Chord
from ....model.names import is_guarded
from ....model.origins import is_among, origin_of, origins_in
from ....model.roles import CONTROLS
from ....model.surface import Binding
from ..pages.document import Document
from ..pages.prompts import ACCEPT, Prompt
from ..pages.refs import Place
from ..pages.tools import PageTools
from ..reading.snapshot import Line, Snapshot
from ..reading.target import unchanged
from .context import ActionContext


def check_approved(context: ActionContext, snapshot: Snapshot, line: Line) -> None:
    """Refuses with a question, unless the person has said yes to this very control."""
    patterns = context.tabs.settings.confirm
    for each in pressed_with(line):
        consequence = _consequence_of(each, is_confirming=bool(patterns))
        needs_yes = consequence or is_guarded(each.name, patterns)
        if each.place and needs_yes and not _is_approved(context, snapshot, each.place):
            advice = "send what is left in a call of its own"
            error = ComputerError("POLICY_DENIED", f"{each} needs the person's yes", advice)
            where = f"{context.tab.mention()} at {context.tab.url.partition('?')[0][:200]}"
            where += f", which {consequence}" if consequence else ""
            raise error.amend(candidates=[snapshot.export(each)], question=where)


def _consequence_of(line: Line, is_confirming: bool) -> str | None:
    """Where a control's name does not tell what it does. `is_confirming` says that the user guards any."""
    match line.place:
        case Place(part=Prompt(kind=kind, guard=guard)) if line.place.id == ACCEPT:
            return guard if is_confirming or kind == "permission" else None
        case Place(part=PageTools()) if is_confirming:
            return "may do what a guarded control does"
    return None


def _is_approved(context: ActionContext, snapshot: Snapshot, place: Place) -> bool:
    for approved in context.approved:
        if approved.ref == (context.tabs.refs.given(place) or ""):
            with contextlib.suppress(ComputerError):
                return bool(unchanged(snapshot, place, approved.ref, approved.shown))
    return False


async def check_keys(context: ActionContext, keys: Chord) -> None:
    """Enter and the space bar press what has the focus, and Enter in a form's field presses its button."""
    if not (context.tabs.settings.confirm and {"Enter", " "} & set(keys)):
        return
    snapshot = await _guarded_controls(context)
    if not (focus := snapshot.focus) or not focus.place:
        return
    check_approved(context, snapshot, focus)
    if "Enter" in keys and isinstance(focus.place.part, Document):
        for line_id in await focus.script.pressed_by_enter():
            if line := snapshot.at(Place(context.tab, focus.place.part, line_id)):
                check_approved(context, snapshot, line)


async def check_loose_text(context: ActionContext, text: str) -> None:
    """Text that no field takes may move the focus, and then press whatever has it."""
    keys = [key for character, key in [(" ", " "), ("\n", "Enter")] if character in text]
    if context.tabs.settings.confirm and keys and "\t" in text:
        snapshot = await _guarded_controls(context)
        for line in snapshot.lines.values():
            if line.role in CONTROLS:
                check_approved(context, snapshot, line)
    await check_keys(context, keys)


async def _guarded_controls(context: ActionContext) -> Snapshot:
    await context.quiet()
    return await context.look(names=tuple(context.tabs.settings.confirm))


async def check_secrets(context: ActionContext, line: Line, secrets: list[Binding]) -> None:
    """The field's own frame counts, whatever page it is in."""
    for secret in (own for own in secrets if "*" not in own.places):
        part, advice = line.place and line.place.part, "do not look for a way around it; tell the user"
        asker = part.asker if isinstance(part, Prompt) else None
        origin = (
            await part.script.origin() if isinstance(part, Document) else origin_of(asker or context.tab.url)
        )
        # Files and sandboxed frames have no origin, and must not all pass for one.
        place = str(origin_of(str(origin)) or context.tab.url.partition("?")[0][:200])
        if secret.learnt and place not in secret.places:
            raise ComputerError("POLICY_DENIED", f"the secret {secret.name} is new here", advice).amend(
                place=place
            )
        is_field = bool(line.kind and (isinstance(part, Document) or asker))
        if not (secret.learnt or (is_field and is_among(str(origin), origins_in(secret.places)))):
            message = f"the secret {secret.name} may be typed only in a field of {', '.join(secret.places)}"
            raise ComputerError("POLICY_DENIED", message, f"{advice} if the task needs it")
