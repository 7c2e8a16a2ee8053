"""One model at one address: its protocol, what may leave for it, and its failures."""

import asyncio
import re
from collections.abc import AsyncIterator
from importlib import import_module
from typing import Literal
from urllib.parse import urlsplit

import httpx2
from pydantic import TypeAdapter

from ...model.lines import cut, quote
from ...model.masking import Mask
from ...model.origins import is_loopback
from .errors import Complaint, ModelError, malformed
from .exchange import Answer, Prompt

Protocol = Literal["auto", "chat", "responses", "messages"]

_BY_HOST: dict[str, Protocol] = {"api.openai.com": "responses", "api.anthropic.com": "messages"}
_HEADERS_SENT = ("host", "accept", "content-type", "content-length", "user-agent", "anthropic-version")
"""The libraries take others from the environment, which are meant for their own provider."""
_SHORTEST_KEY = 16


class _Bounded(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream, most: int) -> None:
        self._stream, self._most = stream, most

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            if (size := size + len(chunk)) > self._most:
                raise malformed(f"it is longer than {self._most} bytes")
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()


class Endpoint:
    def __init__(
        self, url: str, model: str, protocol: Protocol, key: str, mask: Mask, most_bytes: int
    ) -> None:
        self.host = urlsplit(url).netloc
        self._url, self._model, self._key, self._mask, self._most_bytes = url, model, key, mask, most_bytes
        self._may_switch = protocol == "auto"
        self._protocol = _BY_HOST.get(self.host, "chat") if self._may_switch else protocol

    async def ask(self, prompt: Prompt, seconds: float) -> Answer:
        try:
            return await self._ask(prompt, seconds)
        except ModelError as error:
            # As through a gateway to OpenAI.
            if not (error.kind == "needs responses" and self._may_switch):
                raise
        self._protocol, self._may_switch = "responses", False
        return await self._ask(prompt, seconds)

    async def _ask(self, prompt: Prompt, seconds: float) -> Answer:
        # A provider's library takes a second to load.
        protocol = await asyncio.to_thread(import_module, f".{self._protocol}", __package__)
        try:
            async with self._client() as http, asyncio.timeout(seconds):
                answer = await protocol.ask(http, self._url, self._model, prompt)
            # The libraries take any shape that comes.
            return TypeAdapter(Answer).validate_python(vars(answer))
        except TimeoutError:
            raise ModelError("timeout", f"{self.host} did not answer within {seconds:g} s") from None
        except Exception as error:
            raise self._explained(error) from None

    def _client(self) -> httpx2.AsyncClient:
        """No redirect is followed, nor a proxy used for loopback, which would take the request elsewhere."""
        try:
            hooks = {"request": [self._on_request], "response": [self._on_response]}
            return httpx2.AsyncClient(trust_env=not is_loopback(self._url), event_hooks=hooks)  # type: ignore[arg-type]
        except OSError as error:
            raise ModelError(
                "refused", f"SSL_CERT_FILE or SSL_CERT_DIR cannot be read: {error.strerror}"
            ) from None
        except (ImportError, ValueError, httpx2.InvalidURL):
            # Its own message may hold the proxy's password.
            raise ModelError(
                "refused", "the proxy in ALL_PROXY or HTTPS_PROXY is not one of HTTP or HTTPS"
            ) from None

    async def _on_request(self, request: httpx2.Request) -> None:
        request.headers = httpx2.Headers(
            {name: own for name, own in request.headers.items() if name in _HEADERS_SENT}
        )
        if self._key:
            is_anthropics = self._protocol == "messages"
            request.headers.update(
                {"x-api-key": self._key} if is_anthropics else {"Authorization": f"Bearer {self._key}"}
            )

    async def _on_response(self, response: httpx2.Response) -> None:
        assert isinstance(response.stream, httpx2.AsyncByteStream)
        response.stream = _Bounded(response.stream, self._most_bytes)
        # Small servers do not always say so.
        response.headers["Content-Type"] = "application/json"
        if not response.is_success:
            await response.aread()
            raise Complaint.in_body(
                response.text, response.status_code, response.headers.get("Retry-After", "")
            )

    def _explained(self, error: BaseException) -> ModelError:
        """A library wraps what went wrong below it."""
        match error:
            case ModelError():
                return error
            case Complaint():
                return self._told(error)
            case httpx2.HTTPError():
                cause = self._mask.text(str(error)) or type(error).__name__
                return ModelError("unreachable", f"{self.host} could not be reached: {cause}")
        return (
            self._explained(error.__cause__)
            if error.__cause__
            else malformed(f"it is not one of {self._protocol}")
        )

    def _told(self, complaint: Complaint) -> ModelError:
        status = f"HTTP {complaint.status}" if complaint.status else "with an error"
        what = {
            "key": f"refused the key ({status})",
            "quota": f"says that the quota is used up ({status})",
            "rate limit": f"is limiting requests ({status})",
        }.get(complaint.kind, f"answered {status}")
        words = self._mask.text(complaint.words[:2000])
        # Providers quote a key's ends, with or without a mark of the cut. A short key is a placeholder.
        if len(self._key) >= _SHORTEST_KEY:
            words = re.sub(rf"\S*({re.escape(self._key[:8])}|{re.escape(self._key[-4:])})\S*", "…", words)
        said = f": {quote(cut(words, 300))}" * bool(words)
        return ModelError(complaint.kind, f"{self.host} {what}{said}", complaint.retry_after_s)
