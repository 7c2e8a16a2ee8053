"""Packs a release's wheels for the hosts that install bundles. Usage: bundles.py FOLDER URL

FOLDER holds the wheels, and gets the bundles. URL is where the release's files will be.
"""

import hashlib
import json
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]
NAME = "mcp-computer-use"
_SYSTEMS = {"linux": "linux", "macosx": "darwin", "win": "win32"}
_WINDOWS_MACHINES = {"amd64": "AMD64", "arm64": "ARM64"}


def _marker(wheel: Path) -> str:
    tag = wheel.stem.rpartition("-")[2]
    system = next(own for word, own in _SYSTEMS.items() if word in tag)
    machine = next(own for own in ("x86_64", "aarch64", "arm64", "amd64") if tag.endswith(own))
    machine = _WINDOWS_MACHINES[machine] if system == "win32" else machine
    return f"sys_platform == '{system}' and platform_machine == '{machine}'"


def _project(wheels: list[Path], version: str) -> str:
    """The package comes only from its own wheels, since anyone may hold its name on an index."""
    sources = [f'{{ path = "wheels/{own.name}", marker = "{_marker(own)}" }}' for own in wheels]
    return f"""\
[project]
name = "{NAME}-bundle"
version = "{version}"
requires-python = ">=3.11"
dependencies = {json.dumps([f"{NAME}; {_marker(own)}" for own in wheels])}

[tool.uv.sources]
{NAME} = [{", ".join(sources)}]
"""


def _manifests(about: dict[str, Any]) -> dict[str, dict[str, dict[str, Any]]]:
    """For each bundle's ending, its files."""

    def server(folder: str) -> dict[str, Any]:
        return {
            "command": "uv",
            "args": ["run", "--quiet", "--project", folder, "python", "-m", "mcp_computer_use"],
        }

    named = {"name": NAME, "version": about["version"], "description": about["description"]}
    credited = named | {"author": {"name": f"The {NAME} project"}, "license": "Apache-2.0"}
    started = {"type": "uv", "entry_point": "pyproject.toml", "mcp_config": server("${__dirname}")}
    return {
        ".mcpb": {"manifest.json": {"manifest_version": "0.4", **credited, "server": started}},
        "-claude-plugin.zip": {
            ".claude-plugin/plugin.json": credited,
            ".mcp.json": {"mcpServers": {"computer": server("${CLAUDE_PLUGIN_ROOT}")}},
        },
        "-gemini-extension.zip": {
            "gemini-extension.json": named | {"mcpServers": {"computer": server("${extensionPath}")}}
        },
    }


def build(folder: Path, url: str) -> None:
    about, wheels = json.loads((ROOT / "server.json").read_text()), sorted(folder.glob("*.whl"))
    if not wheels:
        sys.exit(f"{folder} holds no wheel")
    for ending, files in _manifests(about).items():
        with tempfile.TemporaryDirectory() as scratch:
            bundle = Path(scratch, "bundle")
            shutil.copytree(ROOT / "skills", bundle / "skills")
            shutil.copy(ROOT / "LICENSE", bundle)
            (bundle / "wheels").mkdir()
            for wheel in wheels:
                shutil.copy(wheel, bundle / "wheels")
            (bundle / "pyproject.toml").write_text(_project(wheels, about["version"]))
            for name, content in files.items():
                (bundle / name).parent.mkdir(exist_ok=True)
                (bundle / name).write_text(json.dumps(content, indent=2))
            shutil.move(shutil.make_archive(str(bundle), "zip", bundle), folder / f"{NAME}{ending}")
    digest = hashlib.sha256((folder / f"{NAME}.mcpb").read_bytes()).hexdigest()
    package = {"registryType": "mcpb", "identifier": f"{url}/{NAME}.mcpb", "fileSha256": digest}
    entry = about | {"packages": [package | {"transport": {"type": "stdio"}}]}
    (folder / "server.json").write_text(json.dumps(entry, indent=2))


if __name__ == "__main__":
    build(Path(sys.argv[1]), sys.argv[2])
