"""Blobs and floods, by each way that text leaves the server."""

import base64
import random

import pytest

from tests.harness import connect

pytestmark = pytest.mark.anyio

BLOB = base64.b64encode(random.Random(1).randbytes(3_000)).decode()
HASH = "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08"


def leaks(reply):
    whole = reply.text + str(reply.result)
    return any(BLOB[start : start + 40] in whole for start in range(0, len(BLOB), 40))


@pytest.mark.parametrize("app", ["gtk3", "page"], indirect=True)
async def test_a_blob_in_a_name_or_a_value_becomes_a_note_that_still_matches(computer, app):
    app.ask("relabel", "Preview", f"data:image/png;base64,{BLOB[:800]}")
    app.ask("fill", "Name", HASH)
    await computer.do("set_value", query="Notes", value=f"Dear Ada, {BLOB} and goodbye")

    seen, read = (
        await computer.do("observe", offscreen=True),
        await computer.do("read", query="Notes", max_chars=1_000),
    )

    assert not any(map(leaks, (seen, read)))
    assert HASH in seen.text
    assert read.text.endswith("56 characters:\nDear Ada, [base64 removed: 4,000 characters] and goodbye")
    (button,) = [line for line in seen.lines if "[data URL removed: 500+ characters]" in line]
    assert (await computer.call("verify", that=button)).effect == "confirmed"


async def test_scripts_logs_titles_errors_and_the_clipboard_pass_it_too(tmp_path, site):
    async with connect(tmp_path, "mock", COMPUTER_ENABLE_EVALUATE="1") as computer:
        script = f'<script>blob = document.title = "{BLOB}"; console.log(blob)</script>'
        await computer.do("clipboard", text=f"{BLOB} end")
        replies = [
            await computer.do("browser_navigate", url=f"{site.page(script)}#{BLOB[:1000]}"),
            await computer.do("browser_logs"),
            await computer.do("browser_pages"),
            await computer.do("clipboard"),
            await computer.call("browser_evaluate", script="throw new Error(blob)"),
            value := await computer.do(
                "browser_evaluate",
                script='[blob, document.createElement("canvas").toDataURL(), new Uint8Array(9), "end"]',
            ),
        ]
        flood = await computer.do("browser_evaluate", script='"word ".repeat(100_000)')

    assert [(leaks(reply), "removed" in reply.text) for reply in replies] == [(False, True)] * 6
    assert value.text.endswith('characters]","[binary removed: 9 bytes]","end"]')
    assert "data:" not in value.text
    assert len(flood.text) < 12_200
    assert "488,002 characters of long text were left out" in flood.text


async def test_a_batch_stops_before_it_floods(mock):
    await mock.do("clipboard", text="word " * 2_400)

    reply = await mock.call("batch", steps=[{"do": "clipboard"}] * 200)

    assert (reply.error, len(reply.result["steps"])) == (("LIMIT_EXCEEDED", "no"), 17)
