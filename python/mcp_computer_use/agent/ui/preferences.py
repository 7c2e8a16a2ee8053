"""The client's settings: in a file, but for the key, which is in the OS key store or else in memory."""

import asyncio
import contextlib
from typing import Any, Literal

from platformdirs import user_config_path
from pydantic import SecretStr

from ...model.errors import ComputerError
from ...session.policy import keystore
from ...system.settings import Settings, read_stored
from ...system.storing import write_whole
from ..options import Options

Source = Literal["store", "memory", "environment"]


class Preferences(Options):
    version: Literal[1] = 1
    desktop: Literal["auto", "host", "private", "mock"] = "auto"


class Store:
    """A key belongs to the endpoint for which it was given, and is sent to no other."""

    def __init__(self, environment: Options, settings: Settings) -> None:
        self._file = user_config_path("mcp-computer-use", appauthor=False) / "client.json"
        self._environment = environment
        self._keys: dict[str | None, tuple[str, Source]] = {}
        defaults = {**environment.model_dump(), "desktop": settings.desktop}
        self._saved = read_stored(Preferences, self._file) if self._file.exists() else Preferences(**defaults)
        # Who asks for a private desktop must not get their own because of an old choice.
        self._is_kept_private = settings.desktop == "private"
        if self._is_kept_private:
            self._saved = self._saved.model_copy(update={"desktop": "private"})

    async def current(self) -> Preferences:
        return await self.with_key(self._saved)

    async def with_key(self, preferences: Preferences) -> Preferences:
        """The key that they bring, or else the one that is kept for their endpoint."""
        key = preferences.key or (await self._key(preferences.model_base_url))[0]
        return preferences.model_copy(update={"model_api_key": SecretStr(key) if key else None})

    async def for_the_page(self) -> dict[str, Any]:
        source = await self.key_source(self._saved.model_base_url)
        return {**self._saved.model_dump(), "key": source, "is_kept_private": self._is_kept_private}

    async def key_source(self, endpoint: str | None) -> Source | None:
        return (await self._key(endpoint))[1]

    def parse(self, form: bytes) -> Preferences:
        preferences = Preferences.model_validate_json(form)
        if self._is_kept_private and "desktop" not in preferences.model_fields_set:
            preferences = preferences.model_copy(update={"desktop": "private"})
        if self._is_kept_private and preferences.desktop != "private":
            message = "COMPUTER_DESKTOP=private allows no other desktop"
            raise ComputerError("POLICY_DENIED", message, "start the client without it")
        return preferences

    async def save(self, preferences: Preferences) -> None:
        self._file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(self._file, preferences.model_dump_json(indent=2))
        self._saved = preferences.model_copy(update={"model_api_key": None})
        if preferences.key:
            is_stored = await self._write(preferences.key)
            self._keys[preferences.model_base_url] = (preferences.key, "store" if is_stored else "memory")

    async def forget_key(self) -> None:
        if await self.key_source(self._saved.model_base_url) == "store":
            await asyncio.to_thread(keystore.write_model_key, self._saved.model_base_url or "", None)
        self._keys.pop(self._saved.model_base_url, None)

    async def _write(self, key: str) -> bool:
        try:
            await asyncio.to_thread(keystore.write_model_key, self._saved.model_base_url or "", key)
        except ComputerError:
            return False
        return True

    async def _key(self, endpoint: str | None) -> tuple[str, Source | None]:
        if endpoint and endpoint not in self._keys:
            with contextlib.suppress(ComputerError):
                if stored := await asyncio.to_thread(keystore.read_model_key, endpoint):
                    self._keys[endpoint] = (stored, "store")
        if endpoint in self._keys:
            return self._keys[endpoint]
        is_its_own = self._environment.key and endpoint == self._environment.model_base_url
        return (self._environment.key, "environment") if is_its_own else ("", None)
