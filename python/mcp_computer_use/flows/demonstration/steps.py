"""Gestures as steps. Each ends only with the next, since a second click or a further key may belong to it."""

import math
import time
from dataclasses import dataclass, field
from typing import Any

from ...model.elements import Element, View
from ...model.gestures import Gesture
from ...model.patterns import is_on_a_page
from ...model.roles import CHECKABLE, CHOICES, CONTROLS, FIELDS
from .keys import character_of, chord_of, typed_on
from .scene import Scene

_DOUBLE_CLICK_S = 0.5
_DRAG_PIXELS = 12
_BUTTONS = {1: "left", 2: "middle", 3: "right"}
_AIMED_BY_NAME = CONTROLS | {"row", "cell", "gridcell", "listitem", "columnheader", "menu", "img", "generic"}
_EDITING = ("backspace", "delete", "left", "right", "home", "end", "ctrl+a", "ctrl+v", "ctrl+x", "ctrl+z")


@dataclass
class Draft:
    do: str
    given: dict[str, Any]
    before: Scene
    view: View
    target: Element | None
    at: float = field(default_factory=time.monotonic)
    """Of its last gesture."""
    press: Gesture | None = None
    is_password: bool = False
    is_edited: bool = False
    """Its keys do not spell what the field holds."""

    def is_on(self, element: Element | None) -> bool:
        return bool(element and self.target and element.id == self.target.id)

    def is_repeated_by(self, press: Gesture) -> bool:
        if not (self.do == "click" and self.press and self.press.button == press.button):
            return False
        return (
            time.monotonic() - self.at < _DOUBLE_CLICK_S and _distance(press, self.press) < _DRAG_PIXELS / 3
        )


