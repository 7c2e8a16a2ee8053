"""Starting an application by its desktop entry."""

import pytest

from tests.harness import connect

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]


def install(home, program, script, entry):
    (file := home / program).write_text(f"#!/bin/sh\n{script}\n")
    file.chmod(0o755)
    (folder := home / ".local/share/applications").mkdir(parents=True, exist_ok=True)
    (folder / f"org.example.{len(program)}.desktop").write_text(f"[Desktop Entry]\nExec={file} {entry}\n")


async def test_an_entry_is_followed_and_a_failure_is_told_in_the_programs_own_words(tmp_path):
    (folder := tmp_path / "work").mkdir()
    (notes := tmp_path / "my notes.txt").touch()
    script = 'printf "%s|" "$PWD" "$@" "$ELECTRON_RUN_AS_NODE" > ../started; echo "no licence" >&2; exit 3'
    install(tmp_path, "nautical", script, f"--title %c %u\nName=Sea Charts\nPath={folder}")
    install(tmp_path, "absent", "exit 4", "\nName=Absent\nTryExec=no-such-program")

    async with connect(tmp_path, ELECTRON_RUN_AS_NODE="1") as computer:
        failed = await computer.call("launch", app="nautical", open=str(notes))
        absent = await computer.call("launch", app="Absent")

    assert (failed.error, absent.error) == (("APP_NOT_FOUND", "yes"), ("APP_NOT_FOUND", "no"))
    assert 'after writing "no licence"' in failed.text
    assert (tmp_path / "started").read_text() == f"{folder}|--title|Sea Charts|{notes}||"
