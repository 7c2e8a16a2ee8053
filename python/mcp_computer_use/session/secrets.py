"""Turning placeholders into the text that is typed. The values never leave the server any other way."""

import contextlib
import re
from collections.abc import Mapping

import anyio

from ..model.errors import ComputerError, invalid
from ..model.lines import quote
from ..model.literal import BRACE, STAR
from ..model.masking import PLACEHOLDER, Mask
from ..model.patterns import Pattern
from ..model.surface import Binding
from ..settings import Secret, secret_name
from . import keystore

_UNLOCK_S = 5


class Secrets:
    def __init__(self, from_environment: list[Secret]) -> None:
        self._given = {secret.name: secret for secret in from_environment}
        self._values = {name: secret.value for name, secret in self._given.items()}
        self._has_read_store = False
        self._reading_store = anyio.Lock()
        self.mask = Mask(self._values)

    @property
    def values(self) -> Mapping[str, str]:
        """For a mask that hides more."""
        return self._values

    def names(self) -> list[str]:
        with contextlib.suppress(ComputerError):
            return sorted({*self._given, *keystore.names()})
        return sorted(self._given)

    async def learn_stored(self) -> None:
        """Before the first reply, since an application may show what an earlier session typed."""
        if self._has_read_store:
            return
        async with self._reading_store:
            with anyio.move_on_after(_UNLOCK_S):
                for name in [] if self._has_read_store else self.names():
                    with contextlib.suppress(ComputerError):
                        await self._secret(name)
            self._has_read_store = True

    async def reveal(self, text: str) -> tuple[str, list[Binding]]:
        used = {typed: await self._secret(typed) for typed in dict.fromkeys(PLACEHOLDER.findall(text))}
        bindings = [Binding(name=secret.name, places=secret.places) for secret in used.values()]
        return PLACEHOLDER.sub(lambda match: used[match[1]].value, text).replace(BRACE, "{"), bindings

    def in_pattern(self, pattern: Pattern) -> Pattern:
        """A line that was masked still matches its element."""

        def value(placeholder: re.Match[str]) -> str:
            with contextlib.suppress(ValueError, KeyError):
                return self._values[secret_name(placeholder[1])].replace("*", STAR)
            return placeholder[0]

        def known(text: str | None) -> str | None:
            return text and PLACEHOLDER.sub(value, text).replace(BRACE, "{")

        steps = [
            step.model_copy(
                update={
                    "name": known(step.name),
                    "value": known(step.value),
                    "attributes": {key: known(own) for key, own in step.attributes.items()},
                }
            )
            for step in pattern.steps
        ]
        return pattern.model_copy(update={"steps": steps})

    async def _secret(self, typed: str) -> Secret:
        """A stored one is read anew each time, since its binding may have changed."""
        name = ""
        with contextlib.suppress(ValueError):
            name = secret_name(typed)
        secret = self._given.get(name)
        if not secret and name in keystore.names():
            secret = await anyio.to_thread.run_sync(keystore.read, name, abandon_on_cancel=True)
        if not secret:
            known = f"use one of {', '.join(self.names())}, or " if self.names() else ""
            advice = f"{known}ask the user to run `mcp-computer-use secret set`"
            raise invalid(f"there is no secret {quote(typed[:100])}", advice)
        if self._values.get(name) != secret.value:
            # One that has been replaced may still be on the screen.
            self._values |= {f"{name}_OLD": self._values[name]} if name in self._values else {}
            self._values[name] = secret.value
            self.mask = Mask(self._values)
        return secret
