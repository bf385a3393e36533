"""What a file's scores are out of, beside what the exam is out of."""

import re

from bot.core.report import Question
from bot.core.typed import TypedScore
from bot.core.words import N_
from bot.score_lists.columns import Stretch
from bot.score_lists.questions import Answers, doubt
from bot.score_lists.results import USUAL_MAXIMUM, Reading
from bot.score_lists.rows import Entry
from bot.score_lists.table import Table
from bot.score_lists.words import KNOWN, Role, fold, has, made_of, maximum_in, score_in
from engine.errors import UserError

_DIFFERENT = N_("The file's scores are out of {stated}, but the exam is out of {maximum}.")
_MIXED = N_("Some scores are out of {stated}, and the bare ones may be out of that or of {maximum}.")
_SHARES = N_("The scores may be percentages, which this kind of workbook saves as parts of 1.")
_ADVICE = N_("Add `--out-of {stated}` to convert them, or `--out-of {maximum}` to take them as written.")


def stated_maximum(parts: list[tuple[Stretch, list[Entry]]], alone: bool) -> float | None:
    """The one maximum that the columns state. A column of percentages says so in each score instead."""
    found = []
    for (table, place, _), entries in parts:
        if not _is_percent(table, place):
            found += [(row, one) for one, row in _stated_maxima(table, place, entries, alone).items()]
            continue
        for entry in entries:
            if entry.score and not entry.score.out_of:
                entry.score = TypedScore(entry.points, 100)
    if other := next((row for row, maximum in sorted(found) if maximum != min(found)[1]), None):
        raise UserError(
            "Row {row} is out of a different maximum from the rest. Correct it, or use `--skip-rows`.",
            row=other,
        )
    return found[0][1] if found else None


def _is_percent(table: Table, place: int) -> bool:
    text = table.headers[place].text
    has_sign = re.search(r"(?<![\d ]) ?%|^%", text)  # In `Midterm (30%)` it is a weight.
    return bool(has_sign or has(text, "percent") or re.search(table.export.percent, text))


def _stated_maxima(table: Table, place: int, entries: list[Entry], alone: bool) -> dict[float, int]:
    """Each maximum that the file gives for a column, with its first row.

    What a sheet says of no column in particular holds for its plain score, its total, or its only column.
    """
    header, maxima = table.headers[place], table.having(Role.MAXIMUM)
    is_general = alone or header.role in (Role.SCORE, Role.TOTAL)
    highest = max((entry.points for entry in entries if not entry.why), default=0)
    for entry in entries:
        if entry.why and entry.points and _is_maximum(" ".join(entry.labels).strip(), entry.points > highest):
            return {entry.points: entry.row.number}
    own = re.search(table.export.maximum, header.text)
    if stated := maximum_in(f"/{own[1]}" if own else header.text):
        return {stated: table.top.number}
    beside = [
        one for one in maxima if table.headers[one].text.startswith(f"{header.text} - ") or one == place + 1
    ]
    if len(beside := beside or (maxima if is_general else [])) == 1:
        cells = ((score_in(entry.row.at(beside[0])), entry) for entry in reversed(entries) if not entry.why)
        return {score.points: entry.row.number for score, entry in cells if score and score.points}
    for row in table.titles:
        label, *rest = row.filled
        score = score_in(row.at(place)) or (score_in("".join(rest)) if is_general else None)
        if score and score.points and _is_maximum(fold(label), score.points > highest):
            return {score.points: row.number}
        if is_general and (stated := maximum_in(fold(" ".join(row.filled)).replace("/", " "))):
            return {stated: row.number}
    return {}


def _is_maximum(label: str, above_all: bool) -> bool:
    """A bare "Max" or "Maximum" may be the highest score instead, unless it is above them all."""
    is_highest = label.strip(" :") in ("max", "maximum", "max score", "maximum score")
    return "만점자" not in label and (
        label == "points" or (made_of(label, "maximum", KNOWN) and (above_all or not is_highest))
    )


def both_maxima(
    counted: list[Entry], stated: float | None, reading: Reading, may_be_shares: bool
) -> tuple[float, float | None]:
    """The exam's and the file's. Fractions convert themselves, but bare numbers need the user's word."""
    scores = {entry.score for entry in counted if entry.score}
    bare = [score.points for score in scores if not score.out_of]
    if reading.out_of:
        return reading.max_score or (reading.out_of if reading.out_of > 1 else USUAL_MAXIMUM), reading.out_of
    maximum = reading.max_score or stated or USUAL_MAXIMUM
    fractions = {one.maximum for one in scores if one.maximum}
    if bare and stated and stated != maximum:
        raise _which(_DIFFERENT, stated, maximum)
    if may_be_shares and bare and max(bare) < 2 < maximum and not all(map(float.is_integer, bare)):
        raise _which(_SHARES, 1.0, maximum)
    if not stated and len(fractions) == 1 and max(bare, default=0) <= min(fractions):
        stated = fractions.pop()
    maximum = reading.max_score or stated or USUAL_MAXIMUM
    if bare and (rivals := [one for one in (stated, *fractions) if one and max(bare) <= one != maximum]):
        raise _which(_MIXED, rivals[0], maximum)
    return maximum, stated


def _which(problem: str, stated: float, maximum: float) -> Question:
    answers: Answers = {
        N_("Convert from {stated} to {maximum}"): {"out_of": stated},
        N_("Take them as written"): {"out_of": maximum},
    }
    return doubt(problem, _ADVICE, answers, stated=stated, maximum=maximum)
