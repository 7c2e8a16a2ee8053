"""`mcp-computer-use login`, and one login for many servers."""

import asyncio
import json
import threading
import time

import pytest

from tests.flows.orders import replay
from tests.harness import PATIENCE_MS, PATIENCE_S, SERVER, bare_environment, connect, run, until
from tests.site.server import PRELUDE

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

PROFILES = ".local/share/mcp-computer-use/profiles"
ACCOUNT = "<script>record([document.cookie, localStorage.token])</script>Account"


def with_profile(home, name):
    return connect(home, COMPUTER_TOOL_PROFILE="browser", COMPUTER_BROWSER_PROFILE=name)


def state_for(site, **cookie):
    return {
        "cookies": [
            {"name": "user", "value": "ada", "domain": "127.0.0.1", "path": "/", "expires": -1} | cookie
        ],
        "origins": [{"origin": site.url, "localStorage": [{"name": "token", "value": "t1"}]}],
    }


def imported(home, name, state):
    (file := home / "state.json").write_text(state if isinstance(state, str) else json.dumps(state))
    return run(home, "login", name, "--import", str(file))


@pytest.mark.release
async def test_a_person_signs_in_once_and_two_servers_use_it_at_once_and_it_is_exported(
    desktop, site, tmp_path
):
    login = site.page(
        """<title>Sign in</title><script>requestAnimationFrame(() => record("drawn"))</script>
    <input style="width: 100vw; height: 100vh" onchange="
    document.cookie = `user=${value}`; localStorage.token = 't1'; record('in')">""",
        "/login",
    )
    environment = bare_environment(tmp_path) | desktop.environment
    command = await asyncio.create_subprocess_exec(SERVER, "login", "Work", login, env=environment)
    async with desktop.connect() as person:
        await person.do("wait", until='window "Sign in - *" active', within="desktop", timeout_ms=PATIENCE_MS)
        await until(lambda: site.events)
        await person.do("type", within="Sign in", x=400, y=400, text="ada\n")
        await until(lambda: "user" in (tmp_path / PROFILES / "work/profile.json").read_text())
        await person.call("action", action="close")
    assert await asyncio.wait_for(command.wait(), PATIENCE_S) == 0

    async with with_profile(tmp_path, "work") as first, with_profile(tmp_path, "WORK") as second:
        replies = [await each.do("browser_navigate", url=site.page(ACCOUNT)) for each in (first, second)]
        exported = run(tmp_path, "login", "work", "--export", str(file := tmp_path / "work.json"))
        refused = imported(tmp_path, "work", state_for(site))

    state = json.loads(file.read_text())
    assert site.events == ["drawn", "in", ["user=ada", "t1"], ["user=ada", "t1"]]
    assert ["this is a copy" in each.text for each in replies] == [False, True]
    assert (exported.returncode, file.stat().st_mode & 0o777) == (0, 0o600)
    assert ([own["value"] for own in state["cookies"]], state["origins"][0]["localStorage"]) == (
        ["ada"],
        state_for(site)["origins"][0]["localStorage"],
    )
    assert (refused.returncode, "in use by a server" in refused.stderr) == (1, True)
    assert not list((tmp_path / PROFILES / "work/copies").iterdir())


@pytest.mark.release
async def test_rows_that_run_at_once_all_start_signed_in(tmp_path, site):
    imported(tmp_path, "shop", state_for(site))
    both = threading.Barrier(2, timeout=PATIENCE_S)
    site.routes["/"] = lambda request: (both.wait(), request.answer(PRELUDE + ACCOUNT))
    step = {"do": "browser_navigate", "url": f"{site.url}/?{{{{row}}}}", "expect": "Account"}
    (tmp_path / "look.yaml").write_text(json.dumps({"version": 1, "inputs": {"row": "1"}, "steps": [step]}))
    (tmp_path / "rows.csv").write_text("row\n1\n2\n")

    status, _ = await replay(
        tmp_path, "look.yaml", "--inputs", "rows.csv", "--jobs", "2", COMPUTER_BROWSER_PROFILE="shop"
    )

    assert (status, site.events) == (0, [["user=ada", "t1"]] * 2)


@pytest.mark.release
async def test_a_storage_state_is_imported_and_a_bad_one_changes_nothing(tmp_path, site):
    assert imported(tmp_path, "shop", "\ufeff" + json.dumps(state_for(site))).returncode == 0
    bad = {
        "is not a storage state: Invalid JSON": '{"cookies": [',
        "is not a storage state: cookies.0.domain": state_for(site, domain=""),
        "has expired": state_for(site, expires=time.time() - 60),
        "the browser does not take": state_for(site, name="__Host-x", domain=".example.com", value="bob"),
    }

    for words, state in bad.items():
        reply = imported(tmp_path, "shop", state)
        assert (reply.returncode, words in reply.stderr) == (2, True), reply.stderr
    async with with_profile(tmp_path, "shop") as computer:
        await computer.do("browser_navigate", url=site.page(ACCOUNT))

    assert site.events == [["user=ada", "t1"]]
    assert [each for each in site.requests if each != "POST /record"] == ["GET /"]
