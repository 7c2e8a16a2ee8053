"""What the lines of hand-made pages are called, and which are left out."""

import re

import pytest

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

ICON = "<svg width=9 height=9></svg>"
FONT = "<style>i { font-family: Icons } i::after { content: attr(data-icon) }</style>"
CASES = [
    (
        "<h2><label for=t>Tags</label></h2><div><input id=t hidden><ul><li><input></ul></div>",
        ['heading "Tags"', 'textbox "Tags" = ""'],
    ),
    (
        "<table><tr><th><button>Name</button><th>Size<tr><td>Ada<td>2</table>",
        ["table", 'row "Name | Size"', 'button "Name"', 'row "Ada | 2"'],
    ),
    (
        "<label>Due</label><div><div><button class='clear btn--size-s' style='position: absolute'>"
        f"{ICON}</button></div><input></div>",
        ['text "Due"', 'button hint="clear"', 'textbox "Due" = ""'],
    ),
    (f"<button><span title=Flag>{ICON}</span></button>", ['button "Flag"']),
    (
        "<dialog id=box aria-label=drawer_1><h2>Add</h2></dialog><script>box.showModal()</script>",
        ['dialog "Add" focused modal', 'heading "Add"'],
    ),
    (
        "<ul><li><a href=#a class=active>Move</a><li><a href=#b class=active>Copy</a></ul>",
        ['link "Move"', 'link "Copy"'],
    ),
    (
        "<label>Kind</label> <a href=/help>Help</a><select><option>Tea</select>",
        ['text "Kind"', 'link "Help"', 'combobox "Kind" = "Tea"'],
    ),
    ("<label for=h hidden>hrs</label><label for=h hidden>hrs</label><input id=h>", ['textbox "hrs" = ""']),
    (
        "<ul role=menu id=m aria-labelledby=m><li role=menuitem><button>Today</button></ul>",
        ["menu", 'menuitem "Today"'],
    ),
    (
        "<ul><li>Job 1<dialog open aria-label=Stop>Are you sure?<footer><button>Yes</button></ul>",
        ['listitem "Job 1"', 'dialog "Stop"', 'text "Are you sure?"', 'button "Yes"'],
    ),
    (
        f'<button id=e3034e47-0000-4000-8000-0123456789ab-add class="no-underline shrink-0">{ICON}</button>',
        ['button hint="add"'],
    ),
    (
        "<button class=bg-white>Mon</button><button class=bg-blue>Tue</button>"
        "<button class=bg-white>Wed</button>",
        ['button "Mon"', 'button "Tue" mark="bg-blue"', 'button "Wed"'],
    ),
    (
        "<button class=bg-white>No</button><button class=bg-blue>Yes</button>",
        ['button "No"', 'button "Yes"'],
    ),
    (
        f"{FONT}<button>Save<i data-icon=check></i></button><button><i data-icon=add></i></button>"
        "<p>Agree <button role=checkbox class=indeterminate><i data-icon=check_box></i></button>",
        ['button "Save"', 'button "add"', 'checkbox "Agree" mixed'],
    ),
    ('<a href=#top style="position: absolute; top: 0; translate: 0 -100%">Skip</a><p>Tea', ['text "Tea"']),
]


async def test_lines_say_what_a_person_sees(browser, visit):
    for html, wanted in CASES:
        await visit(html)
        lines = (await browser.do("browser_observe")).lines[1:]

        assert [re.sub(r"^ *(web_\d+ )?", "", line) for line in lines] == wanted


async def test_a_link_in_a_closed_dropdown_is_said_to_be_there(browser, visit):
    await visit("<a href=# aria-expanded=false>Actions</a><ul hidden><li><a href=/settings>Settings</a></ul>")

    assert 'may be under link "Actions"' in (await browser.call("click", query='link "Settings"')).text


@pytest.mark.parametrize(
    "control",
    [
        "<input oninput=record(value)>",
        "<button>Bold</button><button>Link</button>"
        "<iframe srcdoc='<body contenteditable oninput=parent.record(document.body.innerText)>'></iframe>",
    ],
)
async def test_a_label_that_is_a_button_stands_for_its_field(browser, site, visit, control):
    await visit(f"""<div class=field-label><button class=caret onclick=record(0)>Body</button></div>
    <div>{control}</div>""")

    await browser.do("set_value", query='button "Body"', value="Tea")

    assert site.events == ["Tea"]


async def test_an_icon_button_goes_by_its_tooltip_or_by_its_icons_name(visit):
    icon = '<span class=mat-ripple></span><x-icon data-icon="%s"></x-icon>'

    reply = await visit(f"""<button class=mdc-icon-button id=mat-button-3>{icon % "gear"}</button>
    <button aria-describedby=tip>{icon % "trash"}</button><p id=tip role=tooltip hidden>Delete order</p>""")

    assert [line.split(" ", 1)[1] for line in reply.lines[2:]] == [
        'button hint="gear"',
        'button "Delete order"',
    ]


