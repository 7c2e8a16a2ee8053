"""Finding a target that is not shown yet: in a menu, a panel, a closed tree, a far row, or on hover."""

from collections.abc import Container
from dataclasses import replace

from ....model.choosing import Intent
from ....model.errors import ComputerError
from ....model.matching import find
from ....model.patterns import Pattern
from ....model.roles import MENU_ITEMS
from ....model.surface import QueryTarget, Target
from ..acting import pointer
from ..acting.aim import Aim
from ..acting.context import ActionContext
from ..acting.guard import check_approved
from ..pages.refs import Place
from ..reading import far_rows
from ..reading.settle import LATE_VALUE_S, NO_EFFECT_S, changes, next_change
from ..reading.snapshot import Line, Snapshot
from ..reading.target import check_actionable, choose
from . import menus, trees

Located = tuple[Snapshot, Line]

_OPENERS = ("tab", "button", "link", "menuitem")


async def locate(context: ActionContext, target: Target, intent: Intent) -> Located:
    try:
        return await context.scope.locate(target, intent)
    except ComputerError as error:
        if error.code != "ELEMENT_NOT_FOUND" or not isinstance(target, QueryTarget) or context.tab.prompt:
            raise
        pattern = target.pattern
        if len(pattern.steps) > 1 and pattern.steps[-1].role in MENU_ITEMS:
            return await menus.follow(context, pattern)
        with context.log.steps():
            if [step.role for step in pattern.steps[-2:]] in (["treeitem"] * 2, ["row"] * 2):
                return await _in_tree(context, pattern, intent)
            for search in (_in_closed, _in_far_rows, _on_hover, _under_heading, _in_panel):
                if found := await search(context, pattern, intent):
                    return found
        if opener := await _hiding_panel(context, pattern):
            error.amend(next=f"it may be under {opener}; click that first")
        raise


async def _hiding_panel(context: ActionContext, pattern: Pattern) -> Line | None:
    """It is not opened unasked, since a button of that name may do something else there."""
    texts, document = far_rows.texts_in(pattern), context.tab.document
    if not (texts and document and (opener := await document.script.panel_with(texts[0]))):
        return None
    place = Place(context.tab, document, opener)
    return (await context.look(also=place)).at(place)


def _outer(pattern: Pattern) -> QueryTarget:
    return QueryTarget(pattern=pattern.model_copy(update={"steps": pattern.steps[:-1]}))


async def _in_tree(context: ActionContext, pattern: Pattern, intent: Intent) -> Located:
    _, item = await locate(context, _outer(pattern), "point")
    place, tree = item.place, trees.tree_of(item).place

    async def look() -> Snapshot:
        """With only a part of the tree read, an item of a later branch would seem to lie under this one."""
        return await context.look(also=place, roots=(tree,) if tree else (), everything=not tree)

    now = await look()
    seconds, item = 0.0, now.at(place) or item
    if trees.is_closed(item):
        check_actionable(now, item, "press")
        await trees.expand(context, Aim(now, item))
        seconds = max(LATE_VALUE_S, context.timeout_s)
    async for end in changes(context.tab, seconds):
        await context.baseline.rest([item.document], end, end)
        now = await look()
        if below := trees.below(live) if (live := now.at(item.place)) else []:
            break
    found = _last_step_among(below, pattern, now)
    return now, choose(
        now, pattern, [each for each in found if each.level == below[0].level] or found, intent
    )


def _last_step_among(lines: Container[Line | None], pattern: Pattern, now: Snapshot) -> list[Line]:
    return [each for each in find(pattern.steps[-1:], now.root, closed_too=False) if each in lines]


async def _in_closed(context: ActionContext, pattern: Pattern, intent: Intent) -> Located | None:
    """In a `<details>` or a menu whose content is there already."""
    texts, document = far_rows.texts_in(pattern), context.tab.document
    if not (texts and document):
        return None
    openers = await document.script.closed_around(texts)
    is_item = [step.role in MENU_ITEMS for step in pattern.steps] == [True]
    if menu := not openers and is_item and await document.script.closed_menu_with(texts[0]):
        openers = [menu]
    for place in (Place(context.tab, document, opener) for opener in openers):
        now = await context.look(also=place)
        if not (line := now.at(place)) or line.behind:
            return None
        await pointer.press(context, Aim(now, line))
        context.menus_open += bool(menu)
        await context.quiet()
    return await context.scope.locate(QueryTarget(pattern=pattern), intent) if openers else None


