"""One clipboard for the tool, for pages and for the desktop."""

import pytest

from tests.harness import connect

pytestmark = pytest.mark.anyio

PAGE = """<input aria-label=Note value=old><p id=told></p>
<button onclick="navigator.clipboard.writeText('KEY-123').then(() => told.textContent = 'Copied')"
>Copy</button>
<button onclick="navigator.clipboard.readText().then((text) => told.textContent = text)">Paste</button>"""


async def test_the_tool_and_a_page_share_it_in_the_browser_profile(browser, visit):
    await visit(PAGE)

    await browser.do("clipboard", text="Zoë 🙂")
    await browser.do("key", query="Note", keys="mod+a mod+v", expect='textbox = "Zoë 🙂"')
    await browser.do("click", query="Copy", expect="Copied")
    copied = await browser.do("clipboard")
    await browser.do("key", query="Note", keys="mod+a mod+x")
    cut = await browser.do("clipboard")
    await browser.do("clipboard", text="For the page")
    await browser.do("click", query="Paste", expect='text "*wants to read the clipboard."')
    await browser.do("click", query="Allow", expect="For the page")

    assert (copied.result["clipboard"], cut.result["clipboard"]) == ("KEY-123", "Zoë 🙂")


async def test_a_page_cannot_fill_it_by_itself(browser, visit):
    await browser.do("clipboard", text="mine")

    await visit("""<script>console.debug("computer-use-question", '{"kind": "copied"}')</script>Hello""")

    assert (await browser.do("clipboard")).result["clipboard"] == "mine"


@pytest.mark.heavy
async def test_a_headless_page_and_an_editor_paste_what_the_other_has_copied(tmp_path, site):
    async with connect(tmp_path) as computer:
        await computer.do("browser_navigate", url=site.page(PAGE))
        await computer.do("click", query="Copy", expect="Copied")
        await computer.do("launch", app="Mousepad")
        await computer.do("key", keys="ctrl+v", expect='textbox = "KEY-123"')
        await computer.do("key", keys="4 ctrl+a ctrl+c")
        await computer.do("key", within="page_1", query="Note", keys="ctrl+a ctrl+v")

        assert (await computer.find("Note", within="page_1"))["value"] == "KEY-1234"


@pytest.mark.heavy
async def test_a_page_reads_the_users_own_only_with_their_yes(desktop, site):
    async with desktop.connect() as computer:
        await computer.do("browser_navigate", url=site.page(PAGE))
        await computer.do("click", query="Paste", expect='dialog "Permission"')

        assert (await computer.call("click", query="Allow")).error == ("POLICY_DENIED", "no")
