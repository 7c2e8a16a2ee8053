"""Asking the person before a control that COMPUTER_CONFIRM names is used."""

import contextlib

import pytest
from mcp import types

from tests.harness import connect
from tests.installing import installed
from tests.site.order_form import started

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

GUARDED = "Sub*t, japan, As PDF, Save, Delete*"
DENIED = ("POLICY_DENIED", "no")
YES = types.ElicitResult(action="accept", content={"allow": True})
NO = types.ElicitResult(action="decline")


class Person:
    def __init__(self):
        self.questions, self.answer, self.meanwhile = [], NO, None

    async def __call__(self, _, request):
        self.questions.append(request.message)
        if self.meanwhile:
            await self.meanwhile()
        return self.answer


@contextlib.asynccontextmanager
async def asking(home, desktop="private", mode="auto"):
    person = Person()
    client = {"elicitation_callback": person, "mode": mode}
    async with connect(home, desktop, client, COMPUTER_CONFIRM=GUARDED) as computer:
        yield computer, person


@pytest.mark.parametrize("toolkit", ["gtk3", "page"])
async def test_no_way_of_using_the_control_gets_past_a_no(tmp_path, toolkit):
    async with asking(tmp_path) as (computer, person), started(computer, toolkit) as app:
        submit = await computer.centre("Submit")
        await computer.do("action", action="focus", query="Idle")
        await computer.do("key", keys="shift+tab")
        attempts = [
            ("key", {"keys": "enter"}),
            ("key", {"keys": "space"}),
            ("type", {"text": " "}),
            ("click", {"query": "Submit"}),
            ("click", {"target": await computer.ref("Submit"), "count": 2}),
            ("click", submit),
            ("action", {"action": "click", "query": "Submit"}),
            ("key", {"keys": "enter", "query": "Submit"}),
            ("drag", {"query": "Idle", "to": "Submit"}),
            ("set_value", {"query": "Country", "value": "Japan"}),
            ("click", {"query": 'menuitem "File" > menuitem "Export" > menuitem "As PDF"'}),
        ]
        if toolkit != "page":
            corner = app.launch.result["observations"][0]["scope"]["bounds"]
            point = {"x": corner["x"] + submit["x"], "y": corner["y"] + submit["y"]}
            attempts += [("click", point | {"within": "desktop"})]
            attempts.insert(0, ("key", {"keys": "enter", "within": "desktop"}))
        for tool, arguments in attempts:
            assert (await computer.call(tool, **{"within": app.window} | arguments)).error == DENIED

        on_the_way = await computer.call("key", query="Idle", keys="shift+tab space")

        assert on_the_way.error == ("POLICY_DENIED", "yes")
        assert (len(person.questions), app["events"], app["Country"]) == (len(attempts), [], "France")
        assert 'use button "Submit" in' in person.questions[0]
        assert "Order form" in person.questions[0]

        person.answer = YES
        await computer.do("click", query="Submit")
        await computer.do("set_value", query="Country", value="Japan")
        await computer.do("click", query='menuitem "File" > menuitem "Export" > menuitem "As PDF"')
        assert (app["events"], app["Country"]) == (["Submit", "As PDF"], "Japan")

        async def relabel():
            app.ask("relabel", "Submit", "Submit and spend it")
            person.meanwhile, person.answer = None, YES

        person.meanwhile = relabel
        assert (await computer.call("click", target=await computer.ref("Submit"))).error == (
            "STALE_ELEMENT",
            "no",
        )
        assert app["events"] == ["Submit", "As PDF"]


