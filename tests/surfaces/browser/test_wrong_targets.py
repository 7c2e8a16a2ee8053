"""Hitting the wrong thing, and claiming too much, in the ways that only a page allows."""

import pytest

from tests.harness import PATIENCE_MS, until

pytestmark = pytest.mark.anyio

GO = """<button onclick="record('go')">Go</button>"""


async def test_a_ref_is_stale_after_its_page_navigated_even_to_the_same_markup(browser, site, visit):
    await visit(GO)
    ref = await browser.ref("Go")

    await browser.do("browser_navigate", url="reload")

    assert (await browser.call("click", target=ref)).error == ("STALE_ELEMENT", "no")
    assert (await browser.ref("Go") != ref, site.events) == (True, [])


async def test_a_ref_says_which_page_it_is_on(browser, site, visit):
    await visit("""<button onclick="record('first')">Go</button>""")
    ref = await browser.ref("Go")
    other = (await visit(GO)).result["observations"][0]["scope"]["ref"]

    mismatch = await browser.call("click", target=ref, within=other)
    await browser.do("click", target=ref)

    assert mismatch.error == ("ELEMENT_PAGE_MISMATCH", "no")
    assert site.events == ["first"]


async def test_a_covered_control_is_refused_and_the_cover_is_named(browser, site, visit):
    cover = """<div style="position: fixed; inset: 0" onclick="record('cover')">We use cookies</div>"""
    await visit(f'<p style="margin: 99px">{GO}<input aria-label="Name" value="kept"></p>{cover}')

    for reply in (
        await browser.call("click", query="Go"),
        await browser.call("set_value", query="Name", value="x"),
    ):
        assert reply.error == ("NOT_ACTIONABLE", "no")
        assert reply.lines[0].endswith('is covered by an element "We use cookies"')
    assert (await browser.find("Name"))["value"] == "kept"
    assert site.events == []


async def test_a_control_under_a_sticky_bar_is_scrolled_clear(browser, site, visit):
    bar = """<div style="position: fixed; inset: 600px 0 0" onclick="record('bar')">Bar</div>"""
    await visit(f'<div style="height: 650px"></div>{GO}<div style="height: 900px"></div>{bar}')

    await browser.do("click", query="Go")

    assert site.events == ["go"]


async def test_what_appears_under_the_arriving_pointer_gets_no_click(browser, site, visit):
    trap = """<div id="trap" hidden style="position: fixed; inset: 0" onclick="record('trap')">Trap</div>"""
    await visit(f'<p style="margin: 99px" onmouseover="trap.hidden = false">{GO}</p>{trap}')

    reply = await browser.call("click", query="Go")

    assert (reply.error, site.events) == (("NOT_ACTIONABLE", "no"), [])


async def test_a_control_with_no_area_cannot_be_reached(browser, site, visit):
    await visit("""<a href="#" aria-label="Ghost" onclick="record('ghost')"></a>""")

    assert (await browser.call("click", query="Ghost")).error == ("LOCATOR_FAILED", "no")
    await browser.do("action", action="press", query="Ghost")
    assert site.events == ["ghost"]


async def test_no_character_reaches_a_field_that_steals_the_focus(browser, site, visit):
    await visit("""<input aria-label="Name" oninput="if (value.length === 3) thief.focus()">
      <input id="thief" aria-label="Thief" oninput="record(value)">""")

    reply = await browser.call("type", query="Name", text="Ada Lovelace")

    assert reply.error == ("VALUE_MISMATCH", "yes")
    assert ((await browser.find("Name"))["value"], site.events) == ("Ada", [])


async def test_a_row_that_is_recycled_by_scrolling_to_it_is_not_clicked(browser, site, visit):
    await visit("""<ul><li style="margin-top: 900px"><span id="who">Ada</span>
      <button onclick="record(who.textContent)">Delete</button></ul>
      <script>onscroll = () => who.textContent = "Grace"</script>""")

    reply = await browser.call("click", query='listitem "Ada" > button "Delete"')

    assert (reply.error, site.events) == (("STALE_ELEMENT", "no"), [])


async def test_a_page_that_never_rests_still_answers_and_a_dead_button_is_unchanged(browser, site, visit):
    await visit(f"""{GO}<p id="clock"></p><p id="spinner" style="width: 1em">/</p><script>
      let beats = 0;
      setInterval(() => {{ clock.textContent = ++beats; if (beats % 50 === 0) record(beats); }}, 16);
      spinner.animate({{ rotate: "1turn" }}, {{ duration: 500, iterations: Infinity }});
      setInterval(() => fetch("/"), 200);
    </script>""")
    # A request that the page has never made before could be the click's.
    await until(lambda: 100 in site.events and site.requests.count("GET /") > 2)

    reply = await browser.call("click", query="Go")

    assert (reply.effect, site.events.count("go")) == ("unchanged", 1)


async def test_the_reply_waits_for_the_request_that_the_action_started(browser, site, visit):
    site.routes["/save"] = lambda request: request.answer("Rejected", 500)
    await visit("""<label><input type="checkbox" onchange="
      fetch('/save').then(async (answer) => { said.textContent = await answer.text(); this.checked = false })
      ">Public</label><p id="said"></p>""")

    reply = await browser.call("set_value", query="Public", value=True)

    assert reply.error == ("VALUE_MISMATCH", "yes")
    assert '+ text "Rejected"' in reply.lines


