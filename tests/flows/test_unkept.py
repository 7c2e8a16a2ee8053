"""An input that the flow does not keep, or that goes into a password field, is in nothing that is written."""

import pytest
from mcp_computer_use.flows.document import parse
from mcp_computer_use.flows.model import Flow
from mcp_computer_use.model.errors import ComputerError
from mcp_computer_use.replay.hiding import Unkept, check_row
from mcp_computer_use.replay.job import Ending, Job
from mcp_computer_use.replay.rows import Source, read_rows
from mcp_computer_use.system.settings import Settings
from PIL import Image, ImageChops

from tests.flows.mock_form import fill
from tests.flows.orders import journal_of

pytestmark = pytest.mark.anyio

PIN = "{{secret:INPUT_PIN}}"
FLOW = """version: 1
timeout_ms: 0
inputs:
  pin:
steps:
- do: set_value
  query: textbox "Name"
  value: '{{pin}}'
- do: read
  query: textbox "Name"
- do: click
  query: button "Nope"
"""


def written(folder, printed):
    files = [folder / name for name in ("results.jsonl", "junit.xml", "report.html")]
    return printed + "".join(file.read_text() for file in files)


def hidden(values, **facts):
    """The ending of the first of these rows."""
    jobs = [Job(flow=Flow(name="own", inputs={"pin": None}, steps=[]), inputs={"pin": own}) for own in values]
    return Unkept(jobs).taken_from(jobs[0], Ending(outcome="failed", png=b"picture", **facts))


@pytest.mark.parametrize(
    ("values", "text", "shown"),
    [
        (["7"], "no. 7, x7", f"no. {PIN}, x{PIN}"),
        (["e"], f"{PIN} E", f"{PIN} {PIN}"),
        (["?!"], "so ?! it is", f"so {PIN} it is"),
        (["030 1234"], "call (030) 12-34 now", f"call ({PIN} now"),
        (["one\ntwo"], "two, and one", f"{PIN}, and {PIN}"),
        (["Cyd", "Grace Hopper", "Al"], "grace hopper, Al, all", f"{PIN}, {PIN}, all"),
        ([""], "all of it", "all of it"),
    ],
)
def test_a_text_that_was_read_shows_no_value_of_any_row(values, text, shown):
    assert hidden(values, read=[text]).read == [shown]


@pytest.mark.parametrize(
    ("values", "code", "reply", "has_picture"),
    [
        (["Hunter2"], "ELEMENT_NOT_FOUND", f"holds {PIN}", True),
        (["Hunter2", "Swordfish"], "ELEMENT_NOT_FOUND", 'row "Swordfish"', False),
        (["Hunter2"], "VALUE_MISMATCH", 'holds "Hunt"', False),
        (["Hu"], "ELEMENT_NOT_FOUND", 'holds "Hu"', False),
        (["Hunter2 " * 600], "ELEMENT_NOT_FOUND", 'holds "Hunter2 Hu*"', False),
    ],
    ids=["masked", "another row's", "in part", "short", "long"],
)
def test_a_failure_keeps_its_step_and_has_no_picture_of_what_the_session_did_not_mask(
    values, code, reply, has_picture
):
    ending = hidden(values, code=code, reply=reply, message=f"step 1 of 2 (line 6): {reply}")

    assert (bool(ending.png), ending.message[:22]) == (has_picture, "step 1 of 2 (line 6): ")
    assert not [part for part in ("Hu", "Sword") if part in ending.message + ending.reply]


@pytest.mark.parametrize(
    ("step", "value", "cause"),
    [
        ("do: action\n  action: move\n  bounds: '{{pin}}'", "Hunter2", "line "),
        ("do: browser_navigate\n  url: '{{pin}}'", "Hunter2://\0", "line "),
        ("do: type\n  text: '{{pin}}'", "Hunter2\0", "holds a NUL"),
        ("do: type\n  text: '{{pin}}'\n  sumbit: true", "Hunter2", 'no argument "sumbit"'),
    ],
)
def test_an_error_about_a_row_does_not_show_it(step, value, cause):
    flow = parse("own", f"version: 1\ninputs:\n  pin:\nsteps:\n- {step}\n".encode())

    with pytest.raises(ComputerError, match=cause) as caught:
        check_row(Job(flow=flow, inputs={"pin": value}), Settings())

    assert "hunter" not in str(caught.value.failure).lower()


def test_nor_does_one_about_a_file_with_no_header(tmp_path):
    (tmp_path / "rows.csv").write_text("Hunter2\nSwordfish\n")

    with pytest.raises(ComputerError, match='no column is named "pin"') as caught:
        read_rows(Source(tmp_path / "rows.csv"), ["pin"], is_confidential=True)

    assert "Hunter2" not in str(caught.value)


async def test_it_is_in_no_file_nor_printed_and_is_grey_in_the_picture(tmp_path):
    (tmp_path / "fill.yaml").write_text(FLOW)
    (tmp_path / "rows.csv").write_text("pin\nHunter2-pin\nWWWWWWWWWWWWWWWW\nq7z\n")
    folder = tmp_path / "fill-results"

    status, printed, _ = await fill(tmp_path)

    assert (status, [own for own in ("Hunter2", "WWWW", "q7z") if own in written(folder, printed)]) == (1, [])
    *long, short = journal_of(folder, "ended")
    assert [each["read"] for each in [*long, short]] == [[PIN]] * 3
    one, other = (Image.open(folder / each["screenshot"]).convert("RGB") for each in long)
    assert (0x80, 0x80, 0x80) in [colour for _, colour in one.getcolors(2**24)]
    assert (ImageChops.difference(one, other).getbbox(), "screenshot" in short) == (None, False)
    assert {file.stat().st_mode & 0o077 for file in [folder, *folder.iterdir()]} == {0}


async def test_a_kept_input_that_goes_into_a_password_field_is_in_no_file(tmp_path):
    steps = "- do: click\n  query: '{{button}}'\n- do: set_value\n  query: Password\n  value: '{{pin}}'\n"
    (tmp_path / "fill.yaml").write_text(
        f"version: 1\ntimeout_ms: 0\ninputs:\n  pin: old\n  button: Idle\nsteps:\n{steps}"
    )
    (tmp_path / "rows.csv").write_text("pin,button\nq7z,Idle\nHunter2,Idle\nHunter2,Nothing\n")

    _, printed, _ = await fill(tmp_path)

    assert "2 passed, 1 failed" in printed
    assert [own for own in ("Hunter2", "q7z") if own in written(tmp_path / "fill-results", printed)] == []
    assert (await fill(tmp_path, "--resume"))[2] == []
