"""Whole tasks through the command, each checked in the application."""

import json
import os
import pty
import re
import signal
import subprocess
from pathlib import Path

import pytest

from tests.agent.conftest import Bench
from tests.agent.scripted import KEY, REASONING, SHOP, call, finish, never
from tests.harness import SERVER, bare_environment, connect, pid_of, processes_with, until
from tests.surfaces.pixels.board import decoded, middle_of

pytestmark = pytest.mark.heavy

LINE = "Grüße: héllo 世界 🙂"
BOARD = (Path(__file__).parents[1] / "site/drawn.html").read_text()


def start(home, model, *arguments, stdin=subprocess.DEVNULL, **variables):
    environment = bare_environment(home, **model.environment | variables)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([SERVER, "agent", *arguments], env=environment, cwd=home, stdin=stdin, **pipes)


def perform(*how, **variables):
    process = start(*how, **variables)
    out, err = process.communicate()
    print(err, out)
    return process.returncode, out, err


def test_it_saves_a_line_in_a_real_editor(tmp_path, model):
    file = tmp_path / "notes.txt"

    def script(turn):
        assert (turn.phase, "computer_click" in turn.tools) == ("discover", False)
        turn = yield call("launch", app="Mousepad", note=f"the file is {file}")
        assert KEY not in processes_with("HOME", tmp_path)[pid_of("mousepad", tmp_path)].values()
        turn = yield call("type", target=turn.ref("textbox"), text=LINE, progress="typed; not saved")
        assert "typed; not saved" in turn.section("Your progress")
        turn = yield call("click", query='menuitem "File" > menuitem "Save As"', expect='dialog "Save As"')
        path = turn.section("Your notes").partition("the file is ")[2].strip('"')
        fill = {
            "do": "set_value",
            "target": turn.ref('textbox "Name'),
            "value": path,
            "expect": 'button "Save" enabled',
        }
        turn = yield call(
            "batch", steps=[fill, {"do": "click", "query": "Save", "expect": 'window "*notes.txt*"'}]
        )
        yield finish(turn, "Saved.")

    model.follow(script)
    status, out, err = perform(tmp_path, model, f"Write {LINE} and save it")

    assert (status, file.read_text().rstrip("\n")) == (0, LINE)
    assert out.startswith("\ndone: Saved.\n")
    assert all(
        word in out for word in ('window "*notes.txt*"', "typed; not saved", "observation ", "5 calls")
    )
    assert f'~ ui_7 textbox = "{LINE}"' in err
    assert {turn.authorization for turn in model.turns} == {f"Bearer {KEY}"}
    assert max(len(turn.tools) for turn in model.turns) <= 11
    assert not processes_with("HOME", tmp_path)


@pytest.mark.release
def test_it_starts_the_browser_for_a_task_with_an_address_and_reports_as_json(tmp_path, model, site):
    def script(turn):
        turn = yield call("browser_navigate", url=turn.text.split()[6])
        assert turn.text.count('textbox "Name"') == 1
        turn = yield call(
            "set_value", target=turn.ref('textbox "Name"'), value="Zoë", note=f"{KEY} {'QUJj' * 99}"
        )
        turn = yield call("click", target=turn.ref('button "Order"'))
        turn = yield call("verify", that=turn.section("The screen now").splitlines()[-1][2:])
        yield finish(turn)

    model.follow(script)
    status, out, err = perform(tmp_path, model, "--json", f"Order tea for Zoë {site.page(SHOP)}")
    state = json.loads(out)

    assert (status, state["status"], site.events) == (0, "done", [["Zoë", "Assam", False]])
    assert [each["condition"] for each in state["evidence"] if each["is_cited"]] == [
        'text "Ordered Assam for Zoë"'
    ]
    assert [step["outcome"] for step in state["steps"]] == [
        "confirmed",
        "confirmed",
        "changed",
        "confirmed",
        "done",
    ]
    assert state["context"]["largest"] == sum(state["context"]["parts"].values()) > 0
    assert state["telemetry"]["model_calls"] == 5
    assert not [word for word in (KEY, REASONING, "Bearer", "QUJjQUJj") if word in out + err]
    assert not [turn for turn in model.turns if REASONING in json.dumps(turn.body) or turn.pictures]


