import pytest
from hypothesis import given
from hypothesis import strategies as st
from mcp_computer_use.model.brief import MOST_PLAIN, Brevity, brief, findable_in
from mcp_computer_use.model.elements import Element, Omitted
from mcp_computer_use.model.lines import element_line, quote
from mcp_computer_use.model.patterns import parse_query
from mcp_computer_use.model.render import render
from mcp_computer_use.model.results import Result

from tests.model.views import view_of

PADDING = "".join(f'slider "S{number}" = "1"\n' for number in range(MOST_PLAIN))


def briefly(text, **fields):
    view = view_of(PADDING + text, **fields)
    lines = brief(view.elements, Brevity(findable=findable_in(view)))
    return ["  " * line.depth + line.text for line in lines[MOST_PLAIN:]]


def days(count, more=""):
    return "".join(f'button "{day} May 2030{more}"\n' for day in range(1, count + 1))


def rows(count):
    return "".join(
        f'row "Item {n} | Tea"\n  checkbox "Pick Item {n}" unchecked\n  button "Delete"\n'
        for n in range(count)
    )


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ('button "A"\nbutton "B"', ['ui_13 button "A"', 'ui_14 button "B"']),
        ('button "A"\nbutton "B" disabled\nbutton "C"', ['button "A", "B" disabled, "C"']),
        ('button "A"\nbutton "B"\nbutton "a"', ['button ui_13 "A", "B", ui_15 "a"']),
        ('tab "A" disabled\ntab "B" disabled\ntab "C" disabled', ['tab "A", "B", "C": all disabled']),
        ('button hint="day"\n' * 300, ['button hint="day": 300 like it, ui_13 to ui_312']),
        (
            "".join(f'button color="#00000{n}"\n' for n in range(9)),
            ['button color="*": 9 like it, ui_13 to ui_21'],
        ),
        (
            'button color="red"\nbutton color="tan"\nbutton color="blue"',
            ['ui_13 button color="red"', 'ui_14 button color="tan"', 'ui_15 button color="blue"'],
        ),
        (
            "".join(f'button hint="tool {kind} icon"\n' for kind in [*"abcdefg", "h i"]),
            [
                'button hint="tool * icon": 8 like it, ui_13 to ui_20; '
                '* is "a", "b", "c", "d", "e", "f", "g", "h i"'
            ],
        ),
        (days(31), ['ui_13 button "1 May 2030" to ui_43 button "31 May 2030": 31 days']),
        (
            days(30)
            .replace('"2 May 2030"', '"2 May 2030" selected')
            .replace('"3 May 2030"', '"3 May 2030" disabled'),
            [
                'ui_13 button "1 May 2030" to ui_42 button "30 May 2030": 30 days, 1 of them disabled',
                'ui_14 button "2 May 2030" selected',
            ],
        ),
        ('text "Title:"\ntextbox "Title field" = ""', ['ui_14 textbox "Title field" = ""']),
        ('text "Title"\ntextbox "Titles" = ""', ['text "Title"', 'ui_14 textbox "Titles" = ""']),
        ('group "Size"\n  heading "Size"\n  button "Go"', ['ui_13 group "Size"', '  ui_15 button "Go"']),
        ('listitem "Go"\n  button "Go"', ['ui_14 button "Go"']),
        ('listitem "Go" selected\n  button "Go"', ['ui_13 listitem "Go" selected', '  ui_14 button "Go"']),
        ('listitem "1. Prices"\n  link "Prices"', ['listitem "1. Prices" > ui_14 link']),
        ('button "Crop\\nShift crops all"', ['ui_13 button "Crop*"']),
        (
            rows(4),
            [
                'ui_13 row "Item 0 | Tea"',
                '  ui_14 checkbox "Pick Item 0" unchecked',
                '  ui_15 button "Delete"',
                *(f'ui_{13 + 3 * n} row "Item {n} | Tea"' for n in (1, 2, 3)),
                "these 3 have controls like those of ui_13",
            ],
        ),
        (
            "".join(f'row "Order {n}"\n  button "Ship {n}"\n' for n in range(4)),
            [
                'ui_13 row "Order 0"',
                '  ui_14 button "Ship 0"',
                *(f'ui_{13 + 2 * n} row "Order {n}"' for n in (1, 2, 3)),
                "these 3 have controls like those of ui_13",
            ],
        ),
        (
            'cell "A1" = "x"\ncell "B1" = "y"\ncell "D1" = "2" formula="=1+1"\ncell "A2" = "z"',
            ['cell "A1" = "x", "y", "D1" = "2" formula="=1+1"', 'cell "A2" = "z"'],
        ),
    ],
)
def test_what_a_long_reply_leaves_out(text, lines):
    assert briefly(text) == lines


