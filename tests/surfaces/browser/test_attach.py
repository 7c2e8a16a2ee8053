"""Joining a Chromium that the test has started, and in which a person is logged in."""

import asyncio
import contextlib
import json
import os
import signal
import subprocess

import httpx2
import pytest
from mcp_computer_use.model.errors import ComputerError
from mcp_computer_use.surfaces.browser.lifecycle.attach import attached
from mcp_computer_use.system.settings import Settings
from playwright._impl.browser_type import BrowserType

from tests.harness import PATIENCE_MS, connect, descendants_of, run, until
from tests.users_desktop import users_desktop

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

ACCOUNT = """<title>Account</title><p>Hello, <b id=who></b></p>
<button onclick="fetch('/order')">Order</button>
<script>who.innerText = document.cookie; record("in")</script>"""
QUIET = [
    *["--no-sandbox", "--no-first-run", "--disable-background-networking", "--disable-component-update"],
    *["--disable-sync", "--password-store=basic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
]


@contextlib.asynccontextmanager
async def users_browser(home, site, *flags, environment=None):
    """Its profile is where the user's would be, unless a flag says otherwise."""
    site.routes["/login"] = lambda request: request.answer("", 302, Set_Cookie="ada", Location="/account")
    site.routes["/order"] = lambda request: (
        site.note(f"order by {request.headers['Cookie']}"),
        request.answer(),
    )
    site.page(ACCOUNT, "/account")
    environment = environment or {"HOME": str(home), "PATH": os.environ["PATH"]}
    command = ["chromium", *QUIET, *flags, f"{site.url}/login"]
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL, process_group=0) as browser:
        try:
            await until(lambda: "in" in site.events)
            yield browser
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(browser.pid, signal.SIGKILL)


@pytest.fixture
async def own(anyio_backend, tmp_path, site):
    folder = tmp_path / ".config/microsoft-edge"
    flags = ["--headless", "--remote-debugging-port=0", f"--user-data-dir={folder}"]
    async with users_browser(tmp_path, site, *flags) as browser:
        browser.folder, browser.port = folder, (folder / "DevToolsActivePort").read_text().split()[0]
        yield browser


def attaching(home, how="1", **variables):
    return connect(home, COMPUTER_TOOL_PROFILE="browser", COMPUTER_BROWSER_ATTACH=how, **variables)


def titles(reply):
    return sorted(page["title"] for page in reply.result["pages"])


async def test_it_acts_in_the_logged_in_tab_and_leaves_the_browser_running(tmp_path, site, own):
    async with attaching(tmp_path) as computer:
        joined = await computer.do("browser_launch", attach=True)
        await computer.do("verify", that='text "Hello, ada"')
        await computer.do("click", query="Order")
        await computer.do("browser_navigate", url=site.page("<title>Other</title>", "/other"))
        left = await computer.do("browser_close")
        await computer.do("browser_launch", attach=True)
    async with attaching(tmp_path, f"localhost:{own.port}") as computer:
        later = await computer.do("browser_launch", attach=True)

    assert (titles(joined), titles(later)) == (["Account"], ["Account", "Other"])
    assert left.text.startswith("confirmed: detach browser")
    assert (site.events, own.poll()) == (["in", "order by ada"], None)
    assert (
        f"attach         127.0.0.1:{own.port}"
        in run(tmp_path, "doctor", COMPUTER_BROWSER_ATTACH="1", COMPUTER_TOOL_PROFILE="browser").stdout
    )


@pytest.mark.parametrize(
    ("variables", "code", "words"),
    [
        ({"how": "0"}, "POLICY_DENIED", "COMPUTER_BROWSER_ATTACH=1"),
        ({"COMPUTER_ALLOW_ORIGINS": "example.test"}, "POLICY_DENIED", "COMPUTER_ALLOW_ORIGINS"),
        ({}, "BROWSER_NOT_RUNNING", "chrome://inspect/#remote-debugging"),
    ],
)
async def test_it_says_why_it_cannot_attach(tmp_path, closed_port, variables, code, words):
    stale = tmp_path / ".config/google-chrome/DevToolsActivePort"
    stale.parent.mkdir(parents=True)
    stale.write_text(f"{closed_port}\n/devtools/browser/old")

    async with attaching(tmp_path, **variables) as computer:
        reply = await computer.call("browser_launch", attach=True)

    assert (reply.error, words in reply.text) == ((code, "no"), True)


