"""The demo's web form, served on loopback."""

import contextlib
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

_HEAD = '<!doctype html><meta charset="utf-8"><title>Tea shop</title>'
_FORM = """<h1>Order tea</h1><form method="post" action="/thanks">
<p><label>Name <input name="name" required></label>
<p><label>Tea <select name="tea"><option>Assam<option>Oolong<option>Sencha</select></label>
<p><label><input type="checkbox" name="gift"> Gift wrap</label>
<p><button>Order</button></form>"""

Order = dict[str, str]


@contextlib.contextmanager
def shop() -> Iterator[tuple[str, list[Order]]]:
    """Its address, and the orders that it receives."""
    orders: list[Order] = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.show(_FORM)

        def do_POST(self) -> None:
            orders.append(dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode())))
            self.show("<h1>Thank you</h1>")

        def show(self, html: str) -> None:
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write((_HEAD + html).encode())

        def log_message(self, *_: object) -> None:
            """The transcript is the demo's only output."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_port}", orders
        finally:
            server.shutdown()
