"""The drawn test application on either surface, and what a test sees in a picture of it."""

import base64
import contextlib
import io
import json

import pytest
from PIL import Image, ImageChops

from tests.harness import ROOT, launched, until
from tests.site.server import Site

VISION = {"COMPUTER_VISION_ENABLED": "1", "COMPUTER_ENABLE_EVALUATE": "1"}
RED, GREY = (255, 0, 0), (128, 128, 128)
in_a_window = pytest.mark.parametrize("board", ["window"], indirect=True)
on_a_page = pytest.mark.parametrize("board", ["page"], indirect=True)


class Board:
    def __init__(self, computer, scope, app=None, site=None):
        self.computer, self.scope, self.app, self.site = computer, scope, app, site

    @property
    def events(self):
        return self.app["events"] if self.app else self.site.events

    async def change(self, method, *arguments):
        """Returns when the change has been drawn."""
        before = await picture(self.computer, within=self.scope)
        if self.app:
            self.app.ask(method, *arguments)
        else:
            await self.computer.do("browser_evaluate", script=f"{method}(...{json.dumps(arguments)})")

        async def differs():
            return ImageChops.difference(before, await picture(self.computer, within=self.scope)).getbbox()

        await until(differs)

    async def locate(self, description, **arguments):
        (visual,) = (await self.computer.do("locate", description=description, **arguments)).result[
            "sighted"
        ]["visuals"]
        return visual["ref"]


@contextlib.asynccontextmanager
async def opened(computer, surface, scale=1):
    if surface == "window":
        async with launched(computer, "drawn", variables=f"GDK_SCALE={scale}") as app:
            yield Board(computer, app.window, app=app)
        return
    with Site() as site:
        url = site.page((ROOT / "tests/site/drawn.html").read_text())
        page = (await computer.do("browser_navigate", url=url, new_page=True)).result["observations"][0]
        yield Board(computer, page["scope"]["ref"], site=site)
        await computer.do("action", action="close", within=page["scope"]["ref"])


def decoded(data):
    return Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB")


async def picture(computer, **arguments):
    """With its ref and the reply in `info`."""
    reply = await computer.do("screenshot", image=True, **arguments)
    image = decoded(reply.blocks[-1].data)
    image.info = {"ref": reply.result["screenshot"]["ref"], "reply": reply}
    return image


def box_of(image, colour, tolerance=70):
    red, green, blue = ImageChops.difference(image, Image.new("RGB", image.size, colour)).split()
    worst = ImageChops.lighter(red, ImageChops.lighter(green, blue))
    return worst.point(lambda level: 255 * (level <= tolerance)).getbbox()


def middle_of(image, colour=RED):
    left, top, right, bottom = box_of(image, colour)
    return {"x": (left + right) // 2, "y": (top + bottom) // 2}
