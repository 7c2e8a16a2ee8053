"""`relay`, with its real dialogs on a desktop at which a person is played."""

import asyncio
import subprocess

import pytest
from mcp import MCPError

from tests.harness import launched, name_of, processes_with, until
from tests.server.http.servers import bridged, greeting, post, running

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

LISTING = {"jsonrpc": "2.0", "id": 2, "method": "tools/list"}


@pytest.fixture
def relay(desktop):
    with running(
        desktop.home, "relay", "--port", "0", **desktop.environment, COMPUTER_DESKTOP="host"
    ) as relay:
        yield relay


def dialogs(desktop):
    """The command line of each."""
    pids = [pid for pid in processes_with("HOME", desktop.home) if name_of(pid) == "zenity"]
    return {
        pid: subprocess.run(["cat", f"/proc/{pid}/cmdline"], capture_output=True).stdout.decode()
        for pid in pids
    }


async def dialog(desktop, words):
    """Waits until the one with those words has the focus.

    Openbox still calls a closed dialog active, and the next one gets the same id before it is shown.
    """

    def is_in_front():
        command = ["xdotool", "getwindowfocus", "getwindowpid"]
        pid = subprocess.run(command, env=desktop.environment, capture_output=True).stdout
        return pid and words in dialogs(desktop).get(int(pid), "")

    await until(is_in_front)


async def answer(desktop, *keys, words="asks to use"):
    await dialog(desktop, words)
    for key in keys:
        desktop.person("key", key)


ALLOW = ["Right", "Return"]


async def test_a_client_drives_an_application_through_connect_until_the_person_ends_it(desktop, relay):
    approving = asyncio.create_task(answer(desktop, *ALLOW))
    async with bridged(relay.url, desktop.home) as computer:
        await approving
        await dialog(desktop, "is using")
        async with launched(computer, "gtk3") as app:
            await computer.do("set_value", query='textbox "Name"', value="Zoë")
            await computer.do("click", query="Submit", expect='text "Submitted 1"')
            assert (app["Name"], app["events"]) == ("Zoë", ["Submit"])
            assert "Remote use" not in (await computer.do("windows")).text
            assert (await post(relay.url, greeting())).status_code == 409
        await until(lambda: desktop.person("key", "Escape") or dialogs(desktop), False)
        await until(lambda: ": ended" in (desktop.home / "stderr").read_text())

        with pytest.raises(MCPError, match="this connection has ended"):
            await computer.call("windows")


async def test_a_wrong_token_a_wrong_origin_a_guess_and_a_no_get_nothing(desktop, relay):
    unasked = [
        await post(relay.url, greeting(), Authorization="Bearer another-token-for-the-tests"),
        await post(relay.url, greeting(), Origin="https://other.test"),
        await post(relay.url, LISTING),
        await post(relay.url, LISTING, Mcp_Protocol_Version="2026-07-28", Mcp_Method="tools/list"),
        await post(relay.url, LISTING, Mcp_Session_Id="guessed"),
    ]
    assert not dialogs(desktop)

    # Enter, as from a person who is typing elsewhere.
    name = "<b>Your</b>\n“bank”"
    declined, _ = await asyncio.gather(
        post(relay.url, greeting(name)), answer(desktop, "Return", words="“b Your b bank” asks")
    )
    again = await post(relay.url, greeting())

    assert [each.status_code for each in (*unasked, declined, again)] == [401, 403, 400, 400, 404, 403, 403]
    assert "has declined" in declined.text
    assert not any(
        "result" in each.json() or "mcp-session-id" in each.headers for each in (*unasked, declined)
    )
    assert not dialogs(desktop)


async def test_no_program_can_give_the_yes(desktop, relay):
    asking = asyncio.create_task(post(relay.url, greeting()))
    await dialog(desktop, "asks to use")

    async with desktop.connect() as agent:
        attempts = [
            await agent.call("click", query="Allow", within="Remote use of this computer"),
            await agent.call("key", keys="right enter", within="desktop"),
            await agent.call("click", x=720, y=450, within="desktop"),
        ]
    desktop.run("xdotool", "key", *ALLOW)
    await answer(desktop, "Escape", words="did not come from this computer's own")

    assert [each.error[0] for each in attempts] == ["WINDOW_NOT_FOUND", "POLICY_DENIED", "POLICY_DENIED"]
    assert (await asking).status_code == 403


async def test_a_question_goes_with_its_host_and_each_connection_is_asked_about_and_starts_afresh(
    desktop, relay
):
    abandoned = asyncio.create_task(post(relay.url, greeting("first")))
    await dialog(desktop, "“first” asks")
    abandoned.cancel()
    await until(lambda: "stopped waiting" in (desktop.home / "stderr").read_text())
    assert not dialogs(desktop)

    second, _ = await asyncio.gather(post(relay.url, greeting()), answer(desktop, *ALLOW))
    own = {"Mcp_Session_Id": second.headers["mcp-session-id"]}
    assert "computer_click" in (await post(relay.url, LISTING, **own)).text
    approving = asyncio.create_task(answer(desktop, *ALLOW))
    async with bridged(relay.url, desktop.home) as computer:
        await approving
        await computer.do("windows")
        assert (await post(relay.url, LISTING, **own)).status_code == 404

    await until(lambda: dialogs(desktop), False)
