"""What the lines of hand-made pages are called, and which are left out."""

import re

import pytest

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

ICON = "<svg width=9 height=9></svg>"
FONT = "<style>i { font-family: Icons } i::after { content: attr(data-icon) }</style>"
CASES = [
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
