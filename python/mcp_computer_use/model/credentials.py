"""Hiding the tokens, cookies and passwords in a page's logs, which no one has named as secrets."""

import re
from collections.abc import Iterable

HIDDEN = "[hidden]"

_WORDS = (
    "pass(?:word|wd|phrase|code)?(?![a-z])|pwd|secret|token|(?:api|access|private|auth)[-_]?key|auth(?!or(?!iz))"
    "|session|(?<![a-z])sid(?![a-z])|cookie|[cx]srf|credential|signature|jwt|(?<![a-z])otp|cvv|cvc|saml"
)
_NAME = rf"(?<![\w.\[\]%-])(?=[\w.\[\]%-]{{0,80}}?(?:{_WORDS}))[\w.\[\]%-]{{1,120}}+"
_QUOTED = r"""\\"(?:(?!\\").)*+(?:\\")?|"(?:[^"\\]|\\.)*+"?|'[^']*+'?"""
_ASSIGNED = re.compile(
    rf"""({_NAME}\\?["']?\s*[:=]\s*)({_QUOTED}|\[[^\]{{]*+\]|(?:Bearer |Basic )?[^\s&,;<>{{}}\[\]"']++)""",
    re.I,
)
_OTHERS = [
    re.compile(pattern, re.I)
    for pattern in (
        rf'(name="{_NAME}"\r?\n\r?\n)([^\r\n]++)',
        rf"(<(?:\w+:)?{_NAME}(?: [^<>]*+)?>)([^<]++)",
        r"([?&#](?:code|key|sig)=)([^&\s\"']{16,}+)",
        r"(\bBearer )([\w.~+/=-]{8,}+)",
        r"(?<![\w-])()(eyJ[\w-]{8,}+\.[\w-]++\.[\w-]*+)",
        r"(//[^/\s:@\"]{1,200}+:)([^/\s@\"]++)(?=@)",
    )
]
_TAG = re.compile(r"<(?:input|meta)\b[^<>]*+", re.I)
_IN_A_TAG = re.compile(rf"(\b(?:value|content)\s*=\s*)({_QUOTED}|\S++)", re.I)
_SHORTEST_KNOWN = 8


def without_credentials(text: str, known: Iterable[str] = ()) -> str:
    """`known` are values that are hidden wherever they stand."""
    for value in sorted(known, key=len, reverse=True):
        text = text.replace(value, HIDDEN) if len(value) >= _SHORTEST_KNOWN else text
    text = _TAG.sub(lambda tag: _IN_A_TAG.sub(_hide, tag[0]) if is_credential(tag[0]) else tag[0], text)
    for pattern in (*_OTHERS, _ASSIGNED):
        text = pattern.sub(_hide, text)
    return text


def is_credential(name: str) -> bool:
    return bool(re.search(_WORDS, name, re.I))


def in_header(name: str, value: str) -> list[str]:
    """The parts of its value that must not be shown. Cookies keep their names, and a login its scheme."""
    match name.lower():
        case "cookie":
            return [cookie.split("=", 1)[-1].strip() for cookie in value.split(";")]
        case "set-cookie":
            return [line.partition(";")[0].split("=", 1)[-1].strip() for line in value.splitlines()]
        case "authorization" | "proxy-authorization":
            return [value.split(" ", 1)[-1]]
        case "www-authenticate" | ":authority" | "access-control-allow-credentials":
            return []
    return [value] * (is_credential(name) or name.lower().endswith("key"))


def shown_header(name: str, value: str) -> str:
    if not (parts := "|".join(map(re.escape, filter(None, in_header(name, value))))):
        return without_credentials(value)
    return re.sub(rf"(?:^|(?<=[= ]))(?:{parts})(?=\s*(?:;|$))", HIDDEN, value, flags=re.M)


def _hide(match: re.Match[str]) -> str:
    if match[2] in ("true", "false", "null", '""', HIDDEN):
        return match[0]
    quote = re.match(r"""\\?["']|""", match[2])
    mark = quote[0] if quote else ""
    return f"{match[1]}{mark}{HIDDEN}{mark}"
