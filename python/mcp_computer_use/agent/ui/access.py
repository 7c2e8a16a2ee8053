"""Who may use the client or `watch`: only its own page, and only with this launch's token."""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...server.watch.messages import MOST_BYTES as _MOST_WITH_FILES

_MOST_BYTES = 2**20
_TAKES_FILES = "/api/input"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; "
    "base-uri 'none'; form-action 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


class Access:
    def __init__(self, port: int) -> None:
        self.host = f"127.0.0.1:{port}"
        self.token = secrets.token_urlsafe()
        self._ticket: str | None = None

    def address(self) -> str:
        """The token is in the fragment, which no request or log repeats."""
        return f"http://{self.host}/#{self.token}"

    def address_for_one_use(self) -> str:
        """For a browser's command line, which other users can read. The page trades it for the token."""
        self._ticket = secrets.token_urlsafe()
        return f"http://{self.host}/#{self._ticket}"

    def refusal(self, path: str, headers: Headers) -> tuple[int, str] | None:
        if headers.get("host") != self.host:
            return 421, f"this server answers only as {self.host}"
        if headers.get("origin", f"http://{self.host}") != f"http://{self.host}":
            return 403, "another site may not use this server"
        if not path.startswith("/api/"):
            return None
        given = headers.get("authorization", "").removeprefix("Bearer ").encode()
        if path == "/api/enter" and self._ticket and secrets.compare_digest(given, self._ticket.encode()):
            self._ticket = None
        elif not secrets.compare_digest(given, self.token.encode()):
            return 401, "This page has no access. Open the address that the command printed."
        most = _MOST_WITH_FILES if path == _TAKES_FILES else _MOST_BYTES
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > most:
            return 413, f"a request states its length, of up to {most:,} bytes"
        return None

    def around(self, app: ASGIApp) -> ASGIApp:
        async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
            async def send_with_headers(message: Message) -> None:
                if message["type"] == "http.response.start":
                    MutableHeaders(scope=message).update(_HEADERS)
                await send(message)

            refusal = self.refusal(scope["path"], Headers(scope=scope))
            answer = JSONResponse({"error": refusal[1]}, refusal[0]) if refusal else app
            await answer(scope, receive, send_with_headers)

        return guarded
