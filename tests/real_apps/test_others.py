import os

import anyio
import pytest

pytestmark = pytest.mark.anyio


async def test_galculator_multiplies(computer):
    await computer.do("launch", app="Galculator")
    await computer.do("batch", steps=[{"do": "click", "query": f'button "{key}"'} for key in "112*34"])

    reply = await computer.call("click", query='button "="', expect='textbox = "3808"')

    assert reply.effect == "confirmed"
    await computer.do("key", keys="ctrl+c")
    assert (await computer.do("clipboard")).result["clipboard"] == "3808"


async def test_a_window_with_no_tree_says_so_and_takes_real_keys(computer):
    text = "héllo " + "".join(map(chr, range(0x4E00, 0x4E40)))
    pipe = computer.home / "pipe"
    os.mkfifo(pipe)
    launched = await computer.do("launch", app="XTerm")

    typed = await computer.call("type", text=f"echo {text} > {pipe}", submit=True)

    assert launched.lines[-1].startswith("empty: it offers no accessibility tree")
    assert typed.effect == "unknown"
    assert await anyio.Path(pipe).read_text() == f"{text}\n"
    assert (await computer.call("verify", that="button gone")).error == ("CONDITION_FAILED", "no")


@pytest.mark.parametrize("program", ["gtk3-widget-factory", "gtk4-widget-factory"])
async def test_a_widget_factory_is_read_without_class_names_and_changes_page(computer, program):
    launched = await computer.do("launch", app=program)
    elements = launched.result["observations"][0]["elements"]
    (switch,) = [element["ref"] for element in elements if element.get("name") == "Page 2"]

    reply = await computer.call("click", target=switch, expect='button "togglebutton" gone')

    assert reply.effect == "confirmed"
    assert launched.text.count('button "togglebutton"') == 4
    assert not [element for element in elements if element.get("name", "").startswith("Gtk")]
