"""The schemas, as migrations. Add new ones below; never edit one that has been released.

Tables are WITHOUT ROWID, since row ids would keep the order of arrival.
"""

from sqlite_utils import Database, Migrations

CATALOGUE = Migrations("catalogue")
EXAM = Migrations("exam")


def _create_sealed_tables(db: Database, *names: str) -> None:
    for name in names:
        db.execute(f"CREATE TABLE {name} (key BLOB PRIMARY KEY, sealed BLOB NOT NULL) STRICT, WITHOUT ROWID")


@CATALOGUE(name="0001_catalogue")
def create_catalogue(db: Database) -> None:
    _create_sealed_tables(db, "profile", "exams", "courses", "marks")
    db.execute("CREATE TABLE secret_check (digest BLOB PRIMARY KEY) STRICT, WITHOUT ROWID")


@EXAM(name="0001_exam")
def create_exam(db: Database) -> None:
    _create_sealed_tables(db, "members", "snapshot", "trend", "official_list")
    db.execute("CREATE TABLE waiting (key BLOB PRIMARY KEY, counts INTEGER NOT NULL) STRICT, WITHOUT ROWID")


@EXAM(name="0002_own_copy_and_last_grades")
def add_own_copy_and_last_grades(db: Database) -> None:
    _create_sealed_tables(db, "exam", "last_grades")


@CATALOGUE(name="0002_report_cards")
def add_report_cards(db: Database) -> None:
    _create_sealed_tables(db, "report_cards")
