import pytest
from mcp_computer_use.surfaces.desktop.office import Office


def quiet_office(home):
    """For the user's own LibreOffice."""
    Office(home / ".config").prepare()


@pytest.fixture
async def computer(anyio_backend, tmp_path, serve):
    """A desktop and a home for each test, since real applications remember things."""
    async with serve(tmp_path) as computer:
        yield computer
