"""A site on loopback. Tests add pages to it, and its pages report to it past the MCP server."""

import contextlib
import json
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.harness import PATIENCE_S

# The request is synchronous, so that an event is on record before the page does anything else.
PRELUDE = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><script>
function record(event) {
  const request = new XMLHttpRequest();
  request.open("POST", "/record", false);
  request.send(JSON.stringify(event));
}
</script>"""


class Handler(SimpleHTTPRequestHandler):
    def __init__(self, request, address, server):
        super().__init__(request, address, server, directory=Path(__file__).parent)

    def do_GET(self):
        route = self.server.routes.get(self.path.partition("?")[0])
        self.server.requests.append(f"{self.command} {self.path}")
        route(self) if route else super().do_GET()

    do_POST = do_PUT = do_CONNECT = do_GET

    def body(self):
        return self.rfile.read(int(self.headers["Content-Length"]))

    def answer(self, body="", status=200, **headers):
        data = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        headers = {
            "Content_Type": "text/html",
            "Content_Length": len(data),
            "Cache_Control": "no-store",
        } | headers
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        with contextlib.suppress(OSError):
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_):
        pass


class Site(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        scheme = "https" if tls else "http"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.url = f"{scheme}://127.0.0.1:{self.server_port}"
        self.other_url = f"{scheme}://localhost:{self.server_port}"
        """Another site, to the browser."""
        self.events, self.requests = [], []
        self.routes = {"/record": self._record}
        self.ended = False
        self.changed = threading.Condition()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *details):
        with self.changed:
            self.ended = True
            self.changed.notify_all()
        self.shutdown()
        super().__exit__(*details)

    def page(self, html, path="/", status=200, **headers):
        self.routes[path] = lambda request: request.answer(PRELUDE + html, status, **headers)
        return self.url + path

    def held(self, path, event, html=""):
        """A page that is sent only once that event is on record."""

        def route(request):
            self.await_event(event)
            request.answer(html)

        self.routes[path] = route
        return self.url + path

    def note(self, event):
        with self.changed:
            self.events.append(event)
            self.changed.notify_all()

    def await_event(self, event):
        with self.changed:
            assert self.changed.wait_for(lambda: event in self.events or self.ended, PATIENCE_S)

    def _record(self, request):
        self.note(json.loads(request.body()))
        request.answer()