@pytest.mark.release
def test_it_works_a_canvas_by_its_picture_and_its_text_and_sees_only_the_latest(tmp_path, model, site):
    def script(turn):
        turn = yield call("browser_navigate", url=site.page(BOARD))
        turn = yield call("click", **middle_of(decoded(turn.pictures[0])))
        turn = yield call("verify", that='text "Ready"')
        turn = yield finish(turn)
        assert "held before" in turn.text
        turn = yield call("locate", description="Start")
        turn = yield call("click", target=turn.ref('text "Start"'))
        turn = yield call("verify", that='text "Started 1"')
        yield finish(turn)

    model.follow(script)
    status, out, err = perform(
        tmp_path,
        model,
        "--json",
        "--surface",
        "browser",
        "Start",
        AGENT_MODEL_SUPPORTS_VISION="1",
        COMPUTER_VISION_ENABLED="",
    )

    assert (status, site.events) == (0, ["target", "Start"])
    assert [len(turn.pictures) for turn in model.turns] == [0] + [1] * 7
    assert model.turns[-1].pictures != model.turns[1].pictures
    assert "iVBORw0KGgo" not in out + err


@pytest.mark.anyio
async def test_ctrl_c_ends_it_with_its_report_and_leaves_nothing(tmp_path, model):
    def script(_):
        yield call("observe", within="Mock form")
        yield never

    model.follow(script)
    process = start(tmp_path, model, "Wait", COMPUTER_DESKTOP="mock")
    await until(lambda: len(model.turns) == 2)

    process.send_signal(signal.SIGINT)
    out, err = process.communicate()

    assert (process.returncode, out.split()[0], "Traceback" in err) == (130, "stopped:", False)
    assert not processes_with("HOME", tmp_path)


def test_a_server_that_dies_ends_the_run_with_a_report(tmp_path, model):
    def script(_):
        (server,) = [
            pid for pid, env in processes_with("HOME", tmp_path).items() if "COMPUTER_TOOL_PROFILE" in env
        ]
        os.kill(server, signal.SIGKILL)
        yield call("click", query="Submit", within="Mock form")

    model.follow(script)
    status, out, err = perform(tmp_path, model, "Go", COMPUTER_DESKTOP="mock")

    assert (status, "Traceback" in err) == (1, False)
    assert out.startswith("\nfailed: the server has gone")


def test_the_person_at_the_terminal_is_asked_and_a_models_text_cannot_steer_it(tmp_path, model):
    def script(_):
        yield call("click", query="Submit", within="Mock form")
        yield call("give_up", reason="\x1b[2Jno \x9b way")

    model.follow(script)
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"y\n")
    status, out, err = perform(
        tmp_path, model, "Go", stdin=terminal, COMPUTER_DESKTOP="mock", COMPUTER_CONFIRM="Submit"
    )
    os.close(keyboard)
    os.close(terminal)

    assert 'Allow the agent to use button "Submit"' in err
    assert '~ text "Submitted 1"' in err
    assert (status, out.splitlines()[1]) == (1, r"gave up: \x1b[2Jno \x9b way")


@pytest.mark.parametrize(
    ("task", "variables", "cause"),
    [
        (" ", {}, "the task is empty"),
        ("Go", {"AGENT_MODEL_NAME": ""}, "there is no AGENT_MODEL_NAME"),
        ("Go", {"AGENT_MODEL_BASE_URL": "http://models.example/v1"}, "HTTPS is required"),
        ("Go", {"AGENT_MODEL_API_KEY": "two words"}, "AGENT_MODEL_API_KEY: a key is"),
    ],
)
def test_a_wrong_start_names_its_cause_and_asks_no_model(tmp_path, model, task, variables, cause):
    status, out, err = perform(tmp_path, model, task, **variables)

    assert (status, out, model.turns) == (2, "", [])
    assert cause in err
    assert "two words" not in err


@pytest.mark.anyio
async def test_one_task_takes_a_figure_from_a_page_into_a_window(tmp_path, model, site):
    def script(_):
        first = yield call("browser_navigate", url=site.page("<h1>Customer 4711</h1>"))
        assert {"computer_launch", "browser_navigate"} <= {*first.tools}
        number = re.search(r"Customer (\d+)", first.section("The screen now"))[1]
        turn = yield call("observe", within="Mock form")
        turn = yield call("set_value", query="Name", value=number, expect=f'textbox "Name" = "{number}"')
        yield finish(turn)

    async with connect(tmp_path, "mock") as server:
        state = await Bench(server, model, surface="both").run(script)

        assert state.status == "done", state.conclusion
        await server.do("verify", that='textbox "Name" = "4711"', within="Mock form")
