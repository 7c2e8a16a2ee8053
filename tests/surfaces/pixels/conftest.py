import pytest

from tests.harness import connect
from tests.surfaces.pixels.board import VISION, opened


@pytest.fixture(scope="session")
async def seeing(anyio_backend, tmp_path_factory):
    """One server with OCR, shared because loading that takes longer than most tests."""
    async with connect(tmp_path_factory.mktemp("home"), **VISION) as computer:
        yield computer


@pytest.fixture(params=["window", "page"])
async def board(seeing, request):
    async with opened(seeing, request.param) as board:
        yield board
