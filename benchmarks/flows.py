"""Usage: python -m benchmarks.flows [login] [gitea] [tasks] [TASK...]

Records flows once and replays them unedited, with other inputs. The application's own data is checked.
"""

import asyncio
import contextlib
import csv
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import openpyxl

from tests.flows import orders
from tests.flows.office import PASSWORD, Office, file_a_ticket
from tests.harness import connect
from tests.site.server import Site

from .tasks import development, documents, recordings, utilities, web  # noqa: F401
from .tasks.agents import COMMAND, by_a_recording
from .tasks.files import query
from .tasks.task import TASKS, Home

_FLOWS = ".local/share/mcp-computer-use/flows"
_ROWS = 30
_LABELS = ["bug", "question", "enhancement", "help wanted", "bug\nquestion", "duplicate\ninvalid\nwontfix"]
_TITLES = [
    "Sum {} is off",
    'The "Pay" button fails {} times',
    "Größe {} fehlt",
    "Slow * {} | list",
    "Übersicht {}",
]
_ISSUES = """select '#' || `index`, issue.name, coalesce((select group_concat(name, ', ') from
(select label.name from issue_label join label on label.id = label_id where issue_id = issue.id order by 1)
), '') from issue"""
_OTHER_INPUTS = {
    "admin-user": {
        "zoe": "kim",
        "Zoë": "Kim Li",
        "zoe@example.org": "k@example.com",
        "2024-03-01": "2019-11-30",
    },
    "gitea-issue": {"Totals are wrong": "VAT is missing"},
    "gitea-commit": {development.SCRIPT: "def tax(price):\n    return price * 0.19"},
    "passwords-add": {"admin": "root", "2nd floor": "Behind the door"},
    "java-replace": {"color": "hue"},
    "slides-write": {"A short guide": "For beginners", "Kinds": "Leaves", "Brewing": "Pouring"},
}


@contextlib.contextmanager
def new_home() -> Iterator[Home]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, contextlib.ExitStack() as servers:
        yield Home(Path(folder), servers)


async def rows_a_minute(home: Path, count: int, *words: str, **variables: str) -> float:
    start = time.monotonic()
    status, printed = await orders.replay(home, *words, quiet=True, **variables)
    print(printed[:2_000] * bool(status), end="")
    return count / (time.monotonic() - start) * 60


async def login() -> bool:
    with new_home() as home, Site() as site:
        office, secret = Office(site), {"COMPUTER_SECRET_OFFICE": PASSWORD}
        with contextlib.redirect_stdout(None):
            async with connect(home.path, **secret) as computer:
                await file_a_ticket(computer, office)
        shared = (home.path / _FLOWS / "ticket.yaml").read_text()
        home.write(f"{_FLOWS}/apart.yaml", shared.replace("\nsteps:", "").replace("setup:", "steps:"))
        subjects = [f"Ticket number {number}" for number in range(_ROWS)]
        home.write("rows.csv", "subject,kind\n" + "".join(f"{own},Bug\n" for own in subjects))
        apart, once = [
            await rows_a_minute(home.path, _ROWS, name, "--inputs", "rows.csv", **secret)
            for name in ("apart", "ticket")
        ]
    is_right = [own[0] for own in office.tickets[1:]] == subjects * 2
    print(
        f"login: {apart:.1f} rows a minute with one for each row, {once:.1f} with set-up: "
        f"{once / apart:.1f}×; right: {is_right}"
    )
    return is_right


async def record_in_gitea(computer: Any, url: str) -> None:
    async def sign_in() -> None:
        await computer.do("browser_navigate", url=f"{url}/user/login")
        await computer.do("set_value", query='textbox "Username*"', value="boss")
        await computer.do("set_value", query='textbox "Password"', value="{{secret:BOSS}}")
        await computer.do("click", query='button "Sign In"')

    inputs = {"title": "Totals are wrong", "labels": "bug"}
    await sign_in()
    await computer.do("browser_navigate", url=f"{url}/boss/shop/issues/new")
    await computer.do("set_value", target=await computer.ref('textbox "Title"'), value=inputs["title"])
    await computer.do("set_value", target=await computer.ref('combobox = "Labels"'), value=inputs["labels"])
    await computer.do("click", target=await computer.ref('button "Create Issue"'))
    await computer.do("read", query='heading "Totals are wrong*"')
    await computer.do("flow", action="save", name="file", inputs=inputs, outputs={"number": "#1"})


async def record_the_list(computer: Any, url: str) -> None:
    columns = {"number": 'link "#*"', "author": 'link "boss"', "title": "link", "labels": "all link"}
    await computer.do("browser_navigate", url=f"{url}/boss/shop/issues")
    await computer.do("read", query='listitem "* opened * by *"', columns=columns)
    await computer.do("click", query='link "Next"')
    await computer.do("read", query='listitem "* opened * by *"', columns=columns)
    await computer.do("flow", action="save", name="list")


