"""Secrets in the OS key store. That cannot list its entries, so their names are kept in a file."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from filelock import FileLock
from platformdirs import user_data_path
from pydantic import BaseModel, ValidationError

from ...model.errors import ComputerError, invalid
from ...system.settings import Secret
from ...system.storing import write_whole
from . import vault

_SERVICE = "mcp-computer-use"
_MODEL_KEYS = f"{_SERVICE} model keys"


class _Index(BaseModel):
    version: Literal[1]
    names: list[str]


class _Entry(BaseModel):
    version: Literal[1]
    value: str
    places: list[str]


def _index_file() -> Path:
    return user_data_path(_SERVICE, appauthor=False) / "secrets.json"


def names() -> list[str]:
    file = _index_file()
    try:
        return _Index.model_validate_json(file.read_bytes()).names if file.exists() else []
    except ValidationError:
        raise _unreadable(str(file)) from None


def read(name: str) -> Secret | None:
    entry = _entry(_SERVICE, name, f"the stored secret {name}")
    return Secret(name, entry.value, entry.places) if entry else None


def write(secret: Secret) -> None:
    entry = _Entry(version=1, value=secret.value, places=secret.places)
    with _listing() as listed:
        vault.put(_SERVICE, secret.name, entry.model_dump_json())
        listed.add(secret.name)


def remove(name: str) -> None:
    with _listing() as listed:
        if name not in listed:
            raise invalid(f"no secret {name} is stored", "use `secret list` to see those that are")
        vault.remove(_SERVICE, name)
        listed.remove(name)


def read_model_key(endpoint: str) -> str | None:
    entry = _entry(_MODEL_KEYS, endpoint, f"the stored key for {endpoint}")
    return entry.value if entry else None


def write_model_key(endpoint: str, key: str | None) -> None:
    """None removes it."""
    if key:
        vault.put(_MODEL_KEYS, endpoint, _Entry(version=1, value=key, places=[]).model_dump_json())
    else:
        vault.remove(_MODEL_KEYS, endpoint)


def _entry(service: str, name: str, what: str) -> _Entry | None:
    stored = vault.get(service, name)
    try:
        return _Entry.model_validate_json(stored) if stored else None
    except ValidationError:
        raise _unreadable(what) from None


@contextlib.contextmanager
def _listing() -> Iterator[set[str]]:
    file = _index_file()
    file.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(file.with_suffix(".lock")):
        yield (listed := set(names()))
        write_whole(file, _Index(version=1, names=sorted(listed)).model_dump_json())


def _unreadable(what: str) -> ComputerError:
    return invalid(f"{what} is damaged, or was written by a later version", "upgrade, or delete it")
