"""An ordinary MCP client, which has a real editor save a line and then looks at the file."""

import asyncio
import json
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from mcp import Client, StdioServerParameters
from mcp.types import TextContent

LINE = "Grüße from an agent: héllo 世界 🙂"


def run() -> int:
    with tempfile.TemporaryDirectory(prefix="demo-") as folder:
        file = Path(folder, "notes.txt")
        if not asyncio.run(_drive(file)):
            return 1
        saved = file.read_text(encoding="utf-8").rstrip("\n") if file.exists() else None
        print(f"$ cat {file}\n{saved}\n")
    print("The file on disk holds the line." if saved == LINE else "The file on disk does NOT hold the line.")
    return 0 if saved == LINE else 1


async def _drive(file: Path) -> bool:
    steps: list[tuple[str, dict[str, Any]]] = [
        ("computer_launch", {"app": "Mousepad"}),
        ("computer_type", {"query": "textbox", "text": LINE}),
        ("computer_click", {"query": 'menuitem "File" > menuitem "Save As"', "expect": 'dialog "Save As"'}),
        (
            "computer_set_value",
            {"query": 'textbox "Name"', "value": str(file), "expect": 'button "Save" not disabled'},
        ),
        ("computer_click", {"query": 'button "Save"', "expect": f'window "*{file.name}*"'}),
    ]
    # A home of its own, so that the editor neither reads nor changes the user's settings and history.
    # PYTHONPATH keeps an installation in the real home within reach.
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    environment = inherited | {
        "HOME": str(file.parent),
        "COMPUTER_DESKTOP": "private",
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "mcp_computer_use"], env=environment, cwd=file.parent
    )
    async with Client(server) as client:
        for tool, arguments in steps:
            print(f"> {tool} {json.dumps(arguments, ensure_ascii=False)}", flush=True)
            reply = await client.call_tool(tool, arguments)
            print(
                *(part.text for part in reply.content if isinstance(part, TextContent)),
                end="\n\n",
                flush=True,
            )
            if reply.is_error:
                print(
                    "The demo stopped. It needs the packages: mousepad xvfb dbus at-spi2-core openbox",
                    file=sys.stderr,
                )
                return False
    return True