async def test_an_icon_that_is_labelled_with_its_file_stays_out_of_a_name(browser, visit):
    icon = '<i role=img aria-label=open_in_new style="mask-image: url(/open_in_new.1f.svg)"></i>'

    assert 'button "Launch"' in (await visit(f"<button>{icon}Launch</button>")).text
    assert (await browser.do("read")).result["content"]["text"] == "Launch"


@pytest.mark.parametrize(
    ("html", "lines"),
    [
        pytest.param(
            """<style>:is(.a, :is(.b)) > :is(i, u):not(.c):hover::after, b:hover { display: block }</style>
            <button hidden>Late</button><button>Go</button>""",
            ['button "Go"'],
            id="a selector with nested commas",
        ),
        pytest.param(
            '<iframe title=Body srcdoc="<body contenteditable>Hi"></iframe>',
            ['document "Body"', 'textbox "Body" = "Hi" multiline'],
            id="an editor that fills its frame",
        ),
        pytest.param(
            "<div><a role=button>Cut</a> <a role=button>Copy</a> <a role=button>Link</a></div><input>",
            ['button "Cut"', 'button "Copy"', 'button "Link"', 'textbox = ""'],
            id="a toolbar above a field",
        ),
        pytest.param(
            '<textarea placeholder="Write\n\na note"></textarea>',
            ['textbox "Write a note" = "" multiline'],
            id="a placeholder of several lines",
        ),
        pytest.param(
            """<input type=checkbox aria-label=Watch style="opacity: 0; margin: 0"><span
            style="position: absolute; left: 8px; width: 13px; height: 16px; cursor: pointer"></span>""",
            ['checkbox "Watch" unchecked'],
            id="a drawn tick",
        ),
    ],
)
async def test_its_lines_are(visit, html, lines):
    assert [line.split(maxsplit=1)[1] for line in (await visit(html)).lines[2:]] == lines


async def test_a_code_editors_lines_do_not_rename_its_row(visit):
    reply = await visit("""<ul><li>Cell <button>Run</button><div class=CodeMirror id=root>
    <textarea></textarea>1 2 3</div></ul>
    <script>root.CodeMirror = {isReadOnly: () => false, getValue: () => "a"}</script>""")

    assert 'listitem "Cell"' in reply.text


async def test_a_link_beside_a_labels_words_stays_out_of_the_name(visit):
    reply = await visit("""<label for=a>Code <a href=/lost style="float: right">Lost it</a></label>
    <input id=a><label for=b>Town <a href=/help title=Help></a></label><input id=b>
    <label for=c>Read the <a href=/terms>terms</a></label><input id=c>""")

    assert [line.split('"')[1] for line in reply.lines if "textbox" in line] == [
        "Code",
        "Town",
        "Read the terms",
    ]


CLEAR_FILE = "<input type=file style='position: absolute; left: 0; opacity: 0'>"


@pytest.mark.parametrize(
    ("html", "line"),
    [
        ("<label>Start <input aria-label='Press the down key for a calendar.'></label>", 'textbox "Start"'),
        (
            "<label id=own><b>Volume</b> 10</label><input type=range value=10 aria-labelledby=own>",
            '"Volume" =',
        ),
        (f"<p>Folder<p style='position: relative'>Upload{CLEAR_FILE}", 'button "Upload" ='),
        ("<div><h4>Tool</h4><h4>Bed</h4></div><div><input value=ABS></div>", 'textbox = "ABS"'),
        ("<label class=control-label style='cursor: pointer'>Name</label>", 'text "Name"'),
        ("<ul><li class=active><a href=#>Users</a><li><a href=#>Groups</a></ul>", '"Users" selected'),
        ("<b>Width:</b><input type=number placeholder=200 value=300><p>mm", '= "300"\n'),
        (
            "<label for=a>Body</label><div><p><button>B</button></p><div contenteditable>Hi</div></div>"
            "<textarea id=a hidden></textarea>",
            'textbox "Body"',
        ),
        ("<b role=switch class=switch--open aria-label=Alerts>on</b>", '"Alerts" checked'),
        ("<input role=combobox aria-label=Fruit placeholder='2/6 selected'>", 'text="2/6 selected"'),
        ("<label>Channel 10<input type=range value=10></label>", 'slider "Channel 10"'),
        ("<label for=own>Channel 10</label><input id=own type=range value=10>", 'slider "Channel 10"'),
        ("<style>mark::before { content: '[on]' }</style><a href=#>Hon<mark>dur</mark>as</a>", '"Honduras"'),
        ("<table><tr><th>Name<th>Town<tr><td><button>Ada</button><td><button>Oslo</button>", '"Ada | Oslo"'),
    ],
)
async def test_a_name_is_what_a_person_reads(visit, html, line):
    assert line in (await visit(html)).text
