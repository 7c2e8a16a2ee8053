"""An ordinary MCP client, which drives a real editor and a web form and then checks each past the server."""

import asyncio
import contextlib
import json
import os
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from mcp import Client, StdioServerParameters
from mcp.types import TextContent

from ..system.settings import inherited_environment
from .demo_shop import shop

LINE = "Grüße from an agent: héllo 世界 🙂"
ORDER = {"name": "Zoë", "tea": "Oolong", "gift": "on"}
_SAVING_S = 5

Steps = list[tuple[str, dict[str, Any]]]


def run() -> int:
    # Windows cannot remove a folder that an editor has open.
    with tempfile.TemporaryDirectory(prefix="demo-", ignore_cleanup_errors=True) as folder:
        return 0 if asyncio.run(_show(Path(folder))) else 1


def _environment(home: Path) -> dict[str, str]:
    own = inherited_environment() | {"COMPUTER_BROWSER_PATH": os.environ.get("COMPUTER_BROWSER_PATH", "")}
    if sys.platform != "linux":
        return own
    # A home of its own, so that the programs neither read nor change the user's settings and history.
    # PYTHONPATH keeps an installation in the real home within reach.
    return {name: value for name, value in own.items() if name[:4] != "XDG_"} | {
        "HOME": str(home),
        "COMPUTER_DESKTOP": "private",
        "PYTHONPATH": os.pathsep.join(sys.path),
    }


async def _show(home: Path) -> bool:
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "mcp_computer_use"], env=_environment(home), cwd=home
    )
    save = _save_a_line if sys.platform == "linux" else _add_a_line
    async with Client(server) as client:
        # Either half is worth seeing where the other cannot run.
        return all([await save(client, home / "notes.txt"), await _order_tea(client)])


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
    if not await _take(client, steps, needs="the packages mousepad xvfb dbus at-spi2-core openbox"):
        return False
    return _check_file(file)


async def _add_a_line(client: Client, file: Path) -> bool:
    """On the user's own desktop, and by keys alone, which are the same in every language."""
    editor = "Notepad" if sys.platform == "win32" else "TextEdit"
    print(f"{editor} opens on your desktop. Please leave the keyboard and the mouse alone meanwhile.\n")
    # The mark tells the editor to save it as UTF-8.
    await asyncio.to_thread(file.write_text, "", encoding="utf-8-sig")
    steps: Steps = [
        ("computer_launch", {"app": editor, "open": str(file), "expect": f'window "*{file.stem}*"'}),
        ("computer_type", {"text": LINE}),
        ("computer_key", {"keys": "mod+s"}),
    ]
    if not await _take(client, steps, needs="what `mcp-computer-use doctor` asks for"):
        return False
    # Neither editor tells when it has saved.
    deadline = time.monotonic() + _SAVING_S
    while _saved(file) != LINE and time.monotonic() < deadline:  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    return _check_file(file)


def _saved(file: Path) -> str | None:
    with contextlib.suppress(OSError):
        return file.read_text(encoding="utf-8-sig", errors="replace").rstrip("\n")
    return None


def _check_file(file: Path) -> bool:
    saved = _saved(file)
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
        if not await _take(client, steps, needs="Chrome, Edge or Chromium"):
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
            print(f"This part of the demo stopped. It needs {needs}.\n", file=sys.stderr)
            return False
    return True
