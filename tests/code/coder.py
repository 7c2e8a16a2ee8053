"""A client of the profile `code`."""

import contextlib
import json

from tests.harness import Computer, Reply, connect


class Coder(Computer):
    async def js(self, code, **arguments):
        return await super().call("js", code=code, **arguments)

    async def run(self, code, **arguments):
        """A cell that must succeed."""
        reply = await self.js(code, **arguments)
        assert not reply.is_error, reply.text
        return reply

    async def value(self, expression):
        reply = await self.run(f"nodeRepl.write(JSON.stringify(await ({expression})))")
        return json.loads(reply.result["output"].splitlines()[-1])

    async def call(self, tool, on_progress=None, **arguments):
        """Any other tool goes through a cell, so that the usual fixtures work here."""
        if tool.startswith("js"):
            return await super().call(tool, on_progress, **arguments)
        call = f"cua.call(...{json.dumps([tool, arguments])}).catch(error => ({{error}}))"
        cell = (await self.run(f"JSON.stringify(await {call})")).result
        result = cell | json.loads(cell["output"].splitlines()[-1])
        return Reply(result.get("text", str(result)), result, "error" in result, [])


@contextlib.asynccontextmanager
async def coding(connecting=connect, *arguments, **variables):
    async with connecting(*arguments, COMPUTER_TOOL_PROFILE="code", **variables) as computer:
        yield Coder(computer.client, computer.home)
