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


def test_one_that_comes_key_by_key_does_not_push_out_an_earlier_one():
    passwords, long = Passwords(), "".join(map(chr, range(0x4E00, 0x4E00 + 100)))
    passwords.note("set_value", {"value": "hunter2"}, {0})
    passwords.note("click", {})
    for character in long:
        passwords.note("type", {"text": character}, {0})

    assert passwords.masked(f"hunter2 {long}") == "{{secret:TYPED}} {{secret:TYPED}}"
