"""Which columns could hold the scores, and which of them to read."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from bot.core.typed import tidy
from bot.score_lists.questions import which_column
from bot.score_lists.results import NO_SCORES, Column
from bot.score_lists.table import SAMPLE_ROWS, Header, Table
from bot.score_lists.words import HOMEROOM, KNOWN, SCORES, Role, fold, has, made_of, mark_in, people_in
from engine.errors import UserError

LONGEST_HEADER = 80
FEW_SCORES = 3  # A sheet of notes may hold a number or two.
TOP_GRADE = 12
SMALLEST_ID = 1000
MAYBE_HEAD_COUNTS = ("n", "f", "#", "명", "수", "no", "no.", "number")


class Stretch(NamedTuple):
    """One table's part of a column."""

    table: Table
    place: int
    column: Column


@dataclass
class Field:
    """A column, through every table that repeats its header, or several columns that make one list."""

    column: Column
    header: Header
    parts: list[Stretch]
    numbers: list[float]  # from the first rows
    texts: int = 0  # the cells there that are neither a number nor a mark
    counted_by: "Field | None" = None  # in a tally

    @property
    def table(self) -> Table:
        return self.parts[0].table

    @property
    def place(self) -> int:
        return self.parts[0].place

    @property
    def role(self) -> Role:
        return self.header.role


def choose(sheets: list[list[Table]], wanted: str, max_score: float) -> tuple[Field, list[Field]]:
    """What `wanted` names, or else the only list that can be meant; and all that could be."""
    exams = _exams(sheets)
    likely = [
        (own, fields) for fields in exams if (own := [one for one in fields if _is_likely(one, max_score)])
    ]
    picked = [_pick(own, fields) for own, fields in likely]
    picks = [pick for pick, own in picked if _is_substantial(own[0])] or [pick for pick, _ in picked]
    offers = [field for _, own in picked for field in own]
    everything = [field for fields in exams for field in fields]
    if picks[1:] and all(picks):
        offers.append(_together("all", [pick for pick in picks if pick]))
    if not (offers := offers or [field for field in everything if field.numbers]):
        raise UserError(NO_SCORES)
    if wanted.strip():
        return _find(wanted, offers, everything), offers
    if len(picks) == 1 and picks[0]:
        return picks[0], offers
    raise which_column([field.column for field in offers])


def _exams(sheets: list[list[Table]]) -> list[list[Field]]:
    """The columns of each sheet, or of each exam on it."""
    exams: dict[object, dict[object, Field]] = defaultdict(dict)
    keys: set[str] = set()
    for number, table in ((n, table) for n, tables in enumerate(sheets, 1) for table in tables if table.body):
        sheet = f"{number}!" if sum(map(bool, sheets)) > 1 else ""  # Its name may be a student's.
        who = frozenset(table.headers[place].text for place in table.having(Role.WHO))
        fields, twins = exams[number, table.exam, who], Counter[str]()
        students = filter(table.may_be_student, table.body[:SAMPLE_ROWS])
        rows = [row for row in students if not made_of(fold(row.filled[0]), "summary", KNOWN)]
        for place, header in enumerate(table.headers):
            twins[header.text] += 1
            if (name := (header.text, twins[header.text])) not in fields:
                key = sheet + _letters(place)
                keys.add(key := f"{key}@{table.top.number}" if key in keys else key)
                fields[name] = Field(Column(key, _shown(table, header)), header, [], [])
            field, cells = fields[name], [row.at(place) for row in rows if row.at(place)]
            field.parts.append(Stretch(table, place, field.column))
            field.numbers += [score.points for score in map(people_in, cells) if score]
            field.texts += sum(not people_in(cell) and not mark_in(cell) for cell in cells)
    return [list(fields.values()) for fields in exams.values()]


def _is_likely(field: Field, max_score: float) -> bool:
    role, table = field.role, field.table
    if role in SCORES or not field.numbers:
        return bool(field.numbers)
    is_numbering = role is Role.UNKNOWN and table.headers[1:] and _is_numbering(field.numbers, max_score)
    is_mostly_numbers = 2 * len(field.numbers) >= field.texts and field.header.text != "n"
    return role in (Role.UNKNOWN, Role.QUESTION) and is_mostly_numbers and not is_numbering


def _is_numbering(numbers: list[float], max_score: float) -> bool:
    """Whole numbers that count up, form a ranking or are as large as ids."""
    ranks = sorted(numbers)
    ranked = ranks[0] == 1 and all(b in (a, n) for n, (a, b) in enumerate(pairwise(ranks), 2))
    counts_up = sum(b == a + 1 for a, b in pairwise(numbers)) >= 0.75 * (len(numbers) - 1)
    are_ids = ranks[0] > max(SMALLEST_ID, max_score)
    return all(map(float.is_integer, numbers)) and (
        are_ids or (len(set(ranks)) > 2 and (ranked or counts_up))
    )


def _is_substantial(field: Field) -> bool:
    return field.role in SCORES or len(field.numbers) > FEW_SCORES


