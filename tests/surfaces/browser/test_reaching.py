"""What a person can scroll to, open or hover over, and what tells like things apart."""

import pytest

pytestmark = pytest.mark.anyio

LIST = """<div id=pane style="height: 400px; overflow: auto;
  position: relative"><div style="height: 4000px"></div></div>
<script>const rows = Array.from({length: 22}, () => pane.appendChild(document.createElement("div")));
(pane.onscroll = () => rows.forEach((row, at) => {
  const number = Math.min(178, pane.scrollTop / 20 | 0) + at;
  row.style = `position: absolute; height: 20px; top: ${number * 20}px`;
  row.innerHTML = `Thread ${number == 150 ? 90 : number} <button onclick="record(${number})">Open</button>`;
}))(); pane.scrollTop = 100</script>"""


async def scrolled(browser):
    return (await browser.do("browser_evaluate", script="pane.scrollTop")).result["value"]


async def test_a_virtual_list_is_read_whole_by_its_cursor_and_left_as_it_was(browser, visit):
    await visit(LIST)

    content = (await browser.do("read", max_chars=2000)).result["content"]
    rest = (await browser.do("read", cursor=content["cursor"])).result["content"]

    wanted = [f"Thread {90 if number == 150 else number} Open" for number in range(200)]
    assert (content["text"] + rest["text"]).splitlines() == wanted
    assert ("note" in content, await scrolled(browser)) == (False, "100")


async def test_a_query_reaches_a_far_row_unless_two_match(browser, site, visit):
    await visit(LIST)

    twice = await browser.call("click", query='listitem "Thread 90" > button "Open"')
    assert (twice.error, await scrolled(browser)) == (("AMBIGUOUS_TARGET", "no"), "100")
    await browser.do("click", query='listitem "Thread 171" > button "Open"')

    assert site.events == [171]


@pytest.mark.heavy
async def test_an_endless_list_stops_at_its_limit_and_says_so(browser, visit):
    await visit("""<div role=feed id=pane style="height: 400px; overflow: auto; position: relative"></div>
    <script>
    (pane.onscroll = () => {
      const first = pane.scrollTop / 4 | 0;
      pane.innerHTML = `<div style="height: ${first * 4 + 9000}px"></div>` + Array.from({length: 600},
      (_, at) => `<p aria-setsize=-1 style="position: absolute; margin: 0; height: 4px;
        top: ${(first + at) * 4}px">Post ${first + at}`).join("");
    })()</script>""")

    assert "10,000 rows or the 15 s" in (await browser.do("read")).result["content"]["note"]


@pytest.mark.parametrize(
    ("html", "query"),
    [
        ("<details><summary>More</summary><details><summary>Risky</summary>{}</details></details>", "Reset"),
        (
            "<style>li:not(:hover) button {{ display: none }}</style><ul><li>Ada {}<li>Bob {}</ul>",
            'listitem "Ada" > button',
        ),
        ("<style>p > * {{ opacity: 0 }} p:hover > * {{ opacity: 1 }}</style><p>Ada {}", 'button "Reset"'),
        (
            "<ul><li onmouseenter='this.append(own.content)'>Ada</ul><template id=own>{}</template>",
            'listitem "Ada" > button',
        ),
        (
            """<nav style="position: sticky; top: 0; height: 60vh"></nav><p style="margin: 150vh 0">{}</p>
            <footer style="position: fixed; bottom: 0; width: 100%; height: 20vh"></footer>""",
            "Reset",
        ),
        (
            """<iframe style="transform: scale(.5) rotate(25deg); margin: 60px" width=600 height=300
            srcdoc='<script>record = parent.record</script><p style="margin: 200px 0 0 450px">{}'>
            </iframe>""",
            "Reset",
        ),
    ],
    ids=[
        "closed details",
        "hidden until hovered",
        "clear until hovered",
        "drawn on hover",
        "between bars",
        "a turned frame",
    ],
)
async def test_a_click_reaches_what_a_person_can(browser, site, visit, html, query):
    await visit(html.format('<button onclick="record(1)">Reset</button>', "<button>Reset</button>"))

    await browser.do("click", query=query)

    assert site.events == [1]


