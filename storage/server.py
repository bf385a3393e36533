"""One server's folder: its catalogue, and a file for each exam."""

from functools import cached_property
from pathlib import Path

from engine.refusal import Refusal
from storage.database import Connections, File, StoreFault
from storage.exam_file import ExamFile
from storage.migrations import CATALOGUE
from storage.records import Exam, Profile
from storage.sealed import SealedTable
from storage.vault import Vault


class Server:
    """The catalogue is remembered between requests, which is safe because one process owns a server."""

    def __init__(self, folder: Path, connections: Connections, vault: Vault) -> None:
        self.id = int(folder.name)
        self.vault = vault
        self.catalogue = File(folder / "catalogue.db", CATALOGUE, connections)
        self._connections = connections
        self._profile = SealedTable(self.catalogue, "profile", Profile, vault)
        self._exams = SealedTable(self.catalogue, "exams", Exam, vault)
        self._files: dict[str, ExamFile] = {}
        if not self.catalogue.path.exists():
            if any(folder.glob("exam-*.db")):
                raise Refusal(StoreFault.DAMAGED, path=self.catalogue.path)
            self.catalogue.create()
        self._check_secret()
        self.profile = self._profile.get() or Profile()

    def save_profile(self, profile: Profile) -> None:
        if profile != self.profile:
            self._profile.put(profile)
            self.profile = profile

    @cached_property
    def exams(self) -> dict[str, Exam]:
        """By id, oldest first."""
        return {exam.id: exam for exam in sorted(self._exams.all().values(), key=lambda exam: exam.number)}

    def add(self, exams: list[Exam]) -> None:
        """All of them or none."""
        for exam in exams:
            self.file(exam).create()
        with self.catalogue.transaction():
            for exam in exams:
                self._exams.put(exam, exam.id.encode())
        self.exams.update({exam.id: exam for exam in exams})

    def save(self, exam: Exam) -> None:
        if exam != self.exams[exam.id]:
            self._exams.put(exam, exam.id.encode())
            self.exams[exam.id] = exam

    def delete(self, exam: Exam) -> None:
        # The scores go first: a crash in between must not leave them where nobody can delete them.
        self.file(exam).delete()
        self._exams.delete(exam.id.encode())
        del self.exams[exam.id], self._files[exam.id]
        self.catalogue.scrub()

    def file(self, exam: Exam) -> ExamFile:
        if exam.id not in self._files:
            path = self.catalogue.path.with_name(f"exam-{exam.id}.db")
            self._files[exam.id] = ExamFile(path, self._connections, self.vault)
        return self._files[exam.id]

    def _check_secret(self) -> None:
        digest = self.vault.digest("secret check")
        stored = self.catalogue.execute("SELECT digest FROM secret_check")
        if not stored:
            self.catalogue.execute("INSERT INTO secret_check VALUES (?)", digest)
        elif stored[0][0] != digest:
            raise Refusal(StoreFault.WRONG_SECRET, path=self.catalogue.path.parent)
