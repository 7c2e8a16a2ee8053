"""The client's page, in a real Chromium."""

import json

import pytest
from playwright.async_api import expect

from tests.agent.scripted import KEY, SHOP, call, calls, fails, finish, never
from tests.harness import processes_with, until

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

MARKUP = '<img src=x onerror="document.title=1"> is ordered'


async def tab_to(page, name):
    focused = "(document.activeElement.labels?.[0] ?? document.activeElement).firstChild?.textContent.trim()"
    for _ in range(40):
        if await page.evaluate(focused) == name:
            return
        await page.keyboard.press("Tab")
    pytest.fail(f"the keyboard does not reach {name}")


async def enter(page, name, text):
    await tab_to(page, name)
    await page.keyboard.press("Control+a")
    await page.keyboard.insert_text(text)


async def press(page, name):
    await expect(page.get_by_role("button", name=name, exact=True)).to_be_enabled()
    await tab_to(page, name)
    await page.keyboard.press("Enter")


async def run(page, client, task="Do the task."):
    await page.goto(client.address)
    await expect(page.locator("#task")).to_be_focused()
    await page.keyboard.type(f"{task}\n")


async def point(page, x, y):
    """Where a pixel of the live view's picture is on the page."""
    await expect(page.locator("#view")).to_be_visible()
    box = await page.locator("#view").bounding_box()
    width, height = await page.locator("#view").evaluate("view => [view.naturalWidth, view.naturalHeight]")
    scale = min(box["width"] / width, box["height"] / height)
    return (
        box["x"] + box["width"] / 2 + (x - width / 2) * scale,
        box["y"] + box["height"] / 2 + (y - height / 2) * scale,
    )


async def test_from_settings_to_a_finished_run_by_keyboard_alone(page, launch, model, site, tmp_path):
    def script(_):
        yield calls(("ping", "{}"))
        yield call("browser_navigate", url=site.page(SHOP))
        yield fails(429, Retry_After=0)
        yield call("click", query='row "Assam*" > button')
        yield call("set_value", query="Name", value=MARKUP, note=MARKUP)
        turn = yield call("click", query="Order", expect='text "Ordered*"')
        yield finish(turn, MARKUP)

    model.follow(script)
    answers, finding = [], page.locator("#finding")
    page.on("response", lambda response: "/api/settings" in response.url and answers.append(response))
    with launch("--no-open", COMPUTER_CONFIRM="Remove, Order") as client:
        await page.goto(client.address)
        await expect(page.get_by_role("dialog", name="Settings")).to_be_visible()
        await enter(page, "Endpoint", "http://models.example/v1")
        await press(page, "Save")
        await expect(finding).to_have_text("Endpoint: HTTPS is required, except on loopback")
        await enter(page, "Endpoint", f" {model.url.removeprefix('http://')}/v1/chat/completions ")
        await enter(page, "Model", "scripted")
        await enter(page, "API key", f"{KEY} ")
        await tab_to(page, "Surface")
        await page.keyboard.press("ArrowDown")
        await enter(page, "Tokens", "200,000")
        await press(page, "Test MCP")
        await expect(finding).to_contain_text("It works. The server lists")
        assert model.turns == []
        await press(page, "Test model")
        await expect(finding).to_contain_text("It works. The model answered")
        assert [(turn.size < 300, turn.authorization) for turn in model.turns] == [(True, f"Bearer {KEY}")]
        await press(page, "Save")
        await expect(page.locator("#key-state")).to_contain_text("lasts only until the client ends")
        await press(page, "Close")
        await expect(page.get_by_role("dialog")).to_be_hidden()
        await enter(page, "Task", "Order tea")
        await page.keyboard.press("Enter")

        await expect(page.get_by_role("alertdialog")).to_contain_text('button "Remove"')
        await press(page, "Deny")
        await expect(page.get_by_role("alertdialog")).to_contain_text('button "Order"')
        await press(page, "Allow")

        await expect(page.locator("#status")).to_have_text("Done")
        assert site.events == [[MARKUP, "Assam", False]]
        await expect(page.locator(".answer >> nth=-1")).to_have_text(MARKUP)
        await expect(page.locator(".evidence")).to_contain_text('text "Ordered*"')
        await expect(page.locator(".steps .badge")).to_have_text(
            ["confirmed", "policy denied", "confirmed", "confirmed", "done"]
        )
        await expect(page.locator(".steps .head .quiet")).to_have_text(
            ["discover", "act", "recover", "act", "act"]
        )
        await expect(page.locator(".steps")).to_contain_text("Rate limit, retry 1 of 5")
        await expect(page.locator(".steps")).to_contain_text('+ text "Ordered Assam for <img')
        await expect(page.locator("#used-steps")).to_have_text("5 of 100")
        await expect(page.locator("#used-tokens")).to_contain_text("of 200,000")
        await expect(page.locator("#view")).to_have_js_property("naturalWidth", 1280)
        assert not [answer for answer in answers if KEY in await answer.text()]
        await page.reload()
        await expect(page.locator(".steps .badge")).to_have_count(5)
        assert (await page.title(), page.url) == ("Computer use", f"{client.origin}/")

    assert not [file for file in tmp_path.rglob("*") if file.is_file() and KEY.encode() in file.read_bytes()]
    assert json.loads((tmp_path / ".config/mcp-computer-use/client.json").read_text())["surface"] == "browser"


