"""The `COMPUTER_…` environment variables."""

import os
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, FilePath, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

PREFIX = "COMPUTER_"

Profile = Literal["desktop-core", "desktop-vision", "full", "debug"]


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


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, frozen=True)

    tool_profile: Annotated[Profile, BeforeValidator(_word)] = "full"
    desktop: Annotated[Literal["auto", "host", "private", "mock"], BeforeValidator(_word)] = "auto"
    runtime_bin: Annotated[FilePath, BeforeValidator(_path)] | None = None
    file_roots: Annotated[list[Path], NoDecode, BeforeValidator(_folders)] = Field(
        default_factory=_working_folder
    )


class SettingsError(Exception):
    pass


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problems = (
            f"{PREFIX}{str(problem['loc'][0]).upper()}={str(problem['input'])!r}: "
            + problem["msg"].removeprefix("Value error, ")
            for problem in error.errors()
        )
        raise SettingsError(f"INVALID_ARGUMENT: {'; '.join(problems)}\nnext: correct or unset it") from None


def unknown_settings() -> list[str]:
    known = {PREFIX + name.upper() for name in Settings.model_fields}
    return sorted(name for name in os.environ if name.startswith(PREFIX) and name not in known)
