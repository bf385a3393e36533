"""How a member's score reaches anyone else: blurred, and never in a batch of fewer than five."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from engine.blur import BLUR, blur
from engine.evidence import Evidence, Paper, Poll, Reading, Slip
from engine.refusal import Refusal
from storage.exam_file import ExamFile
from storage.records import Row, Snapshot
from storage.vault import Vault

BATCH = 5
MOST_SNAPSHOTS = 2  # that one member can count towards


def latest(file: ExamFile, paper: Paper) -> Snapshot:
    return file.snapshot.get() or _before_the_first(paper.max_score)


@lru_cache
def _before_the_first(max_score: float) -> Snapshot:
    return Snapshot(0, Poll(blur=BLUR * max_score))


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


def submit(
    file: ExamFile, paper: Paper, key: bytes, row: Row, vault: Vault, known: Callable[[], Evidence]
) -> None:
    """The only place where a snapshot is taken: in the same transaction as the fifth member's row."""
    with file.transaction():
        record(file, paper, key, row)
        if is_fifth := counts(row, paper) and file.counting() >= BATCH:
            _take_snapshot(file, paper, vault, known())
    if is_fifth:
        with suppress(Refusal):  # the score is saved whether or not this works
            file.scrub()  # of the previous snapshot


def withdraw(file: ExamFile, paper: Paper, key: bytes) -> bool:
    """Leaves only a marker with no score. Returns whether there was a score to delete."""
    row = file.members.get(key)
    if row is None or row.entry is None:
        return False
    marker = Row(snapshots=row.snapshots, lingers=row.lingers or row.blurred is not None, lookups=row.lookups)
    with file.transaction():
        record(file, paper, key, marker)
    file.scrub()
    return True


def _take_snapshot(file: ExamFile, paper: Paper, vault: Vault, known: Evidence) -> None:
    waiting = {key: file.members.get(key) or Row() for key in file.waiting()}
    entering = {key: row.live for key, row in waiting.items() if row.live}
    readings = blur([entry.reading for entry in entering.values()], list(map(vault.noise, entering)), known)
    blurred = dict(zip(entering, readings, strict=True))

    previous = latest(file, paper)
    if any(row.lingers for row in waiting.values()):
        # A withdrawn value is tied to no row any more, so the list is made afresh without it.
        kept = _changed(Poll(blur=previous.poll.blur), [], _blurred(file.members.all().values()))
    else:
        kept = previous.poll
    file.snapshot.put(Snapshot(previous.number + 1, _changed(kept, _blurred(waiting.values()), readings)))

    for key, row in waiting.items():
        snapshots = row.snapshots + counts(row, paper)
        taken = replace(
            row, taken=entering.get(key), blurred=blurred.get(key), snapshots=snapshots, lingers=False
        )
        record(file, paper, key, taken)


def _blurred(rows: Iterable[Row]) -> list[Reading]:
    return [row.blurred for row in rows if row.blurred]


def _changed(poll: Poll, leaving: list[Reading], entering: list[Reading]) -> Poll:
    scores, slips = list(poll.scores), list(poll.slips)
    for score, top in leaving:
        del scores[bisect_left(scores, score)]
        if top is not None:
            slips.remove(Slip(score, top))
    for score, top in entering:
        insort(scores, score)
        if top is not None:
            insort(slips, Slip(score, top))
    return Poll(tuple(scores), tuple(slips), poll.blur)