async def test_a_path_opens_a_tree_whose_items_lie_side_by_side(browser, site, visit):
    await visit("""<div role=tree><p role=treeitem aria-level=1 aria-expanded=true>docs
    <p role=treeitem aria-level=2 onclick="record('docs')">index
    <p role=treeitem aria-level=1 aria-expanded=false onclick="ariaExpanded = true; inner.hidden = false">src
    <p role=treeitem aria-level=2 id=inner hidden onclick="record('src')">index</div>""")

    for folder in ("src", "docs", "src"):
        await browser.do("click", query=f'treeitem "{folder}" > treeitem "index"')

    assert site.events == ["src", "docs", "src"]


async def test_a_modal_with_no_role_is_a_dialog_that_hides_the_page(browser, site, visit):
    reply = await visit("""<button onclick="record('behind')">Delete</button>
    <div style="position: fixed; inset: 0; background: #0008"><div style="margin: 200px; background: white">
    <h2>Rename</h2><button>Cancel</button></div></div>""")

    assert ('dialog "Rename" modal' in reply.text, "Delete" in reply.text) == (True, False)
    assert ((await browser.call("click", query="Delete")).error, site.events) == (
        ("NOT_ACTIONABLE", "no"),
        [],
    )


@pytest.mark.parametrize(
    ("html", "line"),
    [
        (
            '<button style="background: red"></button><button style="background: blue"></button>',
            'color="#0000ff"',
        ),
        ("<ul><li class=unread>Ada<li>Bob</ul>", 'listitem "Ada" mark="unread"'),
        ('<p class="toggle on" onclick="0" style="width: 30px; height: 9px">', 'mark="on"'),
        ('<a href="/"><svg aria-label=Issues width=9 height=9></svg> Issues</a>', 'link "Issues"'),
        (
            '<label>Email</label><input placeholder="you@example.com">',
            'textbox "Email" = "" text="you@example.com"',
        ),
        ("<p>Acme</p><input placeholder=Search>", 'textbox "Search"'),
        ("<button><i style=\"font-family: 'Material Icons'\">save</i> Keep</button>", 'button "Keep"'),
        ("<table><tr><td><input type=checkbox></table><p>Page 1</p>", "checkbox unchecked"),
        ("<p role=slider aria-label=Day aria-valuenow=1 aria-valuetext=Monday>o", '= "1" text="Monday"'),
        (
            "<form aria-label=Odd><input name=getAttribute aria-label=A><input name=closest></form>",
            'textbox "A"',
        ),
        (
            """<label><span style="position: absolute; clip: rect(0 0 0 0)"><input type=checkbox></span>
            Alerts</label>""",
            'checkbox "Alerts" unchecked',
        ),
        (
            """<span id=a class=label onclick=0>Fruit</span>
            <button aria-haspopup=listbox aria-labelledby="b a"><span id=b>Apple</span></button>""",
            'combobox "Fruit" = "Apple"',
        ),
        ('<div class="ui-tree-node">Asia</div>', 'treeitem "Asia"'),
        (
            """<svg width=400 height=200><path d="M50 20 L250 120" stroke=red fill=none />
            <g><rect width=60 height=30 /><text y=20>Start</text></g>
            <g><rect x=240 y=110 width=60 height=30 /><text x=240 y=130>End</text></g></svg>""",
            'img "wire from Start to End"',
        ),
    ],
)
async def test_a_line_says_what_a_person_sees(visit, html, line):
    assert line in (await visit(html)).text


async def test_the_wheel_moves_a_pane_by_its_own_size(browser, site, visit):
    await visit('<div style="height: 300px; overflow: hidden" onwheel="record(event.deltaY)">Messages</div>')

    await browser.do("scroll", query="Messages", direction="down")

    assert site.events == [300]


