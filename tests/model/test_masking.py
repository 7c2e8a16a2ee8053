import html
import json
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mcp_computer_use.model.masking import Mask

secrets = st.text('aB3 é世🙂"\\&*%.\n', min_size=2, max_size=20).map(lambda middle: f"Q7{middle}Z9")
SPELLINGS = [str, str.upper, html.escape, quote_plus, lambda text: json.dumps(text)[1:-1]]


@given(secrets, st.sampled_from([*SPELLINGS, lambda text: quote(text, safe="")]))
def test_a_secret_is_masked_however_it_is_spelt(secret, spell):
    assert Mask({"A": secret}).text(f"is {spell(secret)}, is") == "is {{secret:A}}, is"


@given(secrets, st.integers(4, 5))
def test_a_cut_through_a_secret_shows_neither_side(secret, length):
    mask = Mask({"A": secret})

    assert mask.text(f"is {secret[:length]}*") == "is {{part of secret:A}}*"
    assert mask.text(f"*{secret[-length:]} is") == "*{{part of secret:A}} is"
    assert mask.end_of(f"is {secret} is", 3 + length) == 3 + len(secret)


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("4242 4242-4242", "{{secret:CARD}}"),
        ("password123", "{{secret:LONG}}"),
        ("password", "password"),
        ("a secret", "a {{secret:WORD}}"),
        ("secret password123", "{{secret:WORD}} {{secret:LONG}}"),
    ],
)
def test_only_secrets_are_masked_and_placeholders_are_left_alone(text, masked):
    assert Mask({"CARD": "424242424242", "LONG": "password123", "WORD": "secret"}).text(text) == masked
