"""The page's own server on loopback.

Commands go down an event stream that stays open, and answers are posted between calls. So the only requests
that the server under test sees begin during an action are those of a behaviour.
"""

import asyncio
import contextlib
import json
import queue
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Files, serving

from .subject import Subject


@contextlib.contextmanager
def site() -> Iterator[tuple[str, Subject]]:
    """Gives the page's URL, and the line to it."""
    loop, commands = asyncio.get_running_loop(), queue.SimpleQueue[str | None]()
    subject = Subject(commands.put)

    class Handler(Files):
        def do_GET(self) -> None:
            if self.path != "/commands":
                super().do_GET()
                return
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            for command in iter(commands.get, None):
                self.wfile.write(f"data: {command}\n\n".encode())

        def do_POST(self) -> None:
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            is_save = self.path == "/save"
            if is_save:
                time.sleep(body["ms"] / 1000)
            self.send_response(500 if is_save and body["fails"] else 200)
            self.send_header("Content-Length", "0")
            self.end_headers()
            if not is_save:
                loop.call_soon_threadsafe(subject.receive, body)

    with serving(Path(__file__).parent / "page", Handler) as url:
        try:
            yield url, subject
        finally:
            commands.put(None)
