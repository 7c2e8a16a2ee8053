"""`doctor --deep`: an acceptance run on this machine, and a report that holds nothing of the user's."""

import asyncio
import dataclasses
import json
import platform
import sys
import tempfile
from importlib import metadata
from pathlib import Path
from typing import Any

from ..model.results import Result
from ..session.session import Session
from ..system.settings import Settings
from ..tools import call_tool
from .acceptance_checks import BY_BACKEND, OF_LINUX, TRIALS, Check
from .startup import exit_for_usage

_VERSION = 1
_QUESTION = """\
This takes up to two minutes. It opens your editor, calculator and file manager on scratch files, and takes
the pointer and the keyboard. It replaces what is on the clipboard, and can put back only plain text.
Go on? [y/N] """


def run(settings: Settings, is_agreed: bool, report: Path) -> int:
    if not (is_agreed or sys.stdin.isatty()):
        exit_for_usage(
            "--deep takes the pointer and the keyboard, and there is no terminal to ask in", "pass --yes"
        )
    if not report.parent.is_dir() or report.is_dir():
        exit_for_usage(
            f"the report cannot be written to {str(report)!r}", "pass a file in an existing folder"
        )
    if not (is_agreed or input(_QUESTION).strip().lower() in ("y", "yes")):
        return 1
    # Windows cannot remove a folder that an application has open.
    with tempfile.TemporaryDirectory(prefix="doctor-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch).resolve()
        own = settings.model_copy(update={"file_roots": [folder], "tool_profile": "desktop-vision"})
        found = asyncio.run(_examine(Session(own), folder))
    report.write_text(json.dumps(found, indent=2), encoding="utf-8")
    print(f"\nThe report is in {report}. It holds no text, title, path or picture of yours.")
    outcomes = {check["outcome"] for check in found["checks"]}
    return 0 if "ok" in outcomes and not outcomes & {"failed", "untrue"} else 1


async def _examine(session: Session, folder: Path) -> dict[str, Any]:
    checks: list[Check] = []
    last_error = ""

    async def call(tool: str, arguments: dict[str, Any]) -> Result:
        nonlocal last_error
        result = await call_tool(session, tool, **arguments)
        last_error = result.error.message if result.error else ""
        return result

    def tell(check: Check) -> None:
        checks.append(check)
        detail = {"ok": f"by {check.checked_by}", "failed": last_error}.get(check.outcome, "")
        print(f"{check.outcome:<10}{check.application:<14}{check.name:<13}{detail}".rstrip(), flush=True)

    try:
        parts = (await call("computer_capabilities", {})).capabilities
        applications = next(
            (BY_BACKEND[part.backend] for part in parts if part.backend in BY_BACKEND), OF_LINUX
        )
        copied = (await call("computer_clipboard", {})).clipboard
        try:
            for trial in TRIALS:
                await trial(call, folder, applications).run(tell)
        finally:
            await call("computer_clipboard", {"text": copied or ""})
    finally:
        await session.close()
    return {
        "version": _VERSION,
        "product": metadata.version("mcp-computer-use"),
        "system": [platform.system(), platform.mac_ver()[0] or platform.win32_ver()[1], platform.machine()],
        "parts": [part.model_dump(exclude={"detail"}) for part in parts],
        "checks": list(map(dataclasses.asdict, checks)),
    }
