"""Dialogs that the browser draws, uploads and downloads."""

from pathlib import Path

import pytest

from tests.harness import PATIENCE_MS

pytestmark = pytest.mark.anyio

REPORT_FILES = """onchange="Promise.all([...files].map((file) => file.text()))
  .then((texts) => { record(texts); this.after('Got it') })" """


@pytest.mark.parametrize(
    ("script", "steps", "answer"),
    [
        ("alert('Sure?') ?? 'seen'", [{"do": "click", "query": "OK"}], "seen"),
        ("confirm('Sure?')", [{"do": "click", "query": "OK"}], True),
        ("confirm('Sure?')", [{"do": "key", "keys": "escape"}], False),
        ("prompt('Sure?', 'old')", [{"do": "click", "query": "Cancel"}], None),
        ("prompt('Sure?', 'old')", [{"do": "type", "text": "néw", "submit": True}], "néw"),
    ],
)
async def test_a_prompt_is_shown_as_a_dialog_and_answered(browser, site, visit, script, steps, answer):
    await visit(f"""<button onclick="record({script}); this.after('Done')">Ask</button>""")

    opened = await browser.call("click", query="Ask")
    behind = await browser.call("click", query="Ask")
    answered = await browser.do("batch", steps=steps)

    assert (opened.effect, opened.lines[2]) == ("changed", '+   text "Sure?"')
    assert behind.error == ("NOT_ACTIONABLE", "no")
    assert '+ text "Done"' in answered.lines
    assert site.events == [answer]


async def test_one_prompts_button_does_not_answer_the_next(browser, site, visit):
    await visit("""<script>record([confirm("Save?"), confirm("Erase all?")])</script>""", expect="Save?")
    ok = await browser.ref("OK")
    await browser.do("click", target=ok, expect="Erase all?")

    assert (await browser.call("click", target=ok)).error == ("STALE_ELEMENT", "no")
    await browser.do("click", query="Cancel")
    assert site.events == [[True, False]]


async def test_nothing_is_confirmed_about_the_page_behind_a_prompt(browser, visit):
    await visit("""<p id="said">Fine</p><button onclick="said.remove(); alert('Broken')">Go</button>""")
    await browser.do("click", query="Go")

    for condition in ("Fine", 'text "Error" gone'):
        assert (await browser.call("verify", that=condition)).error == ("CONDITION_FAILED", "no")


@pytest.mark.parametrize(
    ("answer", "expect", "effect"),
    [
        ("Cancel", 'text "Bob" gone', "changed"),
        ("Cancel", "Ada", "changed"),
        ("OK", 'text "Ada" gone', "confirmed"),
    ],
)
async def test_an_answer_is_confirmed_only_by_what_was_false_behind_the_prompt(
    browser, visit, answer, expect, effect
):
    await visit("""<p id="row">Ada</p><button onclick="confirm('Sure?') && row.remove()">Delete</button>""")
    await browser.do("click", query="Delete")

    reply = await browser.call("click", query=answer, expect=expect)

    assert reply.effect == effect


@pytest.mark.parametrize("way", ["navigate", "close"])
async def test_a_page_with_unsaved_work_asks_before_it_is_left(browser, site, visit, way):
    await visit(
        '<input aria-label="Draft"><script>onbeforeunload = (event) => event.preventDefault()</script>'
    )
    await browser.do("type", query="Draft", text="x")
    leave = {"do": "browser_navigate", "url": site.page("Elsewhere", "/next")}
    leave = leave if way == "navigate" else {"do": "action", "action": "close"}

    asked = await browser.do("batch", steps=[leave])
    await browser.do("click", query="Stay")
    kept = await browser.find("Draft")
    await browser.do("batch", steps=[leave])
    left = await browser.call("click", query="Leave", expect='textbox "Draft" gone')

    assert (asked.effect, kept["value"], left.effect) == ("changed", "x", "confirmed")
    assert 'dialog "Leave the page?"' in asked.text


async def test_files_are_uploaded_from_the_allowed_folders_only(browser, site, visit, tmp_path):
    for folder, name in [(browser.home, "a é.txt"), (browser.home, "b.txt"), (tmp_path, "secret.txt")]:
        (folder / name).write_text(name)
    await visit(f'<label>Files <input type="file" multiple {REPORT_FILES}></label>')

    outside = await browser.call("set_value", query="Files", value=str(tmp_path / "secret.txt"))
    missing = await browser.call("set_value", query="Files", value="nothing.txt")
    reply = await browser.call("set_value", query="Files", value="a é.txt\r\nb.txt\n", expect="Got it")

    assert (outside.error, missing.error) == (("POLICY_DENIED", "no"), ("INVALID_ARGUMENT", "no"))
    assert (reply.effect, site.events) == ("confirmed", [["a é.txt", "b.txt"]])


