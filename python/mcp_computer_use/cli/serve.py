import asyncio
import gc
import os


def run() -> int:
    # Before any library is loaded, so that whatever one prints goes to stderr and not to the host.
    wire = os.fdopen(os.dup(1), "w", encoding="utf-8", newline="\n")
    os.dup2(2, 1)

    # Imports make no garbage, and what they make need never be searched for any.
    gc.disable()
    from ..processes import end_descendants_with_us
    from ..server.app import serve
    from .startup import settings_or_exit

    gc.freeze()
    gc.enable()
    end_descendants_with_us()
    asyncio.run(serve(settings_or_exit(), wire))
    return 0
