"""Organisers' use-cases: making, changing and deleting exams."""

import re
from dataclasses import dataclass, replace
from datetime import date
from enum import auto
from typing import Literal, TypeVar

from bot.app import choosing, snapshots
from bot.app.corrections import follow_paper, is_lower
from bot.app.expiry import expiring_soon
from bot.app.paging import Page, page_of
from bot.app.papers import (
    carried_over,
    check_expectation,
    check_units,
    make_paper,
    scale_max,
    scale_name,
    usual_step,
)
from bot.app.semester.linking import link_all
from bot.app.typed import parse_number, visible
from bot.app.visit import Visit
from engine.evidence import Expectation, Model, Paper
from engine.facts import check_facts
from engine.refusal import Cause, Refusal
from storage.courses import Courses
from storage.exam_file import ExamFile
from storage.records import Exam

MOST_EXAMS = 200
MOST_AT_ONCE = 20
LONGEST_NAME = 60
# The national test grades these two subjects by fixed thresholds, and the others on the curve.
ABSOLUTE_IN_CSAT = {"english": r"영어|\benglish\b", "history": r"한국사|\bkorean history\b"}

T = TypeVar("T")
Clearable = Literal["size", "role", "channel", "expectations"]


class BadExam(Cause):
    NAME = auto()
    NAME_TAKEN = auto()
    TOO_MANY = auto()
    TOO_MANY_AT_ONCE = auto()
    MAX_FROZEN = auto()
    EXTRA_CREDIT_FROZEN = auto()
    SCALE_FROZEN = auto()
    FACT_IN_THE_WAY = auto()


@dataclass(frozen=True)
class Changes:
    """Settings as typed. None leaves one as it is."""

    max: float | None = None
    size: int | None = None
    scale: str | None = None
    extra_credit: str | None = None
    step: str | None = None
    expected_mean: str | None = None
    give_or_take: str | None = None
    earlier_sd: str | None = None
    fair_sample: bool | None = None
    model: str | None = None
    role: int | None = None
    channel: int | None = None
    clear: Clearable | None = None


@dataclass(frozen=True)
class Edited:
    exam: Exam
    lowered: bool  # the maximum, so that any scores given so far are on hold


@dataclass(frozen=True)
class Listed:
    exam: Exam
    count: int | None  # the snapshot's; None where the file can't be read
    expires: date | None  # if that is soon


def create(visit: Visit, names: str, changes: Changes) -> list[Exam]:
    """One exam, or several with the same settings from a list of names."""
    listed = [name for name in re.split(r"[,;\n、，]", names) if visible(name)] or [""]
    if len(listed) > MOST_AT_ONCE:
        raise Refusal(BadExam.TOO_MANY_AT_ONCE, most=MOST_AT_ONCE)
    taken = [exam.name for exam in visit.server.exams.values()]
    for name in listed:
        taken.append(free_name(name, taken))
    return add(visit, taken[-len(listed) :], changes)


def add(
    visit: Visit, names: list[str | None], changes: Changes, agreed_maxima: tuple[float, ...] | None = None
) -> list[Exam]:
    server = visit.server
    if len(server.exams) + len(names) > MOST_EXAMS:
        raise Refusal(BadExam.TOO_MANY, most=MOST_EXAMS)
    blank = []
    for number, name in enumerate(names, start=server.profile.exams_made + 1):
        exam_id = server.vault.digest("exam", server.id, number, visit.now)[:5].hex()
        blank.append(Exam(exam_id, number, name, visit.now, visit.now.date(), agreed_maxima=agreed_maxima))
    suited = _from_courses(visit, blank, changes)
    exams = [with_changes(exam, _for_subject(exam, suited[exam.id]), is_new=True) for exam in blank]
    server.add(exams)
    return exams


def edit(visit: Visit, which: str, name: str | None, changes: Changes) -> Edited:
    old = new = choosing.choose_among(visit, which)
    if name is not None or changes != Changes():
        new = replace(new, agreed_maxima=None)
    if name is not None:
        others = [exam.name for exam in visit.server.exams.values() if exam.id != old.id]
        new = replace(new, name=free_name(name, others))
    if name is not None and old.agreed_maxima is not None and not old.facts and not old.has_official_list:
        # An exam that a submission opened joins its course by being named.
        own_max = replace(changes, max=changes.max or old.paper.max_score)
        changes = _from_courses(visit, [new], own_max)[new.id]
    new = apply(visit, old, with_changes(new, changes))
    return Edited(new, lowered=is_lower(old.paper, new.paper))


