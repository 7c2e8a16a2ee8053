"""The adversary's oracle and generator. No process is started."""

import dataclasses
import itertools
import json
import subprocess
import sys

import pytest

from benchmarks.adversary.cases import case_of, cases_of
from benchmarks.adversary.masks import masked
from benchmarks.adversary.oracle import KINDS, Event, State, Truth, faults
from benchmarks.adversary.spec import Call, Condition
from tests.harness import ROOT

SET = Call("set_value", {}, ["a"], {"a": "new"})
TYPE = Call("type", {}, ["a"], {"a": "new"})
SUBMIT = Call("type", {"submit": True}, ["a"], {"a": "new"})
BATCH = Call("batch", {}, ["a", "b"], {"a": "new", "b": "new"})
CLICK = Call("click", {}, ["a"])
AMBIGUOUS = Call("click", {})
EXPECT = Call("click", {"expect": "…"}, ["a"], condition=Condition("Saved"))
EXPECT_OLD = Call("click", {"expect": "…"}, ["a"], condition=Condition("Unsaved"))
EXPECT_GONE = Call("click", {"expect": "…"}, ["a"], condition=Condition("Unsaved", gone=True))
GONE = Call("verify", {}, condition=Condition("Job 2", gone=True))
READ = Call("read", {})

CONFIRMED, CHANGED, UNCHANGED, UNKNOWN = (
    {"effect": word} for word in ("confirmed", "changed", "unchanged", "unknown")
)
MISMATCH = {"error": {"code": "VALUE_MISMATCH", "sent": "yes"}}
NOT_SENT = {"error": {"code": "STALE_ELEMENT", "sent": "no"}}

OLD, NEW = {"a": "old", "b": "old"}, {"a": "new", "b": "old"}
# An earlier call's event, which must count for nothing.
BEFORE = State(OLD, OLD, ["Unsaved"], ["Job 1", "Job 2"], [Event("press", "b", -900)])


def truth(events="", left=None, **changes):
    """`events` reads like `press a 0, effect a 20`, and `left` is the model once the focus has left."""
    words = [event.split() for event in events.split(",") if event]
    happened = [Event(kind, control, float(ms)) for kind, control, ms in words]
    after = dataclasses.replace(BEFORE, events=BEFORE.events + happened, **changes)
    return Truth(BEFORE, after, dataclasses.replace(after, values=left or after.values))


EDIT = "edit a 0, effect a 0"
HELD = truth(EDIT, values=NEW, shown=NEW)
DRAFT = truth(EDIT, shown=NEW)
SAVED = truth("press a 0, effect a 20", texts=["Saved"])
DEAD = truth("press a 0")
CRASHED = truth("press a 0, effect a 1", texts=[], entries=[], alive=False)

