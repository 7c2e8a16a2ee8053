"""The runner of `benchmarks/tasks`, on a task that needs only Mousepad."""

import json
import re

import pytest

from benchmarks.tasks import recordings
from benchmarks.tasks.__main__ import main
from benchmarks.tasks.task import TASKS, Home, Task
from tests.agent.scripted import call, finish

pytestmark = pytest.mark.heavy


@pytest.fixture(autouse=True)
def greeting(monkeypatch):
    def prepare(home):
        file = home.write("note.txt", "")
        return Task(f"Save hello in {file}", lambda: file.read_text().strip(), "hello")

    monkeypatch.setitem(TASKS, "greet", prepare)


def test_an_agent_that_only_says_that_it_is_done_has_failed(model, monkeypatch, capsys):
    def script(turn):
        yield call("launch", app="Mousepad", open="note.txt")
        turn = yield call("type", query="textbox", text="hello", expect='textbox = "hello"')
        yield finish(turn)

    model.follow(script)
    for name, value in model.environment.items():
        monkeypatch.setenv(name, value)

    assert main(["greet"]) == 1
    out, err = capsys.readouterr()
    assert re.search(r"\| greet \| no \| [1-9]\d* \| [1-9][\d,]+ \|\n", out)
    assert "found  ''" in err


@pytest.mark.release
def test_a_shell_agents_calls_are_counted_and_can_be_made_again_without_it(tmp_path, capfd, monkeypatch):
    monkeypatch.setattr(recordings, "FOLDER", tmp_path)
    calls = [
        "launch app=Mousepad open=$(cut -d ' ' -f 4)",
        "type query=textbox text=hello",
        "key keys=ctrl+s 'expect=window \"/*note.txt*\"'",
    ]
    agent = " && ".join(f"mcp-computer-use call {each}" for each in calls)

    assert main(["greet", "--agent", agent, "--record", "--transcripts", str(tmp_path)]) == 0
    out, replies = capfd.readouterr()
    assert f"| greet | yes | 3 | {len(replies.encode()):,} |\n" in out
    assert "$ call type query=textbox text=hello\nconfirmed" in (tmp_path / "greet.txt").read_text()
    assert main(["greet", "--replay"]) == 0


@pytest.mark.parametrize(
    ("reply", "query"),
    [
        ('web_7 button "Go"\nweb_8 button "Go"', "web_8"),
        ('button web_7 "Go", "Stop", web_9 "Go"', "web_9"),
        ('navigation "Site": 9 lines as before', 'button "Go"'),
    ],
)
def test_a_recorded_ref_is_found_by_its_line_and_its_place_among_twins(tmp_path, reply, query):
    recorded = recordings.Recorded("click", {"target": "web_2"}, {"web_2": ('button "Go"', 0, 1)})
    places = recordings.Places(Home(tmp_path, None), Task("", list, None))

    *_, arguments = recorded.words([recordings.Call([], reply)], places)

    assert json.loads(arguments) == {"query": query}
