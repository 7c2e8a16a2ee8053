"""`{{secret:NAME}}`: typed for real, where it may be, and shown nowhere."""

import itertools
import json
import re
import subprocess

import pytest

from tests.harness import SERVER, bare_environment, connect
from tests.installing import installed
from tests.session.policy.test_confirmation import YES, Person
from tests.site.order_form import started
from tests.surfaces.pixels.board import GREY, picture

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

VALUE = 'Tr0ub4dor "&3_é*'
DENIED = ("POLICY_DENIED", "no")


def shows(reply):
    return any(piece in f"{reply.text}{reply.result}".lower() for piece in ("tr0u", "4dor"))


@pytest.mark.parametrize("toolkit", ["gtk3", "page"])
async def test_a_secret_is_typed_and_is_in_no_reply(tmp_path, toolkit):
    async with connect(tmp_path, COMPUTER_SECRET_key=VALUE) as computer, started(computer, toolkit) as app:
        padding = "x" * 492
        replies = [
            await computer.call("set_value", query="Password", value="{{secret:KEY}}"),
            await computer.call("type", query="Name", text="{{ secret:key }}", paste=True),
            await computer.call("verify", that='textbox "Name" = "{{secret:KEY}}"'),
            await computer.call("set_value", query="Shout", value="{{secret:KEY}}"),
            await computer.call("set_value", query="Code", value="{{secret:KEY}}"),
            await computer.call("set_value", query="Notes", value=padding + "{{secret:KEY}}!"),
            await computer.call("select_text", query="Name", text="ub4dor"),
            await computer.call("observe"),
            await computer.call("resolve", query="textbox"),
            part := await computer.call("read", query="Notes", max_chars=500),
            rest := await computer.call("read", cursor=part.result["content"]["cursor"]),
        ]

        assert (app["Password"], app["Name"], app["Notes"]) == (VALUE, VALUE, f"{padding}{VALUE}!")
        assert not [reply.text for reply in replies if shows(reply)]
        assert [reply.effect for reply in replies[:4]] == ["changed", "confirmed", "confirmed", "changed"]
        assert replies[4].error == ("VALUE_MISMATCH", "yes")
        assert part.result["content"]["text"] + rest.result["content"]["text"] == padding + "{{secret:KEY}}!"
        assert "{{secret:KEY}}" in computer.client.instructions


async def test_a_secret_that_a_page_echoes_is_masked_and_its_controls_stay_usable(tmp_path, site):
    echo = """<body><script>
        const value = new URLSearchParams(location.search).get("key");
        document.title = value; console.log(value, btoa(unescape(encodeURIComponent(value))));
        const button = document.body.appendChild(document.createElement("button"));
        button.textContent = `Forget ${value}`; button.onclick = () => record(value);
    </script>"""
    site.page(echo, "/echo")
    form = '<form action="/echo"><input type="password" name="key" aria-label="Key"></form>'
    async with connect(tmp_path, COMPUTER_SECRET_KEY=VALUE, COMPUTER_ENABLE_EVALUATE="1") as computer:
        await computer.do("browser_navigate", url=site.page(form))
        replies = [
            await computer.do("type", query="Key", text="{{secret:KEY}}", submit=True),
            await computer.do("click", target=await computer.ref('button "Forget {{secret:KEY}}"')),
            await computer.do("read"),
            await computer.do("browser_pages"),
            await computer.do("browser_logs"),
            await computer.do("browser_evaluate", script="[value, document.body.innerHTML]"),
            await computer.call("browser_evaluate", script="throw Error(value)"),
            await computer.call("set_value", query="button", value="x"),
        ]
        requests = await computer.do("browser_logs", kind="network")

    assert (site.events, shows(requests), "key=[hidden]" in requests.text) == ([VALUE], False, True)
    assert not [reply.text for reply in replies if shows(reply) or "{{secret:KEY}}" not in reply.text]
    assert 'log "{{secret:KEY}} {{secret:KEY}}' in replies[4].text


