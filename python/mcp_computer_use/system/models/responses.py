"""OpenAI's Responses, without which its current models call no function while they reason."""

import httpx2
from openai import AsyncOpenAI
from openai.types.responses import FunctionToolParam, ResponseInputContentParam

from .errors import Complaint
from .exchange import UNUSED_KEY, Answer, Prompt, Request


async def ask(http: httpx2.AsyncClient, url: str, model: str, prompt: Prompt) -> Answer:
    parts: list[ResponseInputContentParam] = [{"type": "input_text", "text": prompt.text}]
    if prompt.picture:
        parts.insert(0, {"type": "input_image", "image_url": prompt.picture_url, "detail": "high"})
    # Strict, which is the default, would have the model fill in every optional argument.
    tools: list[FunctionToolParam] = [
        {
            "type": "function",
            "name": own.name,
            "description": own.description,
            "parameters": own.parameters,
            "strict": False,
        }
        for own in prompt.functions
    ]
    client = AsyncOpenAI(api_key=UNUSED_KEY, base_url=url, http_client=http, max_retries=0, timeout=None)
    # By default the provider would keep what was on the user's screen.
    response = await client.responses.create(
        model=model,
        instructions=prompt.system,
        input=[{"role": "user", "content": parts}],
        tools=tools,
        store=False,
    )
    if response.error:
        raise Complaint(response.error.to_dict(warnings=False))
    said = [part for item in response.output if item.type == "message" for part in item.content]
    refusal = next((part.refusal for part in said if part.type == "refusal"), None)
    reason = response.incomplete_details.reason if response.incomplete_details else None
    if refusal or reason == "content_filter":
        raise Complaint(refusal or "a content filter withheld the answer")
    return Answer(
        response.output_text,
        [Request(item.name, item.arguments) for item in response.output if item.type == "function_call"],
        reason is not None,
        response.usage.input_tokens if response.usage else None,
        response.usage.output_tokens if response.usage else None,
    )
