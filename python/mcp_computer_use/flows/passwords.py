"""Rewriting the steps that enter a password by keys or by a paste as one step that types it."""

import itertools
from collections.abc import Container, Iterator
from dataclasses import replace

from ..model.keys import Chord, parse_chords
from ..model.passwords import MOVES, edited, text_of
from ..session.recording import Deed, Seen

_PLACE = ("target", "query", "x", "y", "within")
_KEY_NAMES = {" ": "space", "+": "plus"}


def retyped(deeds: list[Deed], fields: Container[str]) -> list[Deed]:
    """`fields` are the refs of password fields. A step that types into one has `hidden_parts` afterwards."""
    done: list[Deed] = []
    clipboard: Deed | None = None
    for deed in deeds:
        if deed.do in ("type", "set_value") and deed.target and deed.target.ref in fields:
            deed = replace(deed, hidden_parts={0}, target=replace(deed.target, states=["password"]))
        clipboard = deed if deed.do == "clipboard" else clipboard
        copied = clipboard.arguments["text"] if clipboard else ""
        if not deed.hidden_parts or deed.do in ("type", "set_value") or (deed.do == "click" and not copied):
            news = [deed]
        elif deed.do == "click":
            # The step before it has opened the field's menu.
            opener = done.pop() if done and done[-1].target and done[-1].target.ref in fields else None
            news = [_typing(opener or deed, copied, is_placed=bool(opener))]
        else:
            news = list(_split(deed, copied))
        if copied and any(_is_typing(own) and copied.strip() in own.arguments["text"] for own in news):
            done = [own for own in done if own is not clipboard]
        for own in news:
            done[-1:] = _joined(done[-1], own) if done else [own]
    return [
        replace(own, arguments=own.arguments | {"text": edited(own.arguments["text"])})
        if _is_typing(own)
        else own
        for own in done
    ]


def _is_typing(deed: Deed) -> bool:
    return deed.do == "type" and bool(deed.target and "password" in deed.target.states)


def _joined(one: Deed, other: Deed) -> list[Deed]:
    if not (_is_typing(one) and _is_typing(other)) or one.arguments.get("submit"):
        return [one, other]
    refs = {own.target.ref for own in (one, other) if own.target}
    if len(refs - {None}) > 1:
        return [one, other]
    later = {key: value for key, value in other.arguments.items() if key not in _PLACE}
    arguments = one.arguments | later | {"text": one.arguments["text"] + other.arguments["text"]}
    return [replace(other, arguments=arguments, target=one.target, named=one.named, before=one.before)]


def _typing(deed: Deed, text: str, is_placed: bool) -> Deed:
    field = deed.target if is_placed and deed.target else Seen(role="textbox", name="")
    place = {key: deed.arguments[key] for key in _PLACE if key in deed.arguments and is_placed}
    field = replace(field, states=["password"])
    return replace(deed, do="type", arguments=place | {"text": text}, target=field, hidden_parts={0})


def _split(deed: Deed, clipboard: str) -> Iterator[Deed]:
    """The first piece keeps the step's place, and the last its effect."""
    chords, number, kinds = parse_chords(deed.arguments["keys"]), 0, list[bool]()
    for chord in chords:
        text = text_of(chord, clipboard)
        kinds.append(bool(text.strip(MOVES)) and number in deed.hidden_parts)
        number += text in tuple(MOVES)
    pairs = itertools.groupby(zip(kinds, chords, strict=True), lambda pair: pair[0])
    pieces = [(is_hidden, [chord for _, chord in own]) for is_hidden, own in pairs]
    for at, (is_hidden, own) in enumerate(pieces):
        is_last = at == len(pieces) - 1
        piece = deed if is_last else replace(deed, changes=[], opened=[], closed=[], after=None)
        text = "".join(text_of(chord, clipboard) for chord in own)
        place = {key: deed.arguments[key] for key in _PLACE if key in deed.arguments and at == 0}
        ending = {
            key: deed.arguments[key] for key in ("expect", "timeout_ms") if key in deed.arguments and is_last
        }
        if is_hidden:
            piece = _typing(piece, text, is_placed=at == 0)
            yield replace(piece, arguments=piece.arguments | ending)
        else:
            arguments = place | {"keys": " ".join(map(_written, own))} | ending
            yield replace(
                piece, arguments=arguments, hidden_parts=set(), target=deed.target if place else None
            )


def _written(chord: Chord) -> str:
    return "+".join(_KEY_NAMES.get(key, key.lower() if len(key) > 1 else key) for key in chord)