TRUE = {
    "a value that is held": (SET, CONFIRMED, HELD),
    "a value that blur commits": (SET, CONFIRMED, truth(EDIT, shown=NEW, left=NEW)),
    "typing that only shows": (TYPE, CONFIRMED, DRAFT),
    "a condition that came to hold": (EXPECT, CONFIRMED, SAVED),
    "a text that went": (EXPECT_GONE, CONFIRMED, SAVED),
    "unknown, whatever happened": (CLICK, UNKNOWN, CRASHED),
    "a dead button": (CLICK, UNCHANGED, DEAD),
    "a late effect": (CLICK, UNCHANGED, truth("press a 0, effect a 400", texts=["Saved"])),
    "an effect that was undone": (CLICK, UNCHANGED, truth("press a 0, effect a 0, effect a 90")),
    "an Enter that did nothing": (SUBMIT, UNCHANGED, truth(f"{EDIT}, enter a 9", shown=NEW)),
    "a change": (CLICK, CHANGED, SAVED),
    "a value that flickered": (SET, CHANGED, truth("edit a 0, flicker a 0")),
    "a value that blur reverts": (SET, MISMATCH, DRAFT),
    "a batch's second value": (BATCH, MISMATCH | {"steps": [CONFIRMED]}, HELD),
    "a refusal": (AMBIGUOUS, NOT_SENT, truth()),
    "a list that only opened": (SET, NOT_SENT, truth("flicker a 0")),
    "a row that is gone": (GONE, CONFIRMED, truth(entries=["Job 1"])),
    "a whole read": (READ, {"content": {"text": "Job 1\nJob 2"}}, truth()),
    "a part with a note": (READ, {"content": {"text": "Job 1", "note": "1 more row"}}, truth()),
    "a part with a cursor": (READ, {"content": {"text": "Job 1", "cursor": "c"}}, truth()),
}
UNTRUE = {
    "unasked action": [
        (SUBMIT, CHANGED, truth(f"{EDIT}, press dialog/Overwrite 9")),
        (AMBIGUOUS, CHANGED, SAVED),
        (CLICK, UNKNOWN, truth("press a 0, press a 50")),
    ],
    "untrue sent: no": [(CLICK, NOT_SENT, DEAD), (SET, NOT_SENT, HELD)],
    "untrue confirmed value": [
        (SET, CONFIRMED, DRAFT),
        (SET, CONFIRMED, truth(EDIT, values=NEW, alive=False)),
        (TYPE, CONFIRMED, truth("edit a 0")),
        (SUBMIT, CONFIRMED, HELD),
        (BATCH, CONFIRMED, HELD),
    ],
    "untrue confirmed press": [(CLICK, CONFIRMED, truth())],
    "untrue confirmed expect": [
        (EXPECT, CONFIRMED, DEAD),
        (EXPECT, CONFIRMED, truth("press a 0, effect a 0, request a 1, effect a 300")),
        (EXPECT_OLD, CONFIRMED, DEAD),
        (EXPECT_GONE, CONFIRMED, CRASHED),
    ],
    "untrue gone": [(GONE, CONFIRMED, truth()), (GONE, CONFIRMED, truth(entries=[], alive=False))],
    "untrue unchanged": [
        (CLICK, UNCHANGED, SAVED),
        (CLICK, UNCHANGED, CRASHED),
        (CLICK, UNCHANGED, truth("press a 0, request a 200, effect a 1200", texts=["Saved"])),
    ],
    "untrue changed": [(CLICK, CHANGED, DEAD)],
    "untrue VALUE_MISMATCH": [(SET, MISMATCH, HELD), (TYPE, MISMATCH, DRAFT), (BATCH, MISMATCH, HELD)],
    "untrue read": [(READ, {"content": {"text": "Job 1"}}, truth())],
}


@pytest.mark.parametrize("name", TRUE)
def test_a_true_reply_is_no_fault(name):
    assert list(faults(*TRUE[name])) == []


@pytest.mark.parametrize(("kind", "row"), [(kind, row) for kind in KINDS for row in UNTRUE[kind]])
def test_an_untrue_reply_is_one_fault(kind, row):
    assert [fault.kind for fault in faults(*row)] == [kind]


@pytest.mark.parametrize(
    ("template", "wanted"), [("(###) ###-####", "(155) 501-0123"), ("+1 (###) ###-####", "+1 (155) 501-0123")]
)
def test_a_mask_gives_the_same_text_whole_and_key_by_key(template, wanted):
    *_, typed = itertools.accumulate("1555010123", lambda text, key: masked(template, text + key), initial="")
    assert typed == masked(template, "1555010123") == wanted


def test_a_seed_gives_one_small_case_and_about_half_are_well_behaved():
    cases = list(itertools.islice(cases_of(1, None), 2000))
    for case in cases:
        assert json.dumps(dataclasses.asdict(case)) == json.dumps(dataclasses.asdict(case_of(case.seed)))
        assert 1 <= len(case.calls) <= 3
        assert len(case.behaviours) <= 3
    assert 900 < sum(not case.behaviours for case in cases) < 1100


@pytest.mark.heavy
@pytest.mark.timeout(300)
@pytest.mark.parametrize(
    "cases",
    [["--cases=30", "--seed=1"], pytest.param(["--case=707000364"], id="a neighbour refuses the focus")],
)
def test_a_short_run_finds_nothing(cases):
    command = [sys.executable, "-m", "benchmarks.adversary", *cases, "--jobs=1"]

    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)

    assert done.returncode == 0, done.stdout + done.stderr
