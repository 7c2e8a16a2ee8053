"""Which rows count as run, after the file, the flow or the machine has changed."""

import hashlib
import json
import os
import subprocess
import sys

import pytest
from mcp_computer_use.flows.model import Flow
from mcp_computer_use.model.errors import ComputerError
from mcp_computer_use.replay.job import Ending, jobs_of
from mcp_computer_use.replay.journal import Journal

from tests.flows.mock_form import FILL_IN, ROWS, fill
from tests.flows.orders import replay
from tests.harness import bare_environment

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("own_key")]

OUTCOMES = {"": "passed", "!": "failed", "?": None}


def table(text):
    """`name,*pin Ada,1 Bob,2!`: * is not kept, ! fails, and ? never ends. Gives each job and its outcome."""
    header, *rows = text.split()
    inputs = {name.lstrip("*"): None if "*" in name else "" for name in header.split(",")}
    cells = [dict(zip(inputs, row.rstrip("!?").split(","), strict=True)) for row in rows]
    jobs = jobs_of(Flow(name="own", inputs=inputs, steps=[]), dict(enumerate(cells, 2)))
    return list(jobs), [OUTCOMES[row[len(row.rstrip("!?")) :]] for row in rows]


def run(folder, text):
    """Gives the rows that it ran."""
    jobs, outcomes = table(text)
    with Journal(folder, jobs, lambda *_: None) as journal:
        for job in (due := journal.due([])):
            assert journal.begin(job)
            if outcome := outcomes[job.row - 2]:
                journal.end(job, Ending(outcome=outcome, inputs=job.kept_inputs))
    return " ".join(",".join(job.inputs.values()) for job in due)


def run_as_version_1(folder, text):
    digests, lines = [], []
    for job, outcome in zip(*table(text), strict=True):
        facts = json.dumps(["own", sorted(job.kept_inputs.items())])
        digests.append(digest := hashlib.sha256(facts.encode()).hexdigest()[:16])
        line = {"version": 1, "event": "begun", "key": f"{digest}-{digests.count(digest)}"}
        lines.append(line := line | {"flow": "own", "row": job.row})
        lines += [line | {"event": "ended", "outcome": outcome, "inputs": job.kept_inputs}] * bool(outcome)
    (folder / "results.jsonl").write_text("".join(f"{json.dumps(line)}\n" for line in lines))


def refusal(folder, text):
    before = (folder / "results.jsonl").read_bytes()
    with pytest.raises(ComputerError) as caught:
        run(folder, text)
    assert (folder / "results.jsonl").read_bytes() == before
    return str(caught.value)


EITHER_VERSION = [
    ("name Bob Cyd", "name Cyd Ada Bob", "Ada"),
    ("name Ada Ada", "name Ada Bob Ada Ada", "Bob Ada"),
    ("name Ada Ada", "name Ada", ""),
    ("name Ada! Bob?", "name Cyd Bob Ada", "Cyd"),
    ("name Ada Bob?", "name Cyd", "Cyd"),
    ("First_name Ada", "first-Name Bob Ada", "Bob"),
    # An input is gained, lost or renamed.
    ("name Ada Bob?", "name,city Bob,Rome Cyd,Oslo Ada,Oslo", "Cyd,Oslo"),
    ("name Ada?", "name,city Bob,Rome Ada,Oslo", "Bob,Rome"),
    ("name Ada", "name,*pin Bob,1 Ada,1", "Bob,1"),
    ("name Ada", "name,city Ada,Oslo Ada,Oslo", "Ada,Oslo"),
    ("name,city Ada,Oslo Ada,Rome", "name Ada Bob Ada Ada", "Bob Ada"),
    ("name Ada Bob", "customer Bob Cyd Ada", "Cyd"),
    ("name,city Ada,Oslo", "name,town Ada,Rome Ada,Oslo", "Ada,Rome"),
    ("a,b 1,2 3,4", "x,y,z 4,3,0 5,6,0 2,1,0", "5,6,0"),
    # It changes between kept and not kept.
    ("name Ada Bob", "*name Cyd Bob Ada", "Cyd"),
    ("name,*pin Ada,1", "name,pin Bob,1 Ada,1", "Bob,1"),
]


@pytest.mark.parametrize(
    ("first", "then", "ran"),
    [
        *EITHER_VERSION,
        ("*name Bob Cyd", "*name Ada Bob Cyd", "Ada"),
        ("*name Bob Cyd", "*name Xia Yan", "Xia Yan"),
        ("*name Bob Cyd?", "name Cyd Ada Bob", "Ada"),
        ("name,*pin Ada,1", "name,*pin Ada,2 Ada,1", "Ada,2"),
        ("*name Ada Bob?", "*customer Bob Cyd Ada", "Cyd"),
        ("name Ada Ada", "name,city Ada,Rome Ada,Oslo", ""),
    ],
)
def test_only_the_rows_that_have_never_begun_are_run(tmp_path, first, then, ran):
    run(tmp_path, first)

    assert (run(tmp_path, then), run(tmp_path, then)) == (ran, "")


@pytest.mark.parametrize(
    ("first", "then", "cause"),
    [
        ("name Ada", "name,city Ada,Rome Bob,Rome Ada,Oslo", "which of rows 2, 4 have run"),
        ("name Ada Ada!", "name,city Ada,Rome Ada,Oslo", 'differ only in "city"'),
        ("name Ada Ada!", "name Ada", "ended differently"),
        ("name,city Ada,Oslo Ada,Rome!", "name Ada", "ended differently"),
        ("name,city Ada,Oslo", "name,size Ada,Large", 'had "city" then, and has "size" instead'),
        ("name Ada Bob", "customer Ada Robert", "whether row 3 has run"),
    ],
)
def test_where_it_cannot_be_told_no_row_is_run(tmp_path, first, then, cause):
    run(tmp_path, first)

    assert cause in refusal(tmp_path, then)


