"""Asking the model for its next call. Its other words, its reasoning among them, end here."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from ..system.chat import Chat, malformed
from .options import Options

_LONGEST_ANSWER = 8 * 2**20


class Request(BaseModel):
    """The model's request for a tool."""

    name: str = ""
    arguments: Any = None


class Usage(BaseModel):
    prompt_tokens: Annotated[int, Field(ge=0)] | None = None
    completion_tokens: Annotated[int, Field(ge=0)] | None = None


class _Call(BaseModel):
    function: Request = Request()


class _Message(BaseModel):
    tool_calls: list[_Call] | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Completion(BaseModel):
    choices: Annotated[list[_Choice], Field(min_length=1)]
    usage: Usage | None = None


@dataclass(frozen=True)
class Answer:
    requests: list[Request]
    is_cut: bool
    usage: Usage
    size: int
    """In bytes, by which to estimate its tokens where the endpoint does not count them."""


class Endpoint:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._chat = Chat(options.model_base_url or "", options.key, options.mask, _LONGEST_ANSWER)

    async def ask(self, messages: list[dict[str, Any]], tools: list[dict[str, Any]]) -> Answer:
        """No temperature, length or `tool_choice` is sent, since each is refused by some model."""
        request = {"model": self._options.model_name, "messages": messages, "tools": tools}
        body = await self._chat.post(request, self._options.model_timeout_s)
        try:
            completion = _Completion.model_validate_json(body)
        except ValidationError:
            raise malformed("it is not a chat completion") from None
        choice = completion.choices[0]
        requests = [call.function for call in choice.message.tool_calls or []]
        return Answer(requests, choice.finish_reason == "length", completion.usage or Usage(), len(body))

    async def can_call_tools(self) -> bool:
        """By the smallest request that shows it."""
        ping = {"name": "ping", "description": "", "parameters": {"type": "object", "properties": {}}}
        answer = await self.ask(
            [{"role": "user", "content": "Call the tool ping."}], [{"type": "function", "function": ping}]
        )
        return bool(answer.requests)
