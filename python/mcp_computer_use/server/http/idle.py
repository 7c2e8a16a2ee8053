"""When the server of `call` ends by itself."""

import asyncio
import logging
import time

from ...model.elements import Scope
from ...model.lines import quote
from ...session.session import Session
from .endpoint import Endpoint

UNSAVED_DAYS = 7
"""How long it waits instead while a window does not close."""

logger = logging.getLogger(__name__)


def _titles(session: Session, scopes: list[Scope]) -> str:
    return session.masked(", ".join(quote(scope.title) for scope in scopes))


def tell_of_ending(session: Session, scopes: list[Scope]) -> None:
    """In the server's log, where `call` finds it."""
    if scopes:
        logger.warning("note: it had %s open", _titles(session, scopes))


async def until_abandoned(endpoint: Endpoint, session: Session, seconds: float) -> None:
    while True:
        await endpoint.idle_for(seconds)
        used = endpoint.last_use
        async with session.acting:
            scopes, staying = await session.own_scopes(), await session.desktop.close_windows()
        if staying:
            session.notices.append(
                f"after {seconds:g} s with no call, all windows were asked to close. These stayed, "
                f"and may be asking about unsaved work: {_titles(session, staying)}"
            )
        while staying and endpoint.last_use == used and time.monotonic() < used + UNSAVED_DAYS * 86_400:  # noqa: ASYNC110
            await asyncio.sleep(seconds)
        if endpoint.last_use == used and not endpoint.requests:
            tell_of_ending(session, scopes)
            return
