"""Telling an application's own words from those of the record that an input has brought up.

One recording cannot prove which is which. So once an input is in play, a condition keeps only words that were
there before, that name a control, or that read as a message.
"""

import re

from ..model.patterns import Step
from ..model.roles import CONTROLS
from ..session.recording import Deed, Seen
from ..session.step import TYPES_FROM
from .wording import Wording, merged_stars

DATA = ("row", "cell", "gridcell", "listitem", "option", "treeitem", "link", "img")
"""Roles whose names mostly come from records."""

_ANNOUNCING = ("alert", "status", "dialog", "alertdialog")
_OUTCOME = re.compile(
    r"\b(success\w*|thanks?|done|sent|complete\w*|confirm\w*|(sav|plac|creat|add|updat|delet|remov|submitt|receiv"
    r"|chang|finish|import|export|upload|book|register|approv|publish)ed)\b",
    re.I,
)
_WORD = re.compile(r"\{\{.*?\}\}|(\w+(?:['’]\w+)?)")


def _words(text: str) -> set[str]:
    return {word.casefold() for word in _WORD.findall(text) if word}


def is_data(element: Seen) -> bool:
    return bool(element.row) or any(own.role in DATA for own in (element, *element.ancestors()))


class Generaliser:
    def __init__(self, wording: Wording) -> None:
        self.wording = wording
        self._known: set[str] = set()
        self._aimed_at: set[str] = set()
        self._has_written = False

    def learn(self, deed: Deed) -> None:
        """Before the step is worded."""
        for element in deed.before.descendants() if deed.before else []:
            if not is_data(element) and (element.role in CONTROLS or not self.wording.used):
                self._known |= _words(element.name)
        if not self.wording.used:
            self._known |= {word for scope in deed.scopes.values() for word in _words(scope.title)}
        if (entered := deed.arguments.get(TYPES_FROM.get(deed.do, ""))) and self.wording.is_constant(entered):
            self._known |= _words(entered)
        if deed.before:
            self._has_written = deed.has_written

    def note_query(self, names: list[str]) -> None:
        """What a step asks for by name is the same for every row."""
        self._aimed_at = _words(" ".join(names))
        self._known |= self._aimed_at

    def text(
        self, text: str, role: str | None, is_in_data: bool = False, is_chosen: bool = False
    ) -> str | None:
        """None if nothing that tells is left. `is_chosen` says that the recording's author asked for it."""
        steady = self.wording.steady((role == "row" and self.wording.by_inputs(text)) or text)
        if not self.wording.used:
            return steady
        if self.wording.is_constant(text):
            return self.wording.name(text)
        # Many a site gives its messages as a list.
        is_in_data = (is_in_data or role in DATA) and not (role == "listitem" and _OUTCOME.search(steady))
        if role in CONTROLS and not is_in_data:
            return steady
        is_message = not is_in_data and (
            is_chosen
            or role in _ANNOUNCING
            or bool(_OUTCOME.search(steady))
            or (self._has_written and "{{" in steady)
            or (role == "text" and bool(_words(steady) & self._aimed_at))
        )

        def kept(word: re.Match[str]) -> str:
            # In a sentence, a capital marks a name.
            is_own = is_message and not (
                word[0][0].isupper() and word.start() and not _OUTCOME.match(word[0])
            )
            return word[0] if not word[1] or is_own or word[0].casefold() in self._known else "*"

        general = merged_stars(_WORD.sub(kept, steady))
        return general if general == steady or is_message or "{{" in general else None

    def chosen(self, step: Step) -> Step | None:
        """The last step of a condition that the author gave. None if it tells of the recorded row alone."""
        wording, role = self.wording, step.role
        if role == "request":
            return step.model_copy(update={"name": wording.steady(step.name or "")})
        name = step.name and self.text(step.name, role, is_chosen=True)
        value = step.value and self.text(step.value, None, is_in_data=True)
        if any(
            was and not says_something(now) and was != now
            for was, now in [(step.name, name), (step.value, value)]
        ):
            return None
        attributes = {
            key: (wording.steady if key == "url" else wording.name)(own)
            for key, own in step.attributes.items()
        }
        return step.model_copy(update={"name": name, "value": value, "attributes": attributes})


def says_something(text: str | None) -> bool:
    return any(map(str.isalpha, text or ""))
