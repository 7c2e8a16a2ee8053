import asyncio
import gc
import os
from pathlib import Path


def run(
    http: str | None = None, tls_cert: Path | None = None, tls_key: Path | None = None, for_call: bool = False
) -> int:
    # Before any library is loaded, so that whatever one prints goes to stderr and not to the host.
    wire = os.fdopen(os.dup(1), "w", encoding="utf-8", newline="\n")
    os.dup2(2, 1)

    # Imports make no garbage, and what they make need never be searched for any.
    gc.disable()
    from ..server.app import serve
    from ..system.processes import end_descendants_with_us
    from .startup import exit_for_usage, settings_or_exit

    gc.freeze()
    # Each line of a page is several objects, which the default would search through again and again.
    gc.set_threshold(10_000)
    gc.enable()
    end_descendants_with_us()
    settings = settings_or_exit()
    if http is not None:
        from .serve_http import serve_http

        serve_http(settings, wire, http, tls_cert, tls_key, for_call)
    elif tls_cert or tls_key:
        exit_for_usage("TLS is for HTTP", "add --http [HOST:]PORT")
    else:
        asyncio.run(serve(settings, wire))
    return 0
