"""What a session's steps become, and that they run again."""

from pathlib import Path

import pytest
from ruamel.yaml import YAML

from tests.flows.orders import offer, order, ref_of
from tests.harness import connect, launched

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]


@pytest.fixture(scope="module")
async def shared(anyio_backend, tmp_path_factory):
    async with connect(tmp_path_factory.mktemp("home"), COMPUTER_SECRET_PIN="9 8 7 6 5") as computer:
        yield computer


@pytest.fixture
async def computer(shared):
    await shared.do("flow", action="start")
    return shared


async def saved(computer, name, **inputs):
    reply = await computer.do("flow", action="save", name=name, inputs=inputs)
    text = Path(reply.result["flows"][0]["file"]).read_text()
    print(text)
    return YAML(typ="base").load(text), reply


async def test_refs_become_patterns_and_effects_become_conditions_without_what_is_volatile(computer, site):
    inputs = await order(computer, offer(site))
    await computer.do("browser_observe")
    await computer.call("click", query="Nothing")

    flow, _ = await saved(computer, "order", **inputs)

    assert flow == {
        "version": "2",
        "inputs": inputs,
        "steps": [
            {"do": "browser_navigate", "url": site.url, "expect": 'page "Orders"'},
            {
                "do": "set_value",
                "query": 'textbox "Customer"',
                "value": "{{customer}}",
                "expect": 'textbox "Customer" = "{{customer}}"',
            },
            {"do": "set_value", "query": 'combobox "Size"', "value": "{{size}}"},
            {
                "do": "click",
                "query": 'row "Coffee | *" > button "Add"',
                "expect": 'text "Coffee is in the basket"',
            },
            {
                "do": "click",
                "query": 'button "Place order"',
                "expect": 'text "Order * for {{customer}} placed on *"',
            },
        ],
    }
    again = await computer.do(
        "flow", action="run", name="Order.yaml", inputs='{"Customer": 1.10, "size": "Small"}'
    )
    assert (again.effect, site.events[-1]) == ("confirmed", ["1.10", "Small", "Coffee"])
    assert 'flow "order" steps=5 inputs="customer, size"' in (await computer.do("flow", action="list")).lines


async def test_a_mismatch_hands_over_with_what_was_expected_and_what_is_there(computer, site):
    await saved(computer, "renamed", **await order(computer, offer(site)))
    file = computer.home / ".local/share/mcp-computer-use/flows/renamed.yaml"
    file.write_text(f"timeout_ms: 1500\n{file.read_text()}- do: verify\n  that: heading\n")
    offer(site, button="Order now")

    stopped = await computer.call("flow", action="run", name="renamed")

    assert (stopped.error, len(site.events)) == (("ELEMENT_NOT_FOUND", "yes"), 1)
    assert stopped.lines[0].startswith("ELEMENT_NOT_FOUND: step 5 of 6 (line 20): nothing in")
    assert 'note: step 6 would be {"do": "verify", "that": "heading"}' in stopped.lines
    await computer.do("click", target=ref_of(stopped, "button", "Order now"))
    healed, reply = await saved(computer, "renamed", customer="Grace Hopper")
    assert [step.get("query") for step in healed["steps"]][3:] == [
        'row "Coffee | *" > button "Add"',
        'button "Order now"',
    ]
    assert "timeout_ms: 1500" in file.with_name("renamed.yaml.1.old").read_text()
    assert "renamed.yaml.1.old" in reply.text


async def test_no_secret_or_password_is_saved_and_braces_stay_text(computer, site):
    form = """<input aria-label="Pin" id="a"><input aria-label="Word" type="password" id="b">
    <input aria-label="Note" id="c"><button onclick="record([a.value, b.value, c.value]); o.textContent =
    `Sent ${a.value} and ${b.value}`">Go</button><p id="o"></p>"""
    await computer.do("browser_navigate", url=site.page(form))
    for name, value in {"Pin": "{{secret:PIN}}", "Word": "hunter two", "Note": "{{name}} {{{{ x"}.items():
        await computer.do("set_value", query=name, value=value)
    await computer.do("click", query="Go")

    flow, reply = await saved(computer, "login")
    assert [step["value"] for step in flow["steps"][1:3]] == ["{{secret:PIN}}", "{{secret:PASSWORD}}"]
    assert ("hunter" in str(flow), "9 8 7" in str(flow), "secret set PASSWORD" in reply.text) == (
        False,
        False,
        True,
    )
    refused = await computer.call("flow", action="run", name="login")
    assert (refused.error, len(site.events)) == (("INVALID_ARGUMENT", "no"), 1)

    flow, _ = await saved(computer, "login", word="hunter two")
    await computer.do("flow", action="run", name="login", inputs={"word": "other"})
    assert (flow["inputs"], "hunter" in str(flow)) == ({"word": ""}, False)
    assert site.events[1] == ["9 8 7 6 5", "other", "{{name}} {{{{ x"]


async def test_a_star_in_an_input_picks_no_other_row(computer, site):
    links = "".join(
        f'<button onclick="record(this.textContent)">{name}</button>' for name in ["Ada", "A*", "Bob"]
    )
    page = await computer.do("browser_navigate", url=site.page(links))
    await computer.do("click", target=ref_of(page, "button", "Ada"))
    await saved(computer, "pick", who="Ada")
    file = computer.home / ".local/share/mcp-computer-use/flows/pick.yaml"
    file.write_text(f"timeout_ms: 300\n{file.read_text()}")

    await computer.do("flow", action="run", name="pick", inputs={"who": "A*"})
    missed = await computer.call("flow", action="run", name="pick", inputs={"who": "B*"})

    assert (missed.error[0], site.events) == ("ELEMENT_NOT_FOUND", ["Ada", "A*"])


