"""computer_action, on elements and on windows."""

import pytest

from tests.harness import on_the_desktop, until

pytestmark = pytest.mark.anyio

BORDERS = 4


@pytest.mark.display
async def test_hover_moves_the_pointer_without_a_click(computer, app):
    await computer.do("click", query='tab "Pads"')

    await computer.do("action", action="hover", query="Right pad")

    # The pointer may have been resting on the other pad.
    assert [event for event in app["events"] if event != "Left pad hover"] == ["Right pad hover"]


@pytest.mark.display
async def test_focus_decides_where_keys_go(computer, app):
    reply = await computer.call("action", action="focus", target=await computer.ref('textbox "Code"'))
    await computer.do("key", keys="7")

    assert (reply.effect, app["Code"]) == ("confirmed", "7")


async def test_a_tree_expands_and_collapses(computer, app):
    await computer.do("click", query='tab "Tree"')
    vegetables = await computer.ref('treeitem "Vegetables"')

    expanded = await computer.call("action", action="expand", query="Fruit")
    assert (expanded.effect, app["expanded"]) == ("confirmed", True)

    await computer.do("click", query='treeitem "Fruit" > treeitem "Pear"')
    assert app["Produce"] == "Pear"
    await computer.do("click", target=vegetables)
    assert app["Produce"] == "Vegetables"

    collapsed = await computer.call("action", action="collapse", query="Fruit")
    assert (collapsed.effect, app["expanded"]) == ("confirmed", False)


@pytest.mark.parametrize(("name", "second"), [("Country", "Germany"), ("City", "Parma")])
@pytest.mark.display
async def test_a_combo_box_expands_and_its_option_is_clicked(computer, app, name, second):
    reply = await computer.call("action", action="expand", query=name)
    assert reply.effect == "confirmed"
    options = [line.split()[1] for line in reply.lines if line.startswith("+") and " option" in line]

    await computer.do("click", target=options[1])

    assert (len(options), app[name]) == (3, second)


@pytest.mark.display
async def test_menu_opens_the_context_menu(computer, app):
    reply = await computer.call("action", action="menu", **await computer.centre("Idle"))
    assert reply.effect == "changed"
    assert 'menuitem "Pin"' in reply.text

    await computer.do("click", query="Pin")

    assert app["events"] == ["Pin"]


@on_the_desktop
async def test_a_fields_own_menu_is_seen_and_used(computer, app):
    await computer.do("set_value", query="Name", value="Ada")
    await computer.do("action", action="menu", query="Name", expect='menuitem "Select All*"')

    await computer.do("click", query='menuitem "Select All*"', expect='menuitem "Select All*" gone')
    await computer.do("type", query="Name", text="x")

    assert app["Name"] == "x"


@on_the_desktop
async def test_a_query_after_a_picture_of_the_desktop_goes_to_the_window_before_it(computer, app):
    await computer.do("screenshot", within="desktop")

    await computer.do("click", query="Submit", expect='text "Submitted 1"')

    assert app["events"] == ["Submit"]


async def test_an_action_that_the_element_names_is_performed(computer, app):
    name = (await computer.find("Submit"))["actions"][0]

    reply = await computer.call("action", action=name, query="Submit", expect='text "Submitted 1"')
    unknown = await computer.call("action", action="explode", query="Submit")

    assert (reply.effect, reply.result["route"]) == ("confirmed", app.routes["named"])
    assert unknown.error == ("INVALID_ARGUMENT", "no")
    assert name in unknown.lines[2]
    assert app["events"] == ["Submit"]


@pytest.mark.display
async def test_a_window_is_moved_and_clicks_follow_it(computer, app):
    reply = await computer.call("action", action="move", bounds="100, 60, 900, 750")

    assert reply.effect == "confirmed"
    # The compositor has the new size before the application does.
    await until(lambda: app["size"] == [900, 750])
    await computer.do("click", query="Submit")
    assert app["events"] == ["Submit"]


@on_the_desktop
@pytest.mark.display
async def test_a_window_is_maximized_minimized_and_restored(computer, app, pytestconfig):
    (desktop,) = (await computer.do("observe", within="desktop")).result["observations"]
    # Sway's bounds are not in an application's units.
    whole = 1440 if pytestconfig.getoption("sway") else desktop["scope"]["bounds"]["width"]
    for action, width in [("maximize", whole), ("minimize", whole), ("activate", whole), ("restore", 760)]:
        reply = await computer.call("action", action=action, within=app.window)

        assert reply.effect == "confirmed"
        await until(lambda width=width: abs(app["size"][0] - width) <= BORDERS)


@on_the_desktop
async def test_a_minimized_window_says_so_and_comes_back_for_a_click(computer, app):
    await computer.do("action", action="minimize")

    assert "empty: it is minimized" in (await computer.do("observe")).text
    await computer.do("click", query="Submit")
    assert app["events"] == ["Submit"]


@pytest.mark.display
async def test_a_window_is_closed(computer, app):
    reply = await computer.call("action", action="close", target=app.window)

    assert reply.effect == "confirmed"
    assert reply.lines[1] == f'- {app.window} "Order form" closed'
    if app.toolkit == "page":
        assert app.window not in (await computer.do("browser_pages")).text
    else:
        await until(app.has_ended)
