"""Which columns could hold the scores, and which of them to read."""

import re
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import NamedTuple

from bot.core.report import MOST_CHOICES, Choice, Menu, Question, Report, again
from bot.core.typed import tidy
from bot.core.words import Words
from bot.score_lists.numbering import are_ids, are_ranks, counts_up
from bot.score_lists.results import NO_SCORES, Column
from bot.score_lists.table import Header, Table
from bot.score_lists.words import (
    HEAD_COUNT,
    HOMEROOM,
    NEVER_SCORES,
    SCORES,
    SUBJECT,
    SUMMARY,
    Role,
    fold,
    mark_in,
    role_of,
    score_in,
    surely_no_name,
)
from engine.errors import UserError

SAMPLE_CELLS = 200
LONGEST_HEADER = 80
FEW_SCORES = 3  # A sheet of notes may hold a number or two.
TOP_GRADE = 12


@dataclass(frozen=True)
class Field:
    """A column that has numbers in it. `numbering` is whether they look like row numbers, ids or ranks."""

    table: Table
    index: int
    column: Column
    count: int
    numbering: bool

    @property
    def header(self) -> Header:
        return self.table.headers[self.index]


class Offer(NamedTuple):
    """One or more fields that make a list, and the column under which they are offered."""

    column: Column
    fields: list[Field]


def fields_of(table: Table, prefix: str, max_score: float) -> list[Field]:
    by_rows = _students_are_rows(table)
    fields = []
    for index, (text, role, title) in enumerate(table.headers):
        cells = list(islice(filter(None, (row.at(index) for row in table.body)), SAMPLE_CELLS))
        numbers = [score.points for score in map(score_in, cells) if score]
        answers = sum(not mark_in(cell) for cell in cells)
        if not numbers or (role not in SCORES and 2 * len(numbers) < answers):
            continue
        shown = tidy(title[:LONGEST_HEADER]) if title and (by_rows or surely_no_name(title)) else None
        if role in SCORES:
            numbering = fold(text) == "grade" and all(n.is_integer() and n <= TOP_GRADE for n in numbers)
        else:
            counted = counts_up(numbers) and (numbers[0] == 1 or len(table.headers) > 1)
            numbering = counted or are_ranks(numbers) or are_ids(numbers, max_score)
        column = Column(prefix + _letters(index), shown)
        fields.append(Field(table, index, column, len(numbers), numbering and role is not Role.PART))
    return fields


def choose(sheets: list[list[Field]], wanted: str | None) -> list[Field]:
    """The fields that `wanted` names, or else the only ones that can be meant."""
    possible = [[field for field in fields if field.header.role not in NEVER_SCORES] for fields in sheets]
    likely = [[field for field in fields if not field.numbering] for fields in possible]
    picks = [_pick(fields) for fields in likely if fields and not _mere_notes(fields, likely)]
    offers = [choice for fields in likely for choice in _offers(fields)]
    if len(picks) > 1 and all(picks):
        offers.append(_together("all", [field for pick in picks for field in pick]))
    offers = offers or [Offer(field.column, [field]) for fields in possible for field in fields]
    if wanted and wanted.strip():
        return _find(wanted, offers, [field for fields in sheets for field in fields])
    if len(picks) == 1 and picks[0]:
        return picks[0]
    raise _which(offers)


def check_one_list(scores: Field) -> None:
    """Refuses a table whose rows aren't one student's score each, in one exam."""
    table = scores.table
    anonymous = all(header.role is not Role.WHO for header in table.headers)
    for index, header in enumerate(table.headers):
        name = fold(header.text)
        counts = anonymous and index != scores.index and HEAD_COUNT.fullmatch(name)
        if counts or SUBJECT.fullmatch(name):
            cells = {fold(row.at(index)) for row in table.body if row.at(scores.index)} - {"", name}
            if any(map(score_in, cells)) if counts else sum(not SUMMARY.search(cell) for cell in cells) > 1:
                raise not_one_list(table, index)


def not_one_list(table: Table, index: int) -> UserError:
    title = tidy(table.headers[index].title[:LONGEST_HEADER])
    safe = _students_are_rows(table) or SUBJECT.fullmatch(fold(title)) or HEAD_COUNT.fullmatch(fold(title))
    return UserError(
        "Going by {column}, the file counts students by score or mixes subjects. "
        "I need one row for each student, in one exam.",
        column=Column(_letters(index), title if title and safe else None),
    )