def test_a_row_whose_controls_differ_lists_them():
    lines = briefly(rows(4) + 'row "Item 9 | Tea"\n  checkbox "Pick Item 9" checked\n  button "Delete"')

    assert '  ui_26 checkbox "Pick Item 9" checked' in lines


def test_only_a_bars_controls_lose_their_refs_while_a_twin_may_be_off_screen():
    three = 'button "{0}1"\nbutton "{0}2"\nbutton "{0}3"\n'
    in_bar = "".join(f"  {line}\n" for line in three.format("B").splitlines())

    lines = briefly(f"{three.format('A')}toolbar\n{in_bar}", omitted=Omitted(below=1))

    assert lines == ['button ui_13 "A1", ui_14 "A2", ui_15 "A3"', "toolbar", '  button "B1", "B2", "B3"']


def test_a_long_sheet_gives_its_first_rows_and_counts_the_rest():
    lines = briefly("".join(f'cell "A{row}" = "{row}"\n' for row in range(1, 40)))

    assert lines[-2:] == ['cell "A10" = "10"', 'cell "A11" to "A39": 29 cells, which computer_read gives']


def test_a_count_is_a_pattern():
    line = briefly('button hint="day"\n' * 9)[0]

    assert dict(parse_query(line.rpartition(":")[0]).steps[0].attributes) == {"hint": "day"}


LINES = st.tuples(
    st.integers(0, 2),
    st.sampled_from(["button", "link", "text", "listitem", "textbox"]),
    st.sampled_from(["", "a", "b", 'x", "y\n']),
)


@given(st.lists(LINES, max_size=40))
def test_the_lines_cover_every_element_in_order_and_leave_no_controls_name_unsaid(specs):
    elements = [
        Element(id=at, ref=f"ui_{at}" if role != "text" else None, depth=depth, role=role, name=name)
        for at, (depth, role, name) in enumerate(specs)
    ]

    lines = brief(elements, Brevity())

    ends, text = [line.end for line in lines], "\n".join(line.text for line in lines)
    assert ends == sorted(ends)
    assert ends[-1:] == [len(elements)][: len(elements)]
    assert len(text.splitlines()) == len(lines)
    if "controls like" not in text:
        assert all(quote(each.name)[:2] in text for each in elements if each.role == "button" and each.name)
    if len(elements) <= MOST_PLAIN:
        assert [line.text for line in lines] == list(map(element_line, elements))


def step(effect, *notes):
    evidence = "evidence_1" if effect == "confirmed" else None
    return Result(effect=effect, action="click", route="input", evidence=evidence, notes=list(notes))


@pytest.mark.parametrize(
    ("effect", "steps", "lines"),
    [
        ("confirmed", [step("confirmed")] * 3, []),
        ("changed", [step("changed")] * 2, []),
        (
            "changed",
            [step("confirmed"), step("confirmed"), step("changed", "why"), step("confirmed")],
            ["1-2,4. confirmed, evidence_1", "3. changed", "note: why"],
        ),
        ("changed", [step("changed"), step("unchanged")], ["1. changed", "2. unchanged: click via input"]),
        ("unknown", [step("unknown", "why")], ["1. unknown: click via input", "note: why"]),
    ],
)
def test_plain_steps_that_went_alike_share_a_line(effect, steps, lines):
    assert render(Result(effect=effect, action="batch", steps=steps)).splitlines()[1:] == lines


@pytest.mark.parametrize("text", [days(30, ", 25 euros"), days(20), days(40)])
def test_what_is_more_or_less_than_a_month_is_listed(text):
    assert '"15 May 2030' in "".join(briefly(text))


@pytest.mark.parametrize("entry", ['button "Ship {0}"', 'row "Order {0} | Tea"\n  button "{0}"'])
def test_thirty_numbered_things_are_no_month(entry):
    assert " days" not in "".join(briefly("".join(f"{entry.format(n)}\n" for n in range(1, 31))))
