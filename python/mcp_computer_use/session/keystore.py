"""Secrets in the OS key store. That cannot list its entries, so their names are kept in a file."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from filelock import FileLock
from platformdirs import user_data_path
from pydantic import BaseModel, ValidationError

from ..desktop.host import host_session
from ..model.errors import ComputerError, invalid
from ..settings import Secret
from ..storing import write_whole

if TYPE_CHECKING:
    from keyring.backend import KeyringBackend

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
    import keyring

    with _key_store():
        stored = keyring.get_password(_SERVICE, name)
    try:
        entry = _Entry.model_validate_json(stored) if stored else None
    except ValidationError:
        raise _unreadable(f"the stored secret {name}") from None
    return Secret(name, entry.value, entry.places) if entry else None


def write(secret: Secret) -> None:
    import keyring

    entry = _Entry(version=1, value=secret.value, places=secret.places)
    with _listing() as listed, _key_store():
        keyring.set_password(_SERVICE, secret.name, entry.model_dump_json())
        listed.add(secret.name)


def remove(name: str) -> None:
    import keyring

    with _listing() as listed, _key_store():
        if name not in listed:
            raise invalid(f"no secret {name} is stored", "use `secret list` to see those that are")
        if keyring.get_password(_SERVICE, name) is not None:
            keyring.delete_password(_SERVICE, name)
        listed.remove(name)


def read_model_key(endpoint: str) -> str | None:
    with _key_store():
        stored = _true_store().get_password(_MODEL_KEYS, endpoint)
    try:
        return _Entry.model_validate_json(stored).value if stored else None
    except ValidationError:
        raise _unreadable(f"the stored key for {endpoint}") from None


def write_model_key(endpoint: str, key: str | None) -> None:
    """None removes it."""
    with _key_store():
        store = _true_store()
        if key:
            store.set_password(
                _MODEL_KEYS, endpoint, _Entry(version=1, value=key, places=[]).model_dump_json()
            )
        elif store.get_password(_MODEL_KEYS, endpoint) is not None:
            store.delete_password(_MODEL_KEYS, endpoint)


def _true_store() -> "KeyringBackend":
    """Not one of the add-ons that keep a plain file, or nothing."""
    from keyring import core, errors

    core.init_backend(limit=core.recommended)
    if not core.recommended(store := core.get_keyring()):
        raise errors.NoKeyringError
    return store


@contextlib.contextmanager
def _listing() -> Iterator[set[str]]:
    file = _index_file()
    file.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(file.with_suffix(".lock")):
        yield (listed := set(names()))
        write_whole(file, _Index(version=1, names=sorted(listed)).model_dump_json())


@contextlib.contextmanager
def _key_store() -> Iterator[None]:
    """On Linux it is on the session bus, of which a host may have passed nothing."""
    if bus := (host_session() or {}).get("DBUS_SESSION_BUS_ADDRESS"):
        os.environ.setdefault("DBUS_SESSION_BUS_ADDRESS", bus)
    try:
        yield
    except ComputerError:
        raise
    except Exception as error:
        message = f"the OS key store cannot be used ({type(error).__name__})"
        advice = "unlock or install one, such as GNOME Keyring, or set COMPUTER_SECRET_<NAME> instead"
        raise ComputerError("PERMISSION_DENIED", message, advice) from None


def _unreadable(what: str) -> ComputerError:
    return invalid(f"{what} is damaged, or was written by a later version", "upgrade, or delete it")
