"""What the session asks of anything that can be read and driven."""

from typing import Any, Literal, Protocol, Self

from pydantic import Field

from .cells import Entry
from .elements import Content, Element, Found, Layout, Model, Outcome, Picture, Search, View
from .geometry import Rect
from .patterns import Pattern

BROWSER = "browser"
"""As `within`, the page last used."""


class Fingerprint(Model):
    """An element as a reply last showed it. An action on its ref goes ahead only if it is still so."""

    role: str
    name: str
    row: str | None

    @classmethod
    def of(cls, element: Element) -> Self:
        return cls(role=element.role, name=element.name, row=element.row)


class RefTarget(Model):
    by: Literal["ref"] = "ref"
    ref: str
    shown: Fingerprint


class QueryTarget(Model):
    by: Literal["query"] = "query"
    pattern: Pattern


class PointTarget(Model):
    by: Literal["point"] = "point"
    x: int
    y: int


class VisualTarget(PointTarget):
    """To a surface it is its middle, in pixels of the scope."""

    ref: str = Field(exclude=True)


Target = RefTarget | QueryTarget | PointTarget


class Binding(Model):
    name: str
    places: list[str]
    """The applications and origins in which the secret may be typed."""
    learnt: bool
    """They are those in which it has been typed before, and the person may allow another."""


class Act(Model):
    within: str | None
    target: Target | None
    action: dict[str, Any]
    """`do`, and that verb's own arguments."""
    expect: Pattern | None
    timeout_ms: int
    wait_for_target: bool
    approved: list[RefTarget] = []
    """The controls to which the person has said yes."""
    secrets: list[Binding] = []
    """Those that the action's text holds."""
    cells: list[list[Entry]] | None = None
    """The text by rows, for a spreadsheet, where tabs and line breaks alone do not tell its cells."""
    patches: list[Rect] = []
    """Where its visuals lie."""
    check_once: bool = False
    """Judges `expect` once, since the session goes on to look for it in pixels."""
    typed_into: int | None = None
    """The field into which the call has just typed. The action is held back if the focus has left it."""


class Surface(Protocol):
    async def observe(self, within: str | None, offscreen: bool) -> View: ...

    async def find(self, within: str | None, pattern: Pattern) -> Found: ...

    async def read(
        self, within: str | None, target: Target | None, cells: str | None, start: int, max_chars: int
    ) -> Content: ...

    async def check(
        self, within: str | None, pattern: Pattern, any_window: bool, timeout_ms: int
    ) -> Search: ...

    async def capture(self, within: str | None, whole: bool = False) -> Picture:
        """`whole` asks for what is scrolled away too."""

    async def layout(self, within: str | None, with_elements: bool, whole: bool = False) -> Layout: ...

    async def act(self, act: Act, /) -> Outcome: ...
