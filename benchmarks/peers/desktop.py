"""Observing, clicking, typing and capturing windows, on a desktop that the products share with no one."""

import contextlib
import sys
import tempfile
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tests.harness import launched, until
from tests.surfaces.desktop.real_apps.conftest import quiet_office
from tests.users_desktop import users_desktop

from .controls import compare
from .drivers import Cua, Driver, Ours
from .products import US, Figures, require
from .web import PERSON

_TEXT = ("the quick brown fox jumps over the lazy dog " * 5)[:199] + "."


@dataclass(frozen=True)
class Subject:
    app: str
    title: str
    ready: str
    change: str
    """The field whose value is changed between observations."""


WINDOWS = {
    "Mousepad": Subject("Mousepad", "Mousepad", "textbox", "textbox multiline"),
    "Galculator": Subject("Galculator", "galculator", 'button "7"', ""),
    "GTK 3 widget factory": Subject(
        "gtk3-widget-factory", "gtk3-widget-factory", "textbox", "textbox multiline"
    ),
    "GTK 4 widget factory": Subject(
        "gtk4-widget-factory", "GTK Widget Factory", "textbox", "textbox multiline"
    ),
    "FeatherPad": Subject("FeatherPad", "Untitled", "textbox multiline", "textbox multiline"),
    "Calc": Subject("LibreOffice Calc", "LibreOffice Calc", 'cell "A1"', 'cell "B2"'),
    "Writer": Subject("LibreOffice Writer", "LibreOffice Writer", "textbox multiline", "textbox multiline"),
}


@dataclass(frozen=True)
class Stage:
    environment: dict[str, str]
    hand: Any
    """A server of its own, which opens and changes windows for the others."""
    kinds: list[type[Ours] | type[Cua]]

    async def open(self, subject: Subject, **arguments: object) -> None:
        await self.hand.do("launch", app=subject.app, expect=subject.ready, timeout_ms=60_000, **arguments)
        await self.hand.do("action", action="activate")

    @contextlib.asynccontextmanager
    async def driver(self, kind: type[Driver], title: str, **settings: str) -> AsyncIterator[Any]:
        variables = {f"COMPUTER_{name}": value for name, value in settings.items()}
        async with kind.start(self.environment | variables) as driver:
            await driver.open(title)
            yield driver


@contextlib.asynccontextmanager
async def staged(only_ours: bool) -> AsyncIterator[Stage]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        quiet_office(Path(home))
        async with users_desktop(Path(home)) as desktop, desktop.connect() as hand:
            yield Stage(desktop.environment, hand, [Ours] if only_ours else [Ours, Cua])


async def measure_windows(figures: Figures, rounds: int, only_ours: bool) -> None:
    for case, subject in WINDOWS.items():
        async with staged(only_ours) as stage:
            await stage.open(subject)
            if not only_ours:
                await _controls(figures, stage, case, subject)
            await _observations(figures, stage, case, subject, rounds)


async def measure_actions(figures: Figures, rounds: int, only_ours: bool) -> None:
    async with staged(only_ours) as stage:
        await _clicks(figures, stage, rounds * 3)
    async with staged(only_ours) as stage:
        await _typing(figures, stage, rounds)
    for kind in stage.kinds:
        async with staged(only_ours) as stage:
            await _tasks(figures, stage, kind)


async def _controls(figures: Figures, stage: Stage, case: str, subject: Subject) -> None:
    """Fewer bytes must not come from leaving out what the peer shows."""
    async with stage.driver(Ours, subject.title) as ours, stage.driver(Cua, subject.title) as cua:
        await ours.observe()
        listed, lacking = compare(await cua.controls(), ours.view)
    print(*(f"{case} lacks {each}\n" for each in lacking), sep="", end="", file=sys.stderr)
    figures.add("controls", case, f"listed by {Cua.name}", listed)
    figures.add("controls", case, f"of those, also by {US}", listed - len(lacking))


