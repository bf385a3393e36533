"""Which rows of a column are students' scores, and why the others are not."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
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
FEWEST_FOR_A_BARE_MEAN = 5
EXTREMES = {"max": max, "high": max, "min": min, "low": min}  # Each is also somebody's name.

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
    who = [i for i, header in enumerate(table.headers) if header.role is Role.WHO or i in numberings]
    who = who or [i for i, header in enumerate(table.headers) if i < index or not header.text]
    who = [i for i in who if i != index and any(row.at(i) for row in table.body)]
    read = cache(score_in)  # Kept for this file only: cells may be private.
    width = max((len(row.cells) for row in table.heading), default=len(table.headers))
    found = Students()
    unsure = table.heading if scores.column.header is None else []
    found.skipped = [Skipped(row.number, Why.NOTE) for row in table.titles + unsure if row.at(index)]
    in_footer = False
    for row in table.body:
        cell = row.at(index)
        score = read(cell)
        labels = [fold(label) for i in who if (label := row.at(i))]
        why = _why_no_student(row, labels or _other_cells(row, index))
        if why is Why.SUMMARY:
            if score and any(map(MAXIMUM.fullmatch, _other_cells(row, index))):
                found.points_possible = score.points or None
            in_footer = bool(found.entries)
        elif in_footer and why is None:
            in_footer = _shape(row, who) not in {_shape(entry.row, who) for entry in found.entries[-20:]}
            why = Why.SUMMARY if in_footer and (not labels or not _numbered(row, who)) else None
        if why is None and "".join(row.cells[width:]).strip():
            raise Refusal(BadList.RAGGED_ROW, row=row.number)
        if why is None and not (score and score.points):
            why = _why_no_score(row, score, bool(who), scores)
        if why is None and score:
            found.entries.append(Entry(row, score))
        elif why and (cell or why in (Why.ABSENT, Why.BLANK)):
            found.skipped.append(Skipped(row.number, why))
    _drop_unlabelled_summaries(found, who)
    if len(table.headers) == 1:
        present = {row.number for row in table.body}
        found.skipped += [
            Skipped(n, Why.BLANK) for n in range(min(present), max(present)) if n not in present
        ]
    return found


def _other_cells(row: Row, index: int) -> list[str]:
    if len(row.cells) == 1:
        return []
    return [fold(cell) for i, cell in enumerate(row.cells) if i != index and cell.strip()]


def _why_no_student(row: Row, labels: list[str]) -> Why | None:
    for label in filter(_NO_STUDENT.search, labels):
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
        if SUMMARY.search(cell):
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


def _numbered(row: Row, who: list[int]) -> bool:
    return any(row.at(index).isdigit() for index in who)


def _drop_unlabelled_summaries(found: Students, who: list[int]) -> None:
    """Figures beneath the list that no word marks are told by their value."""
    entries = found.entries
    usual = {_shape(entry.row, who) for entry in entries[: max(1, len(entries) - LONGEST_FOOTER)][-50:]}

    def stands_out(row: Row) -> bool:
        if any(row.at(index)[:1].isdigit() for index in who):
            return False
        return _shape(row, who) not in usual or _extreme(row, who) is not None

    end = len(entries)
    while end > max(2, len(entries) - LONGEST_FOOTER) and stands_out(entries[end - 1].row):
        end -= 1
    if end < len(entries):
        points = [entry.score.points for entry in entries[:end]]
        figures = [f(points) for f in (fmean, sum, len, max, min, median, stdev, pstdev)]
    elif end > 2 and _could_be_a_mean(entries, labelled=bool(who)):
        end -= 1
        points = [entry.score.points for entry in entries[:end]]
        figures = [fmean(points), sum(points)]
    else:
        return
    for entry in entries[end:]:
        error = 0.5001 * 10 ** -_decimals(entry.score.points)
        extreme = _extreme(entry.row, who)
        if any(
            abs(entry.score.points - figure) <= error
            for figure in ([extreme(points)] if extreme else figures)
        ):
            entries.remove(entry)
            found.skipped.append(Skipped(entry.row.number, Why.SUMMARY))


def _extreme(row: Row, who: list[int]) -> Callable[[list[float]], float] | None:
    labels = [fold(label).rstrip(".:") for label in map(row.at, who) if label]
    return EXTREMES.get(labels[0]) if len(labels) == 1 else None


def _could_be_a_mean(entries: list[Entry], labelled: bool) -> bool:
    """Whether the last number is so placed or written that its being the mean would be no accident."""
    before, last = entries[-2:]
    decimals = _decimals(last.score.points)
    if len(entries) <= FEWEST_FOR_A_BARE_MEAN or last.row.number == before.row.number:
        return False
    if decimals > 1 and decimals > max(map(_decimals, {entry.score.points for entry in entries[:-1]})):
        return True
    set_apart = last.row.number - before.row.number > max(1, before.row.number - entries[-3].row.number)
    return not labelled and (set_apart or decimals > 0)


def _decimals(number: float) -> int:
    return len(f"{number:.6f}".rstrip("0").partition(".")[2])
