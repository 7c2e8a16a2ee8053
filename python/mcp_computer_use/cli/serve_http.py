import asyncio
import ipaddress
import re
import secrets
import socket
import ssl
import sys
from pathlib import Path
from typing import TextIO

from ..server.http import direct
from ..server.http.endpoint import PATH
from ..system.settings import Settings
from .startup import exit_for_usage

_ADDRESS = re.compile(r"(?:https?://)?(?:(?:\[([^\]]+)\]|([^:/\s]*)):)?(\d{1,5})(?:/mcp)?/?", re.I | re.A)


def serve_http(
    settings: Settings, stdout: TextIO, address: str, cert: Path | None, key: Path | None, for_call: bool
) -> None:
    tls = _tls(cert, key)
    token = settings.http_token.get_secret_value() if settings.http_token else secrets.token_urlsafe()
    with listener_or_exit(address, has_tls=bool(tls)) as listener:

        def ready() -> None:
            if not settings.http_token:
                print(f"COMPUTER_HTTP_TOKEN={token}", file=sys.stderr)
            with stdout:
                print(url_of(listener, bool(tls)), file=stdout)

        if for_call:
            asyncio.run(direct.serve_shell(settings, token, listener, ready))
        else:
            asyncio.run(direct.serve(settings, token, listener, tls, ready))


def parse_address(typed: str) -> tuple[str, int]:
    match = _ADDRESS.fullmatch(typed.strip())
    if not match or int(match[3]) > 65_535:
        exit_for_usage(f"{typed!r} is no address", "write it like 8931, 127.0.0.1:8931 or [::1]:8931")
    host = (match[1] or match[2] or "localhost").lower()
    return "127.0.0.1" if host == "localhost" else host, int(match[3])


def listener_or_exit(address: str, has_tls: bool = False) -> socket.socket:
    try:
        family, *_, place = socket.getaddrinfo(*parse_address(address), type=socket.SOCK_STREAM)[0]
        if not (has_tls or ipaddress.ip_address(place[0]).is_loopback):
            advice = "add --tls-cert and --tls-key, or listen on 127.0.0.1 behind a tunnel"
            exit_for_usage(f"{address.strip()} is not on loopback, and so needs TLS", advice)
        return socket.create_server(place, family=family)
    except (OSError, UnicodeError) as error:
        sys.exit(
            f"RUNTIME_UNAVAILABLE: {address.strip()} cannot be listened on: {error}\nnext: choose another"
        )


def url_of(listener: socket.socket, has_tls: bool = False) -> str:
    host, port, *_ = listener.getsockname()
    return f"http{'s' * has_tls}://{f'[{host}]' if ':' in host else host}:{port}{PATH}"


def _tls(cert: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if not cert:
        return exit_for_usage("a key needs its certificate", "add --tls-cert") if key else None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(cert.expanduser(), key and key.expanduser())
    except OSError as error:
        exit_for_usage(f"the certificate or its key cannot be used: {error}", "pass the two as PEM files")
    return context
