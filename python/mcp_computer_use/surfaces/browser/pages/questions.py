"""What a page would have the browser ask a person: for a permission, to print, and where to save.

`script/question_hook.js` tells of them. It runs in the page's own world, so any page can forge what it says.
"""

import base64
import contextlib
import time
from collections.abc import Awaitable, Callable
from typing import Literal

from playwright.async_api import CDPSession, Error
from pydantic import BaseModel, ValidationError

from ....model.origins import origin_of
from ....system.settings import Permission
from ..lifecycle.clipboard import PageClipboard
from ..lifecycle.downloads import Downloads, file_name
from ..lifecycle.permissions import Permissions
from .console import Remote
from .pdf import Pdf
from .prompts import Prompt, PromptField
from .tab import Tab

_AFTER_INPUT_S = 5
_WRITING_S = 1.2
_WANTS = {
    "location": "know your location",
    "camera": "use your camera",
    "microphone": "use your microphone",
    "clipboard": "read the clipboard",
    "notifications": "show notifications",
}

Reply = Callable[[object], Awaitable[None]]


class _Question(BaseModel):
    kind: Literal["permission", "print", "save", "copied"]
    names: list[Permission] = []
    isAsked: bool = False
    title: str = ""
    isFrame: bool = False


class Questions:
    def __init__(self, permissions: Permissions, downloads: Downloads, clipboard: PageClipboard) -> None:
        self._permissions, self._downloads, self._clipboard = permissions, downloads, clipboard

    def hear(self, tab: Tab, session: CDPSession, values: list[Remote]) -> None:
        async def reply(answer: object) -> None:
            call = {
                "objectId": values[1]["objectId"],
                "functionDeclaration": "function (answer) { this(answer) }",
                "arguments": [{"value": answer}],
            }
            with contextlib.suppress(Error):
                await session.send("Runtime.callFunctionOn", call)

        with contextlib.suppress(ValidationError, LookupError):
            question = _Question.model_validate_json(values[0]["value"])
            if question.kind != "copied":
                tab.events.start(self._ask(tab, question, reply))
            # Or any page could fill the user's clipboard at any time.
            elif tab.traffic.input_at > max(tab.traffic.navigated_at, time.monotonic() - _AFTER_INPUT_S):
                self._clipboard.note_copy()

    async def _ask(self, tab: Tab, question: _Question, reply: Reply) -> None:
        if question.kind == "permission":
            prompt = await self._permission(tab, question, reply)
        else:
            prompt = (self._print if question.kind == "print" else self._save)(tab, question, reply)
        if prompt and not tab.offer(prompt):
            await reply(None)

    async def _permission(self, tab: Tab, question: _Question, reply: Reply) -> Prompt | None:
        """As in the browser, a frame asks in its page's name."""
        url, permissions = tab.url, self._permissions
        wanted = permissions.undecided(url, question.names)

        async def answer(accepts: bool | None, _: list[str]) -> None:
            try:
                await permissions.decide(url, question.names, accepts)
                if "clipboard" in question.names and permissions.is_granted(url, "clipboard"):
                    await self._clipboard.before_paste()
            finally:
                await reply(None)

        # What a page asks for unprompted would stand in the way of every task on it.
        if not (wanted and question.isAsked and origin_of(url)):
            await answer(None, [])
            return None
        wants = " and ".join(_WANTS[name] for name in wanted)
        is_harmless = set(wanted) <= {"notifications", *["clipboard"] * (not self._clipboard.is_the_users())}
        message = f"{origin_of(url)} wants to {wants}."
        message += " Only the user can allow it, when asked or in COMPUTER_BROWSER_PERMISSIONS." * (
            not is_harmless
        )
        return Prompt("permission", message, answer, guard=None if is_harmless else f"lets it {wants}")

    def _print(self, tab: Tab, question: _Question, reply: Reply) -> Prompt:
        async def answer(accepts: bool, texts: list[str]) -> None:
            try:
                if accepts:
                    await save_pdf(tab, self._downloads, texts[0])
            finally:
                await reply(accepts)

        message = "Another site's frame asks. The PDF will be of the whole page." * question.isFrame
        return Prompt("print", message, answer, [PromptField("File name", _pdf_name(question.title))])

    def _save(self, tab: Tab, question: _Question, reply: Reply) -> Prompt:
        async def answer(accepts: bool, texts: list[str]) -> None:
            count = len(self._downloads.all)
            await reply(accepts and file_name(texts[0]))
            await tab.events.until(lambda: not accepts or len(self._downloads.all) > count, _WRITING_S)

        fields = [PromptField("File name", file_name(question.title))]
        return Prompt("save", "It is saved among the downloads.", answer, fields)


async def save_pdf(tab: Tab, downloads: Downloads, name: str, pdf: Pdf | None = None) -> None:
    """A page that is a PDF is saved as it is."""
    pdf = pdf or (tab.document.pdf if tab.document else None)
    if not (data := pdf and pdf.data):
        options = {"printBackground": True, "preferCSSPageSize": True}
        data = base64.b64decode((await (await tab.session()).send("Page.printToPDF", options))["data"])
    downloads.add(tab.url, _pdf_name(name), data)


def _pdf_name(title: str) -> str:
    return file_name(title or "page").removesuffix(".pdf") + ".pdf"
