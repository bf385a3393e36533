"""A sheet's layout: its titles, its headers and the rows below them."""

import re
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from bot.score_lists.results import MOST_CELLS, MOST_ROWS, TOO_MANY_CELLS, TOO_MANY_ROWS, Why
from bot.score_lists.words import (
    DIGIT,
    HOMEROOM_CORNER,
    MAXIMUM,
    NEVER_SCORES,
    SCORES,
    SUMMARY,
    Role,
    fold,
    mark_in,
    role_of,
    score_in,
    surely_a_header,
    surely_no_name,
)
from engine.errors import UserError

TOP_ROWS = 30
MOST_DETAILS = 6  # Rows such as `Students,12` above the header.
SPARE_ROWS = 100  # Titles and totals don't count towards the limit on rows.
WIDEST = 2_000

_NEGATIVE = re.compile(r"[-−–] ?\d+(?:[.,]\d+)?")


class Row(NamedTuple):
    number: int
    cells: list[str]

    def at(self, index: int) -> str:
        return self.cells[index].strip() if index < len(self.cells) else ""

    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip()]

    @property
    def start(self) -> int:
        return self.cells.index(self.filled()[0])


class Header(NamedTuple):
    """`title` is `text` without what the rows above and below add to it, where that could be a name."""

    text: str
    role: Role
    title: str = ""


@dataclass(frozen=True)
class Table:
    """`heading` is the row or rows that `headers` come from. There is a header for every column."""

    titles: list[Row]
    heading: list[Row]
    headers: list[Header]
    body: list[Row]


def lay_out(sheet: list[list[str]]) -> Table:
    rows = [Row(number, cells) for number, cells in enumerate(sheet, 1) if "".join(cells).strip()]
    rows = _stand_up(rows)
    width = max((len(row.cells) for row in rows), default=0)
    if len(rows) > MOST_ROWS + SPARE_ROWS:
        raise UserError(TOO_MANY_ROWS, limit=MOST_ROWS)
    if width > WIDEST or width * len(rows) > MOST_CELLS:
        raise UserError(TOO_MANY_CELLS, limit=MOST_CELLS)
    main = _main_header(rows[:TOP_ROWS])
    if main is None:
        start = len(list(takewhile(lambda row: not _has_data(row), rows[:TOP_ROWS])))
        return Table(rows[:start], [], [Header("", Role.UNKNOWN)] * width, rows[start:])
    start, end = main, main + 1
    if main and rows[main - 1].number + 1 == rows[main].number and _names_groups(rows[main - 1], rows[main]):
        start -= 1
    while end < min(len(rows), main + 3) and _continues(rows[main], rows[end]):
        end += 1
    return Table(rows[:start], rows[start:end], _headers(rows[start:end], rows[main], width), rows[end:])


def heads_homerooms(row: Row) -> bool:
    """NEIS's header: a corner cell, then the number of each homeroom."""
    words = [fold(cell) for cell in row.filled() if not score_in(cell) and not SUMMARY.search(fold(cell))]
    if len(words) != 1 or not HOMEROOM_CORNER.fullmatch(words[0]):
        return False
    return len(row.filled()) > (1 if "번호" in words[0] else 2)


def _has_data(row: Row) -> bool:
    cells = row.filled()
    if any(score_in(cell) or _NEGATIVE.fullmatch(fold(cell)) for cell in cells):
        return True
    # Beside "Name" or "Score", "Absent" heads a column.
    return any(mark_in(cell) is Why.ABSENT for cell in cells) and not any(map(surely_a_header, cells))


def _stand_up(rows: list[Row]) -> list[Row]:
    """Scores that run along one line, or wrap over a few, as a single column."""
    if len(rows) > 1 and max(len(row.cells) for row in rows) > WIDEST:
        return rows
    if 1 < len(rows) <= MOST_DETAILS and len(rows[-1].filled()) > 3 and role_of(rows[-1].at(0)) is Role.SCORE:
        # Rows such as `번호,1,2,3` only label the scores below them.
        numbers = [row for row in rows if _has_data(row) and role_of(row.at(0)) is Role.WHO]
        rows = rows if fold(rows[-1].at(0)) == "mark" else [row for row in rows if row not in numbers]
    titles = list(takewhile(lambda row: not _has_data(row), rows[:TOP_ROWS]))
    lines = rows[len(titles) :]
    if not lines or len(lines[0].filled()) < 2:
        return rows
    first, *others = lines[0].filled()
    label, _, score = first.rpartition(":")
    labelled = role_of(label or first) in SCORES and fold(first) != "mark"
    spread = [row for row in titles if len(row.filled()) > 1]
    # A table's rows are equally long, but for a missing cell. Wrapped lines end well short.
    wrapped = len(others) > 3 and len(lines[-1].filled()) < len(others) and not (labelled or spread)
    headed = any(role_of(cell) is not Role.UNKNOWN for row in spread for cell in row.filled()[labelled:])
    if headed or not (len(lines) == 1 or wrapped):
        return rows
    opening = [score] if label or not labelled else []
    lines = [Row(lines[0].number, opening + others), *lines[1:]]
    if sum(len(line.cells) for line in lines) > 2 * MOST_ROWS:
        raise UserError(TOO_MANY_ROWS, limit=MOST_ROWS)
    if not all(DIGIT.match(fold(c)) or mark_in(c) or score_in(c) for line in lines for c in line.cells):
        return rows
    if wrapped and all(line.at(0) == str(number) for number, line in enumerate(lines[:3], 1)):
        return rows
    kept = [row for row in titles if row not in spread]
    return kept + [Row(line.number, [cell]) for line in lines for cell in line.filled()]


