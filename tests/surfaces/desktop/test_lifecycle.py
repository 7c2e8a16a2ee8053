"""Which desktop is used, who may reach it, and what is left when the server ends."""

import asyncio
import contextlib
import os
import signal
import subprocess
from pathlib import Path

import pytest

from tests.harness import RUNTIME, SERVER, await_exit, connect, launched, name_of, pid_of, processes_with

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]


@pytest.fixture
def users_desktop(desktop):
    return desktop.environment


async def test_with_no_display_the_desktop_is_private_and_open_to_this_user_alone(tmp_path):
    async with connect(tmp_path, "auto") as computer:
        assert (await computer.do("windows")).lines[0] == "desktop: private"
        environment = processes_with("HOME", tmp_path)[pid_of("computer-runtime", tmp_path)]

        stranger = environment | {"XAUTHORITY": "/nonexistent"}
        refused = subprocess.run([RUNTIME, "windows"], env=stranger, capture_output=True, text=True)

        assert "Authorization required" in refused.stdout
        assert Path(environment["XDG_RUNTIME_DIR"]).stat().st_mode & 0o777 == 0o700


@pytest.mark.parametrize("killed", [False, True], ids=["stdin closes", "SIGKILL"])
async def test_nothing_is_left_when_the_server_ends(tmp_path, killed):
    async with connect(tmp_path) as computer:
        await computer.do("launch", app="Mousepad")
        processes = processes_with("HOME", tmp_path)
        editor = pid_of("mousepad", tmp_path)
        assert {"Xvfb", "openbox", "dbus-daemon", "at-spi2-registr"} <= set(map(name_of, processes))
        (socket,) = Path("/tmp/.X11-unix").glob(f"X{processes[editor]['DISPLAY'][1:]}")
        socket_id = socket.stat().st_ino, socket.stat().st_ctime_ns
        os.kill(editor, signal.SIGSTOP)
        if killed:
            os.kill(pid_of("mcp-computer-use", tmp_path), signal.SIGKILL)

    for pid in processes:
        await_exit(pid)
    assert not Path(processes[editor]["XDG_RUNTIME_DIR"]).exists()
    with contextlib.suppress(FileNotFoundError):
        assert (socket.stat().st_ino, socket.stat().st_ctime_ns) != socket_id, (
            "only another display may be there"
        )


async def test_a_killed_runtime_is_replaced_and_the_applications_stay(tmp_path):
    async with connect(tmp_path) as computer, launched(computer, "gtk3") as app:
        old = await computer.ref("Submit")
        runtime = pid_of("computer-runtime", tmp_path)
        os.kill(runtime, signal.SIGKILL)
        await_exit(runtime)

        app.window = (await computer.do("observe")).result["observations"][0]["scope"]["ref"]

        assert (await computer.call("click", target=old)).error == ("STALE_ELEMENT", "no")
        await computer.do("click", query="Submit")
        assert app["events"] == ["Submit"]


async def test_a_private_desktop_that_dies_is_started_again(tmp_path):
    async with connect(tmp_path) as computer:
        await computer.do("launch", app="Mousepad")
        display = pid_of("Xvfb", tmp_path)
        supervisor = int(Path(f"/proc/{display}/stat").read_text().split()[3])
        os.kill(display, signal.SIGTERM)
        await_exit(supervisor)

        assert (await computer.call("launch", app="Mousepad")).effect == "confirmed"


async def test_an_editor_on_the_users_desktop_outlives_the_server(users_desktop, tmp_path):
    async with connect(tmp_path, "auto", **users_desktop) as computer:
        await computer.do("launch", app="Mousepad")
        await computer.do("type", text="unsaved")

    async with connect(tmp_path, "host", **users_desktop) as computer:
        assert (await computer.do("windows")).lines[0] == "desktop: host"
        assert (await computer.do("read")).result["content"]["text"] == "unsaved"


async def test_the_users_desktop_is_found_though_the_host_passes_nothing_of_it(users_desktop):
    host = f'env -i HOME="$HOME" PATH="$PATH" "{SERVER}" doctor; exit $?'

    shell = await asyncio.create_subprocess_exec("sh", "-c", host, env=users_desktop, stdout=subprocess.PIPE)
    output, _ = await shell.communicate()

    assert output.startswith(b"desktop: your own")
    assert shell.returncode == 0


async def test_with_no_display_or_no_bus_the_error_names_the_fix(users_desktop, tmp_path):
    async with connect(tmp_path, "host") as computer:
        no_display = await computer.call("observe")
    async with connect(
        tmp_path, "host", **users_desktop | {"DBUS_SESSION_BUS_ADDRESS": "unix:path=/nowhere"}
    ) as computer:
        no_bus = await computer.call("launch", app="Mousepad")
    async with connect(tmp_path, PATH=str(tmp_path)) as computer:
        no_programs = await computer.call("windows")

    assert no_display.error == no_bus.error == no_programs.error == ("RUNTIME_UNAVAILABLE", "no")
    assert "DISPLAY" in no_display.lines[2]
    assert "at-spi2-core" in no_bus.lines[2]
    assert "xvfb dbus openbox" in no_programs.lines[2]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ('{"id": 1, "result": {"protocol": 999, "version": "9.0"}}', "version 9.0 with protocol 999"),
        ("hi", "ended"),
    ],
)
async def test_a_runtime_that_speaks_another_protocol_is_refused(tmp_path, answer, cause):
    program = tmp_path / "runtime"
    program.write_text(f"#!/bin/sh\nread line; echo '{answer}'; read line")
    program.chmod(0o755)

    async with connect(tmp_path, "mock", COMPUTER_RUNTIME_BIN=str(program)) as computer:
        reply = await computer.call("windows")

    assert reply.error == ("RUNTIME_UNAVAILABLE", "no")
    assert cause in reply.text


async def test_a_native_wayland_window_takes_accessibility_and_refuses_real_input(users_desktop, tmp_path):
    ready = tmp_path / "ready"
    os.mkfifo(ready)
    (tmp_path / "announce").write_text(f"#!/bin/sh\necho > {ready}")
    (tmp_path / "announce").chmod(0o755)
    (tmp_path / "weston.ini").write_text(f"[autolaunch]\npath={tmp_path}/announce")
    options = ["--backend=headless-backend.so", "--socket=test", "--width=1280", "--height=900"]
    weston = await asyncio.create_subprocess_exec(
        "weston", *options, f"--config={tmp_path}/weston.ini", env=users_desktop
    )
    await asyncio.to_thread(ready.read_text)
    session = users_desktop | {"WAYLAND_DISPLAY": "test", "GDK_BACKEND": "wayland"}

    async with connect(tmp_path, "host", **session) as computer, launched(computer, "gtk3") as app:
        assert (await computer.call("set_value", query="Name", value="Ada")).effect == "confirmed"
        assert (await computer.call("click", query="Subscribe")).effect == "confirmed"
        for tool, arguments in [
            ("key", {"keys": "a"}),
            ("click", {"x": 200, "y": 200}),
            ("click", {"query": "Idle", "count": 2}),
        ]:
            assert (await computer.call(tool, **arguments)).error == ("UNSUPPORTED", "no")
        assert (app["Name"], app["Subscribe"], app["events"]) == ("Ada", True, [])
    weston.terminate()
    await weston.wait()
