"""The user's clipboard is as they left it, whatever was pasted and however the server ended."""

import contextlib
import os
import signal
import subprocess
import sys

import pytest

from tests.apps.copier import FORMATS
from tests.harness import APPS, await_exit, launched, name_of, pid_of, processes_with, until
from tests.surfaces.desktop.real_apps.conftest import quiet_office
from tests.surfaces.desktop.real_apps.office import cells_in, open_document, open_sheet, saved, sheet_of

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

XCLIP = ["xclip", "-selection", "clipboard"]


def held(desktop, *formats):
    def read(name):
        return subprocess.run(
            [*XCLIP, "-target", name, "-out"], env=desktop.environment, capture_output=True
        ).stdout

    return {name: read(name) for name in formats}


def has_holder(desktop):
    return "computer-clip" in map(name_of, processes_with("HOME", desktop.home))


@contextlib.contextmanager
def copied(desktop, *options):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with desktop.running(sys.executable, APPS / "copier.py", *options, **pipes) as copier:
        copier.stdout.readline()
        yield copier


async def test_every_format_outlasts_a_paste_the_server_and_its_owner(desktop):
    with copied(desktop):
        async with desktop.connect() as computer, launched(computer, "gtk3") as app:
            for text in ("Ada", " Lovelace"):
                reply = await computer.do("type", query="Name", text=text, paste=True)

            assert (app["Name"], reply.result["route"]) == ("Ada Lovelace", "paste")

    assert held(desktop, *FORMATS) == FORMATS
    holder = pid_of("computer-clip", desktop.home)
    with copied(desktop):
        await_exit(holder)


async def test_megabytes_in_xclip_and_an_empty_clipboard_come_back(desktop):
    (file := desktop.home / "big.txt").write_bytes(b"0123456789" * 500_000)
    async with desktop.connect() as computer, launched(computer, "qt") as app:
        await computer.do("type", query="Name", text="Ada", paste=True)
        await until(lambda: has_holder(desktop), False)
        assert held(desktop, "TARGETS") == {"TARGETS": b""}

        with desktop.running(*XCLIP, "-quiet", file):
            await until(lambda: held(desktop, "TARGETS")["TARGETS"])
            reply = await computer.do("type", query="Name", text="!", paste=True)

        assert (app["Name"], reply.result["route"]) == ("Ada!", "paste")
    assert held(desktop, "UTF8_STRING") == {"UTF8_STRING": file.read_bytes()}


async def test_it_comes_back_when_the_runtime_is_killed_in_the_middle_of_pasting(desktop):
    quiet_office(desktop.home)
    with copied(desktop):
        async with desktop.connect(COMPUTER_UNO="0") as computer:
            await open_sheet(computer)
            filling = await computer.begin("set_value", query='cell "A1"', value="text\n" * 900)
            await until(lambda: held(desktop, "UTF8_STRING")["UTF8_STRING"] == b"text")

            os.kill(pid_of("computer-runtime", desktop.home), signal.SIGKILL)

            assert (await filling).is_error
    await until(lambda: held(desktop, *FORMATS) == FORMATS)


async def test_what_the_agent_copies_outlasts_the_server_unless_it_is_a_password(desktop):
    async with desktop.connect() as computer:
        await computer.do("clipboard", text="für dich")

    assert held(desktop, "UTF8_STRING") == {"UTF8_STRING": "für dich".encode()}

    async with desktop.connect() as computer, launched(computer, "gtk3") as app:
        await computer.do("clipboard", text="Hunter2")
        await computer.do("key", query="Password", keys="ctrl+v")
        assert app["Password"] == "Hunter2"

    assert held(desktop, "UTF8_STRING") == {"UTF8_STRING": b""}


@pytest.mark.release
async def test_text_goes_in_another_way_while_the_clipboard_cannot_be_copied(desktop):
    quiet_office(desktop.home)
    async with desktop.connect(COMPUTER_UNO="0") as computer:
        letter = await open_document(computer, ["old", "text"])
        sheet = await open_sheet(computer, sheet_of(["Apples"], ["old"]))
        async with launched(computer, "gtk3") as app:
            with copied(desktop, "slow") as copier:
                calls = [
                    (
                        "type",
                        {"query": "Notes", "text": "one\ttwo\nthree", "paste": True, "within": app.window},
                    ),
                    (
                        "set_value",
                        {"query": "textbox multiline", "value": 'teh "end"\n\ni go', "within": "Writer"},
                    ),
                    ("set_value", {"query": 'cell "A2"', "value": "App\tteh (c)\t2.5", "within": "Calc"}),
                ]
                replies = []
                for tool, arguments in calls:
                    replies.append(await computer.call(tool, **arguments))
                await computer.do("type", text=" on", within="Writer")
                copier.stdin.close()

                assert held(desktop, *FORMATS) == FORMATS
                await until(lambda: has_holder(desktop), False)
            assert app["Notes"] == "one\ttwo\nthree"
        assert [(reply.effect, reply.result["route"] != "paste") for reply in replies] == [
            ("confirmed", True)
        ] * 3
        for title, file in [("Calc", sheet), ("Writer", letter)]:
            await computer.do("observe", within=title)
            body = await saved(computer, file)

    assert cells_in(sheet) == {"A1": "Apples", "A2": "App", "B2": "teh (c)", "C2": 2.5}
    assert ("teh &quot;end&quot;</text:p>" in body, ">i go on</text:p>" in body, "old" in body) == (
        True,
        True,
        False,
    )
