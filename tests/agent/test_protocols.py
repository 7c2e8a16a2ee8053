"""Each provider's protocol, against a stand-in that is checked by its library's types."""

import json

import pytest
from anthropic.types import Message
from anthropic.types.message_create_params import MessageCreateParamsNonStreaming
from mcp_computer_use.agent.options import Options
from mcp_computer_use.agent.truncation import Truncation
from mcp_computer_use.system.models.errors import ModelError
from mcp_computer_use.system.models.exchange import Answer, Function, Prompt, Request
from openai.types.chat import ChatCompletion
from openai.types.chat.completion_create_params import CompletionCreateParamsNonStreaming
from openai.types.responses import Response
from openai.types.responses.response_create_params import ResponseCreateParamsNonStreaming
from pydantic import ConfigDict, TypeAdapter

from tests.agent.scripted import KEY
from tests.site.server import Site

pytestmark = pytest.mark.anyio

PROMPT = Prompt(
    "rules", "task", "AAAA", [Function("press", "Press it.", {"type": "object", "properties": {}})]
)
ARGUMENTS = {"name": "OK"}
CALL = {"name": "press", "arguments": json.dumps(ARGUMENTS)}
CHAT = {
    "id": "1",
    "object": "chat.completion",
    "created": 1,
    "model": "m",
    "choices": [
        {
            "index": 0,
            "finish_reason": "tool_calls",
            "message": {
                "role": "assistant",
                "content": "So.",
                "tool_calls": [{"id": "1", "type": "function", "function": CALL}],
            },
        }
    ],
    "usage": {"prompt_tokens": 30, "completion_tokens": 5, "total_tokens": 35},
}
RESPONSE = {
    "id": "1",
    "object": "response",
    "created_at": 1,
    "model": "m",
    "parallel_tool_calls": True,
    "tool_choice": "auto",
    "tools": [],
    "output": [
        {"type": "reasoning", "id": "1", "summary": [{"type": "summary_text", "text": "a private thought"}]},
        {
            "type": "message",
            "id": "2",
            "role": "assistant",
            "status": "completed",
            "content": [{"type": "output_text", "text": "So.", "annotations": []}],
        },
        {"type": "function_call", "call_id": "3", **CALL},
    ],
    "usage": {
        "input_tokens": 30,
        "output_tokens": 5,
        "total_tokens": 35,
        "input_tokens_details": {"cached_tokens": 20, "cache_write_tokens": 0},
        "output_tokens_details": {"reasoning_tokens": 2},
    },
}
MESSAGE = {
    "id": "1",
    "type": "message",
    "role": "assistant",
    "model": "m",
    "stop_reason": "tool_use",
    "content": [
        {"type": "thinking", "thinking": "a private thought", "signature": ""},
        {"type": "text", "text": "So."},
        {"type": "tool_use", "id": "1", "name": "press", "input": ARGUMENTS},
    ],
    "usage": {"input_tokens": 10, "cache_read_input_tokens": 20, "output_tokens": 5},
}
PROTOCOLS = {
    "chat": ("/v1/chat/completions", CompletionCreateParamsNonStreaming, ChatCompletion, CHAT),
    "responses": ("/v1/responses", ResponseCreateParamsNonStreaming, Response, RESPONSE),
    "messages": ("/v1/messages", MessageCreateParamsNonStreaming, Message, MESSAGE),
}


class Provider(Site):
    def __init__(self):
        super().__init__()
        self.asked = []

    def answers(self, protocol, body, status=200, **headers):
        def answer(request):
            self.asked.append((request.headers, json.loads(request.body())))
            request.answer(json.dumps(body), status, **headers)

        self.routes[PROTOCOLS[protocol][0]] = answer

    def endpoint(self, protocol, key=KEY):
        options = {"model_base_url": f"{self.url}/v1", "model_name": "m", "model_api_key": key}
        return Options(
            **{name: own for name, own in options.items() if own}, model_protocol=protocol
        ).endpoint()


@pytest.fixture
def provider():
    with Provider() as provider:
        yield provider


@pytest.mark.parametrize("protocol", PROTOCOLS)
async def test_a_call_comes_back_and_only_our_own_key_leaves(provider, monkeypatch, protocol):
    _, request_type, answer_type, body = PROTOCOLS[protocol]
    provider.answers(protocol, answer_type.model_validate(body).to_dict())
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"):
        monkeypatch.setenv(name, "not-ours")
    monkeypatch.setenv("ANTHROPIC_CUSTOM_HEADERS", "X-Team: not-ours")

    answer = await provider.endpoint(protocol).ask(PROMPT, 60)
    await provider.endpoint(protocol, key=None).ask(PROMPT, 60)

    (headers, sent), (without_key, _) = provider.asked
    arguments = ARGUMENTS if protocol == "messages" else CALL["arguments"]
    assert answer == Answer("So.", [Request("press", arguments)], False, 30, 5)
    # Its lists are checked only as they are gone through.
    checked = TypeAdapter(tuple[request_type], config=ConfigDict(arbitrary_types_allowed=True))
    assert json.loads(json.dumps(checked.validate_python([sent])[0], default=list)) == sent
    assert all(word in json.dumps(sent) for word in ("rules", "task", "AAAA", "Press it."))
    assert sent.get("store") is (False if protocol == "responses" else None)
    assert KEY in headers["x-api-key" if protocol == "messages" else "Authorization"]
    assert "not-ours" not in f"{headers}{without_key}"
    assert not {"authorization", "x-api-key"} & {name.lower() for name in without_key}


