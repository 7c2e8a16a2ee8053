"""Origins as people write them in a setting, and whether an address is among them."""

import contextlib
import ipaddress
import re
from collections.abc import Iterable
from typing import NamedTuple, Self
from urllib.parse import urlsplit

from .names import fits

_WRITTEN = re.compile(r"(?:(https?|\*)://)?([\w.*-]+|\[[0-9a-f:.]+\])(?::(\d{1,5}|\*))?(?:/\*?)?")
_PORTS = {"http": "80", "https": "443"}
_SOCKETS = {"http": "ws", "https": "wss"}


class Origin(NamedTuple):
    """Each part may be `*`, and the host may hold one."""

    scheme: str
    host: str
    port: str

    @classmethod
    def parse(cls, text: str) -> Self:
        """A bare host stands for both schemes and any port."""
        if not (match := _WRITTEN.fullmatch(text.strip().lower())):
            raise ValueError("write an origin like https://example.com or *.example.com, with no path")
        scheme, host, port = match.groups()
        return cls(scheme or "*", _ascii(host), port or _PORTS.get(scheme, "*"))

    def __str__(self) -> str:
        is_usual = self.port == _PORTS.get(self.scheme, "*")
        return f"{self.scheme}://{self.host}".removeprefix("*://") + f":{self.port}" * (not is_usual)

    def bypass_rules(self) -> list[str]:
        """The same in Chromium's notation for proxies, with its WebSockets."""
        port = f":{self.port}" * (self.port != "*")
        schemes = [each for pair in _SOCKETS.items() if fits(self.scheme, pair[0]) for each in pair]
        return [f"{scheme}://{self.host}{port}" for scheme in schemes]


def origin_of(url: str) -> Origin | None:
    """None for what is not on the web, or is no address."""
    with contextlib.suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in _PORTS and (host := parts.hostname):
            host = f"[{host}]" if ":" in host else _ascii(host)
            return Origin(parts.scheme, host, str(parts.port or _PORTS[parts.scheme]))
    return None


def is_among(url: str, origins: Iterable[Origin]) -> bool:
    own = origin_of(url)
    return own is not None and any(all(map(fits, origin, own)) for origin in origins)


def origins_in(places: Iterable[str]) -> list[Origin]:
    """Of a list of applications and origins. A plain word is an application."""
    origins = []
    for place in places:
        if re.search(r"[.:]|^localhost$", place):
            with contextlib.suppress(ValueError):
                origins.append(Origin.parse(place))
    return origins


def _ascii(host: str) -> str:
    return host.encode("idna").decode()


def without_login(address: str) -> str:
    """The scheme may be missing, as in a proxy's `user:password@host`.

    After a host or its port, `?` and `#` end the part that can hold a login. In a password they do not.
    """
    return re.sub(r"(?:^|(?<=//))(?:[^/?#:\[]*:(?!\d+[?#])[^/]*|[^/?#]*)@", "", address)


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    with contextlib.suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"
