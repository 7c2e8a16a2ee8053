"""Each setback is retried, and only so often."""

import asyncio
import itertools
import json

import pytest
from mcp_computer_use.agent.recovery import LIMITS

from tests.agent.conftest import Bench
from tests.agent.scripted import KEY, call, calls, fails, never
from tests.harness import connect, until
from tests.site.server import Site

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

FORM = "Mock form"
SETBACKS = {
    "model timeout": never,
    "rate limit": fails(429, Retry_After=0),
    "endpoint failure": fails(503, "overloaded"),
    "malformed call": calls(),
}


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr("mcp_computer_use.agent.model_client._FIRST_BACK_OFF_S", 0.01)


def kinds(state):
    return [(recovery.kind, recovery.attempt) for recovery in state.recoveries]


@pytest.mark.parametrize("kind", SETBACKS)
async def test_a_setback_is_retried_and_counted_anew_after_a_success_until_its_limit(on_mock, kind):
    limit = LIMITS[kind][0]

    def script(_):
        yield SETBACKS[kind]
        yield call("click", query="Submit", within=FORM)
        yield from (SETBACKS[kind] for _ in itertools.count())

    state = await on_mock.run(script, model_timeout_s=1 if kind == "model timeout" else 60)

    assert kinds(state) == [(kind, attempt) for attempt in [1, *range(1, limit + 1)]]
    assert (state.status, state.conclusion.startswith(f"{kind}, {limit + 1} times")) == ("failed", True)
    assert len(on_mock.model.turns) == limit + 3
    await on_mock.server.do("verify", that="Submitted 1", within=FORM)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (fails(401, f"the key {KEY[:12]}… is wrong"), "refused the key (HTTP 401)"),
        (fails(404, f"no such model for {KEY}"), 'HTTP 404: "no such model for {{secret:'),
        (fails(429, Retry_After=3600), "it asks to wait 3600 s"),
        (fails(307, Location="/elsewhere"), "HTTP 307"),
    ],
)
async def test_what_no_retry_mends_ends_the_run_with_its_cause_and_without_the_key(on_mock, answer, cause):
    state = await on_mock.run(lambda _: (each for each in [answer]))

    assert (state.status, cause in state.conclusion) == ("failed", True)
    assert on_mock.model.requests == ["POST /v1/chat/completions"]
    assert not [word for word in (KEY[:12], "raw payload") if word in state.model_dump_json()]


async def test_an_answer_that_is_no_completion_is_retried(on_mock):
    state = await on_mock.run(lambda _: (each for each in [lambda request: request.answer("<html>Log in")]))

    assert (state.status, kinds(state)) == ("gave_up", [("endpoint failure", 1)])


async def test_a_context_that_the_endpoint_finds_too_long_is_made_smaller(on_pages, site):
    def script(_):
        page = "".join(f"<button>Button number {number} of the page</button>" for number in range(300))
        before = yield call("browser_navigate", url=site.page(page))
        after = yield fails(400, "This model's maximum context length is 6000 tokens")
        assert after.size < 0.8 * before.size
        assert "further lines do not fit" in after.text

    state = await on_pages.run(script)

    assert (state.status, kinds(state)) == ("gave_up", [("context overflow", 1)])


async def test_an_answer_to_a_prompt_that_was_cut_is_dropped(on_pages, site):
    def script(_):
        page = "".join(f"<button onclick=record(1)>Button number {number}</button>" for number in range(300))
        before = yield call("browser_navigate", url=site.page(page))
        click = ("computer_click", json.dumps({"query": "Button number 1"}))
        after = yield calls(click, usage={"prompt_tokens": 4_096})
        assert after.size < 0.8 * before.size

    state = await on_pages.run(script)

    assert (state.status, kinds(state), site.events) == ("gave_up", [("context overflow", 1)], [])


async def test_a_call_that_the_endpoint_cannot_parse_is_the_models_slip(on_mock):
    def script(_):
        turn = yield fails(400, "tool_use_failed: attempted to call tool 'press'")
        assert "attempted to call tool" in turn.text

    state = await on_mock.run(script)

    assert (state.status, kinds(state)) == ("gave_up", [("malformed call", 1)])


async def test_a_stale_ref_hits_nothing_and_the_next_turn_shows_what_is_there(on_pages, site):
    page = """<button id=it onclick="record('pressed')">Invoice A</button><script>
      (async () => { for (const letter of "BCDE") {
        await fetch(`/to-${letter}`); it.textContent = `Erase ${letter}`; record(`is ${letter}`);
      } })()</script>"""
    for letter in "BCDE":
        site.held(f"/to-{letter}", f"to {letter}")

    def script(_):
        turn = yield call("browser_navigate", url=site.page(page))
        button = turn.ref("button")
        for letter in "BCDE":
            site.note(f"to {letter}")
            site.await_event(f"is {letter}")
            turn = yield call("click", target=button)
            assert f'button "Erase {letter}"' in turn.section("The screen now")
            yield call("click", target=button)
            yield call("browser_observe")

    state = await on_pages.run(script)

    assert (state.status, state.conclusion.startswith("stale ref, 4 times")) == ("failed", True)
    assert [step.outcome for step in state.steps[1:4]] == ["STALE_ELEMENT", "refused", "read"]
    assert "pressed" not in site.events


