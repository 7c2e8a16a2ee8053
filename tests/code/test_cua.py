"""Each method of `cua`, on a real application and a real page."""

import json

import pytest
from mcp_computer_use.cli.demo import LINE

from tests.code.coder import coding
from tests.harness import connect
from tests.site.order_form import started

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

on_the_desktop = pytest.mark.parametrize("app", ["gtk3"], indirect=True)


@pytest.fixture(scope="module")
async def coder(anyio_backend, tmp_path_factory):
    async with coding(connect, tmp_path_factory.mktemp("home")) as coder:
        yield coder


@pytest.fixture(params=["gtk3", "page"])
async def app(coder, request):
    async with started(coder, request.param) as app:
        getter = f'getTab("{app.window}")' if app.toolkit == "page" else 'getApp("Order form")'
        app.first = await coder.run(f"const app = await cua.{getter}")
        yield app


def presses(app):
    return [event for event in app["events"] if "release" not in event and "hover" not in event]


async def test_one_cell_does_the_editor_task_of_the_demo(coder):
    file = coder.home / "notes.txt"

    reply = await coder.run(f"""
        const editor = await cua.getApp("Mousepad");
        await editor.typeText({json.dumps(LINE)});
        await editor.click('menuitem "File" > menuitem "Save As"', {{expect: 'dialog "Save As"'}});
        await editor.setValue('textbox "Name"', "{file}", {{expect: 'button "Save" not disabled'}});
        await editor.click('button "Save"', {{expect: 'window "*notes.txt*"'}});
        await editor.hotkey(["ctrl", "q"]);
    """)

    assert file.read_text().rstrip("\n") == LINE
    assert sum(line.startswith("confirmed: ") for line in reply.lines) == 4


async def test_the_state_is_whole_at_first_and_then_only_what_has_changed(coder, app):
    app.ask("fill", "Name", "Ada")
    await coder.run("""await app.waitFor('textbox "Name" = "Ada"')""")

    changes = await coder.run("await app.getAXState()")
    quiet = await coder.run("const whole = await app.getAXState({forceFull: true, emit: false})")
    few, shallow, short = [
        await coder.value(f"app.getAXState({{forceFull: true, emit: false, {option}}})")
        for option in ("maxElements: 3", "maxDepth: 1", "maxTextChars: 500")
    ]

    whole = await coder.value("whole")
    assert all('button "Submit"' in text for text in (app.first.text, whole))
    assert ('= "Ada"' in changes.text, "Submit" in changes.text, "Submit" in quiet.text) == (
        True,
        False,
        False,
    )
    assert few.splitlines()[:4] == whole.splitlines()[:4]
    assert few.splitlines()[4].startswith("more: ")
    assert ("\n  " in whole, "\n  " in shallow) == (True, False)
    assert len(short) < 700 < len(whole)
    assert app.window in await coder.value("cua.getState()")


async def test_a_target_is_a_ref_its_number_a_pattern_or_a_point_of_the_screenshot(coder, app):
    ref, point = await coder.ref("Submit"), await coder.centre("Preview")

    reply = await coder.run(f"""
        await app.click("{ref}");
        await app.click({ref.partition("_")[2]});
        await app.click('button "Submit"');
        await app.getAXStateAndScreenshot();
        await app.getScreenshot({{emit: false}});
        await app.click({json.dumps(point)});
    """)

    assert app["events"] == ["Submit"] * 3 + ["Preview"]
    assert [block.mime_type for block in reply.blocks] == ["image/png"]


async def test_buttons_counts_modifiers_drags_and_scrolls_arrive(coder, app):
    await coder.run("""await app.click('tab "Pads"')""")
    left, right = await coder.centre("Left pad"), await coder.centre("Right pad")

    await coder.run(f"""
        await app.rightClick("Left pad");
        await app.click("Left pad", {{button: "middle", key: "ctrl+shift"}});
        await app.doubleClick("Right pad");
        await app.drag({{fromX: {left["x"]}, fromY: {left["y"]}, toX: {right["x"]}, toY: {right["y"]}}});
        await app.click('tab "Items"');
        await app.scroll("Item 2", {{direction: "down", amount: 5}});
    """)

    assert presses(app) == [
        *["Left pad press right", "Left pad press ctrl+shift+middle"],
        *["Right pad press left", "Right pad press left", "Right pad double", "Left pad press left"],
    ]
    assert app["events"].count("Left pad release outside") == 1
    assert 200 < app["scrolled"] < 350


