"""How a member's score reaches anyone else: blurred, and never in a batch of fewer than five."""

from bisect import bisect_left, insort
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from bot.core.context import Context
from bot.exams import last_grades
from engine.blur import BATCH, BLUR, Noise, along_one_path, blur_score, blur_slip
from engine.errors import UserError
from engine.evidence import ExamSpec, Observation, Poll, Slip
from storage.exam_file import ExamFile
from storage.records import Exam, MemberRow, Snapshot, Submission
from storage.vault import Vault

SMALL_CLASS = 40
# Noise below this, one time in ten, counts a whole score as having decimals, or the reverse.
MISCOUNTED = -1.28
MOST_SNAPSHOTS = 2  # of a round of marking, that one member can count towards
ENOUGH_OWN = 20  # scores, after which a round does without those of the round before
# Exact ranks for any number of made-up scores would spell out the official list.
MOST_LOOKUPS = 2
# Stands in for a damaged row. Its owner may have used every allowance, and may be in the snapshot.
LOST = MemberRow(snapshots=MOST_SNAPSHOTS, lingers=True, lookups=MOST_LOOKUPS, has_recalled=True)
_DAMAGED = Snapshot(-1, Poll())


def latest(file: ExamFile, spec: ExamSpec) -> Snapshot:
    """Empty before the first batch."""
    snapshot = file.snapshot.get(if_damaged=_DAMAGED) or _before_the_first(spec.max_score)
    if snapshot is _DAMAGED:  # each row remembers its value there
        rows = file.members.all().values()
        snapshot = Snapshot(max([1, *(row.snapshots for row in rows)]), _poll_of(rows, spec))
        snapshot = replace(snapshot, provisional=sum(row.is_provisional for row in rows))
        file.snapshot.put(snapshot)
    return snapshot


@lru_cache
def _before_the_first(max_score: float) -> Snapshot:
    return Snapshot(0, Poll(blur=BLUR * max_score))


def row_at(file: ExamFile, key: bytes) -> MemberRow:
    """For writing: a damaged row gives `LOST`, so that it can be replaced."""
    return file.members.get(key, if_damaged=LOST) or MemberRow()


def batch_size(class_size: int | None, taken: int) -> int:
    """In a small class the batch before last is stretched, so that the last one ends with the class."""
    left = class_size - taken if class_size and class_size <= SMALL_CLASS else 0
    return left - BATCH if 2 * BATCH <= left < 3 * BATCH else BATCH


def counts(row: MemberRow, spec: ExamSpec) -> bool:
    """Whether this member is one of the five that the next snapshot waits for."""
    entry, taken = row.live, row.taken
    # A member who withdrew and came back may have changed nothing, and so would hide nobody.
    if entry is None or row.lingers or row.snapshots >= MOST_SNAPSHOTS:
        return False
    # Nor does one who confirms an earlier round's score: its blurred value stays the same.
    before, had_slip = (taken.score, taken.rank) if taken else (row.carried, row.slip_max)
    if before is None or (entry.rank and not had_slip):
        return True
    return round(abs(entry.score - before) - BLUR * spec.max_score, 6) > 0


def record(file: ExamFile, spec: ExamSpec, key: bytes, row: MemberRow) -> None:
    """Stores a row and notes whether the snapshot is now behind on it. Takes no snapshot."""
    if row == MemberRow():
        file.members.delete(key)
    else:
        file.members.put(row, key)
    if row.lingers or row.entry != row.taken:
        file.mark_waiting(key, counts=counts(row, spec))
    else:
        file.clear_waiting(key)


def submit(file: ExamFile, spec: ExamSpec, key: bytes, row: MemberRow, vault: Vault) -> bool:
    """The only place where a snapshot is taken: in the same transaction as the batch's last row.

    Returns whether one was.
    """
    with file.transaction(may_share=True):
        record(file, spec, key, row)
        # The marks are quick to count, but only rows that can still be read hide anybody.
        previous = latest(file, spec)
        batch = batch_size(spec.size, len(previous.poll.scores) - previous.provisional)
        may_be_due = counts(row, spec) and file.counting() >= batch
        waiting = {key: row_at(file, key) for key in file.waiting()} if may_be_due else {}
        if is_due := sum(counts(row, spec) for row in waiting.values()) >= batch:
            _take_snapshot(file, spec, waiting, vault)
    if is_due:
        file.scrub()  # of the previous snapshot
    return is_due


def withdraw(file: ExamFile, spec: ExamSpec, key: bytes) -> bool:
    """Leaves only a marker with no score. Returns whether there was a score to delete."""
    row = row_at(file, key)
    if row.entry is None and row is not LOST:
        return False
    lingers = row.lingers or row.blurred is not None
    with file.transaction():
        marker = MemberRow(
            snapshots=row.snapshots,
            lingers=lingers,
            lookups=row.lookups,
            has_recalled=last_grades.take_back(file, key, row),
            slip_max=row.slip_max,
            has_opened=row.has_opened,
        )
        record(file, spec, key, marker)
    file.scrub()
    return True