def data_of(file: Path, *columns: str) -> list[tuple[str, ...]]:
    with file.open(encoding="utf-8-sig", newline="") as stream:
        return sorted(tuple(row.get(name, "") for name in columns) for row in csv.DictReader(stream))


async def gitea() -> bool:
    with new_home() as home:
        words, folder = development.gitea(home)
        url, database, secret = (
            words.split()[5],
            folder / "data/gitea.db",
            {"COMPUTER_SECRET_BOSS": home.variables["COMPUTER_SECRET_BOSS"]},
        )

        async def record(task: Any) -> None:
            with contextlib.redirect_stdout(None):
                async with connect(home.path, **secret) as computer:
                    await task(computer, url)

        async def both(name: str, *where: str) -> bool:
            rows = [(f"{_TITLES[at % 5].format(at)} ({name})", _LABELS[at % 6]) for at in range(_ROWS)]
            sheet = (book := openpyxl.Workbook()).worksheets[0]
            for row in [("Issues to file",), (), ("Title", "Labels"), *rows]:
                sheet.append(row)
            book.save(home.path / "rows.xlsx")
            before, out = query(database, _ISSUES), home.path / name
            rate = await rows_a_minute(
                home.path, _ROWS, "file", "--inputs", "rows.xlsx", "--out", name, *where, **secret
            )
            issues = sorted(query(database, _ISSUES))
            filed = [own for own in issues if own not in before]
            is_filed = sorted(own[1:] for own in filed) == sorted(
                (title, labels.replace("\n", ", ")) for title, labels in rows
            )
            is_told = data_of(out / "data.csv", "number", "title", "outcome") == [
                (*own[:2], "passed") for own in filed
            ]
            if not (home.path / _FLOWS / "list.yaml").exists():
                await record(record_the_list)
            await rows_a_minute(
                home.path, 1, "list", "--out", f"{name}-list", "--data", "all.csv", *where, **secret
            )
            is_equal = data_of(home.path / "all.csv", "number", "title", "labels") == issues
            print(
                f"Gitea, {' '.join(where[:1])}: {len(filed)} filed at {rate:.1f} a minute; "
                f"right: {is_filed and is_told}; {len(issues)} listed as in the database: {is_equal}"
            )
            return is_filed and is_told and is_equal

        await record(record_in_gitea)
        here = await both("here", "--jobs", "2")
        async with orders.cluster(home.path, [secret, secret]) as (address, _):
            there = await both("there", "--cluster", address)
        print(*(own.read_text() for own in (home.path / _FLOWS).glob("*.yaml")), file=sys.stderr)
    return here and there


def _replaced(wanted: Any, others: dict[str, str]) -> Any:
    if isinstance(wanted, str):
        return re.sub(
            "|".join(map(re.escape, sorted(others, key=len, reverse=True))),
            lambda own: others[own[0]],
            wanted,
        )
    return (
        type(wanted)(_replaced(own, others) for own in wanted) if isinstance(wanted, list | tuple) else wanted
    )


async def task(name: str) -> bool:
    """Recorded from a model's calls, then replayed where the task is set up anew."""
    others = _OTHER_INPUTS[name]
    inputs = {f"input {number}": value for number, value in enumerate(others, 1)}
    saving = recordings.Recorded("flow", {"action": "save", "name": "task", "inputs": inputs})
    with new_home() as home:
        calls = by_a_recording(home, TASKS[name](home), COMMAND, [*recordings.load(name), saving]).made
        print(calls[-1].reply, flow := (home.path / _FLOWS / "task.yaml").read_text(), file=sys.stderr)
        home.servers.close()
        shutil.rmtree(home.path)
        home.write(f"{_FLOWS}/task.yaml", flow)
        again = TASKS[name](home)
        # A flow keeps no password, and `passwords-add` wants this one.
        home.variables["COMPUTER_SECRET_PASSWORD"] = "Toner-42"
        with (home.path / "rows.csv").open("w", newline="") as stream:
            csv.writer(stream).writerows([inputs, others.values()])
        status, printed = await orders.replay(
            home.path, "task", "--inputs", "rows.csv", quiet=True, **home.environment
        )
        is_right = not status and again.found() == _replaced(again.wanted, others)
    print(f"{name}: right: {is_right}; {printed.splitlines()[0]}")
    return bool(is_right)


async def main(parts: list[str]) -> int:
    results = [await part() for part in (login, gitea) if part.__name__ in parts]
    results += [await task(name) for name in _OTHER_INPUTS if {"tasks", name} & {*parts}]
    return int(not (results and all(results)))


if __name__ == "__main__":
    sys.exit(asyncio.run(main(sys.argv[1:] or ["login", "gitea", "tasks"])))
