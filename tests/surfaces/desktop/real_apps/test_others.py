import os
import re

import anyio
import pytest
from mcp_computer_use.surfaces.browser.lifecycle.programs import find_program
from mcp_computer_use.system.settings import Settings

from tests.harness import PATIENCE_MS
from tests.installing import installed

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]


async def test_galculator_multiplies(computer):
    await computer.do("launch", app="Galculator")
    await computer.do("batch", steps=[{"do": "click", "query": f'button "{key}"'} for key in "112*34"])

    reply = await computer.call("click", query='button "="', expect='textbox = "3808"')

    assert reply.effect == "confirmed"
    await computer.do("key", keys="ctrl+c")
    assert (await computer.do("clipboard")).result["clipboard"] == "3808"
    # It drops a key that it had in the last 100 ms.
    await computer.do("key", keys="escape")
    await computer.do("type", text="110022", expect='textbox = "110022"')


async def test_a_window_with_no_tree_says_so_and_takes_real_keys(computer):
    text = "héllo " + "".join(map(chr, range(0x4E00, 0x4E40)))
    pipe = computer.home / "pipe"
    os.mkfifo(pipe)
    launched = await computer.do("launch", app="XTerm")

    typed = await computer.call("type", text=f"echo {text} > {pipe}", submit=True)

    assert launched.lines[-1].startswith("empty: it offers no accessibility tree, so only its pixels")
    assert (typed.effect, "computer_screenshot" in launched.text) == ("changed", True)
    assert await anyio.Path(pipe).read_text() == f"{text}\n"
    assert "next: it shows no elements; go by its pixels" in (await computer.call("click", query="OK")).text
    assert (await computer.call("verify", that="button gone")).error == ("CONDITION_FAILED", "no")


async def test_chromium_as_a_window_is_woken_and_used(computer, site):
    page = site.page("""<label>Who <input id="who"></label><button onclick="record(who.value)">Go</button>""")
    # Its own traffic goes to a proxy that is not there.
    flags = "--no-sandbox --no-first-run --password-store=basic --proxy-server=127.0.0.1:0"
    command = f"{find_program(Settings())} {flags} --user-data-dir={computer.home}/profile --app={page}"
    with installed(computer.home, "Web", command.split(), []):
        await computer.do("launch", app="Web", expect='button "Go"', timeout_ms=PATIENCE_MS)

    await computer.do("set_value", query="Who", value="Ada 世")
    await computer.do("click", query="Go")

    site.await_event("Ada 世")


@pytest.mark.parametrize("program", ["gtk3-widget-factory", "gtk4-widget-factory"])
async def test_a_widget_factory_is_read_without_class_names_and_changes_page(computer, program):
    launched = await computer.do("launch", app=program)
    elements = launched.result["observations"][0]["elements"]
    (switch,) = [element["ref"] for element in elements if element.get("name") == "Page 2"]

    reply = await computer.call("click", target=switch, expect='button "togglebutton" gone')

    assert reply.effect == "confirmed"
    assert [element.get("name") for element in elements].count("togglebutton") == 4
    assert not [element for element in elements if element.get("name", "").startswith("Gtk")]
    if program.startswith("gtk3"):
        # A box in a table is shown though it is not ticked.
        assert re.search(r'row "Otto \| chaotic"\n +ui_\d+ cell (unchecked|mixed)', launched.text)


async def test_an_application_is_not_taken_for_a_running_one_of_the_same_name(computer):
    for program in ("gtk3-widget-factory", "gtk4-widget-factory"):
        await computer.do("launch", app=program)

    assert len((await computer.do("windows")).result["windows"]) == 2
