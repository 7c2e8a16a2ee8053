import asyncio
import sys

from ..agent.options import read_options
from ..agent.ui.client import Client
from ..agent.ui.preferences import Store
from ..agent.ui.window import serve
from ..system.settings import SettingsError
from .startup import check_settings


def run(no_open: bool) -> int:
    settings = check_settings()
    try:
        store = Store(read_options(), settings)
    except SettingsError as error:
        print(error, file=sys.stderr)
        return 2
    asyncio.run(serve(Client(store), settings, opens=not no_open))
    return 0
