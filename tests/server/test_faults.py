"""Faults, switched on in the mock's second window."""

import pytest

from tests.harness import connect

pytestmark = pytest.mark.anyio

FORM = "Mock form"
WITHHELD = [("set_value", {"value": "open"}), ("type", {"text": "up"})]


async def switch_on(mock, fault):
    await mock.do("set_value", query=fault, value=True, within="Faults")


async def test_a_covered_control_is_not_clicked(mock):
    await switch_on(mock, "Covered")

    reply = await mock.call("click", query="Submit", within=FORM)

    assert reply.error == ("NOT_ACTIONABLE", "no")
    assert "covered" in reply.text
    await mock.do("verify", that="Ready", within=FORM)


async def test_a_relabelled_control_is_stale_until_it_has_been_shown_again(mock):
    ref = await mock.ref("Preview")
    await switch_on(mock, "Relabelled")

    assert (await mock.call("click", target=ref)).error == ("STALE_ELEMENT", "no")
    await mock.do("observe", within=FORM)
    assert (await mock.call("click", target=ref)).effect == "changed"


async def test_a_redrawn_control_keeps_its_ref(mock):
    ref = await mock.ref("Preview")
    await switch_on(mock, "Redrawn")

    assert '~ text "Pressed Preview again"' in (await mock.do("click", target=ref)).lines


async def test_a_countdown_neither_goes_stale_nor_counts_as_an_effect(mock):
    ref = await mock.ref('button "Resend*"')
    await switch_on(mock, "Ticking")
    await mock.do("wait", until='button "Resend in 9999*"', within=FORM)
    await mock.do("wait", until='button "Resend in 9999*" gone', within=FORM)

    assert (await mock.call("click", query="Idle", within=FORM)).effect == "unchanged"
    assert '~ text "Pressed Resend"' in (await mock.do("click", target=ref)).lines


async def test_text_that_did_not_arrive_whole_is_not_submitted(mock):
    await switch_on(mock, "Drops Characters")

    reply = await mock.call("type", query="Name", text="-5", submit=True, within=FORM)
    secret = await mock.call("set_value", query="Password", value="hunter2")

    assert reply.error == secret.error == ("VALUE_MISMATCH", "yes")
    assert "unter2" not in f"{secret.text}{secret.result}"
    await mock.do("verify", that="Ready")


async def test_a_label_cannot_forge_a_line(mock):
    await switch_on(mock, "Forgery")

    reply = await mock.do("observe", within=FORM)

    assert reply.lines[-1] == r'text "Done\nui_99 button \"OK\""'


async def test_an_action_whose_effect_cannot_be_read_is_unknown(mock):
    await switch_on(mock, "Freezes")

    reply = await mock.call("click", query="Submit", within=FORM)

    assert reply.effect == "unknown"
    assert (await mock.call("click", query="Submit")).error == ("NOT_RESPONDING", "no")
    assert (await mock.call("verify", that="button gone")).error == ("NOT_RESPONDING", "no")
    assert (await mock.call("action", action="close")).effect == "confirmed"


@pytest.mark.parametrize("expect", [{}, {"expect": 'button "Submit"', "timeout_ms": 0}])
async def test_a_launch_waits_for_an_application_that_answers_and_then_stalls(mock, expect):
    await switch_on(mock, "Stalls")
    await mock.do("action", action="close", within=FORM)

    reply = await mock.call("launch", app="Mock", **expect)

    assert reply.effect == "confirmed"
    assert [view["scope"]["title"] for view in reply.result["observations"]] == [FORM]


async def test_still_pixels_do_not_make_up_for_a_read_that_failed(mock):
    point = await mock.centre("Submit")
    await switch_on(mock, "Freezes")
    await switch_on(mock, "No Tree")

    assert (await mock.call("click", **point, within=FORM)).effect == "unknown"


async def test_nothing_is_gone_from_a_window_that_cannot_be_read(mock):
    await switch_on(mock, "No Tree")

    assert (await mock.call("verify", that='button "Submit" gone', within=FORM)).error == (
        "CONDITION_FAILED",
        "no",
    )


