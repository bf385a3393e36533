"""What reading a score list gives: scores, or a cause. Neither holds a student's name or id."""

from dataclasses import dataclass
from enum import Enum, auto

from engine.refusal import Cause

LARGEST_FILE = 20_000_000
LARGEST_UNPACKED = 100_000_000
MOST_ROWS = 100_000
MOST_CELLS = 3_000_000


class BadList(Cause):
    """Each comment names the refusal's details. Rows count from 1, as a spreadsheet shows them."""

    TOO_LARGE = auto()  # limit: bytes, of the file or of an unpacked workbook
    TOO_MANY_ROWS = auto()  # limit
    TOO_MANY_CELLS = auto()  # limit: rows times columns, the empty ones between included
    UNREADABLE = auto()  # neither text nor a workbook, or damaged, or locked with a password
    NO_SCORES = auto()
    WHICH_COLUMN = auto()  # candidates: one or more columns
    NO_SUCH_COLUMN = auto()  # candidates: one or more columns
    NOT_A_SCORE = auto()  # row, column
    ABOVE_MAXIMUM = auto()  # row, column, maximum
    SCORE_OR_FRACTION = auto()  # row, column: `68/72.3` may be a score and the class mean
    MIXED_MAXIMA = auto()  # row, column: this score is out of another maximum than the rest
    RAGGED_ROW = auto()  # row: its cells don't line up with the other rows'
    NOT_ONE_LIST = auto()  # column: it shows several exams, or counts the students who got each score
    STUDENT_OR_SUMMARY = auto()  # row: beneath the list, it could be a student or a figure such as a cut
    REPEATED_STUDENT = auto()  # row, first: both rows have one id, and nothing says which counts
    AMBIGUOUS_COMMA = auto()  # row: `85,90` is one score or two cells, and no header says which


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