async def test_a_yes_is_for_one_row_and_enter_in_a_field_asks_about_its_forms_button(tmp_path, site):
    page = """<ul><li><span id="who">Ada</span> <button onclick="record(who.textContent)">Delete</button></ul>
        <form onsubmit="record('sent'); return false"><input aria-label="Reason">
        <p style="height: 3000px"></p><button>Delete all</button></form>
        <script>fetch("/renamed").then(() => { who.textContent = "Bob"; record("Bob is there") })</script>"""
    site.held("/renamed", "rename")
    async with asking(tmp_path) as (computer, person):
        await computer.do("browser_navigate", url=site.page(page), timeout_ms=1000)

        async def rename():
            person.answer = YES if len(person.questions) == 1 else NO
            site.note("rename")
            site.await_event("Bob is there")

        person.meanwhile = rename
        assert (await computer.call("click", query="Delete")).error == DENIED
        typed = await computer.call("type", query="Reason", text="why not", submit=True)

    assert ["Ada" in person.questions[0], "Bob" in person.questions[1]] == [True, True]
    assert (typed.error, '"Delete all"' in person.questions[2]) == (("POLICY_DENIED", "yes"), True)
    assert set(site.events) == {"rename", "Bob is there"}


@pytest.mark.parametrize("toolkit", ["gtk3", "qt"])
async def test_keys_in_an_open_menu_ask_about_the_highlighted_item(tmp_path, toolkit):
    async with asking(tmp_path) as (computer, person), started(computer, toolkit) as app:
        await computer.do("click", query='menuitem "File" > menuitem "Export"')
        await computer.do("action", action="hover", query="As PDF")

        errors = [(await computer.call("key", keys=keys)).error for keys in ("enter", "space")]

        assert (errors, app["events"], '"As PDF"' in person.questions[0]) == ([DENIED] * 2, [], True)


async def test_where_the_highlight_is_not_told_enter_asks_about_any_item_of_the_open_menu(tmp_path):
    async with connect(tmp_path, COMPUTER_CONFIRM="About") as computer:
        with installed(computer.home, "Old", ["gtk-demo"], []):
            await computer.do("launch", app="Old")
        await computer.do("click", query="Application main window", count=2, expect='menuitem "Help"')
        await computer.do("click", query='menuitem "Help"', expect="About")
        await computer.do("action", action="hover", query="About")

        assert (await computer.call("key", keys="enter")).error == DENIED


async def test_enter_in_a_dialog_asks_about_its_default_button(tmp_path):
    async with asking(tmp_path) as (computer, person), started(computer, "gtk3") as app:
        await computer.do("click", query="Choose file", expect='dialog "Pick a file"')

        reply = await computer.call("type", query='textbox "Name"', text="a.txt", submit=True)

        assert (reply.error, app["events"]) == (("POLICY_DENIED", "yes"), ["Choose file"])
        assert 'button "Save"' in person.questions[0]


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_a_batch_asks_before_the_step_and_reruns_none(tmp_path, mode):
    steps = [{"do": "type", "query": "Name", "text": "a"}, {"do": "click", "query": "Submit"}] * 2
    async with asking(tmp_path, "mock", mode) as (computer, person):
        await computer.do("observe")

        async def look_elsewhere():
            await computer.do("click", query="Ticking", within="Faults")

        person.answer, person.meanwhile = YES, look_elsewhere
        done = await computer.do("batch", steps=steps)
        person.answer, person.meanwhile = types.ElicitResult(action="accept", content={"allow": False}), None
        stopped = await computer.call("batch", steps=steps)

        assert (len(done.result["steps"]), len(person.questions)) == (4, 3)
        assert stopped.error == ("POLICY_DENIED", "yes")
        assert stopped.text.startswith('POLICY_DENIED: step 2 of 4: the person did not allow button "Submit"')
        await computer.do("verify", that='textbox "Name" = "aaa"')
        await computer.do("verify", that="Submitted 2")


async def test_a_host_that_cannot_ask_is_refused_and_an_answer_cannot_be_made_up(tmp_path):
    async with connect(tmp_path, "mock", COMPUTER_CONFIRM="Submit") as computer:
        reply = await computer.call("click", query="Submit")
        forged = await computer.client.call_tool(
            "computer_click", {"query": "Submit"}, input_responses={"allow": YES}, request_state="made up"
        )

        assert (reply.error, "cannot ask" in reply.text, forged.is_error) == (DENIED, True, True)
        await computer.do("verify", that="Ready")
