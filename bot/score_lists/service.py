"""From a file's bytes to its scores, on the exam's scale."""

from bot.core.typed import TypedScore, score_within
from bot.score_lists.columns import Field, check_one_list, choose, fields_of
from bot.score_lists.footers import Entry
from bot.score_lists.results import (
    LARGEST_FILE,
    MIXED_MAXIMA,
    MOST_ROWS,
    NO_SCORE_IN_ROW,
    NO_SCORES,
    TOO_LARGE,
    TOO_MANY_ROWS,
    UNREADABLE,
    ScoreList,
)
from bot.score_lists.students import Students, students_in
from bot.score_lists.table import lay_out
from bot.score_lists.text import text_rows
from bot.score_lists.words import MAXIMUM, NEVER_SCORES, PERCENT, Role, fold, maximum_in, score_in
from bot.score_lists.workbook import OLD_OR_LOCKED, ZIP, workbook_sheets
from engine.errors import UserError

USUAL_MAXIMUM = 100.0


def read_scores(
    data: bytes,
    max_score: float | None,
    *,
    extra_credit: float = 0.0,
    min_score: float = 0.0,
    column: str | None = None,
) -> ScoreList:
    """The scores in a CSV, TSV, text or xlsx file.

    `max_score=None` means the maximum that the file states, or else 100. `column` is a key, a header or a
    part of one.
    """
    sheets = _sheets(data, max_score or USUAL_MAXIMUM)
    chosen = choose(sheets, column)
    lists, stated = [], None
    for field in chosen:
        check_one_list(field)
        siblings = next(fields for fields in sheets if fields and fields[0].table is field.table)
        students = students_in(field, siblings)
        alone = sum(f.header.role not in NEVER_SCORES and not f.numbering for f in siblings) <= len(chosen)
        own = _stated_max(field, students, alone)
        if own and stated and own != stated and students.entries:
            raise UserError(MIXED_MAXIMA, row=students.entries[0].row.number, column=field.column)
        stated = stated or own
        lists.append(students)
    maximum = max_score or stated or USUAL_MAXIMUM
    scores = [
        score
        for field, students in zip(chosen, lists, strict=True)
        for score in _on_scale(field, students.entries, maximum, extra_credit, min_score)
    ]
    if not scores:
        raise UserError(NO_SCORES)
    if len(scores) > MOST_ROWS:
        raise UserError(TOO_MANY_ROWS, limit=MOST_ROWS)
    skipped = sorted(
        {skip for students in lists for skip in students.skipped}, key=lambda s: (s.row, s.why.value)
    )
    return ScoreList(tuple(scores), tuple(field.column for field in chosen), tuple(skipped), stated)


def _sheets(data: bytes, max_score: float) -> list[list[Field]]:
    if len(data) > LARGEST_FILE:
        raise UserError(TOO_LARGE, limit=LARGEST_FILE)
    if data.startswith(OLD_OR_LOCKED):
        raise UserError(UNREADABLE)
    tables = [
        lay_out(sheet) for sheet in (workbook_sheets(data) if data.startswith(ZIP) else [text_rows(data)])
    ]
    several = sum(bool(table.body) for table in tables) > 1
    # A sheet goes by its number, since its name may be a student's.
    return [fields_of(table, f"{n}!" if several else "", max_score) for n, table in enumerate(tables, 1)]


def _stated_max(field: Field, students: Students, alone: bool) -> float | None:
    """What the column says of itself or, if it is `alone` or the total, what the sheet says."""
    table = field.table
    if own := students.points_possible or maximum_in(field.header.text):
        return own
    out_of = {entry.score.maximum for entry in students.entries} - {None}
    if len(out_of) == 1 and (only := out_of.pop()) and _highest_plain(students.entries) <= only:
        return only
    if PERCENT.search(fold(field.header.text)) or not (
        alone or field.header.role in (Role.SCORE, Role.TOTAL)
    ):
        return None
    maxima = [index for index, header in enumerate(table.headers) if header.role is Role.MAXIMUM]
    if len(maxima) == 1:
        first_rows = {entry.row.at(maxima[0]): entry.row.number for entry in reversed(students.entries)}
        found = sorted((row, score.points) for cell, row in first_rows.items() if (score := score_in(cell)))
        for number, maximum in found:
            if maximum != found[0][1]:
                raise UserError(MIXED_MAXIMA, row=number, column=field.column)
        return (found[0][1] or None) if found else None
    for row in table.titles:
        label, *rest = row.filled()
        if MAXIMUM.fullmatch(fold(label)) and (
            score := score_in(row.at(field.index)) or score_in("".join(rest))
        ):
            return score.points or None
        if "/" not in (title := " ".join(row.filled())) and (stated := maximum_in(title)):
            return stated
    return None


def _on_scale(
    field: Field, entries: list[Entry], maximum: float, extra_credit: float, min_score: float
) -> list[float]:
    in_percent = PERCENT.search(fold(field.header.text))
    highest = _highest_plain(entries)
    known: dict[TypedScore, float] = {}
    for entry in entries:
        score = entry.score
        if score in known:
            continue
        # Beside `41/50`, a bare `38` may be out of 50 or out of the exam's maximum.
        if 0 < highest <= (score.maximum or 0) < maximum:
            raise UserError(MIXED_MAXIMA, row=entry.row.number, column=field.column)
        if score.points < min_score:
            raise UserError(NO_SCORE_IN_ROW, row=entry.row.number, column=field.column)
        if score.doubtful and score.out_of != maximum:
            raise UserError(
                "Row {row} of {column} could be a score and the class mean, or a fraction. "
                "Keep the scores alone, or set the maximum to what they are out of.",
                row=entry.row.number,
                column=field.column,
            )
        try:
            meant = TypedScore(score.points, 100) if in_percent and not score.out_of else score
            known[score] = score_within(meant, maximum, extra_credit, min_score)
        except UserError:
            raise UserError(
                "Row {row} of {column} is more than the maximum of {maximum}. Is the maximum right?",
                row=entry.row.number,
                column=field.column,
                maximum=maximum + extra_credit,
            ) from None
    return [known[entry.score] for entry in entries]


def _highest_plain(entries: list[Entry]) -> float:
    return max((entry.score.points for entry in entries if entry.score.out_of is None), default=0)
