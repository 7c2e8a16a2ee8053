import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mcp_computer_use.model.credentials import shown_header, without_credentials

JWT = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbg"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ('{"access_token": "a b", "user": "ada"}', '{"access_token": "?", "user": "ada"}'),
        ('{"pin": 1, "otp": 123456}', '{"pin": 1, "otp": ?}'),
        (r'"{\"apiKey\":\"abc\",\"n\":1}"', r'"{\"apiKey\":\"?\",\"n\":1}"'),
        ('{"tokens": ["a", "b"]}', '{"tokens": ?}'),
        ("user%5Bpassword%5D=a%20b&next=%2F", "user%5Bpassword%5D=?&next=%2F"),
        ("https://a.test/?code=0123456789abcdef&page=2", "https://a.test/?code=?&page=2"),
        ("https://ada:pw@a.test/", "https://ada:?@a.test/"),
        ('name="password"\r\n\r\na b\r\n--', 'name="password"\r\n\r\n?\r\n--'),
        ("<wsse:Password>a b</wsse:Password>", "<wsse:Password>?</wsse:Password>"),
        ('<input value="abc" name="csrfmiddlewaretoken">', '<input value="?" name="csrfmiddlewaretoken">'),
        (f"signed in with {JWT}.", "signed in with ?."),
        ('{"author": "Ada", "passenger": 2, "has_token": false}', None),
        ("Unexpected token < in JSON", None),
    ],
)
def test_credentials_are_hidden_and_the_rest_stays(text, shown):
    assert without_credentials(text).replace("[hidden]", "?") == (shown or text)


@pytest.mark.parametrize(
    ("name", "value", "shown"),
    [
        ("cookie", "a=1; theme=x=y; bare", "a=?; theme=?; ?"),
        ("set-cookie", "a=1; Path=/\nb=2", "a=?; Path=/\nb=?"),
        ("authorization", "Digest username=ada, response=1", "Digest ?"),
        ("x-functions-key", "abc", "?"),
        ("location", "/next?token=abc", "/next?token=?"),
        ("www-authenticate", 'Basic realm="Staff"', 'Basic realm="Staff"'),
    ],
)
def test_a_header_keeps_all_but_its_credentials(name, value, shown):
    assert shown_header(name, value).replace("[hidden]", "?") == shown


@given(st.text(min_size=1))
def test_no_password_in_json_passes_and_the_json_stays_whole(password):
    text = json.dumps({"password": password, "next": 1})

    assert json.loads(without_credentials(text)) == {"password": "[hidden]", "next": 1}
