"""What an action has done beyond the screen, where a comparison of two views does not see it."""

from ....model.elements import Element, View
from ....model.lines import cut
from ..pages.refs import Place
from ..reading.request import Want
from ..reading.snapshot import Line, Snapshot
from ..reading.target import ResolvedScope

_MOST_BUTTONS = 12
"""More are the rest of a long list, which is no news."""


async def pushed_out(scope: ResolvedScope, earlier: Snapshot, before: View, after: View) -> list[Element]:
    """The lines that new content, or the page's scrolling, has moved out of view, as they are now."""
    if after.omitted.above <= before.omitted.above and after.omitted.below <= before.omitted.below:
        return []
    was = {each.id: each for each in before.elements}
    gone = was.keys() - {each.id for each in after.elements}
    lines = await _lines_at(scope, [place for key in gone if (place := earlier.lines[key].place)])
    return [_updated(was[place.key], line) for place, line in lines.items() if line.side]


def _updated(element: Element, line: Line) -> Element:
    """A row is named after those of its cells that are on screen."""
    name = element.name if line.role in ("row", "listitem") else cut(line.name)
    value = line.value and cut(line.value)
    return element.model_copy(update={"name": name, "value": value, "states": line.states})


async def new_fields(scope: ResolvedScope, earlier: Snapshot, now: Snapshot) -> list[Element]:
    places = [
        Place(scope.tab, document, line_id)
        for document, count in earlier.field_counts.items()
        if now.field_counts.get(document, count) > count
        for line_id in await document.script.fields_since(count)
    ]
    unseen = [place for place in places if not (line := now.at(place)) or line.side]
    lines = (await _lines_at(scope, unseen)).values()
    new = [Element(id=0, role=line.role, name=line.name) for line in lines if line.side and not line.behind]
    is_a_list = len(new) > _MOST_BUTTONS and all(each.role == "button" for each in new)
    return [] if is_a_list else new


async def _lines_at(scope: ResolvedScope, places: list[Place]) -> dict[Place, Line]:
    now = await scope.look(Want(pins=tuple(places))) if places else None
    return {place: line for place in places if now and (line := now.at(place))}
