import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mcp_computer_use.model.names import fits, is_named, normalise

CASES = json.loads((Path(__file__).parents[2] / "runtime/core/src/cases/names.json").read_text())


@pytest.mark.parametrize(("name", "wanted", "matches"), CASES)
def test_names_match_as_they_do_in_the_runtime(name, wanted, matches):
    assert is_named(name, normalise(wanted)) == matches


@given(st.text("abé*", max_size=6), st.text("abé", max_size=8))
def test_stars_fit_like_a_regular_expression(pattern, text):
    assert fits(pattern, text) == bool(re.fullmatch(pattern.replace("*", ".*"), text))
