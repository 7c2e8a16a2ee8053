"""An ordinary MCP client, which drives a real editor and a web form and then checks each past the server."""

import asyncio
import json
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from mcp import Client, StdioServerParameters
from mcp.types import TextContent

from ..settings import inherited_environment
from .demo_shop import shop

LINE = "Grüße from an agent: héllo 世界 🙂"
ORDER = {"name": "Zoë", "tea": "Oolong", "gift": "on"}

Steps = list[tuple[str, dict[str, Any]]]


def run() -> int:
    with tempfile.TemporaryDirectory(prefix="demo-") as folder:
        return 0 if asyncio.run(_show(Path(folder))) else 1


async def _show(home: Path) -> bool:
    # A home of its own, so that the programs neither read nor change the user's settings and history.
    # PYTHONPATH keeps an installation in the real home within reach.
    environment = {name: value for name, value in inherited_environment().items() if name[:4] != "XDG_"} | {
        "HOME": str(home),
        "COMPUTER_DESKTOP": "private",
        "COMPUTER_BROWSER_PATH": os.environ.get("COMPUTER_BROWSER_PATH", ""),
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "mcp_computer_use"], env=environment, cwd=home
    )
    async with Client(server) as client:
        # Either half is worth seeing where the other cannot run.
        return all([await _save_a_line(client, home / "notes.txt"), await _order_tea(client)])


async def _save_a_line(client: Client, file: Path) -> bool:
    steps: Steps = [
        ("computer_launch", {"app": "Mousepad"}),
        ("computer_type", {"query": "textbox", "text": LINE}),
        ("computer_click", {"query": 'menuitem "File" > menuitem "Save As"', "expect": 'dialog "Save As"'}),
        (
            "computer_set_value",
            {"query": 'textbox "Name"', "value": str(file), "expect": 'button "Save" not disabled'},
        ),
        ("computer_click", {"query": 'button "Save"', "expect": f'window "*{file.name}*"'}),
    ]
    if not await _take(client, steps, needs="mousepad xvfb dbus at-spi2-core openbox"):
        return False
    return _check_file(file)


def _check_file(file: Path) -> bool:
    saved = file.read_text(encoding="utf-8").rstrip("\n") if file.exists() else None
    print(f"$ cat {file}\n{saved}\n")
    print(f"The file on disk {'holds' if saved == LINE else 'does NOT hold'} the line.\n")
    return saved == LINE


async def _order_tea(client: Client) -> bool:
    form = [
        {"do": "set_value", "query": "Name", "value": ORDER["name"]},
        {"do": "set_value", "query": "Tea", "value": ORDER["tea"]},
        {"do": "click", "query": "Gift wrap"},
    ]
    with shop() as (address, orders):
        steps: Steps = [
            ("browser_navigate", {"url": address}),
            ("computer_batch", {"steps": form}),
            ("computer_click", {"query": 'button "Order"', "expect": 'heading "Thank you"'}),
        ]
        if not await _take(client, steps, needs="chromium"):
            return False
    print(f"The shop received {json.dumps(orders, ensure_ascii=False)}")
    print(f"That is {'' if orders == [ORDER] else 'NOT '}the order that was placed.")
    return orders == [ORDER]


async def _take(client: Client, steps: Steps, needs: str) -> bool:
    for tool, arguments in steps:
        print(f"> {tool} {json.dumps(arguments, ensure_ascii=False)}", flush=True)
        reply = await client.call_tool(tool, arguments)
        print(*(part.text for part in reply.content if isinstance(part, TextContent)), end="\n\n", flush=True)
        if reply.is_error:
            print(f"This part of the demo stopped. It needs the packages: {needs}\n", file=sys.stderr)
            return False
    return True
