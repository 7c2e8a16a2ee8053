"""Whether a field holds what was put in it, only reformatted it, or holds something else."""

import re
import unicodedata
from decimal import Decimal
from itertools import accumulate

from .elements import Readback
from .lines import quote

_SHOWN_CHARS = 200
_TYPOGRAPHY = str.maketrans("‘’‚“”„«»‐‑–—−", '\'\'\'"""""-----')
_NUMBER = re.compile(r"([-+]?)([^\d.,+-]*)((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d*)?|\.\d+)(%?)")
_UNIT = re.compile(r"(?<=\d) ?(pt|px|mm|cm|in)$")
_DATE = re.compile(r"\d\d?([/.-])\d\d?\1(?:\d\d){1,2}")
_SEPARATORS = re.compile(r"[\s()./:_-]+")


def is_reformatted(readback: Readback) -> bool:
    if readback.kind != "text":
        return False
    if readback.place:
        # The runtime has undone any entry that a cell did more than respell.
        return True
    return means_the_same(readback.wanted, readback.found) or _has_a_country_code(
        readback.wanted, readback.found
    )


def mismatch(readback: Readback) -> str:
    if readback.kind == "length":
        return f"holds {readback.found} characters, not {readback.wanted}"
    wanted, found = excerpts(readback)
    return f"{'holds' if readback.kind == 'text' else 'is'} {found}, not {wanted}"


def excerpts(readback: Readback) -> list[str]:
    """Both texts, from a little before where they part."""
    texts = readback.wanted, readback.found
    same = next(
        (at for at, pair in enumerate(zip(*texts, strict=False)) if pair[0] != pair[1]), min(map(len, texts))
    )
    start = max(0, same - _SHOWN_CHARS // 2)
    end = start + _SHOWN_CHARS
    return [quote("*" * (start > 0) + text[start:end] + "*" * (len(text) > end)) for text in texts]


def means_the_same(wanted: str, found: str) -> bool:
    if _plain(wanted) == _plain(found):
        return True
    numbers = _number(wanted), _number(_UNIT.sub("", found))
    if None not in numbers:
        return numbers[0] == numbers[1]
    return _is_masked(wanted, found) or _is_the_same_date(wanted, found)


def _plain(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY).casefold().split())


def _number(text: str) -> tuple[Decimal, str] | None:
    match = _NUMBER.fullmatch(_plain(text))
    if not match or any(unicodedata.category(symbol) != "Sc" for symbol in match[2]):
        return None
    return Decimal(match[1] + match[3].replace(",", "")), match[4]


def _is_the_same_date(wanted: str, found: str) -> bool:
    """In the same order, with other zeros or without its century."""
    own, held = (_DATE.fullmatch(text.strip()) for text in (wanted, found))
    return bool(own and held) and all(
        int(one) == int(other) or (len(other) == 2 and one == f"20{other}")
        for one, other in zip(re.split(r"\D", wanted.strip()), re.split(r"\D", found.strip()), strict=True)
    )


def _has_a_country_code(wanted: str, found: str) -> bool:
    own, held = (_SEPARATORS.sub("", text) for text in (wanted, found))
    return len(own) >= 6 and own.isdigit() and bool(re.fullmatch(rf"\+\d{{1,3}}0?{own.lstrip('0')}", held))


def _is_masked(wanted: str, found: str) -> bool:
    """A mask adds or swaps separators between digits. It takes none away, and leaves a sign alone."""
    parts = [[_plain(part) for part in _SEPARATORS.split(text) if part] for text in (wanted, found)]
    breaks = [set(accumulate(map(len, pieces))) for pieces in parts]
    return (
        "".join(parts[0]) == "".join(parts[1])
        and any(map(str.isdigit, wanted))
        and breaks[0] <= breaks[1]
        and _plain(wanted).startswith("-") == _plain(found).startswith("-")
    )
