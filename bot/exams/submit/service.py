"""Giving a score."""

from dataclasses import dataclass, replace
from functools import partial

from bot.core.context import Context
from bot.core.grading import make_spec
from bot.core.report import Question
from bot.core.typed import TypedScore, parse_one_score, parse_slip, points_on, slip_has_size
from bot.exams import choosing, last_grades, snapshots
from bot.exams.cuts.service import NONE_HERE
from bot.exams.setup import service as setup
from bot.exams.submit import maximum, questions
from bot.exams.submit.questions import NEW_EXAM, OTHER_THAN
from engine.errors import UserError
from engine.evidence import ExamSpec
from storage.records import Exam, MemberRow, Submission

MOST_UNNAMED_A_DAY = 6


@dataclass(frozen=True)
class Receipt:
    """The score is on disk."""

    exam: Exam
    opened: bool  # by this very submission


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
    typed = parse_one_score(score)  # what is no score at all is refused before any question about the exam
    exam = _target(context, which)
    if exam is None:
        return _open_exam(context, typed, rank, out_of, zero=zero)
    if exam.closed:
        raise UserError(
            "{exam} is closed, so your score wasn't saved. `/gradecut` with a score still shows a what-if.",
            exam=exam,
        )
    if exam.role and exam.role not in context.roles:
        raise UserError(
            "{exam} is for members with a certain role, so your score wasn't saved. Ask an organiser.",
            exam=exam,
        )

    exam = maximum.settled(context, exam, typed, out_of)
    entry, file = _entry(typed, rank, exam.spec), context.server.file(exam)
    row = snapshots.row_at(file, file.key(context.member))
    if row.entry and row.entry.score == entry.score:
        return _save(context, exam, row, entry if entry.rank else replace(row.entry, on_hold=False))
    if entry.score == 0 and not zero:
        raise Question(partial(questions.really_zero, exam=exam))
    if row.entry and not (correction or row.entry.on_hold):
        raise Question(partial(questions.correction, exam=exam, old=row.entry.score, new=entry.score))
    return _save(context, exam, replace(row, lookups=row.lookups + exam.has_official_list), entry)


def add_rank(context: Context, which: str, rank: str) -> None:
    """Slips come out long after an exam is closed, so that is no bar."""
    exam = choosing.named(context, which)
    row = snapshots.own_row(context, exam)
    if row.live is None:
        raise UserError(NONE_HERE, exam=exam)
    _save(context, exam, row, _ranked(row.live, rank, exam.spec))


def give_last_grade(context: Context, which: str, label: str) -> Exam:
    exam = context.use(choosing.named(context, which))
    file, row = context.server.file(exam), snapshots.own_row(context, exam)
    if row.entry is None:
        raise UserError(NONE_HERE, exam=exam)
    if exam.spec.scale.is_absolute or label not in exam.spec.scale.labels:  # the scale has changed since
        raise UserError("That button has expired. Please run the command again.")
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
    server.save(exam := replace(context.use(exam), active=context.now.date()))
    if snapshots.submit(file, exam.spec, file.key(context.member), replace(row, entry=entry), server.vault):
        server.cache.forget(server.id, exam.id)  # it holds the previous snapshot
    return Receipt(exam, opened=False)


def _open_exam(context: Context, typed: TypedScore, rank: str, out_of: str, *, zero: bool) -> Receipt:
    max_score = maximum.for_new_exam(typed, out_of)
    # First, so that a refused score leaves no exam behind.
    entry = _entry(typed, rank, make_spec(Exam.scale, max_score))
    if entry.score == 0 and not zero:
        raise Question(partial(questions.really_zero, exam=None))
    (exam,) = setup.add(context, [None], {"max": max_score}, (max_score,) if max_score else ())
    return replace(_save(context, exam, MemberRow(), entry), opened=True)


def _target(context: Context, which: str) -> Exam | None:
    """The exam to submit to, or None to open one."""
    every, current = list(context.server.exams.values()), choosing.current(context)
    if which and not which.startswith((NEW_EXAM, OTHER_THAN)):
        return choosing.named(context, which)
    if not every:
        return None
    # Members open exams only where no organiser is running any.
    may_open = not any(exam.name for exam in current) and len(current) < MOST_UNNAMED_A_DAY
    new = f"{NEW_EXAM}{context.server.profile.exams_made}" if may_open else None
    if not which:
        # A channel whose exam has closed doesn't pass its scores on to some other subject.
        if tied := choosing.here(context, every):
            return choosing.only([exam for exam in tied if not exam.closed] or tied)
        if len(current) == 1 and current[0].channel:
            raise Question(partial(questions.tied_elsewhere, exam=current[0]))
        if len(current) == 1:
            return current[0]
        if current:
            raise choosing.ask(current, new=new)
    elif may_open and (offered := which.removeprefix(NEW_EXAM)).isdecimal():
        # A whole class may be offered a new exam at once, and all of them mean the same one.
        return next((exam for exam in current if exam.number > int(offered)), None)

    others = [exam for exam in every[::-1] if not exam.closed and exam.id != which.removeprefix(OTHER_THAN)]
    if not others and not may_open:
        raise UserError("No other exam is open, so nothing was saved. Ask an organiser to `/exam create` it.")
    raise choosing.ask(others, new=new, closed=every[-1] if every[-1].closed and not which else None)
