"""The person's input in the live view. It is guarded and audited, and is in no reply or flow."""

import asyncio
from typing import Any

from ...model.elements import Outcome
from ...model.errors import ComputerError, invalid
from ...model.patterns import is_on_a_page
from ...model.results import Result
from ...model.surface import Act, Fingerprint, RefTarget, Target
from ...session.pipeline import Call
from ...session.policy.approval import act_with_approval
from ...session.sending import send_watched
from ...session.session import Session
from ...session.step import PlainHost
from ...tools.apps import NamedAction
from ...tools.base import Pointed, where
from ...tools.pointer import Click, Drag, Scroll
from ...tools.text import Key, SetValue, Type
from .messages import MOST_FILE_BYTES, File, Input
from .view import LiveView

_VERBS: dict[str, type[Pointed]] = {verb.name: verb for verb in (Click, Drag, Scroll, Type, Key, SetValue)}


async def _is_their_own(_question: str) -> bool:
    return True


class Takeover:
    def __init__(self, session: Session, view: LiveView) -> None:
        self._session, self._view = session, view
        self._turn = asyncio.Lock()

    async def send(self, given: Input) -> None:
        """Raises if it could not be sent. The person sees the effect, so a mismatch is no failure."""
        session = self._session
        async with self._turn:
            if not session.hold.is_on:
                raise invalid("take over first")
            if given.do not in ("activate", "close") and given.within != self._view.within():
                raise invalid("the view has changed meanwhile, so that was not sent")
            session.hold.inputs += 1
            if given.do == "files":
                await self._give(given.files)
            elif given.do == "activate" and given.within == "desktop":
                session.scope = None
            else:
                await self._perform(given)

    async def _perform(self, given: Input) -> None:
        session, verb = self._session, self._verb(given)
        (call := Call(session, PlainHost())).check_allowed(verb)
        act = Act(
            within=given.within,
            target=self._line(given.ref) if given.ref else where(call, None, None, verb.x, verb.y),
            action=verb.action_for(call),
            expect=None,
            timeout_ms=verb.timeout_ms,
            wait_for_target=False,
        )
        outcomes: list[Outcome] = []
        try:
            async with asyncio.timeout(verb.seconds()):
                sending = act_with_approval(lambda act: send_watched(session, act), act, "", _is_their_own)
                outcomes.append(await sending)
            result = Result(route=outcomes[0].route, scope=outcomes[0].before and outcomes[0].before.scope)
        except ComputerError as error:
            result = Result(error=error.failure)
        except TimeoutError:
            result = Result(error=ComputerError("NOT_RESPONDING", "it got no answer", "", "unknown").failure)
        if not (result.error and result.error.sent == "no"):
            session.note_typing(verb.name, verb.arguments(), outcomes, session.shown.view(given.within))
        self._audit(verb, result)
        if is_on_a_page(given.within):
            tabs = session.browser.tabs
            opened = [view.scope.ref for outcome in outcomes for view in outcome.opened]
            if tab := tabs.named(opened[-1]) if opened else tabs.current():
                session.scope = tabs.use(tab).ref
        if result.error and result.error.sent != "yes":
            raise ComputerError.of(result.error)

    def _verb(self, given: Input) -> Pointed:
        if given.do in ("activate", "close"):
            if not is_on_a_page(given.within):
                raise invalid("that is no tab")
            return NamedAction(action=given.do)
        arguments: dict[str, Any] = given.arguments | {"target": given.ref}
        for prefix, point in (("", given.at), ("to_", given.to)):
            if point:
                arguments[f"{prefix}x"], arguments[f"{prefix}y"] = self._pixel(given.within, *point)
        return _VERBS[given.do].parse(arguments)

    def _pixel(self, within: str, across: float, down: float) -> tuple[int, int]:
        if not self._view.frame or self._view.frame[0] != within:
            raise invalid("there is no picture to point at")
        frame = self._view.frame[1]
        return frame.point_in_scope(int(across * (frame.width - 1)), int(down * (frame.height - 1)))

    def _line(self, ref: str) -> Target:
        if not (line := self._view.overlay.get(ref)):
            raise invalid("that is no longer open")
        return RefTarget(ref=ref, shown=Fingerprint.of(line))

    async def _give(self, files: list[File]) -> None:
        from ...surfaces.browser.overlay import give_files

        session, verb = self._session, NamedAction(action=f"choose {len(files)} files")
        Call(session, PlainHost()).check_allowed(verb)
        if sum(len(file.data) for file in files) > MOST_FILE_BYTES:
            raise invalid(f"files may have {MOST_FILE_BYTES // 2**20} MB in all")
        await give_files(
            session.browser.tabs,
            [{"name": file.name, "mimeType": file.type, "buffer": file.data} for file in files],
        )
        self._audit(verb, Result(route="system"))

    def _audit(self, verb: Pointed, result: Result) -> None:
        """With no target in the result, the log leaves out what was typed."""
        if log := self._session.audit_log:
            log.record(self._session.secrets.mask, verb, result, None, False, by="person")