async def test_a_bound_secret_is_typed_only_in_its_application_or_its_own_frame(tmp_path, site):
    inner = site.page("""<input aria-label="Inner" oninput="record('inner')">""", "/inner")
    page = f"""<input aria-label="Outer" onchange="record(value)">
        <iframe src="{inner.replace(site.url, site.other_url)}"></iframe>"""
    settings = {"COMPUTER_SECRET_WEB": "for the web", "COMPUTER_BIND_SECRET_WEB": site.url}
    settings |= {"COMPUTER_SECRET_APP": "for the app", "COMPUTER_BIND_SECRET_APP": "Mock"}
    web, app = "{{secret:WEB}}", "{{secret:APP}}"
    async with connect(tmp_path, "mock", **settings) as computer:
        assert (await computer.call("type", query="Name", text=app + web)).error == DENIED
        assert (await computer.call("type", text=web, within="desktop")).error == DENIED
        assert (await computer.call("type", text=app, within="Faults")).error == DENIED
        assert (await computer.call("type", query="Name", text=app, within="Mock form")).effect == "confirmed"

        await computer.do("browser_navigate", url=site.page(page))
        assert (await computer.call("type", query="Outer", text=app)).error == DENIED
        assert (await computer.call("set_value", query="Inner", value=web)).error == DENIED
        await computer.do("click", query="Inner")
        assert (await computer.call("type", text=web)).error == DENIED
        await computer.do("type", query="Outer", text=web, submit=True)
        assert site.events == ["for the web"]

        for tool, arguments in [
            ("clipboard", {"text": web}),
            ("key", {"keys": web}),
            ("browser_navigate", {"url": f"{site.url}/?{web}"}),
            ("type", {"text": "{{secret:OTHER}}"}),
        ]:
            assert (await computer.call(tool, **arguments)).error == ("INVALID_ARGUMENT", "no")


def secret(environment, *arguments, value=""):
    return subprocess.run(
        [SERVER, "secret", *arguments], env=environment, input=value.encode(), capture_output=True
    )


async def test_the_key_store_keeps_a_secret_with_its_binding(desktop):
    environment = desktop.environment
    desktop.unlock_key_store()

    assert secret(environment, "set", "my-key", "--for", "Mock", value=f"\ufeff{VALUE}\r\n").returncode == 0
    assert (
        secret(environment, "set", "other", "--for", "https://a.example, b", value="other one").returncode
        == 0
    )
    assert secret(environment, "list").stdout == b"MY_KEY\tMock\nOTHER\thttps://a.example, b\n"
    async with desktop.connect("mock") as computer:
        masked = await computer.do("set_value", query="Notes", value=VALUE)
        await computer.do("set_value", query="Name", value="{{secret:MY_KEY}}")
        await computer.do("verify", that=f'textbox "Name" = {json.dumps(VALUE)}')
        assert (await computer.call("type", text="{{secret:OTHER}}")).error == DENIED
        assert secret(environment, "remove", "MY_KEY").returncode == 0
        assert (await computer.call("type", text="{{secret:MY_KEY}}")).error == ("INVALID_ARGUMENT", "no")

    assert not shows(masked)
    assert secret(environment, "remove", "MY_KEY").returncode == 1
    assert not [
        file for file in desktop.home.rglob("*") if file.is_file() and b"other one" in file.read_bytes()
    ]


async def test_no_connection_begins_with_a_call_that_can_crash_gnome_keyring(desktop):
    desktop.unlock_key_store()
    rules = ["type=method_call,path_namespace=/org/freedesktop/secrets", "member=Ended"]
    first_paths = {}

    with desktop.running("dbus-monitor", "--profile", *rules, stdout=subprocess.PIPE, text=True) as monitor:
        # A connection loses its name when it becomes a monitor.
        next(line for line in monitor.stdout if "NameLost" in line)
        assert secret(desktop.environment, "set", "KEY", value=VALUE).returncode == 0
        desktop.run("dbus-send", "--type=signal", "/", "test.Test.Ended")
        for line in itertools.takewhile(lambda line: "Ended" not in line, monitor.stdout):
            _kind, _time, _serial, sender, _destination, path, *_ = line.split("\t")
            first_paths.setdefault(sender, path)

    assert set(first_paths.values()) == {"/org/freedesktop/secrets"}


