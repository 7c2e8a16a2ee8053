"""A host's entry for this server: printed, installed with the skill, or taken out again."""

import json
import sys
from pathlib import Path
from typing import Any

import tomlkit

from . import skill
from .host_file import HostFile
from .hosts import HOSTS, NAME, Host


def run(host: str, installs: bool, uninstalls: bool) -> int:
    own = HOSTS[host]
    # That is where `uvx` runs it from.
    is_passing = any((folder / "CACHEDIR.TAG").exists() for folder in Path(sys.prefix).parents)
    if is_passing and not uninstalls:
        print(
            "This program's path is in a cache, and will not last. Use `uv tool install` first.",
            file=sys.stderr,
        )
    if not (installs or uninstalls):
        print(f"Add this to {own.file}, or pass --install. {own.note}".strip(), file=sys.stderr)
        print(_written(own, own.entry()))
        return 0
    if installs and is_passing:
        return 1
    path = Path(own.file).expanduser()
    try:
        file = HostFile(path, own.section)
        found = file.entry()
        if found and "mcp-computer-use" not in json.dumps([found.get("command"), found.get("args")]).replace(
            "_", "-"
        ):
            raise ValueError(f"its server {NAME!r} is another program")
        return _install(own, file, found) if installs else _uninstall(own, file, found)
    except (OSError, ValueError) as error:
        print(f"{path} was left as it is: {error}", file=sys.stderr)
        return 1


def _install(host: Host, file: HostFile, found: dict[str, Any] | None) -> int:
    """A choice that the user has made in the entry stays, and only the program is brought up to date."""
    file.set(
        {name: value for name, value in host.entry().items() if name not in host.more.keys() & (found or {})}
    )
    print(file.path)
    print(host.note, end="\n" * bool(host.note), file=sys.stderr)
    return skill.run("install", Path(host.skills), force=False) if host.skills else 0


def _uninstall(host: Host, file: HostFile, found: dict[str, Any] | None) -> int:
    if found:
        file.remove()
        print(f"This was taken out of {file.path}:", file=sys.stderr)
        print(_written(host, found))
    else:
        print(f"{file.path} has no server {NAME!r}", file=sys.stderr)
    if host.skills:
        skill.remove(Path(host.skills))
    return 0


def _written(host: Host, entry: dict[str, Any]) -> str:
    whole = {host.section: {NAME: entry}}
    return tomlkit.dumps(whole).strip() if host.file.endswith(".toml") else json.dumps(whole, indent=2)
