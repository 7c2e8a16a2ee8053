"""Observing, clicking and filling in pages."""

import contextlib
import os
import subprocess
import tempfile
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import TypeVar
from urllib.parse import unquote_plus

from tests.harness import until

from ..harness import Files, serving
from .drivers import BROWSERS, AgentBrowser, Driver, Ours
from .products import Figures, require

PAGES = {
    "a chapter of the Rust book": "book/ch03-02-data-types.html",
    "the `std` index": "std/index.html",
    "the `Vec` page": "std/vec/struct.Vec.html",
}
PERSON = {
    "First name": "Ada",
    "Last name": "Lovelace",
    "Email": "ada@example.com",
    "Street": "12 St James's Square",
    "City": "London",
}
_HEAD = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
_TELL = "<script>let sent = 0; const tell = (what) => fetch(`/told?${what}`)</script>"
_FORM = f"""{_HEAD}<title>Small form</title>{_TELL}<form id="form">
{"".join(f'<p><label>{name} <input name="{name}"></label>' for name in PERSON)}</form>
<button onclick="note.textContent = `Sent ${{++sent}}`">Count</button>
<button onclick="note.textContent = 'Sent'; tell(new URLSearchParams(new FormData(window.form)))"
>Send</button>
<p id="note">Ready</p>"""

D = TypeVar("D", bound=Driver)
requested: list[str] = []


class Noting(Files):
    def do_GET(self) -> None:
        requested.append(unquote_plus(self.path))
        super().do_GET()


def orders(count: int) -> str:
    rows = (
        f"<tr><td>Order {number}<td>Room {number % 97}<td><button>Ship {number}</button>"
        for number in range(1, count + 1)
    )
    script = 'onclick="tell(event.target.textContent); event.target.replaceWith(`Shipped`)"'
    return f"{_HEAD}<title>Orders</title>{_TELL}<table {script}>{''.join(rows)}</table>"


@contextlib.contextmanager
def site(**pages: str) -> Iterator[str]:
    """Rust's documentation under `doc`, beside those pages."""
    sysroot = subprocess.check_output(["rustc", "--print", "sysroot"], text=True).strip()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "doc").symlink_to(Path(sysroot, "share/doc/rust/html"))
        for name, html in pages.items():
            Path(folder, f"{name}.html").write_text(html)
        with serving(Path(folder), Noting) as url:
            yield url


@contextlib.asynccontextmanager
async def browser(kind: type[D]) -> AsyncIterator[D]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        async with kind.start({"HOME": home, "PATH": os.environ["PATH"], "DISPLAY": ""}) as driver:
            yield driver


async def measure(figures: Figures, rounds: int, only_ours: bool) -> None:
    with site(form=_FORM, orders=orders(50)) as url:
        for kind in BROWSERS[: 1 if only_ours else None]:
            async with browser(kind) as driver:
                await _observations(figures, driver, url, rounds)
                await _tasks(figures, driver, url)
                await _actions(figures, driver, url, rounds * 3)


async def _observations(figures: Figures, driver: Driver, url: str, rounds: int) -> None:
    for case, path in PAGES.items():
        await driver.open(f"{url}/doc/{path}")
        await driver.observe()
        for _ in range(rounds):
            await figures.time("page", case, driver.name, driver.observe())
            if isinstance(driver, Ours):
                await figures.time("offscreen", case, driver.name, _whole(driver))
            else:
                figures.add("offscreen", case, driver.name, figures.samples["page"][case][driver.name][-1])


async def _whole(driver: Ours) -> str:
    """With every further part, since the peers give the page in one."""
    text = await driver.observe(offscreen=True, max_chars=100_000)
    while cursor := driver.view.get("cursor"):
        text += await driver.observe(cursor=cursor, max_chars=100_000)
    return text


async def _actions(figures: Figures, driver: Driver, url: str, rounds: int) -> None:
    if isinstance(driver, AgentBrowser):
        driver.with_text = True
    await driver.open(f"{url}/form.html")
    for number in range(1, rounds + 1):
        told = await figures.time("web click", "a button", driver.name, driver.click("Count"))
        require(f"Sent {number}" in told, f"{driver.name} told of its click")
    for number in range(rounds):
        await driver.open(f"{url}/form.html")
        values = {name: f"{value}{number}" for name, value in PERSON.items()}
        await figures.time("web form", "five fields", driver.name, driver.fill(values))
        await driver.click("Send")
        await _check_requested("&".join(f"{name}={value}" for name, value in values.items()))


async def _tasks(figures: Figures, driver: Driver, url: str) -> None:
    tasks = [
        ("send a form", "form.html", ["Send"], "&City=London"),
        ("ship three of 50 orders", "orders.html", ["Ship 3", "Ship 17", "Ship 44"], "told?Ship 44"),
        (
            "turn a page of the book",
            "doc/book/ch03-02-data-types.html",
            ["Next chapter"],
            "how-functions-work",
        ),
        ("go from the index to a module's part", "doc/std/index.html", ["hint", "black_box"], "fn.black_box"),
        ("open the Cargo book", "doc/index.html", ["The Cargo Book"], "cargo/index"),
    ]
    for case, path, names, proof in tasks:
        requested.clear()
        driver.server.bytes = 0
        await driver.open(f"{url}/{path}")
        if path == "form.html":
            await driver.fill(PERSON)
        for name in names:
            await driver.click(name, "link" if path.startswith("doc") else "button")
        figures.add("web tasks", case, driver.name, driver.server.bytes)
        await _check_requested(proof)


async def _check_requested(proof: str) -> None:
    await until(lambda: any(proof in path for path in requested))
