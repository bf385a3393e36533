"""Replies to /need and its buttons."""

from dataclasses import replace

from bot.core.names import capital_grade_name
from bot.core.report import Action, Choice, Menu, Report, instead
from bot.core.words import N_, Words
from bot.semester.need.chart import chance_chart
from bot.semester.need.service import CoursePlan
from bot.semester.need.wording import plan_report
from engine.semester.needs import Verdict
from storage.records import Course

_DIFFICULTIES = {
    "harder": N_("If it's harder"),
    "similar": N_("If it's similar"),
    "easier": N_("If it's easier"),
}


def need(_: Words, planned: CoursePlan) -> Report:
    plan, course = planned.plan, planned.linked.course
    title = (
        _("{course} · what you need", course=course.name)
        if plan.left
        else _("{course} · semester grade", course=course.name)
    )
    report = plan_report(_, title, plan, planned.linked.scale, chance_chart(_, plan))
    parts, assumed = report.sections
    sections = (
        replace(parts, lines=(*parts.lines, *_how_to_add(_, planned))),
        replace(assumed, lines=(*assumed.lines, _how_to_change(_, planned))),
    )
    waiting = _("The newest few scores may be waiting.") if plan.means and planned.linked.exams else ""
    footer = f"{report.footer} {waiting}".strip()
    return replace(
        report, sections=sections, footer=footer, menu=_grades(_, planned), buttons=_buttons(_, planned)
    )


def marks_deleted(_: Words, course: Course) -> Report:
    kept = _("Scores that you gave with `/submit` stay. `/withdraw` deletes those.")
    return Report(_("{course} · your own marks are deleted", course=course.name), (kept,))


def _how_to_add(_: Words, planned: CoursePlan) -> list[str]:
    pairs = zip(planned.linked.links, planned.plan.pieces, strict=True)
    missing = [link for link, piece in pairs if piece.score is None]
    if len(missing) == 1 and missing[0].is_exam and not missing[0].exam:
        return []  # the usual case: only the final is to come
    lines = []
    still_open = [link for link in missing if link.exam and not link.exam.closed]
    if still_open:
        lines.append(_("Already sat an exam? `/submit` its score."))
    if unpolled := [link.part.name for link in missing if link not in still_open]:
        lines.append(_("Know a mark? Put it in the `marks` option, like: {part} 18/20", part=unpolled[-1]))
    return lines


def _how_to_change(_: Words, planned: CoursePlan) -> str:
    plan = planned.plan
    guessed = [piece for piece in plan.pieces if not piece.part.posterior and piece.part.given_mean is None]
    if not plan.means or not guessed:
        return ""
    return _("Know better? Put it in the `means` option, like: {part} 70%", part=guessed[0].name)


def _asked_again(planned: CoursePlan, **changes: str) -> Action:
    """Without the marks, which are saved by now: an old button must not bring deleted ones back."""
    asked = planned.options
    options = {
        "course": planned.linked.course.id,
        "grade": planned.plan.target or "",
        "score": asked.what_if,
        "difficulty": asked.difficulty,
        "means": asked.means,
    }
    return instead("need", **options | changes)


def _grades(_: Words, planned: CoursePlan) -> Menu:
    plan = planned.plan
    others = [need.grade for need in plan.having(Verdict.WITHIN_REACH) if need is not plan.aim]
    choices = [Choice(capital_grade_name(_, grade), _asked_again(planned, grade=grade)) for grade in others]
    if plan.aim:
        choices.append(Choice(_("Every grade"), _asked_again(planned, grade="")))
    return Menu(_("Aim for a grade"), tuple(choices))


def _buttons(_: Words, planned: CoursePlan) -> tuple[Choice, ...]:
    buttons = [
        Choice(_(label), _asked_again(planned, difficulty=difficulty))
        for difficulty, label in _DIFFICULTIES.items()
        if planned.plan.difficulty_matters and difficulty != planned.plan.difficulty
    ]
    if planned.has_marks:
        buttons.append(Choice(_("Delete my marks"), instead("unmark", course=planned.linked.course.id)))
    return tuple(buttons)
