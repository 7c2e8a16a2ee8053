"""Running one cell: answering its calls in order, and gathering what it shows."""

import base64
from collections import deque
from typing import Any

from ...model.errors import ComputerError, Failure, Sent
from ...model.render import render
from ...model.results import Image, Result
from ...session.pipeline import Call, fit_to_leave
from ...tools import Verb, offered, parse_call
from .node import Node

MOST_CHARS = 60_000
_MOST_IMAGES = 8
_LOST = "its bindings are lost, so get applications and tabs again"


class Output:
    """Keeps the beginning and the end."""

    def __init__(self) -> None:
        self._head = self._tail = ""
        self._dropped = 0

    def add(self, text: str) -> None:
        text = text.encode(errors="replace").decode() + "\n"
        room = MOST_CHARS // 2 - len(self._head)
        self._head, tail = self._head + text[:room], self._tail + text[room:]
        self._dropped += max(0, len(tail) - MOST_CHARS // 2)
        self._tail = tail[-MOST_CHARS // 2 :]

    def __str__(self) -> str:
        gap = f"*\nmore: {self._dropped:,} characters are left out here; show less\n*" * bool(self._dropped)
        return (self._head + gap + self._tail).removesuffix("\n")


class Cell:
    def __init__(self, call: Call, node: Node) -> None:
        self._call, self._node = call, node
        self._tools = offered(call.session.settings)
        self._output = Output()
        self._images = deque[Image](maxlen=_MOST_IMAGES)
        self._image_count = 0
        self._sent: Sent = "no"

    async def run(self, code: str, timeout_ms: int, is_first: bool) -> Result:
        self._call.wait_for_target = True
        self._node.send(code=code, is_first=is_first)
        try:
            async with self._call.within_seconds(timeout_ms / 1000):
                failure = await self._serve()
        except TimeoutError:
            await self._end()
            advice = f"{_LOST}; observe before you repeat anything, and raise timeout_ms if it needs longer"
            message = f"the cell was ended after {timeout_ms} ms"
            failure = Failure(code="NOT_RESPONDING", message=message, sent=self._sent, next=advice)
        except BaseException:
            await self._end()
            raise
        # A cell that fails will not get to the line that lets go of its keys.
        self._call.holds_keys = self._call.session.desktop.may_hold_keys
        notes = [f"only the last {_MOST_IMAGES} of {self._image_count} pictures are shown"]
        return Result(
            error=failure,
            output=str(self._output) or (None if failure else "the cell has ended, and has shown nothing"),
            images=list(self._images),
            notes=notes * (self._image_count > _MOST_IMAGES),
        )

    async def _end(self) -> None:
        await self._node.close()

    async def _serve(self) -> Failure | None:
        while True:
            message = await self._node.receive()
            if stray := message.get("stray"):
                self._output.add(stray)
            match message:
                case {"text": str(text)}:
                    self._output.add(text)
                case {"image": str(data), "type": str(mime_type)}:
                    self._show(Image(mime_type=mime_type, data=base64.b64decode(data)))
                case {"id": int(number), "tool": str(tool), "arguments": dict(arguments)}:
                    self._node.send(id=number, **await self._answer(tool, arguments))
                case {"done": None | dict() as error}:
                    return self._failure(error) if error else None
                case {"ended": _}:
                    await self._end()
                    return Failure(
                        code="SCRIPT_FAILED", message="Node has ended", sent=self._sent, next=_LOST
                    )

    async def _answer(self, tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
        session = self._call.session
        try:
            verb = parse_call(self._tools, tool, arguments)
        except ComputerError as error:
            result = Result(error=error.failure)
        else:
            result = await self._perform(verb)
        session.shown.note(result)
        result = fit_to_leave(session, result)
        if (picture := result.screenshot) and picture.inline:
            self._show(Image(mime_type="image/png", data=picture.png))
        facts = result.model_dump(mode="json", exclude_defaults=True)
        return {"text": render(result), "result": facts, "scope": session.scope}

    async def _perform(self, verb: Verb) -> Result:
        before, self._call.host.doing = self._sent, verb.tool()
        if verb.acts and before == "no":
            self._sent = "unknown"
        result = await self._call.perform(verb)
        sent: Sent = result.error.sent if result.error else "yes" if result.was_sent() else "no"
        self._sent = before if before == "yes" or sent == "no" else sent
        return result

    def _show(self, image: Image) -> None:
        self._images.append(image)
        self._image_count += 1

    def _failure(self, error: dict[str, Any]) -> Failure:
        """`sent` is about the whole cell, since that is what a caller would retry."""
        own = error.get("sent", "no")
        done = f"earlier actions of this cell were sent, and stay done (of this one, sent: {own}); "
        return Failure(
            code=error.get("code", "SCRIPT_FAILED"),
            message=error["message"],
            sent=self._sent,
            next=done * (self._sent != own) + error.get("next", "correct the code; its bindings are kept"),
            candidates=[each | {"id": 0} for each in error.get("candidates", [])],
        )
