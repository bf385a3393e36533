"""Which rows of a column are students' scores, and why the others are not."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from bot.core.typed import TypedScore
from bot.score_lists.columns import Field, not_one_list
from bot.score_lists.footers import (
    NAMES_OR_FIGURES,
    Block,
    Entry,
    closing_mean,
    figures_in,
    mean_between,
    opening_figures,
    opening_maximum,
)
from bot.score_lists.labels import SAMPLE_ROWS, Labels
from bot.score_lists.repeats import repeats_in
from bot.score_lists.results import NO_SCORE_IN_ROW, RAGGED_ROW, Skipped, Why
from bot.score_lists.table import Row
from bot.score_lists.words import (
    ABSENCE,
    EXAM_NAMES,
    HOMEROOM,
    MAXIMUM,
    PRESENCE,
    READ_ONLY,
    SCORES,
    SUMMARY,
    Role,
    fold,
    mark_in,
    role_of,
    score_in,
)
from engine.errors import UserError

_REMARK = re.compile(r"[※*<\[]|# |\D*$")
_SAYS_ABSENT = re.compile(r"(?:결시|미응시)(?! ?아)|^(?:absent|excused|did not (?:take|sit))\b")
_YES = re.compile(r"y|yes|true|[ov○◯●✓✔√☑]\W*|예|네|유|해당")
_NO = re.compile(r"n|no|false|[x×✗]|0|아니[오요]")


@dataclass
class Students:
    entries: list[Entry] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    points_possible: float | None = None

    def skip(self, entries: Iterable[Entry], why: Why) -> None:
        if skipped := {id(entry): Skipped(entry.row.number, why) for entry in entries}:
            self.entries = [entry for entry in self.entries if id(entry) not in skipped]
            self.skipped += skipped.values()


def students_in(scores: Field, siblings: list[Field]) -> Students:
    """`siblings` are all the table's columns of numbers."""
    table, index = scores.table, scores.index
    who = _label_columns(scores, [other.index for other in siblings if other.numbering])
    known = Labels(table.body, index, who)
    absences = _absences(scores, siblings, who)
    read = cache(score_in)  # Kept for this file only: cells may be private.
    width = max((len(row.cells) for row in table.heading), default=len(table.headers))
    # Some programs leave a blank line after each row.
    step = min((b.number - a.number for a, b in pairwise(table.body[:SAMPLE_ROWS])), default=1) or 1
    found, blocks = Students(skipped=_skipped_outside(scores)), [Block()]
    titles = list(table.titles)
    in_footer, above = False, 0
    for row in table.body:
        cell = row.at(index)
        score = read(cell)
        labels = [label if label.isdigit() else fold(label) for i in who if (label := row.at(i))]
        why = known.why_no_student(row, labels or _other_cells(row, index), bool(score))
        if (why or not found.entries) and _gives_maxima(row, index, labels):
            why, found.points_possible = Why.SUMMARY, score.points if score else None
        if not why and score and "mean" in labels and mean_between(Entry(row, score), blocks[-1], known):
            why = Why.SUMMARY
        if not why and in_footer and not (known.numbered(row) or known.usual(row)):
            why = Why.SUMMARY
        elif not why:
            if "".join(row.cells[width:]).strip():
                raise UserError(RAGGED_ROW, row=row.number)
            if not (score and score.points):
                why = _why_no_score(row, score, bool(who), scores, absences)
        if why and not score and len(row.filled()) == 1:
            titles.append(row)
        if blocks[-1].entries and (row.number - above > step or why in (Why.SUMMARY, Why.NOTE)):
            blocks.append(Block())
        in_footer, above = why is Why.SUMMARY and bool(found.entries), row.number
        if not why and score:
            found.entries.append(entry := Entry(row, score))
            blocks[-1].entries.append(entry)
            continue
        if why in (Why.SUMMARY, Why.NOTE):
            blocks[-1].summary = row if in_footer else None
        if why and (cell or why in (Why.ABSENT, Why.BLANK)):
            found.skipped.append(Skipped(row.number, why))
    _skip_figures(found, [block for block in blocks if block.entries], known)
    _check_titles(titles, found.entries, scores)
    found.skip(repeats_in(found.entries, scores, who), Why.REPEATED)
    return found


