"""Changing one member of a JSON file, which may have comments and trailing commas, and nothing else."""

import json
import re
import textwrap
from dataclasses import dataclass
from typing import Any

_TOKEN = re.compile(r'//[^\n]*|/\*.*?\*/|"(?:[^"\\]|\\.)*"|[{}\[\]:,]|[^\s{}\[\]:,"/]+|\S', re.S)
_DEPTHS = {"{": 1, "[": 1, "}": -1, "]": -1}


@dataclass(frozen=True)
class _Member:
    start: int
    value: int
    end: int
    comma: int | None
    """The place of the comma after it."""


def _tokens(text: str, start: int = 0) -> list[re.Match[str]]:
    return [token for token in _TOKEN.finditer(text, start) if not token[0].startswith(("//", "/*"))]


def loads(text: str) -> Any:
    """What JSON does not allow becomes spaces, so that an error gives its true line."""
    tokens, plain = _tokens(text), list(re.sub(r"[^\n]", " ", text))
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        if not (token[0] == "," and following and following[0] in "}]"):
            plain[token.start() : token.end()] = token[0]
    return json.loads("".join(plain))


def _members(text: str, start: int) -> dict[str, _Member]:
    """Of the object that begins there."""
    members, depth, own = {}, 0, list[re.Match[str]]()
    for token in _tokens(text, start)[1:]:
        if depth or token[0] not in ",}":
            own.append(token)
            depth += _DEPTHS.get(token[0], 0)
            continue
        if own:
            comma = token.start() if token[0] == "," else None
            members[json.loads(own[0][0])] = _Member(own[0].start(), own[2].start(), own[-1].end(), comma)
        if token[0] == "}":
            break
        own = []
    return members


def with_member(text: str, path: list[str], value: Any) -> str:
    """Makes the objects on its way."""
    unit = indented[1] if (indented := re.search(r'\n([ \t]+)"', text)) else "  "
    start, depth = _tokens(text)[0].start(), 1
    while depth < len(path) and (outer := _members(text, start).get(path[depth - 1])):
        start, depth = outer.value, depth + 1
    for name in reversed(path[depth:]):
        value = {name: value}
    members, name = _members(text, start), path[depth - 1]
    line_break = "\r\n" if "\r\n" in text else "\n"
    written = textwrap.indent(json.dumps(value, indent=unit, ensure_ascii=False), unit * depth).lstrip()
    if old := members.get(name):
        return text[: old.value] + written.replace("\n", line_break) + text[old.end :]
    is_bare = text[start + 1] == "}"
    new = (
        f"\n{unit * depth}{json.dumps(name)}: {written}"
        + "," * bool(members)
        + f"\n{unit * (depth - 1)}" * is_bare
    )
    return text[: start + 1] + new.replace("\n", line_break) + text[start + 1 :]


def without_member(text: str, path: list[str]) -> str:
    start = _tokens(text)[0].start()
    for name in path[:-1]:
        start = _members(text, start)[name].value
    members = _members(text, start)
    own = members.pop(path[-1])
    head = text[: own.start]
    # The line break after a comment must stay.
    head = head if re.search(r"//[^\n]*\s*\Z", head) else head.rstrip()
    if own.comma is not None:
        return head + text[own.end : own.comma] + text[own.comma + 1 :]
    if last := max((each.comma or 0 for each in members.values()), default=0):
        head = head[:last] + head[last + 1 :]
    return head + text[own.end :]
