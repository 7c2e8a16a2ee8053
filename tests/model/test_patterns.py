import pytest
from hypothesis import given
from hypothesis import strategies as st
from mcp_computer_use.model.elements import Element
from mcp_computer_use.model.errors import ComputerError
from mcp_computer_use.model.lines import element_line
from mcp_computer_use.model.patterns import ATTRIBUTES, ROLES, STATES, Step, parse_condition, parse_query


@pytest.mark.parametrize(
    "text", ["Save", "Next >", "Search", "Don't Save", "File > Save", "all gone", "- Back", "=", "*", "row *"]
)
def test_text_without_quotes_is_one_name(text):
    assert parse_query(text).steps == [Step(name=text)]


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("search", [Step(role="search")]),
        ('row > * "Save"', [Step(role="row"), Step(name="Save")]),
        ("ui_9 not disabled", [Step(ref="ui_9", states={"disabled": False})]),
        ("button enabled", [Step(role="button", states={"disabled": False})]),
        ('textbox "Email"="ada@*"', [Step(role="textbox", name="Email", value="ada@*")]),
        ('cell "B2" = 42', [Step(role="cell", name="B2", value="42")]),
        ('row "a > b" > button', [Step(role="row", name="a > b"), Step(role="button")]),
        ('text "C:\\dir"', [Step(role="text", name="C:\\dir")]),
        ('text "gone"', [Step(role="text", name="gone")]),
    ],
)
def test_a_pattern_is_read_into_steps(text, steps):
    assert parse_query(text).steps == steps


@pytest.mark.parametrize(
    "text", ['Button "OK"', "button 'OK'", "button “OK”", '  button  "OK"\n', '+ button "OK"']
)
def test_a_pattern_as_people_type_it_means_the_same(text):
    assert parse_query(text).steps == [Step(role="button", name="OK")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('buton "OK"', "'buton' is not a role"),
        ('button "OK', "a quote is not closed"),
        ('checkbox "Wrap" ticked', "'ticked' is not a state"),
        ('button "OK" >', "a side of > is empty"),
        ('textbox "Name" =', "= needs text in quotes"),
        ("ui_3 shiny", "'shiny' is not a state"),
        ('dialog "Save" gone', "gone belongs in a condition"),
        (" ", "empty"),
    ],
)
def test_a_wrong_pattern_is_refused_with_its_cause(text, cause):
    with pytest.raises(ComputerError, match=cause) as refusal:
        parse_query(text)
    assert refusal.value.failure.code == "INVALID_ARGUMENT"


@given(
    role=st.sampled_from(sorted(ROLES)),
    name=st.text(),
    value=st.none() | st.text(),
    states=st.lists(st.sampled_from(sorted(STATES)), unique=True),
    attributes=st.dictionaries(st.sampled_from(sorted(ATTRIBUTES)), st.text()),
)
def test_any_element_is_one_line_that_reads_back_as_itself(role, name, value, states, attributes):
    line = element_line(
        Element(id=1, ref="ui_1", role=role, name=name, value=value, states=states, attributes=attributes)
    )

    assert len(line.splitlines()) == 1
    assert parse_query(line).steps == [
        Step(
            ref="ui_1",
            role=role,
            name=name or None,
            value=value,
            states=dict.fromkeys(states, True),
            attributes=attributes,
        )
    ]


@given(
    st.lists(
        st.sampled_from(
            ['"', "'", "\\", "\\ud800", " ", ">", "=", "*", "not", "gone", "app", "ui_1", "row", "é"]
        )
    ).map("".join)
)
def test_any_text_is_parsed_or_refused(text):
    try:
        assert parse_condition(text).steps
    except ComputerError as error:
        assert error.failure.code == "INVALID_ARGUMENT"  # noqa: PT017
