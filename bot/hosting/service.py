"""Checking a set-up, and backing it up."""

import os
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bot.hosting.config import Config, secret_path
from engine.errors import UserError
from storage.database import storage_errors
from storage.errors import StorageError
from storage.store import server_folders
from storage.upkeep import copy_data, faults
from storage.vault import Vault


@dataclass(frozen=True)
class Backup:
    folder: Path
    files: int
    failures: tuple[UserError, ...]


def check_secret(config: Config) -> None:
    config.vault()
    if config.gradecut_secret is None:
        _check_private(secret_path())


def check_folder(config: Config) -> None:
    """That it can be written, and that nobody else can read it."""
    with storage_errors(config.data):
        config.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=config.data, buffering=0) as probe:
            probe.write(bytes(65536))
    if (servers := config.data / "servers").exists():
        _check_private(servers)


def check_data(config: Config) -> None:
    """Raises every fault found, as one group."""
    if found := list(faults(config.data, config.vault())):
        raise ExceptionGroup("faults in the data", found)


def backup(config: Config, folder: Path) -> Backup:
    """Copies the data into a new folder, and checks the copy."""
    folder = folder.resolve()
    if not server_folders(config.data):
        raise UserError("There is no data in {path} to back up. Check GRADECUT_DATA_DIR.", path=config.data)
    if folder.is_relative_to(config.data):
        raise UserError("{path} is inside the data folder. Back up somewhere else.", path=folder)
    with storage_errors(folder):
        if folder.exists() and any(folder.iterdir()):
            raise UserError("{path} isn't empty. Back up into a new folder.", path=folder)
    vault = config.vault()
    return Backup(folder, copy_data(config.data, folder), tuple(_in_the_original(config, folder, vault)))


def _in_the_original(config: Config, copy: Path, vault: Vault) -> Iterator[UserError]:
    """The copy is what gets checked, but its faults are the original's, and are mended there."""
    for fault in faults(copy, vault):
        if isinstance(fault, StorageError):
            fault.moved(copy, config.data)
        yield fault


def _check_private(path: Path) -> None:
    if os.name == "posix" and path.stat().st_mode & 0o077:
        raise UserError("Other users can read {path}. Run: chmod -R go-rwx {path}", path=path)