class Steps:
    def __init__(self) -> None:
        self.drafts: list[Draft] = []

    def add(self, gesture: Gesture, scene: Scene) -> None:
        """`scene` is the last from before it."""
        last = self.drafts[-1] if self.drafts else None
        if gesture.kind == "press" and gesture.button in _BUTTONS:
            self._press(gesture, scene, last)
        elif gesture.kind == "release" and last and last.press and gesture.button == last.press.button:
            self._release(gesture, scene, last, last.press)
        elif gesture.kind == "edit":
            view, target = scene.spot(gesture)
            draft = self._entering("set_value", scene, view, target)
            draft.given["value"], draft.is_password = gesture.text or "", gesture.text is None
        elif gesture.kind == "key":
            (self._key_on_a_page if is_on_a_page(scene.front.scope.ref) else self._key)(gesture, scene)
        elif gesture.kind == "visit":
            self.drafts.append(Draft("browser_navigate", {"url": gesture.text}, scene, scene.front, None))
        elif gesture.kind == "answer":
            self._answer(gesture, scene)

    def _press(self, gesture: Gesture, scene: Scene, last: Draft | None) -> None:
        if last and last.is_repeated_by(gesture):
            last.given["count"] = min(3, last.given.get("count", 1) + 1)
            return
        view, target = scene.spot(gesture)
        is_choice = target and target.role in ("option", "menuitem") and gesture.button == 1
        if target and is_choice and last and last.target and last.target.role == "combobox":
            last.do, last.given, last.press = "set_value", {"value": target.name}, None
            return
        given: dict[str, Any] = {"button": _BUTTONS[gesture.button]} if gesture.button > 1 else {}
        given |= {"modifiers": gesture.modifiers} if gesture.modifiers else {}
        # In a text, a click puts the caret somewhere.
        if not target or (target.value and "multiline" in target.states) or target.role not in _AIMED_BY_NAME:
            given |= dict(zip("xy", _point(gesture, view), strict=True))
        self.drafts.append(Draft("click", given, scene, view, target, press=gesture))

    def _release(self, gesture: Gesture, scene: Scene, last: Draft, press: Gesture) -> None:
        if last.do != "click" or _distance(gesture, press) < _DRAG_PIXELS:
            return
        view, end = scene.spot(gesture)
        if end and end.role in CHOICES and last.target and last.target.role in ("menuitem", "combobox"):
            self._press(gesture, scene, last)
        elif not (last.is_on(end) and end and end.role in CONTROLS and "multiline" not in end.states):
            x, y = _point(gesture, view)
            to = {"to": end.ref} if end and not last.is_on(end) else {"to_x": x, "to_y": y}
            start = (
                dict(zip("xy", _point(press, last.view), strict=True))
                if "to_x" in to or not last.target
                else {}
            )
            last.do, last.given = "drag", start | to

    def _entering(self, do: str, scene: Scene, view: View, target: Element | None) -> Draft:
        """The step that fills in that field. It stands for the click into the field too."""
        last = self.drafts[-1] if self.drafts else None
        if last and last.do == do and (last.is_on(target) or not (target or last.target)):
            last.at = time.monotonic()
            return last
        if last and last.do == "click" and last.is_on(target) and not {"x", "button"} & last.given.keys():
            scene = self.drafts.pop().before
        self.drafts.append(Draft(do, {}, scene, view, target))
        return self.drafts[-1]

    def _key_on_a_page(self, gesture: Gesture, scene: Scene) -> None:
        """Each step names its element, so Tab is not needed."""
        (view, target), chord = scene.spot(gesture), chord_of(gesture)
        is_pressed = target and target.role in CONTROLS - FIELDS
        if is_pressed and target and chord in (["space"] if target.role in CHECKABLE else ["enter", "space"]):
            self.drafts.append(Draft("click", {}, scene, view, target))
        elif chord and chord not in ("tab", "shift+tab"):
            self.drafts.append(
                Draft(
                    "key",
                    {"keys": chord},
                    scene,
                    view,
                    target if target and target.role in CONTROLS else None,
                )
            )

    def _key(self, gesture: Gesture, scene: Scene) -> None:
        (view, target), chord, character = scene.focused(), chord_of(gesture), character_of(gesture)
        last = self.drafts[-1] if self.drafts else None
        # The scene may be older than the click or the key that has moved the focus.
        if last and last.at > scene.at:
            target = last.target if last.do in ("click", "type") else None
        target = target if target and target.role in FIELDS else None
        is_long = target and "multiline" in target.states
        is_typing = last and last.do == "type" and last.given["text"] and last.is_on(target)
        if character or (is_long and chord == "enter"):
            draft = self._entering("type", scene, view, target)
            draft.given["text"] = typed_on(draft.given.get("text", ""), character or "\n")
        elif last and is_typing and chord == "backspace" and not last.is_edited:
            last.given["text"], last.at = last.given["text"][:-1], time.monotonic()
        elif target and not is_long and (chord or "").replace("shift+", "") in _EDITING:
            draft = self._entering("type", scene, view, target)
            draft.is_edited, draft.given["text"] = True, draft.given.get("text", "")
        elif chord:
            self.drafts.append(Draft("key", {"keys": chord}, scene, view, None))

    def _answer(self, gesture: Gesture, scene: Scene) -> None:
        if gesture.text:
            self.drafts.append(
                Draft(
                    "set_value",
                    {"query": "dialog > textbox", "value": gesture.text},
                    scene,
                    scene.front,
                    None,
                )
            )
        query = f'dialog > button "{"OK" if gesture.key == "accept" else "Cancel"}"'
        self.drafts.append(Draft("click", {"query": query}, scene, scene.front, None))


def _distance(one: Gesture, other: Gesture) -> float:
    return math.dist((one.x, one.y), (other.x, other.y))


def _point(gesture: Gesture, view: View) -> tuple[int, int]:
    corner = (0, 0) if is_on_a_page(view.scope.ref) else view.scope.bounds.edges[:2]
    return gesture.x - corner[0], gesture.y - corner[1]
