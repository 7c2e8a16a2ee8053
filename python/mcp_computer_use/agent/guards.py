"""From the model's answer to a call, or to a refusal that costs the application nothing."""

import json
from dataclasses import dataclass
from typing import Any

from ..model.errors import ComputerError
from ..model.lines import cut, quote
from ..model.names import normalise
from ..system.models.exchange import Answer
from ..tools import Verb
from ..tools.batch import Batch
from .recovery import Kind
from .tools import MEMO, Own, Toolbox

OPENERS = ("computer_launch", "browser_navigate")

_MOST_ARGUMENT_CHARS = 1_000_000
_MEMO_CHARS = 600
_WAYS_TO_POINT = {"target", "query", "x", "y", "within", "capture"}


class Refusal(Exception):
    def __init__(self, kind: Kind, reason: str) -> None:
        super().__init__(reason)
        self.kind: Kind = kind


@dataclass(frozen=True)
class Choice:
    """As the model wrote it, less its words to itself."""

    tool: str
    arguments: dict[str, Any]
    progress: str
    fact: str


@dataclass(frozen=True)
class Call:
    verb: Verb
    steps: list[Verb]
    """Those of a batch, or the verb itself."""


def choice_in(answer: Answer) -> Choice:
    cause = ", since the answer was cut off at its greatest length" * answer.is_cut
    if answer.complaint:
        raise Refusal("malformed call", f"{answer.complaint}; answer with exactly one valid tool call")
    if not answer.requests:
        raise Refusal("malformed call", f"no tool was called{cause}; answer with exactly one tool call")
    name, given = answer.requests[0].name, answer.requests[0].arguments or {}
    try:
        arguments = json.loads(given.strip() or "{}", strict=False) if isinstance(given, str) else given
        # Half a surrogate pair could be neither sent nor shown.
        size = len(json.dumps(arguments, ensure_ascii=False).encode())
    except (ValueError, RecursionError):
        arguments = None
    if not isinstance(arguments, dict) or size > _MOST_ARGUMENT_CHARS:
        reason = f"the arguments of {quote(cut(name, 60))} are not one JSON object of up to 1 MB{cause}"
        raise Refusal("malformed call", reason)
    progress, fact = (cut(" ".join(str(arguments.pop(key, "") or "").split()), _MEMO_CHARS) for key in MEMO)
    return Choice(cut(name.strip(), 60), arguments, progress, fact)


class Guards:
    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox = toolbox
        self._failed: list[Verb] = []
        """Since the last call that succeeded."""
        self._unknown: list[Verb] = []
        """Since the last look."""

    @property
    def must_look(self) -> bool:
        return bool(self._unknown)

    def admit(self, choice: Choice) -> Call:
        call = self._parse(choice)
        for sent in self._unknown:
            if any(_may_repeat(step, sent) for step in call.steps):
                reason = f"this {sent.tool()} may have had its effect already; look before you repeat it"
                raise Refusal("refused call", reason)
        if call.verb in self._failed:
            raise Refusal("refused call", "this very call has just failed; change it, or look first")
        return call

    def note_failure(self, call: Call) -> None:
        self._failed.append(call.verb)

    def note_success(self) -> None:
        self._failed.clear()

    def note_unknown(self, step: Verb) -> None:
        self._unknown.append(step)

    def note_look(self) -> None:
        self._unknown.clear()

    def _parse(self, choice: Choice) -> Call:
        """By the server's own definitions, so that both refuse the same."""
        verbs = self._toolbox.verbs
        if choice.tool not in verbs:
            raise Refusal("malformed call", f"there is no tool {quote(choice.tool)}; use one that is offered")
        try:
            verb = verbs[choice.tool].parse(choice.arguments)
            offered = [each for each in verbs.values() if not issubclass(each, Own | Batch)]
            steps = verb.parsed(offered) if isinstance(verb, Batch) else [verb]
        except ComputerError as error:
            raise Refusal("malformed call", f"{error.failure.message}; {error.failure.next}") from None
        # Otherwise nothing would record how a window or a page was before the first input.
        if any(step.tool() in OPENERS for step in steps[:-1]):
            raise Refusal("refused call", "launching or navigating can only be the last step of a batch")
        return Call(verb, steps)


def _may_repeat(step: Verb, sent: Verb) -> bool:
    """Another `expect` makes no other action, and only two refs are known to mean two controls."""
    if type(step) is not type(sent):
        return False
    new, old = (
        {name: normalise(str(value)) for name, value in verb.arguments().items()} for verb in (step, sent)
    )
    differing = {name for name in new | old if new.get(name) != old.get(name)} - {"expect", "timeout_ms"}
    is_elsewhere = "target" in differing and "target" in new and "target" in old
    return differing <= _WAYS_TO_POINT and not is_elsewhere
