"""The host's use-cases: checking a set-up, and backing it up."""

import os
import tempfile
from dataclasses import dataclass
from enum import auto
from pathlib import Path

from bot.app.settings import BadSetup, Settings, secret_path
from engine.refusal import Cause, Refusal
from storage.database import faults_refused
from storage.store import server_folders
from storage.upkeep import copy_data, faults


class BadBackup(Cause):
    NOT_EMPTY = auto()
    INSIDE_DATA = auto()
    NO_DATA = auto()


@dataclass(frozen=True)
class Backup:
    folder: Path
    files: int
    failures: tuple[Refusal, ...]


def check_secret(settings: Settings) -> None:
    settings.vault()
    if settings.gradecut_secret is None:
        _check_private(secret_path())


def check_folder(settings: Settings) -> None:
    with faults_refused(settings.data):
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=settings.data, buffering=0) as probe:
            probe.write(bytes(65536))
    if (servers := settings.data / "servers").exists():
        _check_private(servers)


def check_data(settings: Settings) -> None:
    if found := list(faults(settings.data, settings.vault())):
        raise ExceptionGroup("faults in the data", found)


def backup(settings: Settings, folder: Path) -> Backup:
    folder = folder.resolve()
    if not server_folders(settings.data):
        raise Refusal(BadBackup.NO_DATA, path=settings.data)
    if folder.is_relative_to(settings.data):
        raise Refusal(BadBackup.INSIDE_DATA, path=folder)
    with faults_refused(folder):
        if folder.exists() and any(folder.iterdir()):
            raise Refusal(BadBackup.NOT_EMPTY, path=folder)
    results = list(copy_data(settings.data, folder))
    failures = tuple(result for result in results if isinstance(result, Refusal))
    return Backup(folder, len(results) - len(failures), failures)


def _check_private(path: Path) -> None:
    if os.name == "posix" and path.stat().st_mode & 0o077:
        raise Refusal(BadSetup.OPEN_TO_OTHERS, path=path)
