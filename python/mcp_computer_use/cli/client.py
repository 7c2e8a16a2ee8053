import asyncio
import contextlib
import signal
import socket
import sys

import uvicorn

from ..agent.options import read_options
from ..client.access import Access
from ..client.app import Client
from ..client.preferences import Store
from ..client.window import show
from ..settings import Settings, SettingsError
from .startup import check_settings

_ENDING_S = 3


def run(no_open: bool) -> int:
    settings = check_settings()
    try:
        store = Store(read_options(), settings)
    except SettingsError as error:
        print(error, file=sys.stderr)
        return 2
    with socket.create_server(("127.0.0.1", 0)) as listener:
        asyncio.run(_serve(listener, store, settings, no_open))
    return 0


class _Server(uvicorn.Server):
    def capture_signals(self) -> contextlib.AbstractContextManager[None]:  # type: ignore[override]
        """The run is to stop first, while the page can still hear of it."""
        return contextlib.nullcontext()


async def _serve(listener: socket.socket, store: Store, settings: Settings, no_open: bool) -> None:
    access, loop = Access(listener.getsockname()[1]), asyncio.get_running_loop()
    client = Client(access, store)
    server = _Server(
        uvicorn.Config(
            client.app(), lifespan="off", ws="none", log_level="warning", timeout_graceful_shutdown=_ENDING_S
        )
    )
    serving = asyncio.create_task(server.serve([listener]))
    shown = loop.create_future() if no_open else asyncio.create_task(show(access, settings))
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(shown.cancel))
    print("The client is at this address until you press Ctrl+C. Keep it to yourself.", file=sys.stderr)
    print(access.address(), flush=True)
    await asyncio.wait([shown])
    await client.close()
    server.should_exit = True
    await serving
