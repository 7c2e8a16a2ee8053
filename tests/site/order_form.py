"""The test application as a page, and a line to its own state."""

import contextlib
import json
import queue

from tests.apps import recorder
from tests.harness import PATIENCE_S, launched
from tests.site.server import Site


class PageApp:
    """Calls go down an event stream, and answers come back as requests."""

    toolkit = "page"
    routes = {"named": "script", "text": "input"}

    def __init__(self, site):
        self.site = site
        self.window = self.launch = None
        self.calls, self.answers = queue.Queue(), queue.Queue()
        data = {name: value for name, value in vars(recorder).items() if name.isupper()}
        site.routes |= {
            "/data.js": lambda request: request.answer(f"const DATA = {json.dumps(data)}"),
            "/calls": self._stream,
            "/answer": self._take,
        }

    def _stream(self, request):
        request.send_response(200)
        request.send_header("Content-Type", "text/event-stream")
        request.end_headers()
        while call := self.calls.get():
            request.wfile.write(f"data: {json.dumps(call)}\n\n".encode())

    def _take(self, request):
        self.answers.put(json.loads(request.body()))
        request.answer()

    def ask(self, *call):
        self.calls.put(call)
        return self.answers.get(timeout=PATIENCE_S)

    def __getitem__(self, name):
        return self.ask("state")[name]

    def await_ticks(self, count):
        self.ask("await_ticks", count)


def started(computer, toolkit, name=None):
    """The test application in that toolkit, or as a page."""
    return opened(computer) if toolkit == "page" else launched(computer, toolkit, name)


@contextlib.asynccontextmanager
async def opened(computer):
    with Site() as site:
        app = PageApp(site)
        app.launch = await computer.do("browser_navigate", url=f"{site.url}/order_form.html", new_page=True)
        app.window = app.launch.result["observations"][0]["scope"]["ref"]
        try:
            yield app
        finally:
            await computer.call("action", action="close", within=app.window)
            app.calls.put(None)
