"""Replaying a flow with a login: shared sessions, doubt, data and mending."""

import csv
import shutil

import pytest

from tests.agent.scripted import call, finish
from tests.flows.office import PASSWORD, Office, file_a_ticket
from tests.flows.orders import cluster, journal_of, replay
from tests.harness import connect, processes_with, until
from tests.site.server import Site

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

SECRET = {"COMPUTER_SECRET_OFFICE": PASSWORD}


@pytest.fixture(scope="module")
async def recorded(anyio_backend, tmp_path_factory):
    with Site() as site:
        office, home = Office(site), tmp_path_factory.mktemp("home")
        async with connect(home, "mock", **SECRET) as computer:
            reply = await file_a_ticket(computer, office)
        yield office, reply.result["flows"][0]["file"]


@pytest.fixture
def office(recorded, tmp_path):
    office, file = recorded
    office.tickets, office.logins, office.button = [], 0, "File it"
    # The next login would otherwise get the cookie of an earlier one.
    office.end_sessions()
    print((flow := shutil.copy(file, tmp_path / "ticket.yaml")).read_text())
    flow.write_text(f"# Mine\ntimeout_ms: 2500\n{flow.read_text()}")
    return office


async def file(home, subjects, *words, **variables):
    (home / "rows.csv").write_text("subject,kind\n" + "".join(f"{own},Bug\n" for own in subjects))
    return await replay(home, "ticket.yaml", "--inputs", "rows.csv", *words, **SECRET | variables)


def data_in(home):
    with (home / "ticket-results/data.csv").open(encoding="utf-8-sig", newline="") as stream:
        return [(row["outcome"], row["subject"], row["number"]) for row in csv.DictReader(stream)]


@pytest.mark.release
async def test_rows_share_a_login_until_it_ends_or_one_fails_and_a_failed_check_is_unknown(office, tmp_path):
    subjects = ["One", "Two", "Last of the day", "Silent", "Five", "One"]

    _, shown = await file(tmp_path, subjects, "--dry-run")
    status, printed = await file(tmp_path, subjects)
    await file(tmp_path, subjects, "--again", "failed")

    assert 'ticket, row 3: subject="Two" kind="Bug"' in shown
    assert all("warning: rows 2, 7 have the same inputs" in own for own in (shown, printed))
    assert (status, [own[0] for own in office.tickets], office.logins) == (1, subjects, 3)
    assert data_in(tmp_path)[2:5] == [
        ("passed", "Last of the day", "103"),
        ("unknown", "Silent", ""),
        ("passed", "Five", "105"),
    ]


async def test_a_wrong_password_is_tried_once(office, tmp_path):
    status, printed = await file(tmp_path, "abc", COMPUTER_SECRET_OFFICE="not this one")

    assert (status, office.logins, "set-up step 3 of 3" in printed) == (1, 1, True)
    assert "1 failed, 2 not run" in printed


@pytest.mark.release
async def test_a_clusters_worker_signs_in_once_and_leaves_no_browser(office, tmp_path):
    async with cluster(tmp_path, [SECRET]) as (address, _):
        before = processes_with("HOME", tmp_path).keys()
        status, _ = await file(tmp_path, ["One", "Two", "Three"], "--cluster", address)
        await until(lambda: processes_with("HOME", tmp_path).keys() - before, False)

    assert (status, office.logins, sorted(own[2] for own in data_in(tmp_path))) == (
        0,
        1,
        ["101", "102", "103"],
    )


@pytest.mark.release
async def test_a_model_mends_a_step_only_if_asked_and_the_change_waits_for_a_person(office, tmp_path, model):
    def script(turn):
        assert "File it" in turn.text
        turn = yield call("browser_observe")
        turn = yield call("click", target=turn.ref('button "Send"'), expect='"* is saved"')
        yield finish(turn)

    model.follow(script)
    office.button, flow = "Send", tmp_path / "ticket.yaml"
    before = flow.read_text()

    await file(tmp_path, ["One"], **model.environment)
    (ending,) = journal_of(tmp_path / "ticket-results", "ended")
    report = (tmp_path / "ticket-results/report.html").read_text()
    assert (model.turns, ending["outcome"], "<dt>subject<dd>One" in report, "found instead" in report) == (
        [],
        "failed",
        True,
        True,
    )

    _, printed = await file(tmp_path, ["One", "Two"], "--again", "failed", "--mend", **model.environment)
    changes = [
        line for line in (tmp_path / "ticket.yaml.diff").read_text().splitlines()[2:] if line[0] != " "
    ]
    assert changes[1:] == ['-  query: button "File it"', '+  query: button "Send"']
    assert (flow.read_text(), "1 passed, 1 not run" in printed, len(office.tickets)) == (before, True, 1)

    (tmp_path / "ticket.yaml.mended").replace(flow)
    assert (await file(tmp_path, ["One", "Two"], "--resume"))[0] == 0
    assert [own[0] for own in office.tickets] == ["One", "Two"]