async def _observations(figures: Figures, stage: Stage, case: str, subject: Subject, rounds: int) -> None:
    for _ in range(rounds):
        for kind in stage.kinds:
            async with stage.driver(kind, subject.title) as driver:
                text = await figures.time("first", case, kind.name, driver.observe())
                figures.add("bytes", case, kind.name, len(text.encode()))
                require("cursor=" not in text, "the observation was not cut")
    for kind in stage.kinds:
        async with stage.driver(kind, subject.title) as driver:
            await driver.observe()
            for number in range(rounds * 2):
                value = await _change(stage, subject, number)
                text = await figures.time("again", case, kind.name, driver.observe_again())
                require(kind is Cua or value in text, f"the change in {case} was seen")
                await figures.time("screenshot", case, kind.name, driver.screenshot())


async def _change(stage: Stage, subject: Subject, number: int) -> str:
    if subject.change:
        await stage.hand.do("set_value", query=subject.change, value=f"917{number}")
        return f"917{number}"
    # Galculator drops a key that it had in the last 100 ms.
    digits = ("15", "26", "37", "48")[number % 4]
    await stage.hand.do("key", keys=" ".join(["escape", *digits]))
    return digits


async def _clicks(figures: Figures, stage: Stage, rounds: int) -> None:
    routes = [*((kind, "auto", "") for kind in stage.kinds), (Ours, "foreground", " by real input")]
    for toolkit, case in {"gtk3": "GTK 3", "gtk4": "GTK 4", "qt": "Qt 6"}.items():
        async with launched(stage.hand, f"small {toolkit}") as app:
            await stage.hand.do("action", action="activate")
            for kind, delivery, route in routes:
                async with stage.driver(kind, "Small form", DELIVERY=delivery) as driver:
                    await driver.observe()
                    for _ in range(rounds):
                        presses = app["presses"] + 1
                        text = await figures.time("click", case, kind.name + route, driver.click("Send"))
                        await until(lambda presses=presses: app["presses"] == presses)
                        require(f"Sent {presses}" in text, f"{kind.name} told of its click in {case}")


async def _typing(figures: Figures, stage: Stage, rounds: int) -> None:
    async with launched(stage.hand, "small gtk3"):
        await _type_into(figures, stage, "a GTK 3 field", "Small form", rounds)
    await stage.open(WINDOWS["Mousepad"])
    await _type_into(figures, stage, "Mousepad", "Mousepad", rounds)


async def _type_into(figures: Figures, stage: Stage, case: str, title: str, rounds: int) -> None:
    await stage.hand.do("action", action="activate")
    for work, delivery in [("text", "auto"), ("keys", "foreground")]:
        for kind in stage.kinds:
            async with stage.driver(kind, title, DELIVERY=delivery) as driver:
                await driver.observe()
                for _ in range(rounds):
                    await stage.hand.do("set_value", query="textbox focused", value="")
                    await figures.time(work, case, kind.name, driver.write(_TEXT, work == "keys"))
                    await stage.hand.do("wait", until=f'textbox = "{_TEXT}"')


async def _tasks(figures: Figures, stage: Stage, kind: type[Ours] | type[Cua]) -> None:
    @contextlib.asynccontextmanager
    async def task(case: str, title: str) -> AsyncIterator[Any]:
        async with stage.driver(kind, title) as driver:
            driver.server.bytes = 0
            await driver.observe()
            yield driver
            figures.add("desktop tasks", case, kind.name, driver.server.bytes)

    for toolkit, case in {"gtk3": "send a GTK 3 form", "qt": "send a Qt form"}.items():
        async with launched(stage.hand, f"small {toolkit}") as app, task(case, "Small form") as driver:
            await driver.fill(PERSON)
            await driver.click("Send")
            await until(lambda app=app: app["presses"] == 1)
            require(all(app[name] == value for name, value in PERSON.items()), f"{kind.name} could {case}")
    await stage.open(WINDOWS["Galculator"])
    async with task("multiply in Galculator", "galculator") as driver:
        await driver.clicks([*"12*34="])
        await stage.hand.do("wait", until='textbox = "408"')
    for editor in ("Mousepad", "FeatherPad"):
        (file := stage.hand.home / f"{editor}-notes.txt").write_text("")
        await stage.open(WINDOWS[editor], open=str(file))
        async with task(f"write and save in {editor}", file.name) as driver:
            await driver.write(_TEXT)
            await driver.save()
            await until(lambda file=file: _TEXT in file.read_text())
