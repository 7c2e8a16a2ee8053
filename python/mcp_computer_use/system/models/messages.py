"""Anthropic's Messages."""

import httpx2
from anthropic import AsyncAnthropic, omit
from anthropic.types import ImageBlockParam, TextBlockParam, ToolParam

from .errors import Complaint
from .exchange import UNUSED_KEY, Answer, Prompt, Request

_MOST_TOKENS = 8_192
"""It must be given, and thinking counts toward it."""


async def ask(http: httpx2.AsyncClient, url: str, model: str, prompt: Prompt) -> Answer:
    parts: list[ImageBlockParam | TextBlockParam] = [{"type": "text", "text": prompt.text}]
    if prompt.picture:
        parts.insert(
            0,
            {
                "type": "image",
                "source": {"type": "base64", "media_type": "image/png", "data": prompt.picture},
            },
        )
    tools: list[ToolParam] = [
        {"name": own.name, "description": own.description, "input_schema": own.parameters}
        for own in prompt.functions
    ]
    # The library adds the version itself.
    client = AsyncAnthropic(
        api_key=UNUSED_KEY, base_url=url.removesuffix("/v1"), http_client=http, max_retries=0, timeout=None
    )
    message = await client.messages.create(
        model=model,
        max_tokens=_MOST_TOKENS,
        system=prompt.system,
        messages=[{"role": "user", "content": parts}],
        tools=tools or omit,
    )
    if message.stop_reason == "refusal":
        raise Complaint("the model declined to answer")
    usage = message.usage
    return Answer(
        "".join(block.text for block in message.content if block.type == "text"),
        [Request(block.name, block.input) for block in message.content if block.type == "tool_use"],
        message.stop_reason in ("max_tokens", "model_context_window_exceeded"),
        usage.input_tokens + (usage.cache_read_input_tokens or 0) + (usage.cache_creation_input_tokens or 0),
        usage.output_tokens,
    )
