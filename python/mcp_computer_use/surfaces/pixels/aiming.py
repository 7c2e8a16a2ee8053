"""From a point of a picture, or a visual, to a pixel of its scope, if the picture still holds."""

import contextlib

from PIL import Image

from ...model.elements import Element, Layout, Outcome
from ...model.errors import ComputerError, invalid
from ...model.geometry import Rect
from ...model.lines import caption, quote
from ...model.names import is_guarded
from ...model.patterns import is_scope
from ...model.surface import Act, PointTarget, RefTarget, Target, VisualTarget
from .images import lasting_difference
from .sight import Sight
from .store import Seen, Standpoint

_NEW_SCREENSHOT = "take a new screenshot, then choose the point"


def pictured_scope(sight: Sight, capture: str | None, ends: list[Target | None]) -> str | None:
    """A capture or a visual says by itself where it is."""
    visuals = (sight.store.visual(end.ref).visual for end in ends if isinstance(end, VisualTarget))
    has_point = any(isinstance(end, PointTarget) for end in ends)
    capture = next((visual.capture for visual in visuals), capture if has_point else None)
    return sight.store.capture(capture).shot.layout.scope.ref if capture else None


async def aimed(sight: Sight, act: Act, capture: str | None) -> Act:
    """The same action with its points in pixels of the scope."""
    ends = [act.target, act.action.get("to")]
    visuals = [sight.store.visual(end.ref) for end in ends if isinstance(end, VisualTarget)]
    if not (
        visuals or ((capture or sight.store.latest) and any(isinstance(end, PointTarget) for end in ends))
    ):
        return act
    within = act.target.ref if isinstance(act.target, RefTarget) else act.within
    now = await sight.surface.layout(within, False)
    for seen in visuals:
        await _check_unchanged(sight, seen, now)
        _check_approved(sight, act, seen, now)

    def in_scope(end: Target | None) -> Target | None:
        if isinstance(end, VisualTarget) or not isinstance(end, PointTarget):
            return end
        if capture:
            return _point_of(sight.store.capture(capture).standpoint, end, now)
        # The window that was named may have a dialog before it by now.
        latest = sight.store.latest.get(now.scope.ref) or (
            is_scope(within) and sight.store.latest.get(within or "")
        )
        if not latest:
            return end
        check_current(latest, now)
        x, y = latest.frame.point_in_scope(end.x, end.y)
        return PointTarget(x=x, y=y)

    action = act.action | {"to": in_scope(ends[1])} if ends[1] else act.action
    patches = [seen.area for seen in visuals]
    return act.model_copy(update={"target": in_scope(ends[0]), "action": action, "patches": patches})


def as_pictured(sight: Sight, outcome: Outcome, target: Target | None, capture: str | None) -> Outcome:
    """In the caller's pixels. A visual stands in where no control was hit."""
    update: dict[str, object] = {}
    # Either may have left the store while the action ran.
    with contextlib.suppress(ComputerError):
        if isinstance(target, VisualTarget) and not (
            outcome.target and outcome.target.ref and outcome.target.role != "img"
        ):
            update["target"] = sight.store.visual(target.ref).visual
        if outcome.repainted and outcome.before:
            frame = sight.frame_of(outcome.before.scope)
            update["repainted"] = frame.in_picture(outcome.repainted)
            if (
                capture
                and (named := sight.store.capture(capture).standpoint).layout.scope.ref
                == outcome.before.scope.ref
            ):
                update["repainted"] = named.frame.in_picture(outcome.repainted)
    return outcome.model_copy(update=update)


def check_current(standpoint: Standpoint, now: Layout) -> None:
    was, scope = standpoint.layout.scope, now.scope
    if was.ref != scope.ref:
        raise _stale(
            standpoint, f"shows {was.ref}, but the action would go to {scope.ref} {quote(scope.title)}"
        )
    if was.bounds.size != scope.bounds.size:
        sizes = ["x".join(map(str, each.bounds.size)) for each in (was, scope)]
        raise _stale(standpoint, f"shows {was.ref} at {sizes[0]}, and it has been resized to {sizes[1]}")


def _check_in_place(standpoint: Standpoint, now: Layout, x: int, y: int) -> None:
    check_current(standpoint, now)
    if standpoint.layout.stamp != now.stamp:
        raise _stale(standpoint, f"shows {now.scope.ref} before it was scrolled or replaced")
    if _window_at(standpoint.layout.windows, x, y) != _window_at(now.windows, x, y):
        raise _stale(standpoint, "is out of date at that point, where a window has moved, opened or closed")


def _window_at(windows: list[Element], x: int, y: int) -> tuple[str | None, Rect] | None:
    return next(
        ((each.ref, each.bounds) for each in windows if each.bounds and each.bounds.contains(x, y)), None
    )


def _point_of(standpoint: Standpoint, point: PointTarget, now: Layout) -> PointTarget:
    frame = standpoint.frame
    if not frame.whole.contains(point.x, point.y):
        raise invalid(
            f"{point.x},{point.y} is outside {standpoint.capture}, which is {frame.width}x{frame.height}"
        )
    x, y = frame.point_in_scope(point.x, point.y)
    _check_in_place(standpoint, now, x, y)
    return PointTarget(x=x, y=y)


async def _check_unchanged(sight: Sight, seen: Seen, now: Layout) -> None:
    capture = sight.store.capture(seen.visual.capture)
    try:
        _check_in_place(capture.standpoint, now, *seen.area.centre)
    except ComputerError as error:
        raise error.amend(next="locate it again") from None

    async def patch() -> Image.Image:
        return (await sight.camera.take(now.scope.ref)).patches([seen.area])[0]

    if await lasting_difference(capture.shot.patches([seen.area])[0], patch):
        message = f"the pixels of {caption(seen.visual)} have changed since {seen.visual.capture}"
        raise ComputerError("STALE_ELEMENT", message, "locate it again")


def _check_approved(sight: Sight, act: Act, seen: Seen, now: Layout) -> None:
    """A drawn button has no name but what was read on it."""
    visual = seen.visual
    only_points = act.action["do"] == "scroll" or act.action.get("name") == "hover"
    is_named = any(
        is_guarded(name, sight.settings.confirm) for name in filter(None, [visual.name, visual.row])
    )
    if is_named and not only_points and all(approved.ref != visual.ref for approved in act.approved):
        error = ComputerError("POLICY_DENIED", f"{caption(visual)} needs the person's yes", "ask the user")
        raise error.amend(candidates=[visual], question=f"{now.scope.ref} {quote(now.scope.title)}")


def _stale(standpoint: Standpoint, why: str) -> ComputerError:
    return ComputerError("STALE_CAPTURE", f"{standpoint.capture} {why}", _NEW_SCREENSHOT)
