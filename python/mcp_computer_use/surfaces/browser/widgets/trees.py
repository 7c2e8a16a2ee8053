"""Opening a tree's items."""

from itertools import takewhile

from ..acting import keys, pointer
from ..acting.aim import Aim
from ..acting.context import ActionContext
from ..reading.snapshot import Line


def tree_of(item: Line) -> Line:
    trees = [each for each in item.ancestors() if each.role in ("tree", "treegrid")]
    assert item.parent
    return trees[-1] if trees else item.parent


def below(item: Line) -> list[Line]:
    """The lines under an item. Many a tree draws them after it, and not in it."""
    if inner := [each for each in item.descendants() if each.role == item.role]:
        return inner
    items = [each for each in tree_of(item).descendants() if each.role == item.role]
    return list(takewhile(lambda each: each.level > item.level, items[items.index(item) + 1 :]))


def is_closed(item: Line) -> bool:
    """Many a tree does not say."""
    # Some call every branch expanded. Its items may also lie off the screen.
    may_hide_items = "expanded" in item.states and any(each.unread for each in [item, *item.ancestors()])
    is_bare = item.role == "treeitem" and not (may_hide_items or below(item))
    return "collapsed" in item.states or is_bare


async def expand(context: ActionContext, aim: Aim) -> None:
    """By its arrow or by a key where it can be, since a click on its words may choose it."""
    line = aim.line
    # Where the pointer's arrival opens it, a click would close it again.
    await pointer.hover(context, aim)
    await context.quiet()
    now = await context.look(also=line.place)
    has_more = {each.name for each in now.lines.values()} - {
        each.name for each in aim.snapshot.lines.values()
    }
    if has_more and "expanded" in (now.at(line.place) or line).states:
        return
    if arrow := line.part(await line.script.expander()):
        await pointer.press(context, Aim(aim.snapshot, arrow))
    elif line.role in ("treeitem", "row") and await line.script.focus():
        await context.prepare()
        await keys.press(context, [["ArrowRight"]])
    else:
        await pointer.press(context, aim)
        # A cascader has no other way, but in a tree this may have chosen the item.
        if line.role == "treeitem":
            context.log.count_last()
