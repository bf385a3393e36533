"""What reading a score list takes and gives. Nothing here holds a student's name or id.

Rows count from 1, as a spreadsheet shows them.
"""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from bot.core.words import N_, Words, quoted

LARGEST_FILE = 20_000_000
LARGEST_UNPACKED = 100_000_000
MOST_ROWS = 100_000
MOST_COLUMNS = 2_000
MOST_TABLES = 5_000  # of up to ten columns
USUAL_MAXIMUM = 100.0
MOST_CELLS = 3_000_000

NO_SCORES = N_("I found no scores in the file.")
TOO_LARGE = N_("The file, or the workbook once unpacked, is over the limit of {limit:,} bytes.")
TOO_MANY_ROWS = N_("The file is over the limit of {limit:,} rows.")
TOO_MANY_CELLS = N_("The file is over the limit of {limit:,} cells, counting the empty ones between.")
UNREADABLE = N_("The file isn't text or a workbook, or it is damaged or locked. Save it as CSV or xlsx.")


@dataclass(frozen=True)
class Reading:
    """How to read a file. `skip` and `count` list rows, cells or reasons: `5,7-9,C12,staff`."""

    max_score: float | None = None  # None takes the file's, or else 100
    extra_credit: float = 0.0
    min_score: float = 0.0
    column: str = ""  # a key, a header or a part of one
    out_of: float | None = None  # what the file's bare numbers are out of, whatever it states
    skip: str = ""
    count: str = ""
    official: bool = False  # the whole class, where a cell that can't be read is a student lost


class Why(StrEnum):
    """Why a row gave no score."""

    ABSENT = auto()  # or excused, ungraded, moved away
    BLANK = auto()
    SUMMARY = auto()  # a total, an average, the points possible
    NOTE = auto()  # a title, a remark or a header
    TEST_STUDENT = auto()
    STAFF = auto()
    ANSWER_KEY = auto()
    REPEATED = auto()  # the same student's row, or their later answer, stands elsewhere
    OTHER_TABLE = auto()
    UNREADABLE = auto()
    UNCLEAR = auto()  # may be a student's; skipped only once the user says so
    CHOSEN = auto()


@dataclass(frozen=True)
class Column:
    """`key` picks this column when passed back as `column`."""

    key: str
    header: str | None
    tally: bool = False  # `AxB`: column A's scores, with column B's head counts

    def name_in(self, _: Words) -> str:
        name = _("column {key}", key=self.key)
        if self.tally:
            return _("{column} (scores × head counts)", column=name)
        return f"{name} {quoted(self.header)}" if self.header else name


class Skipped(NamedTuple):
    row: int
    why: Why
    column: str = ""  # its key, where several columns are read


@dataclass(frozen=True)
class ScoreList:
    scores: tuple[float, ...]
    columns: tuple[Column, ...]
    skipped: tuple[Skipped, ...]
    stated_max: float | None  # what the file's scores are out of, if that is known
    maximum: float  # what `scores` are out of
    countable: tuple[Why, ...]  # the reasons for which a row with a score was skipped
    others: tuple[Column, ...]  # what else could have been read
    head_counts: Column | None  # in a tally