async def test_a_file_chooser_is_a_dialog(browser, site, visit):
    (browser.home / "c.txt").write_text("chosen")
    await visit(
        f'<button onclick="pick.click()">Attach</button><input id="pick" type="file" hidden {REPORT_FILES}>'
    )

    await browser.do("click", query="Attach", expect='dialog "Choose a file"')
    await browser.do("set_value", query="File name", value="/etc/passwd")
    refused = await browser.call("click", query="Open")
    await browser.do("set_value", query="File name", value="c.txt")
    await browser.do("click", query="Open", expect="Got it")

    assert (refused.error, site.events) == (("POLICY_DENIED", "no"), [["chosen"]])


@pytest.mark.heavy
async def test_an_upload_button_that_opens_a_menu_takes_its_item_for_a_file(browser, site, visit):
    (browser.home / "d.txt").write_text("chosen")
    await visit(f"""<button aria-haspopup=menu onclick="list.hidden = false">Upload</button>
    <div id=list role=menu hidden style="position: absolute" onclick="hidden = true">
    <p role=menuitem onclick="record('wrong')">Upload folder
    <p role=menuitem onclick="record('wrong')">New file
    <p role=menuitem onclick="pick.click()">Upload file…</div><input id=pick type=file hidden {REPORT_FILES}>
    <button>Help</button>""")

    await browser.do("set_value", query="Upload", value=str(browser.home / "d.txt"), expect="Got it")

    assert site.events == [["chosen"]]


@pytest.mark.parametrize("link", ["", "download", 'target="_blank"', None])
async def test_a_download_is_saved_and_overwrites_nothing(browser, site, visit, link):
    disposition = 'attachment; filename="../../report.csv"'
    site.routes["/file"] = lambda request: request.answer(
        f"{len(site.requests)}", Content_Disposition=disposition
    )
    await visit(f'<a href="/file" {link}>Export</a>')
    step = (
        {"do": "browser_navigate", "url": f"{site.url}/file"}
        if link is None
        else {"do": "click", "query": "Export"}
    )

    replies = [await browser.do("batch", steps=[step | {"timeout_ms": PATIENCE_MS}]) for _ in range(2)]

    first, second = (Path(reply.result["downloads"][0]["path"]) for reply in replies)
    assert first.parent == second.parent == browser.home / "Downloads/mcp-computer-use"
    assert int(first.read_text()) < int(second.read_text())
    assert (replies[1].effect, replies[1].lines[1]) == ("changed", f'download: saved as "{second}"')
    assert (await browser.do("browser_logs", kind="downloads")).lines[-1] == f'saved "{second}"'


async def test_a_local_page_cannot_lead_to_a_file_outside_the_allowed_folders(browser, visit, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("hunter2")
    page = browser.home / "local page.html"
    page.write_text(f'<iframe src="{secret.as_uri()}"></iframe><a href="{secret.as_uri()}">Peek</a>')

    replies = [
        await browser.do("browser_navigate", url=str(page)),
        await browser.call("click", query="Peek"),
        await browser.call("browser_navigate", url=secret.as_uri()),
    ]

    assert [reply.error[0] for reply in replies[1:]] == ["NAVIGATION_FAILED", "POLICY_DENIED"]
    assert not any("hunter2" in reply.text for reply in replies)


async def test_a_download_that_breaks_off_is_told_and_leaves_no_file(browser, site, visit):
    disposition = 'attachment; filename="half.csv"'
    site.routes["/file"] = lambda request: request.answer(
        "half", Content_Disposition=disposition, Content_Length=1000
    )
    await visit('<a href="/file">Export</a>')

    reply = await browser.do("click", query="Export", timeout_ms=PATIENCE_MS)

    assert [download["state"] for download in reply.result["downloads"]] == ["failed"]
    assert list(browser.home.rglob("half*.csv")) == []


async def test_files_are_dropped_on_a_drop_zone_and_on_nothing_else(browser, visit, site):
    for name in ("a.txt", "b.txt"):
        (browser.home / name).write_text(f"in {name}")
    paths = f"{browser.home}/a.txt\n{browser.home}/b.txt"
    await visit("""<p>Plain words</p><div style="padding: 50px" ondragover="event.preventDefault()"
    ondrop="event.preventDefault(); Promise.all([...event.dataTransfer.files].map((file) => file.text()))
      .then((texts) => { record(texts); textContent = 'Got them' })">Drop files here</div>""")

    plain = await browser.call("set_value", query="Plain words", value=paths)
    outside = await browser.call("set_value", query="Drop files here", value="/etc/passwd")
    await browser.do("set_value", query="Drop files here", value=paths, expect="Got them")

    assert (plain.error, outside.error) == (("NOT_ACTIONABLE", "no"), ("POLICY_DENIED", "no"))
    assert site.events == [["in a.txt", "in b.txt"]]


@pytest.mark.heavy
async def test_an_upload_button_that_opens_a_dialog_says_to_go_on_there(browser, visit):
    (browser.home / "d.txt").write_text("chosen")
    await visit("""<button onclick="own.showModal()">Upload</button>
    <dialog id=own aria-label=Sources><button>Camera</button></dialog>""")

    reply = await browser.call("set_value", query="Upload", value=str(browser.home / "d.txt"))

    assert reply.error == ("NOT_ACTIONABLE", "yes")
    assert 'next: it has opened dialog "Sources"; go on there' in reply.lines
