import asyncio
from urllib.parse import urlsplit

from ..server.http.bridge import Bridge
from ..system.settings import parse_endpoint
from .startup import check_settings, exit_for_usage


def run(url: str) -> int:
    try:
        url = parse_endpoint(url)
    except ValueError as error:
        exit_for_usage(
            f"the URL cannot be used: {error}", "write it like https://host/mcp or 127.0.0.1:47821"
        )
    if not (token := check_settings().http_token):
        exit_for_usage("COMPUTER_HTTP_TOKEN is not set", "set it to the token that the server has printed")
    asyncio.run(Bridge(url if urlsplit(url).path else f"{url}/mcp").run(token.get_secret_value()))
    return 0
