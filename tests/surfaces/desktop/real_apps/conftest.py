import pytest
from mcp_computer_use.surfaces.desktop.office import Office

from tests.harness import connect


def quiet_office(home):
    """For the user's own LibreOffice."""
    Office(home / ".config").prepare()


@pytest.fixture
async def computer(anyio_backend, tmp_path, serve):
    """A desktop and a home for each test, since real applications remember things."""
    async with serve(tmp_path) as computer:
        yield computer


@pytest.fixture
async def without_uno(anyio_backend, tmp_path):
    """LibreOffice is then driven as one that the user has started."""
    async with connect(tmp_path, COMPUTER_UNO="0") as computer:
        yield computer
