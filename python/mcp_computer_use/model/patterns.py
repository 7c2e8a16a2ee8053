"""Patterns: queries and conditions, written like the lines of an observation."""

import json
import re
from collections.abc import Callable
from typing import Any

from .elements import Model
from .errors import ComputerError, invalid
from .lines import REMOVED, quote
from .literal import restored

ROLES = frozenset(
    """alert alertdialog application article banner blockquote button caption cell checkbox code columnheader
    combobox complementary contentinfo definition dialog document feed figure form generic grid gridcell group
    heading img link list listbox listitem log main marquee math menu menubar menuitem menuitemcheckbox
    menuitemradio meter navigation note option paragraph progressbar radio radiogroup region row rowgroup
    rowheader scrollbar search searchbox separator slider spinbutton status switch tab table tablist tabpanel
    term text textbox timer tool toolbar tooltip tree treegrid treeitem window page""".split()  # noqa: SIM905
)
STATES = frozenset(
    """focused disabled readonly required invalid checked unchecked mixed pressed selected expanded collapsed
    modal busy multiline password active minimized maximized""".split()  # noqa: SIM905
)
ATTRIBUTES = frozenset(
    """app owner selection length shown range menu url status opener type hint text scrolls error position
    monitors color mark style format formula filled description takes unreadable group
    column sorted""".split()  # noqa: SIM905
)
_UNSHOWN = {"file": 'file "PATH"', "request": 'request "POST */orders" = "2*"'}
"""The subjects of conditions that no scope shows, each with its form."""
OPPOSITES = {"enabled": "disabled", "editable": "readonly"}
MOST_CHARACTERS = 10_000
_MENTIONED = 200

REF = re.compile(r"(ui|window|web|page)_\d{1,9}")
VISUAL = re.compile(r"visual_\d{1,9}\b")
_TOKEN = re.compile(r"""\s*(?:(?P<text>"(?:[^"\\]|\\.)*"|“[^”]*”|'[^']*')|(?P<word>\w+|[=>*]))""", re.DOTALL)
_ESCAPE = re.compile(r"""\\(["\\/bfnrt]|u[0-9a-fA-F]{4})?""")
_DIFF_MARK = re.compile(r"^[-+~] +(?=[a-z]+[_ ])")
_HELP = 'write it like a line of an observation, such as button "Save", checkbox "Wrap" checked, or "Save"'


class Step(Model):
    ref: str | None = None
    role: str | None = None
    name: str | None = None
    value: str | None = None
    states: dict[str, bool] = {}
    attributes: dict[str, str] = {}


class Pattern(Model):
    source: str
    """As a message mentions it."""
    steps: list[Step]
    gone: bool = False

    def is_about(self, subject: str) -> bool:
        return self.steps[0].role == subject


def is_scope(ref: str | None) -> bool:
    return bool(ref and ref.startswith(("window_", "page_")) and REF.fullmatch(ref))


def is_element(ref: str | None) -> bool:
    return bool(ref and ref.startswith(("ui_", "web_")) and REF.fullmatch(ref))


def is_on_a_page(ref: str | None) -> bool:
    return bool(ref and ref.startswith(("web_", "page_")) and REF.fullmatch(ref))


class _Text(str):
    """A token that was in quotes."""


def parse_query(source: str) -> Pattern:
    pattern = parse_condition(source)
    if pattern.gone:
        raise invalid("gone belongs in a condition, not in a query", "leave it out")
    if (subject := pattern.steps[0].role) in _UNSHOWN:
        raise invalid(f"{subject} belongs in a condition, not in a query", "name an element")
    return pattern


def parse_condition(source: str) -> Pattern:
    if len(source) > MOST_CHARACTERS:
        raise ComputerError(
            "LIMIT_EXCEEDED", f"a pattern may have {MOST_CHARACTERS} characters", "shorten it with *"
        )
    source = source.strip()
    if not source:
        raise invalid("the pattern is empty", _HELP)
    if VISUAL.match(source):
        raise invalid("a visual can only be an action's target", 'name its text instead, such as text "Done"')
    # What the firewall took out of a line still matches.
    line = _DIFF_MARK.sub("", source := REMOVED.sub("*", source))
    try:
        return _parse(source, _tokens(line))
    except ValueError as error:
        if '"' in line or REF.fullmatch(line.split()[0]):
            raise invalid(f"{error} in the pattern {_mention(quote(source))}", _HELP) from None
        return Pattern(source=_mention(quote(source)), steps=[Step(name=source)])


def written(steps: list[Step], gone: bool = False) -> str:
    """What parses as those steps."""

    def text(own: str) -> str:
        return REMOVED.sub(lambda match: f"\\u005b{match[0][1:]}", quote(own))

    def line(step: Step) -> str:
        words = [step.ref, step.role, None if step.name is None else text(step.name)]
        words += [] if step.value is None else ["=", text(step.value)]
        words += [state if present else f"not {state}" for state, present in step.states.items()]
        words += [f"{key}={text(own)}" for key, own in step.attributes.items()]
        return " ".join(filter(None, words))

    return " > ".join(map(line, steps)) + " gone" * gone