async def test_the_person_takes_over_a_page_for_a_code_that_the_model_never_sees(page, launch, model, site):
    login = """<form onsubmit="event.preventDefault(); record(code.value);
      this.outerHTML = '<button>Go on</button>'">
      <input id=code type=password style="position: absolute; left: 900px; top: 500px; width: 80px"></form>"""

    def script(_):
        yield call("browser_navigate", url=site.page(login))
        model.await_event("taken over")
        turn = yield call("give_up", reason="I have no code")
        assert 'button "Go on"' in turn.section("The screen now")
        yield never

    model.follow(script)
    with launch("--no-open", AGENT_SURFACE="browser", **model.environment) as client:
        await run(page, client)
        await until(lambda: len(model.turns) == 2)
        await expect(page.locator("#view")).to_be_visible()
        early = {"do": "type", "within": "page_1", "arguments": {"text": "x"}}
        assert client.request("POST", "/api/input", early).status_code == 409
        assert client.request("PUT", "/api/settings", {}).status_code == 409
        await page.get_by_role("button", name="Take over").click()
        await expect(page.locator("#status")).to_have_text("You are in control")
        model.note("taken over")

        await page.mouse.click(*await point(page, 940, 510))
        await page.keyboard.type("4 7é19")
        await page.keyboard.press("Backspace")
        await page.keyboard.press("Enter")
        await page.keyboard.press("F2")
        await page.keyboard.press("Enter")

        await until(lambda: len(model.turns) == 3)
        assert site.events == ["4 7é1"]
        await page.get_by_role("button", name="Stop").click()
        await expect(page.locator("#status")).to_have_text("Stopped")
        assert "7é1" not in client.request("GET", "/api/news").text + model.turns[-1].text


async def test_the_person_pauses_and_types_on_a_private_desktop_and_the_agent_goes_on(
    page, launch, model, tmp_path
):
    def script(_):
        yield call("launch", app="Mousepad")
        model.await_event("paused")
        turn = yield call("type", text="too late")
        assert 'textbox = "From me"' in turn.section("The screen now")
        turn = yield call("type", text=", and the agent", expect='textbox = "From me, and the agent"')
        yield finish(turn)

    model.follow(script)
    with launch("--no-open", **model.environment) as client:
        await run(page, client)
        await until(lambda: len(model.turns) == 2)
        await page.get_by_role("button", name="Pause").click()
        await expect(page.locator("#status")).to_have_text("Paused")
        model.note("paused")
        await page.get_by_role("button", name="Take over").click()
        await expect(page.locator("#hands")).to_be_focused()
        await expect(page.locator("#view")).to_have_js_property("naturalWidth", 1440)
        await page.mouse.click(*await point(page, 720, 450))
        await page.keyboard.type("From me")
        await page.get_by_role("button", name="Resume").click()

        await expect(page.locator("#status")).to_have_text("Done")
        await expect(page.locator(".result")).to_contain_text("may be partly your work")
        await page.get_by_role("button", name="New conversation").click()
        await expect(page.locator("#status")).to_have_text("Ready")
        assert list(processes_with("HOME", tmp_path)) == [client.process.pid]