def _main_header(top: list[Row]) -> int | None:
    """The row with the most header words above the scores. Failing that, the text just above them."""
    best, most, details = None, 0.0, 0
    for index, row in enumerate(top):
        if heads_homerooms(row):
            return index
        roles = [role_of(cell) for cell in row.filled() if not score_in(cell) and not mark_in(cell)]
        known = len(roles) - roles.count(Role.UNKNOWN)
        if not _has_data(row) or (Role.WHO in roles and known == len(roles) > 1 and _numbers_are_asides(row)):
            # Below numbers it takes more to be a header, for those numbers are then left out.
            if details and (known < 2 or not any(map(_has_data, top[index + 1 :]))):
                continue
            merit = known + len(roles) / 100
            # Of two rows that say as much, the one beyond a blank row is the header and the other a title.
            beyond = most < 1 or row.number > top[index - 1].number + 1
            afresh = beyond and known >= int(most) and not details
            if roles and (merit > most or afresh) and not _is_title(row, top[index + 1 :]):
                best, most = index, merit
        elif not any(MAXIMUM.fullmatch(fold(cell)) for cell in row.filled()):
            details += 1
            if not roles or details > MOST_DETAILS or (best is not None and _fits(top[best], row)):
                break
    return best


def _numbers_are_asides(row: Row) -> bool:
    """A header may hold the numbers of questions, or have an average worked out beside it."""
    numbers = [(index, fold(cell)) for index, cell in enumerate(row.cells) if score_in(cell)]
    beside = (index > 3 and SUMMARY.search(fold(row.at(index - 1))) for index, _ in numbers)
    return [number for _, number in numbers[:2]] == ["1", "2"] or (bool(numbers) and all(beside))


def _fits(header: Row, row: Row) -> bool:
    """Whether a score stands below a header that names scores."""
    named = [index for index, cell in enumerate(header.cells) if role_of(cell) in SCORES]
    return len(header.filled()) > 1 and any(score_in(row.at(index)) for index in named)


def _is_title(row: Row, below: list[Row]) -> bool:
    """A lone cell heads a column only if it stands right above the scores, and isn't a wider list's first."""
    if len(row.filled()) > 1:
        return False
    first = next((other for other in below if _has_data(other)), row)
    if any(role_of(other.filled()[0]) in SCORES for other in takewhile(lambda other: other != first, below)):
        return True
    return not first.at(row.start) or (row.start == first.start and len(first.filled()) > 1)


def _names_groups(above: Row, main: Row) -> bool:
    return not _has_data(above) and (len(above.filled()) > 1 or not above.at(main.start))


def _continues(main: Row, below: Row) -> bool:
    """Whether `below` holds sub-headers or units, rather than a student who has no score."""
    if _has_data(below):
        return False
    roles = [role_of(cell) for cell in below.filled()]
    who = [below.at(index) for index, cell in enumerate(main.cells) if role_of(cell) is Role.WHO]
    if any(DIGIT.search(cell) and role_of(cell) is Role.UNKNOWN for cell in below.filled()):
        return False
    units = all(mark_in(cell) or fold(cell)[0] in "([" for cell in below.filled())
    return units or (bool(who) and not any(who)) or (len(roles) > 1 and Role.UNKNOWN not in roles)


def _headers(heading: list[Row], main: Row, width: int) -> list[Header]:
    if heads_homerooms(main):
        return [_homeroom(main.at(index)) for index in range(width)]
    headers, group = [], ""
    for index in range(width):
        top, *lower = (row.at(index) for row in heading)
        # A merged cell keeps its text in its first column only.
        group = top or (group if any(lower) else "")
        own = [row.at(index) for row in heading[heading.index(main) :]]
        parts = [part for part in (group, *lower) if part]
        title = [part for part in parts if part == main.at(index) or surely_no_name(part)]
        headers.append(Header(" ".join(parts), _role(group, own), " ".join(title)))
    return headers


def _homeroom(cell: str) -> Header:
    if room := score_in(cell):
        return Header(f"{room.points:g}반", Role.EXAM, f"{room.points:g}반")
    if HOMEROOM_CORNER.fullmatch(fold(cell)):
        return Header(cell, Role.WHO)
    return Header(cell, Role.ASIDE if SUMMARY.search(fold(cell)) else Role.UNKNOWN)


def _role(group: str, own: list[str]) -> Role:
    """A column's role, from its own header cells, top first, and the group that it stands under."""
    roles: list[Role] = [
        role for role in map(role_of, own if any(own) else [group]) if role is not Role.UNKNOWN
    ]
    role = Role.UNKNOWN if not roles else roles[0] if roles[0] in NEVER_SCORES else roles[-1]
    if role_of(group) is Role.RANK and role not in (Role.SCORE, Role.TOTAL):
        return Role.RANK
    if role_of(group) is Role.EXAM and role is Role.SCORE:
        return Role.EXAM
    return role
