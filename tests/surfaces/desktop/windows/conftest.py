import pytest

from tests.surfaces.desktop.windows.wine import running_wine


@pytest.fixture(scope="session")
async def wine_session(anyio_backend, tmp_path_factory):
    async with running_wine(tmp_path_factory.mktemp("wine")) as wine:
        yield wine


@pytest.fixture(scope="session")
async def server(wine_session):
    async with wine_session.connect() as computer:
        yield computer


@pytest.fixture
def wine(wine_session):
    yield wine_session
    wine_session.sees("end_editors")


@pytest.fixture(scope="session")
async def with_uia(wine_session):
    async with wine_session.connect(UIA_STAND_IN="1") as computer:
        yield computer
