import pytest
from hypothesis import settings

from tests.harness import TOOLKITS, connect
from tests.site.order_form import started
from tests.site.server import Site
from tests.users_desktop import users_desktop

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Tests that ask for more time go first, or one worker would end with them while the other idles."""
    items.sort(key=lambda item: not item.get_closest_marker("timeout"))


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
async def computer(anyio_backend, tmp_path_factory):
    """One server on a private desktop, shared because starting it takes longer than most tests."""
    async with connect(tmp_path_factory.mktemp("home")) as computer:
        yield computer


@pytest.fixture
async def desktop(anyio_backend, tmp_path):
    async with users_desktop(tmp_path) as desktop:
        yield desktop


@pytest.fixture
def site():
    with Site() as site:
        yield site


@pytest.fixture(params=[*TOOLKITS, "page"])
async def app(computer, request):
    async with started(computer, request.param) as app:
        yield app


@pytest.fixture
async def mock(anyio_backend, tmp_path):
    async with connect(tmp_path, "mock") as computer:
        await computer.do("observe")
        yield computer
