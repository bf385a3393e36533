"""How a member's score reaches anyone else: blurred, and never in a batch of fewer than five."""

from bisect import bisect_left, insort
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from engine.blur import BLUR, Noise, blur_score, blur_slip
from engine.evidence import Paper, Poll, Reading, Slip
from storage.exam_file import ExamFile
from storage.records import Entry, Row, Snapshot
from storage.vault import Vault

BATCH = 5
MOST_SNAPSHOTS = 2  # that one member can count towards
# Exact ranks for any number of made-up scores would spell out the official list.
MOST_LOOKUPS = 2
# Stands in for a damaged row. Its owner may have used every allowance, and may be in the snapshot.
LOST = Row(snapshots=MOST_SNAPSHOTS, lingers=True, lookups=MOST_LOOKUPS)
_DAMAGED = Snapshot(-1, Poll())


def latest(file: ExamFile, paper: Paper) -> Snapshot:
    snapshot = file.snapshot.get(if_damaged=_DAMAGED) or _before_the_first(paper.max_score)
    if snapshot is _DAMAGED:  # each row remembers its value there
        rows = file.members.all().values()
        snapshot = Snapshot(max([1, *(row.snapshots for row in rows)]), _poll_of(rows, paper))
        file.snapshot.put(snapshot)
    return snapshot


@lru_cache
def _before_the_first(max_score: float) -> Snapshot:
    return Snapshot(0, Poll(blur=BLUR * max_score))


def row_at(file: ExamFile, key: bytes) -> Row:
    return file.members.get(key, if_damaged=LOST) or Row()


def counts(row: Row, paper: Paper) -> bool:
    """Whether this member is one of the five that the next snapshot waits for."""
    entry, taken = row.live, row.taken
    # A member who withdrew and came back may have changed nothing, and so would hide nobody.
    if entry is None or row.lingers or row.snapshots >= MOST_SNAPSHOTS:
        return False
    if taken is None or (entry.rank is not None and taken.rank is None):
        return True
    return round(abs(entry.score - taken.score) - BLUR * paper.max_score, 6) > 0


def record(file: ExamFile, paper: Paper, key: bytes, row: Row) -> None:
    """Stores a row and notes whether the snapshot is now behind on it. Takes no snapshot."""
    if row == Row():
        file.members.delete(key)
    else:
        file.members.put(row, key)
    if row.lingers or row.entry != row.taken:
        file.mark_waiting(key, counts=counts(row, paper))
    else:
        file.clear_waiting(key)


def submit(file: ExamFile, paper: Paper, key: bytes, row: Row, vault: Vault) -> bool:
    """The only place where a snapshot is taken: in the same transaction as the fifth member's row.

    Returns whether one was.
    """
    with file.transaction():
        record(file, paper, key, row)
        # The marks are quick to count, but only rows that can still be read hide anybody.
        may_be_fifth = counts(row, paper) and file.counting() >= BATCH
        waiting = {key: row_at(file, key) for key in file.waiting()} if may_be_fifth else {}
        if is_fifth := sum(counts(row, paper) for row in waiting.values()) >= BATCH:
            _take_snapshot(file, paper, waiting, vault)
    if is_fifth:
        file.scrub()  # of the previous snapshot
    return is_fifth


def withdraw(file: ExamFile, paper: Paper, key: bytes) -> bool:
    """Leaves only a marker with no score. Returns whether there was a score to delete."""
    row = row_at(file, key)
    if row.entry is None and row is not LOST:
        return False
    marker = Row(snapshots=row.snapshots, lingers=row.lingers or row.blurred is not None, lookups=row.lookups)
    with file.transaction():
        record(file, paper, key, marker)
    file.scrub()
    return True


def _take_snapshot(file: ExamFile, paper: Paper, waiting: dict[bytes, Row], vault: Vault) -> None:
    entering = {key: row.live for key, row in waiting.items() if row.live}
    blurred = {key: _blur(entry, paper, key, vault) for key, entry in entering.items()}

    previous = latest(file, paper)
    # A withdrawn value is tied to no row any more, so the list is then made afresh without it.
    afresh = any(row.lingers for row in waiting.values())
    kept = _poll_of(file.members.all().values(), paper) if afresh else previous.poll
    poll = _changed(kept, _blurred(waiting.values()), blurred.values())
    file.snapshot.put(Snapshot(previous.number + 1, poll))

    for key, row in waiting.items():
        snapshots = row.snapshots + counts(row, paper)
        taken = replace(
            row, taken=entering.get(key), blurred=blurred.get(key), snapshots=snapshots, lingers=False
        )
        record(file, paper, key, taken)


def _blur(entry: Entry, paper: Paper, key: bytes, vault: Vault) -> Reading:
    rank = entry.rank
    # One place under two class sizes, with the same noise, would give that place away.
    noise = Noise(vault.noise(key), vault.noise(key, "slip"), vault.noise(key, "rank", rank and rank.size))
    if rank is None:
        return blur_score(entry.score, paper.max_score, noise)
    slip = blur_slip(entry.score, rank, paper.max_score, noise, size_assumed=entry.size_assumed)
    # Withholding is the organiser's doing, so it must not bring out a less blurred score.
    return Reading(slip.score) if entry.rank_withheld else slip


def _blurred(rows: Iterable[Row]) -> list[Reading]:
    return [row.blurred for row in rows if row.blurred]


def _poll_of(rows: Iterable[Row], paper: Paper) -> Poll:
    return _changed(Poll(blur=BLUR * paper.max_score), [], _blurred(rows))


def _changed(poll: Poll, leaving: Iterable[Reading], entering: Iterable[Reading]) -> Poll:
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
