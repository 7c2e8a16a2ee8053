import json
import re
import subprocess
from pathlib import Path
from typing import get_args

import pytest
from mcp_computer_use.model.errors import Code
from mcp_computer_use.model.results import Effect

from tests.agent.scripted import SHOP
from tests.harness import SERVER, connect

FILE = Path(__file__).parents[2] / "skills/computer-mcp-execution/SKILL.md"
SKILL = FILE.read_text()
PRICES = "<table><tr><th>Kind<th>Price<tr><td>Matcha<td>9.50</table>"
PAD = """<canvas id=pad width=200 height=60></canvas><script>
  const pen = Object.assign(pad.getContext("2d"), { font: "18px sans-serif" });
  pen.fillText("Sign here", 20, 35);
  pad.onclick = () => { pen.clearRect(0, 0, 200, 60); pen.fillText("Signed", 20, 35); record("signed") };
</script>"""


def test_it_is_a_page_in_the_agent_skills_format_that_covers_each_effect_and_error():
    _, head, body = SKILL.split("---\n", 2)
    facts = dict(line.split(": ") for line in head.splitlines())

    assert set(facts) <= {"name", "description", "license", "compatibility"}
    assert facts["name"] == FILE.parent.name
    assert 0 < len(facts["description"]) <= 1024
    assert len(body) < 6_000
    assert not [word for word in (*get_args(Code), *get_args(Effect)) if f"`{word}`" not in body]


@pytest.mark.anyio
@pytest.mark.heavy
async def test_its_examples_give_the_lines_that_it_shows(tmp_path, site):
    text = SKILL.replace("https://shop.example/order", site.page(SHOP + PAD + PRICES, "/order"))
    site.page("", "/orders")
    examples = re.findall(r"(?m)^> (\w+) (.*)\n((?:[^>`].*\n)*)", text)
    table = text.partition("## Patterns")[2].partition("## Batch")[0]
    patterns = re.findall("`(.*?)`", "".join(re.findall(r"(?m)^\| (`.*?) \|", table)))

    async with connect(tmp_path, COMPUTER_VISION_ENABLED="1", COMPUTER_ENABLE_EVALUATE="1") as computer:
        for tool, arguments, lines in examples:
            reply = await computer.call(tool.removeprefix("computer_"), **json.loads(arguments))
            assert set(lines.splitlines()) <= set(reply.lines)
            assert reply.is_error == ("sent: " in lines)
        await computer.do("set_value", query="Gift wrap", value=False)
        (tmp_path / "report.pdf").touch()
        await computer.do("browser_evaluate", script="fetch('/orders', {method: 'POST'}).then(() => {})")
        for pattern in patterns:
            await computer.do("verify", that=pattern)

    assert (len(examples), len(patterns)) == (8, 10)
    assert site.events == [["Zoë", "Sencha", True], "signed"]


def test_it_is_installed_from_the_package_and_an_edited_copy_is_kept(tmp_path):
    def install(*flags):
        return subprocess.run(
            [SERVER, "skill", "install", tmp_path / "my skills", *flags], cwd=tmp_path
        ).returncode

    copy = tmp_path / "my skills/computer-mcp-execution/SKILL.md"

    assert (install(), install(), copy.read_text()) == (0, 0, SKILL)
    copy.write_text("mine")
    assert (install(), copy.read_text()) == (1, "mine")
    assert (install("--force"), copy.read_text()) == (0, SKILL)
