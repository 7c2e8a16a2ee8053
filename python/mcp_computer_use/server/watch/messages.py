"""What a watcher and a server say to each other."""

from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, Field

from ...model.elements import Element, Model

MOST_FILE_BYTES = 32 * 2**20
MOST_BYTES = 2 * MOST_FILE_BYTES
"""Of one request."""

Share = Annotated[float, Field(ge=0, le=1)]


class File(Model):
    name: str
    type: str = ""
    data: Base64Bytes


class Input(Model):
    do: Literal["click", "drag", "scroll", "type", "key", "set_value", "activate", "close", "files"]
    within: str
    """The page, or `desktop`, that the person was looking at. For `activate` and `close`, the one meant."""
    at: tuple[Share, Share] | None = None
    """As shares of the picture's width and height."""
    to: tuple[Share, Share] | None = None
    ref: str | None = None
    """A line of the overlay."""
    arguments: dict[str, Any] = {}
    """The verb's own."""
    files: list[File] = []


class Request(Model):
    """`hold` and `follow` last as long as their connection."""

    do: Literal["about", "follow", "hold", "news", "picture", "scene", "input"]
    version: int = -1
    """`news` waits until the server has another."""
    step: int = 0
    """The last that `news` need not give, or the one whose `picture` is wanted. 0 takes one now."""
    seen: str = ""
    """The tag of the picture that `scene` need not give again."""
    input: Input | None = None


class Entry(Model):
    """A step, as a person is shown it."""

    number: int
    phase: str = ""
    tool: str
    arguments: str
    outcome: str
    reply: str = ""
    changes: list[str] = []
    has_picture: bool = False


class News(Model):
    version: int
    steps: list[Entry]
    doing: list[str]
    """The calls under way."""


class About(Model):
    host: str
    calls: int


class Tab(Model):
    ref: str
    title: str
    url: str = ""


class Scene(Model):
    within: str | None = None
    tabs: list[Tab] = []
    overlay_kind: str = ""
    overlay: list[Element] = []
    tag: str = ""
    png: str | None = None
    """In base64."""
    problem: str | None = None
    """Why there is no picture."""
