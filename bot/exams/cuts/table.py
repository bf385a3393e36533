"""A member's exams as a compact table."""

from collections.abc import Mapping, Sequence
from datetime import date

from rich.cells import cell_len

from bot.core.names import exam_name, expiry_note
from bot.core.report import Choice, Menu, Section, run
from bot.core.words import Words, chance, code, dotted, number, shortened
from bot.exams.cuts.lines import percentile
from bot.exams.cuts.summary import Summary
from bot.exams.snapshots import OwnScore

LONGEST_NAME = 30
NONE = "–"


def exams_table(
    _: Words, scores: Sequence[OwnScore], summaries: Mapping[str, Summary], expiring: Mapping[str, date]
) -> Section:
    """The figures are lined up in code, and the names follow it, since no width is safe for Hangul."""
    rows = [
        _("Score Grade Sure Pctl n").split(),
        *(_cells(one, summaries.get(one.exam.id)) for one in scores),
    ]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    names = [""]
    for held in scores:
        trouble = (
            _("open it to confirm your score")
            if held.entry and held.entry.on_hold
            else _("its file can't be read")
        )
        notes = "" if held.exam.id in summaries else trouble, expiry_note(_, expiring.get(held.exam.id))
        names.append(dotted([shortened(exam_name(_, held.exam), LONGEST_NAME), *notes]))
    lines = (f"{_lined_up(row, widths)} {name}" for row, name in zip(rows, names, strict=True))
    return Section(_("Exams"), tuple(lines) if scores else ())


def table_key(_: Words) -> str:
    return _("Sure: that grade's chance. Pctl: the share of the class behind you. n: the scores it rests on.")


def details_menu(_: Words, scores: Sequence[OwnScore]) -> Menu:
    choices = (
        Choice(exam_name(_, one.exam), run("standing", exam=one.exam.id)) for one in scores if one.entry
    )
    return Menu(_("See an exam's chart"), tuple(choices))


def _lined_up(cells: list[str], widths: list[int]) -> str:
    return code(
        " ".join(" " * (width - cell_len(cell)) + cell for cell, width in zip(cells, widths, strict=True))
    )


def _cells(held: OwnScore, summary: Summary | None) -> list[str]:
    score = f"{number(held.entry.score, 2)}/{number(held.exam.spec.max_score)}" if held.entry else NONE
    if not (summary and summary.standing and summary.grade):
        return [score, NONE, NONE, NONE, NONE]
    sure = "✓" if summary.is_grade_certain else chance(summary.standing.grades[summary.grade])
    grade = [summary.grade.replace("`", "'"), sure]  # a backtick would end the code
    standing = str(percentile(summary.standing.top_percent)), str(summary.estimate.count)
    return [score, *(grade if summary.scale.has_grades else [NONE, NONE]), *standing]
