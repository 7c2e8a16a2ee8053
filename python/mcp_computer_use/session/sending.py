"""Sending an action, and noting where its secrets have gone: into which place, and into which pixels."""

import contextlib

from ..model.elements import Outcome
from ..model.errors import ComputerError
from ..model.surface import Act, RefTarget
from .session import Session


async def send_watched(session: Session, act: Act) -> Outcome:
    camera, was_sent = session.sight.camera, True
    await camera.stop_watching()
    # With a secret that has no place yet, the surface will only say where it would go.
    if act.secrets and all(secret.places for secret in act.secrets) and session.settings.has_pictures:
        await camera.watch_for_echo(act.target.ref if isinstance(act.target, RefTarget) else act.within)
    await session.await_page_copy()
    try:
        if session.desktop.is_there and session.settings.has_desktop:
            await session.clipboard.hand_over()
        async with camera.live if act.secrets else contextlib.nullcontext():
            outcome = await session.surface.act(act)
    except ComputerError as error:
        was_sent = error.sent != "no"
        raise
    finally:
        if was_sent:
            session.secrets.note_entered(act.secrets)
        else:
            camera.expect_no_echo()
    # What can be read back is masked as an element.
    if outcome.readback:
        camera.expect_no_echo()
    return outcome
