"""Starting and ending the browser, its profiles and its settings."""

import asyncio
import base64
import contextlib
import json
import os
import re
import signal

import pytest

from tests.harness import await_exit, connect, descendants_of, pid_of, run, sweep, until

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

GO = """<button onclick="record('go')">Go</button>"""
PROFILES = ".local/share/mcp-computer-use/profiles"


def started_by(home):
    """The command line of each process below the server. The browser overwrites its environment."""
    return descendants_of(pid_of("mcp-computer-use", home))


def part_of_browser(home, part):
    fits = {
        "driver": lambda command: "run-driver" in command,
        "browser": lambda command: "--remote-debugging-pipe" in command and "--type=" not in command,
        "tab": lambda command: "--type=renderer" in command,
    }[part]
    return [pid for pid, command in started_by(home).items() if fits(command)]


@pytest.mark.parametrize("part", ["tab", "browser", "driver"])
async def test_a_death_is_a_clear_error_the_next_call_works_and_old_refs_are_stale(tmp_path, site, part):
    spinner = """<button onclick="record('spin'); for (;;);">Spin</button>"""
    async with connect(tmp_path, COMPUTER_TOOL_PROFILE="browser") as computer:
        await computer.do("browser_navigate", url=site.page(GO + spinner))
        old = await computer.ref("Go")
        click = asyncio.ensure_future(computer.call("click", query="Spin"))
        await asyncio.to_thread(site.await_event, "spin")

        for pid in part_of_browser(tmp_path, part):
            os.kill(pid, signal.SIGKILL)

        assert (await click).error in [("PAGE_NOT_FOUND", "yes"), ("BROWSER_NOT_RUNNING", "yes")]
        assert (await computer.call("browser_navigate", url=site.url)).effect == "confirmed"
        assert (await computer.call("click", target=old)).error == ("STALE_ELEMENT", "no")
        await computer.do("click", query="Go")
        assert site.events == ["spin", "go"]


@pytest.mark.parametrize("killed", [False, True], ids=["stdin closes", "SIGKILL"])
async def test_nothing_is_left_when_the_server_ends(tmp_path, tmp_path_factory, site, killed):
    # Short, since the browser makes a socket in it.
    temporary = tmp_path_factory.mktemp("t")
    async with connect(tmp_path, TMPDIR=str(temporary)) as computer:
        await computer.do("browser_navigate", url=site.page(GO))
        processes = started_by(tmp_path)
        assert list(temporary.iterdir())
        if killed:
            os.kill(pid_of("mcp-computer-use", tmp_path), signal.SIGKILL)

    for pid in processes:
        await_exit(pid)
    assert list(temporary.iterdir()) == []


async def test_closing_ends_our_browser_and_no_other(browser, visit, site, tmp_path):
    await visit(GO)
    async with connect(tmp_path) as computer:
        before = await computer.call("browser_observe")
        await computer.do("browser_navigate", url=site.url)
        processes = started_by(tmp_path)

        assert (await computer.call("browser_close")).effect == "confirmed"

        for pid in processes:
            await_exit(pid)
        assert before.error == (await computer.call("browser_observe")).error == ("BROWSER_NOT_RUNNING", "no")
    await browser.do("click", query="Go")
    assert site.events == ["go"]


@pytest.mark.parametrize("headed", [False, True], ids=["headless", "headed"])
async def test_a_login_outlives_closing_the_last_page(tmp_path, site, headed):
    login = site.page("Welcome", "/login", Set_Cookie="user=ada")
    check = site.page("<script>record(document.cookie)</script>Account")
    async with connect(tmp_path) as computer:
        await computer.do("browser_launch", headed=headed)
        await computer.do("browser_navigate", url=login)
        await computer.do("action", action="close", within="page_1")
        assert not (await computer.do("browser_pages")).result["pages"]

        await computer.do("browser_navigate", url=check)

        assert [page["ref"] for page in (await computer.do("browser_pages")).result["pages"]] == ["page_2"]
    assert site.events == ["user=ada"]


@pytest.mark.release
async def test_a_named_profile_keeps_a_login(tmp_path, site):
    login = site.page("<script>localStorage.theme = 'dark'</script>Welcome", "/login", Set_Cookie="user=ada")
    check = site.page("<script>record([document.cookie, localStorage.theme])</script>Account")
    async with connect(tmp_path) as first:
        await first.do("browser_launch", profile="Work")
        await first.do("browser_navigate", url=login)
        await first.do("action", action="close")

    async with connect(tmp_path) as later:
        await later.do("browser_launch", profile=" work ")
        await later.do("browser_navigate", url=check)
        await later.do("browser_close")
        await later.do("browser_navigate", url=check)

    assert site.events == [["user=ada", "dark"], ["", None]]
    assert (tmp_path / PROFILES / "work").stat().st_mode & 0o777 == 0o700


