"""Opening the menus that lie on a query's way."""

import contextlib
from itertools import pairwise

from ....model.errors import ComputerError
from ....model.matching import find
from ....model.patterns import Pattern
from ....model.roles import MENU_ITEMS
from ....model.surface import QueryTarget
from ..acting import pointer
from ..acting.aim import Aim
from ..acting.context import ActionContext
from ..acting.guard import check_approved
from ..pages.connection import Gone, Interrupted
from ..reading.settle import NO_EFFECT_S, changes
from ..reading.snapshot import Line, Snapshot
from ..reading.target import check_actionable, choose
from . import options

_HOVER_DELAY_S = 0.6
"""A submenu opens once the pointer has rested on its item, commonly for 0.3 s."""
_PLAIN_ITEMS = ("link", "button", "option", "listitem")


async def follow(context: ActionContext, pattern: Pattern) -> tuple[Snapshot, Line]:
    steps = pattern.steps
    # The way to the menu's button may lead through a row.
    first = 1 + max((at for at, step in enumerate(steps) if step.role not in MENU_ITEMS), default=0)
    snapshot, line = await context.scope.locate(
        QueryTarget(pattern=pattern.model_copy(update={"steps": steps[:first]})), "press"
    )
    await context.prepare()
    for number in range(first, len(steps)):
        snapshot, line = await _open(context, Aim(snapshot, line), pattern, number)
    return snapshot, line


async def _open(context: ActionContext, opener: Aim, pattern: Pattern, number: int) -> tuple[Snapshot, Line]:
    """Hovers, and clicks only what says that it has a menu: any other item is a command, and would run."""
    line = opener.line
    check_actionable(opener.snapshot, line, "press")
    check_approved(context, opener.snapshot, line)
    has_menu = {"collapsed", "expanded"} & set(line.states) or (await line.script.facts())["pops_up"]
    step = pattern.steps[number]
    name = step.name
    # What has that name already may lie off the screen.
    before = await context.look(names=(name,)) if name else opener.snapshot
    known = set() if "expanded" in line.states else set(before.lines)

    # Many a menu is made of plain links or buttons.
    roles = [step.role, *(_PLAIN_ITEMS if name and has_menu and known else ())]

    def new_items(top: Line, role: str | None) -> list[Line]:
        """A menu is often drawn far from its item, so what has just appeared counts as inside it."""
        found = find([step.model_copy(update={"role": role})], top, closed_too=False)
        return [
            each for each in found if each.place and each.place.key not in known and each.place != line.place
        ]

    async def search(seconds: float) -> tuple[Snapshot, list[Line]]:
        async for _ in changes(context.tab, seconds):
            await context.quiet()
            now = await context.look(also=line.place, names=(name,) if name else ())
            own = _menu_after(now.at(line.place)) if "expanded" in line.states else None
            if found := next(filter(None, (new_items(own or now.root, role) for role in roles)), []):
                break
        return now, found

    # Inside a menu, a click may choose the item itself, even if it has a submenu.
    is_in_menu = any(each.role == "menu" for each in line.ancestors())
    with context.log.steps():
        await pointer.hover(context, opener)
        now, found = await search(0 if has_menu and not is_in_menu else _HOVER_DELAY_S)
        hovered = now.at(line.place)
        if not found and has_menu and hovered and "expanded" not in hovered.states:
            await pointer.press(context, Aim(now, hovered))
            now, found = await search(NO_EFFECT_S)
    context.menus_open += bool(has_menu)
    items = [each for key, each in now.lines.items() if each.role in MENU_ITEMS and key not in known]
    if not (found or items or has_menu):
        message = f"nothing matches {pattern.source}; {line} does not say that it has a menu"
        raise ComputerError("ELEMENT_NOT_FOUND", message, "if it has one, click it first")
    if not found and items:
        # The menu is closed again before near misses are looked for.
        message = f"nothing matches {pattern.source}; with {line} open, the menu has {options.listed(items)}"
        raise ComputerError("ELEMENT_NOT_FOUND", message, "name one of these items")
    return now, choose(now, pattern, found, "press")


def _menu_after(item: Line | None) -> Line | None:
    """Nothing else ties a menu that was open already to its item."""
    siblings = item.parent.children if item and item.parent else []
    return next((own for one, own in pairwise(siblings) if one is item and own.role == "menu"), None)


async def close(context: ActionContext) -> None:
    """After a failure, those that we opened."""
    with contextlib.suppress(Gone, Interrupted, ComputerError):
        while context.menus_open:
            context.menus_open -= 1
            await context.tab.ask(context.tab.page.keyboard.press("Escape"))
