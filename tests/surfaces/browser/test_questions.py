"""What the browser would ask a person: a login, a certificate, a permission, printing and saving."""

import base64
import ssl
import subprocess
from pathlib import Path

import pytest

from tests.harness import connect
from tests.session.policy.test_confirmation import YES, Person
from tests.site.server import Site
from tests.surfaces.browser.pdfs import text_in

pytestmark = pytest.mark.anyio

heavy = pytest.mark.heavy
DENIED = ("POLICY_DENIED", "no")


def guarded(site, path="/staff"):
    def route(request):
        if (
            request.headers["Authorization"]
            == f"Basic {base64.b64encode('zoë:open sesame'.encode()).decode()}"
        ):
            site.note(f"{request.command} by zoë")
            request.answer("<h1>Staff only</h1>")
        else:
            request.answer("<h1>Who are you?</h1>", 401, WWW_Authenticate='Basic realm="Staff"')

    site.routes[path] = route
    return site.url + path


def signing_in(password, **more):
    return [
        {"do": "set_value", "query": "Username", "value": "zoë"},
        {"do": "type", "query": 'textbox "Password"', "text": password, "submit": True, **more},
    ]


async def test_a_login_is_asked_for_again_until_it_is_right(browser, visit, site):
    await visit(f'<a href="{guarded(site)}">Staff</a>')

    asked = await browser.do("click", query="Staff")
    refused = await browser.do("batch", steps=signing_in("wrong guess"))
    entered = await browser.do("batch", steps=signing_in("open sesame", expect="Staff only"))
    reloaded = await browser.do("browser_navigate", url="reload")

    assert f'{site.url} asks for a login to \\"Staff\\".' in asked.text
    assert "That login was refused" in refused.text
    assert ("sesame" in entered.text, "status=" in entered.text, reloaded.effect) == (
        False,
        False,
        "confirmed",
    )
    assert site.events == ["GET by zoë"] * 2


async def test_a_login_that_is_cancelled_shows_the_sites_refusal(browser, visit, site):
    await visit("")
    asked = await browser.do("browser_navigate", url=guarded(site))

    cancelled = await browser.do("click", query="Cancel", expect="Who are you?")

    assert (asked.effect, 'dialog "Sign in" modal' in asked.text) == ("changed", True)
    assert 'status="401"' in cancelled.text


@heavy
@pytest.mark.parametrize(
    "variables", [{"COMPUTER_BROWSER_HEADED": "1"}, {"COMPUTER_ALLOW_ORIGINS": "127.0.0.1,localhost"}]
)
async def test_a_secret_goes_to_a_login_only_of_its_own_origin(tmp_path, site, variables):
    url = guarded(site)
    page = site.page(f'<form method=post action="{url}"><button>Post</button></form>')
    secret = {"COMPUTER_SECRET_STAFF": "open sesame", "COMPUTER_BIND_SECRET_STAFF": site.url}
    async with connect(tmp_path, **secret, **variables) as computer:
        await computer.do("browser_navigate", url=page)
        await computer.do("browser_navigate", url=f"{site.other_url}/staff")
        elsewhere = await computer.call("batch", steps=signing_in("{{secret:STAFF}}")[1:])
        await computer.do("browser_navigate", url=page)
        await computer.do("click", query="Post")
        await computer.do("batch", steps=signing_in("{{secret:STAFF}}", expect="Staff only"))

    assert (elsewhere.error, site.events) == (DENIED, ["POST by zoë"])


