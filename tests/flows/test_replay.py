"""`mcp-computer-use replay`, here and on a cluster."""

import asyncio
import os
import signal
from functools import partial

import pytest
from PIL import Image

from tests.flows import orders
from tests.flows.mock_form import FILL_IN, ROWS, entered_by, fill, outcomes
from tests.flows.orders import cluster, journal_of, offer, orders_of, record, replay, rows_for
from tests.harness import processes_with, until

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]


@pytest.mark.release
async def test_a_task_across_a_page_and_an_editor_replays_in_fresh_desktops_and_stops_at_a_renamed_button(
    tmp_path, site
):
    flow = await record(tmp_path, orders.order_and_note, offer(site))
    orders.move_by_input(flow)
    rows = rows_for(tmp_path, 4)

    status, _ = await replay(tmp_path, "order", *ROWS, "--jobs", "2")

    assert (status, sorted(site.events[1:])) == (0, orders_of(rows))
    assert [(tmp_path / row["file"]).read_text() for row in rows] == [
        f"Ordered for {row['customer']}" for row in rows
    ]

    offer(site, button="<img src=x> now")
    flow.write_text(flow.read_text().replace('Place order"\n', 'Place order"\n  timeout_ms: 500\n'))
    status, printed = await replay(tmp_path, "order", *ROWS, "--again", "passed", "--jobs", "2")

    assert (status, len(site.events), printed.count("step 5 of 12")) == (1, 5, 4)
    page = (tmp_path / "order-results/report.html").read_text()
    for ending in journal_of(tmp_path / "order-results", "ended")[4:]:
        with Image.open(tmp_path / "order-results" / ending["screenshot"]) as picture:
            assert (picture.size, f'<img src="{ending["screenshot"]}"' in page) == ((1280, 720), True)
    assert ("<img src=x>" in page, "<b>" in page, "&lt;b&gt;&amp;amp;" in page) == (False, False, True)
    await until(lambda: processes_with("HOME", tmp_path), False)


async def test_resuming_repeats_no_row_that_has_begun_unless_it_is_told_to(tmp_path):
    (tmp_path / "fill.yaml").write_text(FILL_IN)
    (tmp_path / "rows.csv").write_text("name,button\nAda,Submit\nBob,Nothing\x1b\nCy,Submit\nAda,Submit\n")
    folder, run = tmp_path / "fill-results", partial(fill, tmp_path)

    assert (await run())[::2] == (1, ["Ada", "Bob", "Cy", "Ada"])
    # As if the machine had stopped while it wrote how Cy's row ended.
    lines = (folder / "results.jsonl").read_text().splitlines(keepends=True)
    (folder / "results.jsonl").write_text("".join(lines[:5]) + lines[5][:30])
    status, printed, entered = await run()
    assert (status, "pass --resume" in printed, entered) == (2, True, [])

    (tmp_path / "rows.csv").write_text("button;name\nSubmit;Cy\nSubmit;Ada\nNothing\x1b;Bob\nSubmit;Ada\n")
    status, printed, entered = await run("--resume")
    assert (status, entered, "not repeated without --again unknown; unknown: fill, row 2" in printed) == (
        1,
        ["Ada"],
        True,
    )
    assert outcomes(folder) == [
        ("fill, row 2", "Error"),
        ("fill, row 3",),
        ("fill, row 4", "Failure"),
        ("fill, row 5",),
    ]
    assert (await run("--again", "unknown"))[::2] == (1, ["Cy"])


async def test_a_wrong_row_is_refused_before_any_runs_and_a_flow_runs_once_without_rows(tmp_path):
    (tmp_path / "fill.yaml").write_text(FILL_IN)
    (tmp_path / "rows.csv").write_text("name,button\nAda,Submit\nB\0b,Submit\n")

    status, printed = await replay(tmp_path, "fill.yaml", *ROWS, COMPUTER_DESKTOP="mock")
    assert (status, "row 3: " in printed, "line 9: value holds a NUL" in printed) == (2, True, True)
    assert not (tmp_path / "fill-results").exists()

    assert (await replay(tmp_path, "fill.yaml", COMPUTER_DESKTOP="mock"))[0] == 0
    status, printed = await replay(tmp_path, "fill.yaml", COMPUTER_DESKTOP="mock", COMPUTER_READ_ONLY="1")
    assert (status, "read-only" in printed) == (1, True)


