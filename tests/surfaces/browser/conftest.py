import socket

import pytest

from tests.harness import connect


@pytest.fixture(scope="session")
async def browser(anyio_backend, tmp_path_factory):
    """One server of the browser profile, shared because starting a browser takes longer than most tests."""
    home = tmp_path_factory.mktemp("home")
    async with connect(home, COMPUTER_TOOL_PROFILE="browser", COMPUTER_ENABLE_EVALUATE="1") as computer:
        yield computer


@pytest.fixture
async def visit(browser, site):
    """Serves the markup, and opens it in a page of its own."""

    async def visit(html, **arguments):
        return await browser.do("browser_navigate", url=site.page(html), new_page=True, **arguments)

    yield visit
    for page in (await browser.do("browser_pages")).result["pages"]:
        # The second time overrules a page that asks about unsaved work.
        for _ in range(2):
            if "closed" in (await browser.call("action", action="close", within=page["ref"])).result:
                break


@pytest.fixture
def closed_port():
    """Bound, so that nothing else takes it, but not listening."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]
