"""Replies to the organisers' /course commands."""

from collections.abc import Sequence
from datetime import date

from bot.core.grading import scale_label, scale_menu
from bot.core.linking import LinkedCourse, LinkedPart
from bot.core.names import exam_name, expiry_note, size_text
from bot.core.report import (
    Choice,
    Menu,
    Page,
    Report,
    Section,
    instead,
    page_buttons,
    page_footer,
)
from bot.core.words import Words, bold, bulleted, dotted, number, shortened
from bot.exams.cuts.lines import small_class_note
from bot.semester.courses.service import SavedCourse
from storage.records import NO_EXAM, Course

LONGEST_SCALE = 100


def created(_: Words, made: list[SavedCourse]) -> Report:
    next_step = _("Classmates can now ask `/need`. `/course edit` changes this.")
    courses = [saved.linked for saved in made]
    if len(made) == 1:
        return _course_report(_, _("{course} is set up", course=courses[0].course.name), made[0], next_step)

    def links(saved: SavedCourse) -> str:
        count = len(saved.linked.exams)
        linked = _.plural("{count} exam linked", "{count} exams linked", count) if count else ""
        return dotted([saved.linked.course.name, linked, _("pick its exam below") if saved.unclear else ""])

    parts = ", ".join(f"{part.name} {number(part.weight)}%" for part in courses[0].course.parts)
    settings = {_settings(_, linked) for linked in courses}
    return Report(
        _("{count} courses are set up", count=len(made)),
        (parts, settings.pop() if len(settings) == 1 else "", next_step),
        sections=(Section(_("Courses"), bulleted(map(links, made))),),
        menus=(_details(_, courses), *_scale_menu(_, courses)),
    )


def edited(_: Words, saved: SavedCourse) -> Report:
    return _course_report(_, _("{course} · settings", course=saved.linked.course.name), saved)


def overview(_: Words, page: Page[LinkedCourse], expiring: dict[str, date]) -> Report:
    if not page.items:
        return Report(_("Courses"), (_("There are no courses yet. `/course create` adds one."),))

    def parts(linked: LinkedCourse) -> str:
        return ", ".join(
            f"{ln.part.name} {number(ln.part.weight)}%{' ✓' if ln.exam else ''}" for ln in linked.links
        )

    sections = tuple(
        Section(one.course.name, (parts(one), _settings(_, one), expiry_note(_, expiring.get(one.course.id))))
        for one in page.items
    )
    return Report(
        _("Courses"),
        sections=sections,
        footer=dotted([page_footer(_, page), _("✓ has an exam in the bot")]),
        menus=(_details(_, page.items),),
        buttons=page_buttons(_, page),
    )


def deleted(_: Words, course: Course) -> Report:
    return Report(_("{course} and its marks are deleted", course=course.name))


def _scale_menu(_: Words, courses: Sequence[LinkedCourse]) -> list[Menu]:
    if all(one.has_own_scale for one in courses):
        return []
    which = courses[0].course.id
    return [scale_menu(_, courses[0].scale, lambda scale: instead("course_scale", course=which, scale=scale))]


def _details(_: Words, courses: Sequence[LinkedCourse]) -> Menu:
    choices = (Choice(one.course.name, instead("edit_course", course=one.course.id)) for one in courses)
    return Menu(_("See a course's parts"), tuple(choices))


def _course_report(_: Words, title: str, saved: SavedCourse, next_step: str = "") -> Report:
    linked, course = saved.linked, saved.linked.course
    choices = tuple(
        Choice(
            f"{part.name} = {exam_name(_, exam)}",
            instead("link_part", part=part.name, exam=exam.id, course=course.id),
        )
        for part, exam in saved.unclear
    )
    awaited = [
        link.part for link in linked.links if link.is_exam and not link.exam and link.part.exam != NO_EXAM
    ]
    if choices:
        hint = _("I'm not sure which exam is meant. Pick it below, or use `/course link`.")
    elif awaited:
        name = f"{course.name} {awaited[-1].name}"
        hint = _("An exam made later joins by its name, such as “{name}”, or with `/course link`.", name=name)
    else:
        hint = ""
    differ = len({exam.scale for exam in linked.exams}) > 1 and not course.scale
    lines = (
        *bulleted(_part_line(_, link) for link in linked.links),
        _settings(_, linked),
        small_class_note(_, linked.grading.scale, linked.size),
        _("Its exams have different scales. Give the course's own with `/course edit`.") if differ else "",
        hint,
        next_step,
    )
    return Report(
        title, lines, menus=(Menu(_("Link an exam"), choices, _("Link: ")), *_scale_menu(_, [linked]))
    )


def _part_line(_: Words, link: LinkedPart) -> str:
    if link.exam:
        source = _("scores from {exam}", exam=exam_name(_, link.exam))
    else:
        source = (
            _("an exam with no poll yet") if link.is_exam else _("coursework, members give their own mark")
        )
    maximum = _("out of {maximum}", maximum=link.known_max) if link.known_max else ""
    return dotted([f"{bold(link.part.name)} {number(link.part.weight)}%", maximum, source])


def _settings(_: Words, linked: LinkedCourse) -> str:
    credits, size = linked.course.credits, linked.size
    return dotted([
        _.plural("{credits} credit", "{credits} credits", 1 if credits == 1 else 2, credits=credits),
        shortened(scale_label(_, linked.scale), LONGEST_SCALE),
        size_text(_, size),
    ])  # fmt: skip
