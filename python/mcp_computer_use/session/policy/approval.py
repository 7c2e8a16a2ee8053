"""Asking the person about a control, or a place for a secret, that a surface will not use without a yes."""

from collections.abc import Awaitable, Callable

from ...model.elements import Outcome
from ...model.errors import ComputerError
from ...model.lines import caption, quote
from ...model.surface import Act, Binding, Fingerprint, RefTarget
from ..step import Ask

Send = Callable[[Act], Awaitable[Outcome]]


async def act_with_approval(send: Send, act: Act, label: str, ask: Ask | None) -> Outcome:
    """After a yes the target is looked for anew, and must still be the one that was asked about."""
    while True:
        try:
            return await send(act)
        except ComputerError as error:
            failure = error.failure
            if failure.sent != "no" or not (failure.question or failure.place):
                raise
        if failure.place:
            secrets = [await _allowed_in(failure.place, secret, ask) for secret in act.secrets]
            act = act.model_copy(update={"secrets": secrets})
            continue
        (control,) = failure.candidates
        what = caption(control.model_copy(update={"ref": None}))
        what += f" in the row {quote(control.row)}" if control.row else ""
        question = f"Allow the agent to use {what} in {failure.question}? The action is {quote(label[:40])}."
        await _require_yes(ask, what, question, "do this step")
        approved = [*act.approved, RefTarget(ref=control.ref or "", shown=Fingerprint.of(control))]
        act = act.model_copy(update={"approved": approved})


async def _allowed_in(place: str, secret: Binding, ask: Ask | None) -> Binding:
    if not secret.learnt or place in secret.places:
        return secret
    if secret.places:
        what, first = f"the secret {secret.name} in {quote(place)}", quote(secret.places[0])
        question = f"Allow the agent to enter {what}? It was first entered in {first}."
        await _require_yes(ask, f"{what}, and not in {first},", question, "bind the secret to both")
    return secret.model_copy(update={"places": [*secret.places, place]})


async def _require_yes(ask: Ask | None, what: str, question: str, instead: str) -> None:
    if not ask:
        advice = f"ask the user to {instead}, or to use a host that supports elicitation"
        raise ComputerError(
            "POLICY_DENIED", f"{what} needs the person's yes, and this host cannot ask", advice
        )
    if not await ask(question):
        advice = "do not try it another way; ask the user what to do instead"
        raise ComputerError("POLICY_DENIED", f"the person did not allow {what.removesuffix(',')}", advice)
