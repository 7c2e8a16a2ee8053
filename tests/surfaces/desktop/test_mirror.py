"""One server only ever observes, and so lives on its mirror. Another makes changes, and reads all anew."""

import contextlib
import random

import pytest

from tests.harness import PATIENCE_MS, TOOLKITS, launched, until
from tests.surfaces.desktop.real_apps.conftest import quiet_office

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

MOVES = 20
CLICKED = {"checkbox", "radio", "switch", "row", "treeitem", "listitem"}


async def seen(computer, title):
    """All that is told but refs, and progress bars, which move by themselves."""
    (view,) = (await computer.do("observe", within=title, max_chars=100_000)).result["observations"]
    elements = [each | {"ref": None} for each in view["elements"] if each["role"] != "progressbar"]
    for each in elements:
        # Without the focus, only the server that made a selection shows it.
        if "focused" not in each.get("states", []):
            each["attributes"] = each.get("attributes", {}) | {"selection": None}
    return elements, view.get("omitted")


class Meddler:
    def __init__(self, computer, title, seed):
        self.computer = computer
        self.title = title
        self.random = random.Random(seed)

    async def call(self, tool, **arguments):
        """A refusal changes nothing, and that must be mirrored too."""
        await self.computer.call(tool, within=self.title, timeout_ms=1000, **arguments)

    async def on_one_of(self, roles, tool, **arguments):
        (view,) = (await self.computer.do("observe", within=self.title)).result["observations"]
        usable = [
            each for each in view["elements"] if "ref" in each and "disabled" not in each.get("states", [])
        ]
        if refs := [each["ref"] for each in usable if each["role"] in roles]:
            await self.call(tool, target=self.random.choice(refs), **arguments)

    def words(self):
        return " ".join(["word"] * self.random.randrange(1, 9) + [str(self.random.randrange(1000))])

    async def click(self):
        await self.on_one_of(CLICKED, "click")

    async def change_tab(self):
        await self.on_one_of({"tab"}, "click")

    async def edit(self):
        await self.on_one_of({"textbox"}, "set_value", value=self.words())

    async def scroll(self):
        direction = self.random.choice(["down", "down", "up", "right", "left"])
        await self.call("scroll", direction=direction, amount=self.random.choice([0.2, 1]))

    async def resize(self):
        place = [self.random.randrange(*span) for span in [(0, 99), (30, 99), (700, 1100), (450, 700)]]
        await self.call("action", action="move", bounds=",".join(map(str, place)))

    async def move_cursor(self):
        keys = self.random.choice(["down", "right right", "shift+down", "ctrl+home", "pagedown", "delete"])
        await self.call("key", keys=keys)

    async def fill_cell(self):
        cell = f"{self.random.choice('ABCDE')}{self.random.randrange(1, 12)}"
        await self.call(
            "set_value", query=f'cell "{cell}"', value=self.random.choice([self.words(), "=ROW()*7"])
        )

    async def write(self):
        await self.call("type", text=self.words() + "\n" * self.random.randrange(9))

    def from_inside(self, app):
        """What the application does by itself, of which toolkits announce little."""

        async def change():
            button = self.random.choice(["Submit", "Later", "Ask"])
            calls = [
                ("relabel", button, self.words()),
                ("set_status", self.words()),
                ("fill", "Name", self.words()),
                ("rename_person", self.random.randrange(1, 5), self.words()),
                ("resize", button, self.random.randrange(60, 200)),
                *((method, button) for method in ["remove", "restore", "restore", "redraw"]),
            ]
            app.ask(*self.random.choice(calls))

        return change


@contextlib.asynccontextmanager
async def servers(desktop):
    settings = {"COMPUTER_MIRROR": "0", "COMPUTER_DELIVERY": "foreground"}
    async with desktop.connect(**settings) as fresh, desktop.connect() as mirror:
        yield fresh, mirror


async def check_agreement(mirror, meddler, moves):
    states = set()

    async def agree():
        """They may look a frame apart. A stale mirror would stay stale, since nothing else reads for it."""
        pair[:] = [await seen(each, meddler.title) for each in (mirror, meddler.computer)]
        return pair[0] == pair[1]

    # Most tabs hold little that could change, so they come last.
    for choices in [moves] * MOVES + [[meddler.change_tab], moves] * 3 + [[]]:
        pair = []
        with contextlib.suppress(AssertionError):
            await until(agree)
        assert pair[0] == pair[1]
        states.add(repr(pair[0]))
        if choices:
            await meddler.random.choice(choices)()
    assert len(states) > MOVES / 3


@pytest.mark.parametrize("toolkit", TOOLKITS)
async def test_the_mirror_follows_an_application_that_changes_itself(desktop, toolkit):
    async with servers(desktop) as (fresh, mirror), launched(fresh, toolkit) as app:
        meddler = Meddler(fresh, "Order form", seed=1)
        outside = [meddler.click, meddler.click, meddler.edit, meddler.scroll, meddler.resize]
        await check_agreement(mirror, meddler, outside + [meddler.from_inside(app)] * 5)


@pytest.mark.release
@pytest.mark.timeout(300)
@pytest.mark.parametrize(
    ("app", "title", "moves"),
    [
        ("gtk3-widget-factory", "gtk3-widget-factory", "click click click edit"),
        ("gtk4-widget-factory", "Widget Factory", "click click click edit"),
        ("FeatherPad", "Untitled", "write write move_cursor"),
        ("LibreOffice Calc", "LibreOffice Calc", "fill_cell fill_cell fill_cell move_cursor move_cursor"),
        ("LibreOffice Writer", "LibreOffice Writer", "write write move_cursor"),
    ],
)
async def test_the_mirror_follows_a_real_application(desktop, app, title, moves):
    quiet_office(desktop.home)
    async with servers(desktop) as (fresh, mirror):
        await fresh.do("launch", app=app, expect="textbox", timeout_ms=PATIENCE_MS)
        meddler = Meddler(fresh, title, seed=1)
        names = [*moves.split(), "scroll", "resize"]
        await check_agreement(mirror, meddler, [getattr(meddler, name) for name in names])


async def test_what_is_neither_announced_nor_drawn_under_another_window_is_seen(desktop):
    async def width():
        elements, _ = await seen(mirror, app.window)
        return next(each["bounds"]["width"] for each in elements if each.get("name") == "Submit")

    async def is_wide():
        return await width() == 222

    async with desktop.connect() as mirror, launched(mirror, "gtk3") as app, launched(mirror, "drawn"):
        await mirror.do("action", action="maximize")
        assert not await is_wide()
        app.ask("resize", "Submit", 222)
        await until(is_wide)
