"""What a reply tells of a page that reacts in several steps."""

import pytest

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]


async def test_a_dialog_that_a_later_timer_fades_in_is_in_the_reply(browser, visit):
    await visit("""<button id=go>New</button><script>go.onclick = () => {
    go.textContent = "Again";
    document.body.insertAdjacentHTML("beforeend", `<div id=veil style="position: fixed; inset: 0; opacity: 0;
      transition: opacity .05s"><div role=dialog><input aria-label=Path></div></div>`);
    requestAnimationFrame(() => setTimeout(() => veil.style.opacity = 1, 100)) }</script>""")

    assert 'textbox "Path"' in (await browser.do("click", query="New")).text


async def test_a_router_that_keeps_the_old_page_for_a_while_is_waited_for(browser, visit):
    await visit("""<a href=/jobs id=go>Jobs</a><h1 id=title>Home</h1><script>go.onclick = () => {
    history.pushState(0, "", "/jobs");
    requestAnimationFrame(() => setTimeout(() => title.outerHTML = "<h2>All jobs</h2>", 400));
    return false }</script>""")

    assert 'heading "All jobs"' in (await browser.do("click", query="Jobs")).text


async def test_a_frame_that_is_drawn_before_its_route_is_not_the_whole_page(site, visit):
    route = site.page("", "/route.js")
    shown = await visit(f"""<nav><a href=/>Home</a></nav><main id=main></main><script src={route}></script>
    <script>setTimeout(() => main.innerHTML = "<h1>Jobs</h1>", 1100)</script>""")

    assert 'heading "Jobs"' in shown.text


async def test_a_tooltip_that_comes_with_the_pointer_and_goes_with_the_press_is_no_effect(browser, visit):
    await visit("""<button onmouseenter="tip.hidden = false" onmousedown="tip.hidden = true">Dead</button>
    <div id=tip hidden style="position: fixed; top: 50px">Does nothing</div>""")

    reply = await browser.do("click", query="Dead")

    assert (reply.effect, "Does nothing" in reply.text) == ("unknown", False)


async def test_what_is_pushed_below_the_screen_is_counted_and_what_is_gone_is_told(browser, visit):
    await visit("""<button onclick="room.style.height = '200vh'; old.remove()">More</button><p id=room></p>
    <button id=old>Old</button><button>Save</button><p>Terms</p>""")

    reply = await browser.do("click", query="More")

    assert [line.split('"')[1] for line in reply.lines if line.startswith("-")] == ["Old"]
    assert reply.lines[-1] == "more: 2 lines are now out of view"


async def test_the_press_action_is_heard_as_a_whole_click_is(browser, site, visit):
    await visit("""<div role=menu onclick="record(hot)"><script>let hot = "Cut"</script>
    <div role=menuitem>Cut</div><div role=menuitem onmousedown="record('down')" onmouseleave="record('left')"
    onmouseenter="setTimeout(() => hot = 'Copy')">Copy</div></div>""")

    await browser.do("action", action="press", query="Copy")

    assert sorted(site.events) == ["Copy", "down", "left"]


async def test_a_page_that_a_dialog_has_hidden_from_the_start_is_shown_once(browser, visit):
    await visit("""<button onclick=box.showModal()>Terms</button><a href=/shop>Shop</a>
    <dialog id=box><button onclick=box.close()>Agree</button></dialog><script>box.showModal()</script>""")

    first, _, again = [await browser.do("click", query=name) for name in ("Agree", "Terms", "Agree")]

    assert ['link "Shop"' in each.text for each in (first, again)] == [True, False]


async def test_a_page_that_goes_blank_for_a_while_is_waited_for(browser, visit):
    await visit(f"""{"<p>Welcome" * 6}<button id=go>Sign in</button><script>go.onclick = () => {{
    const {{ body }} = document;
    body.textContent = "";
    requestAnimationFrame(() => setTimeout(() => body.innerHTML = "<h1>Inbox</h1>", 400)) }}</script>""")

    assert 'heading "Inbox"' in (await browser.do("click", query="Sign in")).text


async def test_a_condition_that_lapses_between_two_looks_confirms_nothing(browser, visit):
    """The lapse must fall just after the search, so it comes at many delays."""
    await visit("""<button id=go>Delete</button><p id=letter>Letter</p><script>let ms = 20;
    go.onclick = async () => {
      letter.hidden = go.disabled = true;
      await scheduler.postTask(() => {}, { delay: ms += 2 });
      letter.hidden = go.disabled = false }</script>""")

    for _ in range(20):
        reply = await browser.call("click", query="Delete", expect='text "Letter" gone', timeout_ms=150)
        await browser.do("wait", until='text "Letter"')

        assert reply.result.get("effect") != "confirmed"


async def test_what_follows_a_press_after_a_moment_is_in_the_reply(browser, visit):
    await visit("""<button onmousedown="ariaPressed = true; setTimeout(() => pane.append('Preview'), 60)"
    >Mail</button><p id=pane></p>""")

    assert '+ text "Preview"' in (await browser.do("click", query="Mail")).lines


async def test_old_rows_between_new_ones_are_owned_up_to(browser, visit):
    await visit("""<table><tbody id=rows><tr><td>Ada<tr><td>Bo</table><button onclick="rows.rows[0].remove();
    rows.insertRow(0).insertCell().append('Cy'); rows.insertRow().insertCell().append('Di')">Sort</button>""")

    reply = await browser.do("click", query="Sort")

    assert "note: 1 old rows lie between the new ones; observe to see the order" in reply.lines
