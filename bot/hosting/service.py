"""The host's use-cases: checking a set-up, backing it up and restoring it."""

import os
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path

from bot.exams.choosing import is_named
from bot.hosting.config import Config, secret_path
from engine.errors import UserError
from storage.database import storage_errors
from storage.errors import StorageError
from storage.restoring import Restored, restore_exam, restore_server, working_copy
from storage.store import Store, server_folders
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
    with storage_errors(config.data):
        config.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=config.data, buffering=0) as probe:
            probe.write(bytes(65536))
    if (servers := config.data / "servers").exists():
        _check_private(servers)


def check_data(config: Config) -> None:
    if found := list(faults(config.data, config.vault())):
        raise ExceptionGroup("faults in the data", found)


def backup(config: Config, folder: Path) -> Backup:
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


def restore(
    config: Config, folder: Path, server_id: int | None, exam: str | None, *, overwrite: bool
) -> Iterator[tuple[int, Restored] | UserError]:
    """What became of each exam and course. One bad server doesn't stop the rest."""
    folder, today = folder.resolve(), datetime.now(UTC).date()
    servers = {int(one.name): one for one in server_folders(folder)}
    if not servers or folder == config.data:
        raise UserError("{path} holds no backup. Give the folder that `gradecut backup` made.", path=folder)
    if server_id is not None and server_id not in servers:
        raise UserError(
            "The backup has no server {server}. It has: {servers}",
            server=server_id,
            servers=", ".join(map(str, servers)),
        )
    chosen = [servers[server_id]] if server_id is not None else list(servers.values())
    with Store(config.data, config.vault(folder)) as store:
        if exam is not None:
            yield _restore_one(store, chosen, exam, today, overwrite=overwrite)
            return
        for one in chosen:
            try:
                with working_copy(store, one) as saved:
                    for restored in restore_server(store, saved, today, overwrite=overwrite):
                        yield saved.id, restored
            except UserError as error:
                yield error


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
        raise UserError(
            "{text} must name one exam of the backup, by name or id. It has: {exams}",
            text=text,
            exams=", ".join(names),
        )
    ((folder, exam),) = found
    with working_copy(store, folder) as saved:
        store.mark_present(saved.id)
        try:
            live = store.server(saved.id)
        except UserError as error:
            raise UserError(
                "The catalogue of server {server} is damaged. Restore it first, without --exam.",
                server=saved.id,
            ) from error
        return saved.id, restore_exam(live, saved, exam, today, overwrite=overwrite)


def _check_private(path: Path) -> None:
    if os.name == "posix" and path.stat().st_mode & 0o077:
        raise UserError("Other users can read {path}. Run: chmod -R go-rwx {path}", path=path)
