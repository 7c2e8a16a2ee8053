import base64
import json
import re
import sys
from typing import Any

from .shell.link import ShellError
from .shell.session import ShellSession

_EXAMPLE = """write them like '{"query": "Save"}' or 'query=button "Save"', each in quotes"""


def run(tool: str | None, given: list[str], session: str, lists: bool, stop: bool, as_json: bool) -> int:
    try:
        own = ShellSession(session)
        if stop:
            print("the session has ended" if own.stop() else "no such session was running")
            return 0
        if lists or tool is None:
            tools = own.link().request("tools/list")["tools"]
            print(json.dumps(tools, ensure_ascii=False) if as_json else "\n".join(map(_described, tools)))
            return 0
        name, arguments = _name(tool), _arguments(given)
        return _tell(own, own.link().request("tools/call", name=name, arguments=arguments), as_json)
    except OSError as error:
        advice = "make the user's state folder writable"
        failure = ShellError(
            "PERMISSION_DENIED", f"the session's files cannot be used: {error}", advice, "unknown"
        )
    except ShellError as error:
        failure = error
    print(json.dumps({"version": 1, "error": failure.failure}) if as_json else failure)
    return 1


def _name(typed: str) -> str:
    name = typed.strip().lower().replace("-", "_")
    if not re.fullmatch(r"\w{1,100}", name, re.A):
        raise ShellError("INVALID_ARGUMENT", f"there is no tool {typed[:100]!r}", "see `call --list`")
    return name


def _arguments(given: list[str]) -> dict[str, Any]:
    """A value after `=` stays text, from which the server reads a number, a boolean or a list."""
    arguments: dict[str, Any] = {}
    for word in given:
        try:
            if pair := re.fullmatch(r"(\w+)=(.*)", word, re.S):
                more = {pair[1]: pair[2]}
            elif word[:1].isalnum():
                raise ShellError("INVALID_ARGUMENT", f"{word[:100]!r} is not NAME=VALUE", _EXAMPLE)
            else:
                more = json.loads(sys.stdin.buffer.read() if word == "-" else word or "{}", strict=False)
            json.dumps(more, ensure_ascii=False, allow_nan=False).encode()
        except (ValueError, RecursionError) as error:
            raise ShellError(
                "INVALID_ARGUMENT", f"the arguments are not JSON in UTF-8: {error}", _EXAMPLE
            ) from None
        if not isinstance(more, dict):
            raise ShellError("INVALID_ARGUMENT", "the arguments are not a JSON object", _EXAMPLE)
        if twice := arguments.keys() & more.keys():
            raise ShellError("INVALID_ARGUMENT", f"{min(twice)!r} is given twice", "give it once")
        arguments |= more
    return arguments


def _tell(session: ShellSession, reply: dict[str, Any], as_json: bool) -> int:
    pictures = [
        str(session.keep_picture(base64.b64decode(block["data"]), block["mimeType"].removeprefix("image/")))
        for block in reply["content"]
        if block["type"] == "image"
    ]
    if as_json:
        result = reply["_meta"]["mcp-computer-use/result"] | ({"pictures": pictures} if pictures else {})
        print(json.dumps(result, ensure_ascii=False))
    else:
        print(reply["content"][0]["text"], *(f"picture: {file}" for file in pictures), sep="\n")
    return 1 if reply.get("isError") else 0


def _described(tool: dict[str, Any]) -> str:
    schema, notes, names = tool["inputSchema"], [], []
    for name, facts in schema["properties"].items():
        choices = "=" + "|".join(facts["enum"]) if "enum" in facts else ""
        names.append(name + "?" * (name not in schema.get("required", [])) + choices)
        notes += [f"{name}: {facts['description']}"] if "description" in facts else []
    return "\n  ".join(
        filter(None, [f"{tool['name']}({', '.join(names)})", tool["description"], "; ".join(notes)])
    )
