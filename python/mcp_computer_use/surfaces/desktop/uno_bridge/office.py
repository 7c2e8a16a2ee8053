"""One running LibreOffice, and the document in each of its windows."""

import grp
import io
import os
import pwd
import secrets
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import uno
import unohelper
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.io import XOutputStream
from com.sun.star.ui import XContextChangeEventListener

from .base import Document, Refusal, Uno
from .calc import Calc
from .impress import Impress
from .writer import Writer

assert sys.platform == "linux"

_CONNECTING_S = 15
_KINDS = {
    "com.sun.star.text.TextDocument": Writer,
    "com.sun.star.sheet.SpreadsheetDocument": Calc,
    "com.sun.star.presentation.PresentationDocument": Impress,
}


class _Buffer(unohelper.Base, XOutputStream):  # type: ignore[misc]
    def __init__(self) -> None:
        self.content = io.BytesIO()

    def writeBytes(self, chunk: Uno) -> None:
        self.content.write(chunk.value)

    def flush(self) -> None: ...

    def closeOutput(self) -> None: ...


class _ContextListener(unohelper.Base, XContextChangeEventListener):  # type: ignore[misc]
    name = ""

    def notifyContextChangeEvent(self, event: Uno) -> None:
        self.name = event.ContextName

    def disposing(self, event: Uno) -> None: ...


def _properties(**values: object) -> tuple[Uno, ...]:
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


def _makes_private_sockets(process: Path) -> bool:
    """Only its umask decides who may open its pipe. Debian gives each user a group of their own."""
    umask = int((process / "status").read_text().partition("Umask:")[2].split()[0], 8)
    group = grp.getgrgid(os.getgid())
    is_alone = group.gr_name == pwd.getpwuid(os.getuid()).pw_name and not group.gr_mem
    return bool(umask & 0o002 and (umask & 0o020 or is_alone))


def _connect(pid: int) -> Uno:
    """Has it open a pipe, whose file is removed at once, so that nothing else can connect."""
    process = Path("/proc", str(pid))
    if not _makes_private_sockets(process):
        raise PermissionError("its umask would let other users open the pipe")
    variables, words = (
        os.fsdecode((process / name).read_bytes()).split("\0") for name in ("environ", "cmdline")
    )
    name = f"computer-use-{secrets.token_hex(16)}"
    command = [str((process / "exe").readlink().with_name("soffice")), "--nodefault"]
    command += [f"--accept=pipe,name={name};urp;", *(word for word in words if word.startswith("-env:"))]
    nothing, environment = subprocess.DEVNULL, dict(each.split("=", 1) for each in variables if "=" in each)
    subprocess.run(command, env=environment, stdin=nothing, stdout=nothing, timeout=_CONNECTING_S)
    resolver = uno.getComponentContext().ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    end = time.monotonic() + _CONNECTING_S
    try:
        while time.monotonic() < end:
            try:
                return resolver.resolve(f"uno:pipe,name={name};urp;StarOffice.ComponentContext")
            except NoConnectException:
                time.sleep(0.01)
        raise TimeoutError(f"it opened no pipe in {_CONNECTING_S} s")
    finally:
        for folder in ("/tmp", "/var/tmp"):
            Path(folder, f"OSL_PIPE_{os.getuid()}_{name}").unlink(missing_ok=True)


class Office:
    def __init__(self, pid: int) -> None:
        self._context = _connect(pid)
        self._desktop = self._context.getByName("/singletons/com.sun.star.frame.theDesktop")
        self._documents: list[Document] = []
        self._by_window: dict[str, int] = {}

    def answer(self, do: str, document: int | None = None, **arguments: Any) -> Any:
        if document is None:
            return self._ask_window(do, **arguments)
        if not self._documents[document].is_open():
            raise Refusal("gone", "the document has closed")
        return getattr(self._documents[document], do)(**arguments)

    def _ask_window(self, do: str, window: str, title: str, **arguments: Any) -> dict[str, Any] | None:
        """A title changes at another moment for the display, so it only serves to find a new window."""
        number = self._by_window.get(window)
        if number is None or not self._documents[number].is_open():
            if not (document := self._titled(title)):
                return None
            number = self._by_window[window] = len(self._documents)
            self._documents.append(document)
        answer: dict[str, Any] | None = getattr(self._documents[number], do)(**arguments)
        return answer and answer | {"document": number}

    def _titled(self, title: str) -> Document | None:
        taken = [each.view for each in self._documents if each.is_open()]
        views = [frame.Controller for frame in self._desktop.Frames if frame.Title == title]
        match [view for view in views if view and view.Model and view not in taken]:
            case [view]:
                kinds = (kind for name, kind in _KINDS.items() if view.Model.supportsService(name))
                return next((kind(self, view) for kind in kinds), None)
        return None

    def service(self, name: str) -> Uno:
        return self._context.ServiceManager.createInstanceWithContext(f"com.sun.star.{name}", self._context)

    def dispatch(self, view: Uno, command: str) -> None:
        helper = self.service("frame.DispatchHelper")
        helper.executeDispatch(view.Frame, f".uno:{command}", "", 0, _properties(SynchronMode=True))

    def context_of(self, view: Uno) -> str:
        """What the sidebar goes by. A listener is told it as it is added."""
        events = self._context.getByName("/singletons/com.sun.star.ui.ContextChangeEventMultiplexer")
        listener = _ContextListener()
        events.addContextChangeEventListener(listener, view)
        events.removeContextChangeEventListener(listener, view)
        return listener.name

    def export(self, model: Uno, filter_name: str) -> bytes:
        """In memory, since the document may be one that is encrypted on disk."""
        buffer = _Buffer()
        model.storeToURL("private:stream", _properties(FilterName=filter_name, OutputStream=buffer))
        return buffer.content.getvalue()