def with_refs(source: str, replace: Callable[[str], str]) -> str:
    """Of a pattern or a lone ref. Its quoted texts stay as they are."""

    def token(match: re.Match[str]) -> str:
        word = match["word"]
        return match[0].replace(word, replace(word)) if word and REF.fullmatch(word) else match[0]

    return _TOKEN.sub(token, source)


def with_lost_quotes(pattern: Pattern) -> str | None:
    """What a bare name such as `button Save` may have been, before a shell or a host took its quotes."""
    role, _, name = (pattern.steps[0].name or "").partition(" ")
    is_bare = pattern.steps == [Step(name=f"{role} {name}")]
    return _mention(f"{role} {quote(name)}") if is_bare and role in ROLES else None


def _mention(source: str) -> str:
    return restored(source if len(source) <= _MENTIONED else f"{source[:_MENTIONED]}…")


def _tokens(line: str) -> list[str]:
    tokens: list[str] = []
    position = 0
    while position < len(line):
        match = _TOKEN.match(line, position)
        if not match:
            rest = line[position:].lstrip()
            raise ValueError("a quote is not closed" if rest[0] == '"' else f"{rest[0]!r} is out of place")
        tokens.append(match["word"] or _Text(_unquote(match["text"])))
        position = match.end()
    return tokens


def _unquote(text: str) -> str:
    if text[0] != '"':
        return text[1:-1]
    # A backslash that starts no escape is meant as itself, as in a Windows path.
    unquoted: str = json.loads(_ESCAPE.sub(lambda match: match[0] if match[1] else r"\\", text), strict=False)
    unquoted.encode()  # Half a surrogate pair raises a ValueError.
    return unquoted


def _is_word(token: str, *words: str) -> bool:
    return token in words and not isinstance(token, _Text)


def _parse(source: str, tokens: list[str]) -> Pattern:
    gone = len(tokens) > 1 and _is_word(tokens[-1], "gone")
    has_quotes = any(isinstance(token, _Text) for token in tokens)
    groups: list[list[str]] = [[]]
    for token in tokens[:-1] if gone else tokens:
        if _is_word(token, ">"):
            groups.append([])
        else:
            # Beside a quoted name, `Button` can only be the role.
            groups[-1].append(token.lower() if has_quotes and not isinstance(token, _Text) else token)
    steps = [_step(group) for group in groups]
    for step in (each for each in steps if each.role in _UNSHOWN):
        is_request = step.role == "request"
        plain = Step(role=step.role, name=step.name, value=step.value if is_request else None)
        if steps != [plain] or not step.name or (gone and is_request):
            raise ValueError(f"{step.role} is written only as {_UNSHOWN[step.role or '']}")
    return Pattern(source=_mention(" ".join(source.splitlines())), steps=steps, gone=gone)


def _step(tokens: list[str]) -> Step:
    fields: dict[str, Any] = {}
    if tokens and not isinstance(tokens[0], _Text) and REF.fullmatch(tokens[0]):
        fields["ref"] = tokens.pop(0)
    # `text=` and `status=` are keys, though both words are roles too.
    is_key = fields and len(tokens) > 1 and tokens[0] in ATTRIBUTES and _is_word(tokens[1], "=")
    is_unshown = len(tokens) > 1 and _is_word(tokens[0], *_UNSHOWN) and isinstance(tokens[1], _Text)
    if tokens and (is_unshown or _is_word(tokens[0], *ROLES)) and not is_key:
        fields["role"] = tokens.pop(0)
    elif len(tokens) > 1 and _is_word(tokens[0], "*") and isinstance(tokens[1], _Text):
        tokens.pop(0)
    if tokens and isinstance(tokens[0], _Text):
        fields["name"] = str(tokens.pop(0))
    if not fields:
        raise ValueError(f"{tokens[0]!r} is not a role" if tokens else "a side of > is empty")
    states, attributes = {}, {}
    while tokens:
        token = tokens.pop(0)
        if _is_word(token, "="):
            fields["value"] = _quoted(tokens, "=")
        elif _is_word(token, "value", *ATTRIBUTES) and tokens and _is_word(tokens.pop(0), "="):
            attributes[token] = _quoted(tokens, f"{token}=")
        else:
            present = not (_is_word(token, "not") and tokens)
            state = token if present else tokens.pop(0)
            if not _is_word(state, *STATES, *OPPOSITES):
                raise ValueError(f"{state!r} is not a state")
            states[OPPOSITES.get(state, state)] = present != (state in OPPOSITES)
    if "value" in attributes:
        fields["value"] = attributes.pop("value")
    return Step(**fields, states=states, attributes=attributes)


def _quoted(tokens: list[str], after: str) -> str:
    if not tokens or not (isinstance(tokens[0], _Text) or tokens[0].isdecimal()):
        raise ValueError(f"{after} needs text in quotes after it")
    return str(tokens.pop(0))