async def test_a_drop_zone_may_appear_with_the_drag_which_is_else_called_off(browser, site, visit):
    await visit("""<p draggable=true ondragstart="setTimeout(() => bin.hidden = false)"
      ondragend="bin.hidden = true">Card</p>
    <p id=bin hidden style="padding: 40px" ondragover="return false"
    ondrop="record('dropped')">Archive</p>""")

    missing = await browser.call("drag", query="Card", to="Nowhere")
    await browser.do("drag", query="Card", to="Archive")

    assert (missing.error[0], site.events) == ("ELEMENT_NOT_FOUND", ["dropped"])


async def test_a_drag_says_where_the_thing_has_ended(browser, visit):
    column = """<div style="float: left; width: 200px; height: 200px" ondragover="return false"
      ondrop="this.append(card)"><h3>{}</h3>{}</div>"""
    await visit(column.format("Open", "<p id=card draggable=true>Fix it") + column.format("Done", ""))

    reply = await browser.do("drag", query="Fix it", to="Done")

    assert reply.result["notes"] == ['it is now under heading "Done"']


async def test_text_that_an_endless_animation_moves_is_shown_whole_and_is_no_change(browser, visit):
    reply = await visit("""<style>@keyframes slide { to { translate: -4000px } }</style><button>Dead</button>
    <div style="overflow: hidden">
    <div style="display: flex; gap: 2000px; animation: slide .2s linear infinite">
    <p>Rain<p>Snow<p>Sun</div></div>""")

    assert all(f'text "{word}"' in reply.text for word in ("Rain", "Snow", "Sun"))
    assert (await browser.do("click", query="Dead")).effect == "unchanged"


async def test_a_list_that_draws_late_is_read_to_its_last_row(browser, visit):
    late = LIST.replace("(pane.onscroll = ", "pane.onscroll = () => setTimeout(draw, 40);\n(draw = ")
    await visit(late.replace("number == 150 ? 90 : ", ""))

    content = (await browser.do("read")).result["content"]

    assert content["text"].splitlines() == [f"Thread {number} Open" for number in range(200)]


async def test_a_query_opens_the_one_menu_that_has_the_item(browser, site, visit):
    await visit("""<button aria-expanded=false aria-controls=own onclick="own.hidden = false">Add</button>
    <div role=menu id=own hidden><p role=menuitem onclick="record(1)">New File</div>""")

    await browser.do("click", query='menuitem "New File"')

    assert site.events == [1]


async def test_code_in_a_table_keeps_its_indent(browser, visit):
    reply = await visit("""<table><tr><td>1<td><pre>if a:</pre><tr><td>2<td><pre>    b = 1</pre></table>""")

    text = (await browser.do("read", query="table")).result["content"]["text"]

    assert ('row "2 |     b = 1"' in reply.text, text) == (True, "1\tif a:\n2\t    b = 1")


async def test_a_click_is_held_back_while_a_pop_up_lets_it_through_to_the_page(browser, site, visit):
    await visit("""<ul style="position: absolute; pointer-events: none"><li>Mango</ul>
    <script>onclick = () => record("page")</script>""")

    assert ((await browser.call("click", query="Mango")).error, site.events) == (("NOT_ACTIONABLE", "no"), [])


async def test_a_virtual_grid_in_a_pane_is_part_of_its_page(browser, visit):
    grid = LIST.replace("pane.appendChild", "pane.firstChild.appendChild").replace(
        "<div style", "<div role=grid style"
    )
    await visit(
        grid.replace("  row.style = ", "  row.role = 'row';\n  row.style = ").replace(
            "Thread $", "<b>Thread</b> $"
        )
    )

    content = (await browser.do("read")).result["content"]

    assert (content["text"].count("Thread"), "note" in content) == (200, False)
