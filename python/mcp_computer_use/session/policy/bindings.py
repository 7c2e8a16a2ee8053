"""Where each secret that the user has not bound was first entered."""

import contextlib
from pathlib import Path
from typing import Literal

from filelock import FileLock
from platformdirs import user_data_path
from pydantic import BaseModel, ValidationError

from ...model.errors import ComputerError, invalid
from ...system.digests import keyed_digest
from ...system.settings import Secret
from ...system.storing import write_whole


class _Stored(BaseModel):
    version: Literal[1]
    places: dict[str, str]
    """By a digest of the name and the value, since one name may stand for several secrets."""


def _file() -> Path:
    return user_data_path("mcp-computer-use", appauthor=False) / "secret-places.json"


def _read() -> dict[str, str]:
    try:
        return _Stored.model_validate_json(_file().read_bytes()).places if _file().exists() else {}
    except ValidationError:
        message = f"{_file()} is damaged, or was written by a later version"
        raise invalid(message, "upgrade, or delete it") from None


def _key(secret: Secret) -> str:
    return keyed_digest(f"secret\n{secret.name}\n{secret.value}")


def first_place(secret: Secret) -> str | None:
    return places.get(_key(secret)) if (places := _read()) else None


def bind(secret: Secret, place: str) -> None:
    """Where nothing can be stored, the session's own memory of it must do."""
    with contextlib.suppress(OSError, ComputerError):
        key = _key(secret)
        with FileLock(_file().with_suffix(".lock")):
            write_whole(_file(), _Stored(version=1, places={key: place} | _read()).model_dump_json())
