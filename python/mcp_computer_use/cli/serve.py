import asyncio

from ..server.app import serve
from .startup import settings_or_exit


def run() -> int:
    asyncio.run(serve(settings_or_exit()))
    return 0
