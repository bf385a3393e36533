"""Figures beneath or above a list that no word surely marks, told by their place, look and value."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import takewhile
from statistics import fmean, median, mode, pstdev, stdev
from typing import NamedTuple

from bot.core.typed import TypedScore
from bot.score_lists.labels import Labels
from bot.score_lists.table import Row
from engine.errors import UserError

LONGEST_FOOTER = 12
LARGEST_HOMEROOM = 500
SHORT_LIST = 5

Figure = Callable[[list[float]], float]
Group = Callable[[Figure], float]  # Works out a figure for some of the students.
FIGURES: tuple[Figure, ...] = (fmean, sum, len, max, min, median, stdev, pstdev)
# Each of these labels could also be a student's name or initials.
NAMES_OR_FIGURES: dict[str, tuple[Figure, ...]] = {
    "max": (max,),
    "high": (max,),
    "top": (max,),
    "best": (max,),
    "min": (min,),
    "low": (min,),
    "mean": (fmean,),
    "mode": (mode,),
    "sum": (sum,),
    "sd": (stdev, pstdev),
    "n": (len,),
}
_LETTER_GRADE = re.compile(r"[a-f][+0-]?")


class Entry(NamedTuple):
    row: Row
    score: TypedScore


@dataclass
class Block:
    """Scores with no blank row, title or summary between them. `summary` is one that stands just above."""

    summary: Row | None = None
    entries: list[Entry] = field(default_factory=list)


def figures_in(blocks: list[Block], labels: Labels) -> Iterator[Entry]:
    """The entries that are no students. Refuses those that could be either."""
    everyone: list[float] = []
    groups: list[Group] = []
    for block in blocks:
        entries, last = block.entries, block is blocks[-1]
        tail = _odd_run(entries[::-1], labels)[::-1]
        points = [entry.score.points for entry in entries[: len(entries) - len(tail)]]
        if len(points) > 1:
            groups = [*groups[-1:], _worked_out(points)]
        if last:
            groups += [_worked_out(some) for some in (everyone + points, everyone) if len(some) > 1]
        apart = len(everyone) > 1 and len(entries) <= LONGEST_FOOTER
        short = apart and last and 2 * len(entries) < len(everyone)
        if apart and not any(labels.numbered(entry.row) for entry in entries):
            # In a single column, "Mean" may stand on the line above its figure.
            announced = bool(block.summary) and len(entries) == 1 and not labels.columns
            figures = [entry for entry in entries if _is_figure(entry, labels, groups, announced)]
            figures = _judge_apart(block, figures, labels, last, short)
        elif short and block.summary and len(block.summary.filled()) == 1:
            raise _either(entries[0])  # Under the title "등급컷", 1, 2 and 3 may be grades.
        else:
            figures = [entry for entry in tail if _is_figure(entry, labels, groups)]
            if last:
                _check_tail(tail, figures, labels, everyone + points)
        if not last:
            everyone += (entry.score.points for entry in entries if entry not in figures)
        yield from figures


def opening_figures(entries: list[Entry], labels: Labels) -> list[Entry]:
    """Figures kept above the students. One alone could be a student who has the top score."""
    head = _odd_run(entries, labels)
    if len(head) < 2 or len(entries) < len(head) + 2:
        return []
    group = _worked_out([entry.score.points for entry in entries[len(head) :]])
    figures = [entry for entry in head if _is_figure(entry, labels, [group])]
    return figures if len(figures) > 1 else []


def opening_maximum(entries: list[Entry], labels: Labels) -> bool:
    """Whether the first row gives the points possible, as `Max` or with no label at all."""
    if len(entries) < 2 or entries[0].score.points % 10:
        return False
    row, score = entries[0]
    unlabelled = len(labels.columns) > 1 and not any(map(row.at, labels.columns))
    worded = labels.text(row) == "points" or (labels.text(row) == "max" and not labels.named(row))
    return (unlabelled or worded) and all(entry.score.points <= score.points for entry in entries)


def mean_between(entry: Entry, block: Block, labels: Labels) -> bool:
    """Whether a row labelled "Mean" closes the block above it, though more students may follow at once."""
    if labels.numbered(entry.row) or not 1 < len(block.entries) <= LARGEST_HOMEROOM:
        return False
    value, mean = entry.score.points, fmean(above.score.points for above in block.entries)
    return not labels.usual(entry.row) or (not value.is_integer() and _rounds_to(mean, value))


def closing_mean(entries: list[Entry], labelled: bool) -> bool:
    """Whether the last number is the mean or the sum, so placed or written that this is no accident."""
    if len(entries) < 4:
        return False
    first, second, last = (entry.row.number for entry in entries[-3:])
    *points, value = (entry.score.points for entry in entries)
    decimals, others = _decimals(value), set(points)
    finer = decimals > 1 and decimals > max(map(_decimals, others))
    set_apart = last - second > max(1, second - first)
    # A student may well score the average, so a number that could be one more score is one.
    unlike = value > 2 * max(others) or _step(value) < min(map(_step, others))
    bare = not labelled and (
        set_apart or (decimals > 0 and unlike and last > second and len(entries) > SHORT_LIST)
    )
    return (finer or bare) and any(_rounds_to(figure(points), value) for figure in (fmean, sum))


def _judge_apart(block: Block, figures: list[Entry], labels: Labels, last: bool, short: bool) -> list[Entry]:
    """A few rows without the students' numbers, below a blank row or a summary."""
    entries = block.entries
    odd = [entry for entry in entries if labels.columns and not _like_a_student(entry.row, labels)]
    marked = block.summary or entries[0] in figures
    if 2 * len(odd) <= len(entries) and not (marked and short):
        return list(takewhile(figures.__contains__, reversed(entries)))
    for entry in entries:
        if entry in figures or _surely_no_student(entry.row, labels):
            continue
        if not (marked or figures or last):
            return []
        if entry not in odd or not (marked or figures):
            raise _either(entry)
    return entries


