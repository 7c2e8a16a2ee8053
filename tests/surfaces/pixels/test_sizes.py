"""A default picture has a size that hosts and models leave as it is."""

import pytest
from mcp_computer_use.model.geometry import Rect
from mcp_computer_use.surfaces.pixels.screenshots import fitted

from tests.surfaces.pixels.board import middle_of, picture

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize(
    ("size", "scale", "shown"),
    [
        ((1280, 720), 1, (1280, 720)),
        ((1280, 720), 2, (1365, 768)),
        ((1920, 1080), 1, (1365, 768)),
        ((1080, 1920), 1, (768, 1365)),
        ((1000, 1000), 1, (768, 768)),
        ((3440, 1440), 1, (1568, 656)),
        ((1568, 768), 1, (1568, 768)),
        ((9000, 2), 1, (1568, 1)),
    ],
)
def test_the_largest_that_fits_is_taken(size, scale, shown):
    assert fitted(Rect.between(0, 0, *size), scale).whole.size == shown


async def test_a_point_of_a_large_pages_picture_and_of_its_crop_lands_right(computer, site):
    spot = "position: fixed; left: 1800px; top: 1000px; width: 12px; height: 12px; background: red"
    url = site.page(f'<div style="{spot}" onclick="record(1)"></div>')
    await computer.do("browser_navigate", url=url, new_page=True)
    await computer.do("action", action="move", bounds="0,0,1920,1080")

    whole = await picture(computer)
    crop = await picture(computer, region="597,0,768,768")
    asked = await picture(computer, max_side=1600)
    for shown in (whole, crop, asked):
        await computer.do("click", capture=shown.info["ref"], **middle_of(shown))
    await computer.do("action", action="close")

    assert (whole.size, max(crop.size) <= 770, asked.size) == ((1365, 768), True, (1600, 900))
    assert site.events == [1, 1, 1]
    assert [block.type for block in whole.info["reply"].blocks] == ["image"]
