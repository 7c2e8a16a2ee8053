"""Watching a person, and noting each step in the session's recording."""

import asyncio
import contextlib
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from ...model.diff import has_effect
from ...model.elements import Outcome, Request, Scope
from ...model.gestures import Gesture
from ...model.lines import caption
from ...model.patterns import is_on_a_page
from ...model.results import Result
from ...session.recording import MOST_STEPS, Traces
from ...session.session import Session
from ..model import input_key
from .scene import Scene
from .steps import Draft, Steps

_LOOKING_EVERY_S = 0.05
_REACTING_S = 1
_LAST_LOOKS = 40


@dataclass
class Watched:
    scopes: Callable[[], Awaitable[list[Scope]]]
    after_look: Callable[[], Awaitable[None]] | None = None
    writes: Callable[[float], list[Request]] = lambda _: []
    """Those since that moment."""


class Recorder:
    def __init__(self, session: Session, say: Callable[[str], None]) -> None:
        self.inputs: dict[str, str] = {}
        """Each field's text, by a name made from its label."""
        self.secrets: list[str] = []
        self._session, self._say = session, say
        self._gestures, self._steps = asyncio.Queue[Gesture](), Steps()
        self._noted = 0

    def tell(self, gesture: Gesture) -> None:
        self._gestures.put_nowait(gesture)

    async def record(self, watched: Watched, first_words: str) -> None:
        """Until the stop key, or until all that it watches has closed."""
        self._watched, drafts, scene = watched, self._steps.drafts, None
        while len(drafts) < MOST_STEPS - 1:
            now = await self._look()
            if not await watched.scopes():
                await self._take_gestures(scene)
                break
            # A look that a gesture has overtaken may show its effect.
            if now and (self._gestures.empty() or not scene):
                is_first, scene = not scene, now
                if watched.after_look:
                    await watched.after_look()
                if is_first:
                    self._say(first_words)
            if not await self._take_gestures(scene):
                break
        if scene:
            self._note_up_to(len(drafts), await self._at_rest(scene))

    async def _look(self) -> Scene | None:
        scopes = await self._watched.scopes()
        with_places = not any(is_on_a_page(own.ref) for own in scopes)
        return await Scene.of(self._session.surface, scopes, with_places) if scopes else None

    async def _take_gestures(self, scene: Scene | None) -> bool:
        """Until the person pauses. Whether to go on."""
        with contextlib.suppress(TimeoutError):
            while (gesture := await asyncio.wait_for(self._gestures.get(), _LOOKING_EVERY_S)).kind != "stop":
                if scene:
                    earlier, scene = scene, await self._caught_up(scene, gesture)
                    self._steps.add(gesture, scene)
                    self._note_up_to(len(self._steps.drafts) - 1, scene, earlier if scene.places else scene)
            return False
        return True

    async def _caught_up(self, scene: Scene, gesture: Gesture) -> Scene:
        """A menu or a dialog may have opened since the last look, or the focus may have moved."""
        if gesture.ids and not any(map(scene.element, gesture.ids)):
            now = await self._look()
            return now if now and any(map(now.element, gesture.ids)) else scene
        last = self._steps.drafts[-1] if self._steps.drafts else None
        if not (scene.places and last and gesture.kind != "release"):
            return scene
        is_typing = gesture.kind == "key" and len(gesture.key) == 1
        if (is_typing and last.do == "type") or (gesture.kind == "key" and not is_typing):
            return scene
        if not (now := await self._look()):
            return scene
        is_stale = scene.at < last.at + _REACTING_S
        if is_typing or now.views.keys() - scene.views.keys():
            return now if is_stale else scene
        # A drop-down opens under the button at once. Other controls act only when that is up again.
        aimed_at = scene.spot(gesture)[1]
        return (
            now
            if is_stale and self._gestures.empty() and not (aimed_at and aimed_at.role == "combobox")
            else scene
        )

    async def _at_rest(self, scene: Scene) -> Scene:
        """The last step's effect may still be on its way."""
        for _ in range(_LAST_LOOKS):
            await asyncio.sleep(_LOOKING_EVERY_S)
            was, scene = scene, await self._look() or scene
            if was.views == scene.views and all(own.status for own in self._watched.writes(0)):
                break
        return scene

    def _note_up_to(self, count: int, scene: Scene, earlier: Scene | None = None) -> None:
        """`earlier` is from before the next gesture, whose effect `scene` may already show."""
        for draft in self._steps.drafts[self._noted : count]:
            self._note(draft, scene, earlier or scene)
        self._noted = max(self._noted, count)

    def _note(self, draft: Draft, after: Scene, earlier: Scene) -> None:
        do, given, target, ref = draft.do, dict(draft.given), draft.target, draft.view.scope.ref
        if do == "type":
            do, given = _entered(draft, after)
        if draft.is_password:
            self.secrets.append(f"PASSWORD_{len(self.secrets) + 1}" if self.secrets else "PASSWORD")
            given["text" if do == "type" else "value"] = f"{{{{secret:{self.secrets[-1]}}}}}"
        elif target and do in ("type", "set_value"):
            self._name(target.name, given.get("value", given.get("text", "")))
        if do == "set_value" and not (target or "query" in given):
            self._say("warning: a field went before it could be read, and its text is not in the flow")
            return
        if given.get("text") == "":
            return
        if (
            do == "click"
            and not target
            and "x" in given
            and is_on_a_page(ref)
            and _is_same(draft.before, after)
        ):
            return
        given |= {"target": target.ref} if target and "x" not in given else {}
        opened = [view for own, view in after.views.items() if own not in draft.before.views]
        closed = [view.scope for own, view in draft.before.views.items() if own not in after.views]
        outcome = Outcome(
            target=target,
            before=draft.view,
            after=earlier.views.get(ref, after.views[ref]) if ref in after.views else None,
            opened=opened,
            closed=closed,
            writes=self._watched.writes(draft.at - _LOOKING_EVERY_S),
        )
        leaves = opened[0].scope.ref if opened else ref
        self._session.recording.note_done(do, given, Traces(ref, outcomes=[outcome]), Result(), leaves)
        what = caption(target.model_copy(update={"ref": None})) if target else ""
        self._say(" ".join(filter(None, [do, given.get("keys"), what])))

    def _name(self, label: str, value: str) -> None:
        name = re.sub(r"^[\W\d]+|[^\w -]", "", label)[:60].strip().lower() or "text"
        taken = set(map(input_key, self.inputs))
        if value.strip() and value not in self.inputs.values() and "{{" not in value:
            names = (f"{name} {number}" if number > 1 else name for number in range(1, MOST_STEPS + 1))
            self.inputs[next(own for own in names if input_key(own) not in taken)] = value


def _is_same(before: Scene, after: Scene) -> bool:
    return before.views.keys() == after.views.keys() and not any(
        has_effect(view, after.views[ref], None) for ref, view in before.views.items()
    )


def _entered(draft: Draft, after: Scene) -> tuple[str, dict[str, Any]]:
    """Keys in a window. A field of one line is set whole where its new text is known."""
    text, target = draft.given["text"], draft.target
    elements = [
        own for scene in (draft.before, after) for view in scene.views.values() for own in view.elements
    ]
    # The focus may have moved unseen, so what no field shows may have gone into the one for a password.
    is_shown = any(text in (own.value or "") for own in elements if "password" not in own.states)
    has_field = any("password" in own.states for own in elements)
    draft.is_password = bool(target and "password" in target.states) or (has_field and not is_shown)
    if not target or "multiline" in target.states:
        return "type", {"text": text}
    if after.at > draft.at and (now := after.element(target.id)) and now.value is not None:
        return "set_value", {"value": now.value}
    is_replaced = draft.is_edited or target.attributes.get("selection", "") == (target.value or "")
    return ("set_value", {"value": text}) if is_replaced else ("type", {"text": text})
