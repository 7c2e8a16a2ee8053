"""A point of any picture reaches the pixel that it shows, or nothing."""

import pytest

from tests.harness import connect, launched
from tests.surfaces.pixels.board import VISION, in_a_window, middle_of, on_a_page, opened, picture

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

STALE = ("STALE_CAPTURE", "no")


@pytest.fixture(params=[1, 2], ids=["100%", "200%"])
def scale(request):
    return request.param


@pytest.fixture
async def scaled(anyio_backend, tmp_path_factory, scale):
    settings = {"COMPUTER_BROWSER_SCALE": f"{scale}00%", "COMPUTER_BROWSER_HEADED": "1"}
    async with connect(
        tmp_path_factory.mktemp("home"), COMPUTER_BROWSER_VIEWPORT="600x340", **settings, **VISION
    ) as computer:
        yield computer


@pytest.mark.parametrize("surface", ["window", "page"])
async def test_a_point_on_a_scaled_crop_hits_ten_pixels_after_the_window_has_moved(scaled, scale, surface):
    async with opened(scaled, surface, scale) as board:
        whole = await picture(scaled)
        small = await picture(scaled, max_side=301)
        crop = await picture(scaled, capture=small.info["ref"], region="151,99,133,67", max_side=97)
        (window,) = [
            each for each in (await scaled.do("windows")).result["windows"] if "Board" in each["title"]
        ]
        x, y, width, height = window["bounds"].values()
        moved = await scaled.do(
            "action", action="move", bounds=f"{x + 61},{y + 37},{width},{height}", within=window["ref"]
        )

        await scaled.do("click", capture=crop.info["ref"], **middle_of(crop))
        await scaled.do("click", capture=whole.info["ref"], **middle_of(whole))
        await scaled.do("click", **middle_of(small))

        assert whole.width == (420 if board.app else 600) * scale
        assert (moved.effect, max(crop.size), board.events) == ("confirmed", 97, ["target"] * 3)


async def test_a_headless_page_is_pictured_at_its_scale_too(tmp_path):
    async with connect(tmp_path, COMPUTER_BROWSER_SCALE="2") as computer, opened(computer, "page") as board:
        whole = await picture(computer, max_side=4000)
        await computer.do("click", **middle_of(whole))

        assert (whole.size, board.events) == ((2560, 1440), ["target"])


@in_a_window
async def test_a_point_on_the_desktop_hits_only_while_the_window_there_stays(seeing, board):
    desktop = await picture(seeing, within="desktop", max_side=700)
    where = {"capture": desktop.info["ref"], **middle_of(desktop)}

    await seeing.do("click", **where)
    await seeing.do("action", action="move", bounds="500,300,420,280", within=board.scope)

    assert ((await seeing.call("click", **where)).error, board.events) == (STALE, ["target"])
    await seeing.do("screenshot", within="desktop")


async def test_a_resize_makes_every_picture_stale(seeing, board):
    shown = await picture(seeing, max_side=400)
    start = await board.locate("Start")
    await seeing.do("action", action="move", bounds="50,50,600,500")

    replies = [
        await seeing.call("click", **middle_of(shown)),
        await seeing.call("click", capture=shown.info["ref"], **middle_of(shown)),
        await seeing.call("click", target=start),
        await seeing.call("screenshot", region="0,0,50,50"),
    ]

    assert ([reply.error for reply in replies], board.events) == ([STALE] * 4, [])
    assert "resized to 600x500" in replies[0].text
    await seeing.do("click", **middle_of(await picture(seeing)))
    assert board.events == ["target"]


@on_a_page
@pytest.mark.parametrize(
    "change", [{"do": "scroll", "direction": "down"}, {"do": "browser_navigate", "url": "reload"}]
)
async def test_a_page_that_was_scrolled_or_replaced_is_stale(seeing, board, change):
    shown = await picture(seeing)
    await seeing.do("batch", steps=[change])

    reply = await seeing.call("click", capture=shown.info["ref"], **middle_of(shown))

    assert (reply.error, board.events) == (STALE, [])


@pytest.mark.parametrize("app", ["gtk3", "page"], indirect=True)
async def test_bounds_and_both_ends_of_a_drag_are_pixels_of_the_latest_screenshot(computer, app):
    await computer.do("click", query='tab "Pads"')
    plain = await computer.centre("Right pad")
    small = await picture(computer, max_side=300)
    await picture(computer, region="0,0,40,40")
    start, end = await computer.centre("Left pad"), await computer.centre("Right pad")

    await computer.do("drag", **start, to_x=end["x"], to_y=end["y"])

    assert abs(end["y"] - plain["y"] * small.info["reply"].result["screenshot"]["scale"]) <= 1
    assert {"Left pad press left", "Left pad release outside"} <= set(app["events"])


async def test_a_point_of_a_window_never_lands_in_the_dialog_that_has_opened_over_it(computer):
    async with launched(computer, "gtk3") as app:
        shown = await picture(computer)
        await computer.do("click", query="Ask")
        save = await computer.centre('button "Save"')

        named = await computer.call("click", capture=shown.info["ref"], **save)
        implied = await computer.call("click", within=app.window, **save)

        assert (named.error, implied.error, app["events"]) == (STALE, STALE, ["Ask"])


async def test_wrong_points_regions_and_captures_each_get_their_own_message(mock):
    ref = (await mock.do("screenshot", max_side=100)).result["screenshot"]["ref"]
    wrong = [
        ("click", {"capture": ref, "x": 100, "y": 5}, "100,5 is outside capture_1, which is 67x100"),
        ("click", {"capture": "capture_9", "x": 1, "y": 1}, "no reply has given the capture 'capture_9'"),
        ("screenshot", {"capture": ref, "region": "100,0,5,5"}, "the region 100,0,5,5 is off the picture"),
        ("screenshot", {"region": "1,2,0,4"}, "is not x,y,w,h"),
        ("screenshot", {"capture": ref, "within": "Faults"}, "at most one of within and capture"),
        ("verify", {"that": "visual_1 gone"}, "a visual can only be an action's target"),
    ]
    for tool, arguments, words in wrong:
        reply = await mock.call(tool, **arguments)
        assert reply.error == ("INVALID_ARGUMENT", "no")
        assert words in reply.text
    assert (
        "the region was cut to 59,0,8,15" in (await mock.do("screenshot", region="(60, -5, 50.0, 20)")).text
    )
    assert (await mock.call("click", target="visual_1")).error == ("ELEMENT_NOT_FOUND", "no")
    assert (await mock.call("locate")).error == ("VISION_DISABLED", "no")
