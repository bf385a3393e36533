"""Which rows of a column are students' scores, and why the others are not."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from statistics import fmean, median, pstdev, stdev
from typing import NamedTuple

from bot.app.score_lists.columns import Field
from bot.app.score_lists.results import BadList, Skipped, Why
from bot.app.score_lists.table import Row, heads_homerooms
from bot.app.score_lists.words import (
    BAND,
    CLOCK,
    HOMEROOM,
    HOMEROOM_CORNER,
    MAXIMUM,
    READ_ONLY,
    SCORES,
    SUMMARY,
    TEST_STUDENT,
    Role,
    fold,
    mark_in,
    role_of,
    score_in,
)
from bot.app.typed import Typed
from engine.refusal import Refusal

LONGEST_FOOTER = 8
SHORT_LIST = 5
RECENT = 30

Figures = tuple[Callable[[list[float]], float], ...]
FIGURES: Figures = (fmean, sum, len, max, min, median, stdev, pstdev)
# Each of these labels could also be a student's name or initials.
NAMES_OR_FIGURES: dict[str, Figures] = {
    "max": (max,),
    "high": (max,),
    "min": (min,),
    "low": (min,),
    "sd": (stdev, pstdev),
    "n": (len,),
}

_LABELS = (SUMMARY, MAXIMUM, BAND, TEST_STUDENT, HOMEROOM_CORNER)
_NO_STUDENT = re.compile("|".join(f"(?:{words.pattern})" for words in _LABELS))
_REMARK = re.compile(r"[※*<\[]|# |\D*$")


class Entry(NamedTuple):
    row: Row
    score: Typed


@dataclass
class Students:
    entries: list[Entry] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    points_possible: float | None = None


def students_in(scores: Field, numberings: list[int]) -> Students:
    """`numberings` are the columns whose numbers label the students."""
    table, index = scores.table, scores.index
    who = _label_columns(scores, numberings)
    read = cache(score_in)  # Kept for this file only: cells may be private.
    width = max((len(row.cells) for row in table.heading), default=len(table.headers))
    found = Students(skipped=_skipped_outside(scores))
    in_footer = False
    for row in table.body:
        cell = row.at(index)
        score = read(cell)
        labels = [label if label.isdigit() else fold(label) for i in who if (label := row.at(i))]
        why = _why_no_student(row, labels or _other_cells(row, index))
        if (why or not found.entries) and _gives_maxima(row, index, labels):
            why, found.points_possible = Why.SUMMARY, score.points if score else None
        if why is Why.SUMMARY:
            in_footer = bool(found.entries)
        elif in_footer and not why and not _like_students(row, found.entries[-RECENT:], who):
            why = Why.SUMMARY
        elif not why:
            in_footer = False
            if "".join(row.cells[width:]).strip():
                raise Refusal(BadList.RAGGED_ROW, row=row.number)
            if not (score and score.points):
                why = _why_no_score(row, score, bool(who), scores)
        if not why and score:
            found.entries.append(Entry(row, score))
        elif why and (cell or why in (Why.ABSENT, Why.BLANK)):
            found.skipped.append(Skipped(row.number, why))
    _drop_unlabelled_summaries(found, who)
    return found


def _label_columns(scores: Field, numberings: list[int]) -> list[int]:
    """The columns that say whose row it is. Remarks are left out: an exam may be called "average"."""
    headers = list(enumerate(scores.table.headers))
    named = [index for index, header in headers if header.role is Role.WHO or index in numberings]
    likely = named or [index for index, header in headers if index < scores.index or not header.text]
    return [i for i in likely if i != scores.index and any(row.at(i) for row in scores.table.body)]


def _skipped_outside(scores: Field) -> list[Skipped]:
    """Text above the scores that isn't surely their header, and the blank lines of a single column."""
    table = scores.table
    above = table.titles + (table.heading if scores.column.header is None else [])
    skipped = [Skipped(row.number, Why.NOTE) for row in above if row.at(scores.index)]
    if len(table.headers) == 1:
        gaps = (range(before.number + 1, after.number) for before, after in pairwise(table.body))
        skipped += [Skipped(number, Why.BLANK) for gap in gaps for number in gap]
    return skipped


def _gives_maxima(row: Row, index: int, labels: list[str]) -> bool:
    others = _other_cells(row, index)
    return any(map(MAXIMUM.fullmatch, labels or others)) or any(cell in READ_ONLY for cell in others)


def _other_cells(row: Row, index: int) -> list[str]:
    if len(row.cells) == 1:
        return []
    return [fold(cell) for i, cell in enumerate(row.cells) if i != index and cell.strip()]


