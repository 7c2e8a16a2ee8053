"""The Python API, as a script uses it."""

import io
import re
import subprocess
import sys
from pathlib import Path

import pytest
from mcp_computer_use import Computer, ComputerError, render
from PIL import Image

from tests.harness import bare_environment, processes_with, until

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

DOCS = Path(__file__).parents[2] / "docs/programs.md"
FORM = """<label>Name <input id=who></label>
<button onclick="record(who.value); note.innerText = 'Sent'">Send</button>
<button onclick="record('deleted')">Delete</button><p id=note></p>
<div style="height: 3000px"></div><p>End</p>"""


async def test_the_example_of_the_docs_saves_a_file_and_leaves_nothing_running(tmp_path):
    (script,) = re.findall(r"```python\n(.*?)```", DOCS.read_text(), re.S)

    subprocess.run(
        [sys.executable, "-W", "error", "-c", script],
        env=bare_environment(tmp_path),
        cwd=tmp_path,
        check=True,
    )

    assert (tmp_path / "notes.txt").read_text() == "Dear Ada"
    await until(lambda: processes_with("HOME", tmp_path), False)


async def test_each_method_works_on_a_page_and_a_failure_is_raised(site, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    questions = []

    async def ask(question):
        questions.append(question)
        return False

    async with Computer(tool_profile="browser", confirm=["Delete", "Pay*"], ask=ask) as computer:
        await computer.navigate(site.page(FORM))
        await computer.set_value("Name", "Ad")
        await computer.type("a", query="Name")
        await computer.key("shift+l")
        (send,) = (await computer.resolve("Send")).matches.exact
        clicked = await computer.click(send.ref, expect='text "Sent"')
        await computer.batch([{"do": "click", "query": "Send"}])
        with pytest.raises(ComputerError) as refused:
            await computer.click("Delete")
        await computer.scroll("End")

        assert 'text "End"' in render(await computer.observe())
        assert (await computer.read()).endswith("End")
        assert Image.open(io.BytesIO(await computer.screenshot())).size == (1280, 720)
        assert (await computer.wait("Sent")).effect == (await computer.verify("Sent")).effect == "confirmed"
        with pytest.raises(ComputerError, match="there is no tool 'launch'"):
            await computer.launch("Mousepad")

    assert (clicked.effect, site.events) == ("confirmed", ["AdaL"] * 2)
    assert (refused.value.code, refused.value.sent, len(questions)) == ("POLICY_DENIED", "no", 1)


@pytest.mark.parametrize("settings", [{"desktop": "mine"}, {"read_onyl": True}])
def test_a_wrong_setting_is_refused_by_name(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        Computer(**settings)
