import pytest
from hypothesis import given
from hypothesis import strategies as st
from mcp_computer_use.model.errors import ComputerError
from mcp_computer_use.model.keys import MODIFIERS, parse_chords

chords = st.builds(
    lambda held, key: [*held, key],
    st.lists(st.sampled_from(MODIFIERS), unique=True),
    st.sampled_from(["a", "+", "-", "7", "Enter", "F5", "ArrowDown"]),
)


@pytest.mark.parametrize(
    ("text", "parsed"),
    [
        ("CTRL + S", [["Control", "s"]]),
        ("Return Page_Down", [["Enter"], ["PageDown"]]),
        ("ctrl++", [["Control", "+"]]),
        ("1 + 2", [["1"], ["+"], ["2"]]),
    ],
)
def test_chords_are_read_as_people_write_them(text, parsed):
    assert parse_chords(text) == parsed


@pytest.mark.parametrize(
    ("text", "cause"), [("", "no key"), ("ctrl+", "ends before"), ("a hyper", '"hyper"')]
)
def test_a_wrong_chord_is_refused_with_its_cause(text, cause):
    with pytest.raises(ComputerError) as raised:
        parse_chords(text)

    assert cause in raised.value.failure.message


@given(st.lists(chords, min_size=1, max_size=4))
def test_written_chords_are_read_back(written):
    assert parse_chords(" ".join(map("+".join, written))) == written
