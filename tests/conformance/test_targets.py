"""What all actions share: each way of saying where, `within`, `expect` and `timeout_ms`."""

import pytest

from tests.harness import PATIENCE_MS

pytestmark = pytest.mark.anyio

# In order, since each starts from the last one's result: a tool, a place, its own arguments, its proof.
STEPS = [
    ("click", 'button "Submit"', {}, 'text "Submitted 1"'),
    ("set_value", 'textbox "Name"', {"value": "Ada"}, 'textbox "Name" = "Ada"'),
    ("type", 'textbox "Code"', {"text": "12"}, 'textbox "Code" = "12"'),
    ("key", 'textbox "Notes"', {"keys": "x y"}, 'textbox "Notes" = "xy"'),
    ("select_text", 'textbox "Name"', {"text": "da"}, 'textbox "Name" selection="da"'),
    ("action", 'combobox "Country"', {"action": "expand"}, 'option "Japan"'),
    ("click", 'option "Japan"', {}, 'combobox "Country" = "Japan"'),
    ("drag", 'slider "Volume"', {"to": 'button "Submit"'}, 'slider "Volume" = "20" gone'),
    ("click", 'tab "Items"', {}, 'button "Item 9"'),
]


@pytest.mark.parametrize("way", ["target", "query", "point"])
async def test_every_action_takes_every_way_of_saying_where(computer, app, way, on_wayland):
    # The browser draws a drop-down's list outside the page, and GTK on Wayland does not say where.
    list_has_no_place = app.toolkit == "page" or (app.toolkit != "qt" and on_wayland)

    async def act(tool, query, **arguments):
        if way == "point" and not (list_has_no_place and query == 'option "Japan"'):
            arguments |= await computer.centre(query)
        else:
            arguments |= {"query": query} if way == "query" else {"target": await computer.ref(query)}
        return await computer.call(tool, within=app.window, **arguments)

    for tool, query, arguments, proof in STEPS:
        reply = await act(tool, query, expect=proof, timeout_ms=PATIENCE_MS, **arguments)

        assert reply.effect == "confirmed"
        assert "notes" not in reply.result
    scrolled = await act("scroll", 'button "Item 9"', direction="down", expect="Nothing", timeout_ms=0)

    state = app.ask("state")
    assert scrolled.error == ("CONDITION_FAILED", "yes")
    assert [state[name] for name in ("Name", "Code", "Notes", "Country")] == ["Ada", "12", "xy", "Japan"]
    assert (state["events"], state["Volume"] != 20, state["scrolled"] > 0) == (["Submit"], True, True)
