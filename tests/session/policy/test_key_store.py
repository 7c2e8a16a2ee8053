"""Key stores that keep nothing, keep too much, or hold little."""

import subprocess

import keyring
import pytest
from mcp_computer_use.model.errors import ComputerError
from mcp_computer_use.session.policy import keystore
from mcp_computer_use.system.settings import Secret

from tests.harness import SERVER, bare_environment
from tests.session.policy.vaults import use_windows_vault


@pytest.fixture
def vault(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    return use_windows_vault(monkeypatch)


def store(name, value):
    keystore.write(Secret(name, value, ["Mock"]))


def test_a_back_end_that_keeps_nothing_is_no_key_store(tmp_path):
    environment = bare_environment(tmp_path, PYTHON_KEYRING_BACKEND="keyring.backends.null.Keyring")

    ended = subprocess.run(
        [SERVER, "secret", "set", "KEY"], env=environment, input="opensesame", capture_output=True, text=True
    )

    assert (ended.returncode, "key store cannot be used" in ended.stderr) == (1, True)
    assert not list(tmp_path.rglob("secrets.json"))


def test_nor_is_one_that_drops_what_it_is_given(vault, monkeypatch):
    monkeypatch.setattr(vault, "CredWrite", lambda *_: None)

    with pytest.raises(ComputerError, match="cannot be used"):
        store("KEY", "opensesame")

    assert keystore.names() == []


def test_one_that_keeps_a_plain_file_takes_nothing_new_and_gives_what_it_has(vault, monkeypatch):
    store("KEY", "opensesame")
    monkeypatch.setattr(type(keyring.get_keyring()), "priority", 0.5)

    with pytest.raises(ComputerError, match="cannot be used"):
        store("OTHER", "opensesame")

    assert keystore.read("KEY").value == "opensesame"
    keystore.remove("KEY")
    assert vault.entries == {}


@pytest.mark.parametrize("order", ["AA", "ABA", "ABAB", "BAAB"])
@pytest.mark.parametrize("size", [1, 500], ids=["short", "long"])
def test_windows_keeps_no_copy_of_a_secret_that_is_replaced_or_removed(vault, order, size):
    values = [f"<{number}>-" * size for number in range(len(order))]
    latest = dict(zip(order, values, strict=True))

    for name, value in zip(order, values, strict=True):
        store(name, value)

    assert {name: keystore.read(name).value for name in latest} == latest
    assert {value for value in values if value[:4] in str(vault.entries)} == set(latest.values())
    for name in latest:
        keystore.remove(name)
    assert vault.entries == {}


@pytest.mark.parametrize("value", ["x" * 4096, "🙂" * 700, '"\n' * 2048], ids=["long", "wide", "escaped"])
def test_windows_holds_a_secret_or_a_model_key_of_any_allowed_length(vault, value):
    store("KEY", value)
    keystore.write_model_key("https://models.example/v1", value)

    assert keystore.read("KEY") == Secret("KEY", value, ["Mock"])
    assert keystore.read_model_key("https://models.example/v1") == value


def test_a_secret_that_cannot_be_stored_leaves_the_earlier_one_and_no_part_of_itself(vault):
    store("KEY", "opensesame")
    vault.room = 4

    with pytest.raises(ComputerError, match="cannot be used"):
        store("KEY", "x" * 4096)

    assert (keystore.read("KEY").value, "xxxx" in str(vault.entries)) == ("opensesame", False)
