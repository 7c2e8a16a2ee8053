"""Finding, pressing and confirming by local OCR."""

import pytest

from tests.harness import PATIENCE_MS, connect
from tests.site.order_form import started
from tests.surfaces.pixels.board import VISION, in_a_window, opened

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

FAILED = ("CONDITION_FAILED", "no")


async def test_a_command_is_run_in_xterm_and_its_output_confirmed(seeing):
    await seeing.do("launch", app="XTerm")
    command = "echo total $((617 * 2)) | tee out"

    ran = await seeing.call(
        "type", text=command, submit=True, expect='text "total 1234"', timeout_ms=PATIENCE_MS
    )
    again = await seeing.call("type", text=command, submit=True, expect='text "total 1234"')
    wrong = await seeing.call("verify", that='text "total 1284"')

    assert (ran.effect, (seeing.home / "out").read_text()) == ("confirmed", "total 1234\n")
    assert "read by OCR" in ran.text
    assert (again.effect, "expect held before" in again.text) == ("changed", True)
    assert (wrong.error, wrong.lines[4]) == (FAILED, 'text "total 1234"')
    assert (await seeing.call("verify", that='text "1234"')).error == FAILED
    assert (await seeing.call("verify", that='text "total*" gone')).error == FAILED
    cleared = await seeing.call("type", text="clear\n", expect='text "total*" gone', timeout_ms=PATIENCE_MS)
    assert cleared.effect == "confirmed"
    await seeing.do("action", action="close")


async def test_a_drawn_button_is_found_pressed_and_its_effect_confirmed(seeing, board):
    found = await seeing.do("locate", description="the Start button")
    (visual,) = found.result["sighted"]["visuals"]

    pressed = await seeing.call(
        "click", target=visual["ref"], expect='text "Started 1"', timeout_ms=PATIENCE_MS
    )

    assert (pressed.effect, board.events) == ("confirmed", ["Start"])
    assert pressed.text.startswith(
        f'confirmed: click {visual["ref"]} text "Start" in {board.scope} via input'
    )
    assert (visual["provider"], visual["confidence"] > 0.9) == ("ocr", True)
    crop = await seeing.do("screenshot", capture=visual["capture"], region=list(visual["bounds"].values()))
    reread = await seeing.do("locate", capture=crop.result["screenshot"]["ref"])
    assert [each["name"] for each in reread.result["sighted"]["visuals"]] == ["Start"]


async def test_a_dead_button_confirms_nothing_and_changes_nothing(seeing, board):
    idle = await seeing.call("click", target=await board.locate("Idle"))
    old = await seeing.call("click", target=await board.locate("Idle"), expect="Ready")
    never = await seeing.call(
        "click", target=await board.locate("Idle"), expect='text "Started 1"', timeout_ms=0
    )

    assert (idle.effect, old.effect, never.error) == ("unchanged", "unchanged", ("CONDITION_FAILED", "yes"))
    assert board.events == ["Idle"] * 3


async def test_a_visual_is_stale_once_its_own_pixels_change(seeing, board):
    start, idle = await board.locate("Start"), await board.locate("Idle")
    await board.change("relabel", "Start", "Stars")

    stale = await seeing.call("click", target=start)
    await seeing.do("click", query=f'{idle} text "Idle"')

    assert (stale.error, board.events) == (("STALE_ELEMENT", "no"), ["Idle"])


async def test_twins_and_near_misses_are_offered_but_never_chosen(seeing, board):
    twins = await seeing.call("locate", description="Copy")
    missing = await seeing.call("locate", description="Startle")
    word = await seeing.do("locate", description='"delete"')

    assert (twins.error, missing.error) == (("AMBIGUOUS_TARGET", "no"), ("ELEMENT_NOT_FOUND", "no"))
    assert missing.result["error"]["candidates"][0]["name"] == "Start"
    assert 'text "Delete" (in "Delete all")' in word.text
    await seeing.do(
        "click", target=max(twins.result["error"]["candidates"], key=lambda twin: twin["bounds"]["x"])["ref"]
    )
    assert board.events == ["Twin"]


