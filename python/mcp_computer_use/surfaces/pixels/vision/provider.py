"""What a provider is given, and what it answers."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Protocol

from PIL import Image

from ....model.errors import ComputerError
from ....model.geometry import Rect


@dataclass(frozen=True)
class Sighting:
    text: str
    box: Rect
    """In pixels of the picture."""
    confidence: float
    role: str = "text"
    letters: list[Rect] = field(default_factory=list)
    """The box of each character but spaces, if the provider knows them."""
    line: str | None = None
    """The whole of which it is some words."""


@dataclass(frozen=True)
class Scene:
    image: Image.Image
    labels: Callable[[], Awaitable[list[Sighting]]]
    """What the tree says of the picture, for the mock."""


class Provider(Protocol):
    async def read(self, scene: Scene) -> list[Sighting]:
        """All text, in the order of reading."""

    async def find(self, scene: Scene, description: str) -> list[Sighting]:
        """Everything that may be meant, however unsure."""

    async def probe(self) -> str:
        """What it runs on. Raises if it cannot work."""


def failed(message: str, advice: str) -> ComputerError:
    return ComputerError("VISION_FAILED", message, advice)