def _take_snapshot(file: ExamFile, spec: ExamSpec, waiting: dict[bytes, MemberRow], vault: Vault) -> None:
    previous = latest(file, spec)
    unconfirmed = {key for key, row in waiting.items() if row.is_provisional and not row.live}
    own = (
        len(previous.poll.scores)
        - previous.provisional
        + sum(bool(row.live and not row.taken) for row in waiting.values())
    )
    provisional = unconfirmed if own < min(len(unconfirmed), ENOUGH_OWN) else set()
    waiting = {key: row for key, row in waiting.items() if key not in provisional}
    entering = {key: row.live for key, row in waiting.items() if row.live}
    blurred = {key: _blur(entry, waiting[key], spec, key, vault) for key, entry in entering.items()}

    # A withdrawn value is tied to no row any more, so the list is then made afresh without it.
    if any(row.lingers for row in waiting.values()):
        rows = file.members.all()
        kept, kept_decimals = _poll_of(rows.values(), spec), _with_decimals(_taken(rows), vault)
    else:
        kept, kept_decimals = previous.poll, previous.with_decimals
    poll = _changed(kept, _blurred(waiting.values()), blurred.values())
    staying = max(kept_decimals - _with_decimals(_taken(waiting), vault), 0)
    with_decimals = staying + _with_decimals(entering, vault)
    file.snapshot.put(Snapshot(previous.number + 1, poll, with_decimals, len(provisional)))

    for key, row in waiting.items():
        snapshots = row.snapshots + counts(row, spec)
        taken = replace(
            row, taken=entering.get(key), blurred=blurred.get(key), snapshots=snapshots, lingers=False
        )
        slip_max = row.slip_max or (spec.max_score if row.live and row.live.rank else None)
        record(file, spec, key, replace(taken, slip_max=slip_max, carried=None))


def carry_over(file: ExamFile, old: ExamSpec, new: ExamSpec, factor: float) -> None:
    """Starts a round of marking. The snapshot is only stretched by `factor`, so it tells nothing new."""

    def stretched(score: float) -> float:
        return round(score * factor, 6)

    previous = latest(file, old)
    scores = tuple(map(stretched, previous.poll.scores))
    slips = tuple(slip._replace(score=stretched(slip.score)) for slip in previous.poll.slips)
    if previous.number:
        file.snapshot.put(
            Snapshot(previous.number, Poll(scores, slips, BLUR * new.max_score), 0, len(scores))
        )
    for key, row in file.members.all().items():
        blurred = row.blurred and row.blurred._replace(score=stretched(row.blurred.score))
        slip_max = row.slip_max or (old.max_score if row.taken and row.taken.rank else None)
        entry = row.entry and replace(row.entry, on_hold=True)
        exact = row.taken.score if row.taken else row.carried
        carried = replace(row, entry=entry, taken=None, blurred=blurred, carried=exact and stretched(exact))
        record(file, new, key, replace(carried, snapshots=0, slip_max=slip_max))


def _blur(entry: Submission, row: MemberRow, spec: ExamSpec, key: bytes, vault: Vault) -> Observation:
    rank, maxima = entry.rank, list(dict.fromkeys([*spec.earlier_maxima, spec.max_score]))

    def in_points(*purpose: str) -> float:
        later = (vault.noise(key, *purpose, "maximum", index) for index in range(1, len(maxima)))
        return along_one_path(maxima, [vault.noise(key, *purpose), *later])[maxima.index(spec.max_score)]

    # One place under two class sizes, with the same noise, would give that place away.
    noise = Noise(in_points(), in_points("slip"), vault.noise(key, "rank", rank and rank.size))
    if rank is None:
        return blur_score(entry.score, spec.max_score, noise)
    slip = blur_slip(entry.score, rank, spec.max_score, noise, size_assumed=entry.size_assumed)
    # So would one slip under two maxima. Withholding a rank must not bring out a less blurred score.
    is_withheld = entry.rank_withheld or row.slip_max not in (None, spec.max_score)
    return Observation(slip.score) if is_withheld else slip


def _with_decimals(entries: dict[bytes, Submission], vault: Vault) -> int:
    """Randomised response, so that the count says nothing certain about any one score."""
    return sum(
        bool(one.score % 1) != (vault.noise(key, "decimals") < MISCOUNTED) for key, one in entries.items()
    )


def _taken(rows: dict[bytes, MemberRow]) -> dict[bytes, Submission]:
    return {key: row.taken for key, row in rows.items() if row.taken}


def _blurred(rows: Iterable[MemberRow]) -> list[Observation]:
    return [row.blurred for row in rows if row.blurred]


def _poll_of(rows: Iterable[MemberRow], spec: ExamSpec) -> Poll:
    return _changed(Poll(blur=BLUR * spec.max_score), [], _blurred(rows))


def _changed(poll: Poll, leaving: Iterable[Observation], entering: Iterable[Observation]) -> Poll:
    scores, slips = list(poll.scores), list(poll.slips)
    for score, top, rank_sd in leaving:
        del scores[bisect_left(scores, score)]
        if top is not None:
            slips.remove(Slip(score, top, rank_sd))
    for score, top, rank_sd in entering:
        insort(scores, score)
        if top is not None:
            insort(slips, Slip(score, top, rank_sd))
    return Poll(tuple(scores), tuple(slips), poll.blur)


def own_row(context: Context, exam: Exam) -> MemberRow:
    """For reading: a damaged row is an error."""
    file = context.server.file(exam)
    return file.members.get(file.key(context.member)) or MemberRow()


@dataclass(frozen=True)
class OwnScore:
    """An exam in which the member has a score. With no row, its file couldn't be read."""

    exam: Exam
    row: MemberRow | None

    @property
    def entry(self) -> Submission | None:
        return self.row.entry if self.row else None


def own_scores(context: Context) -> list[OwnScore]:
    """Newest first. Damaged exams are listed too, as they may hold a score."""
    found = []
    for exam in context.server.one_by_one(context.server.newest_first()):
        try:
            if (row := own_row(context, exam)).entry:
                found.append(OwnScore(exam, row))
        except UserError:
            found.append(OwnScore(exam, None))
    return found
