import json
import os
import subprocess
import tomllib
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters
from mcp_computer_use.cli import config
from mcp_computer_use.cli.demo import LINE
from mcp_computer_use.cli.doctor import settings_pane
from mcp_computer_use.cli.hosts import HOSTS
from mcp_computer_use.model.elements import Capability

from tests.harness import SERVER, bare_environment, run

pytestmark = pytest.mark.heavy

ROOT = Path(__file__).parents[2]


def test_the_demo_shows_that_the_file_holds_the_line_and_the_shop_has_the_order(tmp_path):
    done = run(tmp_path, "demo")

    assert done.returncode == 0, done.stdout + done.stderr
    assert f"notes.txt\n{LINE}\n\nThe file on disk holds the line.\n" in done.stdout
    assert done.stdout.endswith('"gift": "on"}]\nThat is the order that was placed.\n')
    assert list(tmp_path.iterdir()) == []


def test_doctor_passes_on_the_private_desktop_and_gives_the_fix_for_a_missing_display(tmp_path):
    healthy = run(tmp_path, "doctor")
    broken = run(tmp_path, "doctor", COMPUTER_DESKTOP="host", DBUS_SESSION_BUS_ADDRESS="unix:path=/nowhere")

    assert (healthy.returncode, healthy.stdout.count("\nok ")) == (0, 6)
    assert (broken.returncode, broken.stdout.count("\nFAIL "), broken.stdout.count(" fix ")) == (1, 5, 5)


def test_doctor_examines_only_what_the_profile_has(tmp_path):
    done = run(tmp_path, "doctor", COMPUTER_TOOL_PROFILE="browser", PATH=str(tmp_path))

    assert (done.returncode, done.stdout.split()[:2]) == (1, ["FAIL", "browser"])
    assert "apt install chromium" in done.stdout


def test_doctor_finds_the_pane_of_the_first_permission_that_macos_lacks():
    def part(detail, available=False):
        return Capability(part="", available=available, permission="denied", backend="", detail=detail)

    fix = 'switch "Terminal" on in System Settings > Privacy & Security > {}, and start it again'
    trust, recording = part(fix.format("Accessibility")), part(fix.format("Screen Recording"))

    assert settings_pane([trust, recording]).endswith("security?Privacy_Accessibility")
    assert settings_pane([part(None, True), recording]).endswith("security?Privacy_ScreenCapture")
    assert settings_pane([part("the screen is locked; ask the user to unlock it")]) is None


def entry(home, host):
    text = run(home, "config", host).stdout
    ((section, servers),) = (tomllib.loads(text) if host == "codex" else json.loads(text)).items()
    return section, servers["computer"]


@pytest.mark.parametrize("host", [*HOSTS, "VS Code"])
def test_each_hosts_entry_is_in_its_own_format(tmp_path, host):
    section, server = entry(tmp_path, host)

    sections = {"codex": "mcp_servers", "vscode": "servers", "VS Code": "servers", "opencode": "mcp"}
    assert section == sections.get(host, "mcpServers")
    assert server["command"] == ([SERVER] if host == "opencode" else SERVER)


@pytest.mark.parametrize(("tagged", "warns"), [("cache/archive/own", False), ("cache", True)])
def test_an_entry_that_leads_into_a_cache_gets_a_warning(tmp_path, monkeypatch, capsys, tagged, warns):
    (prefix := tmp_path / "cache/archive/own").mkdir(parents=True)
    (tmp_path / tagged / "CACHEDIR.TAG").touch()
    monkeypatch.setattr("sys.prefix", str(prefix))

    config.run("cursor", installs=False, uninstalls=False)

    assert ("uv tool install" in capsys.readouterr().err) == warns


@pytest.mark.anyio
async def test_the_entry_starts_the_server_for_a_client_of_the_older_protocol(tmp_path):
    _, server = entry(tmp_path, "claude-desktop")
    environment = bare_environment(tmp_path, PATH="/nonexistent", COMPUTER_DESKTOP="mock")

    async with Client(StdioServerParameters(**server, env=environment), mode="legacy") as client:
        reply = await client.call_tool("computer_windows", {})

    assert '"Mock form"' in reply.content[0].text


def test_a_misspelt_setting_gets_a_warning_and_a_wrong_command_its_usage(tmp_path):
    assert "COMPUTER_DESKTP is not a setting" in run(tmp_path, COMPUTER_DESKTP="mock").stderr
    assert run(tmp_path, "config", "notepad").returncode == 2


def test_the_mcp_inspector_lists_the_tools_and_calls_one(tmp_path):
    def inspect(*arguments):
        command = [
            ROOT / ".tools/node_modules/.bin/mcp-inspector",
            "--cli",
            SERVER,
            "-e",
            "COMPUTER_DESKTOP=private",
        ]
        environment = bare_environment(tmp_path, PATH=f"{ROOT}/.tools/node/bin:{os.environ['PATH']}")
        done = subprocess.run([*command, *arguments], env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    tools = inspect("--method", "tools/list")["tools"]
    reply = inspect(
        "--method", "tools/call", "--tool-name", "computer_launch", "--tool-arg", "app=Galculator"
    )

    assert "computer_click" in [tool["name"] for tool in tools]
    assert reply["content"][0]["text"].startswith('confirmed: launch "Galculator"')