def _why_no_student(row: Row, labels: list[str]) -> Why | None:
    for label in labels:
        if label.isdigit() or not _NO_STUDENT.search(label):
            continue
        if TEST_STUDENT.fullmatch(label):
            return Why.TEST_STUDENT
        # A row with a time stamp is somebody's answer, whatever nickname they chose.
        summary = SUMMARY.search(label) and "@" not in label and not any(map(CLOCK.search, labels))
        if summary or MAXIMUM.fullmatch(label) or (len(labels) == 1 and BAND.fullmatch(label)):
            return Why.SUMMARY
        if HOMEROOM_CORNER.fullmatch(label) and heads_homerooms(row):
            return Why.NOTE
    return None


def _why_no_score(row: Row, zero: Typed | None, labelled: bool, scores: Field) -> Why | None:
    """For a cell that holds no score, or a zero, which some lists give to the absent."""
    cell = fold(row.at(scores.index))
    mark = mark_in(cell)
    if zero or mark:
        if len(row.filled()) == 1 and not cell and role_of(row.filled()[0]) is not Role.UNKNOWN:
            return Why.NOTE
        pooled = HOMEROOM.fullmatch(fold(scores.header.text))
        absent = not pooled and any(
            mark_in(other) is Why.ABSENT and not _scored(scores, i)
            for i, other in enumerate(row.cells)
            if other
        )
        return Why.ABSENT if absent else mark
    if any(cell == fold(above.at(scores.index)) for above in scores.table.heading + scores.table.titles):
        return Why.NOTE
    if len(row.filled()) == 1:
        if SUMMARY.search(cell) or cell.rstrip("0123456789.,:= ") in NAMES_OR_FIGURES:
            return Why.SUMMARY
        if labelled or HOMEROOM.fullmatch(cell) or (_REMARK.match(cell) and role_of(cell) not in SCORES):
            return Why.NOTE
    raise Refusal(BadList.NOT_A_SCORE, row=row.number, column=scores.column)


def _scored(scores: Field, index: int) -> bool:
    """Whether a column is another exam's, so that an absence there says nothing of this one."""
    return scores.table.headers[index].role not in (Role.ASIDE, Role.RANK)


def _shape(row: Row, who: list[int]) -> tuple[tuple[bool, bool], ...]:
    """Which of a row's labels are there, and which start with a digit."""
    return tuple((bool(label), label[:1].isdigit()) for label in map(row.at, who))


def _like_students(row: Row, students: list[Entry], who: list[int]) -> bool:
    """Whether a row below a total starts the next homeroom, rather than going on with the figures."""
    numbered = any(row.at(index).isdigit() for index in who)
    return numbered or _shape(row, who) in {_shape(student.row, who) for student in students}


def _drop_unlabelled_summaries(found: Students, who: list[int]) -> None:
    """Figures beneath the list that no word surely marks are told by their value."""
    entries = found.entries
    usual = {_shape(entry.row, who) for entry in entries[: max(1, len(entries) - LONGEST_FOOTER)][-RECENT:]}

    def label(row: Row) -> str:
        return fold(" ".join(map(row.at, who))).rstrip(".:")

    def stands_out(row: Row) -> bool:
        numbered = any(row.at(index)[:1].isdigit() for index in who)
        return not numbered and (_shape(row, who) not in usual or label(row) in NAMES_OR_FIGURES)

    end = len(entries)
    while end > max(2, len(entries) - LONGEST_FOOTER) and stands_out(entries[end - 1].row):
        end -= 1
    figures = FIGURES
    if end == len(entries) and _could_be_a_mean(entries, labelled=bool(who)):
        end, figures = end - 1, (fmean, sum)
    points = [entry.score.points for entry in entries[:end]]
    for entry in entries[end:]:
        error = 0.5001 * 10 ** -_decimals(entry.score.points)
        meant = NAMES_OR_FIGURES.get(label(entry.row), figures)
        if any(abs(entry.score.points - figure(points)) <= error for figure in meant):
            entries.remove(entry)
            found.skipped.append(Skipped(entry.row.number, Why.SUMMARY))


def _could_be_a_mean(entries: list[Entry], labelled: bool) -> bool:
    """Whether the last number is so placed or written that its being the mean would be no accident."""
    if len(entries) < 4:
        return False
    first, second, last = (entry.row.number for entry in entries[-3:])
    decimals = _decimals(entries[-1].score.points)
    if decimals > 1 and decimals > max(map(_decimals, {entry.score.points for entry in entries[:-1]})):
        return True
    set_apart = last - second > max(1, second - first)
    return not labelled and (set_apart or (decimals > 0 and last > second and len(entries) > SHORT_LIST))


def _decimals(number: float) -> int:
    return len(f"{number:.6f}".rstrip("0").partition(".")[2])