def _skip_figures(found: Students, blocks: list[Block], labels: Labels) -> None:
    found.skip(figures_in(blocks, labels), Why.SUMMARY)
    found.skip(opening_figures(found.entries, labels), Why.SUMMARY)
    if not found.points_possible and opening_maximum(found.entries, labels):
        found.points_possible = found.entries[0].score.points
        found.skip(found.entries[:1], Why.SUMMARY)
    if closing_mean(found.entries, labelled=bool(labels.columns)):
        found.skip(found.entries[-1:], Why.SUMMARY)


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


def _absences(scores: Field, siblings: list[Field], who: list[int]) -> dict[int, set[str]]:
    """The columns that can tell of an absence from this exam, each with the ticks that do so there."""
    table = scores.table
    if HOMEROOM.fullmatch(fold(scores.header.text)):
        return {}
    exams = {other.index for other in siblings if other.header.role not in (Role.ASIDE, Role.RANK)}
    absences: dict[int, set[str]] = {}
    for index, header in enumerate(table.headers):
        text = fold(header.text).removeprefix(fold(scores.header.text)).strip()
        absent, present = ABSENCE.fullmatch(text), PRESENCE.fullmatch(text)
        if absent or present:
            ticks = set(map(fold, {row.at(index) for row in table.body})) - {""}
            absences[index] = set(filter((_YES if absent else _NO).fullmatch, ticks))
            # An X, a 1 or a reason is a tick too, unless those who sat the exam have the like.
            if absent and (ticks == {"x"} or ticks <= {"0", "1"} or "사유" in text):
                sat = {fold(row.at(index)) for row in table.body if row.at(scores.index).strip("0.,점-")}
                absences[index] = ticks - sat - {"0", "-"}
        elif index not in exams and index not in who and (header.role not in SCORES or index > scores.index):
            absences[index] = set()
    return absences


def _why_no_score(
    row: Row, zero: TypedScore | None, labelled: bool, scores: Field, absences: dict[int, set[str]]
) -> Why | None:
    """For a cell that holds no score, or a zero, which some lists give to the absent."""
    cell = fold(row.at(scores.index))
    mark = mark_in(cell)
    if zero or mark:
        if len(row.filled()) == 1 and not cell and role_of(row.filled()[0]) is not Role.UNKNOWN:
            return Why.NOTE
        absent = any(
            fold(other) in ticks or mark_in(other) is Why.ABSENT or _SAYS_ABSENT.search(fold(other))
            for index, ticks in absences.items()
            if (other := row.at(index))
        )
        return Why.ABSENT if absent else mark
    if any(cell == fold(above.at(scores.index)) for above in scores.table.heading + scores.table.titles):
        return Why.NOTE
    if fold(row.filled()[0]) in ("date", "due date", "날짜"):
        return Why.NOTE
    if len(row.filled()) == 1:
        if SUMMARY.search(cell) or cell.rstrip("0123456789.,:= ") in NAMES_OR_FIGURES:
            return Why.SUMMARY
        if labelled or HOMEROOM.fullmatch(cell) or (_REMARK.match(cell) and role_of(cell) not in SCORES):
            return Why.NOTE
    raise UserError(
        NO_SCORE_IN_ROW,
        row=row.number,
        column=scores.column,
    )


def _check_titles(titles: list[Row], entries: list[Entry], scores: Field) -> None:
    """Refuses tables that stand one below another under the titles of different subjects or exams."""
    if not entries:
        return
    for words in EXAM_NAMES:
        first: set[str] = set()
        for row in titles:
            named = set(words.findall(fold(" ".join(row.filled()))))
            if row.number < entries[0].row.number:
                first |= named
            elif row.number < entries[-1].row.number and first and not named <= first:
                raise not_one_list(scores.table, row.start)
