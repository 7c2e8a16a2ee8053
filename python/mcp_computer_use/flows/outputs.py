"""Naming, in a recorded read, the text that its author has given a name."""

import re
from collections.abc import Iterable, Mapping

from ..model.errors import invalid
from ..model.lines import quote
from .model import input_key
from .naming import named_parts
from .wording import Wording, merged_stars

_PLACEHOLDER = re.compile(r"\{\{(.*?)\}\}")
_WORDS_BEFORE = 3


def places_of(value: str, text: str) -> list[re.Match[str]]:
    return list(re.finditer(rf"(?<!\w){re.escape(value)}(?!\w)", text))


def without_values(name: str, values: Iterable[str]) -> str:
    """With `*` for those, and for numbers."""
    for value in values:
        name = name.replace(value, "*")
    return merged_stars(re.sub(r"(\{\{.*?\}\})|\d+", lambda match: match[1] or "*", name))


def naming_of(name: str, value: str, text: str, wording: Wording, inputs: Mapping[str, str]) -> str:
    """By the few words around it, if those are enough."""
    if text.strip() == value:
        return name

    def steady(own: str) -> str:
        return _PLACEHOLDER.sub(
            lambda each: each[0] if input_key(each[1]) in inputs else "*", wording.steady(own)
        )

    for line in (" ".join(own.split()) for own in text.splitlines()):
        for place in places_of(value, line):
            words = line[: place.start()].split(" ")
            tail = re.sub(r"^(\s*(?>\w+|\S)).+", r"\1*", line[place.end() :])
            for count in (_WORDS_BEFORE + 1, len(words)):
                head = "*" * (len(words) > count) + " ".join(words[-count:])
                naming = merged_stars(f"{steady(head)}{{{{{name}}}}}{steady(tail)}")
                is_parted = f"*{{{{{name}" not in naming and f"{name}}}}}*" not in naming
                if is_parted and named_parts(naming, text, inputs) == [{name: value}]:
                    return naming
    message = f"the words around the output {quote(name)} do not tell it from the rest"
    raise invalid(message, "read a smaller part")
