"""A private desktop's applications never meet the user's, nor those of another private desktop."""

import json
import shutil
import subprocess
import zipfile

import pytest
from mcp_computer_use.surfaces.browser.lifecycle.programs import find_program
from mcp_computer_use.system.settings import Settings

from tests.harness import PATIENCE_MS, PROFILE, connect, run, sweep, until
from tests.installing import installed
from tests.surfaces.desktop.real_apps.conftest import quiet_office
from tests.surfaces.desktop.real_apps.office import FLAT, cells_in, sheet_of

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

QUIETLY = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def sheet(file):
    body = f'<table:table table:name="Sheet1" {sheet_of(["old"])}</table:table>'
    file.write_text(FLAT.format(kind="spreadsheet", styles="", body=body))
    return file


async def titles(computer):
    return " ".join(window["title"] for window in (await computer.do("windows")).result.get("windows", []))


def browser(program):
    """Its command, less the address."""
    if program == "firefox":
        return ["firefox-esr"]
    quiet = [
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--no-sandbox",
    ]
    return [find_program(Settings()), *quiet, "--proxy-server=127.0.0.1:9"]


@pytest.mark.timeout(240)
@pytest.mark.parametrize("program", sweep("office", "chromium", "firefox"))
async def test_no_single_instance_hands_over_in_either_direction(desktop, program):
    home = desktop.home
    quiet_office(home)
    command = ["localc"] if program == "office" else browser(program)
    files = {
        name: home / f"{name}.{'fods' if program == 'office' else 'html'}"
        for name in ("first", "agents", "second")
    }
    for name, file in files.items():
        sheet(file) if program == "office" else file.write_text(f"<title>{name}</title>")
    patient = {"timeout_ms": 2 * PATIENCE_MS}
    async with desktop.connect() as user, desktop.connect("private") as agent:
        with desktop.running(*command, files["first"], **QUIETLY), installed(home, "Single", command, []):
            await user.do("wait", until='window "first*"', **patient)
            await agent.do("launch", app="Single", open=str(files["agents"]), **patient)
            await agent.do("wait", until='window "agents*"', **patient)
            with desktop.running(*command, files["second"], **QUIETLY):
                await user.do("wait", until='window "second*"', **patient)

                assert "agents" not in await titles(user)
                assert not {"first", "second"} & set((await titles(agent)).replace(".", " ").split())


async def test_it_has_lasting_settings_of_its_own_and_the_users_fonts_and_applications(tmp_path):
    (fonts := tmp_path / ".local/share/fonts").mkdir(parents=True)
    font = subprocess.run(["fc-match", "-f", "%{file}"], capture_output=True, text=True).stdout
    shutil.copy(font, fonts / "own.ttf")
    (tmp_path / ".config").mkdir()
    (tmp_path / ".config/user-dirs.dirs").write_text('XDG_DOCUMENTS_DIR="$HOME/Papers"\n')
    (tmp_path / ".stubborn").mkdir()
    (script := tmp_path / "stubborn").write_text(
        '#!/bin/sh\nmkdir -p ~/.stubborn; echo x >> ~/.stubborn/runs; echo x >> "$XDG_CONFIG_HOME/runs"\n'
        'echo draft > ~/draft.txt; fc-list | grep -om1 own.ttf > "$1"\n'
        'cat "$XDG_CONFIG_HOME/user-dirs.dirs" >> "$1"\n'
        "exec xterm"
    )
    script.chmod(0o755)
    (entries := tmp_path / ".local/share/applications").mkdir()
    (entries / "own.desktop").write_text(f"[Desktop Entry]\nType=Application\nName=Own\nExec={script} %f\n")
    (seen := tmp_path / "seen").touch()
    before = {file for file in tmp_path.rglob("*") if file.is_file()}

    async def launch(computer):
        await computer.do("launch", app="Own", open=str(seen))

    async with connect(tmp_path) as first, connect(tmp_path) as beside:
        await launch(first)
        await launch(beside)
    async with connect(tmp_path) as later:
        await launch(later)

    desktops = (tmp_path / PROFILE).parent
    assert [(desktops / own / "config/runs").read_text().count("x") for own in "12"] == [2, 1]
    assert seen.read_text().splitlines() == ["own.ttf", 'XDG_DOCUMENTS_DIR="$HOME/Papers"']
    await until(lambda: len(list(desktops.glob("unsaved/*/draft.txt"))) == 3)
    assert {file for file in tmp_path.rglob("*") if file.is_file() and desktops not in file.parents} == before


async def test_unsaved_work_is_kept_and_the_next_start_is_clean(tmp_path):
    file = sheet(tmp_path / "sums.fods")
    async with connect(tmp_path) as computer:
        await computer.do("launch", app="Calc", open=str(file), expect='cell "A1"', timeout_ms=PATIENCE_MS)
        await computer.do("set_value", query='cell "A1"', value="not saved")
        await computer.do("launch", app="Mousepad")
        await computer.do("type", text="a draft")

    async with connect(tmp_path) as computer:
        await computer.do(
            "launch", app="Calc", open=str(file), expect='cell "A1" = "old"', timeout_ms=PATIENCE_MS
        )
        assert await titles(computer) == "sums.fods - LibreOffice Calc"

    (copy,) = (tmp_path / PROFILE).parent.glob("unsaved/*/*sums*")
    assert b"not saved" in zipfile.ZipFile(copy).read("content.xml")
    assert [own.read_text() for own in (tmp_path / PROFILE).glob("data/Mousepad/autosave*")] == ["a draft"]


@pytest.mark.release
@pytest.mark.timeout(240)
def test_each_row_of_a_replay_starts_libreoffice_clean(tmp_path):
    files = [sheet(tmp_path / f"{name}.fods") for name in ("a", "b", "c")]
    (tmp_path / "rows.csv").write_text("file,text\n" + "".join(f"{own},=in {own.stem}\n" for own in files))
    steps = [
        {"do": "launch", "app": "Calc", "open": "{{file}}", "expect": 'cell "A1" = "old"'},
        {"do": "set_value", "query": 'cell "A1"', "value": "{{text}}"},
        {"do": "key", "keys": "ctrl+s"},
        {"do": "set_value", "query": 'cell "B1"', "value": "left unsaved"},
    ]
    flow = {"version": 1, "timeout_ms": PATIENCE_MS, "inputs": {"file": "x", "text": "x"}, "steps": steps}
    (tmp_path / "fill.yaml").write_text(json.dumps(flow))
    arguments = [tmp_path / "fill.yaml", "--inputs", tmp_path / "rows.csv", "--out", tmp_path / "out"]

    done = run(tmp_path, "replay", *arguments, "--jobs", "2", COMPUTER_FILE_ROOTS=str(tmp_path))

    assert done.returncode == 0, done.stdout + done.stderr
    assert [cells_in(own) for own in files] == [{"A1": f"=in {own.stem}"} for own in files]
    assert done.stderr.count("would not close") == 3
    assert not list(tmp_path.glob(".~lock*"))