async def test_text_is_set_selected_typed_pasted_and_read(coder, app):
    await coder.run("""
        await app.setValue("Notes", "one two one three");
        await app.selectText("Notes", "one", {prefix: "two "});
        await app.typeText("1");
        await app.selectText("Notes", "one", {selection: "cursor_after"});
        await app.paste(" 世界");
        await app.pressKey("a", {modifiers: ["shift"]});
        await app.setValue('textbox "Name"', "old");
        await app.performSecondaryAction('textbox "Name"', "focus");
        await app.hotkey(["ctrl", "a"]);
        await app.pressKey("Delete");
    """)

    assert (app["Notes"], app["Name"]) == ("one 世界A two 1 three", "")
    assert await coder.value('app.read("Notes")') == app["Notes"]


async def test_an_error_carries_its_facts_and_ends_the_cell_unless_it_is_caught(coder, app):
    caught = await coder.value("""app.setValue("Code", "123456").catch(error => ({...error}))""")
    reply = await coder.js("""await app.click("Submit");
        await app.click("Sumbit", {timeoutMs: 0});
        await app.click("Preview")""")

    assert (caught["code"], caught["sent"]) == ("VALUE_MISMATCH", "yes")
    assert caught["reason"].endswith('holds "1234", not "123456"')
    assert caught["next"]
    assert reply.error == ("ELEMENT_NOT_FOUND", "yes")
    assert "line 2: " in reply.lines[0]
    assert app["events"] == ["Submit"]


@on_the_desktop
async def test_the_desktop_takes_real_input_at_points_of_its_screenshot(coder, app):
    corner = app.launch.result["observations"][0]["scope"]["bounds"]

    async def on_screen(query):
        # The desktop is 900 pixels high, and its picture 768.
        centre = await coder.centre(query)
        return json.dumps({axis: (corner[axis] + at) * 768 // 900 for axis, at in centre.items()})

    name = await on_screen('textbox "Name"')
    await coder.run("""await app.click('tab "Pads"')""")
    left, right = await on_screen("Left pad"), await on_screen("Right pad")

    reply = await coder.run(f"""
        const [{{desktop}}, left, right] = [cua, {left}, {right}];
        await desktop.getScreenshot();
        await desktop.keyDown("shift");
        await desktop.rightClick(left);
        await desktop.keyUp("shift");
        await desktop.doubleClick(right);
        await desktop.drag({{fromX: left.x, fromY: left.y, toX: right.x, toY: right.y}});
        await app.click('tab "Items"');
        await desktop.scroll(left, {{direction: "down", amount: 3}});
        await app.click('tab "Form"');
        await desktop.click({name});
        await desktop.typeText("old");
        await desktop.hotkey(["ctrl", "a"]);
        await desktop.pressKey("n", {{modifiers: ["shift"]}});
    """)

    assert [event for event in presses(app) if " key " not in event] == [
        *["Left pad press shift+right", "Right pad press left", "Right pad press left"],
        *["Right pad double", "Left pad press left"],
    ]
    assert (app["Name"], app["scrolled"] > 0, len(reply.blocks)) == ("N", True, 1)


async def test_tabs_are_created_found_sent_elsewhere_and_closed(coder, site):
    first = site.page("<title>First</title><div style='height: 3000px'></div><p>Far below</p>", "/first")
    second = site.page("<title>Second</title><button onclick='record(1)'>Go</button>", "/second")

    await coder.run(f"""
        const browser = await cua.getBrowser();
        const tab = await cua.createBrowserTab("{first}");
        const snapshot = await tab.playwright.domSnapshot();
        const other = await browser.createTab("{first}");
        await tab.goto("{second}");
        await other.close();
        await (await cua.getTab("Second")).click("Go");
    """)

    assert "Far below" in await coder.value("snapshot")
    assert "First" not in [tab["title"] for tab in await coder.value("browser.listTabs()")]
    assert site.events == [1]
