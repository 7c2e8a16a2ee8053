"""What the agent refuses by itself."""

import json

import pytest

from tests.agent.scripted import call, calls

pytestmark = pytest.mark.anyio

FORM = "Mock form"


def outcomes(state):
    return [step.outcome for step in state.steps]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (call("click", query="Submit", x=5, y=5), "exactly one of target, query, or x and y"),
        (call("drag", query="Submit", to="Idle", to_x=1, to_y=1), "exactly one of to"),
        (
            call(
                "batch",
                steps=[{"do": "click", "query": "Submit"}, {"do": "click", "target": "ui_1", "query": "A"}],
            ),
            "step 2",
        ),
        (
            call("batch", steps=[{"do": "launch", "app": "Mock"}, {"do": "click", "query": "Submit"}]),
            "last step",
        ),
        (call("batch", steps=[{"do": "finish", "summary": "Done"}]), "do is 'finish'"),
        (call("click", query="Submit", force=True), 'no argument "force"'),
        (call("screenshot"), "there is no tool"),
        (calls(("computer_click", '{"query": "Submit"')), "not one JSON object"),
        (calls(("computer_click", '{"query": "\\ud800"}')), "not one JSON object"),
        (calls(("computer_click", "[]")), "not one JSON object"),
        (calls(), "no tool was called"),
    ],
)
async def test_a_conflicting_or_malformed_call_never_reaches_the_server(on_mock, answer, cause):
    def script(_):
        yield call("read", query="Notes", within=FORM)
        turn = yield answer
        assert cause in turn.text.partition("Your last answer was refused")[2]
        assert "0 characters" in turn.section("The last reply")

    state = await on_mock.run(script)

    assert outcomes(state) == ["read", "refused", "gave_up"]
    assert set(on_mock.sent) == {"computer_windows", "computer_observe", "computer_read"}


async def test_a_call_that_has_just_failed_is_sent_again_only_after_a_look(on_mock):
    def script(_):
        yield call("observe", within=FORM)
        turn = yield call("set_value", query="Nmae", value="Ada")
        assert (turn.phase, "computer_set_value" in turn.tools, "computer_batch" in turn.tools) == (
            "recover",
            True,
            False,
        )
        yield call("set_value", value="Ada", query=" Nmae", timeout_ms=5000, note="once more")
        yield call("observe")
        yield call("set_value", query="Nmae", value="Ada")

    state = await on_mock.run(script)

    assert outcomes(state) == ["read", "ELEMENT_NOT_FOUND", "refused", "read", "ELEMENT_NOT_FOUND", "gave_up"]
    assert on_mock.sent.count("computer_set_value") == 2


async def test_an_action_of_unknown_outcome_is_not_repeated_before_a_look(on_pages, site):
    page = f"""<button onclick="record('paid'); fetch('{site.held("/slow", "the end")}')">Pay</button>"""

    def script(_):
        turn = yield call("browser_navigate", url=site.page(page))
        pay = turn.ref('button "Pay"')
        turn = yield call("click", query="Pay")
        assert (turn.phase, "computer_click" in turn.tools) == ("settle", False)
        assert "Look before" in turn.section("The screen now")
        yield call("click", query="Pay", expect="Thanks")
        yield call("batch", steps=[{"do": "click", "target": pay}])
        yield call("browser_pages")
        yield call("click", query="Pay")
        assert site.events == ["paid"]
        yield call("browser_observe")
        yield call("click", target=pay)

    state = await on_pages.run(script)

    assert outcomes(state)[1:7] == ["unknown", "refused", "refused", "read", "refused", "read"]
    assert site.events == ["paid", "paid"]


async def test_an_action_whose_expect_did_not_come_is_not_repeated_before_a_look(on_mock):
    def script(_):
        yield call("click", query="Submit", within=FORM, expect="Thanks", timeout_ms=0)
        yield call("click", query="Submit", within=FORM)

    state = await on_mock.run(script)

    assert outcomes(state) == ["CONDITION_FAILED", "refused", "gave_up"]
    await on_mock.server.do("verify", that="Submitted 1", within=FORM)


async def test_only_the_first_of_several_calls_is_made_and_the_model_is_told(on_mock):
    def script(_):
        turn = yield calls(*[("computer_click", {"query": "Submit", "within": FORM})] * 2)
        assert "1 further calls were not made" in turn.text

    await on_mock.run(script)

    await on_mock.server.do("verify", that="Submitted 1", within=FORM)


async def test_no_step_keeps_the_login_of_an_address(on_mock):
    url = "http://ada:hunter22@127.0.0.1:9/"

    def script(_):
        yield calls(("browser_navigate", json.dumps({"url": url})))
        yield call("batch", steps=[{"do": "navigate", "url": url}])

    first, second, _ = (await on_mock.run(script)).steps

    assert first.arguments["url"] == second.arguments["steps"][0]["url"] == "http://127.0.0.1:9/"
    assert "hunter22" not in f"{first} {second}"
