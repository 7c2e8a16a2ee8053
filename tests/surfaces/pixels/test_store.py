"""The capture store's limits, and the ways in which pixels leave it."""

import pytest
from mcp import MCPError

from tests.harness import connect, run, until
from tests.surfaces.pixels.board import opened

pytestmark = pytest.mark.anyio

EXPIRED = ("CAPTURE_EXPIRED", "no")


async def kept(computer):
    return {resource.name: resource.size for resource in (await computer.client.list_resources()).resources}


@pytest.mark.release
async def test_a_thousand_screenshots_leave_the_store_within_its_caps(tmp_path):
    caps = {"COMPUTER_CAPTURE_MAX_COUNT": "20", "COMPUTER_CAPTURE_MAX_BYTES": "400 KB"}
    fullest = []
    async with connect(tmp_path, **caps) as computer, opened(computer, "window") as board:
        # Small pictures reach the count first, and large ones the bytes.
        for size in ("420,280", "1400,850"):
            await computer.do("action", action="move", bounds=f"20,30,{size}", within=board.scope)
            for _ in range(10):
                await computer.do("batch", steps=[{"do": "screenshot", "max_side": 1400}] * 50)
                fullest.append(await kept(computer))

    assert max(map(len, fullest)) == 20 > len(fullest[-1])
    assert 300_000 < max(sum(sizes.values()) for sizes in fullest) <= 400_000
    assert "capture_1000" in fullest[-1]


async def test_the_least_recently_used_goes_first_and_its_number_is_not_used_again(tmp_path):
    async with connect(tmp_path, "mock", COMPUTER_CAPTURE_MAX_COUNT="2") as computer:
        await computer.do("batch", steps=[{"do": "screenshot"}] * 2)
        await computer.client.read_resource("computer://capture/capture_1")
        await kept(computer)
        await computer.do("screenshot")

        assert set(await kept(computer)) == {"capture_1", "capture_3"}
        assert (await computer.call("click", capture="capture_2", x=1, y=1)).error == EXPIRED
        assert (await computer.call("screenshot", capture="capture_2")).error == EXPIRED


async def test_a_picture_expires_but_its_scale_still_holds_for_the_scope(tmp_path):
    async with connect(tmp_path, "mock", COMPUTER_CAPTURE_TTL_S="0.1") as computer:
        await computer.do("screenshot", max_side=150)
        submit = await computer.centre("Submit")
        await until(lambda: kept(computer), False)

        with pytest.raises(MCPError, match="CAPTURE_EXPIRED: capture_1 is no longer kept"):
            await computer.client.read_resource("computer://capture/capture_1")
        assert (await computer.call("click", capture="capture_1", **submit)).error == EXPIRED
        assert (await computer.call("click", **submit, expect='text "Submitted 1"')).effect == "confirmed"


async def test_a_picture_larger_than_the_store_is_refused(tmp_path):
    async with connect(tmp_path, "mock", COMPUTER_CAPTURE_MAX_BYTES="100") as computer:
        assert (await computer.call("screenshot")).error == ("LIMIT_EXCEEDED", "no")


async def test_inline_mode_always_returns_the_pixels_but_only_so_many(tmp_path):
    async with connect(tmp_path, "mock", COMPUTER_SCREENSHOT_MODE="Inline ") as computer:
        reply = await computer.do("screenshot")
        many = await computer.call("batch", steps=[{"do": "screenshot"}] * 20)

    assert [block.type for block in reply.blocks] == ["image"]
    assert (many.error, [block.type for block in many.blocks].count("image")) == (("LIMIT_EXCEEDED", "no"), 8)


@pytest.mark.parametrize(
    ("name", "value", "status", "words"),
    [
        ("SCREENSHOTS", "1", 0, "warning: COMPUTER_SCREENSHOTS is not a setting"),
        ("VISION_BASE_URL", "http://localhost.invalid/v1", 2, "HTTPS is required"),
        ("VISION_BASE_URL", "https://localhost/v1?key=hunter2", 2, "no login or query"),
        ("VISION_API_KEY", "hunter2 é", 2, "COMPUTER_VISION_API_KEY: a key is"),
    ],
)
def test_the_start_warns_or_stops_and_shows_no_key(tmp_path, name, value, status, words):
    done = run(tmp_path, **{f"COMPUTER_{name}": value})

    assert (done.returncode, words in done.stderr, "hunter2" in done.stderr) == (status, True, False)
