import logging

import pytest

from tests.chat.classroom import classroom


@pytest.fixture(autouse=True)
def no_unexpected_failures(caplog):
    """The bot answers even when a handler crashes, so a crash would otherwise pass unnoticed."""
    yield
    errors = [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not [error for error in errors if 'File "' in error]


@pytest.fixture
async def room(tmp_path, vault):
    async with classroom(tmp_path / "data", vault) as opened:
        yield opened


@pytest.fixture
async def korean_room(tmp_path, vault):
    async with classroom(tmp_path / "data", vault, "ko") as opened:
        yield opened
