"""Verbs as MCP tools, with flat schemas that every host can take."""

import functools
from typing import Any

from mcp.types import Tool, ToolAnnotations

from ..code.repl.tools import CODE_VERBS
from ..system.settings import Settings
from ..tools import VERBS, Verb, offered
from ..tools.series import MOST_CHARS

TOOLS: dict[str, type[Verb]] = {verb.tool(): verb for verb in [*VERBS, *CODE_VERBS]}

# Limits are left to the error that names them, since a schema is paid for on every turn.
_KEPT = ("type", "enum", "items", "description", "default")


def listed(settings: Settings) -> dict[str, type[Verb]]:
    is_code = settings.tool_profile == "code"
    return {verb.tool(): verb for verb in CODE_VERBS} if is_code else offered(settings)


@functools.cache
def describe(
    name: str, verb: type[Verb], has_pictures: bool = True, steps: tuple[type[Verb], ...] = ()
) -> Tool:
    """`steps` are the verbs that a batch can hold."""
    schema = verb.model_json_schema()
    own = [argument for argument in verb.__annotations__ if argument in verb.model_fields]
    properties = {
        argument: _flat(schema["properties"][argument]) for argument in [*own, *schema["properties"]]
    }
    if not has_pictures:
        properties.pop("capture", None)
    if steps and "steps" in properties:
        properties["steps"] = {"type": "array", "items": _step(steps, has_pictures)}
    required = {"required": schema["required"]} if "required" in schema else {}
    hints = ToolAnnotations(read_only_hint=True)
    if verb.acts:
        hints = ToolAnnotations(read_only_hint=False, destructive_hint=not verb.harmless)
    return Tool(
        name=name,
        description=" ".join(schema["description"].split()),
        input_schema={"type": "object", "properties": properties, **required},
        annotations=hints,
        # Claude Code would move a reply of over 50,000 characters into a file, though it was asked for.
        _meta={"anthropic/maxResultSizeChars": MOST_CHARS}
        if {"max_chars", "steps"} & {*properties}
        else None,
    )


def _step(verbs: tuple[type[Verb], ...], has_pictures: bool) -> dict[str, Any]:
    """Some gateways to Gemini drop whatever a schema does not name."""
    properties = {"do": {"type": "string"}}
    for verb in verbs:
        for name, own in describe(verb.tool(), verb, has_pictures).input_schema["properties"].items():
            properties[name] = {key: own[key] for key in ("type", "items") if key in own}
    return {"type": "object", "properties": properties, "required": ["do"]}


def _flat(schema: dict[str, Any]) -> dict[str, Any]:
    """An optional argument is one that is not required, rather than a union with null."""
    merged = schema | next(iter(schema.get("anyOf", [])), {})
    # Codex drops defaults. A count of 1 needs no telling.
    if isinstance(merged.get("default"), int) and merged["default"] > 1:
        merged.setdefault("description", f"default {merged['default']}")
    return {key: merged[key] for key in _KEPT if merged.get(key)}
