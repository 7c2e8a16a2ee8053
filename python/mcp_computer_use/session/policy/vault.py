"""Texts of any length in the OS key store, whichever back end keyring finds."""

import contextlib
import os
import secrets
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel, ValidationError

from ...model.errors import ComputerError
from ...surfaces.desktop.host import host_session
from .secret_service import introduce_connections

if TYPE_CHECKING:
    from keyring.backend import KeyringBackend

# Windows' vault holds 2,560 bytes of UTF-16, in which a character takes two or four.
_MOST_BYTES = 2_560
_PART_CHARS = _MOST_BYTES // 4


class _Parts(BaseModel):
    """Stands in place of a text that is too long for one entry."""

    version: Literal[2]
    id: str
    count: int

    def names(self, name: str) -> list[str]:
        return [f"{name} {self.id} {number}" for number in range(self.count)]


def get(service: str, name: str) -> str | None:
    with _stores() as stores:
        for store in stores:
            if text := store.get_password(service, name):
                return "".join(store.get_password(service, own) or "" for own in _parts(name, text)) or text
    return None


def put(service: str, name: str, text: str) -> None:
    """If it fails, the earlier text is still there. No copy of that is left otherwise."""
    from keyring import core, errors

    with _stores() as (store, *others):
        # Some add-ons keep a plain file. What they hold already can still be read and removed.
        if not core.recommended(store):
            raise errors.NoKeyringError
        replaced = _parts(name, store.get_password(service, name))
        if len(text.encode("utf-16-le")) > _MOST_BYTES:
            text = _put_parts(store, service, name, text)
        _set(store, service, name, text)
        # Windows' back end has just saved the replaced text under another name. This overwrites it there.
        _set(store, service, name, text)
        _delete(store, service, replaced)
        _remove_from(others, service, name)


def remove(service: str, name: str) -> None:
    with _stores() as stores:
        _remove_from(stores, service, name)


def _remove_from(stores: list["KeyringBackend"], service: str, name: str) -> None:
    for store in stores:
        _delete(store, service, [*_parts(name, store.get_password(service, name)), name])


def _parts(name: str, text: str | None) -> list[str]:
    try:
        return _Parts.model_validate_json(text or "").names(name)
    except ValidationError:
        return []


def _put_parts(store: "KeyringBackend", service: str, name: str, text: str) -> str:
    """Gives what stands in its place."""
    pieces = [text[start : start + _PART_CHARS] for start in range(0, len(text), _PART_CHARS)]
    parts = _Parts(version=2, id=secrets.token_hex(4), count=len(pieces))
    try:
        for own, piece in zip(parts.names(name), pieces, strict=True):
            _set(store, service, own, piece)
    except Exception:
        _delete(store, service, parts.names(name))
        raise
    return parts.model_dump_json()


def _set(store: "KeyringBackend", service: str, name: str, text: str) -> None:
    from keyring import errors

    store.set_password(service, name, text)
    if store.get_password(service, name) != text:
        raise errors.PasswordSetError


def _delete(store: "KeyringBackend", service: str, names: list[str]) -> None:
    for name in names:
        if store.get_password(service, name) is not None:
            store.delete_password(service, name)


@contextlib.contextmanager
def _stores() -> Iterator[list["KeyringBackend"]]:
    """The best first. On Linux it is on the session bus, of which a host may have passed nothing."""
    import keyring
    from keyring.backends.chainer import ChainerBackend

    if bus := (host_session() or {}).get("DBUS_SESSION_BUS_ADDRESS"):
        os.environ.setdefault("DBUS_SESSION_BUS_ADDRESS", bus)
    if sys.platform == "linux":
        introduce_connections()
    try:
        store = keyring.get_keyring()
        # The null back end takes anything, and keeps nothing.
        if store.priority <= 0:
            raise keyring.errors.NoKeyringError
        yield store.backends if isinstance(store, ChainerBackend) else [store]
    except Exception as error:
        message = f"the OS key store cannot be used ({type(error).__name__})"
        advice = "unlock or install one, such as GNOME Keyring, or set COMPUTER_SECRET_<NAME> instead"
        raise ComputerError("PERMISSION_DENIED", message, advice) from None
