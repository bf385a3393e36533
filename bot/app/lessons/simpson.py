"""/bayes simpson"""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from bot.app.lessons.inputs import BadLesson
from bot.app.typed import parse_number, tidy
from engine.lessons.simpson import Cell, Rates, Table, shares
from engine.refusal import Refusal

MOST_GROUPS, MOST_PEOPLE, LONGEST_NAME, LONGEST_ROW = 100, 1_000_000_000, 30, 200
NEWCOMERS, SEED = 10_000, 0
SHIFT = Fraction(4, 5)  # unless a mix is given, this share of the newcomers is moved to the hardest group

Preset = Literal["kidney", "height"]
PRESETS: dict[Preset, Table] = {
    # Charig et al., BMJ 1986: small and large stones, by open surgery and by keyhole.
    "kidney": Table(((Cell(81, 87), Cell(234, 270)), (Cell(192, 263), Cell(55, 80)))),
    # A simulated school: at each age, so many tall and short pupils, who pass at that age's rate.
    "height": Table(
        tuple(
            (Cell(round(tall * rate), tall), Cell(round(short * rate), short))
            for tall, short, rate in ((50, 450, 0.2), (250, 250, 0.5), (450, 50, 0.8))
        )
    ),
}
_COUNT = r"([0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)"
_CELL = rf"{_COUNT} ?/ ?{_COUNT}"
_GROUP = re.compile(rf"(?:([^/]*?) ?[ :] ?)?{_CELL}(?:,| vs\.?)? {_CELL}")


@dataclass(frozen=True)
class SimpsonLesson:
    table: Table
    preset: Preset | None  # None for the learner's own table
    groups: tuple[str, ...]  # the learner's names, if any
    treatments: tuple[str, ...]
    new_mix: Rates
    predicted: Rates
    simulated: Rates


def lesson(table: str = "", treatments: str = "", mix: str = "", preset: Preset = "kidney") -> SimpsonLesson:
    names, counts = _parse_table(table) if table else ((), PRESETS[preset])
    labels = tuple(_name(name) for name in re.split(r"[,;]| vs\.? ", tidy(treatments))) if treatments else ()
    if labels and not (table and all(labels) and len(set(labels)) == len(labels) == 2):
        raise Refusal(BadLesson.TREATMENTS)
    new_mix = _parse_mix(mix, len(counts.groups)) if mix else _shifted(counts)
    predicted, simulated = counts.predicted(new_mix), counts.simulated(new_mix, NEWCOMERS, SEED)
    return SimpsonLesson(counts, None if table else preset, names, labels, new_mix, predicted, simulated)


def _shifted(table: Table) -> Rates:
    return tuple(
        (1 - SHIFT) * share + SHIFT * (group == table.hardest) for group, share in enumerate(table.mix)
    )


def _parse_table(text: str) -> tuple[tuple[str, ...], Table]:
    rows = [row for row in re.split("[;；\n]", text) if row.strip()] or [text]
    if len(rows) > MOST_GROUPS:
        raise Refusal(BadLesson.TOO_MANY_GROUPS, most=MOST_GROUPS)
    names, groups = zip(*map(_parse_group, rows), strict=True)
    return names, Table(groups)


def _parse_group(row: str) -> tuple[str, tuple[Cell, Cell]]:
    match = _GROUP.fullmatch(tidy(row)) if len(row) <= LONGEST_ROW else None
    if not match:
        raise Refusal(BadLesson.NOT_A_GROUP, text=row.strip())
    counts = [int(count.replace(",", "")) for count in match.groups()[1:]]
    cells = Cell(*counts[:2]), Cell(*counts[2:])
    if not all(cell.successes <= cell.people <= MOST_PEOPLE for cell in cells):
        raise Refusal(BadLesson.IMPOSSIBLE_CELL, text=match[0], most=MOST_PEOPLE)
    if not all(cell.people for cell in cells):
        raise Refusal(BadLesson.EMPTY_CELL, text=match[0])
    return _name(match[1] or ""), cells


def _name(text: str) -> str:
    if len(text.strip()) > LONGEST_NAME:
        raise Refusal(BadLesson.LONG_NAME, text=text, most=LONGEST_NAME)
    return text.strip()


def _parse_mix(text: str, groups: int) -> Rates:
    words = re.findall(r"[^\s,:;%]+", tidy(text))
    weights = [Fraction(str(parse_number(word))) for word in words] if len(words) == groups else []
    if not any(weights):
        raise Refusal(BadLesson.MIX, groups=groups)
    return shares(weights)
