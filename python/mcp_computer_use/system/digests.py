"""Digests that tell whether two texts are the same, and from which only this user could guess a text."""

import functools
import hmac
import secrets
from pathlib import Path
from typing import Literal

from filelock import FileLock
from platformdirs import user_data_path
from pydantic import BaseModel, Field, ValidationError

from ..model.errors import ComputerError, invalid
from .storing import write_whole


class _Stored(BaseModel):
    version: Literal[1]
    key: str = Field(pattern="^[0-9a-f]{64}$")


def key_file() -> Path:
    return user_data_path("mcp-computer-use", appauthor=False) / "digest-key.json"


def keyed_digest(text: str) -> str:
    """32 hexadecimal digits. The key is made on first use."""
    return hmac.digest(_key(key_file()), text.encode(errors="surrogatepass"), "sha256")[:16].hex()


@functools.cache
def _key(file: Path) -> bytes:
    try:
        if not file.exists():
            _make_key(file)
        return bytes.fromhex(_Stored.model_validate_json(file.read_bytes()).key)
    except ValidationError:
        message = f"{file} is damaged, or was written by a later version"
        raise invalid(message, "upgrade, restore it, or delete it") from None
    except OSError as error:
        message = f"{file} cannot be used: {error.strerror}"
        raise ComputerError("PERMISSION_DENIED", message, "make its folder writable") from None


def _make_key(file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(file.with_suffix(".lock")):
        if not file.exists():
            write_whole(file, _Stored(version=1, key=secrets.token_hex(32)).model_dump_json())
