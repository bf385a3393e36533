"""A sheet's tables: where the headers are, and which rows lie under each."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice, takewhile, zip_longest
from typing import NamedTuple

from bot.score_lists.formats import Export, export_with
from bot.score_lists.results import MOST_COLUMNS, MOST_ROWS, MOST_TABLES, TOO_MANY_ROWS
from bot.score_lists.words import (
    KNOWN,
    SCORES,
    Role,
    fold,
    fold_header,
    has,
    made_of,
    mark_in,
    role_of,
    score_in,
    surely_a_header,
    words,
)
from engine.errors import UserError

SAMPLE_ROWS = 200
MOST_TITLES = 12
_GRID_CORNER = re.compile(r"반|학급|(반|강의실)\W?번호|번호\W?반")  # The numbers beside it are homerooms.


class Row(NamedTuple):
    number: int
    cells: list[str]

    def at(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @property
    def start(self) -> int:
        """The place of the first filled cell."""
        return self.cells.index(self.filled[0])

    @property
    def numbers_at(self) -> tuple[int, ...]:
        return tuple(place for place, cell in enumerate(self.cells) if cell and score_in(cell))


class Header(NamedTuple):
    written: str
    text: str  # folded
    role: Role


@dataclass(frozen=True, eq=False)
class Table:
    top: Row  # the header row, which may be empty
    headers: list[Header]
    titles: list[Row]
    body: list[Row]
    export: Export
    exam: frozenset[str]  # the subject and round that its titles name, or else those of the table above

    def having(self, *roles: Role) -> list[int]:
        return [place for place, header in enumerate(self.headers) if header.role in roles]

    def may_be_student(self, row: Row) -> bool:
        """Where the export numbers its students, only a row that starts with `7` or `3/7` is one."""
        return not self.export.numbered or re.sub("[/-]", "", row.at(self.top.start)).isdigit()

    def label_places(self, scores: int) -> list[int]:
        """Where a row says whose score it has in that column: in its first cell, its name and its number."""
        start = next((one for one in range(scores) if any(row.at(one) for row in self.body[:50])), scores)
        unknown = [
            at for at in self.having(Role.UNKNOWN) if start <= at < (scores if self.top.cells else start + 5)
        ]
        figures = {scores, *self.having(*SCORES, Role.QUESTION, Role.MAXIMUM)}
        places = sorted({start, *(self.having(Role.WHO) or unknown[:5])} - figures)
        twins = [at for at, one in enumerate(self.headers) if one.text and one == self.headers[scores]]
        if twins[1:] and len({self.headers[at] for at in places}) < len(places):  # folded into blocks
            places = [at for at in places if max(one for one in [-1, *twins] if one < scores) < at < scores]
        return [at for at in places if not made_of(self.headers[at].text, "group")] or places

    def role_place(self) -> int | None:
        """The column that is headed "Role", or in which a usual row says "Student"."""
        headed = [at for at, one in enumerate(self.headers) if made_of(one.text, "role", KNOWN)]
        usual = enumerate(self.body[len(self.body) // 2].cells)
        saying = [at for at, cell in usual if at and words("student").fullmatch(cell.lower())]
        return next(iter(headed + [at for at in saying if at not in self.having(Role.WHO)]), None)


def filled_rows(sheet: list[list[str]]) -> list[Row]:
    """One line of scores, perhaps beside a line of names or head counts, is turned upright."""
    rows = [Row(n, cells) for n, raw in enumerate(sheet, 1) if any(cells := [cell.strip() for cell in raw])]
    if len(rows) in (1, 2) and len(rows[-1].numbers_at) > len(rows):
        names = rows[0].filled[:SAMPLE_ROWS] if rows[1:] else [""]
        above_scores = names if score_in(rows[-1].filled[0]) else names[1:]
        if not (score_in(names[0]) or any(map(surely_a_header, above_scores))):
            across = filter(any, zip_longest(*(row.cells for row in rows), fillvalue=""))
            rows = [Row(n, [cell.rpartition(": ")[2] for cell in cells]) for n, cells in enumerate(across, 1)]
    if len(rows) > MOST_ROWS + SAMPLE_ROWS:
        raise UserError(TOO_MANY_ROWS, limit=MOST_ROWS)
    if any(any(row.cells[MOST_COLUMNS:]) for row in rows):
        raise UserError("The file is over the limit of {limit:,} columns.", limit=MOST_COLUMNS)
    return [
        row if len(row.cells) <= MOST_COLUMNS else Row(row.number, row.cells[:MOST_COLUMNS]) for row in rows
    ]


def tables_in(rows: list[Row]) -> list[Table]:
    """The best row of headers above the first usual student starts a table, as does each that comes again."""
    scored = (row for row in rows[: 10 * SAMPLE_ROWS] if row.numbers_at and not _is_captioned(row))
    if not (sample := list(islice(scored, SAMPLE_ROWS))):
        return []
    ((usual, _),) = Counter(row.numbers_at for row in sample).most_common(1)
    student = next(row for row in sample if row.numbers_at == usual)
    above = [row for row in rows[: rows.index(student)][:SAMPLE_ROWS] if _could_head(row, student)]
    top = max(above, key=lambda row: (sum(map(surely_a_header, row.cells)), len(row.filled)), default=None)
    lone = takewhile(lambda row: len(row.filled) == 1 < len(student.filled) and not row.numbers_at, rows)
    first = rows.index(top) if top else len(list(lone)) - 1
    starts = [first, *(n for n in range(first + 1, len(rows)) if _heads_again(rows[n], top, student))]
    if len(starts) * max(10, len(student.cells)) > 10 * MOST_TABLES:
        raise UserError("The file has too many tables. Save just the scores as CSV.")
    tables = [_table(rows[: first + (top is None)], top or Row(0, []), rows[first + 1 : [*starts, None][1]])]
    for start, end in zip_longest(starts[1:], starts[2:]):
        titles = [row for row in tables[-1].body[-MOST_TITLES:] if len(row.filled) < 3 and not row.numbers_at]
        tables.append(_table(titles, rows[start], rows[start + 1 : end], tables[-1].exam))
    return tables


def _is_captioned(row: Row) -> bool:
    first = row.filled[0]
    return surely_a_header(first) or first.endswith(":") or made_of(fold(first), "summary", KNOWN)


def _could_head(row: Row, student: Row) -> bool:
    """It has a known header, or words above the students' numbers and no number itself."""
    if len(row.filled) == 1 < len(student.filled) and row.start <= student.start:  # a title
        return False
    if any(map(surely_a_header, row.cells)) and len(row.filled) > min(2, 2 * len(row.numbers_at)):
        return True
    return not row.numbers_at and any(not mark_in(row.at(place)) for place in student.numbers_at)


