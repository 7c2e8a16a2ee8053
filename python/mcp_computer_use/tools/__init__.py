"""Each verb's arguments and handler. One model gives a tool's schema and a batch's step."""

import difflib
import json
from collections.abc import Mapping
from functools import partial
from typing import Any

from ..model.errors import ComputerError, invalid
from ..model.results import Result
from ..session import pipeline
from ..session.session import Session
from ..session.step import PlainHost
from ..system.settings import Settings
from .apps import Capabilities, Clipboard, Launch, NamedAction, Windows
from .base import Verb
from .batch import Batch
from .browser import CloseBrowser, Evaluate, LaunchBrowser, Logs, Navigate, ObservePage, Pages
from .checks import Verify, Wait
from .flows.verb import UseFlow
from .observing import Observe, Read, Resolve
from .pixels import Locate, Screenshot
from .pointer import Click, Drag, Scroll
from .text import Key, SelectText, SetValue, Type

VERBS: list[type[Verb]] = [
    *(Capabilities, Windows, Launch, Observe, Resolve, Read),
    *(Click, Type, SetValue, Key, Scroll, Drag, SelectText, NamedAction, Clipboard),
    *(Wait, Verify, Screenshot, Locate),
    *(Batch, UseFlow),
    *(LaunchBrowser, Navigate, Pages, ObservePage, Logs, Evaluate, CloseBrowser),
]
Batch.verbs = [verb for verb in VERBS if not verb.has_steps]

_MOST_CHARACTERS = 4_000_000


def offered(settings: Settings) -> dict[str, type[Verb]]:
    return {verb.tool(): verb for verb in VERBS if verb.is_offered(settings)}


def tool_named(tools: Mapping[str, type[Verb]], name: str) -> type[Verb] | None:
    """`computer_` may be left out, as in a batch."""
    return tools.get(name) or tools.get(f"computer_{name}")


def parse_call(tools: Mapping[str, type[Verb]], name: str, arguments: Mapping[str, Any]) -> Verb:
    if not (verb := tool_named(tools, name)):
        nearest_first = difflib.get_close_matches(name[:100], tools, len(tools), cutoff=0)
        raise invalid(f"there is no tool {name[:100]!r}", f"use one of {', '.join(nearest_first)}")
    if len(json.dumps(arguments, ensure_ascii=False, default=str)) > _MOST_CHARACTERS:
        message = f"a call's arguments may have {_MOST_CHARACTERS} characters in all"
        raise ComputerError("LIMIT_EXCEEDED", message, "send it in parts")
    return verb.parse(arguments)


async def call_tool(session: Session, tool: str, **arguments: Any) -> Result:
    """For a command in the server's own process, where nobody can be asked."""
    parse = partial(parse_call, offered(session.settings), tool, arguments)
    return await pipeline.run(session, PlainHost(), parse)


__all__ = ["VERBS", "Verb", "call_tool", "offered", "parse_call", "tool_named"]
