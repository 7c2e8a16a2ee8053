import pytest
from hypothesis import given
from hypothesis import strategies as st
from mcp_computer_use.flows.filling import filled
from mcp_computer_use.model.cells import cells_of
from mcp_computer_use.model.errors import ComputerError
from mcp_computer_use.model.literal import BRACE, CLOSE, OPEN


def cells(template, value):
    """A literal entry as its text, and any other in a list."""
    rows = cells_of(filled("set_value", "value", template, {"x": value}).replace(BRACE, "{"))
    return rows and [[own.text if own.literal else [own.text] for own in row] for row in rows]


@pytest.mark.parametrize(
    ("template", "value", "wanted"),
    [
        ("{{x}}", "=1+1", [["=1+1"]]),
        ("{{x}}\t5\n=A1\tNo. {{x}}\n", "a\tb\r\nc", [["a\tb\nc", ["5"]], [["=A1"], "No. a\tb\nc"]]),
        ("'{{x}}", "007", [["007"]]),
        ("{{x|number}}", "1,234.50 €", None),
        ("{{ x | Formula }}", "=1+1", None),
        ("={{x}}", "1+1", [[["=1+1"]]]),
        ("=SUM(B1:B{{x}})", "12", [[["=SUM(B1:B12)"]]]),
        ("=2*{{x}}", "1+DDE(1)", [[['=2*"1+DDE(1)"']]]),
        ('="Dear {{x}}"', 'A"&DDE(1)&"', [[['="Dear A""&DDE(1)&"""']]]),
    ],
)
def test_an_input_is_one_cells_text_unless_the_author_says_otherwise(template, value, wanted):
    assert cells(template, value) == wanted


@pytest.mark.parametrize(
    ("template", "value"),
    [("{{x|number}}", "=1+1"), ("{{x|number}}", "1\t2"), ("{{x|formula}}", "=1\n=2"), ("{{x|date}}", "1")],
)
def test_an_input_that_is_not_of_its_kind_is_refused(template, value):
    with pytest.raises(ComputerError):
        cells(template, value)


@given(st.text(st.characters(exclude_characters=f"\r{BRACE}{OPEN}{CLOSE}"), min_size=1))
def test_no_input_changes_the_shape(value):
    assert cells("a\t{{x}}\nb", value) == [[["a"], value], [["b"]]]
