"""`file "PATH"` as an action's `expect`, and in a check."""

import pytest

pytestmark = pytest.mark.anyio
on_gtk = pytest.mark.parametrize("app", ["gtk3"], indirect=True)


@on_gtk
async def test_a_file_confirms_only_the_action_that_wrote_it(computer, app):
    journal = computer.home / "presses 1.txt"
    app.ask("keep_journal", str(journal))
    written = f'file "{journal}"'

    assert (await computer.call("verify", that=written)).error == ("CONDITION_FAILED", "no")
    assert (await computer.do("verify", that=f"{written} gone")).effect == "confirmed"
    for expect in (written, 'file "~/presses *.txt"'):
        reply = await computer.do("click", query="Idle", expect=expect)
        assert (reply.effect, written in reply.lines) == ("confirmed", True)
    assert journal.read_text() == "Idle\nIdle\n"

    stale = await computer.call("click", query="Subscribe", expect=written, timeout_ms=100)
    assert stale.error == ("CONDITION_FAILED", "yes")
    assert (await computer.do("verify", that=written)).effect == "confirmed"


@on_gtk
@pytest.mark.parametrize(
    ("expect", "code"),
    [
        ('file "/etc/passwd"', "POLICY_DENIED"),
        ('file "~/.env"', "POLICY_DENIED"),
        ('file "~/*/notes"', "INVALID_ARGUMENT"),
        ('request "POST *"', "INVALID_ARGUMENT"),
    ],
)
async def test_what_cannot_be_watched_is_refused_before_the_action(computer, app, expect, code):
    assert (await computer.call("click", query="Idle", expect=expect)).error == (code, "no")
    assert app["events"] == []