@pytest.mark.parametrize(("first", "then", "ran"), EITHER_VERSION)
def test_results_of_version_1_are_resumed(tmp_path, first, then, ran):
    run_as_version_1(tmp_path, first)

    assert (run(tmp_path, then), run(tmp_path, then)) == (ran, "")


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ("*name Bob Cyd", "*name Ada Bob Cyd"),
        ("*name Bob Cyd", "*name Xia Yan"),
        ("*name Bob", "name Xia"),
        ("*name Bob?", "*name Xia"),
        ("name,*pin Ada,1", "name,*pin Ada,2 Ada,1"),
        ("name,*pin Ada,1 Ada,2", "name,*pin Ada,3"),
        ("name,city Ada,Oslo Bob,Rome?", "name Ada Bob"),
    ],
)
def test_results_of_version_1_that_cannot_tell_rows_apart_are_refused(tmp_path, first, then):
    run_as_version_1(tmp_path, first)

    assert "an earlier version" in refusal(tmp_path, then)


def test_under_another_key_only_rows_whose_values_are_in_the_results_are_known(tmp_path, monkeypatch):
    tables = {"kept": "name Ada Bob!", "unkept": "name,*pin Ada,1", "unended": "name Ada?"}
    for name, text in tables.items():
        run(tmp_path / name, text)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "another machine"))

    assert run(tmp_path / "kept", "name Bob Cyd Ada") == "Cyd"
    assert "another digest key" in refusal(tmp_path / "unkept", tables["unkept"])
    assert "another digest key" in refusal(tmp_path / "unended", "name Bob Ada")


def test_the_results_do_not_show_which_rows_share_a_value(tmp_path):
    run(tmp_path, "*pin,*again 1,1? 1,1?")

    lines = map(json.loads, (tmp_path / "results.jsonl").read_text().splitlines())
    assert len({digest for line in lines for digest in line["digests"].values()}) == 4


def test_a_last_line_counts_without_its_line_break_and_not_if_it_was_cut(tmp_path):
    run(tmp_path, "name Ada Bob?")
    whole = (file := tmp_path / "results.jsonl").read_bytes()

    for missing, ran in [(1, "Cyd"), (30, "Bob Cyd")]:
        file.write_bytes(whole[:-missing])
        assert (run(tmp_path, "name Ada Bob Cyd"), run(tmp_path, "name Ada Bob Cyd")) == (ran, "")


def test_a_line_that_version_1_cut_short_is_refused_since_its_row_ran(tmp_path):
    run_as_version_1(tmp_path, "name Ada Bob?")
    (tmp_path / "results.jsonl").write_bytes((tmp_path / "results.jsonl").read_bytes()[:-30])

    assert "its row may have run" in refusal(tmp_path, "name Ada Bob")


def test_processes_that_race_make_one_key_which_only_its_owner_reads(tmp_path):
    script = (
        "from mcp_computer_use.system.digests import *; print(flush=True); input(); print(keyed_digest('a'))"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": bare_environment(tmp_path)}
    racers = [subprocess.Popen([sys.executable, "-c", script], **pipes) for _ in range(3)]
    for racer in racers:
        racer.stdout.readline()
    for racer in racers:
        os.write(racer.stdin.fileno(), b"\n")

    (digest,) = {racer.communicate()[0] for racer in racers}
    mode = (tmp_path / ".local/share/mcp-computer-use/digest-key.json").stat().st_mode
    assert (len(digest.strip()), mode & 0o777) == (32, 0o600)


async def test_a_flow_that_gains_an_input_enters_only_the_new_row(tmp_path):
    lesser = FILL_IN.replace("  button: Submit\n", "").replace("{{button}}", "Submit")
    (tmp_path / "fill.yaml").write_text(lesser)
    (tmp_path / "rows.csv").write_text("name,button\nBob,Submit\nCyd,Submit\n")
    assert (await fill(tmp_path))[::2] == (0, ["Bob", "Cyd"])

    (tmp_path / "fill.yaml").write_text(FILL_IN)
    (tmp_path / "rows.csv").write_text("name,button\nAda,Submit\nBob,Submit\nCyd,Submit\n")

    assert (await fill(tmp_path, "--resume"))[::2] == (0, ["Ada"])


@pytest.mark.release
async def test_rows_of_an_input_that_is_not_kept_each_reach_the_site_once(tmp_path, site):
    page = '<label>Name <input id="own"></label><button onclick="record(own.value)">Submit</button>'
    flow = FILL_IN.replace("name: Ada", "name:").replace("timeout_ms: 0\n", "")
    (tmp_path / "fill.yaml").write_text(
        flow.replace("steps:\n", f"steps:\n- do: browser_navigate\n  url: {site.page(page)}\n")
    )

    for names in (["Bob", "Cyd"], ["Ada", "Bob", "Cyd"], ["Xia"]):
        (tmp_path / "rows.csv").write_text("name,button\n" + "".join(f"{name},Submit\n" for name in names))
        assert (await replay(tmp_path, "fill.yaml", *ROWS, "--resume"))[0] == 0

    assert site.events == ["Bob", "Cyd", "Ada", "Xia"]
