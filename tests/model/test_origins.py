import pytest
from hypothesis import given
from hypothesis import strategies as st
from mcp_computer_use.model.origins import Origin, is_among, without_login


@pytest.mark.parametrize(
    ("written", "inside", "outside"),
    [
        ("https://example.com", "https://EXAMPLE.com:443/a?b", "http://example.com"),
        (" HTTPS://Example.com/ ", "https://example.com", "https://example.com:8443"),
        ("example.com", "http://example.com:8080", "https://example.com.evil.test"),
        ("example.com", "https://user@example.com", "https://example.com@evil.test"),
        ("*.example.com", "https://a.b.example.com", "https://evil.test/.example.com"),
        ("*.example.com", "https://www.example.com", "https://badexample.com"),
        ("localhost:3000", "http://localhost:3000", "http://localhost:3001"),
        ("http://[::1]:*", "http://[::1]:81/", "http://[::2]:81/"),
        ("bücher.example", "https://xn--bcher-kva.example", "https://bucher.example"),
        ("*", "https://example.com", "null"),
    ],
)
def test_an_origin_covers_what_it_says_and_no_lookalike(written, inside, outside):
    origins = [Origin.parse(written)]

    assert (is_among(inside, origins), is_among(outside, origins)) == (True, False)
    assert Origin.parse(str(origins[0])) == origins[0]


@pytest.mark.parametrize("written", ["example.com/docs", "ftp://example.com", "a;b", "a b", "a..b"])
def test_what_is_no_origin_is_refused(written):
    with pytest.raises(ValueError, match=r"origin|label"):
        Origin.parse(written)


@given(st.text("htps:/[]@.*a1é\\"))
def test_any_address_gets_an_answer(url):
    assert not is_among(f"http://{url}", [Origin.parse("example.com")])


@pytest.mark.parametrize(
    ("address", "rest"),
    [
        ("https://ada:p#1?@shop.example/a", "https://shop.example/a"),
        ("ada@shop.example:81?to=a@b.example", "shop.example:81?to=a@b.example"),
        ("https://shop.example?to=mailto:a@b.example", "https://shop.example?to=mailto:a@b.example"),
        ("http://[::1]:81#a@b.example", "http://[::1]:81#a@b.example"),
    ],
)
def test_a_login_is_taken_out_and_the_host_is_kept(address, rest):
    assert without_login(address) == rest