async def test_refusals_and_failures_in_a_row_are_bounded(on_mock):
    stubborn = await on_mock.run(lambda _: (call("click", query="No", within=FORM) for _ in range(99)))
    lost = await on_mock.run(
        lambda _: (call("click", query=f"No {number}", within=FORM) for number in range(99))
    )

    assert stubborn.conclusion.startswith("refused call, 5 times")
    assert lost.conclusion.startswith("failed call, 9 times")


async def test_vision_that_keeps_answering_nonsense_is_withdrawn_and_the_task_goes_on(tmp_path, model):
    def script(_):
        yield call("set_value", query="No Tree", value="true", within="Faults")
        turn = yield call("observe", within=FORM)
        assert "computer_locate" in turn.tools
        yield call("locate", description="Submit")
        turn = yield call("locate", description="the Submit button")
        assert "computer_locate" not in turn.tools
        yield call("locate", description="any button")

    with Site() as eye:
        nonsense = json.dumps({"choices": [{"message": {"content": '{"matches": [{"x": "left"}]}'}}]})
        eye.routes["/chat/completions"] = lambda request: (request.body(), request.answer(nonsense))
        vision = {
            "ENABLED": "1",
            "REMOTE_UPLOAD": "1",
            "PROVIDER": "openai-compatible",
            "BASE_URL": eye.url,
            "MODEL": "eye",
        }
        async with connect(
            tmp_path, "mock", **{f"COMPUTER_VISION_{name}": each for name, each in vision.items()}
        ) as server:
            state = await Bench(server, model, has_vision=True).run(script)

    assert kinds(state) == [("vision failure", 1), ("vision failure", 2), ("malformed call", 1)]
    assert (state.status, len(eye.requests)) == ("gave_up", 2)


async def test_stopping_cuts_off_an_action_and_says_that_its_outcome_is_unknown(on_pages, site):
    def script(_):
        yield call(
            "browser_navigate", url=site.page("""<button onclick="record(this.innerText)">Go</button>""")
        )
        steps = [{"do": "click", "query": "Go", "expect": "Never", "timeout_ms": 600_000}] * 2
        yield call("batch", steps=steps)

    agent = on_pages.agent(script)
    running = asyncio.ensure_future(on_pages.start(agent))
    await until(lambda: site.events)

    agent.stop()
    state = await running

    assert (state.status, state.steps[-1].outcome) == ("stopped", "unknown")
    await on_pages.server.do("action", action="hover", query="Go")
    assert site.events == ["Go"]


async def test_what_the_model_chose_before_a_pause_is_dropped_and_the_clock_stands(on_mock):
    model = on_mock.model

    def script(_):
        yield call("set_value", query="Name", value="Ada", within=FORM, expect='textbox = "Ada"')
        model.await_event("paused")
        turn = yield call("click", query="Submit")
        assert ("the person paused you" in turn.text, turn.fresh) == (True, [])

    agent = on_mock.agent(script)
    running = asyncio.ensure_future(on_mock.start(agent))
    await until(lambda: len(model.turns) == 2)
    with agent.paused():
        seconds, tokens = agent.clock.seconds, agent.state.telemetry.completion_tokens
        model.note("paused")
        await until(lambda: agent.state.telemetry.completion_tokens > tokens)
        assert agent.clock.seconds == seconds

    assert [step.tool for step in (await running).steps] == ["computer_set_value", "give_up"]
    assert "computer_click" not in on_mock.sent


@pytest.mark.parametrize(
    ("budget", "answer", "cause", "calls_made"),
    [
        ({"max_steps": 3}, call("windows"), "3 steps", [3]),
        ({"max_seconds": 1}, never, "1 seconds", [0, 1]),
        (
            {"max_tokens": "10k"},
            calls(("computer_windows", ""), usage={"prompt_tokens": 500, "completion_tokens": 4_400}),
            "10000 tokens",
            [2],
        ),
    ],
)
async def test_steps_time_and_tokens_have_budgets(on_mock, budget, answer, cause, calls_made):
    state = await on_mock.run(lambda _: (answer for _ in itertools.count()), **budget)

    assert (state.status, state.conclusion) == ("over_budget", f"the budget of {cause} is used up")
    assert state.telemetry.model_calls in calls_made
