"""Follow-ups, earlier runs, and a pause that comes during a wait or a question."""

import json

import pytest
from playwright.async_api import expect

from tests.agent.scripted import call, finish, never
from tests.agent.ui.test_page import MARKUP, point, run
from tests.harness import until

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

PASSWORD = "hunter2-tea"
CART = """<input type=password aria-label=Password><a href=/bill.txt download>Bill</a>
<button onclick="out.textContent = `In cart: ${++count}`">Add</button>
<p id=out></p><script>count = 0</script>"""


async def follow_up(page, task):
    await page.get_by_label("Follow-up").fill(task)
    await page.keyboard.press("Enter")


@pytest.mark.release
async def test_a_follow_up_goes_on_and_runs_are_kept_exported_and_deleted(
    page, launch, model, site, tmp_path
):
    site.routes["/bill.txt"] = lambda request: request.answer("one tea")

    def script(_):
        yield call("browser_navigate", url=site.page(CART))
        yield call("set_value", query="Password", value=PASSWORD, note="the tea is Assam")
        yield call("click", query="Bill", expect='file "~/Downloads/mcp-computer-use/bill.txt"')
        turn = yield call("click", query="Add", expect='text "In cart: 1"')
        turn = yield finish(turn, MARKUP)
        assert "Add tea" in turn.section("Earlier tasks")
        assert ("Assam" in turn.section("Your notes"), "In cart: 1" in turn.section("The screen")) == (
            True,
            True,
        )
        yield call("click", query="Password")
        turn = yield call("verify", that='text "In cart: 1"')
        turn = yield finish(turn)
        assert "held before you acted" in turn.text
        turn = yield call("click", query="Add", expect='text "In cart: 2"')
        turn = yield finish(turn, "There are two.")
        assert not any(words in turn.text for words in ("Earlier tasks", "Assam", "In cart"))

    model.follow(script)
    results, runs = page.locator("#runs .result"), tmp_path / ".local/share/mcp-computer-use/runs"
    settings = {"AGENT_SURFACE": "browser", **model.environment}
    with launch("--no-open", **settings) as client:
        await run(page, client, f"Add tea, with the password {PASSWORD}")
        await expect(results.locator(".files")).to_have_text(
            f"{tmp_path}/Downloads/mcp-computer-use/bill.txt"
        )
        await follow_up(page, "One more")
        await expect(results.locator(".answer")).to_have_text([MARKUP, "There are two."])
        await page.reload()
        await expect(results.locator(".evidence")).to_have_text(['text "In cart: 1"', 'text "In cart: 2"'])
        moved = client.request("PUT", "/api/settings", model.options | {"surface": "desktop"})
        assert "new conversation" in moved.json()["error"]
        await page.get_by_role("button", name="New conversation").click()
        await page.get_by_label("Task", exact=True).fill("Something else")
        await page.keyboard.press("Enter")
        await expect(results.locator("h2")).to_have_text(["Gave up"])

    (runs / ("0" * 16)).mkdir()
    (runs / ("0" * 16) / "run.json").write_text(json.dumps({"version": 2}))
    with launch("--no-open", **settings) as client:
        await page.goto(client.address)
        await expect(page.locator("#task")).to_be_focused()
        await page.get_by_role("button", name="History").click()
        rows = page.locator("#earlier li")
        await expect(rows.locator(".badge")).to_have_text(["Unreadable", "Gave up", "Done", "Done"])
        await rows.last.get_by_role("button", name="Delete").dblclick()
        await rows.last.get_by_role("button", name="Open").click()
        await page.locator("#opened summary").last.click()
        await expect(page.get_by_alt_text("The screen after step 4")).to_have_js_property(
            "naturalWidth", 1280
        )
        await page.get_by_role("button", name="Back").click()
        await rows.last.get_by_role("button", name="Export").click()
        await expect(page.locator("#history-notice")).to_contain_text(f"Saved as {tmp_path}/Downloads/run ")
        kept = [file.read_bytes() for file in runs.glob("*/run.json")]
        await rows.last.get_by_role("button", name="Delete").click()
        await rows.last.get_by_role("button", name="Confirm").click()
        await expect(rows).to_have_count(3)
        assert client.request("DELETE", "/api/runs/%2e%2e").status_code == 409

    (saved,) = tmp_path.glob("Downloads/*.html")
    await page.goto(saved.as_uri())
    await expect(page.locator(".answer")).to_have_text(MARKUP)
    assert await page.evaluate("[...document.images].map(image => image.naturalWidth)") == [1280] * 4
    assert (len(list(runs.iterdir())), runs.stat().st_mode & 0o777) == (3, 0o700)
    assert not [content for content in [*kept, saved.read_bytes()] if PASSWORD.encode() in content]


@pytest.mark.release
async def test_taking_over_cuts_off_a_wait_and_overtakes_a_question(page, launch, model, site):
    form = """<button onclick="record('sent')">Send</button><button onclick="record('paid')">Pay</button>
    <button style="position: absolute; left: 600px; top: 300px; width: 80px; height: 80px"
      onclick="record('mine'); this.after('Arrived')">Mine</button>"""

    def script(_):
        yield call("browser_navigate", url=site.page(form))
        turn = yield call("click", query="Send", expect='text "Arrived"', timeout_ms=600_000)
        assert turn.fresh == []
        yield call("browser_observe")
        yield call("click", query="Pay")
        yield never

    model.follow(script)
    status, settings = page.locator("#status"), {"AGENT_SURFACE": "browser", "COMPUTER_CONFIRM": "Pay"}

    async def click_mine():
        await page.get_by_role("button", name="Take over").click()
        await expect(status).to_have_text("You are in control")
        await page.mouse.click(*await point(page, 640, 340))
        await page.get_by_role("button", name="Resume").click()

    with launch("--no-open", **settings, **model.environment) as client:
        await run(page, client)
        await until(lambda: site.events)
        await click_mine()
        await expect(page.get_by_role("alertdialog")).to_contain_text('button "Pay"')
        await click_mine()
        await page.get_by_role("button", name="Allow").click()

        outcomes = ["confirmed", "user active", "read", "user active"]
        await expect(page.locator(".steps .badge")).to_have_text(outcomes)
        assert site.events == ["sent", "mine", "mine"]
