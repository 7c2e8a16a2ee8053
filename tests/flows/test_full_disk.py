"""A replay whose results no longer fit. A limit on a file's size gives short writes, as a full disk does."""

import pytest

from tests.flows.mock_form import FILL_IN, entered_by, fill, outcomes
from tests.flows.orders import cluster, journal_of

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

NAMES = [f"Person {number}" for number in range(6)]


@pytest.fixture(autouse=True)
def _rows(tmp_path):
    (tmp_path / "fill.yaml").write_text(FILL_IN)
    (tmp_path / "rows.csv").write_text("name,button\n" + "".join(f"{name},Submit\n" for name in NAMES))


def limited_to(size):
    # Python overlooks a short write of its bytecode, and every later import of that module fails.
    return ["env", "PYTHONDONTWRITEBYTECODE=1", "prlimit", f"--fsize={size}"]


async def with_room_for(size, home, *words):
    """Other files stay below the limit, since the results begin with a long line of another flow's."""
    head = b'{"version": 2, "event": "begun", "key": "0", "flow": "other", "row": null}'.ljust(100_000)
    (home / "fill-results").mkdir()
    (home / "fill-results/results.jsonl").write_bytes(head + b"\n")
    status, printed, entered = await fill(home, *words, before=limited_to(len(head) + size))
    assert (status, printed.count("cannot be written"), "Traceback" in printed) == (1, 1, False)
    return entered


def begun(home):
    return sorted(NAMES[each["row"] - 2] for each in journal_of(home / "fill-results", "begun")[1:])


@pytest.mark.parametrize(
    ("size", "jobs", "count"),
    [(100, 1, 0), (400, 1, 1), (700, 1, 1), (600, 3, 2)],
    ids=["as the first begins", "as it ends", "as the second begins", "while others run"],
)
async def test_a_row_whose_line_does_not_fit_does_not_begin(tmp_path, size, jobs, count):
    entered = await with_room_for(size, tmp_path, "--jobs", str(jobs))

    assert sorted(entered) == begun(tmp_path) == NAMES[:count]
    assert outcomes(tmp_path / "fill-results")[-1] == ("fill, row 7", "Error")
    assert (await fill(tmp_path, "--resume"))[2] == NAMES[count:]


async def test_nor_does_it_on_a_cluster(tmp_path):
    log = tmp_path / "worker's audit"

    async with cluster(tmp_path, [{"COMPUTER_DESKTOP": "mock", "COMPUTER_AUDIT_LOG": str(log)}]) as running:
        await with_room_for(400, tmp_path, "--cluster", running[0])

    assert (len(entered_by(log)), entered_by(log)) == (1, begun(tmp_path))


@pytest.mark.parametrize(("button", "culprit"), [("Nothing", ".png"), ("Submit", "fill-results")])
async def test_a_picture_or_a_report_that_does_not_fit_loses_no_outcome(tmp_path, button, culprit):
    (tmp_path / "rows.csv").write_text(f"name,button\nAda,{button}\n")
    size = 2_500 if button == "Nothing" else 1_000

    status, printed, _ = await fill(tmp_path, before=limited_to(size))

    assert (status, f"{culprit} cannot be written" in printed, "Traceback" in printed) == (1, True, False)
    assert len(journal_of(tmp_path / "fill-results", "ended")) == 1
    assert not {".png", ".new", ".html"} & {file.suffix for file in (tmp_path / "fill-results").iterdir()}
