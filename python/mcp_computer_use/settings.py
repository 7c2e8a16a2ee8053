"""The `COMPUTER_…` environment variables."""

import os
import re
import shutil
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

from platformdirs import user_downloads_path
from pydantic import BeforeValidator, Field, FilePath, SecretStr, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

PREFIX = "COMPUTER_"

Profile = Literal["desktop-core", "desktop-vision", "browser", "full", "debug"]


def _word(value: str) -> str:
    return value.strip().lower()


def _path(value: str) -> Path:
    return Path(value.strip()).expanduser()


def _folders(value: str | list[Path]) -> list[Path]:
    if isinstance(value, list):
        return value
    folders = [_path(part).absolute() for part in value.split(",") if part.strip()]
    for folder in folders:
        if "*" not in str(folder) and not folder.is_dir():
            raise ValueError(f"{folder} is not a folder")
    return folders


def _working_folder() -> list[Path]:
    """Hosts often start a server in the home or root folder, which would allow far too much."""
    folder = Path.cwd()
    return [] if folder in (Path.home(), Path(folder.anchor)) else [folder]


def _program(value: str) -> Path:
    return Path(shutil.which(_path(value)) or _path(value))


def _size(value: str | tuple[int, int]) -> tuple[int, int]:
    if isinstance(value, tuple):
        return value
    match = re.fullmatch(r"\s*(\d+)\s*[xX×,*]\s*(\d+)\s*", value)
    if not match or not all(100 <= int(side) <= 10_000 for side in match.groups()):
        raise ValueError("write it like 1280x720, with each side from 100 to 10,000")
    return int(match[1]), int(match[2])


def _locale(value: str) -> str:
    """`de_DE.UTF-8`, as a shell has it, is `de-DE`."""
    tag = value.strip().partition(".")[0].replace("_", "-")
    if not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*", tag):
        raise ValueError("write it like en-GB")
    return tag


def _proxy(value: str) -> str:
    url = value.strip() if "://" in value else f"http://{value.strip()}"
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https", "socks4", "socks5") or not parts.hostname or parts.port == 0:
        raise ValueError("write it like http://host:3128 or socks5://host:1080")
    return url


Switch = Annotated[bool, BeforeValidator(lambda value: str(value).strip())]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, frozen=True)

    tool_profile: Annotated[Profile, BeforeValidator(_word)] = "full"
    desktop: Annotated[Literal["auto", "host", "private", "mock"], BeforeValidator(_word)] = "auto"
    runtime_bin: Annotated[FilePath, BeforeValidator(_path)] | None = None
    file_roots: Annotated[list[Path], NoDecode, BeforeValidator(_folders)] = Field(
        default_factory=_working_folder
    )
    download_dir: Annotated[Path, BeforeValidator(lambda value: _path(str(value)).absolute())] = Field(
        default_factory=lambda: user_downloads_path() / "mcp-computer-use"
    )
    browser_headed: Switch = False
    browser_path: Annotated[FilePath, BeforeValidator(_program)] | None = None
    browser_viewport: Annotated[tuple[int, int], NoDecode, BeforeValidator(_size)] = (1280, 720)
    browser_locale: Annotated[str, BeforeValidator(_locale)] | None = None
    browser_proxy: Annotated[SecretStr, BeforeValidator(_proxy)] | None = None
    enable_evaluate: Switch = False

    @property
    def has_desktop(self) -> bool:
        return self.tool_profile != "browser"

    @property
    def has_browser(self) -> bool:
        return not self.tool_profile.startswith("desktop")

    @property
    def readable_folders(self) -> list[Path]:
        return [*self.file_roots, self.download_dir]


class SettingsError(Exception):
    pass


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problems = (
            f"{PREFIX}{str(problem['loc'][0]).upper()}={_without_login(str(problem['input']))!r}: "
            + problem["msg"].removeprefix("Value error, ")
            for problem in error.errors()
        )
        raise SettingsError(f"INVALID_ARGUMENT: {'; '.join(problems)}\nnext: correct or unset it") from None


def _without_login(value: str) -> str:
    return re.sub(r"[^/]*:[^/]*@", "…@", value)


def inherited_environment() -> dict[str, str]:
    """For the programs that we start, which have no business with our settings."""
    return {name: value for name, value in os.environ.items() if not name.startswith(PREFIX)}


def unknown_settings() -> list[str]:
    known = {PREFIX + name.upper() for name in Settings.model_fields}
    return sorted(name for name in os.environ if name.startswith(PREFIX) and name not in known)