def _heads_again(row: Row, top: Row | None, student: Row) -> bool:
    """It starts like the first row of headers, or is all known words and names a score."""
    first = next(filter(None, row.cells))
    if top and first == top.cells[top.start]:
        return _could_head(row, student)
    if first.isdigit() or not all(
        made_of(fold(cell), KNOWN, "never_a_score") or cell == "등급" for cell in row.filled
    ):
        return False
    texts = [text for text in map(fold, row.filled) if not made_of(text, "summary", KNOWN) or text == "등급"]
    names_a_score = any(role_of(text) in SCORES for text in texts)
    return names_a_score and len(texts) >= min(2, len((top or student).filled)) and _could_head(row, student)


def _table(titles: list[Row], top: Row, body: list[Row], exam_above: frozenset[str] = frozenset()) -> Table:
    lower, upper = top, Row(0, [])
    if top.cells and body and _is_second_header(body[0], top):
        lower, upper, body = body[0], top, body[1:]
    elif titles and len(set(top.filled)) < len(top.filled):  # Only the row above tells the twins apart.
        upper = Row(0, [cell if has(fold(cell), "subject exam") else "" for cell in titles[-1].cells])
    headers = _headers(upper, lower, max(len(row.cells) for row in [top, lower, *body[:SAMPLE_ROWS]]))
    title = " ".join(fold(cell) for row in titles[-MOST_TITLES:] for cell in row.filled)
    exam = frozenset(words("subject").findall(title) + re.findall(r"교과목 ?: ?(\S+)", title))
    return Table(top, headers, titles, body, export_with([one.text for one in headers]), exam or exam_above)


def _headers(upper: Row, lower: Row, width: int) -> list[Header]:
    corner, *rest = [fold(cell).replace(" ", "") for cell in lower.filled] or [""]
    is_grid = bool(_GRID_CORNER.fullmatch(corner)) and not any(map(surely_a_header, rest))
    headers, merged = [], ""
    for above, cell in ((upper.at(place), lower.at(place)) for place in range(width)):
        merged = above or merged  # A merged cell is saved in its first column only.
        cell += "반" * (is_grid and cell.replace("-", "").isdigit())
        written = f"{merged} {cell}".strip() if cell else above
        headers.append(Header(written, fold_header(written), role_of(fold_header(cell or above))))
    return headers


def _is_second_header(row: Row, top: Row) -> bool:
    """It has words where the first has a merged cell's gap, and nothing where students have their names."""
    fills_a_gap = any(not top.at(place) and not mark_in(cell) for place, cell in enumerate(row.cells))
    return fills_a_gap and not row.numbers_at and not row.at(top.start)
