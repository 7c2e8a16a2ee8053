"""The typed result of every call. Its text is rendered from it, and programs find it in `_meta`."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field, computed_field

from .brief import Brevity
from .diff import Change
from .elements import Capability, Content, Download, Element, Model, Route, Scope, View
from .errors import Failure
from .geometry import Rect

CAPTURE_URI = "computer://capture/"
LIVE_URI = "computer://live"

Effect = Literal["confirmed", "changed", "unchanged", "unknown"]


class Observation(View):
    unshown: int = 0
    """How many more lines did not fit."""
    behind: int = 0
    """How many lines are behind a modal dialog."""
    cursor: str | None = None
    brevity: Brevity | None = Field(None, exclude=True)
    """Without it, each element has a line."""


class Changes(Model):
    scope: Scope
    retitled: bool = False
    late: bool = False
    """Came before this call's action, and so is no effect of it."""
    lines: list[Change]
    unshown: int = 0
    scrolled: bool = False
    """What is removed may only have left the view."""
    scrolled_in: int = 0
    """How many lines came into view as a target was scrolled to. They are not listed."""
    pushed_out: int = 0
    """How many lines have only moved out of view. They are not listed."""
    behind: int = 0
    """How many changes behind a modal dialog are not listed."""
    kept_rows: int = 0
    """How many rows that were there before lie between the new ones."""
    redrawn: int = 0
    """How many were drawn anew. Their old refs still work."""
    echoes: frozenset[int] = Field(frozenset(), exclude=True)
    """The elements whose lines would only repeat a confirmed value."""
    brevity: Brevity = Field(Brevity(), exclude=True)


class Matches(Model):
    scope: Scope
    exact: list[Element]
    near: list[Element]
    unshown: int = 0


class Excerpt(Content):
    start: int
    cursor: str | None = None
    note: str | None = None
    """What it leaves out."""


class Screenshot(Model):
    ref: str
    scope: Scope
    width: int
    height: int
    area: Rect
    """What it shows, in pixels of the scope."""
    scale: float
    is_latest: bool = Field(exclude=True)
    """Points in its scope are now its pixels."""
    marks: list[Element] | None = None
    news: list[Element] = Field([], exclude=True)
    """The marks that no reply has shown as they are now."""
    inline: bool = False
    png: bytes = Field(exclude=True, repr=False)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def uri(self) -> str:
        return CAPTURE_URI + self.ref


class Visual(Element):
    capture: str
    provider: str
    confidence: float


class Sighted(Model):
    capture: str
    scope: Scope
    provider: str
    visuals: list[Visual]
    unshown: int = 0
    unsure: int = 0


class LogEntry(Model):
    level: str
    """A console message's level, or a request's method and status."""
    text: str
    stack: list[str] = []
    request: int | None = None
    """The number by which its headers and bodies can be asked for."""
    body: str | None = None
    """The beginning of a failed request's answer."""
    times: int | None = None
    """How often it came in a row, if more than once."""


class Log(Model):
    kind: str
    entries: list[LogEntry]
    dropped: int = 0


class FlowSummary(Model):
    name: str
    description: str = ""
    steps: int
    fragile: int = 0
    inputs: list[str] = []
    file: str | None = None
    """Where it has just been saved."""


class Image(Model):
    mime_type: str
    data: bytes


class Timings(Model):
    total_ms: float
    runtime_ms: float
    runtime_calls: int
    text_bytes: int


class Result(Model):
    effect: Effect | None = None
    action: str | None = None
    """What was done, or the condition that held."""
    target: Element | None = None
    scope: Scope | None = None
    route: Route | None = None
    evidence: str | None = None
    came_to_hold: bool = False
    """The action's `expect` holds, and did not before it."""
    password: bool = False
    """Its text or its keys went to a password field, or may have."""
    notes: list[str] = []
    error: Failure | None = None
    steps: list["Result"] = []
    changes: list[Changes] = []
    repainted: Rect | None = None
    """Where pixels changed that no element stands for."""
    closed: list[Scope] = []
    observations: list[Observation] = []
    found: list[Element] = []
    """What made a condition hold."""
    matches: Matches | None = None
    content: Excerpt | None = None
    screenshot: Screenshot | None = None
    sighted: Sighted | None = None
    clipboard: str | None = None
    desktop: str | None = None
    windows: list[Scope] | None = None
    pages: list[Scope] | None = None
    log: Log | None = None
    downloads: list[Download] = []
    value: str | None = None
    """A script's, or that of a page's tool, as JSON."""
    output: str | None = None
    """What a cell has shown."""
    images: list[Image] = Field([], exclude=True, repr=False)
    capabilities: list[Capability] = []
    flows: list[FlowSummary] | None = None
    data: list[dict[str, str]] = []
    """What a flow has named and collected."""
    timings: Timings | None = None

    def was_sent(self) -> bool:
        """Of a result that is no error."""
        own = self.route or self.value or self.action == "set clipboard"
        return bool(own) or any(step.was_sent() for step in self.steps)

    def elements(self) -> Iterator[Element]:
        """Every element that the text shows as it is now, oldest first."""
        for step in self.steps:
            yield from step.elements()
        if self.target:
            yield self.target
        if self.error:
            yield from self.error.candidates
        if self.matches:
            yield from self.matches.exact + self.matches.near
        if self.content and self.content.element:
            yield self.content.element
        if self.screenshot:
            yield from self.screenshot.marks or []
        for changes in self.changes:
            yield from (change.element for change in changes.lines if change.kind != "removed")
        yield from self.found
        for observation in self.observations:
            yield from observation.elements
