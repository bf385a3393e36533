"""One server's folder: its catalogue, and a file for each exam.

SQLite can't commit to two such files at once. So every change to both has one commit that decides it,
and the catalogue says beforehand what to look for if the rest is cut short.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from engine.errors import UserError
from engine.evidence import PastExam
from storage.cache import Cache
from storage.database import Connections, File
from storage.errors import DamagedFile, WrongSecret
from storage.exam_file import ExamFile
from storage.migrations import CATALOGUE
from storage.records import Exam, Profile
from storage.sealed import SealedTable
from storage.vault import Vault

T = TypeVar("T")
AT_ONCE = date.min  # when a stray file is due, if a crash left it behind


def catalogue_of(folder: Path, connections: Connections) -> File:
    return File(folder / "catalogue.db", CATALOGUE, connections)


class Server:
    """The catalogue is remembered between requests, which is safe because one process owns a server."""

    def __init__(
        self,
        folder: Path,
        connections: Connections,
        vault: Vault,
        cache: Cache,
        give_way: Callable[[], None] = lambda: None,
    ) -> None:
        self.id, self.folder, self.vault, self.cache = int(folder.name), folder, vault, cache
        self.catalogue = catalogue_of(folder, connections)
        self._connections, self._give_way = connections, give_way
        self._profile = SealedTable(self.catalogue, "profile", Profile, vault)
        self._exams = SealedTable(self.catalogue, "exams", Exam, vault)
        self.tables = self._profile, self._exams
        self._files: dict[str, ExamFile] = {}
        if not self.catalogue.path.exists():
            if any(folder.glob("exam-*.db")):
                raise DamagedFile(self.catalogue.path)
            self.catalogue.create()
        self._check_secret()

    @cached_property
    def profile(self) -> Profile:
        stored = self._profile.get(if_damaged=Profile()) or Profile()
        numbers = (exam.number for exam in self.exams.values())
        return replace(stored, exams_made=max(stored.exams_made, 0, *numbers))

    @cached_property
    def exams(self) -> dict[str, Exam]:
        """By id, oldest first."""
        listed = [self.latest(exam) if exam.changing else exam for exam in self._exams.all().values()]
        copies = (self.own_copy(key.decode(errors="replace")) for key in self._exams.damaged())
        return _by_id([*listed, *filter(None, copies)])

    def newest_first(self) -> list[Exam]:
        """Exams made together keep the order in which they were listed."""
        return sorted(self.exams.values(), key=lambda exam: exam.created, reverse=True)

    def file(self, exam: Exam | str) -> ExamFile:
        exam_id = exam if isinstance(exam, str) else exam.id
        if exam_id not in self._files:
            self._files[exam_id] = ExamFile(self.folder / f"exam-{exam_id}.db", self._connections, self.vault)
        return self._files[exam_id]

    def one_by_one(self, items: Iterable[T]) -> Iterator[T]:
        """For a long loop outside any transaction: other servers are served between its steps."""
        for item in items:
            self._give_way()
            yield item

    def own_copy(self, exam_id: str) -> Exam | None:
        """The exam as its own file describes it, if that can be read."""
        with suppress(UserError):
            return self.file(exam_id).exam.get()
        return None

    def latest(self, exam: Exam) -> Exam:
        own = self.own_copy(exam.id)
        return own if own and own.revision > exam.revision else exam

    def stray_ids(self) -> list[str]:
        """The exam files that the catalogue doesn't list."""
        found = (path.stem.removeprefix("exam-") for path in sorted(self.folder.glob("exam-*.db")))
        return [exam_id for exam_id in found if exam_id not in self.exams]

    def save_profile(self, profile: Profile) -> None:
        if profile != self.profile:
            self._commit(profile)

    def save(self, *exams: Exam) -> None:
        """For what no row depends on, such as a date or a board. Anything else is a `change`."""
        if changed := [exam for exam in exams if exam != self.exams.get(exam.id)]:
            strays = _without(self.profile.strays, *(exam.id for exam in changed))
            self._commit(replace(self.profile, strays=strays), changed)

    def rewrite(self) -> None:
        """Writes the profile and the exams afresh, in place of any damaged rows."""
        profile, exams = self.profile, list(self.exams.values())
        with self.catalogue.transaction():
            for key in self._exams.damaged():
                self._exams.delete(key)
            self._commit(profile, exams)

    def add(self, exams: Sequence[Exam]) -> None:
        """All of them or none. Listing them decides it."""
        strays = self.profile.strays | {exam.id: AT_ONCE for exam in exams}
        self._commit(replace(self.profile, exams_made=exams[-1].number, strays=strays))
        for exam in self.one_by_one(exams):
            self.file(exam).create()
            self.file(exam).exam.put(exam)
        self.save(*exams)

    def change(self, exam: Exam, follow: Callable[[ExamFile], None] = lambda _: None) -> Exam:
        """Saves an exam with whatever `follow` writes to its file. The file's commit decides it."""
        old, file = self.exams[exam.id], self.file(exam)
        new = replace(exam, revision=old.revision + 1, changing=False)
        self.save(replace(old, changing=True))
        with file.transaction():
            follow(file)
            file.exam.put(new)
        with suppress(UserError):
            self.save(new)
        self.exams[new.id] = new
        return new

    def delete(self, exam: Exam, past_exams: dict[str, PastExam] | None = None) -> None:
        """Striking it from the catalogue decides it. `past_exams` replaces the profile's in that commit."""
        kept = _without(self.profile.past_exams, exam.id) if past_exams is None else past_exams
        strays = self.profile.strays | {exam.id: AT_ONCE}
        self._commit(replace(self.profile, strays=strays, past_exams=kept), struck=exam)
        self.cache.forget(self.id)  # the other exams' fits have learnt from it
        with suppress(UserError):  # the next sweep tries again
            self._delete_file(exam.id)
        self.catalogue.scrub()

    def sweep(self, today: date, due_if_new: date) -> None:
        """Deletes the stray files that are due. One that was put here by hand is given a date."""
        strays = {exam_id: self.profile.strays.get(exam_id, due_if_new) for exam_id in self.stray_ids()}
        self.save_profile(replace(self.profile, strays=strays))
        for exam_id, due in strays.items():
            if due <= today:
                self._delete_file(exam_id)

    def _delete_file(self, exam_id: str) -> None:
        self.file(exam_id).delete()
        del self._files[exam_id]
        self.save_profile(replace(self.profile, strays=_without(self.profile.strays, exam_id)))

    def _commit(self, profile: Profile, exams: Sequence[Exam] = (), struck: Exam | None = None) -> None:
        """What is remembered changes only once the disk has it."""
        with self.catalogue.transaction():
            self._profile.put(profile)
            for exam in exams:
                self._exams.put(exam, exam.id.encode())
            if struck:
                self._exams.delete(struck.id.encode())
        kept = [exam for exam in self.exams.values() if not struck or exam.id != struck.id]
        self.profile, self.exams = profile, _by_id([*kept, *exams])

    def _check_secret(self) -> None:
        """A row that decrypts vouches for the secret too, so a flipped bit isn't taken for another one."""
        digest = self.vault.digest("secret check")
        stored = self.catalogue.execute("SELECT digest FROM secret_check")
        if not stored:
            self.catalogue.execute("INSERT INTO secret_check VALUES (?)", digest)
        elif stored[0][0] != digest and not any(table.all() for table in self.tables):
            raise WrongSecret(self.folder)


def _by_id(exams: Sequence[Exam]) -> dict[str, Exam]:
    return {exam.id: exam for exam in sorted(exams, key=lambda exam: exam.number)}


def _without(by_id: dict[str, T], *ids: str) -> dict[str, T]:
    return {key: value for key, value in by_id.items() if key not in ids}
