import asyncio
import socket
import sys

from ..agent.options import read_options
from ..agent.ui.access import Access
from ..agent.ui.app import Client
from ..agent.ui.preferences import Store
from ..agent.ui.window import show
from ..server.http.web import first_of, interruption, listening
from ..system.settings import Settings, SettingsError
from .startup import check_settings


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


async def _serve(listener: socket.socket, store: Store, settings: Settings, no_open: bool) -> None:
    access, interrupted = Access(listener.getsockname()[1]), interruption()
    client = Client(access, store)
    async with listening(client.app(), listener):
        print("The client is at this address until you press Ctrl+C. Keep it to yourself.", file=sys.stderr)
        print(access.address(), flush=True)
        await first_of(interrupted.wait(), asyncio.Future() if no_open else show(access, settings))
        await client.close()