@pytest.fixture
def secure(tmp_path):
    """A site whose certificate is self-signed, and is for `localhost` alone."""
    key, certificate = tmp_path / "key", tmp_path / "site.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    names = ["-addext", "subjectAltName=DNS:localhost", "-keyout", key, "-out", certificate]
    subprocess.run([*command.split(), *names], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with Site(tls) as site:
        site.certificate = str(certificate)
        site.page("<h1>Secure</h1>")
        yield site


async def test_a_certificate_error_names_its_cause_and_has_no_way_on(browser, visit, secure):
    opened = await visit(f'<a href="{secure.other_url}">Bank</a><script src="{secure.url}/app.js"></script>')

    replies = [
        await browser.call("click", query="Bank"),
        await browser.call("browser_navigate", url=secure.other_url),
    ]
    await browser.call("type", text="thisisunsafe")
    replies.append(await browser.call("browser_navigate", url=secure.other_url))

    for reply in replies:
        assert reply.error == ("NAVIGATION_FAILED", "yes")
        assert ("self-signed" in reply.text, "COMPUTER_BROWSER_TRUST" in reply.text) == (True, True)
    assert (secure.requests, f"nothing is loaded from {secure.url}" in opened.text) == ([], True)


@heavy
@pytest.mark.parametrize("trusted", ["certificate", "other_url"])
async def test_the_setting_trusts_a_certificate_or_an_origin_and_no_other(tmp_path, secure, trusted):
    async with connect(tmp_path, COMPUTER_BROWSER_TRUST=getattr(secure, trusted)) as computer:
        own = await computer.call("browser_navigate", url=secure.other_url, expect="Secure")
        other = await computer.call("browser_navigate", url=secure.url)

    assert (own.effect, other.error) == ("confirmed", ("NAVIGATION_FAILED", "yes"))


ASKS = """<p id=told></p><script>const tell = (what) => { told.textContent = what; record(what) }</script>
<button onclick="Notification.requestPermission().then(tell)">Alerts</button>
<button onclick="navigator.geolocation.getCurrentPosition(
  (place) => tell(`at ${place.coords.latitude}`), () => tell('refused'))">Near me</button>
<button onclick="navigator.geolocation.watchPosition(
  (place) => tell(`at ${place.coords.latitude}`))">Follow</button>
<button onclick="navigator.mediaDevices.getUserMedia({ video: true, audio: true }).catch((e) => tell(e.name))"
>Call</button>"""


async def test_the_agent_may_allow_notifications_and_only_block_the_rest(browser, visit, site):
    await visit(ASKS)

    await browser.do("click", query="Alerts", expect='text "*wants to show notifications."')
    await browser.do("click", query="Allow", expect="granted")
    for button, wish in {
        "Near me": "know your location",
        "Call": "use your camera and use your microphone",
    }.items():
        await browser.do("click", query=button, expect=f'text "{site.url} wants to {wish}.*"')
        attempts = [await browser.call("click", query="Allow"), await browser.call("key", keys="enter")]
        assert [each.error for each in attempts] == [DENIED] * 2
        await browser.do("click", query="Block")
    await browser.do("wait", until='text "Not*Error"')
    again = await browser.do("click", query="Near me", expect="refused")

    assert ("dialog" in again.text, site.events[:2]) == (False, ["granted", "refused"])


async def test_what_a_page_asks_for_by_itself_is_refused_and_blocks_nothing(browser, visit):
    reply = await visit(
        """<p>Map</p><script>
        navigator.geolocation.getCurrentPosition(() => {}, () => document.body.append("Refused"))</script>""",
        expect='text "*Refused"',
    )

    assert "dialog" not in reply.text


@heavy
async def test_the_persons_yes_or_the_setting_grants_a_location_to_that_origin(tmp_path, site):
    person = Person()
    variables = {
        "COMPUTER_BROWSER_LOCATION": "59.9, 10.7",
        "COMPUTER_BROWSER_PERMISSIONS": f"Location={site.url}",
    }
    async with connect(tmp_path, "private", {"elicitation_callback": person}, **variables) as computer:
        await computer.do("browser_navigate", url=site.page(ASKS))
        await computer.do("click", query="Follow", expect="at 59.9")
        await computer.do("browser_navigate", url=site.other_url)
        await computer.do("click", query="Near me", expect='dialog "Permission"')
        declined = await computer.call("click", query="Allow")
        person.answer = YES
        await computer.do("click", query="Allow", expect="at 59.9")

    assert declined.error == DENIED
    assert f"at {site.other_url}/, which lets it know your location?" in person.questions[1]


PRINTS = {
    "the page": "print()",
    "a part, put back at once": "const all = document.body.innerHTML; document.body.innerHTML = 'Receipt 88';"
    "print(); document.body.innerHTML = all",
    "a frame": "const frame = document.body.appendChild(document.createElement('iframe'));"
    "frame.contentDocument.write('Receipt 88'); frame.contentWindow.print(); frame.remove()",
    "a pop-up that closes": "const own = window.open(); own.document.write('Receipt 88');"
    "own.document.close(); own.print(); own.close()",
}


@pytest.mark.parametrize("what", PRINTS)
async def test_printing_saves_what_the_page_meant_to_print(browser, visit, what):
    await visit(
        f'<title>a/b</title><h1>Receipt 88</h1><p>Advert</p><button onclick="{PRINTS[what]}">Print</button>'
    )

    await browser.do("click", query="Print", expect='dialog "Print"')
    saved = await browser.do("click", query="Save as PDF")

    assert ("Receipt 88" in text_in(saved), "Advert" in text_in(saved)) == (True, what == "the page")
    await browser.do("verify", that='text "Advert"')


@heavy
async def test_printing_holds_nothing_up_in_a_window(tmp_path, site):
    async with connect(tmp_path, COMPUTER_BROWSER_HEADED="1") as computer:
        await computer.do(
            "browser_navigate", url=site.page('<h1>Receipt</h1><button onclick="print()">Print</button>')
        )
        await computer.do("click", query="Print", expect='dialog "Print"')
        await computer.do("click", query="Cancel", expect="dialog gone")
        saved = await computer.do("action", action="print")

    assert (saved.effect, "Receipt" in text_in(saved)) == ("confirmed", True)


@pytest.mark.parametrize(
    "writing",
    ["await file.write('a,b'); await file.close()", "await new Blob(['a,b']).stream().pipeTo(file)"],
)
async def test_a_save_picker_saves_among_the_downloads(browser, visit, site, writing):
    await visit(f"""<button onclick="showSaveFilePicker({{ suggestedName: 'rows.csv' }}).then(
    async (handle) => {{ const file = await handle.createWritable(); {writing} }},
    (error) => record(error.name))">Export""")

    await browser.do("click", query="Export", expect='textbox "File name" = "rows.csv"')
    await browser.do("click", query="Cancel")
    await browser.do("click", query="Export", expect='dialog "Save file"')
    await browser.do("set_value", query="File name", value="../.mine.csv")
    saved = await browser.do("click", query='button "Save"')

    file = Path(saved.result["downloads"][0]["path"])
    assert (file.parent.name, file.name[:5], file.read_bytes()) == ("mcp-computer-use", "_.min", b"a,b")
    assert site.events == ["AbortError"]


async def test_an_open_picker_is_a_file_chooser(browser, visit):
    (file := browser.home / "note.txt").write_text("From the file")
    await visit("""<button onclick="showOpenFilePicker()
    .then(async ([handle]) => textContent = await (await handle.getFile()).text())">Load</button>""")

    await browser.do("click", query="Load", expect='dialog "Choose a file"')
    await browser.do("set_value", query="File name", value=str(file))

    assert (await browser.do("click", query="Open", expect="From the file")).effect == "confirmed"


@pytest.mark.parametrize("script", ["fetch('/staff')", "window.open('/staff')"])
async def test_a_script_and_a_pop_up_are_logged_in_for_too(browser, visit, site, script):
    guarded(site)
    await visit(f'<button onclick="{script}">Staff</button>')

    await browser.do("click", query="Staff", expect='dialog "Sign in"')
    await browser.do("batch", steps=signing_in("open sesame"))

    site.await_event("GET by zoë")


@pytest.mark.heavy
async def test_a_large_upload_does_not_pass_through_us(browser, visit, site):
    with (file := browser.home / "film.bin").open("wb") as stream:
        stream.truncate(450_000_000)
    site.routes["/up"] = lambda request: request.answer(str(len(request.body())))
    await visit("""<input type=file aria-label=Film onchange="fetch('/up', { method: 'POST', body: files[0] })
    .then(async (answer) => document.body.append('Got ' + await answer.text()))">""")

    await browser.do("set_value", query="Film", value=str(file), expect="Got 450000000", timeout_ms=30_000)
