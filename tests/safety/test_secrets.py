"""`{{secret:NAME}}`: typed for real, where it may be, and shown nowhere."""

import json
import subprocess

import pytest

from tests.harness import SERVER, bare_environment, connect
from tests.site.order_form import started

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
            await computer.do("browser_logs", kind="network"),
            await computer.do("browser_evaluate", script="[value, document.body.innerHTML]"),
            await computer.call("browser_evaluate", script="throw Error(value)"),
            await computer.call("set_value", query="button", value="x"),
        ]

    assert site.events == [VALUE]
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
    unlock = ["gnome-keyring-daemon", "--daemonize", "--unlock", "--components=secrets"]
    subprocess.run(unlock, env=environment, input=b"password", stdout=subprocess.DEVNULL, check=True)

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
