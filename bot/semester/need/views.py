"""The replies to /need, with their buttons and forms."""

from dataclasses import replace

from bot.core.errors import error_report
from bot.core.grading import scale_label, scale_menu
from bot.core.report import Chart, Choice, Question, Report, Section, instead, run
from bot.core.typed import visible
from bot.core.words import N_, Words, bold, dotted, number
from bot.exams.cuts.lines import LITTLE_KNOWN
from bot.semester.need import own_numbers
from bot.semester.need.answer import answer_lines
from bot.semester.need.chart import chance_chart
from bot.semester.need.controls import asked_again, grade_menu, next_steps, parts_button, said_so_far
from bot.semester.need.grounds import assumptions_section, basis, parts_section
from bot.semester.need.own_numbers import LETTERS, SIGNED_LETTERS, OwnPlan
from bot.semester.need.plan import NeedOptions, Plan
from bot.semester.need.service import CoursePlan
from bot.semester.need.syllabus import LONGEST_SYLLABUS
from engine.errors import UserError
from engine.semester.totals import rounded
from storage.records import Course

SCORES_TRIED = (100, 90, 80, 70, 60, 50)  # in percent
_LETTER_SCALES = {LETTERS: N_("Letters from 90, 80, 70"), SIGNED_LETTERS: N_("With + and −")}


def need(_: Words, planned: CoursePlan, options: NeedOptions) -> Report:
    plan, course = planned.plan, planned.linked.course
    title = (
        _("{course} · what you need", course=course.name)
        if plan.left
        else _("{course} · semester grade", course=course.name)
    )
    rough = _(LITTLE_KNOWN)
    waiting = _("The newest few scores may be waiting.") if plan.means and planned.linked.exams else ""
    missing = [link for link, piece in zip(planned.linked.links, plan.pieces, strict=True) if not piece.score]
    polled = [link for link in missing if link.exam and not link.exam.closed]
    parts = parts_section(_, plan)
    if polled:
        parts = replace(parts, lines=(*parts.lines, _("Already sat an exam? `/submit` its score.")))
    # Without the marks and means, which are saved by now: an old button must not bring deleted ones back.
    asked = replace(options, course=course.id, marks="", means="", earlier=())
    buttons = next_steps(_, plan, asked, takes_marks=len(polled) < len(missing) or planned.has_marks)
    if planned.has_marks:
        buttons += (Choice(_("Delete my marks"), instead("unmark", course=course.id)),)
    buttons += (Choice(_("Semester cuts"), run("course_cuts", course=course.id)),) * bool(plan.means)
    buttons += (Choice(_("Enter my report card"), run("report_card", course=course.id, score=None)),)
    is_assumed = not planned.linked.has_own_scale
    scales = [scale_menu(_, planned.scale, lambda one: asked_again(asked, scale=one, grade=""))] * is_assumed
    return Report(
        title,
        (*answer_lines(_, plan), rough if plan.rests_on_little else ""),
        chance_chart(_, plan),
        (parts, assumptions_section(_, plan)),
        f"{basis(_, plan, scale_label(_, planned.scale))} {waiting}".strip(),
        (grade_menu(_, plan, asked), *scales),
        buttons,
    )


def own_need(_: Words, options: NeedOptions) -> Report:
    try:
        own = own_numbers.in_chat(options, _.language)
    except UserError as error:
        if isinstance(error, Question) or "parts" not in getattr(error, "__notes__", ()):
            raise
        typed = Section(
            _("What you typed, to copy and mend"),
            tuple(map(visible, options.parts[:LONGEST_SYLLABUS].splitlines())),
        )
        return replace(error_report(_, error), sections=(typed,), buttons=(parts_button(_, options),))
    plan, report = own.plan, own_report(_, own, chance_chart(_, own.plan))
    asked = replace(options, marks="", means="", earlier=said_so_far(options, own.plan))
    scales = [Choice(_("Change the scale"), asked_again(asked, scale=None, grade=""))]
    if not options.scale.strip():
        scales[:0] = [
            Choice(_scale_name(_, scale), asked_again(asked, scale=scale, grade=""))
            for scale in own_numbers.usual_scales(_.language)
            if scale != own.scale
        ]
        lines, sections = (_assumed_scale(_, own), *report.lines), (_totals(_, plan), *report.sections)
        report = replace(report, lines=lines, sections=sections)
    return replace(
        report,
        footer=f"{report.footer} {_('Nothing is stored.')}",
        menus=(grade_menu(_, plan, asked),),
        buttons=(*next_steps(_, plan, asked, takes_marks=True), *scales),
    )


def own_report(_: Words, own: OwnPlan, chart: Chart | None) -> Report:
    plan = own.plan
    is_rough = plan.rests_on_little and not plan.deciding and not plan.model_exam
    rough = _("I know little of your class, so take this as a rough guess.") if is_rough else ""
    return Report(
        _("What you need") if plan.left else _("Semester grade"),
        (*answer_lines(_, plan), rough),
        chart,
        (parts_section(_, plan, own.course), assumptions_section(_, plan)),
        basis(_, plan, _scale_name(_, own.scale) if own.scale else ""),
    )


def no_course(_: Words, options: NeedOptions, *, in_server: bool) -> Report:
    lines = (
        _("Copy the parts from your syllabus, with the marks that you have. Nothing is stored."),
        _("`Midterm 30%: 82/100`\n`Quizzes 20% best 8 of 10: 9/10 7/10`\n`Final 50%`\n`Extra credit +2`"),
        _("Points work too: `Midterm 120/150, Final 250 points`"),
        _("An organiser can set a course up for everyone with `/course create`.") if in_server else "",
    )
    return Report(_("What do you need on the final?"), lines, buttons=(parts_button(_, options),))


def marks_deleted(_: Words, course: Course) -> Report:
    kept = _("Scores that you gave with `/submit` stay. `/withdraw` deletes those.")
    return Report(_("{course} · your own marks are deleted", course=course.name), (kept,))


def _scale_name(_: Words, scale: str) -> str:
    return _(_LETTER_SCALES[scale]) if scale in _LETTER_SCALES else scale_label(_, scale)


def _assumed_scale(_: Words, own: OwnPlan) -> str:
    scale = own.plan.grading.scale
    thresholds = (f"{label} {number(at, 2)}%" for label, at in zip(scale.labels, scale.bounds, strict=False))
    named = ", ".join(thresholds) if scale.is_absolute else _scale_name(_, own.scale or "")
    return _("**Assumed scale:** {scale}. If yours differs, change it below.", scale=named)


def _totals(_: Words, plan: Plan) -> Section:
    """These hold whatever the scale turns out to be."""
    left = plan.left
    if not left or not plan.grading.scale.is_absolute:
        return Section("", ())
    scores = (round(left.out_of * share / 100, 4) for share in SCORES_TRIED)
    totals = [f"{number(score)} → {bold(number(float(rounded(left.total(score)))))}" for score in scores]
    return Section(_("Score in what is left → your total"), (dotted(totals[:3]), dotted(totals[3:])))
