import logging
import os
from dataclasses import replace

import pytest
from hypothesis import settings

from storage.store import Store
from storage.vault import Vault
from tests.classroom import classroom

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test reads the developer's settings, or writes to their folders."""
    home = tmp_path_factory.mktemp("home")
    for name in [name for name in os.environ if name.startswith(("GRADECUT_", "DISCORD_", "XDG_", "LC_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("MPLCONFIGDIR", str(tmp_path_factory.getbasetemp() / "matplotlib"))
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.chdir(home)
    return home


@pytest.fixture(scope="session")
def vault():
    return Vault("a secret for tests")


@pytest.fixture
def store(tmp_path, vault):
    with Store(tmp_path / "data", vault) as opened:
        yield opened


@pytest.fixture(autouse=True)
def no_unexpected_failures(caplog):
    """The bot answers even when a handler crashes, so a crash would otherwise pass unnoticed."""
    yield
    errors = [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not [error for error in errors if 'File "' in error]


@pytest.fixture
async def new_room(tmp_path, vault):
    """A server that has never used the bot."""
    async with classroom(tmp_path / "data", vault) as opened:
        yield opened


@pytest.fixture
def room(new_room):
    return on_nine_grades(new_room)


@pytest.fixture
async def korean_room(tmp_path, vault):
    async with classroom(tmp_path / "data", vault, "ko") as opened:
        yield on_nine_grades(opened)


def on_nine_grades(room):
    """As if somebody there had once chosen them."""
    server = room.store.server(room.guild.id)
    server.save_profile(replace(server.profile, scale="9-grade"))
    return room