async def test_a_request_that_is_still_under_way_is_unknown_and_not_unchanged(browser, site, visit):
    site.held("/slow", "go on", "Done")
    await visit(
        """<button onclick="fetch('/slow').then(async (r) => this.after(await r.text()))">Go</button>"""
    )

    reply = await browser.call("click", query="Go")
    site.note("go on")

    assert reply.effect == "unknown"
    assert "still under way" in reply.lines[1]
    await browser.do("wait", until="Done", timeout_ms=PATIENCE_MS)


async def test_a_page_that_failed_to_load_does_not_pass_for_its_address(browser, visit, closed_port):
    await visit(f'<a href="http://127.0.0.1:{closed_port}/done">Finish</a>')

    reply = await browser.call("click", query="Finish", expect='page url="*/done"')

    assert reply.error == ("NAVIGATION_FAILED", "yes")
    assert "ERR_CONNECTION_REFUSED" in reply.lines[0]
    for condition in ('page url="*/done"', 'link "Finish" gone'):
        assert (await browser.call("verify", that=condition)).error == ("CONDITION_FAILED", "no")


async def test_a_button_is_clicked_on_a_page_with_no_doctype(browser, visit, site):
    await visit("")
    site.routes["/old"] = lambda request: request.answer(
        """<button onclick="innerText = 'Done'">Go</button>"""
    )
    await browser.do("browser_navigate", url=f"{site.url}/old")

    assert (await browser.call("click", query="Go", expect="Done")).effect == "confirmed"


async def test_a_page_that_a_click_empties_is_still_read(browser, visit):
    await visit('<button onclick="document.open()">Go</button>')

    assert (await browser.call("click", query="Go", timeout_ms=100)).effect in ("changed", "unknown")


async def test_a_point_outside_the_page_is_refused(browser, visit):
    await visit(GO)

    reply = await browser.call("click", x=1280, y=10)

    assert (reply.error, reply.lines[0][-8:]) == (("INVALID_ARGUMENT", "no"), "1280x720")


async def test_a_restyled_checkbox_is_hit_beside_the_link_in_its_label(browser, site, visit):
    await visit("""<label style="display: inline-block">
      <input type=checkbox hidden onchange="record('ticked')">I accept
      <a href="#" onclick="record('link')">the terms and conditions</a></label>""")

    await browser.do("set_value", query="checkbox", value=True)

    site.await_event("ticked")
    assert site.events == ["ticked"]


async def test_a_row_is_hit_beside_its_switch_and_an_option_on_its_own_label(browser, site, visit):
    await visit("""<table><tr onclick="record('row')"><td width=99>Ada<td><label><input type=checkbox hidden
      onchange="record('switch')"><span style="display: block; width: 60px; height: 20px"></span></label>
      <td width=99>Paris</table>
      <ul role=listbox><li role=option><label style="display: block"><input type=checkbox hidden
      onchange="record('tea')">Tea</label></ul>""")

    await browser.do("click", query='row "Ada*"')
    await browser.do("click", query="option")

    site.await_event("tea")
    assert site.events == ["row", "tea"]


async def test_a_path_does_not_lead_into_another_open_menu(browser, site, visit):
    await visit("""<div role=menu>
      <div role=menuitem aria-expanded=true>Users</div><div role=menu><div role=menuitem>Add</div></div>
      <div role=menuitem aria-expanded=true>Orders</div>
      <div role=menu><div role=menuitem onclick="record('export')">Export</div></div></div>""")

    astray = await browser.call("click", query='menuitem "Users" > menuitem "Export"')
    assert (astray.error, site.events) == (("ELEMENT_NOT_FOUND", "no"), [])
    await browser.do("click", query='menuitem "Orders" > menuitem "Export"')
    site.await_event("export")


async def test_keys_for_a_tree_item_do_not_go_to_its_child(browser, site, visit):
    await visit("""<ul role=tree onkeydown="record(event.target.id)">
      <li role=treeitem id=docs tabindex=-1 aria-expanded=true>Docs
      <ul role=group><li role=treeitem id=file tabindex=0>a.txt</ul></ul>""")
    await browser.do("click", query="a.txt")

    await browser.do("key", query='treeitem "Docs"', keys="delete")

    site.await_event("docs")


@pytest.mark.parametrize("role", ["combobox", "textbox"])
async def test_a_list_far_below_is_not_taken_for_a_fields_suggestions(browser, site, visit, role):
    await visit(f"""<input role={role} aria-label=City aria-autocomplete=list>
      <ul role=listbox style="margin-top: 3000px"><li role=option onclick="record('other')">Oslo</ul>""")

    await browser.do("set_value", target=await browser.ref("City"), value="Oslo")

    assert site.events == []


@pytest.mark.heavy
async def test_what_a_frozen_frame_already_showed_confirms_nothing(browser, site, visit):
    site.held("/held", "go")
    freeze = """record("frozen"); const wait = new XMLHttpRequest();
      wait.open("GET", "/held", false); wait.send()"""
    site.page(f"<p>Saved</p><script>onmessage = () => {{ {freeze} }}</script>", "/frame")
    await visit(f'{GO}<iframe src="{site.other_url}/frame"></iframe>', expect="Saved")
    go = await browser.ref("Go")
    await browser.do("browser_evaluate", script="frames[0].postMessage('', '*')")
    site.await_event("frozen")

    reply = await browser.call("click", target=go, expect='text "Saved"', timeout_ms=PATIENCE_MS)

    assert (reply.effect, "confirms nothing" in reply.text) == ("changed", True)