@pytest.mark.release
@pytest.mark.parametrize("app", ["gtk3", "page"])
async def test_a_visual_is_the_target_of_every_action(seeing, app):
    async def find(text):
        return (await seeing.do("locate", description=text)).result["sighted"]["visuals"][0]["ref"]

    async with started(seeing, app) as form:
        # The second words keep the caret away from the first.
        await seeing.do("set_value", query="Notes", value="Gooseberry jam")
        await seeing.do("set_value", query="Name", value="Lovelace Ada")
        await seeing.do("set_value", target=await find("Gooseberry"), value="Quince jam")
        await seeing.do("select_text", target=await find("Quince"), text="in")
        assert (form["Notes"], form["selection"]) == ("Quince jam", "in")
        await seeing.do("key", target=await find("Lovelace"), keys="end backspace")
        assert form["Name"] == "Lovelace Ad"
        await seeing.do("type", target=await find("Lovelace"), text="--")
        assert form["Name"].replace("--", "", 1) == "Lovelace Ad" != form["Name"]

        await seeing.do("click", query='tab "Pads"')
        left, right = await find("Left pad"), await find("Right pad")
        await seeing.do("action", action="hover", target=right)
        await seeing.do("drag", target=left, to=right)
        assert {"Right pad hover", "Left pad release outside"} <= set(form["events"])
        await seeing.do("click", query='tab "Items"')
        await seeing.do("scroll", target=await find("Item 5"), direction="down")
        assert form["scrolled"]


@in_a_window
async def test_a_caret_is_no_effect_but_one_character_is(seeing, board):
    await seeing.do("click", x=60, y=155)
    await seeing.do("type", text="Ada Lovelace")

    for _ in range(4):
        assert (await seeing.call("key", keys="f7")).effect == "unchanged"
    await seeing.do("click", target=await board.locate("Ada Lovelace"))
    typed = await seeing.call("type", text="l")

    assert (typed.effect, len(board.app["field"])) == ("changed", 13)
    assert 140 < typed.result["repainted"]["y"] < 175


@in_a_window
@pytest.mark.parametrize(("interval_ms", "effects"), [(600, {"unchanged"}), (10, {"unchanged", "unknown"})])
async def test_a_clock_is_no_effect(seeing, board, interval_ms, effects):
    await board.change("run_clock", interval_ms)

    idle = {(await seeing.call("click", x=170, y=35)).effect for _ in range(3)}
    start = await seeing.call("click", x=40, y=35)

    assert (idle <= effects, start.effect) == (True, "changed")


async def test_a_visual_that_changes_while_the_person_is_waited_for_is_not_pressed(desktop):
    async with desktop.connect(**VISION) as computer, opened(computer, "window") as board:
        start = await board.locate("Start")
        desktop.person("key", "Shift_L", True)
        clicking = await computer.begin("click", target=start, timeout_ms=PATIENCE_MS)
        await board.change("relabel", "Start", "Erase")
        desktop.person("key", "Shift_L", False)

        assert ((await clicking).error, board.events) == (("STALE_ELEMENT", "no"), [])


async def test_a_drawn_button_is_asked_about_by_what_was_read_on_it(tmp_path):
    async with (
        connect(tmp_path, COMPUTER_CONFIRM="Delete*", **VISION) as computer,
        opened(computer, "window") as board,
    ):
        for words in ("Delete all", "all"):
            assert (await computer.call("click", target=await board.locate(words))).error == (
                "POLICY_DENIED",
                "no",
            )
        assert board.events == []


async def test_a_missing_extra_and_a_timeout_each_get_their_own_message(tmp_path):
    (tmp_path / "rapidocr.py").write_text("raise ModuleNotFoundError(\"No module named 'rapidocr'\")")
    async with connect(tmp_path, "mock", PYTHONPATH=str(tmp_path), **VISION) as computer:
        missing = await computer.call("locate")
        assert "vision: unavailable" in (await computer.do("capabilities")).text
    async with connect(tmp_path, "mock", COMPUTER_VISION_TIMEOUT_MS="1", **VISION) as computer:
        late = await computer.call("locate")

    assert (missing.error, late.error) == (("VISION_DISABLED", "no"), ("VISION_FAILED", "no"))
    assert "needs the extra ocr" in missing.text
    assert "OCR did not finish within 1 ms" in late.text


@pytest.mark.parametrize(("provider", "permission"), [("ocr", "granted"), ("openai-compatible", "denied")])
async def test_only_local_ocr_is_on_by_default(tmp_path, provider, permission):
    settings = {"COMPUTER_VISION_ENABLED": "", "COMPUTER_VISION_PROVIDER": provider}
    async with connect(tmp_path, "mock", **settings) as computer:
        parts = (await computer.do("capabilities")).result["capabilities"]

    assert [part["permission"] for part in parts if part["part"] == "vision"] == [permission]
