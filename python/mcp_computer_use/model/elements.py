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
    bounds: Rect | None = None
    digest: int | None = Field(None, exclude=True)
    selection_start: int = Field(0, exclude=True)
    ambient: bool = Field(False, exclude=True)
    behind: bool = Field(False, exclude=True)
    """Behind a page's modal dialog, where it is compared but not shown."""
    actions: list[str] = []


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


class Found(Model):
    scope: Scope
    matches: list[Element]
    others: list[Element]


class Content(Model):
    scope: Scope
    element: Element | None
    text: str
    length: int
    note: str | None


class Picture(Model):
    scope: Scope
    area: Rect
    png: Base64Bytes
    covered: bool = False
    denied: bool = False


class Layout(Model):
    scope: Scope
    part: Rect | None = None
    elements: list[Element] = []
    opaque: list[Rect] = []
    windows: list[Element] = []
    stamp: str | None = None
    """Changes when a page is scrolled or replaced."""


class Verdict(Model):
    holds: bool
    matches: list[Element]
    doubt: str | None


class Readback(Model):
    kind: Literal["text", "exact", "length", "likely"]
    wanted: str
    found: str
    place: str | None = None


class Download(Model):
    url: str
    state: Literal["running", "saved", "failed"] = "running"
    path: str | None = None
    error: str | None = None


class Outcome(Model):
    route: Route | None = None
    target: Element | None = None
    before: View | None = None
    after: View | None = None
    owner: tuple[View, View] | None = None
    """The owner of a dialog that is not modal, before and after."""
    opened: list[View] = []
    closed: list[Scope] = []
    readback: Readback | None = None
    moved: bool = False
    repainted: Rect | None = None
    expected: Verdict | None = None
    expected_before: bool = False
    unreadable: str | None = None
    downloaded: bool = False


class Capability(Model):
    part: str
    permission: str
    available: bool
    backend: str
    detail: str | None = None
