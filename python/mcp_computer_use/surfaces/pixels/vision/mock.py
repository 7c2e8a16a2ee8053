"""For tests: it looks at no pixel, and answers from the tree."""

from .provider import Scene, Sighting
from .wording import meant


class Mock:
    async def read(self, scene: Scene) -> list[Sighting]:
        return await scene.labels()

    async def find(self, scene: Scene, description: str) -> list[Sighting]:
        return meant(await scene.labels(), description)

    async def probe(self) -> str:
        return "mock"
