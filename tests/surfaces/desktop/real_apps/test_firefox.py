"""Firefox as a desktop window."""

import pytest

from benchmarks.tasks.web import quiet_firefox
from tests.harness import PATIENCE_MS
from tests.installing import installed

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

PATIENT = {"timeout_ms": PATIENCE_MS}
FORM = """<title>Form</title><p>See the <a href="/terms">terms</a>.</p><div>Plain words</div>
<div role="status">All saved</div><table><tr><td><div>Order 12 <button>Undo</button></div><td>Tea</table>
<form action="/done" onsubmit="record({...Object.fromEntries(new FormData(this)), with: picked})">
<label>User <input name="user"></label> <label>Pass <input type="password" name="pass"></label>
<textarea name="notes" aria-label="Notes"></textarea>
<select name="tea" aria-label="Tea"><option>Green<option>Black</select>
<select name="with" aria-label="With" multiple onchange="picked = [...selectedOptions].map(o => o.text)">
<option>Milk<option>Lemon<option>Sugar</select>
<fieldset style="display: contents"><label><input type="checkbox" name="wrap">Wrap</label></fieldset>
<button>Go</button></form>"""
DONE = """<button style="margin: 40px 350px" onclick="record('under')">Under it</button>"""
# Its wrapper is as tall as the window, and leaves the screen with the first part of what it holds.
LONG = """<!doctype html><title>Long</title><div style="height: 100vh"><button>Go</button>
<p style="height: 2000px">Top</p>
<select multiple aria-label="With" onchange="record(this.value)"><option>Milk<option>Lemon</select>
<p style="height: 2000px">Middle</p><button onclick="record('far')">Far</button></div>"""
REBUILT = """<title>Rebuilt</title><button onclick="record('go')">Go</button><div id="row"></div><script>
const controls = `<select><option>Green<option selected>Black</select><input type="range"><input value="a">
<table><tr><th>Tea<tr><td><a href="/">Mint</a></table>`;
setInterval(() => row.innerHTML = controls.repeat(4), 40)</script>"""


async def open_in_firefox(computer, url):
    profile = quiet_firefox(computer.home)
    # Its bubbles otherwise ignore clicks for a while.
    with (profile / "user.js").open("a") as preferences:
        preferences.write('user_pref("security.notification_enable_delay", 0);')
    command = ["firefox-esr", "--profile", profile]
    with installed(computer.home, "Web", command, []):
        await computer.do("launch", app="Web", expect='combobox "Search*"', **PATIENT)
    await computer.do("type", query='combobox "Search*"', text=url, submit=True, expect="Go", **PATIENT)


@pytest.mark.release
async def test_what_overflows_its_wrapper_is_seen_and_reached(computer, site):
    await open_in_firefox(computer, site.page(LONG))

    await computer.do("click", query='listitem "Lemon"')
    await computer.do("click", query="Far")

    assert 'button "Far" focused' in (await computer.do("observe")).text
    site.await_event("far")
    assert site.events == ["Lemon", "far"]


@pytest.mark.release
async def test_reading_controls_that_are_being_destroyed_does_not_crash_it(computer, site):
    await open_in_firefox(computer, site.page(REBUILT))

    for _ in range(40):
        await computer.do("observe")
    await computer.do("click", query="Go", **PATIENT)

    site.await_event("go")


async def test_a_form_is_filled_in_and_nothing_is_hit_through_a_bubble(computer, site):
    site.page(DONE, "/done")
    await open_in_firefox(computer, site.page(FORM))

    seen = await computer.do("observe")
    for name, value in {
        "User": "Zoë",
        "Notes": "a🙂b",
        "Tea": "Black",
        "Wrap": True,
        "With": "Sugar\nMilk",
    }.items():
        assert (await computer.call("set_value", query=name, value=value)).effect == "confirmed"
    await computer.do("set_value", query="Pass", value="hunter22")
    await computer.do("click", query="Go", expect='button "Not now"', **PATIENT)
    await computer.do("wait", until="Under it", **PATIENT)
    covered = await computer.call("click", query="Under it")
    await computer.do("click", query='button "Not now"', expect="alert gone", **PATIENT)
    await computer.do("click", query="Under it")

    assert {'text "See the terms."', 'text "Plain words"'} <= set(seen.lines)
    assert ('"All saved"' in seen.text, 'button "Undo"' in seen.text) == (True, True)
    assert (covered.error, "covered by alert with " in covered.text) == (("NOT_ACTIONABLE", "no"), True)
    site.await_event("under")
    assert site.events == [
        {
            "user": "Zoë",
            "pass": "hunter22",
            "notes": "a🙂b",
            "tea": "Black",
            "wrap": "on",
            "with": ["Milk", "Sugar"],
        },
        "under",
    ]