async def test_a_sleeping_tab_holds_nothing_up_and_a_browser_that_ends_is_not_replaced(tmp_path, site, own):
    for pid, command in descendants_of(own.pid).items():
        if "--type=renderer" in command:
            os.kill(pid, signal.SIGSTOP)
    async with attaching(tmp_path, str(own.folder)) as computer:
        joined = await computer.do("browser_launch", attach=True)
        os.killpg(own.pid, signal.SIGCONT)

        async def is_listed():
            return "Account" in (await computer.do("browser_pages")).text

        await until(is_listed)
        await computer.do("click", query="Order", within="Account")
        os.killpg(own.pid, signal.SIGKILL)
        own.wait()
        after = await computer.call("browser_navigate", url=f"{site.url}/order")

    assert "asleep" in joined.text
    assert (after.error, site.events) == (("BROWSER_NOT_RUNNING", "no"), ["in", "order by ada"])


@pytest.mark.parametrize("address", ["chrome://version", "file:///etc/passwd"])
async def test_the_browsers_own_pages_and_other_files_stay_closed(tmp_path, site, own, address):
    httpx2.put(f"http://127.0.0.1:{own.port}/json/new?{address}", trust_env=False)
    async with attaching(tmp_path, COMPUTER_ENABLE_EVALUATE="1") as computer:
        await computer.do("browser_launch", attach=True)

        async def has_loaded():
            return address in (await computer.do("browser_pages")).text

        await until(has_loaded)
        pages = (await computer.do("browser_pages")).result["pages"]
        (tab,) = [page["ref"] for page in pages if page["title"] != "Account"]
        calls = {"browser_observe": {}, "read": {}, "screenshot": {}, "key": {"keys": "tab"}}
        calls |= {"browser_evaluate": {"script": "document.body.innerText"}}

        replies = [await computer.call(tool, within=tab, **more) for tool, more in calls.items()]

        assert {reply.error for reply in replies} == {("POLICY_DENIED", "no")}
        assert (
            "Hello, ada"
            in (await computer.do("browser_navigate", url=f"{site.url}/account", within=tab)).text
        )


async def test_with_the_browsers_own_switch_the_person_is_asked_for_each_connection(desktop, site):
    profile = desktop.home / ".config/chromium"
    profile.mkdir(parents=True)
    (profile / "Local State").write_text(
        json.dumps({"devtools": {"remote_debugging": {"user-enabled": True}}})
    )
    readable = desktop.environment | {"ACCESSIBILITY_ENABLED": "1"}
    async with (
        users_browser(desktop.home, site, "--force-renderer-accessibility", environment=readable),
        desktop.connect() as person,
        attaching(desktop.home) as computer,
    ):
        await until((profile / "DevToolsActivePort").exists)
        replies = []
        for button in ("Cancel", "Allow"):
            joining = await computer.begin("browser_launch", attach=True)
            await person.do("wait", until=f'button "{button}"', timeout_ms=10000)
            # Chromium ignores a press for half a second after its dialog appears, and after another press.
            while not joining.done():
                await person.call("click", query=f'button "{button}"')
                await asyncio.wait([joining], timeout=1)
            replies.append(await joining)
        await computer.do("click", query="Order")

    assert (replies[0].error, titles(replies[1])) == (("PERMISSION_DENIED", "no"), ["Account"])
    assert site.events == ["in", "order by ada"]


async def test_an_applications_window_is_a_page_with_its_own_files_and_no_others(tmp_path, closed_port):
    (folder := tmp_path / "app").mkdir()
    (tmp_path / "private.html").write_text("Private")
    (folder / "next.html").write_text("<a href=../private.html>Out</a>")
    (folder / "index.html").write_text("<title>Notes</title><a href=next.html>Next</a>")
    (home := tmp_path / "home").mkdir()
    flags = [
        "--remote-debugging-port=0",
        f"--user-data-dir={tmp_path}/data",
        f"--app={folder.as_uri()}/index.html",
    ]
    async with users_desktop(home) as desktop:
        with subprocess.Popen(["chromium", *QUIET, *flags], env=desktop.environment, process_group=0) as app:
            try:
                async with desktop.connect() as person:
                    await person.do("wait", until='window "Notes"', within="desktop", timeout_ms=PATIENCE_MS)
                port = int((tmp_path / "data/DevToolsActivePort").read_text().split()[0])
                async with attaching(home, f"{closed_port}, {port}") as computer:
                    other = await computer.call("browser_launch", attach=True, port=port + 1)
                    await computer.do("browser_launch", attach=True, port=port)
                    await computer.do("click", query="Next", expect="Out")
                    out = await computer.call("click", query="Out")
            finally:
                os.killpg(app.pid, signal.SIGKILL)

    assert (other.error, out.error) == (("POLICY_DENIED", "no"), ("POLICY_DENIED", "yes"))


async def test_a_playwright_that_has_changed_its_private_part_is_named(monkeypatch):
    monkeypatch.delattr(BrowserType, "connect_over_cdp")

    with pytest.raises(ComputerError, match="attach does not work with Playwright 1"):
        await attached(Settings(browser_attach="9"), 1, None)
