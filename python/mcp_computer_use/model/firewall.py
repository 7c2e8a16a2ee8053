"""The context firewall: what no model can use is replaced by a note of its size."""

import re
from collections import Counter
from typing import Any

from pydantic import BaseModel

from .elements import Element
from .lines import cut
from .results import Excerpt, Result

MOST_CHARS = 12_000
"""Of any one text in a reply. Content that is read and a cell's output have their own limits."""

_LEAST_BASE64 = 200
_LEAST_HEX = 512
_DIGIT = r"[A-Za-z0-9+/_-]"
_NEWLINE = r"(?:\r?\n|(?:\\r)?\\n)"
_BREAK = rf"(?:{_NEWLINE}|[ ])"
_NOTE_CHARS = 40
_CONTROL = r"(?:[\x00-\x08\x0e-\x1a\x1c-\x1f\x7f-\x9f\ufffd]|\\u00(?:0[0-8ef]|1[^b]|7f|[89].))"
_DATA = r"(?i:data:(?:[\w.+-]{1,40}/[\w.+-]{1,80}|(?=[;,]))(?:;[\w=.-]{1,40}){0,4})"
_BLOB = re.compile(
    rf"""(?P<data_URL>
        \b{_DATA}(?<=;base64),(?:[A-Za-z0-9+/_%-]{{60,}}+\r?\n)*+[A-Za-z0-9+/=_%-]++
        | (?<="){_DATA},(?:[^"\\\n]|\\.)++
        | \A{_DATA},[^\n]+?(?=\*?\Z|\n)
        | \b{_DATA},[^\s"')\\]++
    )
    | (?P<binary>{_CONTROL}(?:[\s\S]{{0,24}}?{_CONTROL}){{15,}}+)
    | \\[\\nrt]  # An escape in JSON, whose letter is no part of what follows.
    | (?P<run>
        {_DIGIT}{{60,}}+(?P<wrapped>{_BREAK}{_DIGIT}{{60,}}+)*+
        (?:(?:{_BREAK}{_DIGIT}*+)?==? | (?(wrapped){_NEWLINE}(?:{_DIGIT}{{4}})++(?!{_DIGIT}|[ ])))?
    )
    """,
    re.VERBOSE,
)
_SUSPECT = re.compile(rf"(?i:data:)|{_CONTROL}|{_DIGIT}{{60}}")
"""Any blob holds this."""


def screened(result: Result) -> Result:
    removed = Counter[str]()
    passed: Result = _over(result, "", removed)
    if not (count := removed["long text"]):
        return passed
    note = f"{count:,} characters of long text were left out; ask for less at a time"
    return passed.model_copy(update={"notes": [*passed.notes, note]})


def end_after(text: str, count: int) -> int:
    """Where to cut so that about `count` characters pass. A blob counts as its note, and is never parted."""
    for match in _BLOB.finditer(text):
        if match.start() >= count:
            break
        if _kind(match):
            count = max(match.end(), count + len(match[0]) - _NOTE_CHARS)
    return count


def _over(thing: Any, key: str, removed: Counter[str]) -> Any:
    match thing:
        case str():
            text = without_blobs(thing, removed)
            if len(text) > MOST_CHARS and key not in ("Excerpt.text", "Result.output"):
                removed["long text"] += len(text) - MOST_CHARS
                return cut(text, MOST_CHARS)
            return text
        case list():
            return [_over(each, key, removed) for each in thing]
        case dict():
            return {name: _over(each, name, removed) for name, each in thing.items()}
        case Element() if _is_clean(thing):
            return thing
        case BaseModel():
            before = removed.total()
            fields = {
                name: _over(value, f"{type(thing).__name__}.{name}", removed)
                for name, value in vars(thing).items()
                if value
            }
            if removed.total() == before:
                return thing
            if isinstance(thing, Excerpt):
                fields["length"] += len(fields.get("text", "")) - len(thing.text)
            return thing.model_copy(update=fields)
    return thing


def _is_clean(element: Element) -> bool:
    """Most are, and one search tells."""
    text = "\n".join(
        [element.name, element.value or "", element.row or "", *element.attributes.values(), *element.actions]
    )
    return len(text) <= MOST_CHARS and not _SUSPECT.search(text)


def without_blobs(text: str, removed: Counter[str]) -> str:
    def note(match: re.Match[str]) -> str:
        if not (kind := _kind(match)):
            return match[0]
        removed[kind] += len(match[0])
        is_cut = text[match.end() : match.end() + 2] in ("*", "…")
        return f"[{kind} removed: {len(match[0]):,}{'+' * is_cut} characters]"

    return _BLOB.sub(note, text)


def _kind(match: re.Match[str]) -> str | None:
    if match.lastgroup != "run":
        return match.lastgroup and match.lastgroup.replace("_", " ")
    run = match[0]
    if len(run) >= _LEAST_HEX and re.fullmatch("[0-9a-fA-F]+", run):
        return "hex" if re.search(r"\d", run) and not run.isdigit() else _base64(run)
    return _base64(run) if len(run) >= _LEAST_BASE64 else None


def _base64(run: str) -> str | None:
    """About half of it is capitals, and words, paths and identifiers have far fewer."""
    capitals = len(re.sub("[^A-Z]+", "", run))
    is_mixed = capitals >= len(run) / 4 and re.search(r"(?<!\\)[a-z]", run)
    return "base64" if is_mixed or (capitals and run.endswith("=")) else None
