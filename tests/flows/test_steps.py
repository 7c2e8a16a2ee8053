"""Conditions, repeats and reads in a flow, and recordings that hold for other rows."""

import pytest

from tests.flows.office import PASSWORD, Office, sign_in
from tests.flows.test_recording import saved
from tests.harness import connect

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

INBOX = """<title>Inbox</title><ul>%s</ul><p id=left></p><input aria-label=Note onchange="record(value)">
<script>
for (const button of document.querySelectorAll("li button")) button.onclick = () => {
  record(button.parentNode.firstChild.textContent);
  button.parentNode.remove();
  left.textContent = `${document.querySelectorAll("li").length} left`;
};
</script>""" % "".join(  # noqa: UP031 - it is full of braces
    f"<li aria-label='{name}'><h3>{name}</h3> {tags} <button>Done</button>"
    for name, tags in [("A*", "<a href=#>x</a> <a href=#>y</a>"), ("{{secret:OFFICE}}", ""), ("Abe", "")]
)
NAMES = ["A*", "{{secret:OFFICE}}", "Abe"]


@pytest.fixture(scope="module")
async def shared(anyio_backend, tmp_path_factory):
    async with connect(tmp_path_factory.mktemp("home"), "mock", COMPUTER_SECRET_OFFICE=PASSWORD) as computer:
        yield computer


@pytest.fixture
async def computer(shared):
    await shared.do("flow", action="start")
    return shared


async def run(computer, url, steps):
    (folder := computer.home / ".local/share/mcp-computer-use/flows").mkdir(parents=True, exist_ok=True)
    head = f"version: 2\ntimeout_ms: 5000\nsteps:\n- do: browser_navigate\n  url: {url}\n"
    (folder / "own.yaml").write_text(head + steps)
    return await computer.call("flow", action="run", name="own")


async def test_steps_are_skipped_and_repeated_over_matches_whose_texts_stay_text(computer, site):
    reply = await run(
        computer,
        site.page(INBOX),
        """
- {do: click, query: Accept, optional: true, timeout_ms: 0}
- if: page "Outbox"
  steps:
  - {do: click, query: Never}
- repeat: 5
  each: heading
  as: name
  if: page "Inbox"
  steps:
  - {do: click, query: 'listitem "{{name}}" > button'}
  - {do: read, query: '"* left"', as: '{{left}} left'}
  - {do: set_value, query: Note, value: '{{name}}:{{left}}'}
""",
    )

    assert site.events == [
        text for left, name in zip("210", NAMES, strict=True) for text in (name, f"{name}:{left}")
    ]
    assert reply.result["data"] == [
        {"name": name, "left": left} for left, name in zip("210", NAMES, strict=True)
    ]


@pytest.mark.parametrize(("most", "error"), [(3, None), (2, "LIMIT_EXCEEDED")])
async def test_a_repeat_ends_at_its_condition_and_fails_at_its_bound(computer, site, most, error):
    page = site.page(
        """<button onclick="record(++n); if (n == 3) this.remove()">More</button><script>n = 0</script>"""
    )

    reply = await run(
        computer, page, f"- repeat: {most}\n  until: button gone\n  steps:\n  - {{do: click, query: More}}"
    )

    assert (site.events, reply.error[0] if reply.is_error else None) == ([1, 2, 3][:most], error)


async def test_all_matches_are_read_by_columns(computer, site):
    await computer.do("browser_navigate", url=site.page(INBOX))

    plain = await computer.do("read", query="listitem > button", all=True)
    split = await computer.do("read", query="listitem", columns={"name": "heading", "tags": "all link"})

    assert plain.result["content"]["text"] == "Done\nDone\nDone"
    assert split.result["content"]["text"] == "name\ttags\nA*\tx, y\n{{secret:OFFICE}}\t\nAbe\t"


@pytest.mark.parametrize(
    ("onclick", "rows"),
    [
        ("list.insertAdjacentHTML('beforeend', `<li>${++n}`); disabled = n == 3", "123"),
        ("list.innerHTML = `<li>${(n = n % 3 + 1)}`", "123"),
        ("", None),
    ],
)
async def test_paging_takes_each_row_once_or_fails(computer, site, onclick, rows):
    page = site.page(f'<ul id=list><li>1</ul><button onclick="{onclick}">More</button><script>n = 1</script>')

    reply = await run(computer, page, "- {do: read, query: list, next: More}")

    assert ("".join(own["column 1"] for own in reply.result["data"]) if not reply.is_error else None) == rows


async def test_a_recording_keeps_nothing_of_its_own_record_and_goes_to_the_last_page(computer, site):
    office = Office(site)
    office.tickets += [(f"Ticket {letter}", "Bug", False) for letter in "abc"]
    await sign_in(computer, office)
    await computer.do("set_value", query='textbox "Customer"', value="Grace")
    await computer.do("click", query="Find")
    await computer.do("verify", that='cell "Oslo"')
    await computer.do("click", target=await computer.ref("Call"))
    await computer.do("browser_navigate", url=f"{site.url}/list")
    await computer.do("read", query="table")
    await computer.do("click", query="Next")
    await computer.do("read", query="table")

    flow, reply = await saved(computer, "call", who="Grace")
    office.end_sessions()
    office.tickets += [("d", "Bug", False), ("e", "Bug", False)]
    again = await computer.do("flow", action="run", name="call", inputs={"who": "Bob"})

    assert (len(flow["setup"]), "Oslo" in str(flow), 'no longer checks cell "Oslo"' in reply.text) == (
        3,
        False,
        True,
    )
    assert flow["steps"][1]["expect"] == 'page "{{who}} * - Office"'
    assert site.events == ["Grace", "Bob"]
    assert again.result["data"] == [
        {"No.": str(at), "Subject": own[0]} for at, own in enumerate(office.tickets, 1)
    ]


async def test_numbered_pages_are_all_read_and_a_checkbox_is_named_by_its_state(computer, site):
    links = "".join(f"<a href=/{number}>{number}</a> " for number in (1, 2, 3))
    for number in (1, 2, 3):
        rows = f"<tr><th>Id<th>Name<tr><td><a href=/elsewhere>{number + 1}</a><td>Row {number}"
        site.page(
            f"<input type=checkbox aria-label=Paid><table>{rows}</table><p class=pager>{links}", f"/{number}"
        )
    await computer.do("browser_navigate", url=f"{site.url}/1")
    await computer.do("read", query="table")
    await computer.do(
        "click", target=(await computer.do("resolve", query='link "2"')).result["matches"]["exact"][-1]["ref"]
    )
    await computer.do("read", query="table")
    await computer.do("read", query="checkbox")
    await computer.do("flow", action="save", name="pages", outputs={"paid": "false"})

    data = (await computer.do("flow", action="run", name="pages")).result["data"]

    assert [(own["Name"], own["paid"]) for own in data] == [(f"Row {at}", "false") for at in (1, 2, 3)]


async def test_a_lists_only_card_is_an_item_as_several_are(computer, site):
    card = "<div class=flex-list><div class=flex-item><a href=/a>Toner</a> by <a href=/b>Ada</a></div></div>"
    await computer.do("browser_navigate", url=site.page(card))

    assert (await computer.do("read", query="listitem", all=True)).lines[-1] == "Toner by Ada"


async def test_a_cookie_banner_is_optional(computer, site):
    await computer.do(
        "browser_navigate", url=site.page("<p>We use cookies <button onclick=parentNode.remove()>OK</button>")
    )
    await computer.do("click", query="OK")

    assert (await saved(computer, "banner"))[0]["steps"][1]["optional"] == "true"
