"""Who gets in, where the key goes, and the window."""

import json

import pytest
from mcp_computer_use.agent.options import Options
from mcp_computer_use.agent.ui.preferences import Preferences, Store
from mcp_computer_use.system.settings import Settings

from tests.agent.scripted import KEY, calls
from tests.harness import (
    PATIENCE_MS,
    PATIENCE_S,
    await_exit,
    descendants_of,
    run,
    until,
)

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

PING = calls(("ping", ""))


def test_only_its_own_page_with_this_launchs_token_gets_anything(launch):
    with launch("--no-open") as client, launch("--no-open") as other:
        port = client.origin.rpartition(":")[2]
        attempts = [
            {"Authorization": ""},
            {"Authorization": f"Bearer {other.token}"},
            {"Origin": other.origin},
            {"Origin": "null"},
            {"Host": f"rebound.example:{port}"},
        ]
        for method, path in [
            ("GET", "/api/news"),
            ("GET", "/api/view"),
            ("GET", "/api/runs"),
            ("POST", "/api/take-over"),
            ("PUT", "/api/settings"),
            ("POST", "/api/enter"),
        ]:
            statuses = [client.request(method, path, {}, **headers).status_code for headers in attempts]
            assert statuses == [401, 401, 403, 403, 421]
        page = client.request("GET", "/", Authorization="")

        assert client.origin.startswith("http://127.0.0.1:")
        assert client.request("GET", "/api/news", Origin=client.origin).status_code == 200
        assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
        assert client.token not in page.text
        assert client.request("POST", "/api/runs", {"task": "a" * 2**20}).status_code == 413


async def test_the_key_lasts_in_the_key_store_for_its_endpoint_alone(desktop, launch, model):
    desktop.unlock_key_store()
    model.follow(lambda _: (PING for _ in range(9)))
    without_key = model.options | {"model_api_key": None}

    with launch("--no-open", **desktop.environment) as client:
        assert client.request("PUT", "/api/settings", model.options).json()["key"] == "store"
    with launch("--no-open", **desktop.environment) as client:
        client.request("POST", "/api/test-model")
        client.request("PUT", "/api/settings", without_key | {"model_base_url": f"{model.other_url}/v1"})
        client.request("POST", "/api/test-model")
        assert client.request("PUT", "/api/settings", without_key).json()["key"] == "store"
        assert client.request("DELETE", "/api/key").json()["key"] is None

    assert [turn.authorization for turn in model.turns] == [f"Bearer {KEY}", None]
    assert not [
        file for file in desktop.home.rglob("*") if file.is_file() and KEY.encode() in file.read_bytes()
    ]


def test_a_key_store_that_is_none_is_not_trusted_with_the_key(launch, model):
    with launch("--no-open", PYTHON_KEYRING_BACKEND="keyring.backends.null.Keyring") as client:
        assert client.request("PUT", "/api/settings", model.options).json()["key"] == "memory"


def test_settings_of_a_later_version_are_named_and_left_alone(tmp_path):
    file = tmp_path / ".config/mcp-computer-use/client.json"
    file.parent.mkdir(parents=True)
    file.write_text(later := json.dumps({"version": 2}))

    done = run(tmp_path, "client")

    assert (done.returncode, file.read_text()) == (2, later)
    assert f"{file} cannot be used: version" in done.stderr


async def test_it_opens_a_window_of_its_own_and_ends_with_it(desktop, launch):
    with launch(**desktop.environment) as client:
        async with desktop.connect() as computer:
            await computer.do("wait", until='window "Computer use"', within="desktop", timeout_ms=PATIENCE_MS)
            assert len((await computer.do("windows")).result["windows"]) == 1
            started = descendants_of(client.process.pid)
            assert not [command for command in started.values() if client.token in command]
            await computer.do("action", action="close", within="Computer use")

        assert client.process.wait(PATIENCE_S) == 0
    for pid in started:
        await_exit(pid)


async def test_without_chromium_the_default_browser_gets_an_address_for_one_use(launch, tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o755)

    with launch(PATH=str(tmp_path), BROWSER=str(browser), DISPLAY=":none") as client:
        await until(lambda: opened.exists() and opened.read_text())
        ticket = {"Authorization": f"Bearer {opened.read_text().strip().partition('#')[2]}"}

        assert client.request("GET", "/api/settings", **ticket).status_code == 401
        assert client.request("POST", "/api/enter", **ticket).json() == {
            "token": client.token,
            "kind": "client",
        }
        assert client.request("POST", "/api/enter", **ticket).status_code == 401


@pytest.mark.anyio
async def test_a_private_desktop_that_is_asked_for_wins_over_a_saved_choice(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    await Store(Options(), Settings()).save(Preferences(desktop="host"))

    assert (await Store(Options(), Settings(desktop="private")).current()).desktop == "private"
    assert (await Store(Options(), Settings()).current()).desktop == "host"
