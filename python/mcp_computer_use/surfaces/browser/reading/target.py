"""From what the caller named to one live line, or to a refusal. It never guesses."""

from dataclasses import dataclass, replace
from itertools import pairwise

from ....model.choosing import Intent, best, difference
from ....model.errors import ComputerError, invalid
from ....model.lines import cut, quote
from ....model.matching import find
from ....model.origins import is_among, origin_of
from ....model.patterns import Pattern, is_element
from ....model.surface import Fingerprint, PointTarget, QueryTarget, RefTarget, Target
from ..lifecycle.urls import check_readable
from ..pages.refs import Place
from ..pages.tab import Tab
from ..pages.tabs import Tabs
from .coverage import gaps_for
from .request import Want
from .snapshot import Line, Snapshot
from .twins import told_apart

_CANDIDATES_SHOWN = 10
_OBSERVE = "observe again, then choose the target"


@dataclass(frozen=True)
class ResolvedScope:
    """Where a request looks."""

    tabs: Tabs
    tab: Tab
    root: str | None = None
    """The ref of the element that it is narrowed to."""

    @classmethod
    def of(cls, tabs: Tabs, within: str | None, what: Target | Pattern | None = None) -> "ResolvedScope":
        """A ref says by itself which page it is on."""
        pattern = what.pattern if isinstance(what, QueryTarget) else what
        refs = [step.ref for step in pattern.steps if step.ref] if isinstance(pattern, Pattern) else []
        if isinstance(what, RefTarget):
            tab = tabs.named(what.ref)
            if within and (named := tabs.named(within)) is not tab:
                message = f"{what.ref} is on {tab.mention()}, not on {named.mention()}"
                raise ComputerError(
                    "ELEMENT_PAGE_MISMATCH", message, "leave within out, or observe that page"
                )
            return cls(tabs, tab)
        tab = tabs.named(refs[0] if refs else within)
        return cls(tabs, tab, within if within and is_element(within) and tabs.known(within) is tab else None)

    async def look(self, want: Want = Want()) -> Snapshot:  # noqa: B008
        if self.root:
            want = replace(want, pins=(*want.pins, self.tabs.refs.place(self.root)))
        self.check_open_to_us()
        snapshot = await Snapshot.take(self.tab, self.tabs.refs, want)
        self.check_open_to_us(self.tab.url)
        # A profile's service worker can answer for a site with no request that could be stopped.
        allowed = self.tabs.settings.allow_origins
        if allowed and (origin := origin_of(self.tab.url)) and not is_among(self.tab.url, allowed):
            await self.tabs.keep_window(self.tab)
            self.tab.discard("was closed for leaving the allowed origins")
            self.tabs.request_filter.note_stopped(f"{self.tab.ref} was closed for going to {origin}")
            raise self.tabs.request_filter.refusal()
        return snapshot

    def check_open_to_us(self, just_read: str = "") -> None:
        """The person's browser has no request filter, and may show its settings or any file."""
        if self.tabs.is_attached:
            urls = [just_read, *(frame.url for frame in self.tab.page.frames)]
            check_readable(self.tab.ref, urls, self.tabs.settings, self.tabs.homes)

    def top(self, snapshot: Snapshot) -> Line:
        if not self.root:
            return snapshot.root
        if line := snapshot.at(self.tabs.refs.place(self.root)):
            return line
        raise ComputerError("STALE_ELEMENT", f"{self.root} is gone or hidden", _OBSERVE)

    def wants(self, pattern: Pattern) -> Want:
        """As little of the page as is sure to hold every match."""
        steps = [step for step in pattern.steps if step.role != "page"]
        refs = [step.ref for step in steps if step.ref and is_element(step.ref)]
        places = tuple(map(self.tabs.refs.place, refs))
        names = tuple(step.name for step in steps if step.name and not step.ref)
        options = any(step.role == "option" for step in steps)
        if not steps or steps[-1].ref:
            return Want(pins=places, options=options)
        outer = places[-1:] or ((self.tabs.refs.place(self.root),) if self.root else ())
        if names and (steps[-1].name or not outer):
            return Want(pins=places, names=names, options=options)
        return Want(pins=places, roots=outer, everything=not outer, options=options)

    def in_last_look(self, target: Target) -> tuple[Snapshot, Line] | None:
        """The look that has ended one step of a batch is as fresh as the next could take."""
        reading = self.tab.reading
        if not (isinstance(target, RefTarget) and reading and reading.is_current()) or self.tab.is_halted():
            return None
        snapshot = Snapshot(self.tab, self.tabs.refs, reading)
        line = snapshot.at(self.tabs.refs.place(target.ref))
        is_there = line and not (
            line.side or line.behind or "disabled" in line.states or difference(line, target.shown)
        )
        return (snapshot, line) if line and is_there else None

    async def locate(self, target: Target, intent: Intent) -> tuple[Snapshot, Line]:
        match target:
            case RefTarget(ref=ref, shown=shown):
                place = self.tabs.refs.place(ref)
                snapshot = await self.look(Want(pins=(place,), options=shown.role == "option"))
                return snapshot, unchanged(snapshot, place, ref, shown)
            case QueryTarget(pattern=pattern):
                snapshot = await self.look(self.wants(pattern))
                found = find(pattern.steps, self.top(snapshot), closed_too=True)
                return snapshot, choose(snapshot, pattern, found, intent)
            case PointTarget(x=x, y=y):
                snapshot = await self.look()
                return snapshot, await _line_at(snapshot, x, y)


