"""Allowed applications, read-only mode, and the audit log."""

import json
import stat

import pytest

from tests.harness import connect, launched
from tests.site.order_form import started

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

DENIED = ("POLICY_DENIED", "no")


@pytest.mark.parametrize(
    "policy", [{"COMPUTER_DENY_APPS": "gtk*, Mousepad"}, {"COMPUTER_ALLOW_APPS": "QT form"}]
)
async def test_a_denied_application_is_not_listed_read_started_or_hit(desktop, policy):
    async with (
        desktop.connect() as owner,
        launched(owner, "qt") as allowed,
        launched(owner, "gtk3") as denied,
        desktop.connect(**policy) as computer,
    ):
        await owner.do("action", action="move", bounds="0,30,760,700", within=allowed.window)
        await owner.do("action", action="move", bounds="600,60,760,700", within=denied.window)
        await owner.do("action", action="activate")
        await owner.do("click", query="Name")
        submit = await owner.centre("Submit")
        on_submit = {"x": 600 + submit["x"], "y": 60 + submit["y"], "within": "desktop"}

        (window,) = (await computer.do("windows")).result["windows"]
        assert window["attributes"]["app"] == "qt-form"
        assert (await computer.call("observe", within="gtk_app.py")).error == ("WINDOW_NOT_FOUND", "no")
        assert (await computer.call("verify", that='window app="Gtk*"')).error == ("CONDITION_FAILED", "no")
        assert (await computer.call("launch", app="mousepad")).error == DENIED
        assert "Mousepad" not in (await computer.call("launch", app="Nothing")).text
        for tool, arguments in [
            ("click", on_submit),
            ("click", {"x": 1350, "y": 52, "within": "desktop"}),
            ("scroll", on_submit | {"direction": "down"}),
            ("drag", {"x": 5, "y": 400, "to_x": 900, "to_y": 400, "within": "desktop"}),
            ("type", {"text": "a", "within": "desktop"}),
            ("key", {"keys": "a", "hold": "down", "within": "desktop"}),
        ]:
            assert (await computer.call(tool, **arguments)).error == DENIED

        assert (denied["events"], denied["Name"]) == ([], "")
        await computer.do("click", query="Submit", within=window["ref"])
        assert allowed["events"] == ["Submit"]


async def test_an_application_is_denied_by_the_name_that_its_menu_entry_has(desktop):
    async with desktop.connect() as owner, desktop.connect(COMPUTER_DENY_APPS="text editor") as computer:
        await owner.do("launch", app="Mousepad")

        assert (await computer.do("windows")).result["windows"] == []


@pytest.mark.parametrize("toolkit", ["gtk3", "page"])
async def test_read_only_mode_looks_and_scrolls_and_nothing_else(desktop, toolkit):
    settings = {"COMPUTER_READ_ONLY": "1", "COMPUTER_ENABLE_EVALUATE": "1"}
    async with (
        desktop.connect() as owner,
        desktop.connect(**settings) as computer,
        started(computer if toolkit == "page" else owner, toolkit) as app,
    ):
        await computer.do("observe")
        before = app.ask("state")
        for tool, arguments in [
            ("click", {"query": "Submit"}),
            ("type", {"query": "Name", "text": "a"}),
            ("set_value", {"query": "Subscribe", "value": True}),
            ("key", {"keys": "a"}),
            ("drag", {"query": "Volume", "to": "Submit"}),
            ("action", {"action": "close"}),
            ("action", {"action": "activate", "query": "Name"}),
            ("clipboard", {"text": "a"}),
            ("launch", {"app": "Mousepad"}),
            ("browser_evaluate", {"script": "1"}),
            ("browser_navigate", {"url": "javascript:press('Submit')"}),
            ("batch", {"steps": [{"do": "observe"}, {"do": "click", "query": "Submit"}]}),
            ("scroll", {"direction": "up", "x": 700, "y": 400, "within": "desktop"}),
        ]:
            assert (await computer.call(tool, **arguments)).error == DENIED

        await computer.do("scroll", direction="up", **await computer.centre("slider"))
        await computer.do(
            "batch", steps=[{"do": "read"}, {"do": "verify", "that": "Ready"}, {"do": "clipboard"}]
        )
        assert app.ask("state") == before
        assert "read-only" in computer.client.instructions


@pytest.mark.parametrize("toolkit", ["gtk3", "page"])
async def test_the_audit_log_has_a_line_for_each_action_and_no_password(tmp_path, toolkit):
    log = tmp_path / "audit.jsonl"
    settings = {"COMPUTER_AUDIT_LOG": str(log), "COMPUTER_SECRET_PIN": "s3cr3t!", "COMPUTER_CONFIRM": "Ask"}
    async with connect(tmp_path, **settings) as computer, started(computer, toolkit):
        await computer.do("observe")
        steps = [
            {"do": "set_value", "query": "Name", "value": 'Ada\u2028"L"'},
            {"do": "set_value", "query": "Notes", "value": "{{secret:PIN}} s3cr3t!"},
            {"do": "type", "query": "Password", "text": "hunter2"},
            {"do": "key", "keys": "h u shift+n ctrl+a"},
            {"do": "verify", "that": "Ready"},
            {"do": "click", "query": "Ask", "expect": "hunter2"},
        ]
        await computer.call("batch", steps=steps)
        await computer.call("type", query='textbox = "hunter3"', text="hunter3", expect="hunter3")
        text = log.read_text()

    _, name, notes, password, keys, ask, misspelt = map(json.loads, text.splitlines())
    assert (name["version"], name["tool"], name["effect"]) == (1, "computer_set_value", "confirmed")
    assert (name["arguments"]["value"], name["target"]["name"]) == ('Ada\u2028"L"', "Name")
    assert (name["scope"]["title"], name["sent"]) == ("Order form", "yes")
    assert notes["arguments"]["value"] == "{{secret:PIN}} {{secret:PIN}}"
    assert password["arguments"]["text"] == misspelt["arguments"]["text"] == {"characters": 7}
    assert keys["arguments"]["keys"] == "• • • ctrl+a"
    assert (ask["error"], ask["sent"]) == DENIED
    assert "hunter" not in text
    assert stat.S_IMODE(log.stat().st_mode) == 0o600