def _pick(likely: list[Field], fields: list[Field]) -> tuple[Field | None, list[Field]]:
    """One exam's scores, or None where they are in doubt; and the candidates, with single questions last."""
    exported = [field for field in likely if re.search(field.table.export.scores, field.header.text)]
    offers = sorted(likely, key=lambda field: (field not in exported, field.role is Role.QUESTION))
    named = [field for field in offers if field.role in SCORES and not _is_school_year(field)]
    best = [field for field in named if field.role is Role.SCORE] or named or likely
    if found := _head_counts(best[0], fields):
        tally, is_sure = replace(best[0], counted_by=found[0]), found[1] and len(best) == 1
        column = Column(f"{tally.column.key}x{_letters(found[0].place)}", None, tally=True)
        return (tally, [tally]) if is_sure else (None, [replace(tally, column=column), *offers])
    if len(exported) == 1:
        return exported[0], offers
    if len(likely) == 1:  # Beside an empty score column, the only column of numbers is something else.
        empty = any(one.role in (Role.SCORE, Role.TOTAL) and not (one.numbers or one.texts) for one in fields)
        return (None if empty and not named else likely[0]), offers
    pooled = _together(f"{likely[0].column.key}-{likely[-1].column.key.split('!')[-1]}", likely)
    if _are_one_list(likely):
        return pooled, [pooled, *offers]
    wins = (Role.SCORE, Role.TOTAL) if offers[-1].role is Role.QUESTION else (Role.SCORE,)
    if len(named) == 1 and named[0].role in wins:  # ... unless it has just a stray number or two
        return (named[0] if all(2 * len(named[0].numbers) > len(f.numbers) for f in likely) else None), offers
    are_alike = len({field.header.text.strip("0123456789") for field in likely}) == 1
    return None, offers + [pooled] * are_alike


def _are_one_list(fields: list[Field]) -> bool:
    """Each is a homeroom's, or they have one header and each has other people beside it."""
    table = fields[0].table
    people = {table.body[0].at(one.place - 1) for one in fields if one.place - 1 in table.having(Role.WHO)}
    is_folded = len({one.header.text for one in fields}) == 1 and len(people) == len(fields)
    return is_folded or all(HOMEROOM.fullmatch(one.header.text) for one in fields)


def _head_counts(scores: Field, fields: list[Field]) -> tuple[Field, bool] | None:
    """In a table that names nobody, the column that may hold head counts, and whether that is sure."""
    who, values = [field for field in fields if field.role is Role.WHO], scores.numbers
    if scores.table.export.name or any(has(field.header.text, "name id") for field in who):
        return None
    is_distinct, is_headed = len(set(values)) == len(values), bool(scores.table.top.cells)
    in_order = _is_sorted(values)
    others = [field for field in fields if field is not scores and field.numbers]
    whole = [field for field in others if all(map(float.is_integer, field.numbers))]
    for field in [one for one in whole + others if one.role is Role.HEAD_COUNT] + whole:
        is_short, is_after = field.header.text in MAYBE_HEAD_COUNTS, field.place > scores.place
        if _is_numbering(field.numbers, 10 * SMALLEST_ID):  # 1, 2, 3 may be head counts too, by chance
            is_named, may_be = False, in_order and is_after and (is_headed or not _is_sorted(field.numbers))
        else:
            is_named = is_short and (is_after or field.header.text == "n")
            may_be = in_order or (is_headed and not who)
        if field.role is Role.HEAD_COUNT or (is_distinct and is_named):
            return field, is_distinct and not any(one.texts for one in who)
        if is_distinct and may_be and (is_short or field.role is Role.UNKNOWN):
            return field, False
    return None


def _is_sorted(numbers: list[float]) -> bool:
    return len(numbers) > 2 and sorted(numbers) in (numbers, numbers[::-1])


def _find(wanted: str, offers: list[Field], everything: list[Field]) -> Field:
    """By an offered key, a whole header, any key, then a part of a header. The likely columns go first."""
    name, single = _squeezed(wanted), [field for field in offers if field.column == field.parts[0].column]
    is_part = not re.fullmatch("[a-z]", name)
    found = (
        [field for field in offers if field.column.key.lower() == name]
        or [field for field in single if name == re.split(r"[(\[]", _squeezed(field.header.written))[0]]
        or [field for field in everything if name == _squeezed(field.header.written)]
        or [field for field in everything if field.column.key.lower() == name]
        or [field for field in single if is_part and name in _squeezed(field.header.written)]
        or [field for field in everything if is_part and name in _squeezed(field.header.written)]
    )
    if found[1:]:
        raise which_column([field.column for field in found])
    if not found:
        candidates = tuple(field.column for field in offers)
        raise UserError("The file has no such column. It has {candidates}.", candidates=candidates)
    return found[0]


def _shown(table: Table, header: Header) -> str | None:
    """In a list that runs across, the headers are names, and so aren't repeated."""
    who = table.having(Role.WHO)
    is_long = (
        who
        and len(table.body) >= len(table.headers)
        and not has(fold(table.body[0].at(who[0])), "exam subject")
    )
    is_safe = (
        who[1:] or is_long or table.export.name or (header.text != "mark" and made_of(header.text, KNOWN))
    )
    return tidy(header.written[:LONGEST_HEADER]) if is_safe and header.text else None


def _together(key: str, fields: list[Field]) -> Field:
    headers = " + ".join(dict.fromkeys(field.column.header for field in fields if field.column.header))
    parts = [part for field in fields for part in field.parts]
    return replace(fields[0], column=Column(key, headers[:LONGEST_HEADER] or None), parts=parts)


def _is_school_year(field: Field) -> bool:
    return field.header.text == "grade" and all(n.is_integer() and n <= TOP_GRADE for n in field.numbers)


def _squeezed(text: str) -> str:
    return fold(text).replace(" ", "")


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
