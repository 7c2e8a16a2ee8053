"""maturin, plus the `mcp-computer-use` command: maturin refuses `[project.scripts]` beside a binary."""

import base64
import hashlib
import zipfile
from pathlib import Path
from typing import Any

import maturin
from maturin import (
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
]

ENTRY_POINTS = b"[console_scripts]\nmcp-computer-use = mcp_computer_use.cli:main\n"


def build_wheel(wheel_directory: str, config_settings: Any = None, metadata_directory: Any = None) -> str:
    return _add_command(Path(wheel_directory, maturin.build_wheel(wheel_directory, config_settings)))


def build_editable(wheel_directory: str, config_settings: Any = None, metadata_directory: Any = None) -> str:
    return _add_command(Path(wheel_directory, maturin.build_editable(wheel_directory, config_settings)))


def _add_command(path: Path) -> str:
    with zipfile.ZipFile(path) as wheel:
        members = [(member, wheel.read(member)) for member in wheel.infolist()]
    digest = base64.urlsafe_b64encode(hashlib.sha256(ENTRY_POINTS).digest()).rstrip(b"=").decode()
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as wheel:
        for member, content in members:
            if member.filename.endswith(".dist-info/RECORD"):
                name = member.filename.removesuffix("RECORD") + "entry_points.txt"
                wheel.writestr(name, ENTRY_POINTS)
                content += f"{name},sha256={digest},{len(ENTRY_POINTS)}\n".encode()
            wheel.writestr(member, content)
    return path.name
