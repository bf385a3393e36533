"""Reads the table, names and mix that a learner types for /bayes simpson."""

import re
from fractions import Fraction

from bot.core.typed import parse_number, tidy
from engine.errors import UserError
from engine.lessons.simpson import Cell, ContingencyTable, Rates, shares

MOST_GROUPS, MOST_PEOPLE, LONGEST_NAME, LONGEST_ROW = 100, 1_000_000_000, 30, 200
_COUNT = r"([0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)"
_CELL = rf"{_COUNT} ?/ ?{_COUNT}"
_GROUP = re.compile(rf"(?:([^/]*?) ?[ :] ?)?{_CELL}(?:,| vs\.?)? {_CELL}")


def parse_table(text: str) -> tuple[tuple[str, ...], ContingencyTable]:
    rows = [row for row in re.split("[;；\n]", text) if row.strip()] or [text]
    if len(rows) > MOST_GROUPS:
        raise UserError("The lesson takes up to {most:,} groups.", most=MOST_GROUPS)
    names, groups = zip(*map(_parse_group, rows), strict=True)
    return names, ContingencyTable(groups)


def _parse_group(row: str) -> tuple[str, tuple[Cell, Cell]]:
    match = _GROUP.fullmatch(tidy(row)) if len(row) <= LONGEST_ROW else None
    if not match:
        raise UserError(
            "{text} isn't a group that I can read. Give a name and successes/people for two treatments, "
            "with `;` between groups: `small 81/87 234/270; large 192/263 55/80`.",
            text=row.strip(),
        )
    counts = [int(count.replace(",", "")) for count in match.groups()[1:]]
    cells = Cell(*counts[:2]), Cell(*counts[2:])
    if not all(cell.successes <= cell.people <= MOST_PEOPLE for cell in cells):
        raise UserError(
            "{text} has more successes than people, or more than {most:,} people. Write successes/people.",
            text=match[0],
            most=MOST_PEOPLE,
        )
    if not all(cell.people for cell in cells):
        raise UserError(
            "{text} has an empty cell: nobody in that group had one of the treatments, so the two can't be "
            "compared there. Merge the group with another, or leave it out.",
            text=match[0],
        )
    return parse_name(match[1] or ""), cells


def parse_name(text: str) -> str:
    if len(text.strip()) > LONGEST_NAME:
        raise UserError(
            "The name {text} is over the limit of {most} characters.", text=text, most=LONGEST_NAME
        )
    return text.strip()


def parse_mix(text: str, groups: int) -> Rates:
    words = re.findall(r"[^\s,:;%]+", tidy(text))
    weights = [Fraction(str(parse_number(word))) for word in words] if len(words) == groups else []
    if not any(weights):
        raise UserError(
            "The mix needs one number for each group ({groups} here), not all zero, like `10 90`.",
            groups=groups,
        )
    return shares(weights)
