"""Recorded text as a flow holds it: placeholders for inputs and secrets, and `*` for what is volatile."""

import re
from collections.abc import Callable, Collection, Mapping
from itertools import groupby
from urllib.parse import quote, quote_plus

from ..model.literal import restored
from ..model.masking import PLACEHOLDER, Mask
from ..model.matching import CELL_SEPARATOR

_TELLING = 3
"""A shorter value is in many texts by chance."""
_CALENDAR = (
    r"(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
    r"|(Mon|Tues?|Wed(nes)?|Thu(rs)?|Fri|Sat(ur)?|Sun)(day)?|AM|PM|am|pm|[Tt]oday|[Yy]esterday|[Tt]omorrow"
    r"|(second|minute|hour|day)s?|just now"
)
_VOLATILE = re.compile(rf"\b({_CALENDAR})\b|\w*\d\w*")
_STARS = re.compile(r"\*([\s.,:/+-]*\*)+")
_PART_OF_A_SECRET = re.compile(r"\{\{part of secret:\w+\}\}")


class Wording:
    def __init__(self, inputs: Mapping[str, str], typed: Collection[str], mask: Mask) -> None:
        """`typed` are the whole texts that the steps entered."""
        self._names: dict[str, str] = {}
        self._typed, self._mask = typed, mask
        self.used: set[str] = set()
        self.add(inputs)

    def add(self, named: Mapping[str, str]) -> None:
        """Texts that stand for their names from now on."""
        self._names |= {value: name for name, value in named.items()}
        words = {word for value in self._names for word in re.findall(rf"\w{{{_TELLING},}}", value)}
        self._derived = _any_of(words, re.I)

    def is_constant(self, text: str) -> bool:
        """Whether a step enters just that, for every row."""
        return text in self._typed and not _any_of(self._findable(text)).search(text)

    def by_inputs(self, name: str) -> str | None:
        """A record's name, with `*` for what would be another with other inputs. None if it shows none."""
        inputs = _any_of(self._findable(None))
        if not (found := list(inputs.finditer(name))):
            return None
        if CELL_SEPARATOR in name:
            cells = [own if inputs.search(own) else "*" for own in name.split(CELL_SEPARATOR)]
            return CELL_SEPARATOR.join(cell for cell, _ in groupby(cells))
        head, own, tail = (
            name[: found[0].start()],
            name[found[0].start() : found[-1].end()],
            name[found[-1].end() :],
        )
        return _VOLATILE.sub("*", head) + own + re.sub(r"(?s)\w.*", "*", tail)

    def typed(self, text: str) -> str:
        return self._parts(text, self._findable(text), _escaped)

    def url(self, url: str) -> str:
        """An input is percent-encoded again as it is filled in, unless the address begins with it."""
        forms = {form: own for own in self._findable(url) for form in (quote(own, safe=""), quote_plus(own))}
        forms |= {own: own for own in self._findable(url) if url.startswith(own) and "://" in own}
        site = "" if any(map(url.startswith, forms)) else "/".join(url.split("/")[:3]) * ("://" in url)
        return site + self._parts(url[len(site) :], forms, _escaped)

    def name(self, text: str, is_ambient: bool = False) -> str:
        """For a query, where a number may be all that tells two controls apart."""
        rest = (lambda part: re.sub(r"\d+", "*", _escaped(part))) if is_ambient else _escaped
        return _PART_OF_A_SECRET.sub("*", self._parts(text, self._findable(None), rest))

    def steady(self, text: str) -> str:
        """For a condition."""
        parts = self._parts(text, self._findable(None), lambda part: _escaped(self._without_volatile(part)))
        return merged_stars(parts)

    def title(self, text: str) -> str:
        """For `within`, which takes no input."""
        text = PLACEHOLDER.sub("*", self._mask.text(text))
        return merged_stars(self._without_volatile(_any_of(self._findable(None)).sub("*", text)))

    def _without_volatile(self, text: str) -> str:
        """A word of an input is volatile too, as a file's name is in a title."""
        return self._derived.sub("*", _VOLATILE.sub("*", _PART_OF_A_SECRET.sub("*", text)))

    def _findable(self, typing: str | None) -> dict[str, str]:
        """A short value that a step typed by itself is taken for the input only there."""
        is_sure = (
            own for own in self._names if len(own) >= _TELLING or own not in self._typed or own == typing
        )
        return {own: own for own in is_sure}

    def _parts(self, text: str, forms: Mapping[str, str], rest: Callable[[str], str]) -> str:
        pieces, end = [], 0
        text = self._mask.text(text)
        for match in re.finditer(f"(?i:{PLACEHOLDER.pattern})|{_any_of(forms).pattern}", text):
            name = self._names.get(forms.get(match[0], match[0]))
            self.used |= {name} if name else set()
            pieces += [rest(text[end : match.start()]), f"{{{{{name}}}}}" if name else match[0]]
            end = match.end()
        return "".join(pieces) + rest(text[end:])


def merged_stars(text: str) -> str:
    return _STARS.sub("*", text)


def _any_of(texts: Collection[str], flags: int = 0) -> re.Pattern[str]:
    """The longest first, and never in the middle of a word."""

    def whole(text: str) -> str:
        head, tail = (r"(?<![^\W_])" * text[0].isalnum(), r"(?![^\W_])" * text[-1].isalnum())
        return head + re.escape(text) + tail

    return re.compile("|".join(map(whole, sorted(texts, key=len, reverse=True))) or "(?!)", flags)


def _escaped(text: str) -> str:
    return restored(text).replace("{{", "{{{{")
