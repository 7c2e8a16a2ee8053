"""The two tools of the profile `code`."""

import re
from typing import Annotated

from pydantic import Field

from ...model.errors import ComputerError
from ...model.results import Result
from ...session.pipeline import Call
from ...tools.base import Text, Verb
from .cell import Cell
from .node import Node


class CodeVerb(Verb):
    acts = True

    @classmethod
    def tool(cls) -> str:
        return cls.name

    def only_looks(self) -> bool:
        """Each call that a cell makes is checked."""
        return True


class Js(CodeVerb):
    """Run JavaScript in a lasting REPL, with top-level await. The global cua uses applications and web pages;
    the first call prints its documentation. Begin with await cua.getState()."""

    name = "js"
    has_steps = True

    code: Text
    timeout_ms: Annotated[int, Field(ge=1, le=600_000)] = 30_000

    async def run(self, call: Call) -> Result:
        node = call.session.repl
        if not (isinstance(node, Node) and node.is_alive):
            node = call.session.repl = await Node.start()
        if node.is_busy:
            raise ComputerError(
                "NOT_RESPONDING", "an earlier cell waits for the person", "wait, or use js_reset"
            )
        code = self.code
        # Models put a fence around code.
        if code.strip().startswith("```") and code.strip().endswith("```"):
            code = re.sub(r"^(\w*\s*\n|(js|javascript) )", "", code.strip()[3:-3])
        is_first, call.session.has_run_cells = not call.session.has_run_cells, True
        node.is_busy = True
        try:
            return await Cell(call, node).run(code, self.timeout_ms, is_first)
        finally:
            node.is_busy = False


class JsReset(CodeVerb):
    """Drop all bindings, release held keys and close the browser. Applications stay open."""

    name = "js_reset"

    async def run(self, call: Call) -> Result:
        await call.session.reset()
        call.session.has_run_cells = False
        return call.session.confirm("reset")


CODE_VERBS: list[type[Verb]] = [Js, JsReset]