@pytest.mark.parametrize("end", sweep("everything", "tab", "browser", "server", "script", "person"))
async def test_a_profile_keeps_its_logins_and_logouts_however_it_ends(tmp_path, site, end):
    cookies = "document.cookie = 'user=ada'; document.cookie = 'kept=1; max-age=999';"
    leaving = f"{cookies} document.cookie = 'old=; max-age=0';" + "window.close()" * (end == "script")
    site.page(f'<title>Login</title><button onclick="{leaving}">Log in</button>', "/login")
    start = site.page("""<button onclick="window.open('/login')">Open</button>""", Set_Cookie="old=1")
    check = site.page("<script>record(document.cookie.split('; ').sort())</script>Account", "/check")
    async with connect(tmp_path) as computer:
        await computer.do("browser_launch", profile="work", headed=end == "person")
        await computer.do("browser_navigate", url=start)
        if end == "script":
            await computer.do("click", query="Open")
            await computer.do("action", action="close", within="page_1")
        else:
            await computer.do("browser_navigate", url=f"{site.url}/login")
        await computer.do("click", query="Log in", within="Login")

        server, processes = [pid_of("mcp-computer-use", tmp_path)], list(started_by(tmp_path))
        if end == "person":
            (window,) = (await computer.do("windows")).result["windows"]
            ending = part_of_browser(tmp_path, "browser")
            await computer.do("action", action="close", within=window["ref"])
        elif end == "script":
            ending = []
        else:
            whole = {"server": server, "everything": server + processes}
            ending = whole.get(end) or part_of_browser(tmp_path, end)
            for pid in ending:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
        for pid in processes if end == "server" else ending:
            await_exit(pid)
        if end not in ("server", "everything"):
            await until(lambda: has_no_page(computer))
            await computer.do("browser_navigate", url=check)
            assert site.events == [["kept=1", "user=ada"]]

    async with connect(tmp_path) as later:
        await later.do("browser_launch", profile="work")
        await later.do("browser_navigate", url=f"{check}?later")

    assert (site.events[-1], "GET /check?later" in site.requests) == (["kept=1", "user=ada"], True)


async def has_no_page(computer):
    return not (await computer.do("browser_pages")).result.get("pages")


async def test_a_profile_that_an_earlier_version_stored_opens_and_becomes_private(tmp_path, site):
    cookie = {"name": "user", "value": "ada", "domain": "127.0.0.1", "path": "/", "expires": -1}
    cookie |= {"httpOnly": False, "secure": False, "sameSite": "Lax"}
    record = tmp_path / PROFILES / "work/profile.json"
    record.parent.mkdir(parents=True)
    record.write_text(json.dumps({"version": 1, "session_cookies": [cookie | {"name": "a;b"}, cookie]}))
    record.chmod(0o644)
    record.parent.chmod(0o755)

    async with connect(tmp_path) as computer:
        await computer.do("browser_launch", profile="work")
        modes = [path.stat().st_mode & 0o777 for path in (record, record.parent)]
        await computer.do("browser_navigate", url=site.page("<script>record(document.cookie)</script>In"))

    assert (site.events, modes) == (["user=ada"], [0o600, 0o700])


async def test_a_profile_of_a_later_version_or_with_a_wrong_name_is_refused_and_kept(tmp_path):
    record = tmp_path / PROFILES / "work/profile.json"
    record.parent.mkdir(parents=True)
    record.write_text('{"version": 2}')

    async with connect(tmp_path) as computer:
        later = await computer.call("browser_launch", profile="work")
        outside = await computer.call("browser_launch", profile="../work")

    assert later.error == outside.error == ("INVALID_ARGUMENT", "no")
    assert ("later version" in later.text, json.loads(record.read_text())) == (True, {"version": 2})


async def test_the_viewport_the_locale_and_the_proxy_apply(tmp_path, site):
    def proxied(request):
        if login := request.headers["Proxy-Authorization"]:
            site.note([base64.b64decode(login.split()[1]).decode(), request.headers["Accept-Language"][:5]])
            request.answer("<script>document.write([innerWidth, innerHeight, 1.5.toLocaleString()])</script>")
        else:
            request.answer("", 407, Proxy_Authenticate="Basic")

    site.routes["http://shop.test/"] = proxied
    settings = {
        "COMPUTER_BROWSER_VIEWPORT": "800 × 600",
        "COMPUTER_BROWSER_LOCALE": "de_DE.UTF-8",
        "COMPUTER_BROWSER_PROXY": f"ada:p%40ss@127.0.0.1:{site.server_port}",
    }
    async with connect(tmp_path, **settings) as computer:
        reply = await computer.do("browser_navigate", url="shop.test")
        refused = await computer.call("browser_navigate", url="example.com")

    assert (reply.lines[-1], site.events) == ('text "800,600,1,5"', [["ada:p@ss", "de-DE"]])
    assert refused.error == ("NAVIGATION_FAILED", "yes")
    assert "CONNECT example.com:443" in site.requests


