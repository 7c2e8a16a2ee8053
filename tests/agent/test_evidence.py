"""A claim of success, and what it may rest on."""

import pytest
from mcp_computer_use.agent.evidence import matches_anything
from mcp_computer_use.model.patterns import parse_condition

from tests.agent.scripted import SHOP, call, finish

pytestmark = pytest.mark.anyio

FORM = "Mock form"


def objections(state):
    return [step.reply for step in state.steps if step.outcome == "rejected"]


async def test_success_is_not_granted_on_no_made_up_or_stale_evidence(on_mock):
    def script(_):
        turn = yield call("click", query="Submit", within=FORM, expect='text "Submitted 1"')
        (evidence,) = turn.fresh
        assert "finish" in turn.tools
        yield call("finish", summary="Done")
        turn = yield call("finish", summary="Done", evidence=[evidence, "evidence_999999"])
        assert turn.phase == "settle"
        yield call("click", query="Subscribe")
        yield call("finish", summary="Done", evidence=[evidence])
        yield call("finish", summary="Done", evidence=[""])

    state = await on_mock.run(script)

    assert (state.status, state.conclusion.startswith("rejected completion, 4 times")) == ("failed", True)
    for objection, cause in zip(
        objections(state), ["no evidence", "not in your list", "is stale", "no evidence"], strict=True
    ):
        assert cause in objection
    assert not any(evidence.is_cited for evidence in state.evidence)


@pytest.mark.parametrize(
    ("condition", "within", "cause"),
    [
        ('text "*"', None, "would match anything"),
        ('button "Submit"', None, "held before"),
        ('checkbox "Subscribe" unchecked', None, "held before"),
        ('text "Error*" gone', None, "held before"),
        ('dialog "Question" gone', None, "held before"),
        ('window "Mock*"', None, "held before"),
        ('checkbox "Frozen"', "Faults", "held before"),
        ('text "Pressed Save"', None, None),
        ('text "Ready" gone', None, None),
    ],
)
async def test_only_what_its_actions_brought_about_is_evidence(on_mock, condition, within, cause):
    def script(_):
        yield call("observe", within=FORM)
        yield call("click", query="Subscribe")
        yield call("click", query="Subscribe", expect='checkbox "Subscribe" unchecked')
        yield call("click", query="Ask", expect='dialog "Question"')
        yield call("click", query="Save", expect='dialog "Question" gone')
        turn = yield call("verify", that=condition, within=within)
        yield finish(turn)

    state = await on_mock.run(script)

    assert state.status == ("gave_up" if cause else "done")
    assert [cause in objection for objection in objections(state)] == [True] * bool(cause)


async def test_a_task_that_only_reads_may_cite_what_was_there(on_mock):
    def script(_):
        turn = yield call("verify", that='text "Ready"', within=FORM)
        yield finish(turn, "It is ready.")

    state = await on_mock.run(script)

    assert (state.status, state.conclusion, state.sent_input) == ("done", "It is ready.", False)


async def test_an_expect_that_held_before_its_action_is_not_listed_as_evidence(on_mock):
    def script(_):
        turn = yield call("set_value", query="Name", value="Ada", within=FORM, expect='button "Idle"')
        assert ("confirmed:" in turn.text, "evidence_" in turn.text, "finish" in turn.tools) == (
            True,
            False,
            False,
        )

    assert (await on_mock.run(script)).status == "gave_up"


async def test_evidence_is_checked_again_where_it_was_seen(on_mock):
    def script(_):
        yield call("click", query="Submit", within=FORM, expect='text "Submitted 1"')
        turn = yield call("observe", within="Faults")
        yield finish(turn)

    assert (await on_mock.run(script)).status == "done"


async def test_evidence_that_has_ceased_to_hold_is_rejected(on_pages, site):
    late = site.held("/late", "take it back")
    page = f"""<p id=told></p><button onclick="told.textContent = 'Saved';
      fetch('{late}').then(() => {{ told.textContent = 'Failed'; record('failed') }})">Save</button>"""

    def script(_):
        yield call("browser_navigate", url=site.page(page))
        turn = yield call("click", query="Save", expect='text "Saved"')
        site.note("take it back")
        site.await_event("failed")
        yield finish(turn)

    state = await on_pages.run(script)

    assert state.status == "gave_up"
    assert "failed when it was checked again" in objections(state)[0]


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ('heading "Order tea"', "held before"),
        ('text "Far below"', "held before"),
        ('cell "Assam, 100 g"', "held before"),
        ('text "*the very end"', "may have held before"),
        ('row "Oolong*" gone', None),
    ],
)
async def test_a_page_counts_as_it_was_before_the_first_input(on_pages, site, condition, cause):
    page = f"{SHOP}<p>{'word ' * 400}the very end<p style='margin-top: 3000px'>Far below"

    def script(_):
        yield call("browser_navigate", url=site.page(page))
        yield call("click", query='row "Oolong*" > button')
        turn = yield call("verify", that=condition)
        yield finish(turn)

    state = await on_pages.run(script)

    assert site.events == ["removed Oolong"]
    assert state.status == ("gave_up" if cause else "done")
    assert [f", {cause}" in objection for objection in objections(state)] == [True] * bool(cause)


async def test_what_it_saw_go_on_a_later_page_is_evidence_and_what_was_never_there_is_not(on_pages, site):
    def script(_):
        yield call("browser_navigate", url=site.page(f'<a href="{site.page(SHOP, "/shop")}">Shop</a>'))
        yield call("click", query="Shop")
        yield call("click", query='row "Oolong*" > button')
        turn = yield call("verify", that='row "Matcha*" gone')
        yield finish(turn)
        turn = yield call("verify", that='row "Oolong*" gone')
        yield finish(turn)

    state = await on_pages.run(script)

    assert (state.status, len(objections(state))) == ("done", 1)


@pytest.mark.parametrize(
    "condition", ["*", "page", "ui_3", 'window "*" active', 'text "*e*"', 'textbox = "*"', "button enabled"]
)
def test_these_match_anything(condition):
    assert matches_anything(parse_condition(condition))


@pytest.mark.parametrize(
    "condition", ["OK", 'text "*完*"', 'textbox = ""', "ui_3 enabled", "ui_3 gone", 'row "A*" > cell']
)
def test_these_say_something(condition):
    assert not matches_anything(parse_condition(condition))
