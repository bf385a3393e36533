"""One exam's SQLite file."""

from pathlib import Path

from storage.database import Connections, File
from storage.migrations import EXAM
from storage.records import Exam, LastGrades, MemberRow, OfficialList, ShownCuts, Snapshot
from storage.sealed import SealedTable
from storage.vault import Vault


class ExamFile(File):
    def __init__(self, path: Path, connections: Connections, vault: Vault) -> None:
        super().__init__(path, EXAM, connections)
        self._vault = vault
        self.exam = SealedTable(self, "exam", Exam, vault)  # the settings that its rows agree with
        self.members = SealedTable(self, "members", MemberRow, vault)
        self.snapshot = SealedTable(self, "snapshot", Snapshot, vault)
        self.trend = SealedTable(self, "trend", tuple[ShownCuts, ...], vault)
        self.official_list = SealedTable(self, "official_list", OfficialList, vault)
        self.last_grades = SealedTable(self, "last_grades", LastGrades, vault)
        self.tables = self.exam, self.members, self.snapshot, self.trend, self.official_list, self.last_grades

    def key(self, member: int) -> bytes:
        """Unrelated to the same member's key in any other exam."""
        return self._vault.digest("member", self.path.parent.name, self.path.stem, member)

    def waiting(self) -> dict[bytes, bool]:
        """The rows that the snapshot is behind on, and whether each counts towards the next."""
        return {key: bool(counts) for key, counts in self.execute("SELECT key, counts FROM waiting")}

    def counting(self) -> int:
        return int(self.execute("SELECT count(*) FROM waiting WHERE counts")[0][0])

    def mark_waiting(self, key: bytes, *, counts: bool) -> None:
        self.execute("INSERT OR REPLACE INTO waiting VALUES (?, ?)", key, counts)

    def clear_waiting(self, key: bytes) -> None:
        self.execute("DELETE FROM waiting WHERE key = ?", key)
