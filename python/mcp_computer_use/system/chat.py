"""One request to an endpoint that speaks OpenAI's chat completions."""

import asyncio
import json
import re
from typing import Any, Literal
from urllib.parse import urlsplit

import httpx2

from ..model.lines import cut, quote
from ..model.masking import Mask
from ..model.origins import is_loopback

Kind = Literal["timeout", "unreachable", "key", "rate limit", "unavailable", "refused", "malformed"]


class ChatError(Exception):
    """Its message never holds the key."""

    def __init__(self, kind: Kind, message: str, retry_after_s: int | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        self.retry_after_s = retry_after_s


class Chat:
    def __init__(self, base_url: str, key: str, mask: Mask, longest_answer: int) -> None:
        self.host = urlsplit(base_url).netloc
        self._url = f"{base_url}/chat/completions"
        self._headers = {"Authorization": f"Bearer {key}"} if key else {}
        self._mask = mask
        self._longest_answer = longest_answer

    async def post(self, request: dict[str, Any], seconds: float) -> bytes:
        """No redirect is followed, nor a proxy used for loopback, which would take the request elsewhere."""
        body = b""
        try:
            async with (
                asyncio.timeout(seconds),
                httpx2.AsyncClient(timeout=None, trust_env=not is_loopback(self._url)) as client,
                client.stream("POST", self._url, json=request, headers=self._headers) as response,
            ):
                async for chunk in response.aiter_bytes():
                    if len(body := body + chunk) > self._longest_answer:
                        raise malformed(f"it is longer than {self._longest_answer} bytes")
        except TimeoutError:
            raise ChatError("timeout", f"{self.host} did not answer within {seconds:g} s") from None
        except httpx2.HTTPError as error:
            cause = self._mask.text(str(error)) or type(error).__name__
            raise ChatError("unreachable", f"{self.host} could not be reached: {cause}") from None
        if not response.is_success:
            raise self._refusal(response, body)
        return body

    def _refusal(self, response: httpx2.Response, body: bytes) -> ChatError:
        status = f"HTTP {response.status_code}"
        if response.status_code in (401, 403):
            # Its own words may quote parts of the key.
            return ChatError("key", f"{self.host} refused the key ({status})")
        if response.status_code == 429:
            wait = response.headers.get("Retry-After", "")
            message = f"{self.host} is limiting requests, or the quota is used up ({status})"
            return ChatError("rate limit", message, int(wait) if re.fullmatch("[0-9]{1,5}", wait) else None)
        words = f": {quote(cut(self._mask.text(said), 300))}" if (said := _complaint(body)) else ""
        kind: Kind = "unavailable" if response.is_server_error or response.status_code == 408 else "refused"
        return ChatError(kind, f"{self.host} answered {status}{words}")


def malformed(why: str) -> ChatError:
    return ChatError("malformed", f"the model's answer is malformed: {why}")


def _complaint(body: bytes) -> str:
    """Only the message of an error in JSON, since the rest may repeat the request."""
    try:
        answer = json.loads(body)
    except (ValueError, RecursionError):
        return body.decode(errors="replace")
    match answer[0] if isinstance(answer, list) and answer else answer:
        case {"error": {"message": str(said)} | str(said)} | {"message": str(said)} | {"detail": str(said)}:
            return said
    return ""
