"""Carries stored scores and slips over to a corrected maximum or class size, without revealing any."""

from dataclasses import replace

from bot.core.typed import DECIMALS
from bot.exams import snapshots
from engine.evidence import ExamSpec
from storage.exam_file import ExamFile
from storage.records import MemberRow, Submission

SMALL_CORRECTION = 0.1  # of the class size: a slip that is off by less stays in the snapshot as it is


def follow_spec(file: ExamFile, old: ExamSpec, new: ExamSpec) -> None:
    """Rewrites the rows for a new maximum or class size. Call it inside the exam's transaction."""
    if replace(old, scale=new.scale, step=new.step) != new:
        for key, row in file.members.all().items():
            if (corrected := _corrected(row, old, new)) != row:
                snapshots.record(file, new, key, corrected)


def is_lower(old: ExamSpec, new: ExamSpec) -> bool:
    """Whether a score that fitted the old exam might not fit the new."""
    return new.max_score < old.max_score or new.ceiling < old.ceiling or new.min_score > old.min_score


def _corrected(row: MemberRow, old: ExamSpec, new: ExamSpec) -> MemberRow:
    if row.entry is None:
        return row
    entry, taken = _resized(_rescaled(row.entry, old, new), new.size), row.taken
    if taken and taken.rank and taken.size_assumed and new.size:
        # Blurring the slip afresh for every new size would let the noise be averaged away.
        if abs(new.size - taken.rank.size) > SMALL_CORRECTION * new.size:
            entry = replace(entry, rank_withheld=True)
        else:
            taken = _resized(taken, new.size)
    return replace(row, entry=entry, taken=taken)


def _rescaled(entry: Submission, old: ExamSpec, new: ExamSpec) -> Submission:
    """A score is put on hold whatever its value: keeping just those that fit would reveal which they are."""
    if entry.is_share:
        score = round(entry.score * new.max_score / old.max_score, DECIMALS)
        lowered = new.extra_credit / new.max_score < old.extra_credit / old.max_score
    else:
        score, lowered = entry.score, is_lower(old, new)
    return replace(entry, score=score, on_hold=entry.on_hold or lowered)


def _resized(entry: Submission, size: int | None) -> Submission:
    """In a much smaller class every such slip is withheld, for the same reason."""
    rank = entry.rank
    if not (rank and entry.size_assumed and size):
        return entry
    much_smaller = rank.size - size > SMALL_CORRECTION * size
    resized = replace(rank, size=max(size, rank.place + rank.ties - 1))
    return replace(entry, rank=resized, rank_withheld=entry.rank_withheld or much_smaller)
