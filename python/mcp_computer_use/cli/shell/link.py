"""A connection to the server in the background."""

import contextlib
import json
import os
from http.client import HTTPConnection, HTTPException
from typing import Any, Self

from ...server.http.call_protocol import PROOF, STOP, proof

_VERSION = "2026-07-28"
"""The first in which a call needs no handshake."""
_PROVING_S = 20
_INTERNAL_ERROR = -32603


class ShellError(Exception):
    def __init__(self, code: str, message: str, advice: str, sent: str = "no") -> None:
        super().__init__(f"{code}: {message}\nsent: {sent}\nnext: {advice}")
        self.failure = {"code": code, "message": message, "sent": sent, "next": advice}


class Link:
    def __init__(self, connection: HTTPConnection, token: str) -> None:
        self._connection = connection
        self._headers = {"Authorization": f"Bearer {token}"}

    @classmethod
    def to(cls, port: int, token: str) -> Self | None:
        """None if it has ended."""
        connection, challenge = HTTPConnection("127.0.0.1", port, _PROVING_S), os.urandom(16).hex()
        with contextlib.suppress(OSError, HTTPException):
            try:
                connection.request("GET", f"{PROOF}?{challenge}")
                answer = connection.getresponse().read(100)
            except TimeoutError:
                message = f"the session's server, on port {port}, has not answered for {_PROVING_S} s"
                raise ShellError("NOT_RESPONDING", message, "try again, or use another --session") from None
            if connection.sock and answer == proof(token, challenge).encode():
                # The server has a deadline for each call.
                connection.sock.settimeout(None)
                return cls(connection, token)
        connection.close()
        return None

    def request(self, method: str, **params: Any) -> dict[str, Any]:
        meta = {"protocolVersion": _VERSION, "clientCapabilities": {}}
        params["_meta"] = {f"io.modelcontextprotocol/{key}": value for key, value in meta.items()}
        headers = self._headers | {
            "Content-Type": "application/json",
            "Accept": "application/json, text/event-stream",
            "Mcp-Protocol-Version": _VERSION,
            "Mcp-Method": method,
            **({"Mcp-Name": params["name"]} if "name" in params else {}),
        }
        body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
        try:
            self._connection.request("POST", "/mcp", body.encode(), headers)
            # A long call's reply is the last event of a stream.
            reply = json.loads(self._connection.getresponse().read().rpartition(b"\ndata:")[2])
        except (OSError, HTTPException, ValueError):
            advice = "observe before you repeat it; the next call starts a new session"
            raise ShellError(
                "RUNTIME_UNAVAILABLE", "the server ended during the call", advice, "unknown"
            ) from None
        if reply.get("error", {}).get("code") == _INTERNAL_ERROR:
            raise ShellError("INTERNAL", reply["error"]["message"], "observe before you repeat it", "unknown")
        if "error" in reply:
            raise ShellError("INVALID_ARGUMENT", reply["error"]["message"], "correct the call")
        return dict(reply["result"])

    def stop(self) -> None:
        """Returns when all that the session owned has ended."""
        with contextlib.suppress(OSError, HTTPException):
            self._connection.request("POST", STOP, headers=self._headers)
            self._connection.getresponse()
