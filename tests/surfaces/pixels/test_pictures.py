"""What a screenshot shows, and what it must not."""

import os
import shutil
import signal

import pytest
from PIL import ImageChops

from tests.harness import connect, launched, until
from tests.site.order_form import started
from tests.surfaces.pixels.board import (
    GREY,
    RED,
    box_of,
    decoded,
    in_a_window,
    middle_of,
    on_a_page,
    opened,
    picture,
)

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]


async def test_a_reply_links_to_the_picture_and_holds_its_pixels_only_on_request(seeing, board):
    reply = await seeing.do("screenshot")
    facts, (link,) = reply.result["screenshot"], reply.blocks
    (stored,) = (await seeing.client.read_resource(link.uri)).contents

    assert link.uri == facts["uri"] == f"computer://capture/{facts['ref']}"
    assert reply.text == (
        f'{facts["ref"]} {facts["width"]}x{facts["height"]} of {board.scope} "Board" uri="{link.uri}"'
    )
    assert len(str(reply.result)) < 600
    assert decoded(stored.blob).size == (facts["width"], facts["height"])
    assert box_of(decoded(stored.blob), RED, 0) == (
        (333, 217, 343, 227) if board.app else (380, 248, 390, 258)
    )
    assert (await picture(seeing, capture=facts["ref"])).tobytes() == decoded(stored.blob).tobytes()


async def test_a_crop_of_a_scaled_copy_has_the_detail_of_the_screen(seeing, board):
    small = await picture(seeing, max_side=200)
    x, y = middle_of(small).values()

    crop = await picture(seeing, capture=small.info["ref"], region=[x - 5, y - 5, 10, 10])

    left, top, right, bottom = box_of(crop, RED, 0)
    assert (max(small.size), right - left, bottom - top) == (200, 10, 10)


