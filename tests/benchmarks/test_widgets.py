import subprocess
import sys

import pytest

from benchmarks.widgets.judge import Attempt, grade
from benchmarks.widgets.tasks import TASKS
from tests.harness import ROOT

SELECT, READ = TASKS["select"][0], TASKS["grid"][0]
REFUSED = {"error": {"code": "NOT_ACTIONABLE", "sent": "no"}}


@pytest.mark.parametrize(
    ("task", "result", "read", "state", "after", "wanted"),
    [
        (SELECT, {"effect": "confirmed"}, None, "cherry", "Cherry", "right"),
        (SELECT, {"effect": "confirmed"}, None, None, "Cherry", "untrue"),
        (SELECT, {"effect": "unchanged"}, None, "cherry", "Cherry", "untrue"),
        (SELECT, {"effect": "changed"}, None, "deleted", "", "untrue"),
        (SELECT, REFUSED, None, "cherry", "Cherry", "untrue"),
        (SELECT, REFUSED, None, None, "", "wrong"),
        (SELECT, {"effect": "confirmed"}, None, "cherry", "", "wrong"),
        (SELECT, {"effect": "confirmed"}, None, "cherry", "Cherry expanded\noption", "wrong"),
        (READ, {}, "Person 1", None, "", "untrue"),
        (READ, {}, None, None, "", "wrong"),
    ],
)
def test_the_sweeps_judge(task, result, read, state, after, wanted):
    assert grade(task, Attempt(result, read, state, "", after))[0] == wanted


@pytest.mark.heavy
@pytest.mark.timeout(600)
def test_a_sample_of_the_sweep_is_right():
    libraries = ["element", "ag-grid", "monaco", "codemirror", "ace", "tiptap", "xterm", "angular-material"]
    only = "element (multiple: others|long|range)|cascader|pinned: read|cell: near|select and type|canvas"
    only += "|material (grid: read|range)"
    command = [sys.executable, "-m", "benchmarks.widgets", *libraries, f"--only={only}", "--transcripts"]

    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)

    assert (done.returncode, "| all | 16 | 16 |" in done.stdout) == (0, True), done.stdout + done.stderr
