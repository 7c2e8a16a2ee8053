"""Compares the names of controls on real pages with Chromium's own. Run as `python -m benchmarks.names`."""

import argparse
import asyncio
import importlib.metadata
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mcp import Client
from playwright.async_api import Page, async_playwright

from mcp_computer_use.browser.chromium import find_program
from mcp_computer_use.settings import Settings

from .harness import connect, serving

_CONTROLS = {
    *["button", "link", "textbox", "searchbox", "combobox", "listbox", "slider", "spinbutton", "switch"],
    *["checkbox", "radio", "tab", "menuitem", "menuitemcheckbox", "menuitemradio", "treeitem", "option"],
    *["DisclosureTriangle", "DisclosureTriangleGrouped", "ColorWell", "Date", "DateTime", "InputTime"],
}
Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class Control:
    role: str
    name: str
    box: Box | None
    """An option of a closed drop-down has none."""

    def overlaps(self, other: "Control") -> bool:
        if not self.box or not other.box:
            return self.role == other.role == "option"
        (x, y, width, height), (left, top, across, down) = self.box, other.box
        return x <= left + across and left <= x + width and y <= top + down and top <= y + height


def sites() -> Iterator[tuple[Path, list[str]]]:
    sysroot = subprocess.check_output(["rustc", "--print", "sysroot"], text=True).strip()
    rustdoc = ["std/index.html", "std/vec/struct.Vec.html", "std/option/index.html", "settings.html"]
    books = ["book/ch03-02-data-types.html", "cargo/reference/manifest.html", "reference/items/traits.html"]
    yield Path(sysroot, "share/doc/rust/html"), ["index.html", *rustdoc, *books]
    sphinx = ["index.html", "library/functions.html", "tutorial/classes.html", "search.html", "py-modindex.html"]
    yield Path("/usr/share/doc/python3/html"), sphinx
    airlines = importlib.metadata.distribution("miniwob").locate_file("miniwob/html/flight")
    yield Path(str(airlines)), ["AA/index.html", "Alaska/index.html"]


async def named_by_chromium(page: Page, url: str) -> list[Control]:
    await page.goto(url, wait_until="networkidle")
    session = await page.context.new_cdp_session(page)
    (document, *_) = (await session.send("DOMSnapshot.captureSnapshot", {"computedStyles": []}))["documents"]
    ids, layout = document["nodes"]["backendNodeId"], document["layout"]
    boxes = {ids[index]: tuple(box) for index, box in zip(layout["nodeIndex"], layout["bounds"], strict=True)}
    controls = [
        Control(node["role"]["value"], _squeezed(node["name"]["value"]), boxes.get(node["backendDOMNodeId"]))
        for node in (await session.send("Accessibility.getFullAXTree"))["nodes"]
        if not node["ignored"] and node["role"]["value"] in _CONTROLS
    ]
    return [control for control in controls if control.name]


async def named_here(client: Client, url: str) -> list[Control]:
    await _result(client, "browser_navigate", {"url": url})
    controls: list[Control] = []
    arguments: dict[str, object] = {"offscreen": True, "max_chars": 200_000}
    while True:
        (observation,) = (await _result(client, "browser_observe", arguments))["observations"]
        for element in observation["elements"]:
            if "ref" in element:
                area = element.get("bounds")
                box = area and (area["x"], area["y"], area["width"], area["height"])
                controls.append(Control(element["role"], _squeezed(element.get("name", "")), box))
        if "cursor" not in observation:
            return controls
        arguments["cursor"] = observation["cursor"]


async def _result(client: Client, tool: str, arguments: dict[str, object]) -> Any:
    reply = await client.call_tool(tool, arguments)
    if reply.is_error or not reply.meta:
        raise RuntimeError(reply.content)
    return reply.meta["mcp-computer-use/result"]


def _squeezed(name: str) -> str:
    return " ".join(name.split())


def unmatched(wanted: list[Control], shown: list[Control]) -> Iterator[Control]:
    """Each line stands for one control at most: one of exactly its name, in its place."""
    by_name: dict[str, list[Control]] = {}
    for line in shown:
        by_name.setdefault(line.name, []).append(line)
    for control in wanted:
        namesakes = by_name.get(control.name, [])
        if line := next(filter(control.overlaps, namesakes), None):
            namesakes.remove(line)
        else:
            yield control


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
                    misses = list(unmatched(wanted, shown))
                    total, missed = total + len(wanted), missed + len(misses)
                    print(f"{path:36} {len(wanted) - len(misses)}/{len(wanted)}", flush=True)
                    for control in misses * shows_misses:
                        there = [line.name[:60] for line in shown if line.overlaps(control)]
                        print(f"  {control.role} {control.name!r} at {control.box}; there: {there[-3:]}")
    print(f"{total - missed} of {total} named controls have the same name: {1 - missed / total:.2%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misses", action="store_true", help="list the controls that differ or are not shown")
    asyncio.run(compare(parser.parse_args().misses))


if __name__ == "__main__":
    main()