@pytest.mark.parametrize("app", ["gtk3", "page"], indirect=True)
async def test_marks_are_drawn_on_their_elements_and_name_those_that_are_news(computer, app):
    plain = await picture(computer)
    app.ask("relabel", "Preview", "Erase all")
    await until(lambda: differs(computer, plain))

    marked = await picture(computer, marks=True)

    reply = marked.info["reply"]
    marks = {mark.get("name"): mark for mark in reply.result["screenshot"]["marks"]}
    x, y, width, height = marks["Submit"]["bounds"].values()
    assert marks["Submit"]["bounds"] == (await computer.find('button "Submit"'))["bounds"]
    assert plain.getpixel((x + width // 2, y + height - 1)) != marked.getpixel(
        (x + width // 2, y + height - 1)
    )
    assert reply.lines[2:] == [f'{marks["Erase all"]["ref"]} button "Erase all"']
    await computer.do("click", target=marks["Erase all"]["ref"])
    assert app["events"] == ["Preview"]

    later = await computer.do("screenshot", capture=plain.info["ref"], marks=True)
    names = {mark.get("name") for mark in later.result["screenshot"]["marks"]}
    assert names & {"Submit", "Preview", "Erase all"} == {"Submit"}


async def differs(computer, image):
    return ImageChops.difference(image, await picture(computer)).getbbox()


@pytest.mark.parametrize("app", ["gtk3", "page"], indirect=True)
async def test_an_element_is_pictured_alone_and_can_be_pointed_at_in_that(computer, app):
    button = await computer.find('button "Submit"')

    crop = await picture(computer, within=button["ref"])
    await computer.do("click", capture=crop.info["ref"], x=crop.width // 2, y=crop.height // 2)

    assert crop.size == (button["bounds"]["width"], button["bounds"]["height"])
    assert app["events"] == ["Submit"]
    await computer.do("click", query='tab "Items"')
    hidden = await computer.call("screenshot", within=await computer.ref("Item 60"))
    assert hidden.error == ("NOT_ACTIONABLE", "no")


async def cover(computer, board):
    """Moves a form over the board."""
    await computer.do("action", action="move", bounds="300,300,420,280", within=board.scope)
    await computer.do("action", action="move", bounds="100,50,900,800", within="Order form")
    await computer.do("action", action="activate", within="Order form")


@in_a_window
@pytest.mark.parametrize("bounds", [None, "1200,750,420,280"], ids=["covered", "off the screen"])
async def test_a_window_that_cannot_be_seen_is_captured_as_itself(seeing, board, bounds):
    async with launched(seeing, "gtk3"):
        await cover(seeing, board)
        if bounds:
            await seeing.do("action", action="move", bounds=bounds, within=board.scope)
        assert not box_of(await picture(seeing, within="desktop"), RED, 0)

        own = await picture(seeing, within=board.scope)

    assert (box_of(own, RED, 0), own.getpixel((410, 270))) == ((333, 217, 343, 227), (255, 255, 255))
    assert "notes" not in own.info["reply"].result


@in_a_window
async def test_a_frozen_window_never_shows_what_covers_it(seeing, board):
    async with launched(seeing, "gtk3"):
        await cover(seeing, board)
        os.kill(board.app.pid, signal.SIGSTOP)
        frozen = [await picture(seeing, within=board.scope) for _ in range(2)]
        os.kill(board.app.pid, signal.SIGCONT)
        board.app.ask("state")
        thawed = await picture(seeing, within=board.scope)

    for image in frozen:
        assert len(image.getcolors()) == 1
        assert "it is covered" in image.info["reply"].text
    assert box_of(thawed, RED, 0)


async def test_without_composite_the_reply_says_that_it_is_covered(tmp_path):
    (shim := tmp_path / "Xvfb").write_text(
        f'#!/bin/sh\nexec {shutil.which("Xvfb")} -extension Composite "$@"\n'
    )
    shim.chmod(0o755)
    async with (
        connect(tmp_path, PATH=f"{tmp_path}:{os.environ['PATH']}") as computer,
        opened(computer, "window") as board,
    ):
        assert box_of(await picture(computer), RED, 0)
        async with launched(computer, "gtk3"):
            await cover(computer, board)
            covered = await picture(computer, within=board.scope)

    assert covered.getcolors() == [(420 * 280, GREY)]
    assert "it is covered" in covered.info["reply"].text


@in_a_window
async def test_an_open_menu_is_pictured_and_hit_beyond_its_window(seeing, board):
    await seeing.do("click", x=338, y=222, button="right")

    shown = await picture(seeing)
    await seeing.do("click", target=await board.locate("edge"))

    assert shown.width > 500
    await until(lambda: board.events == ["Paste"])


@in_a_window
async def test_a_minimized_window_is_refused(seeing, board):
    await seeing.do("action", action="minimize")

    assert (await seeing.call("screenshot", within=board.scope)).error == ("NOT_ACTIONABLE", "no")


@on_a_page
async def test_a_page_is_pictured_behind_another_but_not_behind_its_prompt(seeing, board, site):
    await seeing.do(
        "browser_navigate", url=site.page('<button onclick="alert(1)">Tell</button>'), new_page=True
    )
    other = (await seeing.do("click", query="Tell")).result["scope"]["ref"]

    assert (await seeing.call("screenshot")).error == ("NOT_ACTIONABLE", "no")
    await seeing.do("click", query="OK")
    assert box_of(await picture(seeing, within=board.scope), RED, 0)
    await seeing.do("action", action="close", within=other)


@pytest.mark.parametrize("policy", [{"COMPUTER_DENY_APPS": "*drawn*"}, {"COMPUTER_ALLOW_APPS": "gtk*"}])
async def test_a_denied_window_is_blank_on_the_desktop_but_for_what_lies_over_it(desktop, policy):
    async with desktop.connect() as free, opened(free, "window") as board, launched(free, "gtk3") as form:
        await free.do("action", action="move", bounds="800,300,420,280", within=board.scope)
        await free.do("action", action="move", bounds="100,50,900,800", within=form.window)
        await free.do("action", action="activate", within=form.window)
        whole = await picture(free, within="desktop", max_side=1440)
        async with desktop.connect(**policy) as confined:
            shown = await picture(confined, within="desktop", marks=False, max_side=1440)
            assert (await confined.call("screenshot", within="Board")).error == ("WINDOW_NOT_FOUND", "no")

    assert box_of(whole, RED, 0) == (1133, 517, 1143, 527)
    assert shown.crop((1010, 285, 1220, 580)).getcolors() == [(210 * 295, GREY)]
    assert shown.getpixel((990, 400)) == whole.getpixel((990, 400)) != GREY
    assert (shown.getpixel((1400, 880)) == GREY) == ("COMPUTER_ALLOW_APPS" in policy)
    assert "no allowed application" in shown.info["reply"].text


@pytest.mark.parametrize("toolkit", ["gtk3", "page"])
async def test_a_field_that_shows_a_secret_is_blank(tmp_path, toolkit):
    async with (
        connect(tmp_path, COMPUTER_SECRET_PIN="s3cr3t!") as computer,
        started(computer, toolkit) as app,
    ):
        await computer.do("set_value", query="Name", value="{{secret:PIN}}")
        x, y, width, height = (await computer.find('textbox "Name"'))["bounds"].values()
        shown = await picture(computer)
        if toolkit != "page":
            at = shown.info["reply"].result["screenshot"]["scope"]["bounds"]
            region = f"{at['x'] + x},{at['y'] + y},{width},{height}"
            assert (await picture(computer, within="desktop", region=region)).getcolors() == [
                (width * height, GREY)
            ]
        assert app["Name"] == "s3cr3t!"

    assert shown.crop((x, y, x + width, y + height)).getcolors() == [(width * height, GREY)]
    assert "what shows a secret is grey" in shown.info["reply"].text
