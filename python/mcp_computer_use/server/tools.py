"""Verbs as MCP tools, with flat schemas that every host can take."""

import functools
from typing import Any

from mcp.types import Tool, ToolAnnotations

from ..code.repl.tools import CODE_VERBS
from ..system.settings import Settings
from ..tools import VERBS, Verb, offered

TOOLS: dict[str, type[Verb]] = {verb.tool(): verb for verb in [*VERBS, *CODE_VERBS]}

# Limits are left to the error that names them, since a schema is paid for on every turn.
_KEPT = ("type", "enum", "items", "description", "default")


def listed(settings: Settings) -> dict[str, type[Verb]]:
    is_code = settings.tool_profile == "code"
    return {verb.tool(): verb for verb in CODE_VERBS} if is_code else offered(settings)


@functools.cache
def describe(name: str, verb: type[Verb], has_pictures: bool = True) -> Tool:
    schema = verb.model_json_schema()
    own = [argument for argument in verb.__annotations__ if argument in verb.model_fields]
    properties = {
        argument: _flat(schema["properties"][argument]) for argument in [*own, *schema["properties"]]
    }
    if not has_pictures:
        properties.pop("capture", None)
    required = {"required": schema["required"]} if "required" in schema else {}
    hints = ToolAnnotations(read_only_hint=True)
    if verb.acts:
        hints = ToolAnnotations(read_only_hint=False, destructive_hint=not verb.harmless)
    return Tool(
        name=name,
        description=" ".join(schema["description"].split()),
        input_schema={"type": "object", "properties": properties, **required},
        annotations=hints,
    )


def _flat(schema: dict[str, Any]) -> dict[str, Any]:
    """An optional argument is one that is not required, rather than a union with null."""
    merged = schema | next(iter(schema.get("anyOf", [])), {})
    return {key: merged[key] for key in _KEPT if merged.get(key)}
