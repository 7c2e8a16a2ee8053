"""Keeping the inputs that a flow does not keep out of all that a replay writes.

A row's session masks them as it does secrets. This deals with what that misses: a value that is too short or
too long for a mask, one that the application has reformatted, and one that another row has entered.
"""

import re
from collections.abc import Callable, Iterable, Mapping

from ..flows.model import input_key
from ..model.errors import ComputerError
from ..model.lines import quote
from ..model.masking import LONGEST, SHORTEST
from ..system.settings import Settings
from ..tools.flows.preparing import prepared
from .job import Ending, Job

MASKED = re.compile(r"\{\{(?:part of )?secret:\w+\}\}")

_STEP = re.compile(r"(set-up )?step \d+( of \d+)? \(line \d+\): ")
_FLOW_LINE = re.compile(r'flow ".*?", line \d+: ')
_LEFT_OUT = "the details are left out, since they may show an input that is not to be kept"


def secret_name_of(name: str) -> str:
    return f"INPUT_{input_key(name).upper()}"


def placeholder(name: str) -> str:
    return f"{{{{secret:{secret_name_of(name)}}}}}"


def pieces_of(value: str) -> list[str]:
    """The whole and each line, since an application may show the lines apart."""
    return list(dict.fromkeys(piece.strip() for piece in [value, *value.splitlines()] if piece.strip()))


class Unkept:
    def __init__(self, jobs: Iterable[Job]) -> None:
        self._names = {
            _squeezed(piece): name
            for job in jobs
            for name, value in job.unkept_inputs.items()
            for piece in pieces_of(value)
        }
        self._passwords = set[tuple[str, str]]()
        """The flow and the name of each kept input that a row has put into a password field."""

    def learn(self, job: Job, ending: Ending) -> None:
        for name, shown in ending.inputs.items():
            if MASKED.fullmatch(shown) and shown != job.inputs.get(name):
                self._passwords.add((job.flow.name, name))

    def taken_from(self, job: Job, ending: Ending) -> Ending:
        self.learn(job, ending)
        # This row may have stopped before it came to the password field.
        passwords = {
            name: job.inputs[name] for name in ending.inputs if (job.flow.name, name) in self._passwords
        }
        inputs = ending.inputs | {name: placeholder(name) for name in passwords}
        return self._from_texts(ending.model_copy(update={"inputs": inputs}), job.unkept_inputs | passwords)

    def _from_texts(self, ending: Ending, inputs: Mapping[str, str]) -> Ending:
        own = {piece: name for name, value in inputs.items() for piece in pieces_of(value)}
        if any(len(piece) > LONGEST for piece in own):
            return without_details(_with_texts(ending, lambda _: _LEFT_OUT))
        ending = _with_texts(ending, lambda text: self._masked(text, own))
        # A field that did not take a value holds some part of it.
        if any(len(piece) < SHORTEST for piece in own) or (own and ending.code == "VALUE_MISMATCH"):
            return without_details(ending)
        texts = {"message": self._masked(ending.message, own), "reply": self._masked(ending.reply, own)}
        # What the session did not mask, it did not make grey either.
        return ending.model_copy(update=texts | ({} if texts["reply"] == ending.reply else {"png": None}))

    def _masked(self, text: str, own: Mapping[str, str]) -> str:
        """A short value of another row counts only as a whole word, or little would be left of any text."""
        if not (squeezed := _squeezed(text)):
            return text
        names = {value: name for value, name in self._names.items() if value in squeezed or value in text}
        mine = {_squeezed(piece): name for piece, name in own.items()}
        names |= mine
        values = sorted(names, key=len, reverse=True)
        patterns = [_pattern(value, is_word=len(value) < SHORTEST and value not in mine) for value in values]
        return re.sub(
            "|".join([MASKED.pattern, *patterns]),
            lambda match: placeholder(names[values[match.lastindex - 1]]) if match.lastindex else match[0],
            text,
            flags=re.I,
        )


def _with_texts(ending: Ending, mask: Callable[[str], str]) -> Ending:
    data = [{name: mask(text) for name, text in record.items()} for record in ending.data]
    return ending.model_copy(
        update={"read": list(map(mask, ending.read)), "found": list(map(mask, ending.found)), "data": data}
    )


def _squeezed(text: str) -> str:
    """The same for `030 1234` and `(030) 12-34`."""
    return re.sub(r"[\W_]+", "", text.lower()) or text


def _pattern(squeezed: str, is_word: bool) -> str:
    pattern = (r"[\W_]*" * squeezed.isalnum()).join(map(re.escape, squeezed))
    return rf"(\b{pattern}\b)" if is_word else f"({pattern})"


def without_details(ending: Ending) -> Ending:
    """Only its step and its code are left."""
    if not ending.code:
        return ending
    step = _STEP.match(ending.message)
    message = f"{step[0] if step else ''}{ending.code}; {_LEFT_OUT}"
    return ending.model_copy(
        update={"message": message, "reply": "", "found": [], "png": None, "screenshot": None}
    )


def check_row(job: Job, settings: Settings) -> None:
    """Raises if the flow cannot take it. The cause is given if it would be the same for other characters."""
    if not (error := _fault(job, job.inputs, settings)):
        return
    others = {
        name: "".join("xy"[own == "x"] if own.isprintable() and own != " " else own for own in value)
        for name, value in job.unkept_inputs.items()
    }
    if (other := _fault(job, job.inputs | others, settings)) and other.failure == error.failure:
        raise error
    line = _FLOW_LINE.match(error.failure.message)
    names = " or ".join(map(quote, job.inputs))
    message = f"{line[0] if line else ''}this step cannot take the row's {names}; {_LEFT_OUT}"
    raise error.amend(message=message, next="correct the cell; to see the cause, give each input a value")


def _fault(job: Job, inputs: Mapping[str, str], settings: Settings) -> ComputerError | None:
    try:
        prepared(job.flow, inputs, settings)
    except ComputerError as error:
        return error
    return None
