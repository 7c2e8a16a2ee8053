"""The watched windows or pages at one moment."""

import contextlib
import time
from dataclasses import dataclass, field
from typing import Self

from ...model.elements import Element, Scope, View
from ...model.errors import ComputerError
from ...model.geometry import Rect
from ...model.gestures import Gesture
from ...model.roles import CONTROLS, MENU_ITEMS
from ...model.surface import Surface

Spot = tuple[View, Element | None]


@dataclass
class Scene:
    views: dict[str, View] = field(default_factory=dict)
    """The one in front comes first."""
    places: dict[int, Rect] = field(default_factory=dict)
    """Of each element in its window."""
    at: float = field(default_factory=time.monotonic)

    @classmethod
    async def of(cls, surface: Surface, scopes: list[Scope], with_places: bool) -> Self | None:
        """None if one of them is just coming or going."""
        scene = cls()
        with contextlib.suppress(ComputerError):
            for scope in sorted(scopes, key=lambda own: "active" not in own.states):
                view = await surface.observe(scope.ref, False)
                scene.views.setdefault(view.scope.ref, view)
                placed = (await surface.layout(scope.ref, True)).elements if with_places else []
                scene.places |= {own.id: own.bounds for own in placed if own.bounds}
            return scene
        return None

    @property
    def front(self) -> View:
        return next(iter(self.views.values()))

    def element(self, element_id: int) -> Element | None:
        return next(
            (own for view in self.views.values() for own in view.elements if own.id == element_id), None
        )

    def focused(self) -> Spot:
        return self.front, next(
            (own for own in reversed(self.front.elements) if "focused" in own.states), None
        )

    def spot(self, gesture: Gesture) -> Spot:
        return self._at(gesture.x, gesture.y) if self.places else self._among(gesture.ids)

    def _among(self, ids: list[int]) -> Spot:
        """An icon or a text in a control stands for the control."""
        lines = {own.id: (view, own) for view in self.views.values() for own in view.elements if own.ref}
        found = [lines[own] for own in ids if own in lines]
        return next((own for own in found if own[1].role in CONTROLS), next(iter(found), (self.front, None)))

    def _at(self, x: int, y: int) -> Spot:
        """An open menu lies over the rest, and may reach beyond its window."""

        def rank(own: Element) -> tuple[bool, bool, int]:
            place = self.places[own.id]
            return (
                own.role not in (*MENU_ITEMS, "option"),
                own.role not in CONTROLS,
                place.width * place.height,
            )

        for view in self.views.values():
            window = view.scope.bounds
            hits = [
                own
                for own in view.elements
                if own.ref
                and own.id in self.places
                and self.places[own.id].contains(x - window.x, y - window.y)
            ]
            if hits or window.contains(x, y):
                return view, min(hits, key=rank, default=None)
        return self.front, None
