"""How last term's grades reach anyone else: as one blurred total, in batches of their own.

Classmates know each other's earlier grades, so a grade beside a score would name that score's owner.
"""

import re
from dataclasses import replace

from bot.core.context import Context
from bot.core.linking import link_all, name_key
from bot.core.typed import runs_of
from engine.blur import BATCH, blur_grade
from engine.evidence import Recall
from engine.scales import Scale
from storage.courses import Courses
from storage.exam_file import ExamFile
from storage.records import Exam, LastGrades, MemberRow
from storage.vault import Vault


def latest(file: ExamFile) -> Recall:
    return _stored(file).shown


def give(file: ExamFile, key: bytes, row: MemberRow, scale: Scale, label: str, vault: Vault) -> None:
    """A member counts towards one batch. Their later changes ride along with other people's."""
    grades, recalled = _stored(file), blur_grade(scale, label, vault.noise(key, "last grade"))
    coming = _moved(grades.coming, row.recalled, recalled)
    waiting = grades.waiting if row.has_recalled else tuple(sorted([*grades.waiting, key.hex()]))
    is_batch = len(waiting) >= BATCH
    with file.transaction():
        file.members.put(replace(row, last_grade=label, recalled=recalled, has_recalled=True), key)
        file.last_grades.put(
            LastGrades(coming, coming) if is_batch else LastGrades(grades.shown, coming, waiting)
        )
    file.scrub()  # two totals would give the grade between them away


def from_report_card(context: Context, exam: Exam) -> tuple[Scale, str] | None:
    """The member's grade in the latest course of the same subject that was over before this exam."""
    courses, words = Courses(context.server), [_subject(word) for word in (exam.name or "").split()]
    subjects = runs_of(words) - {""}
    named = (course for course in courses.all if _subject(course.name) in subjects)
    cards = {course.id: card for course in named if (card := courses.report_card(course, context.member))}
    found = []
    for linked in link_all(courses.all, context.server.exams).values() if cards else ():
        scale, card = linked.grading.scale, cards.get(linked.course.id)
        last = max((one.number for one in linked.exams), default=0)
        if card and card.grade in scale.labels and scale.has_seats and last < exam.number:
            found.append((last, scale, str(card.grade)))
    return max(found, key=lambda one: one[0])[1:] if found else None


def _subject(name: str) -> str:
    """`1학기 공통수학1` leads on to `공통수학2`."""
    return re.sub(r"(?:[0-9]|(?<![a-z])i+)$", "", name_key(name).words)


def take_back(file: ExamFile, key: bytes, row: MemberRow) -> bool:
    """Call it inside the withdrawal's transaction. Returns whether the member has counted towards a batch."""
    grades = _stored(file)
    if row.recalled is not None:
        waiting = tuple(other for other in grades.waiting if other != key.hex())
        file.last_grades.put(LastGrades(grades.shown, _moved(grades.coming, row.recalled, None), waiting))
    return row.has_recalled and key.hex() not in grades.waiting


def _stored(file: ExamFile) -> LastGrades:
    return file.last_grades.get(if_damaged=LastGrades()) or LastGrades()


def _moved(recall: Recall, old: float | None, new: float | None) -> Recall:
    count = recall.count - (old is not None) + (new is not None)
    return Recall(count, round(recall.total - (old or 0) + (new or 0), 6)) if count > 0 else Recall()
