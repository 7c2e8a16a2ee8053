"""Sending an admitted call, and drawing from its reply what the task state keeps."""

from typing import Any

from ..model.passwords import ALL_PARTS, Passwords, without_typing
from ..tools import Verb
from .computer import Computer, Json, Reply
from .evidence import Ledger
from .guards import OPENERS, Call, Guards
from .observer import Observer
from .recovery import Kind, Recoveries
from .state import Phase, TaskState

_SETBACKS: dict[str, Kind] = {
    "STALE_ELEMENT": "stale ref",
    "STALE_CAPTURE": "stale ref",
    "CAPTURE_EXPIRED": "stale ref",
    "VISION_FAILED": "vision failure",
}
_NAMES_A_SCOPE = {"scope", "observations", "matches", "content", "screenshot", "sighted", "found"}
_LISTS = ("computer_windows", "browser_pages", "computer_clipboard")


class Executor:
    def __init__(
        self,
        computer: Computer,
        state: TaskState,
        observer: Observer,
        ledger: Ledger,
        guards: Guards,
        recoveries: Recoveries,
        passwords: Passwords,
    ) -> None:
        self._passwords = passwords
        self._computer, self._state, self._observer = computer, state, observer
        self._ledger, self._guards, self._recoveries = ledger, guards, recoveries
        self._hidden: set[int] = set()
        """The steps of the last call that entered a password, or may have."""
        self.follows_action = False
        """What differs at the next look is the doing of an action, and not of scrolling."""

    async def send(self, call: Call, reply_chars: int) -> Reply:
        self._state.picture, self._hidden = None, set(range(len(call.steps)))
        steps = [_arguments(step, reply_chars) for step in call.steps]
        if call.verb.has_steps:
            named = [{"do": verb.tool(), **step} for verb, step in zip(call.steps, steps, strict=True)]
            reply = await self._computer.call(call.verb.tool(), steps=named)
        else:
            reply = await self._computer.call(call.verb.tool(), **steps[0])
        results = [reply.result]
        if call.verb.has_steps:
            failed = {"error": reply.error, "password": reply.result.get("password")}
            results = reply.result.get("steps", []) + [failed] * bool(reply.error)
        self._hidden = {number for number, result in enumerate(results) if result.get("password")}
        for number, (step, result) in enumerate(zip(call.steps, results, strict=False)):
            self._take_in(step, result)
            do = step.tool().removeprefix("computer_")
            self._passwords.note(do, step.arguments(), ALL_PARTS if number in self._hidden else ())
        # Nothing tells which field a step that was not sent was meant for.
        if reply.error:
            self._hidden |= set(range(len(results) - (reply.error["sent"] == "no"), len(call.steps)))
        if any(each.keys() & _NAMES_A_SCOPE for each in [reply.result, *results]):
            self._observer.has_scope = True
        # A batch may have acted after its picture.
        if reply.picture and "screenshot" in results[-1]:
            self._state.picture = reply.picture
        return reply

    def shown_arguments(self, call: Call, given: Json) -> Json:
        """Of the call just sent. What is put on the clipboard may go into a password field later."""
        hidden = self._hidden | {
            at for at, step in enumerate(call.steps) if step.tool() == "computer_clipboard"
        }
        steps = [
            without_typing(own.arguments()) if at in hidden else own.arguments()
            for at, own in enumerate(call.steps)
        ]
        if not hidden:
            return given
        named = [
            {"do": own.tool().removeprefix("computer_")} | step
            for own, step in zip(call.steps, steps, strict=True)
        ]
        return {"steps": named} if call.verb.has_steps else steps[0]

    def _take_in(self, step: Verb, result: Json) -> None:
        error = result.get("error")
        is_sent = error["sent"] != "no" if error else bool(result.get("route"))
        if step.acts and is_sent:
            self._note_sent(step)
            if result.get("effect") == "unknown" or (error and _leaves_doubt(error)):
                self._guards.note_unknown(step)
            elif not error:
                self._recoveries.note("action")
        elif (
            not step.acts
            and step.tool() not in _LISTS
            and not (error and error["code"] != "CONDITION_FAILED")
        ):
            self._guards.note_look()
        if "sighted" in result:
            self._recoveries.note("sighting")
        arguments = step.arguments()
        condition = arguments.get("that") or arguments.get("until") or arguments.get("expect")
        if condition and (result.get("came_to_hold") or (not step.acts and not error)):
            within = arguments.get("within") if not step.acts else None
            self._ledger.add(result["evidence"], condition, within)
        if condition and result.get("came_to_hold"):
            self._ledger.note_false(condition)

    def _note_sent(self, step: Verb) -> None:
        self._ledger.expire()
        is_opener = step.tool() in OPENERS
        self.follows_action = not step.only_looks()
        self._ledger.has_acted |= is_opener or not step.only_looks()
        self._state.sent_input |= _is_input(step)

    def note_cut_off(self, call: Call) -> None:
        """No reply will tell how far it got."""
        if any(map(_is_input, call.steps)):
            self._state.sent_input = self._state.was_cut_off = True
        for step in call.steps if " password" in self._state.observation else []:
            self._passwords.note(step.tool().removeprefix("computer_"), step.arguments(), ALL_PARTS)

    def next_phase(self, call: Call, reply: Reply) -> Phase:
        """Grants a recovery for a failure, or ends the run."""
        if not (error := reply.error):
            self._guards.note_success()
            return "settle" if self._guards.must_look else "act"
        self._guards.note_failure(call)
        self._recoveries.grant(_SETBACKS.get(error["code"], "failed call"), reply.text.partition("\n")[0])
        return "settle" if self._guards.must_look or error["code"] == "CONDITION_FAILED" else "recover"


def _is_input(step: Verb) -> bool:
    return not (step.tool() in OPENERS or step.only_looks())


def _leaves_doubt(error: Json) -> bool:
    """An `expect` that did not come in time may yet come."""
    return error["sent"] == "unknown" or error["code"] in ("CONDITION_FAILED", "NOT_RESPONDING")


def _arguments(step: Verb, reply_chars: int) -> dict[str, Any]:
    arguments, fields = step.arguments(), type(step).model_fields
    if "max_chars" in fields:
        arguments["max_chars"] = min(arguments.get("max_chars", reply_chars), reply_chars)
    return arguments | {"image": True} if "image" in fields else arguments