def error(message, **fields):
    return {"error": {"message": message, **fields}}


@pytest.mark.parametrize(
    ("protocol", "status", "body", "kind", "words"),
    [
        ("responses", 401, error("Incorrect API key provided: sk-t3st-***6789."), "key", "KEY}}***{{part"),
        ("responses", 429, error("Check your plan", code="insufficient_quota"), "quota", "Check your plan"),
        ("responses", 429, error("Request too large for tokens per min"), "rate limit", "tokens per min"),
        ("responses", 400, error("Too much", code="context_length_exceeded"), "overflow", "Too much"),
        ("responses", 200, RESPONSE | error("It broke", code="server_error"), "unavailable", "It broke"),
        (
            "responses",
            200,
            RESPONSE | {"incomplete_details": {"reason": "content_filter"}},
            "refused",
            "filter",
        ),
        ("messages", 529, error("Overloaded", type="overloaded_error"), "unavailable", "Overloaded"),
        ("messages", 400, error("Your credit balance is too low"), "quota", "credit balance"),
        ("messages", 400, error("prompt is too long: 208310 tokens"), "overflow", "208310"),
        ("messages", 200, MESSAGE | {"stop_reason": "refusal"}, "refused", "declined"),
        ("chat", 200, error("Provider returned error", code=502), "unavailable", "Provider returned"),
        ("chat", 200, {"choices": [error("Slow down", code=429)]}, "rate limit", "Slow down"),
        ("chat", 403, error("Your input was flagged", code=403), "refused", "flagged"),
        ("chat", 402, error("Insufficient credits", code=402), "quota", "credits"),
        (
            "chat",
            400,
            error("Failed to call a function", code="tool_use_failed"),
            "bad call",
            "Failed to call",
        ),
        ("chat", 400, [error("Bad picture")], "refused", "Bad picture"),
        ("chat", 200, {"choices": []}, "malformed", "malformed"),
        ("chat", 200, CHAT | {"usage": {"prompt_tokens": -1}}, "malformed", "malformed"),
        ("messages", 200, CHAT, "malformed", "malformed"),
    ],
)
async def test_an_error_is_sorted_and_told_in_the_providers_words(
    provider, protocol, status, body, kind, words
):
    provider.answers(protocol, body, status)

    with pytest.raises(ModelError) as raised:
        await provider.endpoint(protocol).ask(PROMPT, 60)

    assert (raised.value.kind, words in str(raised.value), len(provider.asked)) == (kind, True, 1)


async def test_an_endpoint_that_asks_for_responses_gets_them_from_then_on(provider):
    provider.answers(
        "chat", error("Function tools with reasoning are not supported. Use /v1/responses."), 400
    )
    provider.answers("responses", RESPONSE)
    endpoint = provider.endpoint("auto")

    answers = [await endpoint.ask(PROMPT, 60) for _ in range(2)]

    assert [len(answer.requests) for answer in answers] == [1, 1]
    assert provider.requests == ["POST /v1/chat/completions", *["POST /v1/responses"] * 2]


@pytest.mark.parametrize(
    ("name", "value"), [("ALL_PROXY", "socks4://me:pw@127.0.0.1:1"), ("SSL_CERT_FILE", "/no")]
)
async def test_a_broken_variable_is_named_before_anything_is_sent(monkeypatch, name, value):
    monkeypatch.setenv(name, value)

    with pytest.raises(ModelError, match=name) as raised:
        await Options(model_base_url="https://model.invalid/v1", model_name="m").endpoint().ask(PROMPT, 60)

    assert "pw" not in str(raised.value)


@pytest.mark.parametrize(
    ("turns", "is_cut"),
    [
        ([(6_000, 1_500), (19_000, 4_750)], False),
        ([(6_000, 1_500), (19_000, 4_096)], True),
        ([(6_000, 1_500), (14_000, 4_096)], False),
        ([(30_000, 3_000)], True),
        ([(30_000, 0)], False),
    ],
)
def test_a_cut_prompt_is_known_by_its_count(turns, is_cut):
    truncation = Truncation()

    assert [truncation.has_cut(*turn) for turn in turns] == [False] * (len(turns) - 1) + [is_cut]
