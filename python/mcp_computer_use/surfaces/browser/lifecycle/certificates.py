"""Deciding about a certificate that the browser distrusts. It then has no page on which one could go on."""

import contextlib
import ssl
import time
from pathlib import Path
from typing import Any

import httpx2
from cachetools import LRUCache
from playwright.async_api import CDPSession, Error

from ....model.origins import Origin, is_among, origin_of
from ....system.settings import Settings

ADVICE = "do not look for a way around; the user can trust its certificate in COMPUTER_BROWSER_TRUST"

_CAUSES = {
    "AUTHORITY_INVALID": "is self-signed, or from an authority that is not trusted",
    "COMMON_NAME_INVALID": "is for another name",
    "DATE_INVALID": "has expired, or is not valid yet",
    "REVOKED": "has been revoked",
}
_TIMEOUT_S = 5
_KEPT = 200
_MOST_TOLD = 3


class Certificates:
    def __init__(self, settings: Settings) -> None:
        self._origins = [own for own in settings.browser_trust if isinstance(own, Origin)]
        self._files = [own for own in settings.browser_trust if isinstance(own, Path)]
        self._proxy = settings.browser_proxy.get_secret_value() if settings.browser_proxy else None
        self._verified: set[Origin] = set()
        self._refused = LRUCache[Origin | None, tuple[float, str]](_KEPT)
        self._untold: dict[Origin | None, str] = {}

    async def install(self, session: CDPSession) -> None:
        async def decide(event: dict[str, Any]) -> None:
            action = (
                "continue" if await self._is_trusted(event["requestURL"], event["errorType"]) else "cancel"
            )
            with contextlib.suppress(Error):
                await session.send(
                    "Security.handleCertificateError", {"eventId": event["eventId"], "action": action}
                )

        session.on("Security.certificateError", decide)
        await session.send("Security.enable")
        await session.send("Security.setOverrideCertificateErrors", {"override": True})

    def refusal(self, url: str, since: float) -> str | None:
        """Why the certificate of that address was refused, if it was."""
        at, cause = self._refused.get(origin := origin_of(url), (0, ""))
        if at < since:
            return None
        self._untold.pop(origin, None)
        return cause

    def news(self) -> list[str]:
        """Of what pages load, and of pop-ups. Each origin is told once."""
        untold, self._untold = self._untold, {}
        return [f"nothing is loaded from {origin}: {cause}" for origin, cause in untold.items()][:_MOST_TOLD]

    async def _is_trusted(self, url: str, error: str) -> bool:
        if not (origin := origin_of(url.replace("wss:", "https:", 1))):
            return False
        if is_among(str(origin), self._origins) or origin in self._verified or await self._verify(origin):
            return True
        cause = f"its certificate {_CAUSES.get(error.rpartition('ERR_CERT_')[2], 'is not valid')} ({error})"
        if origin not in self._refused:
            self._untold[origin] = cause
        self._refused[origin] = time.monotonic(), cause
        return False

    async def _verify(self, origin: Origin) -> bool:
        """By a connection of our own, since the browser does not say which certificate it has met."""
        if not self._files:
            return False
        trusted = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        trusted.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
        with contextlib.suppress(httpx2.HTTPError, OSError, ValueError, ImportError):
            for file in self._files:
                trusted.load_verify_locations(file)
            async with httpx2.AsyncClient(verify=trusted, proxy=self._proxy, trust_env=False) as client:
                await client.head(str(origin), timeout=_TIMEOUT_S)
            self._verified.add(origin)
        return origin in self._verified
