import pytest
from mcp_computer_use.model.passwords import ALL_PARTS, Passwords, parts_of


@pytest.mark.parametrize(
    ("do", "arguments", "parts"),
    [
        ("key", {"keys": "ctrl+a H shift + u space + enter"}, ["HU +", ""]),
        ("key", {"keys": "a tab shift+insert unheardof ctrl+V"}, ["a", "copiedcopied"]),
        ("type", {"text": "ada\tword\n"}, ["ada", "word", ""]),
        ("click", {}, ["copied\r", ""]),
    ],
)
def test_what_a_step_enters_is_cut_where_the_focus_may_move(do, arguments, parts):
    assert parts_of(do, arguments, "copied\r\n") == parts


def test_a_password_is_put_together_from_its_steps_and_masked():
    passwords = Passwords()
    for keys in ("h u", "x backspace n", "t e r"):
        passwords.note("key", {"keys": keys}, ALL_PARTS)
    passwords.note("type", {"text": "plain"})
    passwords.note("type", {"text": "ada\tsecond"}, {1})

    assert passwords.masked("Hunter, plain, ada, second") == "{{secret:TYPED}}, plain, ada, {{secret:TYPED}}"
