"""The `AGENT_…` environment variables, which are also the client's settings."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from pydantic_settings import BaseSettings, SettingsConfigDict

from ..model.masking import SHORTEST, Mask
from ..system.models.endpoint import Endpoint, Protocol
from ..system.settings import Key, Switch, Url, Word, from_environment

PREFIX = "AGENT_"

Surface = Literal["desktop", "browser", "both"]

_LONGEST_ANSWER = 8 * 2**20


def _count(value: object) -> object:
    """As people write one: `32k`, `32,768` or `1 000 000`."""
    if not isinstance(value, str):
        return value
    digits = "".join(value.lower().replace(",", "").split())
    factor = {"k": 1_000, "m": 1_000_000}.get(digits[-1:])
    return int(digits[:-1]) * factor if factor and digits[:-1].isdecimal() else digits


Count = BeforeValidator(_count)


class Options(BaseModel):
    model_config = ConfigDict(frozen=True, str_strip_whitespace=True)

    model_base_url: Url | None = None
    model_name: Annotated[str, Field(max_length=500)] | None = None
    model_protocol: Annotated[Protocol, Word] = "auto"
    model_api_key: Key | None = Field(None, exclude=True)
    model_supports_vision: Switch = False
    model_timeout_s: Annotated[float, Field(gt=0, le=3_600)] = 120
    context_window_tokens: Annotated[int, Field(ge=8_000), Count] = 32_768
    surface: Annotated[Surface, Word] = "desktop"
    max_steps: Annotated[int, Field(ge=1, le=10_000), Count] = 100
    max_seconds: Annotated[int, Field(ge=1, le=604_800), Count] = 1_800
    max_tokens: Annotated[int, Field(ge=1), Count] = 1_000_000

    @property
    def key(self) -> str:
        return self.model_api_key.get_secret_value() if self.model_api_key else ""

    @property
    def mask(self) -> Mask:
        return Mask({"MODEL_API_KEY": self.key} if len(self.key) >= 2 * SHORTEST else {})

    def endpoint(self) -> Endpoint:
        url, name = self.model_base_url or "", self.model_name or ""
        return Endpoint(url, name, self.model_protocol, self.key, self.mask, _LONGEST_ANSWER)

    def missing(self) -> list[str]:
        return [name for name in ("model_base_url", "model_name") if not getattr(self, name)]


class _Environment(BaseSettings, Options):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True)


def read_options() -> Options:
    return from_environment(_Environment)
