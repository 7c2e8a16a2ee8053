"""The judge's truth table."""

import itertools
import re

import pytest
from mcp_computer_use.model.elements import Element, Gap, Outcome, Readback, Request, Scope, Search, View
from mcp_computer_use.model.errors import ComputerError
from mcp_computer_use.model.facts import FAILS, HOLDS, Claim, Fact, unknown
from mcp_computer_use.model.geometry import Rect
from mcp_computer_use.model.judge import Intention, effect_of, judge
from mcp_computer_use.model.patterns import parse_condition

from tests.harness import ROOT

UNKNOWN, INFERRED = unknown("rows are not drawn"), Fact("holds", is_inferred=True)
FACTS = [HOLDS, FAILS, UNKNOWN, INFERRED]
PROOFS = {
    (FAILS, HOLDS, False),
    (FAILS, INFERRED, False),
    (FAILS, INFERRED, True),
    *((before, HOLDS, True) for before in FACTS),
}
"""Before, after, and whether the caller only wants it to be so."""


def test_every_combination_has_its_effect():
    for before, after, is_state in itertools.product(FACTS, FACTS, [False, True]):
        for changed, unseen, pending, died in itertools.product([False, True], repeat=4):
            effect = effect_of([Claim(before, after, is_state)], changed, unseen, pending, died)
            is_proven = (before, after, is_state) in PROOFS and not (pending or died)

            assert (effect == "confirmed") == is_proven
            assert (effect == "changed") == (changed and not (is_proven or died))
            assert (effect == "unchanged") == (not (is_proven or changed or unseen or pending or died))


def view(*names):
    scope = Scope(ref="page_1", title="", bounds=Rect(x=0, y=0, width=9, height=9))
    return View(scope=scope, elements=[Element(id=hash(name), role="text", name=name) for name in names])


def read(found="on", kind="exact", **facts):
    return {"readback": Readback(kind=kind, wanted="on", found=found, **facts)}


def write(status):
    return {"writes": [Request(method="POST", address="/save", status=status)]}


def gap(reason, part=None):
    return Gap(reason=reason, detail=reason, part=part)


ROWS = gap("not_drawn", part=7)
IN_ROWS, OUTSIDE = (Element(id=1, role="text", name="Done", inside=parts) for parts in ([7], [8]))
CHANGED = {"after": view("new")}
ASKS = {"after": view().model_copy(update={"elements": [Element(id=1, role="dialog", states=["modal"])]})}


def first_word(fields, expect=None):
    outcome = Outcome(**{"route": "input", "before": view(), "after": view()} | fields)
    try:
        return judge(outcome, expect and parse_condition(expect), Intention(sets_value=True)).effect
    except ComputerError as error:
        return error.code


@pytest.mark.parametrize(
    ("fields", "word"),
    [
        ({}, "unchanged"),
        (CHANGED, "changed"),
        ({"opened": [view()]}, "changed"),
        (read() | ASKS, "changed"),
        ({"unrelated": [view("Sent")]}, "unchanged"),
        ({"gaps": [gap("noise")]}, "unknown"),
        (CHANGED | {"gaps": [gap("dead")]}, "unknown"),
        (write(200), "unchanged"),
        (write(500), "unknown"),
        (write(None), "unknown"),
        (read(), "confirmed"),
        (read() | {"route": None}, "confirmed"),
        (read() | write(204), "confirmed"),
        (read() | write(500) | CHANGED, "changed"),
        (read() | write("net::ERR_CONNECTION_RESET") | CHANGED, "changed"),
        (read() | write(None) | CHANGED, "changed"),
        (read() | {"is_busy": True} | CHANGED, "changed"),
        (read(commit="editing") | CHANGED, "changed"),
        (read(commit="dropped"), "unknown"),
        (read(kind="length"), "changed"),
        (read(kind="usual"), "confirmed"),
        (read(kind="usual", held_before=True), "unchanged"),
        (read(inferred=True), "confirmed"),
        (read(inferred=True, held_before=True), "unknown"),
        (read("off"), "VALUE_MISMATCH"),
        (read("off") | write(500), "VALUE_MISMATCH"),
        (read("off") | write(None), "unknown"),
        (read("off", commit="awaited"), "unknown"),
        (read("off", inferred=True), "unknown"),
        (read("off", kind="usual"), "unchanged"),
        (read("ON", kind="text"), "changed"),
    ],
)
def test_an_action_claims_what_was_seen(fields, word):
    assert first_word(fields) == word


@pytest.mark.parametrize(
    ("expect", "before", "after", "word"),
    [
        ("Done", Search(), Search(matches=[OUTSIDE]), "confirmed"),
        ("Done", Search(matches=[OUTSIDE]), Search(matches=[OUTSIDE]), "unchanged"),
        ("Done", Search(gaps=[ROWS]), Search(matches=[OUTSIDE]), "confirmed"),
        ("Done", Search(gaps=[ROWS]), Search(matches=[IN_ROWS]), "unknown"),
        ("Done", Search(gaps=[ROWS]), Search(matches=[IN_ROWS, OUTSIDE]), "confirmed"),
        ("Done", Search(gaps=[gap("not_answering")]), Search(matches=[OUTSIDE]), "unknown"),
        ("Done", Search(), Search(), "CONDITION_FAILED"),
        ("Done", Search(), Search(gaps=[ROWS]), "CONDITION_FAILED"),
        ('"Done" gone', Search(matches=[OUTSIDE]), Search(last_seen=[OUTSIDE]), "confirmed"),
        ('"Done" gone', Search(matches=[OUTSIDE]), Search(gaps=[ROWS], last_seen=[OUTSIDE]), "confirmed"),
        (
            '"Done" gone',
            Search(matches=[IN_ROWS]),
            Search(gaps=[ROWS], last_seen=[IN_ROWS]),
            "CONDITION_FAILED",
        ),
        (
            '"Done" gone',
            Search(matches=[OUTSIDE]),
            Search(gaps=[gap("dead")], last_seen=[OUTSIDE]),
            "CONDITION_FAILED",
        ),
        ('"Done" gone', Search(gaps=[ROWS]), Search(), "unknown"),
        ('"Done" gone', Search(), Search(), "unchanged"),
    ],
)
def test_only_a_seen_change_of_a_condition_confirms(expect, before, after, word):
    assert first_word({"expected_before": before, "expected": after}, expect) == word


def test_a_condition_that_has_lapsed_confirms_nothing():
    assert first_word({"expected": Search(matches=[OUTSIDE]), "has_lapsed": True}, "Done") == "unknown"


def test_only_the_judge_says_confirmed_and_only_one_function_numbers_evidence():
    sources = {file: file.read_text() for file in (ROOT / "python").rglob("*.py")}

    def files_with(expression):
        return [file.name for file, text in sources.items() if re.search(expression, text)]

    assert files_with(r'(return|effect ?=|"effect":) ?"confirmed"') == ["judge.py"]
    assert files_with(r'"evidence_\{') == ["session.py"]
