"""Chat completions, which most endpoints speak."""

import httpx2
from openai import AsyncOpenAI, omit
from openai.types.chat import ChatCompletionContentPartParam, ChatCompletionFunctionToolParam

from .errors import Complaint
from .exchange import UNUSED_KEY, Answer, Prompt, Request


async def ask(http: httpx2.AsyncClient, url: str, model: str, prompt: Prompt) -> Answer:
    parts: list[ChatCompletionContentPartParam] = [
        {"type": "image_url", "image_url": {"url": prompt.picture_url}},
        {"type": "text", "text": prompt.text},
    ]
    tools: list[ChatCompletionFunctionToolParam] = [
        {
            "type": "function",
            "function": {"name": own.name, "description": own.description, "parameters": own.parameters},
        }
        for own in prompt.functions
    ]
    client = AsyncOpenAI(api_key=UNUSED_KEY, base_url=url, http_client=http, max_retries=0, timeout=None)
    completion = await client.chat.completions.create(
        model=model,
        messages=[
            {"role": "system", "content": prompt.system},
            {"role": "user", "content": parts if prompt.picture else prompt.text},
        ],
        tools=tools or omit,
    )
    # OpenRouter has sent its status by the time that the model fails.
    if error := getattr(completion, "error", None) or getattr(completion.choices[0], "error", None):
        raise Complaint(error)
    choice, usage = completion.choices[0], completion.usage
    if choice.finish_reason == "content_filter" or choice.message.refusal:
        raise Complaint(choice.message.refusal or "a content filter withheld the answer")
    calls = [getattr(call, "function", None) for call in choice.message.tool_calls or []]
    return Answer(
        choice.message.content or "",
        [Request(str(call.name or ""), call.arguments) for call in calls if call],
        choice.finish_reason == "length",
        usage.prompt_tokens if usage else None,
        usage.completion_tokens if usage else None,
    )
