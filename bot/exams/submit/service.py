"""Giving a score."""

from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from functools import partial

from bot.core.context import Context
from bot.core.grading import make_spec
from bot.core.report import EXPIRED, Question
from bot.core.typed import TypedScore, parse_one_score, parse_slip, points_on, slip_has_size
from bot.exams import choosing, last_grades, opening, snapshots
from bot.exams.cuts.service import NONE_HERE, confirmed_row, own_summaries
from bot.exams.cuts.summary import Summary
from bot.exams.running import offering_settings, opener_key
from bot.exams.setup import service as setup
from bot.exams.snapshots import OwnScore
from bot.exams.submit import maximum, questions, targets
from bot.exams.submit.entries import read_entry
from engine.errors import UserError
from engine.evidence import ExamSpec
from storage.records import Exam, MemberRow, Submission


@dataclass(frozen=True)
class Receipt:
    """The score is on disk."""

    exam: Exam
    opened: bool  # by this very submission
    last_grade: str = ""  # taken from their report card just now


def submit(
    context: Context,
    score: str,
    which: str = "",
    rank: str = "",
    *,
    zero: bool = False,
    correction: bool = False,
    out_of: str = "",
) -> Receipt:
    """Stores the score, unless there is a question to ask first. The keywords are the answers."""
    subject, score, typed_rank = read_entry(score)
    typed = parse_one_score(score)  # what is no score at all is refused before any question about the exam
    exam, rank = targets.target(context, which, subject), rank.strip() or typed_rank
    if not isinstance(exam, Exam):
        return _open_exam(context, exam, typed, rank, out_of, zero=zero)
    file = context.server.file(exam)
    earlier = snapshots.row_at(file, file.key(context.member)).entry if exam.closed else None
    if exam.closed and not (earlier and earlier.on_hold):
        raise UserError(
            "{exam} is closed, so your score wasn't saved. `/gradecut` with a score still shows a what-if.",
            exam=exam,
        )
    if exam.role and exam.role not in context.roles:
        raise UserError(
            "{exam} is for members with a certain role, so your score wasn't saved. Ask an organiser.",
            exam=exam,
        )

    if exam.whole_max and (rank or typed.maximum == exam.whole_max):
        raise UserError(
            "So far {exam} takes only the multiple-choice marks, out of {maximum}, and no rank. "
            "Nothing was saved.",
            exam=replace(exam, whole_max=None),
            maximum=exam.spec.max_score,
        )
    exam = maximum.settled(context, exam, typed, out_of)
    with offering_settings(exam) if typed.points > exam.spec.ceiling else nullcontext():
        entry = _entry(typed, rank, exam.spec)
    row = snapshots.row_at(file, file.key(context.member))
    if row.entry and row.entry.score == entry.score:
        is_outdated = row.entry.on_hold and exam.spec.earlier_maxima  # and so is its rank
        return _save(
            context, exam, row, entry if entry.rank or is_outdated else replace(row.entry, on_hold=False)
        )
    if entry.score == 0 and not zero:
        raise Question(partial(questions.really_zero, exam=exam))
    if row.entry and not (correction or row.entry.on_hold):
        raise Question(partial(questions.correction, exam=exam, old=row.entry.score, new=entry.score))
    return _save(context, exam, replace(row, lookups=row.lookups + exam.has_official_list), entry)


def add_rank(context: Context, which: str, rank: str) -> None:
    """Slips come out long after an exam is closed, so that is no bar."""
    exam = choosing.named(context, which)
    row = confirmed_row(context, exam)
    assert row.live
    _save(context, exam, row, _ranked(row.live, rank, exam.spec))


def give_last_grade(context: Context, which: str, label: str) -> Exam:
    exam = context.use(choosing.named(context, which))
    file, row = context.server.file(exam), snapshots.own_row(context, exam)
    if row.entry is None:
        raise UserError(NONE_HERE, exam=exam)
    if not exam.spec.scale.has_seats or label not in exam.spec.scale.labels:  # the scale has changed since
        raise UserError(EXPIRED)
    last_grades.give(file, file.key(context.member), row, exam.spec.scale, label, context.server.vault)
    return exam


def _entry(typed: TypedScore, rank: str, spec: ExamSpec) -> Submission:
    entry = Submission(points_on(spec, typed), is_share=typed.out_of is not None)
    return _ranked(entry, rank, spec) if rank.strip() else entry


def _ranked(entry: Submission, rank: str, spec: ExamSpec) -> Submission:
    slip = parse_slip(rank, spec.size)
    return Submission(entry.score, slip, entry.is_share, size_assumed=not slip_has_size(rank))


def _save(context: Context, exam: Exam, row: MemberRow, entry: Submission) -> Receipt:
    server, file = context.server, context.server.file(exam)
    # Dated first, and for certain: a saved score must not expire early.
    exam = replace(targets.reached_from_here(context, context.use(exam)), active=context.now.date())
    server.save(exam)
    if snapshots.submit(file, exam.spec, file.key(context.member), replace(row, entry=entry), server.vault):
        server.cache.forget(server.id, exam.id)  # it holds the previous snapshot
    is_first = row.entry is None and exam.spec.scale.has_seats and not exam.fair_sample
    with suppress(UserError):  # the score is saved, whatever becomes of this
        if is_first and (known := last_grades.from_report_card(context, exam)):
            last_grades.give(
                file, file.key(context.member), snapshots.own_row(context, exam), *known, server.vault
            )
            return Receipt(exam, opened=False, last_grade=known[1])
    return Receipt(exam, opened=False)


def _open_exam(
    context: Context, name: str, typed: TypedScore, rank: str, out_of: str, *, zero: bool
) -> Receipt:
    """`name` is what the member called it, if anything."""
    max_score = maximum.for_new_exam(typed, out_of)
    # First, so that a refused score leaves no exam behind.
    entry = _entry(typed, rank, make_spec(Exam.scale, max_score))
    if entry.score == 0 and not zero:
        raise Question(partial(questions.really_zero, exam=None))
    own_name = opening.name_here(context, name) if name else None
    channel, agreed = next(iter(context.channels), None), (max_score,) if max_score else ()
    (exam,) = setup.add(
        context, [own_name], {"max": max_score or ExamSpec().max_score}, agreed_maxima=agreed, channel=channel
    )
    if name:
        exam = context.change(replace(exam, opener=opener_key(context, exam)))
    return replace(_save(context, exam, MemberRow(), entry), opened=True)


@dataclass(frozen=True)
class Receipts:
    """For several subjects at once. One line's fault doesn't hold up the others."""

    scores: tuple[OwnScore, ...]
    summaries: dict[str, Summary]
    refused: dict[str, UserError]  # by the line as it was typed


def submit_several(context: Context, lines: list[str]) -> Receipts:
    saved, refused = {}, {}
    for line in context.server.one_by_one(lines):
        try:
            if not read_entry(line).subject:
                raise UserError("I need the subject and then the score, like `Maths 58`.")
            exam = submit(context, line).exam
            saved[exam.id] = OwnScore(exam, snapshots.own_row(context, exam))
        except UserError as error:
            refused[line] = error
    return Receipts(tuple(saved.values()), own_summaries(context, saved.values()), refused)
