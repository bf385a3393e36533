"""A course from one student's own list of parts, marks and means."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.core.errors import option
from bot.core.grading import checked_maximum
from bot.core.typed import MOST_EXTRA_CREDIT, TypedScore, parse_scores, parse_typed, score_within
from bot.core.words import number
from bot.semester.need import syllabus
from bot.semester.need.plan import NeedOptions, PlanPart
from bot.semester.need.syllabus import Figure, WrittenPart
from bot.semester.parts import (
    BETWEEN_MARKS,
    BETWEEN_PARTS,
    LISTED_TWICE,
    check_bare,
    check_names,
    checked_weight,
    named_score,
    parse_marks,
    part_kind,
)
from engine.errors import UserError
from engine.semester.classes import Part
from engine.semester.totals import Series, exact
from storage.records import CoursePart

SMALL_MAXIMUMS = (10, 20, 25)  # a bare mark within one of these is hardly out of 100


@dataclass(frozen=True)
class OwnCourse:
    pieces: tuple[PlanPart, ...]
    points: float | None = None  # their sum, in a course that adds up points and has no weights
    unearned: tuple[str, ...] = ()  # extra credit with no mark, which is left out


@dataclass(frozen=True)
class _Item:
    entry: WrittenPart
    weight: float  # in percent or in points
    max_score: float | None  # of each piece
    marks: tuple[Figure, ...]


def own_course(options: NeedOptions) -> OwnCourse:
    with option("parts"):
        items, points = _items([syllabus.entry(one) for one in syllabus.split(options.parts, BETWEEN_PARTS)])
        names = [CoursePart(item.entry.name, item.weight) for item in items]
        check_names(names)
        by_name = dict(zip(names, items, strict=True))
        pieces = {name: _piece(item, points) for name, item in by_name.items()}
    rounds = (*options.earlier, (options.marks, options.means))
    with option("marks"):
        for name, marks in (pair for text, _ in rounds for pair in _marks(text, names).items()):
            pieces[name] = _piece(replace(by_name[name], marks=marks), points)
    with option("means"):
        to_come = [name for name, one in pieces.items() if one.part.is_exam and one.part.share is None]
        asked = [name for name in names if name.name == options.mean_of]
        for name, mean in (
            pair for _, text in rounds for pair in parse_marks(text, names, asked or to_come).items()
        ):
            part = pieces[name].part
            if part.max_score == 100 and not by_name[name].max_score:
                _check_bare(mean, by_name[name])
            pieces[name] = replace(
                pieces[name], part=replace(part, given_mean=score_within(mean, part.max_score))
            )
    unearned = [piece for piece in pieces.values() if piece.is_extra and piece.part.share is None]
    counted = (piece for piece in pieces.values() if piece not in unearned)
    return OwnCourse(tuple(counted), points, tuple(piece.name for piece in unearned))


def _items(entries: list[WrittenPart]) -> tuple[list[_Item], float | None]:
    """The weights are whichever figures total 100. Where none do, the course adds up points."""
    numbered = [entry.numbered() for entry in entries]
    attempts = [
        (numbered, "percent", 0),
        (numbered, "percent", -1),
        (numbered, "bare", 0),
        (entries, "bare", 0),
    ]
    readings = [_each(some, partial(_weighted, form=form, index=index)) for some, form, index in attempts]
    for items in readings:
        if items and _sum(items) == 100:
            return items, None
    figures = [figure for entry in numbered for figure in entry.figures]
    has_points = any(
        figure.form not in ("bare", "percent", "full") or (figure.form == "bare" and figure.number > 100)
        for figure in figures
    )
    if has_points and not readings[0] and (items := _each(numbered, _in_points)) and _sum(items):
        return items, checked_maximum(_sum(items))
    if _sum(items := next(filter(None, readings), [])):
        raise UserError(
            "The weights must total 100%, and these total {total}%: {parts}. "
            "If the course adds up points, write `Final 200 points`.",
            total=_sum(items),
            parts=", ".join(
                f"{one.entry.name} {number(one.weight)}%" for one in items if not one.entry.is_extra
            ),
        )
    raise UserError(
        "Give every part a weight, like `Final 40%`, or every part its points, like `Final 200 points`."
    )


def _sum(items: Sequence[_Item]) -> float:
    return round(sum(item.weight for item in items if not item.entry.is_extra), 6) + 0.0


def _each(entries: list[WrittenPart], read: Callable[[WrittenPart], _Item | None]) -> list[_Item]:
    """Nothing, unless all of them can be read this way."""
    items = [item for entry in entries if (item := _extra(entry) if entry.is_extra else read(entry))]
    return items if len(items) == len(entries) else []


def _weighted(entry: WrittenPart, form: str, index: int) -> _Item | None:
    if not (places := [place for place, figure in enumerate(entry.figures) if figure.form == form]):
        return None
    maximum, marks = None, []
    for place, figure in enumerate(entry.figures):
        is_after, is_korean = place > places[index], "점" in figure.text
        if figure.form == "points" and is_korean and not is_after:
            if form == "bare":
                return None
            raise UserError(
                "Is {text} your mark or the maximum? A mark goes after the weight, like `Midterm 30%: 82`, "
                "and a maximum like `Final /80 40%`.",
                text=figure.text,
            )
        is_mark = is_after and (is_korean or figure.is_introduced)
        if figure.form == "maximum" or (figure.form == "points" and not is_mark):
            if form == "bare" and not is_after and figure.form == "points":
                return None
            maximum = figure.number
        elif place != places[index]:
            marks.append(figure)
    weight = exact(entry.figures[places[index]].number) * (entry.best if entry.is_each else 1)
    return _Item(entry, float(weight), maximum, tuple(marks))


def _in_points(entry: WrittenPart) -> _Item | None:
    """`Final 200 points`, `Final 200` and `Final /200`, or `Midterm 120/150`, which is a mark too."""
    first, *marks = entry.figures
    if first.form in ("percent", "full"):
        return None
    if first.form == "fraction":
        each = parse_typed(first.text).out_of or first.number
        return _Item(entry, each * entry.best, each, entry.figures)
    each = first.number / (1 if entry.is_each or first.form == "maximum" else entry.best)
    stated = next((figure.number for figure in marks if figure.form == "maximum"), each)
    return _Item(entry, each * entry.best, stated, tuple(mark for mark in marks if mark.form != "maximum"))


def _extra(entry: WrittenPart) -> _Item | None:
    """`+2` is earned. Otherwise the first figure is what is on offer, and a mark is out of that."""
    first, *marks = entry.figures
    if first.form == "full":
        return None
    if first.form == "fraction":
        return _in_points(entry)
    earned = [Figure("full", "full marks", "")] if first.before.rstrip().endswith("+") else marks
    return _Item(entry, first.number, first.number, tuple(earned))


def _marks(text: str, names: list[CoursePart]) -> dict[CoursePart, tuple[Figure, ...]]:
    marks = {}
    for piece in syllabus.split(text, BETWEEN_MARKS):
        name, scores = named_score(piece, names, [])
        if name in marks:
            raise UserError(LISTED_TWICE, name=name.name)
        marks[name] = syllabus.marks_in(scores)
    return marks


def _piece(item: _Item, points: float | None) -> PlanPart:
    entry, marks = item.entry, parse_scores(figure.text for figure in item.marks)
    if len(marks) > entry.count:
        raise UserError(
            "{name} has more marks than pieces. Say how many there are, like `x10` or `best 8 of 10`.",
            name=entry.name,
        )
    maximums = {mark.out_of for mark in marks if mark.is_fraction}
    known = item.max_score or (maximums.pop() if len(maximums) == 1 else None)
    for mark in () if known else marks:
        _check_bare(mark, item)
    max_score = known if known and entry.is_extra else checked_maximum(known or 100.0)
    shares = tuple(exact(_points(mark, max_score, entry.name)) / exact(max_score) for mark in marks)
    series = Series(entry.best, entry.count, shares)
    part = Part(
        checked_weight(100 * item.weight / points if points else item.weight),
        max_score,
        series.share(exact(0)) if series.is_settled else None,
        kind=part_kind(entry.name),
        series=series if entry.count > 1 else None,
    )
    return PlanPart(entry.name, part, is_extra=entry.is_extra)


def _check_bare(mark: TypedScore, item: _Item) -> None:
    for out_of in (item.weight, *SMALL_MAXIMUMS):
        check_bare(mark, item.entry.name, out_of)


def _points(mark: TypedScore, max_score: float, name: str) -> float:
    """104/100 has extra credit in it, and a bare 104 is more likely out of something else."""
    if mark.out_of and mark.points > (1 + MOST_EXTRA_CREDIT) * mark.out_of:
        raise UserError(
            "The mark for {name} is more than 20% over its maximum. "
            "List extra credit as a part of its own: `Extra credit +5`.",
            name=name,
        )
    return score_within(mark, max_score, max_score * MOST_EXTRA_CREDIT if mark.out_of else 0.0)