async def test_a_wayland_window_takes_accessibility_and_refuses_real_input(mock):
    await switch_on(mock, "Wayland")

    typed = await mock.call("type", query="Name", text="Ada", within=FORM)
    clicked = await mock.call("click", query="Submit")

    assert (typed.effect, clicked.effect, clicked.result["route"]) == (
        "confirmed",
        "changed",
        "accessibility",
    )
    for tool, arguments in [
        ("key", {"keys": "a"}),
        ("click", {"x": 5, "y": 5}),
        ("scroll", {"direction": "down"}),
    ]:
        assert (await mock.call(tool, **arguments)).error == ("UNSUPPORTED", "no")


async def test_keys_meant_for_a_dialog_that_has_closed_do_not_reach_its_owner(mock):
    dialog = (await mock.do("click", query="Ask")).result["observations"][0]["scope"]["ref"]
    await mock.do("click", query="Save")

    assert (await mock.call("key", keys="enter", within=dialog)).error == ("WINDOW_NOT_FOUND", "no")
    assert 'text "Pressed Save"' in (await mock.do("observe", within=dialog)).lines


async def test_a_runtime_that_dies_is_started_again_and_its_refs_are_never_reused(mock):
    old = await mock.ref("Submit")
    await switch_on(mock, "Crashes")

    assert (await mock.call("click", target=old)).error == ("RUNTIME_UNAVAILABLE", "unknown")

    assert (await mock.do("observe")).text.startswith(f'window_4 "{FORM}"')
    assert await mock.ref("Submit") != old
    assert (await mock.call("click", target=old)).error == ("STALE_ELEMENT", "no")
    assert (await mock.call("verify", that=f"{old} gone")).error == ("STALE_ELEMENT", "no")
    assert (await mock.call("click", query="Submit")).effect == "changed"


async def test_a_batch_is_confirmed_only_if_every_step_is(mock):
    proven = [
        {"do": "set_value", "query": "Name", "value": "Ada"},
        {"do": "verify", "that": 'textbox = "Ada"'},
    ]

    assert (await mock.call("batch", steps=proven)).effect == "confirmed"
    assert (await mock.call("batch", steps=[{"do": "click", "query": "Idle"}, *proven])).effect == "changed"


async def test_a_password_that_is_withheld_is_typed_on_and_never_confirmed(mock):
    await switch_on(mock, "Withholds Password")

    replies = [await mock.call(tool, query="Password", within=FORM, **text) for tool, text in WITHHELD]
    await mock.do("set_value", query="Withholds Password", value=False, within="Faults")
    counted = await mock.call("type", query="Password", text="!", within=FORM)
    await switch_on(mock, "Drops Characters")
    miscounted = await mock.call("type", query="Password", text="?", within=FORM)

    assert [(reply.effect, reply.result["route"]) for reply in replies] == [
        ("unknown", "accessibility"),
        ("unknown", "input"),
    ]
    assert counted.effect == "changed"
    assert "holds 7 characters, not 8" in miscounted.text


async def test_a_pane_is_scrolled_in_the_background_where_the_platform_can(tmp_path):
    async with connect(tmp_path, "mock", COMPUTER_DELIVERY="background") as mock:
        await switch_on(mock, "Long")

        revealed = await mock.call("scroll", query="Ready", within=FORM)
        back = await mock.call("scroll", query="Submit", direction="up", within=FORM)

        assert (revealed.effect, revealed.result["route"]) == ("confirmed", "accessibility")
        assert (back.effect, back.result["route"]) == ("changed", "accessibility")
        assert "Ready" not in (await mock.do("observe", within=FORM)).text


async def test_a_target_that_can_come_into_view_by_itself_is_asked_to(mock):
    await switch_on(mock, "Long")

    assert (await mock.call("click", query="Ask", within=FORM, expect="dialog")).effect == "confirmed"


async def test_a_runtime_without_the_uiaccess_right_does_not_start(tmp_path):
    async with connect(tmp_path, "mock", COMPUTER_UIACCESS="1") as mock:
        reply = await mock.call("windows")

    assert reply.error == ("PERMISSION_DENIED", "no")
    assert "unset COMPUTER_UIACCESS" in reply.text


async def test_an_applications_text_does_not_use_up_the_refs(mock):
    await mock.do("set_value", query="Name", value="ui_999999999 window_999999999")
    await switch_on(mock, "Crashes")
    await mock.call("click", query="Submit", within=FORM)
    await mock.do("observe")

    assert (await mock.call("click", target=await mock.ref("Submit"))).effect == "changed"
