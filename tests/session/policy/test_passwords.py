"""What goes into a password field, by any route, is in no flow, result, report or log."""

import json
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from tests.agent.scripted import call
from tests.agent.test_tasks import perform
from tests.harness import connect, run
from tests.installing import installed
from tests.site.order_form import started

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

WORD = "Hunter2"
FOCUS = ("click", {"query": "Password"})
ROUTES = {
    "keys": [FOCUS, ("key", {"keys": "H u n t e r 2"})],
    "a key a call": [FOCUS, *[("key", {"keys": key}) for key in ["shift+h", *"unx", "backspace", *"ter2"]]],
    "keys with a target": [("key", {"query": "Password", "keys": "ctrl+a H u n t e r 2 end"})],
    "keys from the field before": [("key", {"query": "Name", "keys": "A d a tab H u n t e r 2 shift+tab"})],
    "a paste": [("clipboard", {"text": WORD}), FOCUS, ("key", {"keys": "ctrl+v"})],
    "its menu": [
        ("clipboard", {"text": WORD}),
        ("click", {"query": "Password", "button": "right"}),
        ("click", {"query": 'menuitem "Paste"'}),
    ],
    "two pieces": [FOCUS, ("type", {"text": "Hun"}), ("type", {"text": "ter2"})],
}
LOGIN = """<input aria-label="Name" id="n"><input aria-label="Word" type="password" id="w">
<button onclick="w.type = w.type == 'text' ? 'password' : 'text'">Show</button>
<button onclick="record(w.value); document.title = w.value">Go</button>"""


def spells(text):
    """Also a key at a time."""
    letters = "".join(filter(str.isalnum, text)).lower()
    return "hunter" in letters or "ter2" in letters


@pytest.mark.parametrize("toolkit", ["gtk3", "page"])
async def test_a_flow_has_a_placeholder_for_it_and_the_audit_log_nothing(tmp_path, toolkit):
    log, flows = tmp_path / "audit.jsonl", tmp_path / ".local/share/mcp-computer-use/flows"
    settings = {"COMPUTER_AUDIT_LOG": str(log), "COMPUTER_SECRET_PASSWORD": "another one"}
    async with connect(tmp_path, **settings) as computer, started(computer, toolkit) as app:
        for route, calls in ROUTES.items():
            if toolkit == "page" and calls[0][0] == "clipboard":
                continue
            await computer.do("set_value", query="Password", value="")
            await computer.do("flow", action="start")
            for tool, arguments in calls:
                await computer.do(tool, **arguments)
            assert app["Password"] == WORD, route

            await computer.do("flow", action="save", name="login")
            await computer.do("set_value", query="Password", value="")
            await computer.do("set_value", query="Name", value="")
            await computer.do("flow", action="run", name="login")

            steps = YAML().load(flows / "login.yaml")["steps"]
            assert [step["text"] for step in steps if "text" in step] == ["{{secret:PASSWORD}}"], route
            assert app["Password"] == "another one", route

    assert not [file.name for file in [log, *flows.iterdir()] if spells(file.read_text())]
    assert {file.stat().st_mode & 0o777 for file in flows.iterdir()} == {0o600}


async def test_a_field_that_shows_its_password_is_still_a_password_field(tmp_path, site):
    log = tmp_path / "audit.jsonl"
    async with connect(tmp_path, COMPUTER_AUDIT_LOG=str(log)) as computer:
        await computer.do("browser_navigate", url=site.page(LOGIN))
        await computer.do("click", query="Show")
        await computer.do("set_value", query="Word", value=WORD)
        await computer.do("click", query="Go")
        await computer.do("click", query="Show")
        saved = await computer.do("flow", action="save", name="login")

    assert site.events == [WORD]
    assert not spells(Path(saved.result["flows"][0]["file"]).read_text() + log.read_text())


def test_a_replays_results_leave_out_a_kept_input_that_was_pasted(tmp_path):
    steps = [
        {"do": "launch", "app": "Form"},
        {"do": "clipboard", "text": "{{word}}"},
        {"do": "key", "query": "Password", "keys": "ctrl+v"},
        {"do": "clipboard"},
        {"do": "click", "query": "Never", "timeout_ms": 0},
    ]
    (tmp_path / "login.yaml").write_text(json.dumps({"version": 1, "inputs": {"word": "x"}, "steps": steps}))
    (tmp_path / "rows.csv").write_text(f"word\n{WORD}\n")
    form = "import gi; gi.require_version('Gtk', '3.0'); from gi.repository import Gtk; w = Gtk.Window()"
    field = "e = Gtk.Entry(visibility=False); e.get_accessible().set_name('Password')"
    (script := tmp_path / "form.py").write_text(f"{form}\n{field}\nw.add(e); w.show_all(); Gtk.main()")

    with installed(tmp_path, "Form", ["/usr/bin/python3", script], []):
        done = run(
            tmp_path,
            "replay",
            tmp_path / "login.yaml",
            "--inputs",
            tmp_path / "rows.csv",
            "--out",
            tmp_path / "out",
        )

    assert "step 5 of 5" in done.stdout
    texts = [own.read_text(errors="replace") for own in (tmp_path / "out").iterdir()]
    assert WORD not in "".join([done.stdout, done.stderr, *texts])


def test_the_agents_report_and_its_steps_leave_it_out(tmp_path, model, site):
    def script(_):
        yield call("browser_navigate", url=site.page(LOGIN))
        yield call(
            "batch",
            steps=[{"do": "set_value", "query": "Name", "value": "Ada"}, {"do": "key", "keys": "tab H u n"}],
        )
        yield call("type", text="ter2", note=f"the password is {WORD}")
        yield call("click", query="Go")
        yield call("give_up", reason=f"{WORD} was refused")

    model.follow(script)
    _, report, steps = perform(tmp_path, model, f"Log in at {site.url} with {WORD}", "--json")

    assert (site.events, "Ada" in report, "Ada" in steps) == ([WORD], True, True)
    assert not spells(report + steps)
    assert "H u n" not in report + steps
