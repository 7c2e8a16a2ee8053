"""What a surface reports. The runtime's messages are these, less what only a page has."""

from typing import Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field

from .geometry import Rect

Route = Literal["accessibility", "input", "paste", "system", "script"]


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Element(Model):
    id: int = Field(exclude=True)
    ref: str | None = None
    role: str
    name: str = ""
    value: str | None = None
    states: list[str] = []
    attributes: dict[str, str] = {}
    depth: int = 0
    row: str | None = Field(None, exclude=True)
    holder: str | None = Field(None, exclude=True)
    """Of a candidate, what it lies in or under that its twins do not."""
    bounds: Rect | None = None
    digest: int | None = Field(None, exclude=True)
    selection_start: int = Field(0, exclude=True)
    ambient: bool = Field(False, exclude=True)
    behind: bool = Field(False, exclude=True)
    """Behind a page's modal dialog, where it is compared but not shown."""
    actions: list[str] = []
    inside: list[int] = Field([], exclude=True)
    """Of a search's match, the parts in which it lies."""
    inferred: bool = Field(False, exclude=True)
    """Only a class says that it is selected."""


class Gap(Model):
    """A part that a read did not see. Whatever says that a thing is absent, or unchanged, rests on these."""

    reason: Literal["not_drawn", "not_exposed", "pixels", "limit", "noise", "not_answering", "dead"]
    detail: str
    part: int | None = None
    """The element in which it lies. Without one it may hide anything."""


OTHER_PAGES = Gap(reason="limit", detail="the table has other pages; use the pager below it")
"""What is on the screen was read whole, which is all that a flow asks of one step."""
FORMATTING = Gap(reason="limit", detail="its formatting is left out; a read of its page or frame shows that")
"""A rich editor's text is whole without it."""


class Scope(Model):
    ref: str
    title: str
    states: list[str] = []
    attributes: dict[str, str] = {}
    bounds: Rect


class Omitted(Model):
    above: int = 0
    below: int = 0
    beside: int = 0


class View(Model):
    scope: Scope
    elements: list[Element]
    omitted: Omitted = Field(default_factory=Omitted)
    whole: bool = Field(True, exclude=True)
    empty: str | None = None
    is_loading: bool = Field(False, exclude=True)
    """Of one that was asked for: it shows a spinner or the like."""


class Found(Model):
    scope: Scope
    matches: list[Element]
    others: list[Element]
    gaps: list[Gap] = Field([], exclude=True)
    """Where a further match may lie."""


class Content(Model):
    scope: Scope
    element: Element | None
    text: str
    length: int
    gaps: list[Gap] = Field([], exclude=True)
    pdf: str | None = Field(None, exclude=True)
    """The file of a PDF that a window shows."""


class Picture(Model):
    scope: Scope
    area: Rect
    png: Base64Bytes
    covered: bool = False
    denied: bool = False
    note: str | None = None


class Layout(Model):
    scope: Scope
    part: Rect | None = None
    elements: list[Element] = []
    opaque: list[Rect] = []
    windows: list[Element] = []
    stamp: str | None = None
    """Changes when a page is scrolled or replaced."""


class Search(Model):
    """For a condition's subject."""

    matches: list[Element] = []
    gaps: list[Gap] = []
    """Where more matches could lie."""
    last_seen: list[Element] = []
    """The matches of the latest look that had any."""


class Readback(Model):
    kind: Literal["text", "exact", "length", "usual"]
    """`usual` is what such an action mostly does, and missing it is no failure."""
    wanted: str
    found: str
    place: str | None = None
    inferred: bool = False
    held_before: bool = False
    commit: Literal["taken", "editing", "dropped", "awaited", "echoed"] = "taken"
    """Whether the application has taken what the target shows."""


class Request(Model):
    method: str
    address: str
    status: int | str | None
    """Why it got no answer, if it got none. None while it is under way."""

    @property
    def has_failed(self) -> bool:
        return isinstance(self.status, str) or (self.status or 0) >= 400


class Download(Model):
    url: str
    state: Literal["running", "saved", "failed"] = "running"
    path: str | None = None
    error: str | None = None


class Outcome(Model):
    route: Route | None = None
    target: Element | None = None
    unscrolled: View | None = None
    """The scope before it was scrolled to the target, if it was."""
    before: View | None = None
    after: View | None = None
    owner: tuple[View, View] | None = None
    """The owner of a dialog that is not modal, before and after."""
    opened: list[View] = []
    unrelated: list[View] = []
    """What other applications opened meanwhile."""
    closed: list[Scope] = []
    readback: Readback | None = None
    moved: bool = False
    pushed_out: list[Element] = []
    """The elements of `before` that are still there, out of view."""
    new_fields: list[Element] = []
    """Those that have come up off the screen."""
    repainted: Rect | None = None
    expected: Search | None = None
    expected_before: Search | None = None
    has_lapsed: bool = False
    """`expect` held while the application was at work, and does so no longer."""
    is_loading: bool = False
    """It has brought up a spinner or the like, which is still there."""
    is_busy: bool = False
    """The application still says that it is at work on the action."""
    gaps: list[Gap] = []
    """Where the effect could lie unseen."""
    writes: list[Request] = []
    """Those that the action started."""
    downloaded: bool = False
    notes: list[str] = []
    """What the views do not show, such as where a dragged thing has ended."""
    errors: list[str] = []
    """Those that a page has thrown since, and not caught."""
    answer: str | None = None
    """That of a page's tool, as JSON."""


class Capability(Model):
    part: str
    permission: str
    available: bool
    backend: str
    detail: str | None = None
