"""Asking the person about a control that a surface will not use without a yes."""

from collections.abc import Awaitable, Callable

from ..model.elements import Outcome
from ..model.errors import ComputerError
from ..model.lines import caption, quote
from ..model.surface import Act, Fingerprint, RefTarget
from .step import Ask

Send = Callable[[Act], Awaitable[Outcome]]


async def act_with_approval(send: Send, act: Act, label: str, ask: Ask | None) -> Outcome:
    """After a yes the target is looked for anew, and must still be the one that was asked about."""
    while True:
        try:
            return await send(act)
        except ComputerError as error:
            if not error.failure.question or error.failure.sent != "no":
                raise
            (control,), where = error.failure.candidates, error.failure.question
        what = caption(control.model_copy(update={"ref": None}))
        what += f" in the row {quote(control.row)}" if control.row else ""
        if not ask:
            message = f"{what} needs the person's yes, and this host cannot ask"
            advice = "ask the user to do this step, or to use a host that supports elicitation"
            raise ComputerError("POLICY_DENIED", message, advice)
        if not await ask(f"Allow the agent to use {what} in {where}? The action is {quote(label[:40])}."):
            advice = "do not try it another way; ask the user what to do instead"
            raise ComputerError("POLICY_DENIED", f"the person did not allow {what}", advice)
        approved = [*act.approved, RefTarget(ref=control.ref or "", shown=Fingerprint.of(control))]
        act = act.model_copy(update={"approved": approved})
