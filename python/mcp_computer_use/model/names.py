"""Comparing names as a person reads them. The runtime does the same, and one table of cases tests both."""

import functools
import re
import unicodedata

from .literal import STAR

_CHORD = r"((ctrl|alt|shift|meta|super|cmd)\+)+\S+?|f\d{1,2}"
_SHORTCUT = re.compile(
    rf"(\s*\(({_CHORD}|[&_]\w)\)|(\t|\s\s+)({_CHORD})|\s(ctrl|alt|cmd)\+\S+)$", re.I | re.A
)
_MENU_MARKS = re.compile(r"(?<=[^\s+]) ((ctrl|alt|shift|cmd)( \+ \S+)+|[❯▸▶►])$", re.I)
"""What a page writes into a menu item's name: its shortcut, or the arrow to its submenu."""
_MNEMONIC = re.compile(r"(^|[^&_])[&_]([^\s&_])")
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_QUOTES = str.maketrans("‘’“”", "''\"\"")
_LONGEST_SHORTCUT = 60


def normalise(name: str) -> str:
    """What is left of a name once everything that may differ between two spellings of it is gone."""
    return _normalise_short(name) if len(name) < 200 else _normalise(name)


def _normalise(name: str) -> str:
    composed = _DIRECTION_MARKS.sub("", unicodedata.normalize("NFKC", name).translate(_QUOTES))
    whole = _without_dots(composed.rstrip()).strip()
    head, tail = whole[:-_LONGEST_SHORTCUT], whole[-_LONGEST_SHORTCUT:]
    bare = _without_dots((head + _SHORTCUT.sub("", _MENU_MARKS.sub("", tail))).rstrip(":").rstrip() or whole)
    return " ".join(_MNEMONIC.sub(r"\1\2", bare or composed, count=1).casefold().split())


_normalise_short = functools.lru_cache(maxsize=20_000)(_normalise)


def _without_dots(name: str) -> str:
    return name[: len(name) - (len(name) - len(name.rstrip("."))) // 3 * 3]


def is_named(name: str, wanted: str) -> bool:
    """Whether `name` is the normalised `wanted`, with or without a required-field star."""
    wanted = wanted.replace(STAR, "*")
    if normalise(name) == wanted:
        return True
    return bool(wanted) and name.rstrip().endswith("*") and normalise(name.rstrip()[:-1]) == wanted


def fits(pattern: str, text: str) -> bool:
    """Whether `text` fits `pattern`, in which `*` stands for any text."""
    parts = [part.replace(STAR, "*") for part in pattern.split("*")]
    if len(parts) == 1:
        return parts[0] == text
    head, *middle, tail = parts
    if len(head) + len(tail) > len(text) or not (text.startswith(head) and text.endswith(tail)):
        return False
    position, end = len(head), len(text) - len(tail)
    for part in middle:
        if (position := text.find(part, position, end)) < 0:
            return False
        position += len(part)
    return True


def is_guarded(name: str, patterns: list[str]) -> bool:
    return any(is_named(name, each) or fits(each, normalise(name)) for each in map(normalise, patterns))
