"""Making, changing and deleting courses."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import partial

from bot.core.context import Context
from bot.core.expiry import expiring_soon
from bot.core.grading import checked_size, make_spec, scale_max, scale_name
from bot.core.linking import LinkedCourse, LinkedPart, grading_named, link_all, name_key
from bot.core.report import Choice, Menu, Page, Question, Report, again, confirm_deletion, page_of
from bot.core.typed import free_name, listed_names, parse_number, search_form
from bot.core.words import N_, Words
from bot.exams import choosing
from bot.exams.running import assumed_scale, remember_scale
from bot.semester.parts import named_part, parse_parts
from engine.errors import UserError
from storage.courses import Courses
from storage.records import NO_EXAM, Course, CoursePart, Exam

MOST_COURSES = 25  # as many as one menu holds
COURSES_A_PAGE = 5  # fewer than exams, since each lists its parts
FEWEST_CREDITS, MOST_CREDITS = 0.1, 100


@dataclass(frozen=True)
class CourseChanges:
    """Settings as typed. None leaves one as it is."""

    parts: str | None = None
    credits: str | None = None
    scale: str | None = None
    size: int | None = None


@dataclass(frozen=True)
class SavedCourse:
    """With the exams that its unlinked parts might mean."""

    linked: LinkedCourse
    unclear: list[tuple[CoursePart, Exam]]


def create(context: Context, names: str, changes: CourseChanges) -> list[SavedCourse]:
    """One course, or several with the same settings from a list of names. All of them or none."""
    server, stored = context.server, Courses(context.server)
    listed = listed_names(names)
    if len(stored.all) + len(listed) > MOST_COURSES:
        raise UserError(
            "A server holds at most {most} courses. Make room with `/course delete`.", most=MOST_COURSES
        )
    courses, scale = list(stored.all), assumed_scale(context)
    for typed in listed:
        name = free_name(typed, [other.name for other in courses])
        digest = server.vault.digest("course", server.id, name, context.now, *(c.id for c in courses))
        blank = Course(
            digest[:5].hex(), name, context.now.date(), (), exam_scale=scale, exam_spec=make_spec(scale)
        )
        courses.append(_changed(blank, changes))
    # Linked together, so that the first doesn't take an exam that any of them might mean.
    made = list(link_all(courses, server.exams).values())[-len(listed) :]
    stored.add([linked.pinned() for linked in made])
    if chosen := made[0].course.scale:
        remember_scale(context, chosen, scale_max(chosen) or 100.0)
    context.share_dates()
    return [SavedCourse(linked, near_misses(linked, server.exams.values())) for linked in made]


def edit(
    context: Context, which: str, name: str | None, changes: CourseChanges, *, confirmed: bool = False
) -> SavedCourse:
    old = choose(context, which).pinned()
    new = _changed(old, changes)
    if name is not None:
        taken: list[str | None] = [other.name for other in Courses(context.server).all if other.id != old.id]
        new = replace(new, name=free_name(name, taken))
    dropped = tuple(part for part in old.parts if part.number not in {kept.number for kept in new.parts})
    if dropped and not confirmed:  # asked whether or not anyone has given a mark, or the question would tell
        raise Question(partial(_confirm_dropping, course=old, parts=dropped))
    return _save(context, new, dropped)


def choose_scale(context: Context, which: str, scale: str) -> SavedCourse:
    """For the other courses too, where nobody has chosen theirs."""
    saved = edit(context, which, None, CourseChanges(scale=scale))
    for other in all_linked(context):
        if not other.has_own_scale:
            edit(context, other.course.id, None, CourseChanges(scale=scale))
    remember_scale(context, saved.linked.scale, scale_max(scale) or 100.0)
    return saved


def link(context: Context, which: str, part_name: str, exam_name: str) -> SavedCourse:
    """With no exam, the part has no poll from now on."""
    course = choose(context, which).pinned()
    part = named_part(part_name, course.parts)
    exam = choosing.named(context, exam_name) if exam_name else None
    if exam and (holders := [other for other in course.parts if other != part and other.exam == exam.id]):
        raise UserError(
            "{exam} is already the part {name} of this course, and can't count twice.",
            exam=exam,
            name=holders[0].name,
        )
    linked = replace(part, exam=exam.id if exam else NO_EXAM)
    return _save(
        context, replace(course, parts=tuple(linked if one == part else one for one in course.parts))
    )


def delete(context: Context, which: str, *, confirmed: bool) -> Course:
    course = choose(context, which).course
    if not confirmed:
        warning = N_("The marks given for it are deleted too, for good. Its exams and their scores stay.")
        raise Question(
            lambda _: confirm_deletion(
                _, _("Delete {course}?", course=course.name), _(warning), course=course.id
            )
        )
    Courses(context.server).delete(course)
    return course


def overview(context: Context, page_number: int = 1) -> tuple[Page[LinkedCourse], dict[str, date]]:
    """With the dates of those that expire soon."""
    return page_of(all_linked(context), page_number, COURSES_A_PAGE), expiring_soon(
        context.server, context.now
    )


def all_linked(context: Context) -> list[LinkedCourse]:
    return list(link_all(Courses(context.server).all, context.server.exams).values())


def suggestions(context: Context, text: str) -> list[LinkedCourse]:
    """By id, which autocomplete and buttons send, or by a part of the name. The very name comes first."""
    wanted = search_form(text[:100])
    found = [
        one for one in all_linked(context) if text == one.course.id or wanted in search_form(one.course.name)
    ]
    return sorted(found, key=lambda one: search_form(one.course.name) != wanted)


def choose(context: Context, text: str) -> LinkedCourse:
    """The one course meant, or else a question. It counts as a use."""
    found = suggestions(context, text)
    if not found and not Courses(context.server).all:
        raise UserError("There are no courses yet. `/course create` adds one.")
    if not found:
        raise UserError("This server has no course like {text}. It may have been deleted.", text=text)
    if len(found) > 1 and search_form(found[0].course.name) != search_form(text[:100]):
        raise Question(partial(_which_course, courses=[one.course for one in found]))
    return _used(context, found[0])


def _used(context: Context, linked: LinkedCourse) -> LinkedCourse:
    if linked.course.active < context.now.date():
        linked = replace(linked, course=replace(linked.course, active=context.now.date()))
        with suppress(UserError):  # a full disk is no reason to withhold an answer
            Courses(context.server).save(linked.course)
        context.share_dates()
    return linked


def _save(context: Context, course: Course, dropped: tuple[CoursePart, ...] = ()) -> SavedCourse:
    stored, exams = Courses(context.server), context.server.exams
    course = replace(course, active=context.now.date())
    linked = link_all([*(other for other in stored.all if other.id != course.id), course], exams)[course.id]
    stored.save(linked.pinned(), dropped)
    context.share_dates()
    return SavedCourse(linked, near_misses(linked, exams.values()))


def _changed(course: Course, changes: CourseChanges) -> Course:
    if changes.parts is not None:
        course = replace(course, parts=_carried_over(course.parts, parse_parts(changes.parts)))
    if changes.credits is not None:
        course = replace(
            course, credits=parse_number(changes.credits.removesuffix("학점").removesuffix("단위"))
        )
        if not FEWEST_CREDITS <= course.credits <= MOST_CREDITS:
            raise UserError(
                "Credits must be between {least} and {most}.", least=FEWEST_CREDITS, most=MOST_CREDITS
            )
    if changes.scale is not None:
        course = replace(course, scale=scale_name(changes.scale))
        grading_named(scale_name(changes.scale))  # refuses what is no scale
    if changes.size is not None:
        course = replace(course, size=checked_size(changes.size))
    return course


def _carried_over(old: tuple[CoursePart, ...], typed: list[CoursePart]) -> tuple[CoursePart, ...]:
    """A part that keeps its name keeps its exam, its marks and, unless another is typed, its maximum."""
    before: dict[CoursePart, CoursePart] = {}
    for form in (search_form, name_key):
        for part in typed:
            same = [one for one in old if form(one.name) == form(part.name) and one not in before.values()]
            if len(same) == 1:
                before.setdefault(part, same[0])
    parts = []
    for number, part in enumerate(typed, start=max((one.number for one in old), default=0) + 1):
        was = before.get(part, replace(part, number=number))
        parts.append(
            replace(part, max_score=part.max_score or was.max_score, exam=was.exam, number=was.number)
        )
    return tuple(parts)


def near_misses(linked: LinkedCourse, exams: Iterable[Exam]) -> list[tuple[CoursePart, Exam]]:
    """Exams that an unlinked part might mean, for the organiser to choose from."""
    subject, taken = name_key(linked.course.name).words, {exam.id for exam in linked.exams}

    def might_be(link: LinkedPart, exam: Exam) -> bool:
        if exam.name is None:
            return link.is_exam
        name, own = name_key(exam.name).words, name_key(link.part.name).words
        return name == own or (subject in name and own in name) or (name == subject and link.is_exam)

    unlinked = [link for link in linked.links if not link.exam and link.part.exam != NO_EXAM]
    free = [exam for exam in exams if exam.id not in taken]
    return [(link.part, exam) for link in unlinked for exam in free if might_be(link, exam)]


def _which_course(_: Words, courses: Sequence[Course]) -> Report:
    choices = tuple(Choice(course.name, again(course=course.id)) for course in courses)
    lines = (_("Pick one, and I'll carry on with what you typed."),)
    return Report(_("Which course?"), lines, menus=(Menu(_("Choose a course"), choices),))


def _confirm_dropping(_: Words, course: Course, parts: tuple[CoursePart, ...]) -> Report:
    names = ", ".join(part.name for part in parts)
    warning = _("These parts go, with any marks that members gave for them: {parts}", parts=names)
    title = _("Remove parts from {course}?", course=course.name)
    return confirm_deletion(_, title, warning, _("Change the parts"), course=course.id)