def apply(visit: Visit, old: Exam, new: Exam) -> Exam:
    """Whether a change is allowed never depends on a waiting score, or the refusal would reveal it."""
    if is_frozen(visit, old):
        if new.paper.max_score != old.paper.max_score:
            raise Refusal(BadExam.MAX_FROZEN, maximum=old.paper.max_score)
        if new.paper.extra_credit < old.paper.extra_credit:
            raise Refusal(BadExam.EXTRA_CREDIT_FROZEN, extra=old.paper.extra_credit)
    # One scale after another would read out the list, cut by cut.
    if old.has_official_list and new.paper.scale != old.paper.scale:
        raise Refusal(BadExam.SCALE_FROZEN)
    try:
        check_facts(new.paper, new.facts)
    except Refusal as refusal:
        raise Refusal(BadExam.FACT_IN_THE_WAY, fact=refusal.details["fact"]) from refusal

    def follow(file: ExamFile) -> None:
        if (new.paper.max_score, new.paper.scale) != (old.paper.max_score, old.paper.scale):
            file.trend.delete()
        follow_paper(file, old.paper, new.paper)

    return visit.change(new, follow)


def is_frozen(visit: Visit, exam: Exam) -> bool:
    """Whether anything has been blurred on the scale of its maximum."""
    return exam.has_official_list or snapshots.latest(visit.server.file(exam), exam.paper).number > 0


def set_closed(visit: Visit, which: str, *, closed: bool) -> Exam:
    exam = choosing.choose_among(visit, which, lambda exam: exam.closed != closed)
    return visit.change(replace(exam, closed=closed))


def delete(visit: Visit, which: str) -> Exam:
    exam = choosing.named(visit, which)
    visit.server.delete(exam)
    return exam


def overview(visit: Visit, page_number: int = 1) -> Page[Listed]:
    exams = sorted(
        visit.server.exams.values(), key=lambda exam: (not exam.closed, exam.created), reverse=True
    )
    page, expiring = page_of(exams, page_number), expiring_soon(visit.server, visit.now)
    listed = (Listed(exam, _snapshot_count(visit, exam), expiring.get(exam.id)) for exam in page.items)
    return Page(tuple(listed), page.number, page.last)


def free_name(text: str, taken: list[str | None]) -> str:
    name = visible(text)
    if not 1 <= len(name) <= LONGEST_NAME:
        raise Refusal(BadExam.NAME, longest=LONGEST_NAME)
    if choosing.search_form(name) in (choosing.search_form(other) for other in taken if other):
        raise Refusal(BadExam.NAME_TAKEN, name=name)
    return name


def _snapshot_count(visit: Visit, exam: Exam) -> int | None:
    try:
        return len(snapshots.latest(visit.server.file(exam), exam.paper).poll.scores)
    except Refusal:
        return None


def _from_courses(visit: Visit, exams: list[Exam], given: Changes) -> dict[str, Changes]:
    """By exam id: what was given, and for the rest, the settings of the course that the exam joins."""
    courses, new = Courses(visit.server).all, {exam.id: exam for exam in exams}
    before = link_all(courses, {key: exam for key, exam in visit.server.exams.items() if key not in new})
    suited = dict.fromkeys(new, given)
    for linked in link_all(courses, visit.server.exams | new).values():
        course = before[linked.course.id]
        for link in linked.links:
            if link.exam and link.exam.id in new:
                max_score = given.max or link.part.max_score
                scale, own_max = course.scale, scale_max(course.scale)
                if own_max and max_score not in (None, own_max):
                    scale = link.exam.scale
                scale = carried_over(scale, course.scale_max, max_score or Paper().max_score)
                suited[link.exam.id] = replace(
                    given, max=max_score, size=given.size or course.size, scale=given.scale or scale
                )
    return suited


def _for_subject(exam: Exam, changes: Changes) -> Changes:
    if scale_name(changes.scale or "") == "csat":
        for scale, subject in ABSOLUTE_IN_CSAT.items():
            is_usual_max = changes.max in (None, Paper().max_score, scale_max(scale))
            if is_usual_max and re.search(subject, exam.name or "", re.IGNORECASE):
                return replace(changes, scale=scale, max=None)
    return changes


def with_changes(exam: Exam, changes: Changes, *, is_new: bool = False) -> Exam:
    def kept(setting: Clearable, value: T) -> T | None:
        return None if changes.clear == setting else value

    def number(text: str | None, otherwise: T) -> float | T:
        return otherwise if text is None else parse_number(text)

    old, expected = exam.paper, kept("expectations", exam.expectation) or Expectation()
    scale = exam.scale if changes.scale is None else scale_name(changes.scale)
    paper = make_paper(
        scale,
        old.max_score if changes.max is None and not is_new else changes.max,
        kept("size", old.size) if changes.size is None else changes.size,
        number(changes.step, None if old.step == usual_step(old.max_score) else old.step),
        number(changes.extra_credit, old.extra_credit),
    )
    if changes.scale is not None or paper.max_score != old.max_score:
        check_units(scale, paper.max_score)
    expectation = Expectation(
        number(changes.expected_mean, expected.mean),
        number(changes.give_or_take, expected.mean_sd),
        number(changes.earlier_sd, expected.sd),
    )
    check_expectation(expectation, paper)
    return replace(
        exam,
        paper=paper,
        scale=scale,
        expectation=expectation,
        fair_sample=exam.fair_sample if changes.fair_sample is None else changes.fair_sample,
        model=Model(changes.model or exam.model),
        role=changes.role or kept("role", exam.role),
        channel=changes.channel or kept("channel", exam.channel),
    )
