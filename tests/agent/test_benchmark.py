"""The runner of `benchmarks/tasks`, on a task that needs only Mousepad."""

import re

import pytest

from benchmarks.tasks.__main__ import attempt
from benchmarks.tasks.task import TASKS, Task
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

    assert not attempt("greet", None, None)
    out, err = capsys.readouterr()
    assert re.fullmatch(r"\| greet \| no \| [1-9]\d* \| [1-9][\d,]+ \|\n", out)
    assert "found  ''" in err


def test_a_shell_agents_calls_and_their_bytes_are_counted(tmp_path, capfd):
    calls = [
        "launch app=Mousepad open=$(cut -d ' ' -f 4)",
        "type query=textbox text=hello",
        "key keys=ctrl+s 'expect=window \"/*note.txt*\"'",
    ]
    agent = " && ".join(f"mcp-computer-use call {each}" for each in calls)

    assert attempt("greet", agent, tmp_path)
    out, replies = capfd.readouterr()
    assert out == f"| greet | yes | 3 | {len(replies.encode()):,} |\n"
    assert "$ call type query=textbox text=hello\nconfirmed" in (tmp_path / "greet.txt").read_text()
