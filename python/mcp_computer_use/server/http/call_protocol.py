"""What `call` and its server have beside MCP."""

import hmac

PROOF, STOP = "/proof", "/stop"


def proof(token: str, text: str) -> str:
    """Any user may take the port of a server that has ended, and must not be sent a call."""
    return hmac.new(token.encode(), text.encode(errors="surrogatepass"), "sha256").hexdigest()
