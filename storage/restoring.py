"""Bringing data back from a backup. The backup is only read, and newer data is replaced only on request."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date
from enum import Enum, auto
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.errors import UserError
from storage.courses import Courses
from storage.database import storage_errors
from storage.errors import StorageError
from storage.exam_file import ExamFile
from storage.records import Course, Exam
from storage.server import AT_ONCE, Server
from storage.store import Store
from storage.upkeep import fault_in, opened


class RestoreOutcome(Enum):
    RESTORED = auto()
    LISTED_AGAIN = auto()  # its file was there, and only the catalogue had lost it
    KEPT = auto()
    KEPT_DAMAGED = auto()  # it holds scores that the backup lacks
    UNREADABLE = auto()  # in the backup


Restored = tuple[Exam | Course, RestoreOutcome]


@contextmanager
def working_copy(store: Store, folder: Path) -> Iterator[Server]:
    """A server of the backup. Opening an SQLite file writes beside it, so a copy is opened instead."""
    with storage_errors(store.folder), TemporaryDirectory(dir=store.folder) as scratch:
        copy = Path(scratch, folder.name)
        copy.mkdir()
        for path in folder.glob("*.db*"):
            (copy / path.name).touch(mode=0o600)
            shutil.copyfile(path, copy / path.name)
        try:
            with opened(copy, store.vault) as server:
                server.catalogue.check()
                yield server
        except StorageError as error:
            error.moved(copy, folder)
            raise


def restore_server(store: Store, backup: Server, today: date, *, overwrite: bool) -> Iterator[Restored]:
    """What comes back counts as used today, or it might expire at once."""
    live = store.server_to_restore(backup.id)
    for exam in backup.exams.values():
        yield restore_exam(live, backup, exam, today, overwrite=overwrite)
    for exam_id in live.stray_ids():
        if live.profile.strays.get(exam_id) != AT_ONCE and (own := live.own_copy(exam_id)):
            live.save(replace(own, active=today))
            yield own, RestoreOutcome.LISTED_AGAIN
    courses, saved = Courses(live), Courses(backup)
    present = {course.id for course in courses.all}
    for course in saved.all:
        if course.id in present and not overwrite:
            yield course, RestoreOutcome.KEPT
        else:
            courses.copy_from(saved, replace(course, active=today))
            yield course, RestoreOutcome.RESTORED
    live.save_profile(
        replace(
            live.profile,
            exams_made=max(live.profile.exams_made, backup.profile.exams_made),
            past_exams=backup.profile.past_exams | live.profile.past_exams,
        )
    )


def restore_exam(live: Server, backup: Server, exam: Exam, today: date, *, overwrite: bool) -> Restored:
    file, saved = live.file(exam), backup.file(exam)
    listed, exam = live.exams.get(exam.id), replace(backup.latest(exam), active=today)
    is_sound = fault_in(file, file.tables) is None
    if not overwrite and (is_sound or _holds_more(file, saved)):
        live.save(listed or replace(live.latest(exam), active=today))
        return (
            exam,
            RestoreOutcome.KEPT_DAMAGED
            if not is_sound
            else RestoreOutcome.KEPT
            if listed
            else RestoreOutcome.LISTED_AGAIN,
        )
    try:
        saved.check()
    except UserError:
        return exam, RestoreOutcome.UNREADABLE
    # As in `Server.change`, the file's arrival decides it.
    exam = replace(exam, revision=max(exam.revision, listed.revision if listed else 0) + 1, changing=False)
    saved.exam.put(exam)
    if listed:
        live.save(replace(listed, changing=True))
    file.replace_with(saved)
    live.save(exam)
    return exam, RestoreOutcome.RESTORED


def _holds_more(file: ExamFile, saved: ExamFile) -> bool:
    rows, earlier = {}, {}
    with suppress(UserError):
        rows = file.members.all()
        earlier = saved.members.all()
    return not rows.items() <= earlier.items()
