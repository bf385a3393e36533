"""What has been announced about an exam."""

from dataclasses import replace
from functools import partial
from typing import Any

from bot.core.context import Context
from bot.core.errors import offering
from bot.core.facts import fact_name
from bot.core.grading import scale_label
from bot.core.report import Choice, Question, Report, again, cancel_button, run
from bot.core.words import Words
from bot.exams import choosing
from bot.exams.announcements import Announcement, announce
from bot.exams.cuts.service import ExamSummary, class_summary
from engine.evidence import Fact
from storage.records import Exam

HOLDERS = ("facts", "national", "whole_facts")  # the fields of an exam
RANK_SCALES = ("9-grade", "5-grade")  # that a cut may be meant for


def change_facts(
    context: Context, which: str, add: str = "", remove: str = "", about: str = "", confirmed: bool = False
) -> ExamSummary:
    """`remove` holds `fact_key`s, a line each. With neither, this only lists the facts."""
    old = context.use(choosing.choose_among(context, which))
    kept: dict[str, Any] = {
        holder: tuple(
            fact for fact in getattr(old, holder) if fact_key(holder, fact) not in remove.splitlines()
        )
        for holder in HOLDERS
    }
    exam, read = replace(old, **kept), None
    if add:
        is_ungraded = exam.scale_assumed and not exam.spec.scale.has_grades
        use = partial(_use_scale, exam=exam, organiser=not exam.is_members)
        with offering(*(partial(use, scale=one) for one in RANK_SCALES if is_ungraded)):
            announcement = announce(exam, add, about)
        if announcement.replaced and not confirmed:
            raise Question(partial(_replace_them, announcement=announcement))
        exam, read = announcement.exam, announcement.figures
    if exam != old:
        exam = context.change(exam)
    return ExamSummary(exam, class_summary(context.server, exam), read=read)


def fact_key(holder: str, fact: Fact) -> str:
    """Names a fact in a button."""
    key = f"{fact.kind} {fact.value} {fact.grade or fact.people or fact.share or ''}"
    return key if holder == "facts" else f"{key} {holder}"


def _replace_them(_: Words, announcement: Announcement) -> Report:
    exam, figures, replaced = announcement
    new, old = (
        ", ".join(fact_name(_, one) for one in each) for each in (figures.facts + figures.national, replaced)
    )
    lines = (
        _("New: {facts}", facts=new),
        _("That contradicts: {facts}", facts=old),
        _("Nothing has changed yet."),
    )
    go_ahead = Choice(_("Use the new"), again(exam=exam.id, confirmed=True), primary=True)
    return Report(_("Which is right?"), lines, buttons=(go_ahead, cancel_button(_("Keep the old"))))


def _use_scale(_: Words, exam: Exam, scale: str, organiser: bool) -> Choice:
    label = _("Change to: {scale}", scale=scale_label(_, scale))
    return Choice(label, run("choose_scale", exam=exam.id, scale=scale, organiser=organiser))
