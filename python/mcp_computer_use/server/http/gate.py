"""What every request must show: the token, and that no web page has sent it."""

import contextlib
import ipaddress
import secrets
from dataclasses import dataclass
from urllib.parse import urlsplit

from mcp import types
from starlette.datastructures import Headers
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from ...model.names import fits
from ...model.origins import Origin


def refusal(status: int, message: str) -> Response:
    """In JSON-RPC's form, since hosts show that message."""
    error = {"code": types.INVALID_REQUEST, "message": message}
    challenge = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return JSONResponse({"jsonrpc": "2.0", "id": None, "error": error}, status, challenge)


@dataclass(frozen=True)
class Gate:
    app: ASGIApp
    token: str
    hosts: list[Origin]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._refusal(Headers(scope=scope)) or self.app)(scope, receive, send)

    def _refusal(self, headers: Headers) -> Response | None:
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            return refusal(421, "this server does not go by that name; add it to COMPUTER_HTTP_HOSTS")
        if {each.lower() for each in headers.getlist("origin")} - {f"http://{host}", f"https://{host}"}:
            return refusal(403, "a web page of another origin may not use this server")
        scheme, _, given = headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not secrets.compare_digest(
            given.strip().encode(), self.token.encode()
        ):
            return refusal(401, "the token is wrong or missing; send `Authorization: Bearer TOKEN`")
        return None

    def _is_ours(self, host: str) -> bool:
        """A page can have only a name point here, so any address will do. A tunnel may change the port."""
        with contextlib.suppress(ValueError):
            name = urlsplit(f"//{host}").hostname or ""
            is_listed = name == "localhost" or any(fits(each.host, name) for each in self.hosts)
            return is_listed or bool(ipaddress.ip_address(name))
        return False