def unchanged(snapshot: Snapshot, place: Place, subject: str, shown: Fingerprint) -> Line:
    """The live line, if it is still what the caller was shown."""
    was = f"{subject} was {shown.role} {quote(shown.name)}".removesuffix(' ""')
    line = snapshot.at(place)
    if not line:
        raise ComputerError("STALE_ELEMENT", f"{was} and is now gone or hidden", _OBSERVE)
    match difference(line, shown):
        case "itself":
            raise ComputerError("STALE_ELEMENT", f"{was} and is now {line}", _OBSERVE)
        case "row":
            rows = quote(shown.row or ""), quote(cut(line.row.name) if line.row else "")
            raise ComputerError(
                "STALE_ELEMENT", f"{was} in the row {rows[0]} and is now in the row {rows[1]}", _OBSERVE
            )
    return line


def choose(snapshot: Snapshot, pattern: Pattern, found: list[Line], intent: Intent) -> Line:
    found = best(found, intent)
    if intent == "set_value" and len(found) > 1:
        found = _without_echoes(found)
    if len(found) == 1 and not (snapshot.is_full and not any(step.ref for step in pattern.steps)):
        return found[0]
    if found:
        message = f"{len(found)} elements match {pattern.source}"
        if len(found) == 1:
            message = f"{snapshot.tab.ref} is too long to search whole, so more may match {pattern.source}"
        error = ComputerError("AMBIGUOUS_TARGET", message, "pass one of these refs, or narrow the query")
        raise error.amend(candidates=told_apart(snapshot, found[:_CANDIDATES_SHOWN]))
    gaps = gaps_for(snapshot, pattern, snapshot.root)
    caveat = next((f", though {gap.detail}" for gap in gaps if gap.reason != "pixels"), "")
    caveat = caveat or f", though {snapshot.tab.ref} cannot be read while its dialog is open" * bool(
        snapshot.prompt
    )
    caveat = caveat or ", though it shows a sign of loading" * bool(snapshot.loader_count)
    message = f"nothing in {snapshot.tab.mention()} matches {pattern.source}{caveat}"
    raise ComputerError("ELEMENT_NOT_FOUND", message, "choose a candidate, or observe")


def _without_echoes(found: list[Line]) -> list[Line]:
    """A link takes no value. A label, a slider or a list is the same target as the field that it serves."""
    boxes = [line for line in found if line.role == "combobox"]
    is_open = any("expanded" in box.states for box in boxes)
    found = [
        line for line in found if not (boxes and line.role == "listbox" and (is_open or not line.children))
    ]
    echoes = {
        one
        for line in found
        for one, following in pairwise(line.parent.children if line.parent else [])
        if following is line and (one.role == "text" or _is_slider_of(one, line))
    }
    return [line for line in found if line.role != "link" and line not in echoes] or found


def _is_slider_of(slider: Line, field: Line) -> bool:
    is_pair = (slider.role, field.role) == ("slider", "spinbutton")
    return is_pair and (slider.name, slider.value) == (field.name, field.value)


async def _line_at(snapshot: Snapshot, x: float, y: float) -> Line:
    size, document = snapshot.scope.bounds, snapshot.document
    if not (0 <= x < size.width and 0 <= y < size.height):
        raise invalid(f"{x},{y} is outside the page, which is {size.width}x{size.height}")
    line = snapshot.root
    while document and not snapshot.prompt:
        hit = await document.script.lines_at(x, y)
        lines = [
            found for line_id in hit["ids"] if (found := snapshot.at(Place(snapshot.tab, document, line_id)))
        ]
        line = next((each for each in lines if not each.folded), line)
        if not (hit["inner"] and line.place):
            break
        document, x, y = document.frames.get(line.place.id), hit["inner"]["x"], hit["inner"]["y"]
    return line


def check_actionable(snapshot: Snapshot, line: Line, intent: Intent) -> None:
    is_blocked = line.behind or (snapshot.prompt and not line.place)
    if is_blocked and (modal := snapshot.modal()):
        message = f"{line} is behind the modal {modal}"
        raise ComputerError("NOT_ACTIONABLE", message, "answer or close that dialog first")
    if intent != "point" and "disabled" in line.states:
        raise ComputerError("NOT_ACTIONABLE", f"{line} is disabled", "do first what enables it")
