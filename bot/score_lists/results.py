"""What reading a score list gives: scores, or an error. Neither holds a student's name or id.

Rows count from 1, as a spreadsheet shows them.
"""

from dataclasses import dataclass
from enum import Enum, auto

from bot.core.words import N_, Words, quoted

LARGEST_FILE = 20_000_000
LARGEST_UNPACKED = 100_000_000
MOST_ROWS = 100_000
MOST_CELLS = 3_000_000


NO_SCORE_IN_ROW = N_("Row {row} of {column} is neither a score nor a mark of absence. Correct or empty it.")
NO_SCORES = N_("I found no scores in the file.")
TOO_LARGE = N_("The file, or the workbook once unpacked, is over the limit of {limit:,} bytes.")
TOO_MANY_ROWS = N_("The file is over the limit of {limit:,} rows.")
UNREADABLE = N_("The file isn't text or a workbook, or it is damaged or locked. Save it as CSV or xlsx.")
MIXED_MAXIMA = N_("Row {row} of {column} is out of a different maximum from the rest.")
RAGGED_ROW = N_("The cells in row {row} don't line up with the other rows. Look for a stray separator.")
TOO_MANY_CELLS = N_("The file is over the limit of {limit:,} cells, counting the empty ones between.")


class Why(Enum):
    """Why a row gave no score."""

    ABSENT = auto()  # or excused, or moved away
    BLANK = auto()
    SUMMARY = auto()  # a total, an average, the points possible
    NOTE = auto()  # a title, a remark or a repeated header
    TEST_STUDENT = auto()  # Canvas's stand-in for a student
    REPEATED = auto()  # the same student's row, or their later answer, stands elsewhere


@dataclass(frozen=True)
class Column:
    """`key` picks this column when passed back as `column`."""

    key: str
    header: str | None

    def name_in(self, _: Words) -> str:
        name = _("column {key}", key=quoted(self.key)[1:-1])
        return f"{name} {quoted(self.header)}" if self.header else name


@dataclass(frozen=True)
class Skipped:
    row: int
    why: Why


@dataclass(frozen=True)
class ScoreList:
    """`stated_max` is the maximum that the file itself gives, if it does."""

    scores: tuple[float, ...]
    columns: tuple[Column, ...]
    skipped: tuple[Skipped, ...]
    stated_max: float | None