def _pick(fields: list[Field]) -> list[Field]:
    """A sheet's scores, or nothing where they are in doubt."""
    if pooled := _side_by_side(fields):
        return pooled
    named = [field for field in fields if field.header.role in SCORES]
    roles = [header.role for header in fields[0].table.headers]
    if len(fields) == 1:
        # With an empty score column beside it, the only column of numbers is something else.
        return fields if named or not set(roles) & {Role.SCORE, Role.TOTAL} else []
    # A stray number under "Notes" or "Points" doesn't outrank a full column.
    if len(named) == 1 and 2 * named[0].count > max(field.count for field in fields):
        role = named[0].header.role
        if role is Role.SCORE or (role is Role.TOTAL and Role.PART in roles):
            return named
    return []


def _side_by_side(fields: list[Field]) -> list[Field]:
    """A column for each homeroom, or one list folded into blocks with the same headers."""
    if len(fields) < 2:
        return []
    if all(HOMEROOM.fullmatch(fold(field.header.text)) for field in fields):
        return fields
    table = fields[0].table
    same = len({fold(field.header.text) for field in fields}) == 1
    owners = {
        table.body[0].at(f.index - 1)
        for f in fields
        if f.index and table.headers[f.index - 1].role is Role.WHO
    }
    return fields if same and len(owners) == len(fields) else []


def _mere_notes(fields: list[Field], sheets: list[list[Field]]) -> bool:
    if any(field.count > FEW_SCORES or field.header.role in SCORES for field in fields):
        return False
    return any(field.header.role in SCORES for others in sheets for field in others)


def _offers(fields: list[Field]) -> list[Offer]:
    """Single questions come last, since a menu has room for only so many."""
    ordered = sorted(fields, key=lambda field: field.header.role is Role.PART)
    offers = [Offer(field.column, [field]) for field in ordered]
    if pooled := _side_by_side(fields):
        offers.insert(0, _together(f"{pooled[0].column.key}-{_letters(pooled[-1].index)}", pooled))
    return offers


def _together(key: str, fields: list[Field]) -> Offer:
    headers = dict.fromkeys(field.column.header for field in fields if field.column.header)
    return Offer(Column(key, " + ".join(headers)[:LONGEST_HEADER] or None), fields)


def _find(wanted: str, offers: list[Offer], fields: list[Field]) -> list[Field]:
    """By an offered key, a whole header, any key, then part of a header. Only a key overrules "Rank"."""
    name = _squeeze(wanted)
    singles = {field.column.key: Offer(field.column, [field]) for field in fields}
    headers = [
        (singles[field.column.key], _squeeze(field.header.text), _squeeze(field.header.title))
        for field in fields
        if field.header.role not in NEVER_SCORES
    ]
    found = (
        [offer for offer in offers if offer.column.key.lower() == name]
        or [choice for choice, text, title in headers if name in (text, title, title.partition("(")[0])]
        or [choice for key, choice in singles.items() if key.lower() == name]
        or [choice for choice, text, _ in headers if name in text and not re.fullmatch("[a-z]", name)]
    )
    if len(found) == 1:
        return found[0].fields
    if found or not offers:
        raise _which(found)
    raise UserError(
        "The file has no such column. It has {candidates}.",
        candidates=tuple(offer.column for offer in offers),
    )


def _which(offers: list[Offer]) -> UserError:
    if not offers:
        return UserError(NO_SCORES)
    columns = tuple(offer.column for offer in offers)
    return Question(
        partial(_menu, columns=columns),
        "It isn't clear which column has the scores. Pick one with `--column`: {candidates}.",
        candidates=columns,
    )


def _menu(_: Words, columns: tuple[Column, ...]) -> Report:
    choices = tuple(Choice(column.name_in(_), again(column=column.key)) for column in columns)
    hint = _("If it isn't listed, type its header in the `column` option.") if choices[MOST_CHOICES:] else ""
    menu = Menu(_("Choose a column"), choices[:MOST_CHOICES])
    return Report(_("Which column has the scores?"), (hint,), menus=(menu,))


def _students_are_rows(table: Table) -> bool:
    """Only then is it safe to repeat any header. In a list that runs across, the headers are names."""
    who = [index for index, header in enumerate(table.headers) if header.role is Role.WHO]
    if len(who) != 1:
        return bool(who)
    labels = [row.at(who[0]) for row in table.body[:FEW_SCORES]]
    if any(role_of(label) is Role.EXAM for label in labels):
        return False
    return len(table.body) >= len(table.headers) or all(label[:1].isdigit() for label in labels)


def _squeeze(text: str) -> str:
    return fold(text).replace(" ", "")


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
