"""What the first release stored still opens.

The code of commit 167e983 wrote each file in `version_1`, so none is ever edited. The portal's token and the
claim on input are the runtime's, and are tested beside their readers.
"""

import json
import shutil
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from mcp_computer_use.agent.options import Options
from mcp_computer_use.agent.report import report
from mcp_computer_use.agent.state import TaskState
from mcp_computer_use.agent.ui.preferences import Store
from mcp_computer_use.server.relay.record import Record
from mcp_computer_use.session.policy import keystore
from mcp_computer_use.system.settings import Secret, Settings

from tests.flows.mock_form import entered_by
from tests.flows.orders import replay
from tests.harness import SERVER, bare_environment, connect, run
from tests.session.policy.vaults import use_windows_vault

pytestmark = pytest.mark.anyio

STORED = Path(__file__).parent / "version_1"
DATA, CONFIG, STATE = (f"{own}/mcp-computer-use" for own in (".local/share", ".config", ".local/state"))


def stored(name):
    return json.loads((STORED / name).read_bytes())


@pytest.fixture
def restore(tmp_path, monkeypatch):
    """Puts a file into a folder of the test's home."""
    monkeypatch.setenv("HOME", str(tmp_path))

    def restore(name, folder, as_name=None):
        (tmp_path / folder).mkdir(parents=True, exist_ok=True)
        return shutil.copyfile(STORED / name, tmp_path / folder / (as_name or name))

    return restore


@pytest.fixture
def vault(monkeypatch):
    vault = use_windows_vault(monkeypatch)
    vault.entries = stored("windows_vault.json")
    return vault


async def resume(home, *names):
    (home / "rows.csv").write_text("\n".join(["name", *names]))
    variables = {"COMPUTER_DESKTOP": "mock", "COMPUTER_AUDIT_LOG": str(home / "audit")}
    ended = await replay(home, "enter", "--inputs", "rows.csv", "--resume", **variables)
    return *ended, entered_by(home / "audit")


async def test_a_flow_runs_and_the_audit_log_grows_by_lines_of_the_same_shape(tmp_path, restore):
    restore("enter.yaml", f"{DATA}/flows")
    log, old = restore("audit.jsonl", "."), (STORED / "audit.jsonl").read_text()

    async with connect(tmp_path, "mock", COMPUTER_AUDIT_LOG=str(log)) as computer:
        await computer.do("flow", action="run", name="enter")
        await computer.do("verify", that='textbox "Name" = "Grace Hopper"')
        await computer.do("verify", that='text "Submitted *"')

    assert log.read_text().startswith(old)
    first, second, *new = map(json.loads, log.read_text().splitlines())
    for earlier, later in zip([first, second], new, strict=True):
        assert {key: type(later[key]) for key in earlier} == {key: type(own) for key, own in earlier.items()}


async def test_results_are_resumed(tmp_path, restore):
    """Ada, Zoë and Ada have passed, and the process was killed during Cyd's row."""
    restore("enter.yaml", f"{DATA}/flows")
    restore("results.jsonl", "enter-results")

    status, printed, entered = await resume(tmp_path, "Ada", "Ada", "Bob", "Cyd", "Zoë")

    assert (status, "4 passed, 1 unknown" in printed, entered) == (1, True, ["Bob"])


async def test_results_that_cannot_tell_rows_apart_are_refused(tmp_path, restore):
    """Bob and Cyd have passed."""
    flow = restore("enter.yaml", f"{DATA}/flows")
    flow.write_text(flow.read_text().replace("name: Grace Hopper", "name:"))
    restore("results_of_unkept_input.jsonl", "enter-results", "results.jsonl")

    status, printed, entered = await resume(tmp_path, "Ada", "Bob", "Cyd")

    assert (status, 'did not note "name"' in printed, entered) == (2, True, [])


@pytest.mark.heavy
async def test_a_browser_profile_is_still_logged_in(tmp_path, restore, site):
    restore("profile.json", f"{DATA}/profiles/work")

    async with connect(tmp_path, "mock") as computer:
        await computer.do("browser_launch", profile="work")
        await computer.do("browser_navigate", url=site.page("<script>record(document.cookie)</script>Hello"))

    assert site.events == ["user=ada"]


def test_secrets_have_their_values_and_bindings_and_can_be_removed(restore, vault):
    restore("secrets.json", DATA)

    assert [keystore.read(name) for name in keystore.names()] == [
        Secret("MAIL", 'Zoë "1234"', []),
        Secret("SHOP", "opensesame", ["https://shop.example", "Mock"]),
    ]
    keystore.remove("SHOP")
    assert (keystore.names(), "opensesame" in str(vault.entries)) == (["MAIL"], False)


async def test_the_client_has_its_settings_and_its_key(restore, vault):
    restore("client.json", CONFIG)

    preferences = await Store(Options(), Settings()).current()

    assert stored("client.json").items() <= preferences.model_dump().items()
    assert preferences.key == "not-a-real-key"


def test_the_relay_has_its_token_and_settings(restore):
    restore("relay.json", CONFIG)

    record = Record.load()

    assert (record.token, record.settings) == ("not-a-real-token-0123", {"COMPUTER_READ_ONLY": "1"})


def test_call_finds_the_server_of_a_session(tmp_path, restore):
    """Only the port is changed, to that of a server which has the stored token."""
    record, file = stored("server.json"), restore("server.json", f"{STATE}/sessions/session-default")
    environment = bare_environment(tmp_path, COMPUTER_DESKTOP="mock", COMPUTER_HTTP_TOKEN=record["token"])
    command = [SERVER, "serve", "--http", "0", "--for-call"]

    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            file.write_text(json.dumps(record | {"port": urlsplit(server.stdout.readline().strip()).port}))
            called = run(tmp_path, "call", "observe", COMPUTER_DESKTOP="mock", COMPUTER_VISION_ENABLED="")
            token = json.loads(file.read_text())["token"]
        finally:
            run(tmp_path, "call", "--stop")
            server.kill()

    assert ("Mock form" in called.stdout, token) == (True, record["token"])


def test_the_report_of_an_agent_is_read_whole():
    state = TaskState.model_validate(stored("report.json"))

    assert state.model_dump(exclude_unset=True) == stored("report.json")
    assert "It is done." in report(state)
