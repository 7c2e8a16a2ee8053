"""maturin, plus the skill and the `mcp-computer-use` command, which maturin refuses beside a binary."""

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
    return _completed(Path(wheel_directory, maturin.build_wheel(wheel_directory, config_settings)))


def build_editable(wheel_directory: str, config_settings: Any = None, metadata_directory: Any = None) -> str:
    return _completed(Path(wheel_directory, maturin.build_editable(wheel_directory, config_settings)))


def _completed(path: Path) -> str:
    with zipfile.ZipFile(path) as wheel:
        members = [(member, wheel.read(member)) for member in wheel.infolist()]
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as wheel:
        for member, content in members:
            if member.filename.endswith(".dist-info/RECORD"):
                for name, added in _additions(member.filename.removesuffix(".dist-info/RECORD")).items():
                    wheel.writestr(name, added)
                    digest = base64.urlsafe_b64encode(hashlib.sha256(added).digest()).rstrip(b"=").decode()
                    content += f"{name},sha256={digest},{len(added)}\n".encode()
            wheel.writestr(member, content)
    return path.name


def _additions(stem: str) -> dict[str, bytes]:
    shared = f"{stem}.data/data/share/mcp-computer-use"
    skills = {f"{shared}/{file.as_posix()}": file.read_bytes() for file in Path("skills").glob("*/SKILL.md")}
    return {f"{stem}.dist-info/entry_points.txt": ENTRY_POINTS, **skills}
