"""Rounds of marking: essay marks are in, a question was regraded, or the maximum was wrong all along."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.core.context import Context
from bot.core.grading import carried_over
from bot.core.names import exam_name
from bot.core.report import Choice, Question, Report, again, cancel_button
from bot.core.settings import configured
from bot.core.words import Words
from bot.exams import choosing, snapshots
from bot.exams.setup.corrections import follow_spec
from engine.errors import UserError
from engine.evidence import Expectation
from engine.facts import check_facts
from storage.exam_file import ExamFile
from storage.records import Exam

MOST_ROUNDS = 4  # each lets a member count towards two more snapshots
# Of its maxima. Under far-apart ones, the noise on an unchanged percentage would average out.
WIDEST_RATIO = 5


def remark(context: Context, which: str, max_score: float | None, *, confirmed: int) -> Exam:
    """The old scores stand in for the new as the same share of full marks. What was said of them goes.

    `confirmed` is the round that a button was offered in, so that an old one can't start yet another.
    """
    old = choosing.choose_among(context, which)
    maxima = [max_score] if max_score is not None else [*filter(None, [old.whole_max]), old.spec.max_score]
    new = _marked_again(old, maxima[0])
    _check_may_start(old, new)
    if confirmed != old.marking_round:
        raise Question(partial(_start_a_round, exam=old, maxima=maxima))
    return _start(context, old, new, new.spec.max_score / old.spec.max_score)


def mend_maximum(context: Context, old: Exam, new: Exam, *, confirmed: int) -> Exam:
    """Once scores have been blurred on the wrong one. They stand in as the same points."""
    _check_may_start(old, new)
    if confirmed != old.marking_round:
        raise Question(partial(_mend, exam=old, maximum=new.spec.max_score))
    return _start(context, old, new, None)


def _marked_again(old: Exam, max_score: float) -> Exam:
    is_whole = max_score >= (old.whole_max or 0)
    scale = carried_over(old.scale, old.spec.max_score, max_score)
    base = replace(old, scale=scale, expectation=Expectation(), whole_max=None if is_whole else old.whole_max)
    new = replace(base, **configured({"max": max_score}, base), facts=(), closed=False)
    if (new.whole_max or max_score) != (old.whole_max or old.spec.max_score):
        return replace(new, national=(), whole_facts=())
    if is_whole:
        new = replace(new, whole_facts=())
        with suppress(UserError):  # the class size or the scale may have changed since they were given
            check_facts(new.spec, old.whole_facts)
            new = replace(new, facts=old.whole_facts)
    return new


def _check_may_start(exam: Exam, new: Exam) -> None:
    maxima = *exam.spec.earlier_maxima, exam.spec.max_score, new.spec.max_score
    if max(maxima) > WIDEST_RATIO * min(maxima):
        raise UserError(
            "Once scores have joined, the maximum can change by at most {most} times. Create a new exam.",
            most=WIDEST_RATIO,
        )
    if exam.has_official_list:
        raise UserError(
            "The marks of {exam} can't change while an official list is imported. Remove it first.", exam=exam
        )
    if exam.marking_round >= MOST_ROUNDS:
        raise UserError(
            "{exam} has had {most} rounds of marking, which is the most. Create a new exam.",
            exam=exam,
            most=MOST_ROUNDS,
        )


def _start(context: Context, old: Exam, new: Exam, factor: float | None) -> Exam:
    spec = replace(new.spec, earlier_maxima=(*old.spec.earlier_maxima, old.spec.max_score))

    def follow(file: ExamFile) -> None:
        file.trend.delete()
        if factor is None:
            follow_spec(file, old.spec, spec)
        snapshots.carry_over(file, old.spec, spec, factor or 1)

    changed = context.change(replace(new, spec=spec), follow)
    context.server.file(changed).scrub()
    context.server.cache.forget(context.server.id)  # the other exams' fits may have learnt from it
    return changed


def _start_a_round(_: Words, exam: Exam, maxima: list[float]) -> Report:
    left = MOST_ROUNDS - exam.marking_round
    lines = (
        _("Everyone's score becomes provisional until they confirm or update it. The cuts stay up."),
        _("The facts given so far are removed, since they describe the old marks.") if exam.facts else "",
        _.plural("This can be done {count} more time.", "This can be done {count} more times.", left),
    )
    buttons = (
        Choice(
            _("Start: out of {maximum}", maximum=one),
            again(exam=exam.id, max=one, confirmed=exam.marking_round),
            one == maxima[0],
        )
        for one in maxima
    )
    title = _("{exam} · a new round of marking?", exam=exam_name(_, exam))
    return Report(title, lines, buttons=(*buttons, cancel_button(_("Cancel"))))


def _mend(_: Words, exam: Exam, maximum: float) -> Report:
    line = _(
        "Scores have already joined out of {old}. They keep their points and the cuts stay up, "
        "and everyone confirms theirs with one tap. If marks were added, use a new round of marking instead.",
        old=exam.spec.max_score,
    )
    mend = Choice(
        _("It was always out of {maximum}", maximum=maximum),
        again(exam=exam.id, confirmed=exam.marking_round),
        primary=True,
    )
    return Report(_("Was the maximum wrong?"), (line,), buttons=(mend, cancel_button(_("Cancel"))))
