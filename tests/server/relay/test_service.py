"""`relay install`. No service manager runs here, so a script stands in for `systemctl`."""

import json
import os
import plistlib
import shlex
import socket
import subprocess
from xml.etree import ElementTree

import pytest
from mcp_computer_use.server.relay.consent import TITLE, dialog_command
from mcp_computer_use.server.relay.service import launch_agent, logon_task, systemd_unit

from tests.harness import bare_environment, run
from tests.server.http.servers import greeting, post

pytestmark = pytest.mark.heavy

AWKWARD = ["/home/Zoë O'Neil/100% & <more>/python", "relay"]
UNIT = "mcp-computer-use-relay.service"


@pytest.fixture
def session(tmp_path):
    for name in ("systemctl", "zenity"):
        (tmp_path / name).write_text(f'#!/bin/sh\necho "$@" >> {tmp_path}/{name}.log\nexit $STATUS\n')
        (tmp_path / name).chmod(0o755)
    return {"PATH": f"{tmp_path}:{os.environ['PATH']}", "DISPLAY": "/nowhere:0"}


@pytest.mark.anyio
@pytest.mark.release
async def test_the_service_runs_with_the_settings_and_token_of_its_install_until_it_is_removed(
    tmp_path, session
):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
    installed = run(
        tmp_path, "relay", "install", f"--port={port}", COMPUTER_HTTP_HOSTS="desk.test", **session
    )
    token = installed.stderr.rpartition("COMPUTER_HTTP_TOKEN=")[2].strip()
    unit, record = tmp_path / ".config/systemd/user" / UNIT, tmp_path / ".config/mcp-computer-use/relay.json"
    (line,) = [line for line in unit.read_text().splitlines() if line.startswith("ExecStart=")]

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(
        shlex.split(line[10:]), env=bare_environment(tmp_path, **session), **pipes
    ) as service:
        try:
            url = service.stdout.readline()
            answer = await post(url.strip(), greeting(), Host="desk.test", Authorization=f"Bearer {token}")
        finally:
            service.terminate()
    removed = run(tmp_path, "relay", "uninstall", **session)

    assert url == installed.stdout == f"http://127.0.0.1:{port}/mcp\n"
    assert (answer.status_code, "cannot be asked" in answer.text) == (403, True)
    assert (record.stat().st_mode & 0o77, json.loads(record.read_text())["version"]) == (0, 1)
    assert (removed.returncode, unit.exists()) == (0, False)
    assert (tmp_path / "systemctl.log").read_text().replace("--user ", "").splitlines() == [
        *["daemon-reload", f"enable --now {UNIT}", f"disable --now {UNIT}", "daemon-reload"]
    ]


@pytest.mark.parametrize(
    ("variables", "words"),
    [
        ({"STATUS": "1"}, "`systemctl --user daemon-reload` failed"),
        ({"DISPLAY": ""}, "there is no desktop"),
        ({"COMPUTER_SECRET_PIN": "1234"}, "would be stored in a file"),
    ],
)
def test_an_install_that_cannot_work_says_why_and_leaves_no_service(tmp_path, session, variables, words):
    done = run(tmp_path, "relay", "install", **session | variables)

    assert (done.returncode > 0, words in done.stderr) == (True, True)
    assert not list(tmp_path.rglob("*.service"))


def test_a_path_stays_text_in_each_systems_file_and_so_does_a_question():
    task = ElementTree.fromstring(logon_task(AWKWARD, "PC\\R&D").content)

    assert [task.findtext(f".//{{*}}{tag}") for tag in ("Command", "UserId")] == [
        f'"{AWKWARD[0]}"',
        "PC\\R&D",
    ]
    assert plistlib.loads(launch_agent(AWKWARD, 501).content)["ProgramArguments"] == AWKWARD
    assert (
        '''ExecStart="/home/Zoë O'Neil/100%% & <more>/python" "relay"'''
        in systemd_unit(AWKWARD).content.decode()
    )
    for platform in ("win32", "darwin"):
        assert {'say "hi"', TITLE} < set(dialog_command(platform, 'say "hi"', True))
