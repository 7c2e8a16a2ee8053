"""Turning placeholders into the text that is typed. The values never leave the server any other way."""

import contextlib
import re
from collections.abc import Mapping

import anyio

from ...model.errors import ComputerError, invalid
from ...model.lines import quote
from ...model.literal import BRACE, STAR, marked
from ...model.masking import LONGEST, PLACEHOLDER, SHORTEST, Mask
from ...model.patterns import Pattern
from ...model.surface import Binding
from ...system.settings import Secret, secret_name
from . import bindings, keystore

_UNLOCK_S = 5


class Secrets:
    def __init__(self, from_environment: list[Secret]) -> None:
        self._given = {secret.name: secret for secret in from_environment}
        self._values = {name: secret.value for name, secret in self._given.items()}
        self._used: dict[str, Secret] = {}
        self._entered_in: dict[tuple[str, str], list[str]] = {}
        """By name and value: where a secret with no binding has been entered in this session."""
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

    def hide(self, name: str, value: str) -> None:
        """Masks a value from now on, though it is no secret that a call could name."""
        if value not in self._values.values() and SHORTEST <= len(value.strip()) <= LONGEST:
            self._values[name] = value
            self.mask = Mask(self._values)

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
        self._used |= {secret.name: secret for secret in used.values()}
        text = PLACEHOLDER.sub(lambda match: marked(used[match[1]].value), text).replace(BRACE, "{")
        return text, [self._binding(secret) for secret in used.values()]

    def _binding(self, secret: Secret) -> Binding:
        if secret.places:
            return Binding(name=secret.name, places=secret.places, learnt=False)
        places = [bindings.first_place(secret), *self._entered_in.get((secret.name, secret.value), [])]
        return Binding(name=secret.name, places=list(dict.fromkeys(filter(None, places))), learnt=True)

    def note_entered(self, used: list[Binding]) -> None:
        """The first place lasts. One that the person has allowed holds for this session."""
        for binding in (own for own in used if own.learnt and own.places):
            secret = self._used[binding.name]
            if (secret.name, secret.value) not in self._entered_in:
                bindings.bind(secret, binding.places[0])
            self._entered_in[secret.name, secret.value] = binding.places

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
