"""What a host sees before any call."""

import json
import re
from pathlib import Path

import pytest

from scripts.tool_reference import reference
from tests.harness import connect, processes_with

pytestmark = pytest.mark.anyio

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
async def listing(anyio_backend, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    async with connect(home, COMPUTER_TOOL_PROFILE="desktop-core") as computer:
        result = await computer.client.list_tools()
        assert len(processes_with("HOME", home)) == 1, "listing tools starts nothing"
        return result.model_dump(mode="json", by_alias=True, exclude_none=True), computer.client.instructions


async def test_the_list_stays_within_14_kb_and_the_instructions_within_1500_characters(listing):
    tools, instructions = listing

    assert len(json.dumps(tools).encode()) <= 14_000
    assert 0 < len(instructions) < 1500


async def test_schemas_are_flat_and_every_tool_is_annotated(listing):
    tools = listing[0]["tools"]

    assert not re.search(r'"(\$ref|\$defs|anyOf|oneOf|allOf)"', json.dumps(tools))
    assert all("type" in schema for tool in tools for schema in tool["inputSchema"]["properties"].values())
    readers = {
        tool["name"].removeprefix("computer_") for tool in tools if tool["annotations"]["readOnlyHint"]
    }
    assert readers == {"capabilities", "windows", "observe", "resolve", "read", "wait", "verify"}


def test_the_tool_reference_equals_the_schemas():
    assert (ROOT / "docs/tools.md").read_text() == reference(), "run `make docs`"
