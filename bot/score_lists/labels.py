"""What the cells beside a score, such as a number and a name, say of whose row it is."""

import re
from collections import Counter
from enum import Enum, auto
from itertools import islice

from bot.score_lists.results import Why
from bot.score_lists.table import Row, heads_homerooms
from bot.score_lists.words import (
    BAND,
    HOMEROOM_CORNER,
    MAXIMUM,
    SUMMARY,
    TEST_STUDENT,
    fold,
    own_words,
    score_in,
)

SAMPLE_ROWS = 100
FIRST_FEW = 8
LONG_NUMBER = 4  # Digits. A footer may be numbered along with the students, but it gets no id.

_NO_STUDENT = re.compile(
    "|".join(f"(?:{words.pattern})" for words in (SUMMARY, MAXIMUM, BAND, TEST_STUDENT, HOMEROOM_CORNER))
)
_NUMBER = re.compile(r"\d[\d ./-]*|.*\d:\d\d.*|\S+@\S+")
_SURNAMES = "김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남심노하곽성차주우구민나진지엄채원천방"
_STYLES = {
    "K": re.compile(rf"\b[{_SURNAMES}][가-힣]{{1,2}}\b"),
    "k": re.compile(r"[가-힣]+"),
    "N": re.compile(r"\b[^\W\da-z][^\W\d]+(?:[-'’]\w+)*"),
    "n": re.compile(r"[a-z][a-z\d._]*"),
    "0": re.compile(r"\d+"),
    "NN": re.compile(r"N(?:,? (?:n )*[A-Z]\.?)+"),
}


class Kind(Enum):
    EMPTY = auto()
    NUMBER = auto()  # or a time stamp or an e-mail address
    TEXT = auto()


class Labels:
    """The columns that say whose row it is, and what they hold in the first students' rows."""

    def __init__(self, body: list[Row], scores: int, columns: list[int]) -> None:
        self.columns = columns
        scored = (row for row in islice(body, 10 * SAMPLE_ROWS) if score_in(row.at(scores)))
        sample = list(islice(scored, SAMPLE_ROWS))
        opening = Counter((i, fold(row.at(i))) for row in sample[:FIRST_FEW] for i in columns)
        self._groups = {label for (_, label), count in opening.items() if count > 2}
        plain = [row for row in sample if not any(self._worded(fold(row.at(i))) for i in columns)] or sample
        self._first = plain[: len(plain) // 2 + 1]  # The rest may reach into the footer.
        self._shapes = set(map(self._shape, self._first))
        few = self._first[:FIRST_FEW]
        # Unlike a homeroom or a section, these differ from student to student.
        self._personal = [i for i in columns if len({row.at(i) for row in few} - {""}) > 0.6 * len(few)]
        below_maxima = self._first[1:] or self._first
        self._styles = {(i, _style(row.at(i))) for row in below_maxima for i in columns if row.at(i)}
        self._styles |= {(i, "NN") for i, style in self._styles if style == "N"}
        self._numbers = [
            i
            for i in self._personal or columns
            if any(_kind(row.at(i)) is Kind.NUMBER for row in self._first)
        ]

    def text(self, row: Row) -> str:
        return fold(" ".join(map(row.at, self._personal or self.columns))).rstrip(".:")

    def worded(self, row: Row) -> bool:
        return self._worded(self.text(row))

    def usual(self, row: Row) -> bool:
        """Whether the row has its numbers, words and empty cells where the students have theirs."""
        return self._shape(row) in self._shapes

    def numbered(self, row: Row) -> bool:
        return any(_kind(row.at(index)) is Kind.NUMBER for index in self._numbers)

    def named(self, row: Row) -> bool:
        """Whether a label is written as the students' names are: `김가람`, `Ann Oak`, `S12`."""
        return any((i, _style(row.at(i))) in self._styles for i in self._personal or self.columns)

    def why_no_student(self, row: Row, labels: list[str], scored: bool) -> Why | None:
        for label in labels:
            if label.isdigit() or not _NO_STUDENT.search(label):
                continue
            if TEST_STUDENT.fullmatch(label):
                return Why.TEST_STUDENT
            if HOMEROOM_CORNER.fullmatch(label) and heads_homerooms(row):
                return Why.NOTE
            worded = self._worded(label) or (len(labels) == 1 and BAND.fullmatch(label))
            if worded and not self._is_a_name(label, row, scored):
                return Why.SUMMARY
        return None

    def _worded(self, label: str) -> bool:
        return label not in self._groups and bool(SUMMARY.search(label) or MAXIMUM.fullmatch(label))

    def _is_a_name(self, label: str, row: Row, scored: bool) -> bool:
        """Whether a label with a word such as "Total" in it is a student's name, nickname or section."""
        cells = [fold(row.at(index)) for index in self.columns]
        if any(_kind(cell) is Kind.NUMBER and (":" in cell or "@" in cell) for cell in cells):
            return True
        if not self.columns or not self.usual(row):
            return False
        others = (fold(row.at(index)) for index in self._personal)
        if any(
            len(cell) >= LONG_NUMBER if cell.isdigit() else own_words(cell) and not SUMMARY.search(cell)
            for cell in others
        ):
            return True
        return bool(own_words(label)) and (scored or self.named(row))

    def _shape(self, row: Row) -> tuple[Kind, ...]:
        return tuple(_kind(row.at(index)) for index in self.columns)


def _kind(cell: str) -> Kind:
    return Kind.EMPTY if not cell else Kind.NUMBER if _NUMBER.fullmatch(cell[:80]) else Kind.TEXT


def _style(cell: str) -> str:
    style = cell[:80]
    for letter, pattern in _STYLES.items():
        style = pattern.sub(letter, style)
    return style
