import functools
import inspect
import os
import re
import sys
import time

import anyio
import pytest
from hypothesis import settings

from tests.agent.scripted import Model
from tests.harness import TOOLKITS, AppPool, connect
from tests.site.order_form import opened
from tests.site.server import Site
from tests.surfaces.desktop.wayland.compositors import on_sway
from tests.surfaces.desktop.windows.wine import NOT_CARRIED, on_wine
from tests.users_desktop import users_desktop

SESSION = ["DISPLAY", "XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"]
BEGAN = pytest.StashKey()

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_configure():
    """With these, what a test starts would keep its files in the developer's folders, whatever its home."""
    for kind in ("CONFIG", "DATA", "STATE"):
        os.environ.pop(f"XDG_{kind}_HOME", None)


def pytest_addoption(parser):
    parser.addoption(
        "--own-desktop",
        action="store_true",
        help="run the conformance suite on your own desktop, and take its input",
    )
    parser.addoption(
        "--sway", action="store_true", help="run applications as native windows of a headless sway"
    )
    parser.addoption(
        "--wine",
        action="store_true",
        help="run the conformance suite through the Windows program and a stand-in",
    )


def pytest_ignore_collect(collection_path, config):
    """Only Linux has a private desktop, which most tests need."""
    wanted = ["model", *["conformance"] * config.getoption("--own-desktop")]
    is_unwanted = collection_path.match("test_*.py") and collection_path.parent.name not in wanted
    return True if is_unwanted and sys.platform != "linux" else None


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items, config):
    if config.getoption("--sway"):
        items[:] = [item for item in items if not re.search(r"\bpage\b", item.name)]
    if config.getoption("--wine"):
        items[:] = [
            item for item in items if re.search(r"\bqt\b", item.name) and item.originalname not in NOT_CARRIED
        ]
    if sys.platform != "linux":
        items[:] = [item for item in items if "gtk" not in item.name]
    # Tests that ask for more time go first, or one worker would end with them while the other idles.
    items.sort(key=lambda item: not item.get_closest_marker("timeout"))


@pytest.hookimpl(wrapper=True)
def pytest_pyfunc_call(pyfuncitem):
    """pytest-timeout would leave a coroutine waiting, and every later test and fixture queued behind it."""
    test, marker = pyfuncitem.obj, pyfuncitem.get_closest_marker("timeout")
    seconds = float(marker.args[0] if marker else pyfuncitem.config.getini("timeout"))
    end = pyfuncitem.stash[BEGAN] + seconds * 0.9

    @functools.wraps(test)
    async def cancelled_in_time(**fixtures):
        with anyio.fail_after(end - time.monotonic()):
            await test(**fixtures)

    if inspect.iscoroutinefunction(test):
        pyfuncitem.obj = cancelled_in_time
    return (yield)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    item.stash[BEGAN] = time.monotonic()


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def desktop_kind(pytestconfig):
    return "host" if any(map(pytestconfig.getoption, ["--own-desktop", "--sway", "--wine"])) else "private"


@pytest.fixture(scope="session")
def on_wayland(pytestconfig):
    is_own = pytestconfig.getoption("--own-desktop") and bool(os.environ.get("WAYLAND_DISPLAY"))
    return is_own or pytestconfig.getoption("--sway")


@pytest.fixture(scope="session")
def serve(pytestconfig, desktop_kind):
    """Starts a server with that home, on the desktop that the options choose."""
    session = {name: os.environ[name] for name in SESSION if name in os.environ and desktop_kind == "host"}
    if pytestconfig.getoption("--wine"):
        return on_wine
    return (
        on_sway if pytestconfig.getoption("--sway") else lambda home: connect(home, desktop_kind, **session)
    )


@pytest.fixture(scope="session")
async def computer(anyio_backend, tmp_path_factory, serve):
    """One server, shared because starting it takes longer than most tests."""
    async with serve(tmp_path_factory.mktemp("home")) as computer:
        yield computer


@pytest.fixture
async def desktop(anyio_backend, tmp_path):
    async with users_desktop(tmp_path) as desktop:
        yield desktop


@pytest.fixture
def site():
    with Site() as site:
        yield site


@pytest.fixture(scope="session")
def app_pool(computer):
    yield (pool := AppPool(computer))
    pool.end()


@pytest.fixture(params=[*TOOLKITS, "page"])
async def app(computer, app_pool, request):
    async with opened(computer) if request.param == "page" else app_pool.app(request.param) as app:
        yield app


@pytest.fixture
async def mock(anyio_backend, tmp_path):
    async with connect(tmp_path, "mock") as computer:
        await computer.do("observe")
        yield computer


@pytest.fixture
def model():
    with Model() as model:
        yield model
