"""What a host sees before any call."""

import json
import re
from pathlib import Path

import pytest

from scripts.tool_reference import reference
from tests.harness import connect, processes_with

pytestmark = pytest.mark.anyio

ROOT = Path(__file__).parents[2]
MOST_BYTES = {"desktop-core": 14_000, "desktop-vision": 16_000, "browser": 17_000, "full": 20_000}


@pytest.fixture(scope="module", params=MOST_BYTES)
def profile(request):
    return request.param


@pytest.fixture(scope="module")
async def listing(anyio_backend, tmp_path_factory, profile):
    home = tmp_path_factory.mktemp("home")
    async with connect(home, COMPUTER_TOOL_PROFILE=profile, COMPUTER_ENABLE_EVALUATE="1") as computer:
        result = await computer.client.list_tools()
        assert len(processes_with("HOME", home)) == 1, "listing tools starts nothing"
        return result.model_dump(mode="json", by_alias=True, exclude_none=True), computer.client.instructions


async def test_the_list_and_the_instructions_stay_small(listing, profile):
    tools, instructions = listing

    assert len(json.dumps(tools).encode()) <= MOST_BYTES[profile]
    assert 0 < len(instructions) < 1500


async def test_a_profile_lists_the_tools_of_its_surfaces(listing, profile):
    names = {tool["name"] for tool in listing[0]["tools"]}

    assert ("browser_navigate" in names) == (not profile.startswith("desktop"))
    assert ({"computer_screenshot", "computer_locate"} <= names) == (profile != "desktop-core")
    assert ("capture" in json.dumps([tool["inputSchema"] for tool in listing[0]["tools"]])) == (
        profile != "desktop-core"
    )
    for name in ("windows", "launch", "observe"):
        assert (f"computer_{name}" in names) == (profile != "browser")


async def test_schemas_are_flat_and_every_tool_is_annotated(listing):
    tools = listing[0]["tools"]

    assert not re.search(r'"(\$ref|\$defs|anyOf|oneOf|allOf)"', json.dumps(tools))
    assert all("type" in schema for tool in tools for schema in tool["inputSchema"]["properties"].values())
    readers = {"capabilities", "windows", "observe", "resolve", "read", "wait", "verify", "pages", "logs"}
    readers |= {"screenshot", "locate"}
    for tool in tools:
        assert tool["annotations"]["readOnlyHint"] == (tool["name"].partition("_")[2] in readers)


async def test_the_code_profile_has_two_small_tools(tmp_path):
    async with connect(tmp_path, COMPUTER_TOOL_PROFILE="code") as computer:
        result = await computer.client.list_tools()

    assert [tool.name for tool in result.tools] == ["js", "js_reset"]
    assert len(result.model_dump_json(exclude_none=True)) < 1_200


def test_the_tool_reference_equals_the_schemas():
    assert (ROOT / "docs/tools.md").read_text() == reference(), "run `make docs`"


async def test_a_step_names_every_argument_and_may_leave_those_of_other_tools_empty(mock):
    tools = {tool.name: tool.input_schema["properties"] for tool in (await mock.client.list_tools()).tools}
    named = tools["computer_batch"]["steps"]["items"]["properties"]
    step = dict.fromkeys(named) | {"do": "set_value", "query": "Name", "value": "Ada", "text": ""}

    filled = await mock.call("batch", steps=[step], wait_for_previous=True)
    wrong = await mock.call("batch", steps=[step | {"text": "Ada"}])
    unknown = await mock.call("windows", wait_for_next=True)

    assert {*tools["computer_click"], *tools["browser_navigate"]} <= {*named}
    assert filled.effect == "confirmed"
    assert wrong.error == unknown.error == ("INVALID_ARGUMENT", "no")
