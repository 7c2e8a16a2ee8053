"""Starting `apps/habits_app.py`, and reading what it has noted."""

from tests.harness import until
from tests.installing import APPS, installed


async def start(computer, habit, **arguments):
    with installed(computer.home, "Habits 2", ["/usr/bin/python3", APPS / "habits_app.py", habit], []):
        return await computer.do("launch", app="habits", **arguments)


async def await_events(computer, *events):
    file = computer.home / "events"
    await until(lambda: file.exists() and len(file.read_text().splitlines()) >= len(events))
    assert tuple(file.read_text().splitlines()) == events
