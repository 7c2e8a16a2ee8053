"""Real hosts from npm, registered by `config --install`, against a scripted model."""

import json
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from mcp_computer_use.cli.hosts import HOSTS
from mcp_computer_use.cli.skill import NAME as SKILL

from tests.harness import ROOT, run
from tests.hosts.scripted_host import DONE

pytestmark = [pytest.mark.release, pytest.mark.timeout(300)]

PROGRAMS = ROOT / ".tools/hosts/node_modules/.bin"
PATH = f"{PROGRAMS}:{ROOT}/.tools/node/bin:/usr/local/bin:/usr/bin:/bin"
PORT = 8123
URL = f"http://127.0.0.1:{PORT}"
LINE = "Grüße from a host"
PNG = "iVBORw0KGgo"


@dataclass
class Driver:
    command: list
    settings: str = ""
    """What its file holds before, which is all about the model."""
    variables: dict = field(default_factory=dict)


DRIVERS = {
    "gemini-cli": Driver(
        ["gemini", "--yolo", "--skip-trust", "--model", "gemini-2.5-pro", "--prompt", "Go"],
        json.dumps(
            {"security": {"auth": {"selectedType": "gemini-api-key"}, "folderTrust": {"enabled": False}}}
        ),
        {"GEMINI_API_KEY": "none", "GOOGLE_GEMINI_BASE_URL": URL},
    ),
    "qwen-code": Driver(
        ["qwen", "--yolo", "--auth-type", "openai", "--prompt", "Go"],
        variables={"OPENAI_API_KEY": "none", "OPENAI_BASE_URL": f"{URL}/v1", "OPENAI_MODEL": "qwen3-vl-plus"},
    ),
    "codex": Driver(
        ["codex", "exec", "--skip-git-repo-check", "Go"],
        'model = "scripted"\nmodel_provider = "own"\n\n[model_providers.own]\n'
        f'name = "own"\nbase_url = "{URL}/v1"\n',
    ),
    "opencode": Driver(
        ["opencode", "run", "--model", "own/scripted", "Go"],
        json.dumps(
            {
                "provider": {
                    "own": {
                        "npm": "@ai-sdk/openai-compatible",
                        "options": {"baseURL": f"{URL}/v1"},
                        "models": {
                            "scripted": {"modalities": {"input": ["text", "image"], "output": ["text"]}}
                        },
                    }
                }
            }
        ),
    ),
}


def confined(home, *command, **variables):
    """With no network, and no way to find the user's own desktop."""
    hidden = [word for folder in ("/tmp", "/run") for word in ("--tmpfs", folder)]
    sandbox = ["bwrap", "--unshare-net", "--unshare-pid", "--die-with-parent", "--ro-bind", "/", "/", *hidden]
    sandbox += [
        "--dev",
        "/dev",
        "--proc",
        "/proc",
        "--bind",
        home,
        home,
        "--ro-bind",
        ROOT,
        ROOT,
        "--chdir",
        home / "work",
    ]
    environment = {"HOME": str(home), "PATH": PATH, **variables}
    return subprocess.run([*sandbox, *command], env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("host", DRIVERS)
def test_a_task_with_a_batch_an_error_and_a_picture_is_done(tmp_path, host):
    driver, file = DRIVERS[host], tmp_path / HOSTS[host].file.removeprefix("~/")
    for each, content in [(file, driver.settings), (note := tmp_path / "work/note.txt", "")]:
        each.parent.mkdir(parents=True)
        each.write_text(content)
    assert run(tmp_path, "config", host, "--install").returncode == 0
    steps = [
        {"do": "type", "query": "textbox", "text": LINE},
        {"do": "key", "keys": "ctrl+s", "expect": 'window "/*"'},
    ]
    calls = [
        ("computer_launch", {"app": "Mousepad", "open": str(note)}),
        ("computer_batch", {"steps": steps}),
        ("computer_click", {"query": "No such button"}),
        ("computer_screenshot", {"image": True}),
    ]

    script = [sys.executable, Path(__file__).with_name("scripted_host.py"), str(PORT), json.dumps(calls)]
    done = confined(tmp_path, *script, tmp_path / "sent.json", *driver.command, **driver.variables)

    assert (done.returncode, DONE in done.stdout) == (0, True), done.stdout + done.stderr
    first, *_, last = map(json.dumps, json.loads((tmp_path / "sent.json").read_text()))
    assert note.read_text() == LINE, last[-3000:]
    assert all(told in last for told in ("batch of 2", "ELEMENT_NOT_FOUND", "sent: no"))
    assert (last.count(PNG), SKILL in first) == (1, True)
