"""The file given to `gradecut estimate`, and the maximum that it may settle."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.core.grading import checked_maximum, scale_max
from bot.core.settings import Given
from bot.core.typed import TypedScore, implied_maximum, parse_number, parse_signed
from bot.score_lists.process import read_in_a_process
from bot.score_lists.results import Reading, ScoreList, Why
from bot.score_lists.service import read_scores
from bot.score_lists.workbook import WORKBOOKS


class ScoreFile(NamedTuple):
    """A file, and what was typed about it."""

    data: bytes
    column: str | None
    out_of: str | None
    skip_rows: str | None
    count_rows: str | None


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
    reading = Reading(
        max_score,
        extra_credit,
        parse_signed(given["min"] or "0"),
        file.column or "",
        checked_maximum(parse_number(file.out_of)) if file.out_of else None,
        file.skip_rows or "",
        file.count_rows or "",
    )
    # Text takes memory in proportion to its size, and a workbook needn't.
    read_as = partial(read_in_a_process if file.data.startswith(WORKBOOKS) else read_scores, file.data)
    read = read_as(reading)
    unreadable = sum(one.why is Why.UNREADABLE for one in read.skipped)
    if unreadable and given["size"] and len(read.scores) + unreadable >= given["size"]:
        read = read_as(replace(reading, official=True))  # It is the whole class, and so no poll.
    if max_score or read.stated_max:
        return read.maximum, read
    implied = implied_maximum([*typed, TypedScore(max(read.scores))], extra_credit)
    return implied, read_as(replace(reading, max_score=implied)) if implied else read
