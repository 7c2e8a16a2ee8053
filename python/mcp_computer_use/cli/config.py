import json
import sys
import sysconfig
from pathlib import Path

NAME = "computer"

HOSTS = {
    "claude-code": ".mcp.json in your project",
    "claude-desktop": "claude_desktop_config.json (Settings > Developer > Edit Config)",
    "codex": "~/.codex/config.toml",
    "cursor": "~/.cursor/mcp.json",
    "vscode": ".vscode/mcp.json in your project",
    "gemini-cli": "~/.gemini/settings.json",
    "qwen-code": "~/.qwen/settings.json",
}
ALIASES = {"vs-code": "vscode", "gemini": "gemini-cli", "qwen": "qwen-code"}


def host_named(name: str) -> str:
    plain = "-".join(name.lower().replace("_", " ").split())
    return ALIASES.get(plain, plain)


def run(host: str) -> int:
    print(f"Add this to {HOSTS[host]}:", file=sys.stderr)
    print(_entry(host))
    # That is where `uvx` runs it from.
    if any((folder / "CACHEDIR.TAG").exists() for folder in Path(sys.prefix).parents):
        print("That path is in a cache, and will not last. Use `uv tool install` first.", file=sys.stderr)
    return 0


def _entry(host: str) -> str:
    # By its whole path, since hosts start servers with a bare PATH.
    script = Path(sysconfig.get_path("scripts"), "mcp-computer-use" + sysconfig.get_config_var("EXE"))
    command, *arguments = [str(script)] if script.exists() else [sys.executable, "-m", "mcp_computer_use"]
    server = {"command": command, "args": arguments}
    if host == "codex":
        lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in server.items())
        return "\n".join([f"[mcp_servers.{NAME}]", *lines])
    if host == "vscode":
        return json.dumps({"servers": {NAME: {"type": "stdio", **server}}}, indent=2)
    return json.dumps({"mcpServers": {NAME: server}}, indent=2)