def test_with_no_key_store_or_a_wrong_secret_the_cause_is_named_and_the_value_is_not(tmp_path):
    environment = bare_environment(tmp_path, DBUS_SESSION_BUS_ADDRESS="unix:path=/nowhere")

    no_store = secret(environment, "set", "KEY", value=VALUE)
    assert (no_store.returncode, b"COMPUTER_SECRET_" in no_store.stderr) == (1, True)
    assert secret(environment, "list").stdout == b""
    assert secret(environment, "set", "KEY", value="abc").returncode == 2
    assert secret(environment, "set", "a key!", value=VALUE).returncode == 2
    for wrong in [{"COMPUTER_SECRET_KEY": "xq7"}, {"COMPUTER_BIND_SECRET_KYE": "Mock"}]:
        start = subprocess.run([SERVER], env=environment | wrong, input="", capture_output=True, text=True)
        assert (start.returncode, min(wrong) in start.stderr, "xq7" in start.stderr) == (2, True, False)


async def test_a_secret_in_a_pattern_is_its_own_text_however_its_name_is_written(tmp_path):
    async with connect(tmp_path, "mock", COMPUTER_SECRET_MY_KEY="open*sesame") as computer:
        await computer.do("set_value", query="Name", value="{{secret:my-key}}")
        await computer.do("set_value", query="Notes", value="open up, sesame")

        gone = await computer.call("verify", that='textbox = "{{secret:my-key}}" gone')
        alike = await computer.call("verify", that='textbox "Notes" = "{{secret:MY_KEY}}"')

    assert gone.error == alike.error == ("CONDITION_FAILED", "no")


async def test_a_secret_with_no_binding_stays_where_it_was_first_entered(tmp_path, site):
    home = site.page("""<input aria-label="Key" oninput="record(location.hostname)">""")
    elsewhere, key = home.replace(site.url, site.other_url), {"query": "Key", "value": "{{secret:KEY}}"}
    secrets = {"COMPUTER_SECRET_KEY": VALUE, "COMPUTER_SECRET_APP": "for an app"}
    async with connect(tmp_path, "mock", **secrets) as computer:
        assert (await computer.call("set_value", **key, within="Mock form")).error[1] == "no"
        await computer.do("type", query="Name", text="{{secret:APP}}", within="Mock form")
        await computer.do("browser_navigate", url=home)
        await computer.do("set_value", **key)
        assert (await computer.call("type", query="Key", text="{{secret:APP}}")).error == DENIED
        assert (
            await computer.call("type", query="Name", text="{{secret:KEY}}", within="Mock form")
        ).error == DENIED
    assert set(site.events) == {"127.0.0.1"}

    person = Person()
    async with connect(tmp_path, "mock", {"elicitation_callback": person}, **secrets) as computer:
        await computer.do("browser_navigate", url=elsewhere)
        assert (await computer.call("set_value", **key)).error == DENIED
        assert set(site.events) == {"127.0.0.1"}
        person.answer = YES
        await computer.do("set_value", **key)
        await computer.do("type", query="Key", text="{{secret:KEY}}")

    assert site.events[-1] == "localhost"
    question = 'Allow the agent to enter the secret KEY in "{}"? It was first entered in "{}".'
    assert person.questions == [question.format(site.other_url, site.url)] * 2
    assert not [own for own in tmp_path.rglob("*.json") if "4dor" in own.read_text()]


async def test_a_secret_that_a_terminal_echoes_is_grey_wherever_it_moves(tmp_path):
    async def read(**where):
        return (await computer.do("locate", **where)).text

    settings = {"COMPUTER_SECRET_KEY": "marmalade sandwich", "COMPUTER_VISION_ENABLED": "1"}
    async with connect(tmp_path, **settings) as computer:
        with installed(tmp_path, "Term", ["xterm", "-fa", "DejaVu Sans Mono", "-fs", "14", "-e", "sh"], []):
            await computer.do("launch", app="Term")
        await computer.do("type", text="seq 30; echo ordinary words", submit=True)
        await computer.do("type", text="echo ")
        await computer.do("type", text="{{secret:KEY}}")
        typed = await picture(computer)
        await computer.do("key", keys="enter")
        await computer.do("type", text="echo later line", submit=True)
        shown, texts = await picture(computer), [await read(), await read(within="desktop")]

    grey = [dict(map(reversed, own.getcolors(10**6))).get(GREY, 0) for own in (typed, shown)]
    assert 1.5 * grey[0] < grey[1] < shown.width * shown.height / 8
    for text in texts:
        assert ("ordinary words" in text, "later line" in text) == (True, True)
        assert not re.search("secret|marm|lade|sand|wich", text.replace("what shows a secret", ""))
