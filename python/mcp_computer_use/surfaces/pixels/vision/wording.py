"""Which of the lines that were read a description means."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ....model.geometry import Rect
from ....model.names import fits, is_named, normalise
from .provider import Sighting

_QUOTED = re.compile(r""""(.+)"|“(.+)”|(?<!\w)'(.+)'(?!\w)""")
_KIND = r"(?:button|link|text|label|tab|menu(?: ?item)?|item|field|word|option)"
_CALLED = r"(?:labell?ed|named|called|saying|that says)"
_DESCRIBED = re.compile(rf"(?is)(?:(?:the|an?)\s+)?(?:{_KIND}\s+(?:{_CALLED}\s+)?)?(.+?)(?:\s+{_KIND})?")
# Scripts that are written without spaces have a word in each character.
_WORD = re.compile(r"[\u2e80-\u9fff]|[^\W\u2e80-\u9fff]+(?:['’.-][^\W\u2e80-\u9fff]+)*|\S")


def wordings(description: str) -> list[str]:
    """The texts that it may mean, the most literal first: `the Save button` also means `Save`."""
    named = _QUOTED.search(description) or _DESCRIBED.fullmatch(description)
    return list(dict.fromkeys([description, *filter(None, named.groups() if named else [])]))


def meant(lines: list[Sighting], description: str) -> list[Sighting]:
    """Whole lines if there are any, else words within them."""
    for wanted in map(normalise, wordings(description)):
        whole = [line for line in lines if is_named(line.text, wanted)]
        whole = whole or [line for line in lines if "*" in wanted and fits(wanted, normalise(line.text))]
        if found := whole or [part for line in lines for part in _parts(line, wanted)]:
            return found
    return []


def _parts(line: Sighting, wanted: str) -> Iterator[Sighting]:
    words, count = list(_WORD.finditer(line.text)), len(_WORD.findall(wanted))
    for first, last in zip(words, words[count - 1 :], strict=False) if line.letters and count else []:
        text = line.text[first.start() : last.end()]
        if normalise(text) == wanted:
            start = len("".join(line.text[: first.start()].split()))
            letters = line.letters[start : start + len("".join(text.split()))]
            yield replace(line, text=text, box=Rect.around(letters), letters=letters, line=line.text)
