"""The host's use-cases: checking a set-up, backing it up and restoring it."""

import os
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime
from enum import auto
from pathlib import Path

from bot.app.choosing import is_named
from bot.app.settings import BadSetup, Settings, secret_path
from engine.refusal import Cause, Refusal
from storage.database import faults_refused
from storage.restoring import Restored, restore_exam, restore_server, working_copy
from storage.store import Store, server_folders
from storage.upkeep import copy_data, faults
from storage.vault import Vault


class BadBackup(Cause):
    NOT_EMPTY = auto()
    INSIDE_DATA = auto()
    NO_DATA = auto()
    NOT_A_BACKUP = auto()
    NO_SUCH_SERVER = auto()
    WHICH_EXAM = auto()
    SERVER_FIRST = auto()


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
    vault = settings.vault()
    return Backup(folder, copy_data(settings.data, folder), tuple(_in_the_original(settings, folder, vault)))


def _in_the_original(settings: Settings, copy: Path, vault: Vault) -> Iterator[Refusal]:
    """The copy is what gets checked, but its faults are the original's, and are mended there."""
    for fault in faults(copy, vault):
        if isinstance(path := fault.details["path"], Path):
            fault.details["path"] = settings.data / path.relative_to(copy)
        yield fault


def restore(
    settings: Settings, folder: Path, server_id: int | None, exam: str | None, *, overwrite: bool
) -> Iterator[tuple[int, Restored] | Refusal]:
    """What became of each exam and course. One bad server doesn't stop the rest."""
    folder, today = folder.resolve(), datetime.now(UTC).date()
    servers = {int(one.name): one for one in server_folders(folder)}
    if not servers or folder == settings.data:
        raise Refusal(BadBackup.NOT_A_BACKUP, path=folder)
    if server_id is not None and server_id not in servers:
        raise Refusal(BadBackup.NO_SUCH_SERVER, server=server_id, servers=", ".join(map(str, servers)))
    chosen = [servers[server_id]] if server_id is not None else list(servers.values())
    with Store(settings.data, settings.vault(folder)) as store:
        if exam is not None:
            yield _restore_one(store, chosen, exam, today, overwrite=overwrite)
            return
        for one in chosen:
            try:
                with working_copy(store, one) as saved:
                    for restored in restore_server(store, saved, today, overwrite=overwrite):
                        yield saved.id, restored
            except Refusal as refusal:
                yield refusal


def _restore_one(
    store: Store, folders: list[Path], text: str, today: date, *, overwrite: bool
) -> tuple[int, Restored]:
    exams = []
    for folder in folders:
        with working_copy(store, folder) as saved:
            exams += [(folder, exam) for exam in saved.exams.values()]
    found = [(folder, exam) for folder, exam in exams if text == exam.id or is_named(exam, text)]
    if len(found) != 1:
        names = (f"{exam.name or exam.number} ({exam.id})" for _, exam in found or exams)
        raise Refusal(BadBackup.WHICH_EXAM, text=text, exams=", ".join(names))
    ((folder, exam),) = found
    with working_copy(store, folder) as saved:
        store.mark_present(saved.id)
        try:
            live = store.server(saved.id)
        except Refusal as refusal:
            raise Refusal(BadBackup.SERVER_FIRST, server=saved.id) from refusal
        return saved.id, restore_exam(live, saved, exam, today, overwrite=overwrite)


def _check_private(path: Path) -> None:
    if os.name == "posix" and path.stat().st_mode & 0o077:
        raise Refusal(BadSetup.OPEN_TO_OTHERS, path=path)
