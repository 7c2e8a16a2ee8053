"""The shape of a recorded flow: a login as set-up, a banner as optional, a list's pages as one step."""

import re
from itertools import dropwhile

from ..model.patterns import is_on_a_page
from ..session.recording import Deed
from ..session.step import TYPES_FROM
from .filling import names_used
from .model import FlowStep

Recorded = tuple[Deed, FlowStep]

_CHECKS = ("wait", "verify")
_ABOUT_COOKIES = re.compile(r"\bcookies\b|\bcookie (settings|preferences|policy|consent|notice|banner)", re.I)
_ANSWER = re.compile(r"\W*(accept|reject|decline|allow|agree|i agree|only|got it|ok|dismiss)\b", re.I)
_ONWARD = re.compile(r"\b(next|more|older|weiter|suivante?|siguiente)\b|^\W*[>›»→]\W*$", re.I)


def is_for_a_banner(deed: Deed) -> bool:
    """It shows once to a browser, and rows may share one."""
    if not (deed.do == "click" and deed.before and deed.target and _ANSWER.match(deed.target.name)):
        return False
    texts = [deed.target, *(element for kind, element in deed.changes if kind == "removed")]
    return is_on_a_page(deed.scope) and any(_ABOUT_COOKIES.search(own.name) for own in texts)


def with_paging(recorded: list[Recorded]) -> list[Recorded]:
    """Reading rows, pressing Next and reading them again goes on to the last page, however many there are."""
    done: list[Recorded] = []
    for deed, step in recorded:
        back = list(dropwhile(lambda own: own[0].do in _CHECKS, reversed(done)))
        if step.collect and len(back) > 1:
            (click, way), (read, first) = back[:2]
            query = way.arguments.get("query")
            name = click.target.name if click.do == "click" and click.target else ""
            is_onward = _ONWARD.search(name) and first.next in (None, query)
            is_numbered = (
                name.isdecimal() and (first.next or name == "2") and not (click.target and click.target.row)
            )
            if query and (is_onward or is_numbered) and first.arguments == step.arguments:
                done[len(back) - 2 :] = [
                    (read, first.model_copy(update={"next": first.next or query, "collect": False}))
                ]
                continue
        done.append((deed, step))
    return done


def length_of_login(recorded: list[Recorded]) -> int:
    """How many of the first steps sign in to a site. Windows would pile up from row to row."""
    if not all(is_on_a_page(deed.leaves) or not deed.leaves for deed, _ in recorded):
        return 0
    passwords = 0
    for at, (deed, step) in enumerate(recorded):
        passwords += bool(deed.do in TYPES_FROM and deed.target and "password" in deed.target.states)
        # A second one would be a new password's repetition.
        if names_used(step) or passwords > 1:
            return 0
        if passwords and _has_signed_in(deed, recorded[at - 1][0]):
            rest = list(dropwhile(lambda own: own[0].do in _CHECKS, recorded[at + 1 :]))
            return len(recorded) - len(rest) if rest else 0
    return 0


def _has_signed_in(deed: Deed, previous: Deed) -> bool:
    if deed.do in _CHECKS:
        return previous.has_written
    was, now = deed.scopes.get(deed.scope or ""), deed.after
    has_moved_on = (
        was and now and (was.title, was.attributes.get("url")) != (now.title, now.attributes.get("url"))
    )
    return bool(has_moved_on) or (deed.has_written and not deed.asks_for_password)
