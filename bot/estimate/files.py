"""The file given to `gradecut estimate`, and the maximum that it may settle."""

from functools import partial
from typing import NamedTuple

from bot.core.grading import checked_maximum, scale_max
from bot.core.settings import Given
from bot.core.typed import TypedScore, implied_maximum, parse_number, parse_signed
from bot.score_lists.results import ScoreList
from bot.score_lists.service import read_scores


class ScoreFile(NamedTuple):
    data: bytes
    column: str | None


def maximum_and_file(
    file: ScoreFile | None, given: Given, typed: list[TypedScore]
) -> tuple[float | None, ScoreList | None]:
    """The maximum is the given one, else the scale's, the file's, or that of the fractions typed."""
    extra_credit = parse_number(given["extra_credit"] or "0")
    max_score = (
        scale_max(given["scale"] or "")
        if given["max"] is None
        else checked_maximum(parse_number(given["max"]))
    )
    if file is None:
        return max_score or implied_maximum(typed, extra_credit), None
    lowest = parse_signed(given["min"] or "0")
    read_on = partial(read_scores, file.data, extra_credit=extra_credit, min_score=lowest, column=file.column)
    read = read_on(max_score)
    if max_score or read.stated_max:
        return max_score or read.stated_max, read
    implied = implied_maximum([*typed, TypedScore(max(read.scores))], extra_credit)
    return implied, read_on(implied) if implied else read
