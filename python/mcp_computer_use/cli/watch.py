import asyncio
import sys
from pathlib import Path

from ..agent.ui.watch import Watch, caption, transcript
from ..agent.ui.window import serve
from ..server.watch.channel import Link, Refused, running_servers
from ..system.settings import Settings
from ..system.storing import write_whole
from .startup import check_settings, exit_for_usage


def run(pid: int | None, save: Path | None, no_open: bool) -> int:
    settings, servers = check_settings(), running_servers()
    if not servers:
        exit_for_usage("no server of yours is running", "let your host start one, then run this again")
    # A relay serves one session after another in the same process.
    chosen = {link.pid: link for link in servers if pid in (None, link.pid)}
    if len(chosen) != 1:
        listed = "".join(f"\n  {line}" for line in asyncio.run(_listing(servers)))
        problem = "several servers are running" if chosen else f"no server has the process id {pid}"
        exit_for_usage(f"{problem}:{listed}", "run mcp-computer-use watch PID")
    try:
        asyncio.run(_watch(*chosen.values(), settings=settings, save=save, opens=not no_open))
    except Refused as error:
        sys.exit(f"RUNTIME_UNAVAILABLE: {error}\nnext: run this again")
    return 0


async def _listing(servers: list[Link]) -> list[str]:
    captions = await asyncio.gather(*map(caption, servers), return_exceptions=True)
    return [f"{link.pid:>8}  {own}" for link, own in zip(servers, captions, strict=True)]


async def _watch(link: Link, *, settings: Settings, save: Path | None, opens: bool) -> None:
    if not save:
        await serve(await Watch.of(link), settings, opens)
        return
    page = (await transcript(link)).as_html()
    try:
        write_whole(save, page)
    except OSError as error:
        exit_for_usage(f"{save} cannot be written: {error.strerror}", "name another file")
