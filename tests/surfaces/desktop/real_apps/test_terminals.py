import os

import anyio
import pytest

from tests.harness import PATIENCE_MS, sweep

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]


async def open_terminal(computer, name):
    await computer.do("launch", app=name, expect='textbox = "*$"', timeout_ms=PATIENCE_MS)


@pytest.fixture(autouse=True)
def prompt(tmp_path):
    (tmp_path / ".bashrc").write_text("PS1='$ '")


@pytest.mark.parametrize("name", sweep("LXTerminal", "Konsole"))
async def test_the_screen_is_observed_and_a_commands_end_is_waited_for(computer, name):
    os.mkfifo(pipe := computer.home / "pipe")
    await open_terminal(computer, name)

    await computer.do("type", text=f"seq 1001 1200; cat {pipe}", submit=True, expect='text "1200"')
    await computer.do("wait", until="textbox busy")
    await anyio.Path(pipe).write_text("the end\n")
    await computer.do("wait", until="textbox not busy", timeout_ms=PATIENCE_MS)
    await computer.do("wait", until='textbox = "*$"')

    lines = (await computer.do("observe")).result["observations"][0]["elements"]
    assert [line["name"] for line in lines if line["role"] == "text"][-3:] == ["1200", "the end", "$"]
    assert (await computer.call("verify", that='text "1002" gone')).is_error
    read = (await computer.do("read")).result["content"]
    if name == "Konsole":
        assert read["text"].split("\n")[1:] == [*map(str, range(1001, 1201)), "the end", "$"]
    else:
        assert ("1002" in read["text"], "not its scrollback" in read["note"]) == (False, True)


async def test_what_was_seen_on_the_screen_can_be_gone_from_it(computer):
    await open_terminal(computer, "LXTerminal")
    await computer.do("type", text="seq 1001 1200", submit=True, expect='text "1199"')

    cleared = await computer.do("type", text="clear", submit=True, expect='text "1199" gone')

    assert cleared.effect == "confirmed"


async def test_what_has_scrolled_out_of_a_terminal_is_not_denied(computer):
    await open_terminal(computer, "LXTerminal")
    await computer.do("type", text="seq 1001 1200", submit=True, expect='textbox = "*1199*"')

    absent = await computer.call("verify", that='textbox = "*1002*" gone')
    cleared = await computer.do("type", text="clear", submit=True, expect='textbox = "*1199*" gone')

    assert (absent.error, cleared.effect) == (("CONDITION_FAILED", "no"), "confirmed")
