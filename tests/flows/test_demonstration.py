"""`record`, with the X server's own keyboard and mouse as the person."""

import asyncio
import contextlib
from subprocess import PIPE

import psutil
import pytest

from tests.flows.office import PASSWORD, Office
from tests.flows.orders import replay
from tests.harness import PATIENCE_MS, PATIENCE_S, SERVER, bare_environment, until

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

TELLS_OF_THE_BANNER = """<script>const watch = setInterval(() => {
  if (!getComputedStyle(document.documentElement, "::after").content.includes("Recording")) return;
  clearInterval(watch);
  record(document.title);
}, 20)</script>"""


class Person:
    """Looks through a server of their own, and acts past it."""

    def __init__(self, desktop, eyes, recorder):
        self._desktop, self.eyes, self._recorder = desktop, eyes, psutil.Process(recorder.pid)

    async def pauses(self):
        """As a person would, for a few of the recorder's looks, of up to six requests each."""
        start = self._recorder.io_counters().write_count
        await until(lambda: self._recorder.io_counters().write_count > start + 24)

    def does(self, *words):
        self._desktop.run("xdotool", *map(str, words))

    async def sees(self, pattern):
        await self.eyes.do("wait", until=pattern, within="desktop", timeout_ms=PATIENCE_MS)

    async def clicks(self, query, within):
        await self.eyes.do("wait", until=query, within=within, timeout_ms=PATIENCE_MS)
        found = (await self.eyes.do("resolve", query=query, within=within)).result["matches"]
        window, box = found["scope"]["bounds"], found["exact"][0]["bounds"]
        x, y = (window[at] + box[at] + box[size] // 2 for at, size in (("x", "width"), ("y", "height")))
        await self.pauses()
        self.does("mousemove", x, y, "mousedown", 1)
        await self.eyes.do("screenshot", within="desktop")
        self.does("mouseup", 1)


@contextlib.asynccontextmanager
async def recording(desktop, *words):
    environment = bare_environment(desktop.home) | desktop.environment | {"COMPUTER_DESKTOP": "host"}
    process = await asyncio.create_subprocess_exec(
        SERVER, "record", *words, env=environment, stderr=PIPE, stdout=PIPE
    )
    try:
        while b"Recording what you do" not in (
            line := await asyncio.wait_for(process.stderr.readline(), PATIENCE_S)
        ):
            assert line
        async with desktop.connect() as eyes:
            yield (person := Person(desktop, eyes, process))
            person.does("key", "F8")
            print(*(own.decode() for own in await asyncio.wait_for(process.communicate(), PATIENCE_S)))
        assert process.returncode == 0
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.kill()


def flow_of(home, name):
    print(text := (home / f".local/share/mcp-computer-use/flows/{name}.yaml").read_text())
    return text


async def test_a_demonstration_in_a_page_replays_and_keeps_no_password(desktop, site, tmp_path):
    office = Office(site)
    office.head += TELLS_OF_THE_BANNER
    async with recording(desktop, "ticket", "--url", site.url, "--input", "subject=Toner") as person:
        await until(lambda: "Sign in" in site.events)
        person.does("mousemove", 600, 600, "click", 1, "key", "Tab")
        person.does("type", f"ada\t{PASSWORD}\n")
        await until(lambda: "Office" in site.events)
        person.does("key", "Tab")
        person.does("type", "Tonex")
        person.does("key", "BackSpace", "r", "Tab", "Down", "Tab", "space", "Tab", "Return")
        await until(lambda: site.events.count("Office") == 2)
    (tmp_path / "rows.csv").write_text("subject\nPaper\nInk\n")

    status, _ = await replay(tmp_path, "ticket", "--inputs", "rows.csv", COMPUTER_SECRET_PASSWORD=PASSWORD)

    assert PASSWORD not in flow_of(tmp_path, "ticket")
    assert (status, office.tickets) == (0, [(own, "Wish", True) for own in ("Toner", "Paper", "Ink")])


@pytest.mark.release
async def test_one_in_mousepad_replays_and_holds_nothing_of_another_window(desktop, tmp_path):
    first, second = tmp_path / "first.txt", tmp_path / "second.txt"
    async with recording(desktop, "note", "--app", "Mousepad") as person:
        await person.clicks("textbox", "Mousepad")
        person.does("type", "Dear Ada,\nhello")
        with desktop.running("xterm", "-T", "Elsewhere", "-e", "head", "-1"):
            await person.sees('window "Elsewhere" active')
            person.does("type", "private words\n")
            await person.sees('window "*Mousepad" active')
        await person.clicks('menuitem "File"', "Mousepad")
        await person.clicks('menuitem "File" expanded > menuitem "Save As"', "Mousepad")
        await person.sees('dialog "Save As" active')
        await person.pauses()
        person.does("key", "ctrl+a")
        person.does("type", str(first))
        await person.clicks('button "Save" enabled', "Save As")
        await until(first.exists)
    (tmp_path / "rows.csv").write_text(f'text,name\n"Dear Bob,\nbye",{second}\n')
    flow = flow_of(tmp_path, "note")

    status, _ = await replay(tmp_path, "note", "--inputs", "rows.csv")

    assert (status, second.read_text(), "private" in flow or "enter" in flow, "fragile" in flow) == (
        0,
        "Dear Bob,\nbye",
        False,
        False,
    )
