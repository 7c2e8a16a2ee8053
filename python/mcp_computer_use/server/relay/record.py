"""What the relay keeps from one start to the next."""

import secrets
from pathlib import Path
from typing import Annotated, Literal, Self

from platformdirs import user_config_path
from pydantic import BaseModel, ConfigDict, Field

from ...system.settings import read_stored
from ...system.storing import write_whole


def record_file() -> Path:
    return user_config_path("mcp-computer-use", appauthor=False) / "relay.json"


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid")

    version: Literal[1]
    token: Annotated[str, Field(pattern="^[!-~]{16,4096}$")]
    settings: dict[str, str] = {}
    """The variables under which the service was installed, and so runs."""

    @classmethod
    def load(cls) -> Self:
        if record_file().exists():
            return read_stored(cls, record_file())
        record = cls(version=1, token=secrets.token_urlsafe())
        record.save()
        return record

    def save(self) -> None:
        record_file().parent.mkdir(parents=True, exist_ok=True)
        write_whole(record_file(), self.model_dump_json(indent=2))