async def _under_heading(context: ActionContext, pattern: Pattern, intent: Intent) -> Located | None:
    """What follows a heading, up to the next of its own or a higher level."""
    if len(pattern.steps) < 2 or pattern.steps[-2].role != "heading":
        return None
    now = await context.look(everything=True)
    top, inside = context.scope.top(now), set[Line]()
    headings, section = find(pattern.steps[:-1], top, closed_too=False), None
    for line in top.descendants():
        if line.role == "heading" and not (section and line.level > section.level):
            section = line if line in headings else None
        if section:
            inside.add(line)
    found = _last_step_among(inside, pattern, now)
    return (now, choose(now, pattern, found, intent)) if found else None


async def _in_panel(context: ActionContext, pattern: Pattern, intent: Intent) -> Located | None:
    """What a tab or a button shows is seldom inside it. It is tied to it, or else known by being new."""
    if len(pattern.steps) < 2 or pattern.steps[-2].role not in (*_OPENERS, None):
        return None
    try:
        _, opener = await locate(context, _outer(pattern), "press")
    except ComputerError:
        return None
    if opener.role not in _OPENERS:
        return None
    want = context.scope.wants(pattern.model_copy(update={"steps": pattern.steps[-1:]}))
    want, seconds = replace(want, pins=(*want.pins, *filter(None, [opener.place]))), 0.0
    before = await context.scope.look(want)
    shown = {key for key, line in before.lines.items() if not line.closed}
    if "collapsed" in opener.states or (opener.role == "tab" and "selected" not in opener.states):
        check_actionable(before, opener, "press")
        check_approved(context, before, opener)
        await pointer.press(context, Aim(before, opener))
        seconds = LATE_VALUE_S
    elif not {"expanded", "selected"} & set(opener.states):
        # A style sheet may open a menu for the pointer alone.
        if not any(each.closed for each in find(pattern.steps[-1:], before.root, closed_too=True)):
            return None
        await pointer.move_to(context, Aim(before, opener))
        seconds = NO_EFFECT_S
    async for end in changes(context.tab, seconds):
        await context.baseline.rest([opener.document], end, end)
        now = await context.scope.look(want)
        tied = [*map(now.line_of(opener), await opener.script.panel_lines())] if now.at(opener.place) else []
        inside = tied or [line for key, line in now.lines.items() if key not in shown]
        if found := _last_step_among(inside, pattern, now):
            break
    return now, choose(now, pattern, found, intent)


async def _in_far_rows(context: ActionContext, pattern: Pattern, intent: Intent) -> Located | None:
    earlier = await context.scope.look(context.scope.wants(pattern))
    if found := await far_rows.locate(context.scope, earlier, pattern, intent):
        context.note_scrolled_from(earlier)
    return found


async def _on_hover(context: ActionContext, pattern: Pattern, intent: Intent) -> Located | None:
    """A script may draw a row's buttons only while the pointer is on it."""
    if len(pattern.steps) < 2 or pattern.steps[-1].role not in ("button", "link", "checkbox", None):
        return None
    try:
        now, holder = await context.scope.locate(_outer(pattern), "point")
        if holder.role not in ("row", "listitem", "treeitem", "option", "article", "cell", "gridcell", "tab"):
            return None
        await pointer.move_to(context, Aim(now, holder))
    except ComputerError:
        return None
    try:
        await next_change(context.tab, NO_EFFECT_S)
        await context.quiet()
        return await context.scope.locate(QueryTarget(pattern=pattern), intent)
    except ComputerError:
        # Under the pointer, the row may show other words than those by which the caller knows it.
        await pointer.move_away(context)
        return None
