"""Prints docs/tools.md from the tools' schemas."""

import json
from typing import Any

from mcp_computer_use.server.tools import TOOLS, describe

HEAD = """\
# Tools

Written from the schemas by `make docs`. [Patterns](patterns.md) explains `query`, `expect` and `within`, and
[replies](replies.md) what comes back.

- `browser_evaluate` needs `COMPUTER_ENABLE_EVALUATE`. `js` and `js_reset` are those of the profile `code`.
- An action takes one of `target` (a ref), `query` (a pattern), or `x` and `y` ([pixels](pixels.md#pointing)).
- `null` or a blank string for an optional argument means absent, as do `x` and `y` both 0 beside a `target`
  or `query`. A list, number or boolean may come as JSON text. A required `text` or `value` is taken as given.
- An unknown argument is refused by name, but for `wait_for_previous`, which Gemini CLI adds.
"""
_LIMITS = {
    "minimum": "from {:,}",
    "exclusiveMinimum": "above {:,}",
    "maximum": "to {:,}",
    "maxLength": "at most {:,} characters",
    "maxItems": "at most {:,}",
}


def reference() -> str:
    parts = [HEAD]
    for name, verb in TOOLS.items():
        tool, full = describe(name, verb), verb.model_json_schema()["properties"]
        parts.append(f"## {name}\n\n{tool.description}{'' if verb.acts else ' Read-only.'}\n")
        required = tool.input_schema.get("required", [])
        rows = [
            _row(argument, schema, full[argument], argument in required)
            for argument, schema in tool.input_schema["properties"].items()
        ]
        if rows:
            parts.append(
                "\n".join(["| argument | type | default | notes |", "| --- | --- | --- | --- |", *rows, ""])
            )
    return "\n".join(parts)


def _row(argument: str, schema: dict[str, Any], full: dict[str, Any], required: bool) -> str:
    kind = ", ".join(f"`{word}`" for word in schema.get("enum", [])) or schema["type"]
    default = (
        "required" if required else "" if full.get("default") is None else f"`{json.dumps(full['default'])}`"
    )
    bounds = full | next(iter(full.get("anyOf", [])), {})
    limits = " ".join(words.format(bounds[key]) for key, words in _LIMITS.items() if key in bounds)
    notes = "; ".join(filter(None, [bounds.get("description"), limits]))
    return f"| `{argument}` | {kind} | {default} | {notes} |"


if __name__ == "__main__":
    print(reference(), end="")
