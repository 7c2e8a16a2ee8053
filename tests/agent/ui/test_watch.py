"""`watch`, on a server that a host has started."""

import asyncio
import contextlib
import json

import psutil
import pytest
from playwright.async_api import expect

from tests.agent.ui.test_page import point
from tests.harness import await_exit, connect, pid_of, run, until

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

SECRET, TYPED, THEIRS = "s3cret-of-the-user", "typed-by-the-agent", "typed-by-the-person"
CONTROLS = """<title>Controls</title>
<style>body > * { position: absolute; top: 100px; width: 100px; height: 50px }</style>
<select style="left: 100px" onchange="record(value)">
  <option>Assam<optgroup label=Green><option>Sencha<option disabled>Matcha</optgroup></select>
<input style="left: 300px" type=file onchange="files[0].text().then(text => record([files[0].name, text]))">
<button style="left: 500px" onclick="record(prompt('<b>Your name?</b>', 'Bob'))">Ask</button>
<button style="left: 700px" onclick="record([event.shiftKey, event.ctrlKey])"
  onkeydown="event.altKey && event.key == 'x' && record('alt+x')">Press</button>
<button style="left: 900px" onclick="window.open('/second')">Open</button>"""


async def take_over(page, watcher):
    await page.goto(watcher.address)
    await page.get_by_role("button", name="Take over").click()
    await expect(page.locator("#status")).to_have_text("You are in control")


@pytest.mark.release
async def test_the_person_works_what_no_picture_shows_and_the_agent_waits(page, launch, site, tmp_path):
    site.page("<title>Second</title>Second", "/second")
    (photo := tmp_path / ".photo.txt").write_text("a cat")
    overlay, tabs = page.locator("#overlay"), page.get_by_role("list", name="Tabs")
    async with connect(tmp_path, COMPUTER_TOOL_PROFILE="browser", COMPUTER_CONFIRM="Press") as host:
        await host.do("browser_navigate", url=site.page(CONTROLS))
        with launch("--no-open", command="watch") as watcher:
            await take_over(page, watcher)
            waiting = await host.begin("click", query="Ask")

            await page.mouse.click(*await point(page, 150, 125))
            await expect(overlay.get_by_role("button", name="Matcha")).to_be_disabled()
            await overlay.get_by_role("button", name="Sencha").click()
            await expect(overlay).to_be_hidden()
            await page.mouse.click(*await point(page, 330, 110))
            await overlay.get_by_label("Your files").set_input_files(photo)
            await expect(overlay).to_be_hidden()
            await page.mouse.click(*await point(page, 550, 125))
            await expect(overlay).to_contain_text("<b>Your name?</b>")
            await overlay.get_by_label("Answer").fill("Ada")
            await page.keyboard.press("Enter")
            await expect(overlay).to_be_hidden()

            width = (await page.locator("#view").bounding_box())["width"]
            await page.mouse.move(*await point(page, 750, 125))
            await page.keyboard.down("Control")
            await page.mouse.wheel(0, -100)
            await expect(page.get_by_role("button", name="Zoom out")).to_be_enabled()
            assert (await page.locator("#view").bounding_box())["width"] > width * 1.4
            await page.keyboard.down("Shift")
            await page.mouse.click(*await point(page, 750, 125))
            await asyncio.gather(page.keyboard.up("Shift"), page.keyboard.up("Control"))
            await page.keyboard.press("Alt+x")
            await page.get_by_role("button", name="Zoom out").click()

            await page.mouse.click(*await point(page, 950, 125))
            await expect(tabs.locator("[aria-current]")).to_have_text("Second")
            await tabs.get_by_role("button", name="Controls", exact=True).click()
            await expect(tabs.locator("[aria-current]")).to_have_text("Controls")
            await tabs.get_by_role("button", name="Close Second").click()
            await expect(tabs.get_by_role("listitem")).to_have_count(1)
            assert not waiting.done()
            await page.get_by_role("button", name="Resume").click()

            refused = await waiting
            assert refused.error == ("USER_ACTIVE", "no")
            assert site.events == ["Sencha", [".photo.txt", "a cat"], "Ada", [True, True], "alt+x"]
            await host.do("set_value", query="combobox", value="Assam")
            await page.get_by_role("button", name="Pause").click()
            await expect(page.locator("#status")).to_have_text("Paused")
        # A watcher that has gone holds nothing.
        await host.do("set_value", query="combobox", value="Sencha")


