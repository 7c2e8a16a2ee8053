"""Paths that lead through a tab or a button to what it shows."""

import pytest

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

DECOY = "<a href=# onclick=\"record('decoy')\">Archive</a>"
ITEM = "<a href=# onclick=\"record('item')\">Archive</a>"
BUTTON = f"""{DECOY}<button aria-expanded=%s onclick="list.hidden = !list.hidden; ariaExpanded = !list.hidden"
>Actions</button><ul id=list %s><li>{ITEM}</ul>"""
HOVERED = f"""<style>li ul {{ display: none }} li:hover ul {{ display: block }}</style>
<ul><li><a href=# style="display: block">Actions</a><ul><li>{ITEM}</ul></ul>"""
TABS = f"""{DECOY}<div role=tablist><button role=tab aria-selected=true>Files</button><button role=tab
aria-selected=false onclick="panel.append(later.content)">Actions</button></div>
<div id=panel></div><template id=later>{ITEM}</template>"""


@pytest.mark.parametrize(
    ("html", "query"),
    [
        (BUTTON % ("false", "hidden"), 'button "Actions" > link "Archive"'),
        (BUTTON % ("false", "hidden"), 'button "Actions" > menuitem "Archive"'),
        (BUTTON % ("false", "hidden"), '"Actions" > link "Archive"'),
        (BUTTON % ("true", ""), 'button "Actions" > "Archive"'),
        (DECOY + HOVERED, 'link "Actions" > link "Archive"'),
        (HOVERED, 'link "Archive"'),
        (TABS, 'tab "Actions" > link "Archive"'),
    ],
    ids=["closed", "as a menu", "with no role", "open", "on hover", "on hover, unnamed", "a tab"],
)
async def test_a_path_leads_to_what_its_opener_shows(browser, site, visit, html, query):
    await visit(html)

    await browser.do("click", query=query)

    assert site.events == ["item"]


async def test_a_button_that_says_nothing_of_a_panel_is_not_pressed(browser, site, visit):
    await visit(f"<button onclick=\"record('pressed')\">Actions</button>{DECOY}")

    reply = await browser.call("click", query='button "Actions" > link "Archive"')

    assert (reply.error, site.events) == (("ELEMENT_NOT_FOUND", "no"), [])


async def test_a_pane_whose_content_comes_to_fit_has_not_gone(browser, visit):
    await visit("""<button onclick="more.remove()">Filter</button><div style="height: 80px; overflow: auto">
    <p>Alpha</p><p id=more style="height: 200px">Beta</p></div>""")

    reply = await browser.do("click", query="Filter")

    assert [line for line in reply.lines if line.startswith("-")] == ['- text "Beta"']


@pytest.mark.parametrize("part", ["", "<h3>Old</h3>"])
async def test_a_heading_leads_to_what_follows_it_up_to_the_next_of_its_level(browser, site, visit, part):
    await visit(f"<h2>Files</h2>{DECOY}<h2>Logs</h2>{part}<p>{ITEM}</p><h2>Users</h2>{DECOY}")

    await browser.do("click", query='heading "Logs" > link "Archive"')

    assert site.events == ["item"]


WRAPPED_ITEMS = """<style>.disabled { pointer-events: none }</style><ul role=menubar>
<li role=menuitem><a href=# role=button aria-disabled=true onclick="record('reply')">Reply</a>
<li role=menuitem><a href=# class=disabled>Mark</a>
<li role=menuitem><a href=# aria-haspopup=true onclick="menu.hidden = false">More</a></ul>
<ul role=menu id=menu hidden><li role=menuitem onclick="record('print')">Print</ul>"""


async def test_a_menus_item_is_what_the_link_in_it_says(browser, site, visit):
    await visit(WRAPPED_ITEMS)

    refused = [await browser.call("click", query=f'menuitem "{name}"') for name in ("Reply", "Mark")]
    await browser.do("click", query='menuitem "More" > menuitem "Print"')

    assert [each.error for each in refused] == [("NOT_ACTIONABLE", "no")] * 2
    assert site.events == ["print"]


async def test_a_row_that_was_searched_under_the_pointer_keeps_its_name(browser, visit):
    await visit(
        """<style>tr:hover i { display: none }</style><br><table><tr><td>Mail <i>Monday</i></table>"""
    )

    await browser.call("click", query='row "Mail*" > button "Flag"')

    assert 'row "Mail Monday"' in (await browser.do("browser_observe")).text


async def test_a_button_shows_on_hover_beside_a_field_that_fills_their_box(browser, site, visit):
    await visit("""<style>button { opacity: 0; position: absolute } div:hover button { opacity: 1 }</style>
    <div style="width: 200px"><input style="width: 100%">
    <button onclick="record('add')">Add</button></div>""")

    await browser.do("click", query="Add")

    assert site.events == ["add"]