@pytest.mark.release
async def test_on_a_cluster_that_loses_a_worker_every_row_is_reported_once_and_none_is_entered_twice(
    tmp_path,
):
    """`benchmarks.replay` does the same with a browser for each row."""
    names = [f"Person {number}" for number in range(40)]
    # One row goes on waiting after it has entered its name.
    rows = [f"{name},{'Never' if name == names[25] else 'Submit'}" for name in names]
    (tmp_path / "rows.csv").write_text("\n".join(["name,button", *rows]))
    (tmp_path / "fill.yaml").write_text(FILL_IN.replace("timeout_ms: 0", "timeout_ms: 100000"))
    logs = [tmp_path / f"audit {number}" for number in range(2)]

    async with cluster(
        tmp_path, [{"COMPUTER_DESKTOP": "mock", "COMPUTER_AUDIT_LOG": str(log)} for log in logs]
    ) as (address, workers):
        replaying = asyncio.ensure_future(replay(tmp_path, "fill.yaml", *ROWS, "--cluster", address))
        await until(lambda: any(names[25] in entered_by(log) for log in logs))
        next(worker for worker, log in zip(workers, logs, strict=True) if names[25] in entered_by(log)).kill()
        status, printed = await replaying
        guarded = await replay(
            tmp_path, "fill.yaml", "--cluster", address, "--out", "other", COMPUTER_READ_ONLY="1"
        )

    ended = journal_of(tmp_path / "fill-results", "ended")
    assert sorted(entered_by(logs[0]) + entered_by(logs[1])) == sorted(names)
    assert sorted((each["row"], each["outcome"]) for each in ended) == [
        (row, "unknown" if row == 27 else "passed") for row in range(2, 42)
    ]
    assert (status, len(outcomes(tmp_path / "fill-results")), "39 passed, 1 unknown" in printed) == (
        1,
        40,
        True,
    )
    assert (guarded[0], "read-only" in guarded[1]) == (1, True)


async def test_a_row_whose_later_step_may_have_been_sent_is_unknown_and_not_failed(tmp_path):
    crash = '- do: set_value\n  query: Crashes\n  value: "true"\n  within: Faults\n'
    (tmp_path / "fill.yaml").write_text(
        FILL_IN.replace("- do: click\n", f"{crash}- do: click\n  within: Mock form\n")
    )
    (tmp_path / "rows.csv").write_text("name,button\nAda,Submit\n")

    status, printed = await replay(tmp_path, "fill.yaml", *ROWS, COMPUTER_DESKTOP="mock")

    assert (status, "1 unknown" in printed) == (1, True)


@pytest.mark.release
@pytest.mark.parametrize(
    ("part", "how", "cause"),
    [
        ("worker", signal.SIGKILL, "has had no worker"),
        ("scheduler", signal.SIGKILL, "was lost"),
        ("scheduler", signal.SIGTERM, "was lost"),
        ("scheduler", signal.SIGSTOP, "was lost"),
    ],
)
async def test_a_cluster_that_is_lost_ends_the_run_with_the_cause_and_it_can_be_resumed(
    tmp_path, part, how, cause
):
    (tmp_path / "rows.csv").write_text("name,button\nAda,Never\nBob,Never\nCy,Never\n")
    (tmp_path / "fill.yaml").write_text(FILL_IN.replace("timeout_ms: 0", "timeout_ms: 100000"))
    log = tmp_path / "worker's audit"

    async with cluster(tmp_path, [{"COMPUTER_DESKTOP": "mock", "COMPUTER_AUDIT_LOG": str(log)}]) as running:
        address, (worker,) = running
        replaying = asyncio.ensure_future(fill(tmp_path, "--cluster", address))
        await until(lambda: entered_by(log))
        os.kill(worker.pid if part == "worker" else int((tmp_path / "scheduler.pid").read_text()), how)
        status, printed, _ = await replaying

    assert (status, cause in printed, "Traceback" in printed) == (1, True, False)
    assert "1 unknown, 2 not run" in printed
    assert [kind for _, kind in outcomes(tmp_path / "fill-results")] == ["Error"] * 3
    (tmp_path / "fill.yaml").write_text(FILL_IN)
    assert sorted(entered_by(log) + (await fill(tmp_path, "--resume"))[2]) == ["Ada", "Bob", "Cy"]


async def test_a_worker_that_lacks_the_package_is_named_before_any_row_begins(tmp_path):
    (tmp_path / "rows.csv").write_text("name,button\nAda,Submit\n")
    (tmp_path / "fill.yaml").write_text(FILL_IN)
    (tmp_path / "bare").mkdir()
    (tmp_path / "bare/mcp_computer_use.py").write_text("raise ModuleNotFoundError")

    async with cluster(tmp_path, [{"PYTHONPATH": str(tmp_path / "bare")}]) as (address, _):
        status, printed, _ = await fill(tmp_path, "--cluster", address)

    assert (status, "lacks mcp-computer-use" in printed, "Traceback" in printed) == (1, True, False)
    assert journal_of(tmp_path / "fill-results", "begun") == []


async def test_a_run_that_breaks_off_does_not_pass_on_an_earlier_one(tmp_path):
    (tmp_path / "rows.csv").write_text("name,button\nAda,Submit\n")
    (tmp_path / "fill.yaml").write_text(FILL_IN)
    assert (await fill(tmp_path))[0] == 0

    status, _, _ = await fill(tmp_path, "--again", "passed", "--cluster", "nonsense://127.0.0.1")

    assert (status, outcomes(tmp_path / "fill-results")) == (1, [("fill, row 2", "Error")])
