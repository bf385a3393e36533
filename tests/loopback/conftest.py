import pytest

from tests.loopback.server import Discord


@pytest.fixture
async def discord():
    async with Discord(servers=4) as server:
        yield server


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"
