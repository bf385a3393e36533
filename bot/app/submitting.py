"""Members' use-case: giving a score."""

from dataclasses import dataclass, replace
from enum import auto

from bot.app import choosing, exams, maximum, snapshots
from bot.app.papers import make_paper
from bot.app.typed import Typed, parse_own, parse_slip, score_within, slip_has_size
from bot.app.visit import Visit
from engine.evidence import Paper
from engine.refusal import Cause, Refusal
from storage.records import Entry, Exam, Row

# In place of an exam's name. Nobody can type them, since names never hold a control character.
NEW_EXAM = "\tnew "  # then how many exams there had been when it was offered
OTHER_THAN = "\tnot "  # then an exam's id
MOST_UNNAMED_A_DAY = 6


class NotTaken(Cause):
    CLOSED = auto()
    NEEDS_ROLE = auto()
    NO_OTHER_EXAM = auto()
    TIED_ELSEWHERE = auto()


@dataclass(frozen=True)
class Saved:
    exam: Exam
    opened: bool  # by this very submission


@dataclass(frozen=True)
class ReallyZero:
    exam: Exam | None  # None where the score would open one


@dataclass(frozen=True)
class Replacing:
    exam: Exam
    old: Entry
    new: Entry


def submit(
    visit: Visit,
    score: str,
    which: str = "",
    rank: str = "",
    *,
    zero: bool = False,
    correction: bool = False,
    out_of: str = "",
) -> Saved | ReallyZero | Replacing:
    """Stores the score, unless there is a question to ask first. The keywords are the answers."""
    typed = parse_own(score)  # what is no score at all is refused before any question about the exam
    exam = _target(visit, which)
    if exam is None:
        return _open_exam(visit, typed, rank, out_of, zero=zero)
    if exam.closed:
        raise Refusal(NotTaken.CLOSED, exam=exam)
    if exam.role and exam.role not in visit.roles:
        raise Refusal(NotTaken.NEEDS_ROLE, exam=exam)

    exam = maximum.settled(visit, exam, typed, out_of)
    entry, file = _entry(typed, rank, exam.paper), visit.server.file(exam)
    row = snapshots.row_at(file, file.key(visit.member))
    if row.entry and row.entry.score == entry.score:
        return _save(visit, exam, row, entry if entry.rank else replace(row.entry, on_hold=False))
    if entry.score == 0 and not zero:
        return ReallyZero(exam)
    if row.entry and not (correction or row.entry.on_hold):
        return Replacing(exam, row.entry, entry)
    return _save(visit, exam, replace(row, lookups=row.lookups + exam.has_official_list), entry)


def _entry(typed: Typed, rank: str, paper: Paper) -> Entry:
    entry = Entry(score_within(typed, paper.max_score, paper.extra_credit), is_share=typed.out_of is not None)
    return (
        replace(entry, rank=parse_slip(rank, paper.size), size_assumed=not slip_has_size(rank))
        if rank.strip()
        else entry
    )


def _save(visit: Visit, exam: Exam, row: Row, entry: Entry) -> Saved:
    server, file = visit.server, visit.server.file(exam)
    # Dated first, and for certain: a saved score must not expire early.
    server.save(exam := replace(exam, active=visit.now.date()))
    if snapshots.submit(file, exam.paper, file.key(visit.member), replace(row, entry=entry), server.vault):
        server.cache.forget(server.id, exam.id)  # it holds the previous snapshot
    return Saved(exam, opened=False)


def _open_exam(visit: Visit, typed: Typed, rank: str, out_of: str, *, zero: bool) -> Saved | ReallyZero:
    max_score = maximum.for_new_exam(typed, out_of)
    # First, so that a refused score leaves no exam behind.
    entry = _entry(typed, rank, make_paper(Exam.scale, max_score))
    if entry.score == 0 and not zero:
        return ReallyZero(None)
    (exam,) = exams.add(visit, [None], exams.Changes(max=max_score), (max_score,) if max_score else ())
    return replace(_save(visit, exam, Row(), entry), opened=True)


def _target(visit: Visit, which: str) -> Exam | None:
    """The exam to submit to, or None to open one."""
    every, current = list(visit.server.exams.values()), choosing.current(visit)
    if which and not which.startswith((NEW_EXAM, OTHER_THAN)):
        return choosing.named(visit, which)
    if not every:
        return None
    # Members open exams only where no organiser is running any.
    may_open = not any(exam.name for exam in current) and len(current) < MOST_UNNAMED_A_DAY
    new = f"{NEW_EXAM}{visit.server.profile.exams_made}" if may_open else None
    if not which:
        # A channel whose exam has closed doesn't pass its scores on to some other subject.
        if tied := choosing.here(visit, every):
            return choosing.only([exam for exam in tied if not exam.closed] or tied)
        if len(current) == 1 and current[0].channel:
            raise Refusal(NotTaken.TIED_ELSEWHERE, exam=current[0])
        if len(current) == 1:
            return current[0]
        if current:
            raise choosing.ask(current, new=new)
    elif may_open and (offered := which.removeprefix(NEW_EXAM)).isdecimal():
        # A whole class may be offered a new exam at once, and all of them mean the same one.
        return next((exam for exam in current if exam.number > int(offered)), None)

    others = [exam for exam in every[::-1] if not exam.closed and exam.id != which.removeprefix(OTHER_THAN)]
    if not others and not may_open:
        raise Refusal(NotTaken.NO_OTHER_EXAM)
    raise choosing.ask(others, new=new, closed=every[-1] if every[-1].closed and not which else None)
