"""Mending damaged data, and bringing back what is missing from a backup.

The backup is only read. Whatever can still be read here is newer, and is replaced only on request.
"""

from collections.abc import Iterator
from contextlib import nullcontext, suppress
from dataclasses import replace
from datetime import UTC, date, datetime
from pathlib import Path
from typing import NamedTuple

from bot.core.words import N_
from bot.exams import snapshots
from bot.exams.choosing import is_named
from bot.hosting.config import Config
from engine.errors import UserError
from storage.courses import Courses
from storage.exam_file import ExamFile
from storage.records import Course, Exam
from storage.server import AT_ONCE, Server
from storage.store import Store, server_folders
from storage.upkeep import fault_in, working_copy

RESTORED = N_("restored")
MENDED = N_("mended")
KEPT = N_("sound, so kept as it is. --replace takes it back to the backup")
UNREADABLE = N_("damaged, with no sound copy to restore it from")


class Restored(NamedTuple):
    """What became of one exam or course."""

    server_id: int
    what: Exam | Course | None  # None for the server's catalogue
    outcome: str


def restore(
    config: Config, backup: Path | None, server_id: int | None, exam: str | None, *, overwrite: bool
) -> Iterator[Restored | UserError]:
    """With no backup, the data is mended from itself. One bad server doesn't stop the rest."""
    backup, today = backup and backup.resolve(), datetime.now(UTC).date()
    folders = {int(one.name): one for one in server_folders(backup or config.data)}
    if not folders or backup == config.data or (exam and not backup):
        raise UserError(
            "{path} holds no backup. Give the folder that `gradecut backup` made.", path=backup or config.data
        )
    if server_id is not None and server_id not in folders:
        raise UserError(
            "There is no server {server} among: {servers}", server=server_id, servers=tuple(folders)
        )
    folders = folders if server_id is None else {server_id: folders[server_id]}
    with Store(config.data, config.vault(backup)) as store:
        wanted = _find(store, folders, exam) if exam else None
        for one, folder in folders.items():
            if wanted and one != wanted[0]:
                continue
            try:
                with working_copy(store, folder) if backup else nullcontext() as saved:
                    live = store.server_to_restore(one)
                    yield from _mend_catalogue(live, saved, today, only=wanted and wanted[1])
                    yield from _exams(live, saved, today, only=wanted and wanted[1], overwrite=overwrite)
                    if saved and not wanted:
                        yield from _courses(live, saved, today, overwrite=overwrite)
            except UserError as error:
                yield error


def _find(store: Store, folders: dict[int, Path], text: str) -> tuple[int, str]:
    """The ids of the server and exam in the backup that the text names."""
    exams = []
    for folder in folders.values():
        with working_copy(store, folder) as saved:
            exams += [(saved.id, exam) for exam in saved.exams.values()]
    found = [(server_id, exam) for server_id, exam in exams if text == exam.id or is_named(exam, text)]
    if len(found) != 1:
        names = ", ".join(f"{exam.name or exam.number} ({exam.id})" for _, exam in found or exams)
        raise UserError(
            "{text} must name one exam of the backup, by name or id. It has: {exams}", text=text, exams=names
        )
    return found[0][0], found[0][1].id


def _mend_catalogue(live: Server, saved: Server | None, today: date, only: str | None) -> Iterator[Restored]:
    """Lists the exam files that describe themselves. What comes back counts as used, or it might expire."""
    courses = Courses(live)
    if fault_in(live.catalogue, [*live.tables, *courses.tables]):
        live.rewrite()
        courses.mend(Courses(saved) if saved else None)
        yield Restored(live.id, None, MENDED)
    for exam_id in live.stray_ids():
        earlier = saved.exams.get(exam_id) if saved else None
        is_wanted = only in (None, exam_id) and live.profile.strays.get(exam_id) != AT_ONCE
        if is_wanted and (exam := live.own_copy(exam_id) or earlier):
            live.save(replace(exam, active=today))
            yield Restored(live.id, exam, RESTORED)
    if saved:
        made = max(live.profile.exams_made, saved.profile.exams_made)
        past_exams = saved.profile.past_exams | live.profile.past_exams
        live.save_profile(replace(live.profile, exams_made=made, past_exams=past_exams))


def _exams(
    live: Server, saved: Server | None, today: date, only: str | None, overwrite: bool
) -> Iterator[Restored]:
    for exam in ((saved.exams if saved else {}) | live.exams).values():
        if only not in (None, exam.id):
            continue
        file = live.file(exam)
        copy = saved.file(exam) if saved and exam.id in saved.exams and _opens(saved.file(exam)) else None
        if saved and copy and (overwrite or exam.id not in live.exams or not _opens(file)):
            _put_back(live, replace(saved.latest(saved.exams[exam.id]), active=today), copy)
            yield Restored(live.id, exam, RESTORED)
        elif exam.id in live.exams and not fault_in(file, file.tables):
            yield from [Restored(live.id, exam, KEPT)] if copy else []
        else:
            with suppress(UserError):
                _mend_rows(live, live.exams.get(exam.id, exam), copy)
            yield Restored(live.id, exam, UNREADABLE if fault_in(file, file.tables) else MENDED)


def _opens(file: ExamFile) -> bool:
    return fault_in(file, []) is None


def _put_back(live: Server, exam: Exam, copy: ExamFile) -> None:
    """As in `Server.change`, the file's arrival decides it."""
    listed = live.exams.get(exam.id)
    exam = replace(exam, revision=max(exam.revision, listed.revision if listed else 0) + 1, changing=False)
    copy.exam.put(exam)
    if listed:
        live.save(replace(listed, changing=True))
    live.file(exam).replace_with(copy)
    live.save(exam)


def _mend_rows(live: Server, exam: Exam, copy: ExamFile | None) -> None:
    file = live.file(exam)
    # A score from before a change of maximum would mean something else now.
    earlier = copy and copy.exam.get(if_damaged=exam)
    is_alike = (earlier or exam).spec.max_score == exam.spec.max_score
    with file.transaction():
        for key in file.members.damaged():
            entry = snapshots.row_at(copy, key).entry if copy and is_alike else None
            snapshots.record(file, exam.spec, key, replace(snapshots.LOST, entry=entry))
        for table in (file.trend, file.last_grades):
            if table.damaged():
                table.delete()
        if file.official_list.damaged() and copy and (official := copy.official_list.get()):
            file.official_list.put(official)
        snapshots.latest(file, exam.spec)  # rebuilds a damaged one
        file.exam.put(exam)


def _courses(live: Server, saved: Server, today: date, overwrite: bool) -> Iterator[Restored]:
    courses, earlier = Courses(live), Courses(saved)
    present = {course.id for course in courses.all}
    for course in earlier.all:
        if is_restored := overwrite or course.id not in present:
            courses.copy_from(earlier, replace(course, active=today))
        yield Restored(live.id, course, RESTORED if is_restored else KEPT)