async def test_steps_and_pictures_are_saved_masked_and_no_port_is_opened(page, launch, site, tmp_path):
    login = """<input aria-label=Token><input type=password aria-label=Password>
    <input type=password aria-label=Code style="position: absolute; left: 600px; top: 300px"
      onkeydown="event.key == 'Enter' &&
        fetch('/sink', {method: 'POST', body: value}).then(() => record(value))">"""
    site.routes["/sink"] = lambda request: (request.body(), request.answer(""))
    audit, early = tmp_path / "audit.jsonl", tmp_path / "early.html"
    settings = {"COMPUTER_SECRET_TOKEN": SECRET, "COMPUTER_AUDIT_LOG": str(audit)}
    with contextlib.ExitStack() as ending:
        async with connect(tmp_path, **settings) as host:
            server = psutil.Process(pid_of("mcp-computer-use", tmp_path))
            watcher = ending.enter_context(launch("--no-open", command="watch"))
            await page.goto(watcher.address)
            await expect(page.locator("#no-view")).to_have_text("Nothing is open yet")
            assert (server.net_connections(), server.children()) == ([], [])

            await host.do("browser_navigate", url=site.page(login))
            await host.do("set_value", query="Token", value="{{secret:TOKEN}}")
            await host.do("batch", steps=[{"do": "set_value", "query": "Password", "value": TYPED}])
            await host.call("set_value", query="<b>Nowhere</b>", value=f"{TYPED[::-1]}")
            await host.do("verify", that=f'textbox "Token" = "{SECRET}"')
            await take_over(page, watcher)
            await page.mouse.click(*await point(page, 620, 310))
            await page.keyboard.type(f"{THEIRS}\n")
            await until(lambda: site.events == [THEIRS])
            await page.get_by_role("button", name="Resume").click()
            logs = await host.do("browser_logs", kind="network")
            request = next(own["request"] for own in logs.result["log"]["entries"] if "/sink" in own["text"])
            body = (await host.do("browser_logs", request=request)).text

            assert "the person has used the computer" in logs.text
            assert (THEIRS in body, "{{secret:TYPED}}" in body) == (False, True)
            await expect(page.locator(".steps summary")).to_have_count(4)
            assert (await asyncio.to_thread(run, tmp_path, "watch", "--save", str(early))).returncode == 0

        await expect(page.locator("#status")).to_have_text("The server has ended")
        await page.get_by_role("button", name="Save as HTML").click()
        await expect(page.locator("#notice")).to_contain_text("Saved as")

    for saved in (early, *tmp_path.glob("Downloads/*.html")):
        await page.goto(saved.as_uri())
        outcomes = ["confirmed", "confirmed", "changed", "element not found", "confirmed", "read", "read"]
        await expect(page.locator(".badge")).to_have_text(outcomes)
        await expect(page.locator(".arguments").nth(3)).to_contain_text("<b>Nowhere</b>")
        assert await page.evaluate("[...document.images].map(image => image.naturalWidth)") == [1280] * 4
        written = saved.read_text() + audit.read_text()
        assert not [text for text in (SECRET, TYPED, TYPED[::-1], THEIRS) if text in written]
    theirs = [line["tool"] for line in map(json.loads, audit.read_text().splitlines()) if "by" in line]
    assert set(theirs) == {"computer_click", "computer_type", "computer_key"}


@pytest.mark.release
async def test_it_lists_several_servers_and_forgets_one_that_was_killed(tmp_path):
    async def watch(*arguments):
        done = await asyncio.to_thread(
            run, tmp_path, "watch", *arguments, "--save", str(tmp_path / "run.html")
        )
        return done.returncode, done.stderr

    async with connect(tmp_path, "mock"):
        first = pid_of("mcp-computer-use", tmp_path)
        async with connect(tmp_path, "mock") as second:
            await second.do("windows")
            status, listing = await watch()
            assert (status, f"{first}  The server" in listing, "with 1 calls" in listing) == (2, True, True)
            assert await watch(str(first)) == (0, "")
            psutil.Process(first).kill()
            await_exit(first)
            assert await watch() == (0, "")

    assert "Windows" in (tmp_path / "run.html").read_text()
    assert not list(tmp_path.glob(".local/state/mcp-computer-use/servers/*"))
