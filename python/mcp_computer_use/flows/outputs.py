"""Naming, in a recorded read, the text that its author has given a name."""

import re
from collections.abc import Iterable

from ..model.errors import invalid
from ..model.lines import quote
from .naming import named_parts
from .wording import Wording, merged_stars

_PLACEHOLDER = re.compile(r"\{\{.*?\}\}")
_WORDS_BEFORE = 3


def places_of(value: str, text: str) -> list[re.Match[str]]:
    return list(re.finditer(rf"(?<!\w){re.escape(value)}(?!\w)", text))


def without_values(name: str, values: Iterable[str]) -> str:
    """With `*` for those, and for numbers."""
    for value in values:
        name = name.replace(value, "*")
    return merged_stars(re.sub(r"(\{\{.*?\}\})|\d+", lambda match: match[1] or "*", name))


def naming_of(name: str, value: str, text: str, wording: Wording) -> str:
    """By the few words around it."""
    if text.strip() == value:
        return name

    def steady(own: str) -> str:
        return _PLACEHOLDER.sub("*", wording.steady(own))

    for line in (" ".join(own.split()) for own in text.splitlines()):
        for place in places_of(value, line):
            *earlier, _ = words = line[: place.start()].split(" ")
            head = "*" * (len(earlier) > _WORDS_BEFORE) + " ".join(words[-_WORDS_BEFORE - 1 :])
            tail = re.sub(r"^(\s*(?>\w+|\S)).+", r"\1*", line[place.end() :])
            naming = merged_stars(f"{steady(head)}{{{{{name}}}}}{steady(tail)}")
            if not ("*{{" in naming or "}}*" in naming) and named_parts(naming, text) == [{name: value}]:
                return naming
    message = f"the words around the output {quote(name)} do not tell it from the rest"
    raise invalid(message, "read a smaller part")