async def test_a_headed_browser_is_a_window_of_the_desktop_and_both_surfaces_work_side_by_side(
    tmp_path, site
):
    async with connect(tmp_path) as computer:
        await computer.do("browser_launch", headed=True)
        await computer.do("browser_navigate", url=site.page(f"<title>Shop</title>{GO}"))
        ref = await computer.ref("Go")
        await computer.do("wait", until='window "Shop - *"')
        await computer.do("launch", app="Mousepad")

        typed = await computer.call("type", text="note")
        await computer.do("click", target=ref)
        await computer.do("click", query="Go")

    assert (typed.effect, typed.result["scope"]["ref"][:7]) == ("confirmed", "window_")
    assert site.events == ["go", "go"]


async def test_with_no_browser_or_a_broken_one_the_error_says_what_to_do(tmp_path):
    broken = tmp_path / "chrome"
    broken.write_text("#!/bin/sh\necho 'libnss3.so: no such file' >&2; exit 127")
    broken.chmod(0o755)

    async with connect(tmp_path, "mock", PATH=str(tmp_path)) as computer:
        missing = await computer.call("browser_navigate", url="about:blank")
        probed = (await computer.do("capabilities")).result["capabilities"][-2]
    async with connect(tmp_path, COMPUTER_BROWSER_PATH=str(broken)) as computer:
        failed = await computer.call("browser_launch")

    assert missing.error == failed.error == ("BROWSER_NOT_RUNNING", "no")
    assert "apt install chromium" in missing.lines[2]
    assert (probed["part"], probed["available"]) == ("browser", False)
    assert "libnss3.so" in failed.lines[0]


@pytest.mark.parametrize(
    ("script", "fix"),
    [
        (
            "echo '[1:FATAL:zygote_host_impl_linux.cc] No usable sandbox!' >&2; exit 1",
            "COMPUTER_BROWSER_SANDBOX=0",
        ),
        ('exec /snap/bin/no-such-chromium "$@"', "from its .deb"),
    ],
)
def test_doctor_names_the_fix_for_a_sandbox_that_cannot_start_and_for_a_snap(tmp_path, script, fix):
    (program := tmp_path / "chromium").write_text(f"#!/bin/sh\n{script}")
    program.chmod(0o755)

    doctor = run(tmp_path, "doctor", COMPUTER_BROWSER_PATH=str(program), COMPUTER_TOOL_PROFILE="browser")

    assert (doctor.returncode, fix in doctor.stdout) == (1, True)


async def test_a_snap_is_passed_over_for_another_browser(tmp_path):
    (snap := tmp_path / "google-chrome").write_text('#!/bin/sh\nexec /snap/bin/no-such-chromium "$@"')
    snap.chmod(0o755)

    async with connect(tmp_path, PATH=f"{tmp_path}:{os.environ['PATH']}") as computer:
        assert (await computer.call("browser_launch")).effect == "confirmed"


async def test_a_device_a_colour_scheme_and_a_time_zone_apply_and_wrong_ones_are_named(tmp_path, site):
    page = site.page("""<button style="margin: 600px 0 0 800px" onclick="record([
    screen.width, /iPhone/.test(navigator.userAgent), matchMedia('(prefers-color-scheme: dark)').matches,
    Intl.DateTimeFormat().resolvedOptions().timeZone])">Go</button>""")
    async with connect(tmp_path) as computer:
        device = await computer.call("browser_launch", device="iFone 15")
        zone = await computer.call("browser_launch", time_zone="Mars/Olympus")
        await computer.do("browser_launch", device="iphone-15", color_scheme="Dark", time_zone="Asia/Tokyo")
        await computer.do("browser_navigate", url=page)
        await computer.do("click", query="Go")
        await computer.do("screenshot")
        await computer.do("click", **await computer.centre("Go"))

    assert device.error == zone.error == ("INVALID_ARGUMENT", "no")
    assert ("iPhone 15" in device.text, 'no time zone "Mars/Olympus"' in zone.text) == (True, True)
    assert site.events == [[393, True, True, "Asia/Tokyo"]] * 2


async def test_scripts_are_off_by_default_and_the_browser_profile_cannot_touch_the_desktop(tmp_path):
    async with connect(tmp_path, COMPUTER_TOOL_PROFILE="browser") as computer:
        replies = [
            await computer.call("browser_evaluate", script="1"),
            await computer.call("browser_navigate", url="Java\tScript:void 0"),
            await computer.call("batch", steps=[{"do": "browser_evaluate", "script": "1"}]),
            await computer.call("batch", steps=[{"do": "launch", "app": "Mousepad"}]),
            await computer.call("key", keys="a", within="desktop"),
            await computer.call("verify", that='window "*"'),
        ]

        assert {reply.error[0] for reply in replies} <= {"POLICY_DENIED", "INVALID_ARGUMENT"}
        assert started_by(tmp_path) == {}


async def test_the_address_bar_gets_no_renderer_and_playwrights_own_choices_stand(browser, visit):
    await visit(GO)

    commands = started_by(browser.home)
    [pid] = part_of_browser(browser.home, "browser")
    theirs, ours = (
        set(each.split(",")) for each in re.findall(r"--disable-features=([\w,]+)", commands[pid])
    )

    assert (theirs < ours, [each for each in commands.values() if "--top-chrome-webui" in each]) == (True, [])
