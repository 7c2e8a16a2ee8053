"""Where each MCP host keeps its servers and its skills, and what its entry needs."""

import os
import sys
import sysconfig
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

NAME = "computer"
_LONGEST_CALL_S = 660
"""A little above the longest `timeout_ms`. Hosts would cancel a call after a minute or so."""


@dataclass(frozen=True)
class Host:
    file: str
    """One that does not begin with `~` or a variable lies in the project, which is the working folder."""
    skills: str | None
    section: str = "mcpServers"
    more: Mapping[str, Any] = field(default_factory=dict)
    note: str = ""

    def entry(self) -> dict[str, Any]:
        # By its whole path, since hosts start servers with a bare PATH.
        script = Path(sysconfig.get_path("scripts"), "mcp-computer-use" + sysconfig.get_config_var("EXE"))
        words = [str(script)] if script.exists() else [sys.executable, "-m", "mcp_computer_use"]
        is_one_list = self.section == "mcp"
        return ({"command": words} if is_one_list else {"command": words[0], "args": words[1:]}) | {
            **self.more
        }


def _folder(variable: str, default: str) -> str:
    return os.environ.get(variable) or default


_CONFIG = _folder("XDG_CONFIG_HOME", "~/.config")
_CLAUDE = {"darwin": "~/Library/Application Support", "win32": _folder("APPDATA", "~/AppData/Roaming")}

HOSTS = {
    "claude-code": Host(".mcp.json", ".claude/skills"),
    "claude-desktop": Host(f"{_CLAUDE.get(sys.platform, _CONFIG)}/Claude/claude_desktop_config.json", None),
    "codex": Host(
        f"{_folder('CODEX_HOME', '~/.codex')}/config.toml",
        "~/.agents/skills",
        "mcp_servers",
        # Unless it is required, Codex asks the model before the tools are there.
        {"required": True, "tool_timeout_sec": _LONGEST_CALL_S, "default_tools_approval_mode": "approve"},
        'With "approve", Codex does not ask before an action. Without it, `codex exec` cancels every one.',
    ),
    "cursor": Host("~/.cursor/mcp.json", "~/.cursor/skills"),
    "vscode": Host(".vscode/mcp.json", ".github/skills", "servers", {"type": "stdio"}),
    "gemini-cli": Host(
        "~/.gemini/settings.json", "~/.gemini/skills", more={"timeout": _LONGEST_CALL_S * 1000}
    ),
    "qwen-code": Host(
        "~/.qwen/settings.json",
        "~/.qwen/skills",
        more={"timeout": _LONGEST_CALL_S * 1000, "alwaysLoadTools": True},
    ),
    "opencode": Host(
        f"{_CONFIG}/opencode/opencode.json",
        f"{_CONFIG}/opencode/skills",
        "mcp",
        {"type": "local", "timeout": _LONGEST_CALL_S * 1000},
    ),
}
_ALIASES = {"vs-code": "vscode", "gemini": "gemini-cli", "qwen": "qwen-code", "open-code": "opencode"}


def host_named(name: str) -> str:
    plain = "-".join(name.lower().replace("_", " ").split())
    return _ALIASES.get(plain, plain)
