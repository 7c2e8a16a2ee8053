"""An element or a scope as one line, which is also a pattern that matches it."""

import json
import re

from .elements import Element, Scope

# JSON leaves these alone, but some readers break a line at them or reorder the text around them.
_DISRUPTIVE = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")

_as_json = json.JSONEncoder(ensure_ascii=False).encode

SHOWN_CHARS = 500
REMOVED = re.compile(r"\[(?:base64|hex|binary|data URL) removed: [\d,]+\+? characters\]")
"""What the firewall leaves in place of a blob."""


def cut(text: str, most: int = SHOWN_CHARS) -> str:
    """The star keeps it a pattern that matches the whole."""
    return text if len(text) <= most else f"{text[:most]}*"


def quote(text: str) -> str:
    return one_line(_as_json(text))


def one_line(json_text: str) -> str:
    return _DISRUPTIVE.sub(lambda match: f"\\u{ord(match[0]):04x}", json_text)


def caption(element: Element) -> str:
    return " ".join(filter(None, [element.ref, element.role, element.name and quote(element.name)]))


def element_line(element: Element) -> str:
    value = [] if element.value is None else ["=", quote(element.value)]
    return " ".join([caption(element), *value, *element.states, *_attributes(element.attributes)])


def scope_line(scope: Scope) -> str:
    return " ".join([scope.ref, quote(scope.title), *_attributes(scope.attributes), *scope.states])


def _attributes(attributes: dict[str, str]) -> list[str]:
    return [f"{key}={quote(value)}" for key, value in attributes.items()]