async def test_a_point_of_a_picture_is_fragile_unless_it_hit_a_control_and_so_are_twins(computer, site):
    html = """<body style="margin: 0"><canvas width="400" height="200" style="display: block"
    onclick="record([event.x, event.y])"></canvas><button style="width: 400px; height: 100px">Wide</button>
    <button>Twin</button><button>Twin</button>"""
    page = await computer.do("browser_navigate", url=site.page(html))
    await computer.do("screenshot", max_side=640)
    await computer.do("click", x=50, y=40)
    await computer.do("click", x=50, y=120)
    await computer.do("click", target=ref_of(page, "button", "Twin"))

    flow, reply = await saved(computer, "points")
    stopped = await computer.call("flow", action="run", name="points")

    (x, y), again = site.events
    assert flow["steps"][1] == {"do": "click", "x": str(x), "y": str(y), "fragile": "true"}
    assert flow["steps"][2:] == [
        {"do": "click", "query": 'button "Wide"'},
        {"do": "click", "query": 'button "Twin"', "fragile": "true"},
    ]
    assert (x >= 100, again, stopped.error[0], "fragile=2" in reply.text) == (
        True,
        [x, y],
        "AMBIGUOUS_TARGET",
        True,
    )


async def test_a_desktop_task_with_menus_a_dialog_and_a_page_between_runs_again(computer, site):
    async with launched(computer, "gtk3") as app:
        await computer.do("flow", action="start")
        await computer.do("click", target=await computer.ref('checkbox "Subscribe"'))
        await computer.do("browser_navigate", url=site.page("<title>Elsewhere</title>"))
        await computer.do("click", target=await computer.ref('menuitem "As PDF"', within=app.window))
        asked = await computer.do("click", target=await computer.ref("Ask"))
        await computer.do("click", target=ref_of(asked, "button", "Save"))
        await computer.do("click", target=await computer.ref("Later"))
        await computer.do("wait", until=f'{app.window} > text "Arrived"')
        await computer.do("click", target=await computer.ref('tab "Items"'))
        await computer.do("click", target=await computer.ref("Item 60"))
        flow, _ = await saved(computer, "form")
        events = app["events"]

    async with launched(computer, "gtk3") as app:
        await computer.do("flow", action="run", name="form")
        assert (app["events"], app["Subscribe"]) == (events, True)
    assert [(step.get("within"), step.get("query"), step.get("expect")) for step in flow["steps"][:5]] == [
        ("Gtk_app.py", 'checkbox "Subscribe"', 'checkbox "Subscribe" checked'),
        (None, None, 'page "Elsewhere"'),
        ("Gtk_app.py", 'menuitem "File" > menuitem "Export" > menuitem "As PDF"', None),
        (None, 'button "Ask"', 'dialog "Question"'),
        (None, 'button "Save"', 'dialog "Question" gone'),
    ]


async def test_another_name_takes_the_steps_since_the_last_save_and_wrong_inputs_lose_nothing(mock):
    assert (await mock.call("flow", action="save", name="none")).error == ("INVALID_ARGUMENT", "no")
    await mock.do("set_value", query="Name", value="Ada")
    for arguments, cause in [
        ({"name": "../up"}, "letters, digits"),
        ({"name": "first", "inputs": {"who": "Bob"}}, 'the input "who"'),
        ({"name": "first", "inputs": {"a": "Ada", "b": "Ada"}}, "same name or value"),
    ]:
        assert cause in (await mock.call("flow", action="save", **arguments)).text
    await saved(mock, "first")
    await mock.call("click", query="Submit", expect="Never", timeout_ms=0)
    await mock.do("click", query="Submit")

    longer, reply = await saved(mock, "first")
    await mock.do("set_value", query="Name", value="Bob")
    second, _ = await saved(mock, "second")

    assert (len(longer["steps"]), [step["value"] for step in second["steps"]]) == (2, ["Bob"])
    assert "cancelled after they were sent: click after step 1" in reply.text


async def test_a_step_within_an_element_stays_there_and_a_row_is_not_known_by_its_number(computer, site):
    rows = "".join(
        f"<tr><td>{number}<td>{name}<td>Paid<td><input aria-label=Note>"
        for number, name in enumerate(["Ada", "Bob"], 1)
    )
    await computer.do("browser_navigate", url=site.page(f"<table>{rows}</table>"))
    row, note = [await computer.ref(query) for query in ('row "*Bob*"', 'row "*Bob*" > textbox')]
    await computer.do("verify", that='cell "Paid"', within=row)
    await computer.do("verify", that='textbox = ""', within=note)
    await computer.do("key", keys="a", within=note)

    flow, _ = await saved(computer, "within")

    assert [step.get("that") or step["query"] for step in flow["steps"][1:]] == [
        'row "2 | Bob | *" > cell "Paid"',
        'row "2 | Bob | *" > textbox "Note" = ""',
        'row "2 | Bob | *" > textbox "Note"',
    ]


async def test_a_secret_that_is_an_address_is_not_saved(tmp_path, site):
    hook = site.page("<h1>Hook</h1>", "/hooks/opensesame")
    async with connect(tmp_path, "mock", COMPUTER_SECRET_HOOK=hook) as computer:
        await computer.do("browser_navigate", url=hook)

        reply = await computer.call("flow", action="save", name="hook")

    assert (reply.error, "address holds a secret" in reply.text) == (("INVALID_ARGUMENT", "no"), True)
    assert list(tmp_path.rglob("*.yaml")) == []
