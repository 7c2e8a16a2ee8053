"""Compares the names of controls on real pages with Chromium's own. Run as `python -m benchmarks.names`."""

import argparse
import asyncio
import difflib
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mcp import Client
from mcp_computer_use.model.roles import CONTROLS
from mcp_computer_use.server.replies import RESULT_KEY
from mcp_computer_use.surfaces.browser.lifecycle.programs import find_program
from mcp_computer_use.system.settings import Settings
from playwright.async_api import Page, async_playwright

from .harness import connect, miniwob_pages, serving

_CONTROLS = {
    *["button", "link", "textbox", "searchbox", "combobox", "listbox", "slider", "spinbutton", "switch"],
    *["checkbox", "radio", "tab", "menuitem", "menuitemcheckbox", "menuitemradio", "treeitem", "option"],
    *["DisclosureTriangle", "DisclosureTriangleGrouped", "ColorWell", "Date", "DateTime", "InputTime"],
}


def sites() -> Iterator[tuple[Path, list[str]]]:
    sysroot = subprocess.check_output(["rustc", "--print", "sysroot"], text=True).strip()
    rustdoc = ["std/index.html", "std/vec/struct.Vec.html", "std/option/index.html", "settings.html"]
    books = ["book/ch03-02-data-types.html", "cargo/reference/manifest.html", "reference/items/traits.html"]
    yield Path(sysroot, "share/doc/rust/html"), ["index.html", *rustdoc, *books]
    sphinx = [
        "index.html",
        "library/functions.html",
        "tutorial/classes.html",
        "search.html",
        "py-modindex.html",
    ]
    yield Path("/usr/share/doc/python3/html"), sphinx
    yield miniwob_pages() / "flight", ["AA/index.html", "Alaska/index.html"]


async def named_by_chromium(page: Page, url: str) -> list[str]:
    await page.goto(url, wait_until="networkidle")
    session = await page.context.new_cdp_session(page)
    nodes = (await session.send("Accessibility.getFullAXTree"))["nodes"]
    by_id = {node["nodeId"]: node for node in nodes}

    def names(node: Any) -> Iterator[str]:
        if not node["ignored"] and node["role"]["value"] in _CONTROLS:
            yield _squeezed(node["name"]["value"])
        for child in node.get("childIds", []):
            if child in by_id:
                yield from names(by_id[child])

    return list(filter(None, names(nodes[0])))


async def named_here(client: Client, url: str) -> list[str]:
    await _result(client, "browser_navigate", {"url": url})
    names: list[str] = []
    arguments: dict[str, object] = {"offscreen": True, "max_chars": 200_000}
    while True:
        (observation,) = (await _result(client, "browser_observe", arguments))["observations"]
        controls = [each for each in observation["elements"] if each["role"] in CONTROLS]
        names += [_squeezed(control.get("name", "")) for control in controls]
        if "cursor" not in observation:
            return names
        arguments["cursor"] = observation["cursor"]


async def _result(client: Client, tool: str, arguments: dict[str, object]) -> Any:
    reply = await client.call_tool(tool, arguments)
    if reply.is_error or not reply.meta:
        raise RuntimeError(reply.content)
    return reply.meta[RESULT_KEY]


def _squeezed(name: str) -> str:
    return " ".join(name.split())


def differences(wanted: list[str], shown: list[str]) -> list[tuple[list[str], list[str]]]:
    """A name counts only if it is exactly the same, and comes at the same place in the page's order."""
    edits = difflib.SequenceMatcher(a=wanted, b=shown, autojunk=False).get_opcodes()
    return [(wanted[a:b], shown[c:d]) for kind, a, b, c, d in edits if kind in ("replace", "delete")]


async def compare(shows_misses: bool) -> None:
    total = missed = 0
    async with async_playwright() as playwright, connect() as client:
        browser = await playwright.chromium.launch(executable_path=find_program(Settings()))
        page = await browser.new_page(viewport={"width": 1280, "height": 720})
        for folder, paths in sites():
            with serving(folder) as root:
                for path in paths:
                    wanted = await named_by_chromium(page, f"{root}/{path}")
                    shown = await named_here(client, f"{root}/{path}")
                    misses = differences(wanted, shown)
                    count = sum(len(names) for names, _ in misses)
                    total, missed = total + len(wanted), missed + count
                    print(f"{path:36} {len(wanted) - count}/{len(wanted)}", flush=True)
                    for names, instead in misses * shows_misses:
                        print(f"  {names} in Chromium, {instead} here")
    print(f"{total - missed} of {total} named controls have the same name: {1 - missed / total:.2%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--misses", action="store_true", help="list the controls that differ or are not shown"
    )
    asyncio.run(compare(parser.parse_args().misses))


if __name__ == "__main__":
    main()
