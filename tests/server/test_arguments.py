"""Mangled arguments are understood, and wrong ones are refused with nothing sent."""

import json

import pytest

from tests.harness import connect

pytestmark = pytest.mark.anyio


async def test_filled_in_blanks_mean_absent(mock):
    blanks = {"target": "", "x": 0, "y": "0", "within": " ", "expect": None, "button": None, "modifiers": ""}

    reply = await mock.do("click", query="Submit", **blanks)

    assert '~ text "Submitted 1"' in reply.lines


async def test_lists_numbers_and_booleans_may_come_as_text(mock):
    steps = [
        {"do": "click", "query": "Submit", "count": "2", "modifiers": '["shift"]', "button": "Left"},
        {"do": "click", "x": "10.4", "y": 130.0, "timeout_ms": "100"},
        {"do": "type", "query": "Name", "text": 1.5, "paste": "true"},
        {"do": "key", "keys": ["a", "b"]},
        {"do": "set_value", "query": "Notes", "value": False},
    ]

    await mock.do("batch", steps=json.dumps(steps))

    text = (await mock.do("observe", offscreen="false", max_chars="5000")).text
    for wanted in ['"Submitted 3"', '"Name" = "1.5ab"', '"Notes" = "false"']:
        assert wanted in text


async def test_in_a_list_of_keys_a_modifier_joins_only_the_next(mock):
    await mock.do("clipboard", text="pasted")

    await mock.do("key", query="Name", keys=["mod", "v", "s"])

    assert (await mock.find("Name"))["value"] == "pasteds"


async def test_required_text_is_taken_as_given(mock):
    await mock.do("type", query="Name", text=" ")

    assert (await mock.find("Name"))["value"] == " "


WRONG = [
    ("click", {"query": "Submit", "colour": "red"}, "INVALID_ARGUMENT", '"colour"'),
    ("click", {}, "INVALID_ARGUMENT", "exactly one of"),
    ("click", {"query": "Submit", "target": "ui_5"}, "INVALID_ARGUMENT", "exactly one of"),
    ("click", {"x": 5}, "INVALID_ARGUMENT", "both"),
    ("click", {"x": 5000, "y": 5}, "INVALID_ARGUMENT", "outside the window"),
    ("click", {"target": "Submit"}, "INVALID_ARGUMENT", "as query"),
    ("click", {"target": "ui_999"}, "ELEMENT_NOT_FOUND", "ui_999"),
    ("click", {"query": 'buton "Submit"'}, "INVALID_ARGUMENT", "not a role"),
    ("click", {"query": "Submit", "expect": 'text "Done'}, "INVALID_ARGUMENT", "not closed"),
    ("click", {"query": "Submit", "expect": "ui_999 gone"}, "ELEMENT_NOT_FOUND", "ui_999"),
    ("click", {"query": "Submit", "expect": "window_99 gone"}, "WINDOW_NOT_FOUND", "window_99"),
    ("click", {"query": "Submit", "count": 9}, "INVALID_ARGUMENT", "count"),
    ("click", {"query": "Submit", "modifiers": ["hyper"]}, "INVALID_ARGUMENT", "hyper"),
    ("click", {"query": "Submit", "within": "Nowhere"}, "WINDOW_NOT_FOUND", "Mock form"),
    ("type", {"query": "Name"}, "INVALID_ARGUMENT", "text is required"),
    ("type", {"query": "Name", "text": "a\0b"}, "INVALID_ARGUMENT", "NUL"),
    ("type", {"query": "Name", "text": "x" * 1_000_001}, "LIMIT_EXCEEDED", "1000000"),
    ("type", {"query": "Submit", "text": "a"}, "NOT_ACTIONABLE", "takes no text"),
    ("key", {"keys": "a", "hold": "down"}, "INVALID_ARGUMENT", "desktop"),
    ("scroll", {}, "INVALID_ARGUMENT", "direction"),
    ("drag", {"query": "Submit"}, "INVALID_ARGUMENT", "to_x"),
    ("action", {"action": "move", "bounds": "1,2,3"}, "INVALID_ARGUMENT", "x,y,w,h"),
    ("action", {"action": "dance"}, "INVALID_ARGUMENT", "maximize"),
    ("read", {"range": "everything"}, "INVALID_ARGUMENT", "A1:D20"),
    ("observe", {"cursor": "cursor_9"}, "INVALID_ARGUMENT", "cursor"),
    ("launch", {"app": "rm -rf /"}, "APP_NOT_FOUND", '"Mock"'),
    ("launch", {"app": "Mock", "open": "../../etc/passwd"}, "POLICY_DENIED", "COMPUTER_FILE_ROOTS"),
    ("launch", {"app": "Mock", "open": "absent.txt"}, "INVALID_ARGUMENT", "does not exist"),
    ("batch", {"steps": [{"do": "click", "query": "Submit"}, {"do": "batch"}]}, "INVALID_ARGUMENT", "step 2"),
    ("batch", {"steps": [{"do": "click", "query": "Submit"}, {"do": "type"}]}, "INVALID_ARGUMENT", "step 2"),
    ("launch", {"app": "Mock", "open": "~$absent.docx"}, "INVALID_ARGUMENT", "does not exist"),
    ("launch", {"app": "Mock", "open": "http://127.0.0.1/admin"}, "INVALID_ARGUMENT", "not an address"),
    ("batch", {"steps": "[{"}, "INVALID_ARGUMENT", "JSON"),
    ("batch", {"steps": [{"do": "windows"}] * 201}, "LIMIT_EXCEEDED", "200"),
    ("explode", {}, "INVALID_ARGUMENT", "computer_click"),
]


async def test_a_wrong_call_gets_its_code_its_cause_and_a_next_step_and_sends_nothing(mock):
    for tool, arguments, code, cause in WRONG:
        reply = await mock.call(tool, **arguments)

        assert reply.error == (code, "no")
        assert reply.lines[0].startswith(f"{code}: ")
        assert reply.lines[1] == "sent: no"
        assert reply.lines[2].startswith("next: ")
        assert cause in reply.text
    assert (await mock.call("observe", changes=True)).effect == "unchanged"


async def test_a_link_does_not_lead_out_of_the_file_roots(mock):
    (mock.home / "link").symlink_to("/etc/passwd")

    assert (await mock.call("launch", app="Mock", open="link")).error == ("POLICY_DENIED", "no")


async def test_the_debug_profile_ends_each_reply_with_its_size_and_timings(tmp_path):
    async with connect(tmp_path, "mock", COMPUTER_TOOL_PROFILE=" Debug ") as computer:
        reply = await computer.do("observe")

    text, _, last = reply.text.rpartition("\n")
    assert last.startswith(f"debug: {len(text.encode())} bytes, ")
    assert reply.result["timings"]["runtime_calls"] == 1
