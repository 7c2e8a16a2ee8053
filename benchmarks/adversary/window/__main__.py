"""Usage: python -m benchmarks.adversary.window gtk|qt NAME PORT. It takes its commands from that port."""

import importlib
import json
import os
import socket
import sys
import traceback
from collections.abc import Callable
from typing import Any

from .form import Form
from .toolkit import Toolkit

_POLL_MS = 5


class Application:
    def __init__(self, toolkit: Toolkit, connection: socket.socket) -> None:
        self._toolkit = toolkit
        self._stream = connection.makefile("rw", encoding="utf-8")
        # A launch ends only once there is a window.
        self._form = Form({"title": "Starting", "widgets": []}, toolkit, self.tell)

    def tell(self, message: dict[str, Any]) -> None:
        print(json.dumps(message), file=self._stream, flush=True)

    def obey(self) -> None:
        if not (line := self._stream.readline()):
            os._exit(0)
        command, spec = json.loads(line)
        if command == "build":
            self._form = Form(spec, self._toolkit, self.tell)
        form = self._form
        ticks = form.ticks + (command == "tick")
        if act := {"clear": form.close, "leave": form.leave, "recycle": form.recycle}.get(command):
            act()
        self._answer_once(lambda: not form.pending and form.ticks >= ticks)

    def _answer_once(self, is_at_rest: Callable[[], bool]) -> None:
        def check() -> None:
            if is_at_rest():
                self.tell(self._form.state())
            else:
                self._toolkit.after(_POLL_MS, lambda: self._answer_once(is_at_rest))

        self._toolkit.when_idle(check)


def main(toolkit_name: str, name: str, port: str) -> None:
    toolkit: Toolkit = importlib.import_module(f"{__package__}.{toolkit_name}").Toolkit(name)
    connection = socket.create_connection(("127.0.0.1", int(port)))
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    application = Application(toolkit, connection)
    # Toolkits swallow an exception in a callback, which would leave the model wrong.
    sys.excepthook = lambda _, error, __: application.tell(
        {"bug": "".join(traceback.format_exception(error))}
    )
    toolkit.run(connection.fileno(), application.obey)


if __name__ == "__main__":
    main(*sys.argv[1:])
