"""Flows and rows as people write them."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mcp_computer_use.flows.document import dump, parse
from mcp_computer_use.flows.filling import filled
from mcp_computer_use.flows.model import Flow, FlowStep
from mcp_computer_use.flows.wording import Wording
from mcp_computer_use.model.errors import ComputerError
from mcp_computer_use.model.literal import restored
from mcp_computer_use.model.masking import PLACEHOLDER, Mask
from mcp_computer_use.model.patterns import parse_condition
from mcp_computer_use.replay.rows import Source, read_rows
from mcp_computer_use.system.settings import Settings
from mcp_computer_use.tools.flows.preparing import prepared

PIECES = [
    "{{",
    "}}",
    "{",
    "secret:A",
    "name",
    '"',
    "'",
    "*",
    "\\",
    " > ",
    " gone",
    ": ",
    "#",
    "\n",
    " ",
    ";",
    ",",
]
PIECES += ["[hex removed: 9 characters]", "no", "007", "é", "\t", "\x85", "🙂"]
texts = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
HEAD = "version: 1\ninputs:\n  name: Ada\nsteps:\n"


def verbs(source, **inputs):
    return [verb for _, verb in prepared(parse("own", source.encode()), inputs, Settings())]


@pytest.mark.parametrize("typed", ["no", "1.10", "007", "2026-01-02", "12:30", "~", "null", "0x1F", "1e3"])
def test_a_scalar_stays_the_text_that_was_typed(typed):
    source = f"\ufeffVersion: 1\r\ninputs:\r\n  a: {typed}\r\nsteps:\r\n"
    source += f"  - do: type\r\n    text: {typed}\r\n"
    source += "  - Do: Set_Value\r\n    query: A\r\n    value: {{ A }}\r\n"

    typing, setting = verbs(source)

    assert (typing.text, setting.arguments()["value"]) == (typed, typed)


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        ("", 1, "it is empty"),
        ("steps:\n- do: key\n", 1, "no version"),
        ("version: 3\nnovelty: 1\n", 1, 'its version is "3"'),
        ("version: 1\nstep:\n- do: key\n", 2, 'no "step"'),
        (HEAD + "- do: key\n  keys: a\n- do: clik\n", 7, "do is 'clik'"),
        (HEAD + "- do: click\n  query: A\n  buton: left\n", 7, 'no argument "buton"'),
        (HEAD + "- do: click\n  query: A\n  count: many\n", 7, "count"),
        (HEAD + '- do: click\n  query: button "A\n', 6, "a quote is not closed"),
        (HEAD + "- do: click\n  query: A\n  do: click\n", 7, '"do" is there twice'),
        (HEAD + "- do: click\n  target: ui_7\n", 6, "only for one session"),
        (HEAD + "- do: click\n  query: ui_7\n", 6, "only for one session"),
        (HEAD + "- do: type\n  text: Dear {{nmae}}\n", 6, 'no input "nmae"'),
        (HEAD + "- do: type\n  text: Note: this\n", 6, "not YAML"),
        (HEAD + '- do: type\n  text: "open\n- do: key\n', 6, "not YAML"),
        (HEAD + "- do: type\n\ttext: a\n", 6, "not YAML"),
        (HEAD + "- do: type\n  text: !important note\n", 6, "no anchors or tags"),
        (HEAD + "- do: key\n  keys: '{{name}}'\n", 6, "cannot hold an input"),
        (HEAD + "- do: batch\n", 5, "do is 'batch'"),
        (HEAD + "- until: Done\n  steps:\n  - do: key\n", 5, "could go on for ever"),
        (HEAD + "- repeat: always\n  steps:\n  - do: key\n", 5, "could go on for ever"),
        (HEAD + "- repeat: 999\n  steps:\n  - repeat: 99\n    steps: []\n", 7, "more than 10,000 times"),
        (HEAD + "- repeat: 9\n  each: link\n  steps:\n  - do: key\n", 5, "each and as go together"),
        (HEAD + "- do: key\n  keys: a\n  repeat: 3\n", 7, "repeat does not go with do"),
        (HEAD + "- do: key\n  keys: a\n  optional: maybe\n", 7, "neither true nor false"),
        (HEAD + "- do: key\n  keys: a\n  if: text '{{x}}'\n", 7, 'no input "x"'),
        (HEAD + "- do: click\n  query: A\n  as: x\n", 5, "only with 'do: read'"),
        (HEAD + "- do: read\n  as: Name\n", 6, '"Name" is an input already'),
        (HEAD + "- do: read\n  as: '{{a}}{{b}}'\n", 6, "where one of its parts ends"),
        (HEAD + "- do: type\n  text: '{{x}}'\n- do: read\n  as: x\n", 6, 'no input "x"'),
        (
            HEAD + "- repeat: 2\n  steps:\n  - {do: read, as: x}\n- {do: type, text: '{{x}}'}",
            8,
            'no input "x"',
        ),
        ("setup:\n- do: type\n  text: '{{name}}'\n" + HEAD + "- do: read\n", 2, "set-up cannot use"),
        (HEAD + "- click\n", 5, "a step must be"),
        (HEAD + "- " + "[" * 5000, 1, "not YAML"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_wrong_flow_is_refused_with_its_line_and_cause(source, line, cause):
    with pytest.raises(ComputerError) as caught:
        verbs(source)

    assert f"line {line}: " in str(caught.value)
    assert cause in str(caught.value)


def test_an_empty_input_types_nothing_and_one_in_an_address_is_encoded():
    source = (
        HEAD + "- do: type\n  text: '{{name}}'\n- do: browser_navigate\n  url: http://localhost/?q={{name}}\n"
    )

    assert [verb.name for verb in verbs(source, name="")] == ["navigate"]
    assert verbs(source, name="a&b=#/")[1].url == "http://localhost/?q=a%26b%3D%23%2F"


@given(texts, texts)
def test_what_is_saved_is_read_back(text, example):
    flow = Flow(
        name="own", inputs={"a": example, "b": None}, steps=[FlowStep(arguments={"do": "type", "text": text})]
    )

    again = parse("own", dump(flow).encode())

    assert (again.inputs, again.steps[0].arguments) == (flow.inputs, flow.steps[0].arguments)


@given(texts)
def test_typed_text_is_typed_again_whatever_braces_it_has(text):
    assert restored(filled("type", "text", Wording({}, [], Mask({})).typed(text), {})) == text


@given(texts, texts, st.sampled_from(["row '{{a}}{{b}}*' > button gone", 'row "{{a}}{{b}}*" > button gone']))
def test_a_cell_is_never_syntax_or_a_placeholder(one, other, template):
    values = {"a": one, "b": other}
    pattern, typed = (
        parse_condition(filled("wait", "until", template, values)),
        filled("type", "text", "{{a}}{{b}}", values),
    )

    row, button = pattern.steps
    assert (restored(row.name), row.name.count("*"), button.role, pattern.gone) == (
        f"{one}{other}*",
        1,
        "button",
        True,
    )
    assert (restored(typed), PLACEHOLDER.search(typed)) == (one + other, None)


def rows(tmp_path, content, *names):
    (tmp_path / "rows.csv").write_bytes(content.encode() if isinstance(content, str) else content)
    return read_rows(Source(tmp_path / "rows.csv"), names or ["first_name", "city"]).rows


@pytest.mark.parametrize(
    "content",
    [
        'first_name,city\n"Ada, A.",Oslo\n007,\n',
        "\ufeffFirst Name;CITY;Notes\r\nAda, A.;Oslo;a,b\r\n;;\r\n\r\n007;;\r\n;;\r\n",
        "\n city \tFirst-name\nOslo\tAda, A.\n\t007",
        'sep=|\nfirst name|city||\n"Ada, A."|Oslo||\n007|',
        'first_name, city\r"Ada, A.", Oslo\r007, \r',
        'Customers\ncity, first_name\nOslo, "Ada, A."\n, 007',
        'Customers, March\n\nfirst_name,city\n"Ada, A.",Oslo\n007,\n',
        "first_name\tcity\r\nAda, A.\tOslo\r\n007\t\r\n".encode("utf-16"),
    ],
)
def test_a_csv_is_read_as_spreadsheets_save_it(tmp_path, content):
    assert list(rows(tmp_path, content).values()) == [
        {"first_name": "Ada, A.", "city": "Oslo"},
        {"first_name": "007", "city": ""},
    ]


def test_one_column_needs_no_separator_and_rows_keep_their_numbers(tmp_path):
    assert rows(tmp_path, "City\nOslo, Norway\n\nRome\n", "city") == {
        2: {"city": "Oslo, Norway"},
        4: {"city": "Rome"},
    }


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("first_name;town\nAda;Oslo", 'no column is named "city"; its header holds "first_name", "town"'),
        ("first_name,city,City\na,b,c", 'several columns are named "city"'),
        ("first_name,city\nAda,Oslo\nAda, A.,Oslo", "row 3 has 3 cells, and the header 2"),
        ("first_name,city,remark\nAda, A.,Oslo,", "row 2 has 4 cells, and the header 3"),
        ("first_name,city,remark\nAda, A.,Oslo\nBob,Rome", "row 3 has 2 cells, and the header 3"),
        ("first_name,city\nAda", "row 2 has 1 cells"),
        ('first_name,city\n"Ada,Oslo\nBob,Rome', "row 2: a quote is not closed"),
        ("first_name,city\n,\n", "no rows"),
        ("", "its header holds nothing"),
        ("first_name,city,x;first_name;city\n1,2,3;4;5", "separated by commas or by semicolons"),
    ],
)
def test_a_csv_that_is_wrong_or_ambiguous_is_refused_with_the_cause(tmp_path, content, cause):
    with pytest.raises(ComputerError) as caught:
        rows(tmp_path, content)

    assert cause in str(caught.value)


@given(st.lists(st.tuples(texts.filter(str.strip), texts), min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_any_cells_come_through_a_csv(tmp_path_factory, cells, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("first_name", "city"), *cells])

    assert [
        tuple(row.values()) for row in rows(tmp_path_factory.getbasetemp(), text.getvalue()).values()
    ] == cells


def test_an_empty_cell_empties_the_clipboard_rather_than_leaving_it_for_the_next_paste():
    (verb,) = verbs(HEAD + '- do: clipboard\n  text: "{{name}}"\n', name="")

    assert verb.text == ""
