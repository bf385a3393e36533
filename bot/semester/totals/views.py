"""The cuts of a semester total, in private or on a board; and the report card's form."""

from dataclasses import replace

from bot.core.grading import scale_label
from bot.core.names import capital_grade_name, count_text, grade_name, size_text
from bot.core.report import Choice, Form, FormField, Report, Section, run
from bot.core.words import Words, bold, dotted, number, points_in_range
from bot.exams.cuts.lines import RANGES, WAITING, small_class_note
from bot.semester.need.answer import likely_grade
from bot.semester.need.grounds import PARTIAL
from bot.semester.need.plan import PlanPart
from bot.semester.totals.service import CourseCuts
from engine.results import Range, absolute_cuts
from storage.records import Course, ReportCard


def cuts(_: Words, found: CourseCuts) -> Report:
    course, scale = found.linked.course, found.linked.grading.scale
    title = _("{course} · semester cuts", course=course.name)
    buttons = (Choice(_("What do I need?"), run("need", course=course.id), primary=True),)
    if not scale.is_absolute and not any(piece.part.posterior for piece in found.pieces):
        return Report(
            title, (_("No cuts yet. They appear once one of its exams has scores."),), buttons=buttons
        )
    lines = [
        f"{capital_grade_name(_, cut.grade)}: {points_in_range(cut.score, 100) if cut.score else _('nobody')}"
        for cut in (absolute_cuts(scale) if scale.is_absolute else found.forecast.ranges)
    ]
    if outcome := found.what_if:
        grade = (
            bold(capital_grade_name(_, outcome.likeliest)) if scale.is_absolute else likely_grade(_, outcome)
        )
        lines[:0] = _("With a total of {total}:", total=outcome.total), grade
    parts = () if scale.is_absolute else zip(found.pieces, found.forecast.means, strict=True)
    settings = dotted([scale_label(_, found.linked.scale), size_text(_, found.size)])
    return Report(
        title,
        (*lines, _("These are weighted totals, out of 100."), small_class_note(_, scale, found.size)),
        sections=(Section(_("What they rest on"), tuple(_part_line(_, *part) for part in parts)),),
        footer=settings if scale.is_absolute else f"{settings}. {_(WAITING)} {_(RANGES)}",
        buttons=buttons,
    )


def board(_: Words, found: CourseCuts) -> Report:
    return replace(cuts(_, found), title=_("{course} · live semester cuts", course=found.linked.course.name))


def _part_line(_: Words, piece: PlanPart, mean: Range) -> str:
    shown = _("class mean {mean}", mean=points_in_range(mean, piece.part.max_score))
    source = count_text(_, piece.count) if piece.part.posterior else _("assumed")
    return dotted(
        [f"{piece.name} {number(piece.part.weight)}%", shown, source, _(PARTIAL) if piece.is_partial else ""]
    )


def report_card_form(_: Words) -> Form:
    fields = (
        FormField("score", _("Your semester score"), _("82, or 82/65.3 with the mean")),
        FormField("mean", _("The subject's mean"), "65.3", required=False),
        FormField("grade", _("Your rank grade, if you were given one"), "2", required=False),
        FormField("takers", _("How many took it"), "230", required=False),
    )
    return Form(_("Your report card, in private"), fields)


def report_card_saved(_: Words, course: Course, card: ReportCard) -> Report:
    read = [
        _("score {score}", score=card.score),
        "" if card.mean is None else _("mean {value}", value=card.mean),
        grade_name(_, card.grade) if card.grade else "",
        size_text(_, card.size) if card.size else "",
    ]
    line = _(
        "`/me` now shows it in place of the estimate. Next term, its grade joins that subject's blurred "
        "total of last term's grades when you submit a score."
    )
    buttons = Choice(_("My exams"), run("me")), Choice(_("Delete my marks"), run("unmark", course=course.id))
    return Report(
        _("{course} · report card saved", course=course.name), (dotted(read), line), buttons=buttons
    )
