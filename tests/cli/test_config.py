"""`config --install` and `--uninstall`."""

import json
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mcp_computer_use.cli import config, jsonc
from mcp_computer_use.cli.hosts import HOSTS

from tests.harness import SERVER, run

CURSOR, CODEX = ".cursor/mcp.json", ".codex/config.toml"
OTHER = '"other": {"command": "a // b", "args": ["}"]}'


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return tmp_path


def saved(file, content):
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(content.encode())
    return file


def install(host):
    return config.run(host, installs=True, uninstalls=False)


def uninstall(host):
    return config.run(host, installs=False, uninstalls=True)


@pytest.mark.parametrize("host", [name for name, own in HOSTS.items() if not Path(own.file).is_absolute()])
def test_it_installs_what_it_prints_with_the_skill_and_takes_both_out(home, capsys, host):
    own, file = HOSTS[host], Path(HOSTS[host].file).expanduser()
    parse = tomllib.loads if host == "codex" else json.loads
    config.run(host, installs=False, uninstalls=False)
    printed = parse(capsys.readouterr().out)

    assert (install(host), install(host), parse(file.read_text())) == (0, 0, printed)
    assert len(list(home.rglob("SKILL.md"))) == bool(own.skills)

    assert (uninstall(host), uninstall(host)) == (0, 0)
    assert (parse(file.read_text()).get(own.section, {}), list(home.rglob("SKILL.md"))) == ({}, [])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (CURSOR, f'{{"mcpServers": {{{OTHER}}}}}'),
        (
            CURSOR,
            f'\ufeff{{\r\n\t// Zoë\'s\r\n\t"mcpServers": {{\r\n\t\t{OTHER}, /* "x": {{ */\r\n\t}},\r\n}}\r\n',
        ),
        (CURSOR, f'{{\n    "big": 1.10, "mcpServers": {{ // mine\n        {OTHER} // last\n    }}\n}}'),
        (CODEX, '# mine\nmodel = "o"\n\n[mcp_servers.other]\ncommand = "a" # b\n'),
    ],
)
def test_the_rest_of_the_file_stays_as_it_was(home, name, content):
    file, host = saved(home / name, content), name.split("/")[0][1:]
    file.chmod(0o640)

    assert install(host) == 0
    (*_, servers) = (tomllib.loads if host == "codex" else jsonc.loads)(file.read_text("utf-8-sig")).values()
    assert (servers["computer"]["command"], len(servers)) == (SERVER, 2)

    assert uninstall(host) == 0
    assert (file.read_bytes().decode().rstrip(), file.stat().st_mode & 0o777) == (content.rstrip(), 0o640)


def test_installing_again_keeps_the_users_settings_and_a_link(home):
    entry = {"command": "/old/mcp-computer-use", "timeout": 5, "env": {"COMPUTER_READ_ONLY": "1"}}
    kept = saved(home / "dotfiles/settings.json", json.dumps({"mcpServers": {"computer": entry}}))
    (home / ".gemini").mkdir()
    (home / ".gemini/settings.json").symlink_to(kept)

    assert install("gemini-cli") == 0

    assert json.loads(kept.read_text())["mcpServers"]["computer"] == entry | {"command": SERVER, "args": []}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (CURSOR, '{\n"mcpServers": {', "line 2"),
        (CURSOR, "[]", "the file is not an object"),
        (CURSOR, '{"mcpServers": null}', "mcpServers is not an object"),
        (CURSOR, '{"mcpServers": {"computer": {"command": "npx"}}}', "another program"),
        (CODEX, "model = ", "line 1"),
    ],
)
def test_a_file_that_is_not_understood_is_left_alone(home, name, content, cause):
    file = saved(home / name, content)

    done = run(home, "config", name.split("/")[0][1:], "--install")

    assert (done.returncode, file.read_text(), list(home.rglob("SKILL.md"))) == (1, content, [])
    assert cause in done.stderr


names = st.sampled_from(["a", "b", '"', "//", "}", ","])
values = st.recursive(
    names | st.integers(), lambda own: st.lists(own, max_size=2) | st.dictionaries(names, own)
)


@given(st.dictionaries(names, values), names, values, st.sampled_from([None, 1, "\t"]))
def test_a_member_is_set_and_removed_as_in_a_dictionary(members, name, value, indent):
    text = jsonc.with_member(json.dumps({"s": members}, indent=indent), ["s", name], value)

    assert json.loads(text) == {"s": members | {name: value}}
    for each in {*members, name}:
        rest = {key: own for key, own in (members | {name: value}).items() if key != each}
        assert json.loads(jsonc.without_member(text, ["s", each])) == {"s": rest}
