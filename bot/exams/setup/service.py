"""Making, changing and deleting exams."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from bot.core.context import Context
from bot.core.expiry import expiring_soon
from bot.core.grading import (
    carried_over,
    in_percent,
    scale_max,
    scale_name,
)
from bot.core.linking import link_all
from bot.core.names import exam_name
from bot.core.report import Page, Question, confirm_deletion, page_of
from bot.core.settings import Given, configured
from bot.core.typed import NUMBER, free_name, listed_names, parse_number, visible
from bot.core.words import N_
from bot.exams import choosing, snapshots
from bot.exams.announcements import MULTIPLE_CHOICE
from bot.exams.running import assumed_scale, remember_scale
from bot.exams.setup.corrections import follow_spec, is_lower
from bot.exams.setup.rounds import mend_maximum
from engine.errors import UserError
from engine.evidence import ExamSpec
from engine.facts import check_facts
from storage.courses import Courses
from storage.exam_file import ExamFile
from storage.records import Exam

MOST_EXAMS = 200
MOST_AT_ONCE = 20
_PART = re.compile(rf"(.+?) ?\((?:{MULTIPLE_CHOICE.pattern}) ?({NUMBER})점?\)", re.I)  # 수학(객관식 70)
# The national test grades these two subjects by fixed thresholds, and the others on the curve.
ABSOLUTE_IN_CSAT = {"english": r"영어|\benglish\b", "history": r"한국사|\bkorean history\b"}


@dataclass(frozen=True)
class EditedExam:
    exam: Exam
    on_hold: bool  # any scores given so far, until their owners confirm them


@dataclass(frozen=True)
class ListedExam:
    exam: Exam
    count: int | None  # the snapshot's; None where the file can't be read
    expires: date | None  # if that is soon


def create(context: Context, names: str, given: Given) -> list[Exam]:
    """One exam, or several with the same settings from a list of names."""
    listed = listed_names(names)
    if len(listed) > MOST_AT_ONCE:
        raise UserError("At most {most} exams can be made at once.", most=MOST_AT_ONCE)
    taken, own = [exam.name for exam in context.server.exams.values()], {}
    for typed in listed:
        part = _PART.fullmatch(visible(typed[:200]))
        taken.append(name := free_name(part[1] if part else typed, taken))
        whole = given.get("whole") or given.get("max") or ExamSpec().max_score
        own[name] = {"max": parse_number(part[2]), "whole": whole} if part else {}
    return add(context, taken[-len(listed) :], given, own)


def add(
    context: Context,
    names: list[str | None],
    given: Given,
    own: Mapping[str, Given] | None = None,
    **fields: Any,
) -> list[Exam]:
    """All of them or none. `own` holds settings for just one of the names, and `fields` go to each exam."""
    server = context.server
    if len(server.exams) + len(names) > MOST_EXAMS:
        raise UserError(
            "A server holds at most {most} exams. An organiser can make room with `/exam delete`.",
            most=MOST_EXAMS,
        )
    blank = []
    for number, name in enumerate(names, start=server.profile.exams_made + 1):
        exam_id = server.vault.digest("exam", server.id, number, context.now)[:5].hex()
        blank.append(Exam(exam_id, number, name, context.now, context.now.date(), revision=1))
    suited, exams = _from_courses(context, blank, given), []
    for exam in blank:
        settings = {**_for_subject(exam, suited[exam.id]), **(own or {}).get(exam.name or "", {})}
        chosen = settings.get("scale")
        configuration = configured({**settings, "scale": chosen or assumed_scale(context)})
        exams.append(replace(replace(exam, **configuration), scale_assumed=not chosen, **fields))
    server.add(exams)
    if given.get("scale"):
        remember_scale(context, exams[0].scale, exams[0].spec.max_score)
    context.share_dates()
    return exams


def edit(context: Context, which: str, name: str | None, given: Given, *, confirmed: int = 0) -> EditedExam:
    old = choosing.choose_among(context, which)
    if name is None and all(value is None for value in given.values()):
        return EditedExam(old, on_hold=False)
    # An exam that a submission opened was only presumed to belong to its channel.
    new = replace(old, channel=None) if old.is_members and not old.opener else old
    return revise(context, old, new, name, given, confirmed=confirmed)


def revise(
    context: Context, old: Exam, new: Exam, name: str | None, given: Given, *, confirmed: int
) -> EditedExam:
    """`new` is `old` with whatever changes besides its name and settings."""
    new, is_chosen = replace(new, agreed_maxima=None), given.get("scale") is not None
    if name is not None:
        others = [exam.name for exam in context.server.exams.values() if exam.id != old.id]
        new = replace(new, name=free_name(name, others))
    if name is not None and old.agreed_maxima is not None and not old.facts and not old.has_official_list:
        # An exam that a submission opened joins its course by being named.
        is_settled = old.agreed_maxima or is_frozen(context, old)
        own_max = {"max": given.get("max") or (old.spec.max_score if is_settled else None)}
        given = _from_courses(context, [new], {**given, **own_max})[new.id]
        given = given if is_settled else _for_subject(new, given)
    new = apply(context, old, replace(new, **configured(given, new)), confirmed=confirmed)
    if is_chosen:
        remember_scale(context, new.scale, new.spec.max_score)
    is_new_round = new.spec.earlier_maxima != old.spec.earlier_maxima
    return EditedExam(new, on_hold=is_new_round or is_lower(old.spec, new.spec))


def choose_scale(context: Context, exam: Exam, scale: str) -> Exam:
    """For the exams made with it too, where nobody has chosen theirs."""
    chosen = apply(context, exam, replace(exam, **configured({"scale": scale}, exam)))
    shared = {"scale": in_percent(chosen.scale, chosen.spec.max_score)}
    for other in list(context.server.exams.values()):
        if (
            other.created == exam.created
            and other.scale_assumed
            and not (other.is_members or exam.is_members)
        ):
            with suppress(UserError):  # it keeps the scale that its facts or its list need
                apply(context, other, replace(other, **configured(_for_subject(other, shared), other)))
    remember_scale(context, chosen.scale, chosen.spec.max_score)
    return chosen


def apply(context: Context, old: Exam, new: Exam, *, confirmed: int = 0) -> Exam:
    """Whether a change is allowed never depends on a waiting score, or the refusal would reveal it."""
    is_mended = is_frozen(context, old) and new.spec.max_score != old.spec.max_score
    if is_frozen(context, old) and not is_mended:
        if new.spec.extra_credit < old.spec.extra_credit:
            raise UserError(
                "Extra credit can't go below {extra} now, since stored scores may be using it.",
                extra=old.spec.extra_credit,
            )
        if new.spec.min_score > old.spec.min_score:
            raise UserError(
                "The lowest score can't go above {lowest} now, since stored scores may be using it.",
                lowest=old.spec.min_score,
            )
    # One scale after another would read out the list, cut by cut.
    if old.has_official_list and new.spec.scale != old.spec.scale:
        raise UserError("The scale can't change while an official list is imported. Remove the list first.")
    try:
        check_facts(new.spec, new.facts)
    except UserError as error:
        raise UserError(
            "Nothing was changed: the fact {fact} wouldn't fit the new settings. "
            "Remove it with `/exam fact`.",
            fact=error.details["fact"],
        ) from error
    if is_mended:
        return mend_maximum(context, old, new, confirmed=confirmed)

    def follow(file: ExamFile) -> None:
        if (new.spec.max_score, new.spec.scale) != (old.spec.max_score, old.spec.scale):
            file.trend.delete()
        follow_spec(file, old.spec, new.spec)

    return context.change(new, follow)


def is_frozen(context: Context, exam: Exam) -> bool:
    """Whether anything has been blurred on the scale of its maximum."""
    return exam.has_official_list or snapshots.latest(context.server.file(exam), exam.spec).number > 0


def set_closed(context: Context, which: str, *, closed: bool) -> Exam:
    exam = choosing.choose_among(context, which, lambda exam: exam.closed != closed)
    return context.change(replace(exam, closed=closed))


def delete(context: Context, which: str, *, confirmed: bool) -> Exam:
    exam = choosing.choose_among(context, which)
    if not confirmed:
        warning = N_(
            "Every score in it is deleted too, for good. To only stop new scores, use `/exam close`."
        )
        raise Question(
            lambda _: confirm_deletion(
                _, _("Delete {exam}?", exam=exam_name(_, exam)), _(warning), exam=exam.id
            )
        )
    context.server.delete(exam)
    return exam


def overview(context: Context, page_number: int = 1) -> Page[ListedExam]:
    """The open exams first, and the newest first among them."""
    exams = sorted(
        context.server.exams.values(), key=lambda exam: (not exam.closed, exam.created), reverse=True
    )
    page, expiring = page_of(exams, page_number), expiring_soon(context.server, context.now)
    listed = (ListedExam(exam, _snapshot_count(context, exam), expiring.get(exam.id)) for exam in page.items)
    return Page(tuple(listed), page.number, page.last)


def _snapshot_count(context: Context, exam: Exam) -> int | None:
    try:
        return len(snapshots.latest(context.server.file(exam), exam.spec).poll.scores)
    except UserError:
        return None


def _from_courses(context: Context, exams: list[Exam], given: Given) -> dict[str, Given]:
    """By exam id: what was given, and for the rest, the settings of the course that the exam joins."""
    courses, new = Courses(context.server).all, {exam.id: exam for exam in exams}
    before = link_all(courses, {key: exam for key, exam in context.server.exams.items() if key not in new})
    suited = dict.fromkeys(new, given)
    for linked in link_all(courses, context.server.exams | new).values():
        course = before[linked.course.id]
        for link in linked.links:
            if link.exam and link.exam.id in new:
                max_score = given.get("max") or link.part.max_score
                fits = max_score is None or scale_max(course.scale) in (None, max_score)
                scale = carried_over(course.scale, course.scale_max, max_score or ExamSpec().max_score)
                inherited = {
                    "max": max_score,
                    "size": course.size,
                    "scale": scale if fits and course.has_own_scale else None,
                }
                suited[link.exam.id] = inherited | {key: one for key, one in given.items() if one is not None}
    return suited


def _for_subject(exam: Exam, given: Given) -> Given:
    if scale_name(given.get("scale") or "") == "csat":
        for scale, subject in ABSOLUTE_IN_CSAT.items():
            is_usual_max = given.get("max") in (None, ExamSpec().max_score, scale_max(scale))
            if is_usual_max and re.search(subject, exam.name or "", re.IGNORECASE):
                return {**given, "scale": scale, "max": scale_max(scale)}
    return given
