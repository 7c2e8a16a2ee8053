"""A person's slips in the client lose nothing, and allow nothing."""

import pytest
from playwright.async_api import expect

from tests.agent.scripted import KEY, call, calls, never
from tests.agent.ui.test_page import run
from tests.harness import until

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]


async def test_a_double_click_answers_one_question_and_stop_admits_a_first_click(page, launch, model, site):
    buttons = "".join(f"<button onclick=record(this.innerText)>{name}</button>" for name in ("Pay", "Delete"))

    def script(_):
        yield call("browser_navigate", url=site.page(buttons))
        yield call("batch", steps=[{"do": "click", "query": name} for name in ("Pay", "Delete")])
        yield call("give_up", reason="it was denied")
        yield call("browser_navigate", url=site.url)
        yield call("click", query="Pay", expect='text "Never"', timeout_ms=600_000)

    model.follow(script)
    question, allow = page.get_by_role("alertdialog"), page.get_by_role("button", name="Allow")
    settings = {"AGENT_SURFACE": "browser", "COMPUTER_CONFIRM": "Pay, Delete", **model.environment}
    with launch("--no-open", **settings) as client:
        await run(page, client)
        await allow.click()
        await page.wait_for_function("() => document.body.innerText.includes('button \"Delete\"')")
        # A quick second click, and then the second one of a slow double click.
        await page.mouse.down()
        await page.mouse.up()
        await allow.hover()
        await expect(allow).to_be_enabled()
        await page.mouse.down(click_count=2)
        await page.mouse.up(click_count=2)
        await expect(question).to_contain_text('button "Delete"')
        await page.get_by_role("button", name="Deny").click()
        await expect(page.locator("#status")).to_have_text("Gave up")
        assert site.events == ["Pay"]

        await page.get_by_label("Follow-up").fill("Pay again.")
        await page.get_by_role("button", name="Run").click()
        await allow.click()
        await until(lambda: site.events == ["Pay", "Pay"])
        await page.get_by_role("button", name="Stop").click()

        await expect(page.locator(".answer >> nth=-1")).to_contain_text("may have had an effect")
        await expect(page.locator(".result >> nth=-1")).not_to_contain_text("no input")


@pytest.mark.release
async def test_the_page_outlasts_a_hanging_test_a_lost_connection_and_a_narrow_window(page, launch, model):
    def script(_):
        yield never
        for _ in range(9):
            yield call("windows")
        model.await_event("offline")
        yield call("observe", within="Form")
        yield never

    model.follow(script)
    finding, key = page.locator("#finding"), page.locator("#key-state")
    with launch("--no-open", COMPUTER_DESKTOP="mock", **model.environment) as client:
        await page.goto(client.address)
        await expect(page.locator("#task")).to_be_focused()
        await page.get_by_role("button", name="Settings").click()
        for endpoint, words in [(model.other_url, "no key for this endpoint"), (model.url, "comes from")]:
            await page.get_by_label("Endpoint").fill(f"{endpoint}/v1")
            await expect(key).to_contain_text(words)
        await page.get_by_role("button", name="Test model").click()
        await until(lambda: model.turns)
        await expect(finding).to_have_text("Testing…")
        await page.get_by_role("textbox", name="Steps").fill("42")
        await page.get_by_role("button", name="Save").click()
        await expect(page.get_by_role("dialog")).to_be_hidden()

        await page.set_viewport_size({"width": 360, "height": 560})
        await page.get_by_label("Task").fill("Look around.")
        await page.keyboard.press("Enter")
        await expect(page.locator(".steps > li")).to_have_count(9)
        await page.route("**/api/**", lambda route: route.abort())
        model.note("offline")
        await expect(page.locator("#connection")).to_contain_text("The connection is lost")
        await until(lambda: len(model.turns) == 12)
        await page.unroute("**/api/**")

        await expect(page.locator("#connection")).to_be_hidden()
        await expect(page.locator(".steps .number")).to_have_text([str(number) for number in range(1, 11)])
        await expect(page.locator("#used-steps")).to_have_text("11 of 42")
        for place in ("#task", "#budgets"):
            await page.locator(place).scroll_into_view_if_needed()
            await expect(page.get_by_role("button", name="Stop")).to_be_in_viewport(ratio=1)
        assert await page.evaluate("document.documentElement.scrollWidth") == 360


async def test_a_test_saves_nothing_and_a_private_desktop_stays_private(page, launch, model, tmp_path):
    model.follow(lambda _: (calls(("ping", "")) for _ in range(9)))
    file, finding = tmp_path / ".config/mcp-computer-use/client.json", page.locator("#finding")
    with launch("--no-open", COMPUTER_DESKTOP="private") as client:
        client.request("PUT", "/api/settings", model.options)
        saved = file.read_text()
        await page.goto(client.address)
        await expect(page.locator("#task")).to_be_focused()
        for key, name in [("sk-mistyped", "other"), ("", "scripted")]:
            await page.get_by_role("button", name="Settings").click()
            await expect(page.get_by_role("option", name="Mine", exact=True)).to_be_disabled()
            await page.get_by_label("API key").fill(key)
            await page.get_by_role("textbox", name="Model", exact=True).fill(name)
            await page.get_by_role("button", name="Test model").click()
            await expect(finding).to_contain_text("It works.")
            await page.get_by_role("button", name="Close").click()
        refusals = [
            client.request(method, f"/api/{path}", model.options | {"desktop": desktop})
            for method, path in [("PUT", "settings"), ("POST", "test-mcp")]
            for desktop in ("host", "auto")
        ]

    assert [turn.authorization for turn in model.turns] == ["Bearer sk-mistyped", f"Bearer {KEY}"]
    assert [(each.status_code, "allows no other" in each.text) for each in refusals] == [(409, True)] * 4
    assert (file.read_text(), '"desktop": "private"' in saved) == (saved, True)
