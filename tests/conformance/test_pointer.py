"""computer_click, scroll and drag."""

import pytest

from tests.harness import SLOW, launched

pytestmark = pytest.mark.anyio


def presses(app):
    return [event for event in app["events"] if not event.endswith("hover")]


async def test_a_click_arrives_and_its_reply_shows_the_change(computer, app):
    reply = await computer.call("click", target=await computer.ref("Submit"))

    assert reply.effect == "changed"
    assert '~ text "Submitted 1"' in reply.lines
    assert app["events"] == ["Submit"]


async def test_a_click_on_a_checkbox_is_read_back(computer, app, desktop_kind):
    reply = await computer.call("click", query='checkbox "Subscribe"')

    assert reply.effect == "confirmed"
    # GTK 4's checkbox offers no action.
    route = "accessibility" if desktop_kind == "host" and app.toolkit not in ("page", "gtk4") else "input"
    assert reply.lines[0].endswith(f"via {route}, {reply.result['evidence']}")
    assert app["Subscribe"] is True


@pytest.mark.display
async def test_a_click_by_coordinates_names_what_it_hit(computer, app):
    reply = await computer.do("click", **await computer.centre("Preview"), within=app.window)

    assert reply.result["target"]["name"] == "Preview"
    assert app["events"] == ["Preview"]


@pytest.mark.display
async def test_buttons_counts_and_modifiers_arrive(computer, app):
    await computer.do("click", query='tab "Pads"')

    await computer.do("click", query="Left pad", button="right")
    await computer.do("click", query="Left pad", button="middle", modifiers=["ctrl", "shift"])
    await computer.do("click", query="Right pad", count=2)

    assert [event for event in presses(app) if "release" not in event] == [
        "Left pad press right",
        "Left pad press ctrl+shift+middle",
        *["Right pad press left"] * 2,
        "Right pad double",
    ]


async def test_two_clicks_do_not_make_a_double_click(computer, app):
    await computer.do("click", query='tab "Pads"')

    await computer.do("batch", steps=[{"do": "click", "query": "Left pad"}] * 2)

    assert [event for event in presses(app) if "release" not in event] == ["Left pad press left"] * 2


@pytest.mark.parametrize("path", [["File", "New"], ["File", "Export", "As PDF"]], ids=["menu", "submenu"])
@pytest.mark.display
async def test_a_query_opens_the_menus_on_its_way(computer, app, path):
    reply = await computer.call("click", query=" > ".join(f'menuitem "{name}"' for name in path))

    assert app["events"] == [path[-1]]
    assert (reply.effect in ("unchanged", "unknown"), "do not just repeat it" in reply.text) == (True, True)


async def test_a_menu_can_be_walked_by_refs(computer, app):
    opened = await computer.do("click", query='menuitem "Help"')
    (about,) = [line.split()[1] for line in opened.lines if line.startswith("+") and "About" in line]

    await computer.do("click", target=about)

    assert app["events"] == ["About"]


@pytest.mark.display
async def test_a_missing_menu_item_leaves_no_menu_open(computer, app):
    reply = await computer.call("click", query='menuitem "File" > menuitem "Explode"')

    assert reply.error == ("ELEMENT_NOT_FOUND", "no")
    await computer.do("click", query="Submit")
    assert app["events"] == ["Submit"]


@pytest.mark.parametrize(("tab", "query"), [("Items", "Item 57"), ("Tree", 'row "Person 150 *"')])
@pytest.mark.display
async def test_a_query_reaches_what_is_scrolled_away(computer, app, tab, query, desktop_kind):
    await computer.do("click", query=f'tab "{tab}"')

    reply = await computer.do("click", query=query)

    assert (app["events"], app["People"]) == (([query], None) if tab == "Items" else ([], "Person 150"))
    # That desktop is shared, so a button is pressed in the background, where it lies.
    is_scrolled_to = not (desktop_kind == "host" and app.toolkit != "page" and tab == "Items")
    assert ("lines came into view as the target was scrolled to" in reply.text) == is_scrolled_to
    assert len(reply.lines) < 8


@pytest.mark.display
async def test_scrolling_goes_by_pages_and_back(computer, app):
    await computer.do("click", query='tab "Items"')

    down = await computer.call("scroll", direction="down")
    one_page = app["scrolled"]
    await computer.do("scroll", direction="down", amount=0.5)
    further = app["scrolled"] - one_page
    await computer.do("scroll", direction="up", amount=5, x=300, y=300)
    at_the_top = await computer.call("scroll", direction="up", query="Item 2")

    assert down.effect == "changed"
    assert 450 < one_page < 620
    assert 200 < further < 350
    assert (app["scrolled"], at_the_top.effect) == (0, "unchanged")


async def test_scrolling_with_no_direction_brings_the_target_into_view(computer, app):
    await computer.do("click", query='tab "Items"')

    reply = await computer.call("scroll", target=await computer.ref("Item 60"))

    assert reply.effect == "confirmed"
    assert '"Item 60"' in (await computer.do("observe")).text
    assert app["scrolled"] > 0
    assert app["events"] == []


@pytest.mark.display
async def test_a_drag_ends_on_another_element(computer, app):
    await computer.do("click", query='tab "Pads"')

    await computer.do("drag", query="Left pad", to="Right pad", modifiers=["shift"])

    assert presses(app) == ["Left pad press shift+left", "Left pad release shift+outside"]


async def test_a_drag_by_coordinates_moves_a_slider(computer, app):
    bounds = (await computer.find('slider "Volume"'))["bounds"]
    y = bounds["y"] + bounds["height"] * (3 if app.toolkit == "gtk3" else 2) // 4
    handle, end = (bounds["x"] + bounds["width"] * share // 100 for share in (21, 90))

    reply = await computer.call("drag", x=handle, y=y, to_x=end, to_y=y)

    assert reply.effect == "changed"
    assert 85 < app["Volume"] < 95


@pytest.mark.parametrize(
    ("toolkit", "scale"),
    [("gtk3", 2), *(pytest.param(*case, marks=SLOW) for case in [("gtk4", 2), ("qt", 2), ("qt", 1.25)])],
)
@pytest.mark.display
async def test_a_click_lands_in_an_application_that_is_scaled(computer, toolkit, scale):
    async with launched(computer, toolkit, variables=f"GDK_SCALE={scale} QT_SCALE_FACTOR={scale}") as app:
        await computer.do("click", query='menuitem "File" > menuitem "New"')
        await computer.do("click", query='tab "Items"')
        await computer.do("click", query="Item 3")

        assert app["events"] == ["New", "Item 3"]
