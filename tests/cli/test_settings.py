import pytest
from mcp_computer_use.system.settings import SettingsError, inherited_environment, read_settings

from tests.harness import run

WRONG = {
    "TOOL_PROFILE": "huge",
    "DESKTOP": "mine",
    "RUNTIME_BIN": "/nowhere",
    "FILE_ROOTS": "/tmp, /nowhere",
    "BROWSER_PATH": "/nowhere",
    "BROWSER_VIEWPORT": "wide",
    "DELIVERY": "quiet",
    "ALLOW_APPS": ", ,",
    "ALLOW_ORIGINS": "example.com, https://example.org/docs",
    "AUDIT_LOG": "/nowhere/audit.jsonl",
}


@pytest.mark.parametrize(("name", "value"), WRONG.items())
def test_a_wrong_setting_is_refused_by_name(monkeypatch, name, value):
    monkeypatch.setenv(f"COMPUTER_{name}", value)

    with pytest.raises(SettingsError, match=f"^INVALID_ARGUMENT: COMPUTER_{name}="):
        read_settings()


def test_a_wrong_setting_stops_the_start_and_shows_no_password(tmp_path):
    done = run(tmp_path, COMPUTER_BROWSER_PROXY="ftp://ada:12#hunter2@host")

    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("INVALID_ARGUMENT: COMPUTER_BROWSER_PROXY=")
    assert "hunter2" not in done.stderr


def test_a_label_with_a_comma_is_guarded_whole(monkeypatch):
    monkeypatch.setenv("COMPUTER_CONFIRM", '["Pay", "Send", "Yes, delete"]')

    assert read_settings().confirm == ["Pay", "Send", "Yes", "delete", "Yes, delete"]


def test_no_secret_is_passed_on_in_whatever_case_it_is_named(monkeypatch):
    monkeypatch.setenv("computer_secret_pin", "98765")

    assert "computer_secret_pin" not in inherited_environment()