def _check_tail(tail: list[Entry], figures: list[Entry], labels: Labels, points: list[float]) -> None:
    """Refuses a last row whose look and value disagree on what it is."""
    for entry in tail if points else ():
        row, value = entry.row, entry.score.points
        label, named = labels.text(row), labels.named(row)
        if entry in figures:
            doubtful = tail == [entry] and named and value.is_integer()
        elif label == "mean":  # It may count the absent as zeros.
            doubtful = _decimals(value) > (max(map(_decimals, set(points))) if named else 0)
        elif label in NAMES_OR_FIGURES:
            doubtful = label == "max" and not named and value % 50 == 0 and value > max(points)
        else:
            doubtful = bool(label) and (not named or (" " in label and labels.worded(row)))
        if doubtful or (entry not in figures and figures and figures[0].row.number < row.number):
            raise _either(entry)


def _odd_run(entries: list[Entry], labels: Labels) -> list[Entry]:
    """The first few entries, for as long as they stand out from the students."""

    def stands_out(entry: Entry) -> bool:
        row = entry.row
        worded = labels.text(row) in NAMES_OR_FIGURES or labels.worded(row)
        return not labels.numbered(row) and (worded or not labels.usual(row))

    return list(takewhile(stands_out, entries[:LONGEST_FOOTER]))


def _is_figure(entry: Entry, labels: Labels, groups: list[Group], announced: bool = False) -> bool:
    row = entry.row
    unknown = FIGURES if announced or not labels.usual(row) else (fmean,) if labels.worded(row) else ()
    meant = NAMES_OR_FIGURES.get(labels.text(row), unknown)
    return any(_rounds_to(group(figure), entry.score.points) for group in groups for figure in meant)


def _like_a_student(row: Row, labels: Labels) -> bool:
    return labels.usual(row) and labels.named(row) and labels.text(row) not in NAMES_OR_FIGURES


def _surely_no_student(row: Row, labels: Labels) -> bool:
    label = labels.text(row)
    if not label or labels.named(row):
        return False
    return not labels.usual(row) or labels.worded(row) or bool(_LETTER_GRADE.fullmatch(label))


def _either(entry: Entry) -> UserError:
    return UserError(
        "Row {row} could be a student or a figure such as a cut. "
        "Delete it, or move it up among the students and fill it in like theirs.",
        row=entry.row.number,
    )


def _worked_out(points: list[float]) -> Group:
    return cache(lambda figure: figure(points))


def _rounds_to(figure: float, written: float) -> bool:
    return bool(abs(figure - written) <= 0.5001 * 10 ** -_decimals(written))


def _decimals(number: float) -> int:
    return len(f"{number:.6f}".rstrip("0").partition(".")[2])


def _step(number: float) -> float:
    """The coarsest step between scores on which this one lies."""
    return 0.5 if number % 1 == 0.5 else 10.0 ** -_decimals(number)
