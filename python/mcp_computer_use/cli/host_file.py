"""A host's file of settings, in which only our own entry is ever changed."""

import codecs
from pathlib import Path
from typing import Any

import tomlkit

from ..system.storing import write_whole
from . import jsonc
from .hosts import NAME


class HostFile:
    """Raises `OSError`, or `ValueError` with the cause."""

    def __init__(self, path: Path, section: str) -> None:
        with_comments = path.with_suffix(".jsonc")
        # A link leads to a file that the user keeps elsewhere.
        self.path = (with_comments if with_comments.exists() and not path.exists() else path).resolve()
        self._section, self._is_toml = section, path.suffix == ".toml"
        content = self.path.read_bytes() if self.path.exists() else b""
        self._mark = codecs.BOM_UTF8 * content.startswith(codecs.BOM_UTF8)
        self._text = content.decode("utf-8-sig")
        if not (self._is_toml or self._text.strip()):
            self._text = "{}\n"

    def entry(self) -> dict[str, Any] | None:
        found = tomlkit.parse(self._text).unwrap() if self._is_toml else jsonc.loads(self._text)
        for holder, name in [("the file", self._section), (self._section, NAME)]:
            if not isinstance(found, dict):
                raise ValueError(f"{holder} is not an object")
            found = found.get(name, {})
        if not isinstance(found, dict):
            raise ValueError(f"{NAME} is not an object")
        return found or None

    def set(self, values: dict[str, Any]) -> None:
        """The entry's other members stay."""
        if self._is_toml:
            document = tomlkit.parse(self._text)
            document.setdefault(self._section, tomlkit.table(True)).setdefault(NAME, {}).update(values)
            return self._write(document.as_string())
        text = self._text
        for name, value in reversed(values.items()):
            text = jsonc.with_member(text, [self._section, NAME, name], value)
        return self._write(text)

    def remove(self) -> None:
        if self._is_toml:
            document: Any = tomlkit.parse(self._text)
            del document[self._section][NAME]
            return self._write(document.as_string())
        return self._write(jsonc.without_member(self._text, [self._section, NAME]))

    def _write(self, text: str) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        mode = self.path.stat().st_mode if self.path.exists() else None
        write_whole(self.path, self._mark + text.encode())
        if mode is not None:
            self.path.chmod(mode)
