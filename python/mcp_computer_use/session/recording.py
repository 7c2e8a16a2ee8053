"""What the session has done, with as much of what it saw as it takes to write a flow."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Self

from ..model.diff import diff
from ..model.elements import Element, Outcome, Scope, View
from ..model.matching import Node
from ..model.patterns import REF, is_element
from ..model.results import Result
from ..model.surface import Act, PointTarget
from .shown import Shown
from .step import Step

MOST_STEPS = 500
PATTERNS = ("query", "to", "expect", "until", "that")
"""The arguments that hold one."""
_CHANGES_KEPT = 60
_SCOPES_KEPT = 256
_SAVED = ("computer_wait", "computer_verify", "computer_read")


@dataclass(slots=True, eq=False, kw_only=True)
class Seen(Node):
    row: str | None = None
    is_in_part: bool = False
    """Its view left something out, which may be its twin."""

    @classmethod
    def of(cls, element: Element) -> Self:
        facts = ("role", "name", "ref", "value", "states", "attributes", "row", "ambient")
        return cls(**{name: getattr(element, name) for name in facts})

    def top(self) -> Self:
        return [self, *self.ancestors()][-1]


def tree_of(view: View) -> Seen:
    is_in_part = _is_in_part(view)
    lineage = [(-1, Seen(role="page", name=view.scope.title))]
    for element in (each for each in view.elements if not each.behind):
        while lineage[-1][0] >= element.depth:
            lineage.pop()
        node = Seen.of(element)
        node.parent, node.is_in_part = lineage[-1][1], is_in_part
        node.parent.children.append(node)
        lineage.append((element.depth, node))
    return lineage[0][1]


def _is_in_part(view: View) -> bool:
    return any(count for _, count in view.omitted)


@dataclass(slots=True, kw_only=True)
class Deed:
    """A step that succeeded."""

    do: str
    arguments: dict[str, Any]
    """With its points in pixels of the scope."""
    scope: str | None
    """Where it was done."""
    leaves: str | None
    """The default scope after it."""
    scopes: dict[str, Scope]
    """All that were open before it."""
    named: dict[str, Seen] = field(default_factory=dict)
    """The elements whose refs it holds."""
    target: Seen | None = None
    before: Seen | None = None
    after: Scope | None = None
    shows_all: bool = False
    changes: list[tuple[str, Seen]] = field(default_factory=list)
    opened: list[Scope] = field(default_factory=list)
    closed: list[Scope] = field(default_factory=list)
    came_to_hold: bool = False
    has_written: bool = False
    """It made a page send something to its server."""
    asks_for_password: bool = False
    """A field for one is there after it."""
    text: str = ""
    """What it read."""
    hidden_parts: set[int] = field(default_factory=set)
    """The parts of its text that went into a password field."""


@dataclass
class Traces:
    """What one step leaves on its way through the pipeline."""

    default: str | None = None
    acts: list[Act] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)
    hidden_parts: set[int] = field(default_factory=set)


class Recording:
    def __init__(self, shown: Shown) -> None:
        self._shown = shown
        self._scopes: dict[str, Scope] = {}
        self._in_menus: dict[str | None, Element] = {}
        """What was last found in closed menus. Once those are open, nothing says which they were."""
        self.start()

    def start(self) -> None:
        self.deeds: list[Deed] = []
        self.count = 0
        """Of all steps, which are dropped once there are too many."""
        self.half_done: list[tuple[int, str]] = []
        """The steps that failed after they were sent, each with the count before it."""
        self._saved: tuple[str, int] | None = None

    def start_unless_unsaved(self) -> None:
        if self._saved and self._saved[1] == self.count:
            self.start()

    def first_for(self, name: str) -> int:
        """Another name takes only what came after the last save, if anything did."""
        saved, count = self._saved or (name, 0)
        return count if saved != name and count < self.count else 0

    def mark_saved(self, name: str) -> None:
        first = self.first_for(name)
        self.deeds, self.count = self.deeds[first:], self.count - first
        self.half_done = [(count - first, do) for count, do in self.half_done if count >= first]
        self._saved = name, self.count

    def note(self, step: Step, traces: Traces, result: Result, leaves: str | None) -> None:
        do, arguments = step.tool().removeprefix("computer_"), step.arguments()
        is_look = not (step.acts or step.tool() in _SAVED) or "cursor" in arguments
        is_look |= do == "clipboard" and "text" not in arguments
        self.note_done(do, arguments, traces, result, leaves, is_look)

    def note_done(
        self,
        do: str,
        arguments: dict[str, Any],
        traces: Traces,
        result: Result,
        leaves: str | None,
        is_look: bool = False,
    ) -> None:
        self._learn(each.before.scope for each in traces.outcomes[:1] if each.before)
        self._learn(each.scope for each in [result.content] if each)
        if result.error and result.error.sent != "no" and self.count <= MOST_STEPS:
            self.half_done = [*self.half_done[-MOST_STEPS:], (self.count, do)]
        elif not (result.error or is_look):
            self.count += 1
            if self.count <= MOST_STEPS:
                self.deeds.append(self._deed(do, arguments, traces, result, leaves))
            else:
                self.deeds, self._saved = [], None
        if result.matches:
            found = {
                each.ref: each
                for each in result.matches.exact + result.matches.near
                if "menu" in each.attributes
            }
            self._in_menus = dict([*(self._in_menus | found).items()][-_SCOPES_KEPT:])
        self._learn(_scopes_in(result, traces.outcomes))
        closed = [*result.closed, *(scope for each in traces.outcomes for scope in each.closed)]
        gone = {scope.ref for scope in closed}
        if gone:
            self._scopes = {ref: scope for ref, scope in self._scopes.items() if ref not in gone}

    def _learn(self, scopes: Iterator[Scope]) -> None:
        """A new table each time, since deeds hold the old ones."""
        if news := {scope.ref: scope for scope in scopes if self._scopes.get(scope.ref) != scope}:
            self._scopes = dict([*(self._scopes | news).items()][-_SCOPES_KEPT:])

    def _deed(
        self, do: str, arguments: dict[str, Any], traces: Traces, result: Result, leaves: str | None
    ) -> Deed:
        deed = Deed(do=do, arguments=arguments, scope=traces.default, leaves=leaves, scopes=self._scopes)
        deed.came_to_hold, deed.hidden_parts = result.came_to_hold, traces.hidden_parts
        views = [self._shown.view(traces.default or "")]
        if content := result.content:
            deed.scope, deed.text, view = content.scope.ref, content.text, self._shown.view(content.scope.ref)
            if read := content.element:
                deed.target = _by_ref(tree_of(view) if view else None, read.ref) or Seen.of(read)
        if traces.outcomes:
            first, last = traces.outcomes[0], traces.outcomes[-1]
            deed.has_written = any(each.writes for each in traces.outcomes)
            deed.asks_for_password = any(
                "password" in own.states for own in (last.after.elements if last.after else [])
            )
            views = [last.after, *last.opened, *views]
            deed.opened, deed.closed = [view.scope for view in last.opened], last.closed
            deed.after = last.after.scope if last.after else None
            if first.before:
                deed.scope, deed.before = first.before.scope.ref, tree_of(first.before)
            if last.before and last.after and last.before.scope.ref == last.after.scope.ref:
                changes = diff(last.before, last.after)[:_CHANGES_KEPT]
                deed.changes = [(change.kind, Seen.of(change.element)) for change in changes]
                deed.shows_all = not _is_in_part(last.after)
            if first.target:
                deed.target = _by_ref(deed.before, first.target.ref) or Seen.of(
                    self._in_menus.get(first.target.ref, first.target)
                )
        if traces.acts:
            _add_points(deed, traces.acts[0])
        texts = (str(arguments.get(key, "")) for key in ("target", "within", *PATTERNS))
        for ref in {match[0] for text in texts for match in re.finditer(rf"\b{REF.pattern}\b", text)}:
            if is_element(ref) and (element := self._element(ref, deed, views)):
                deed.named[ref] = element
        return deed

    def _element(self, ref: str, deed: Deed, views: list[View | None]) -> Seen | None:
        if deed.target and deed.target.ref == ref:
            return deed.target
        found = _by_ref(deed.before, ref)
        for view in filter(None, views):
            found = found or _by_ref(tree_of(view), ref)
        shown = self._shown.last_seen(ref)
        return found or (Seen(role=shown.role, name=shown.name, row=shown.row, ref=ref) if shown else None)


def _by_ref(tree: Seen | None, ref: str | None) -> Seen | None:
    return next((node for node in tree.descendants() if node.ref == ref), None) if tree and ref else None


def _add_points(deed: Deed, act: Act) -> None:
    """A picture and its visuals will not be there again."""
    deed.arguments.pop("capture", None)
    if act.within == "desktop":
        deed.scope = act.within
    for end, prefix, others in [
        (act.target, "", ("target", "query")),
        (act.action.get("to"), "to_", ("to",)),
    ]:
        if isinstance(end, PointTarget):
            kept = {key: value for key, value in deed.arguments.items() if key not in others}
            deed.arguments = kept | {f"{prefix}x": end.x, f"{prefix}y": end.y}


def _scopes_in(result: Result, outcomes: list[Outcome]) -> Iterator[Scope]:
    yield from result.windows or result.pages or []
    parts = [*result.observations, result.matches, result.content, result.screenshot]
    views = [view for each in outcomes for view in (each.after, *each.opened)]
    yield from (part.scope for part in (*parts, *views) if part)
