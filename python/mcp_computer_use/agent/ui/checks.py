"""The two tests in the settings."""

import time

from pydantic import BaseModel

from ...system.models.errors import ModelError
from ...system.models.exchange import Function, Prompt
from ..computer import connected, server_environment
from .preferences import Preferences

_PING = Prompt(
    "Answer with a tool call.",
    "Call the tool ping.",
    None,
    [Function("ping", "", {"type": "object", "properties": {}})],
)


class Finding(BaseModel):
    works: bool
    text: str


async def check_mcp(preferences: Preferences) -> Finding:
    environment = server_environment(preferences.surface, COMPUTER_DESKTOP=preferences.desktop)
    async with connected(environment, None) as computer:
        tools = (await computer.client.list_tools()).tools
        reply = await computer.call("computer_capabilities")
    parts = [
        part for part in reply.result.get("capabilities", []) if part["part"] not in ("vision", "person")
    ]
    works = bool(parts) and all(part["available"] for part in parts)
    return Finding(works=works, text=f"The server lists {len(tools)} tools.\n{reply.text}")


async def check_model(preferences: Preferences) -> Finding:
    start = time.monotonic()
    try:
        can_call = bool((await preferences.endpoint().ask(_PING, preferences.model_timeout_s)).requests)
    except ModelError as error:
        return Finding(works=False, text=str(error))
    how = "and called a tool" if can_call else "but called no tool, and the agent needs a model that does"
    return Finding(works=can_call, text=f"The model answered in {time.monotonic() - start:.1f} s, {how}.")
