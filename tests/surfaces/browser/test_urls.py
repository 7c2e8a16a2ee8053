import pytest
from hypothesis import given
from hypothesis import strategies as st
from mcp_computer_use.model.errors import ComputerError
from mcp_computer_use.surfaces.browser.lifecycle.urls import parse_url
from mcp_computer_use.system.settings import Settings

SETTINGS = Settings.model_construct(file_roots=[])


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("example.com", "https://example.com"),
        (" <Example.com/a b?c=d:e>\n", "https://Example.com/a b?c=d:e"),
        ("localhost:3000", "http://localhost:3000"),
        ("localhost", "http://localhost"),
        ("192.168.1.1/admin", "http://192.168.1.1/admin"),
        ("[::1]:8080", "http://[::1]:8080"),
        ("example.com:443", "https://example.com:443"),
        ("//example.com", "https://example.com"),
        ("HTTP:/example.com", "http://example.com"),
        ("bücher.example", "https://bücher.example"),
        ("about:blank", "about:blank"),
    ],
)
def test_an_address_is_understood_as_people_type_it(typed, url):
    assert parse_url(typed, SETTINGS) == url


def test_the_bare_name_of_a_page_is_a_file_and_not_a_host(tmp_path, monkeypatch):
    (file := tmp_path / "my form.html").touch()
    monkeypatch.chdir(tmp_path)
    settings = Settings.model_construct(file_roots=[tmp_path])

    assert parse_url(file.name, settings) == file.as_uri()
    assert parse_url("example.com/form.html", settings) == "https://example.com/form.html"


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        *[(typed, "INVALID_ARGUMENT") for typed in ["cats", "how to cook", "http://", "localhost:99999"]],
        *[(typed, "POLICY_DENIED") for typed in ["/etc/passwd", "FILE:///etc/passwd", "file://host/share"]],
        *[(typed, "POLICY_DENIED") for typed in ["chrome://settings", "view-source:file:///etc/passwd"]],
    ],
)
def test_what_is_no_address_or_not_allowed_is_refused(typed, code):
    with pytest.raises(ComputerError) as refusal:
        parse_url(typed, SETTINGS)

    assert refusal.value.failure.code == code


PIECES = [*":/\\.@[]#?%\t\n \x00\x01<>~", "file", "javascript", "http", "localhost", "80", "etc", "é"]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_text_is_a_web_address_or_a_clear_refusal(typed):
    try:
        url = parse_url(typed, SETTINGS)
    except ComputerError:
        return
    assert url.startswith(("http://", "https://"))
    assert parse_url(url, SETTINGS) == url
