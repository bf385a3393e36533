"""Replies to the organisers' /course commands."""

from collections.abc import Sequence
from datetime import date

from bot.app.paging import Page
from bot.app.semester.courses import Dropping, Understood
from bot.app.semester.linking import Link, Linked
from bot.present.names import exam_name, expiry_note, scale_name
from bot.present.refusals import MOST_CHOICES
from bot.present.report import (
    Choice,
    Menu,
    Report,
    Section,
    again,
    cancel_button,
    instead,
    page_buttons,
    page_footer,
)
from bot.present.semester.summary import shortened
from bot.present.words import Words, bold, bulleted, dotted, number
from storage.courses import NO_EXAM, Course

LONGEST_SCALE = 100


def created(_: Words, understood: Understood) -> Report:
    title = _("{course} is set up", course=understood.linked.course.name)
    return _understood(
        _, title, understood, _("Classmates can now ask `/need`. `/course edit` changes this.")
    )


def edited(_: Words, understood: Understood) -> Report:
    return _understood(_, _("{course} · settings", course=understood.linked.course.name), understood)


def overview(_: Words, page: Page[Linked], expiring: dict[str, date]) -> Report:
    if not page.items:
        return Report(_("Courses"), (_("There are no courses yet. `/course create` adds one."),))

    def parts(linked: Linked) -> str:
        return ", ".join(
            f"{ln.part.name} {number(ln.part.weight)}%{' ✓' if ln.exam else ''}" for ln in linked.links
        )

    sections = tuple(
        Section(one.course.name, (parts(one), _settings(_, one), expiry_note(_, expiring.get(one.course.id))))
        for one in page.items
    )
    details = tuple(
        Choice(one.course.name, instead("edit_course", course=one.course.id)) for one in page.items
    )
    return Report(
        _("Courses"),
        sections=sections,
        footer=dotted([page_footer(_, page), _("✓ has an exam in the bot")]),
        menu=Menu(_("See a course's parts"), details),
        buttons=page_buttons(_, page),
    )


def which_course(_: Words, courses: Sequence[Course]) -> Report:
    choices = tuple(Choice(course.name, again(course=course.id)) for course in courses)
    lines = (_("Pick one, and I'll carry on with what you typed."),)
    return Report(_("Which course?"), lines, menu=Menu(_("Choose a course"), choices))


def confirm_dropping(_: Words, asked: Dropping) -> Report:
    parts = ", ".join(part.name for part in asked.parts)
    return Report(
        _("Remove parts from {course}?", course=asked.course.name),
        (_("These parts go, with any marks that members gave for them: {parts}", parts=parts),),
        buttons=(
            Choice(_("Change the parts"), again(course=asked.course.id, confirmed=True), danger=True),
            cancel_button(_("Keep it")),
        ),
    )


def confirm_deletion(_: Words, course: Course) -> Report:
    return Report(
        _("Delete {course}?", course=course.name),
        (_("The marks given for it are deleted too, for good. Its exams and their scores stay."),),
        buttons=(
            Choice(_("Delete it"), again(course=course.id, confirmed=True), danger=True),
            cancel_button(_("Keep it")),
        ),
    )


def deleted(_: Words, course: Course) -> Report:
    return Report(_("{course} and its marks are deleted", course=course.name))


def _understood(_: Words, title: str, understood: Understood, next_step: str = "") -> Report:
    linked, course = understood.linked, understood.linked.course
    choices = tuple(
        Choice(
            f"{part.name} = {exam_name(_, exam)}",
            instead("link_part", part=part.name, exam=exam.id, course=course.id),
        )
        for part, exam in understood.unclear[:MOST_CHOICES]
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
        _("Its exams have different scales. Give the course's own with `/course edit`.") if differ else "",
        hint,
        next_step,
    )
    return Report(title, lines, menu=Menu(_("Link an exam"), choices))


def _part_line(_: Words, link: Link) -> str:
    if link.exam:
        source = _("scores from {exam}", exam=exam_name(_, link.exam))
    else:
        source = (
            _("an exam with no poll yet") if link.is_exam else _("coursework, members give their own mark")
        )
    maximum = _("out of {maximum}", maximum=link.known_max) if link.known_max else ""
    return dotted([f"{bold(link.part.name)} {number(link.part.weight)}%", maximum, source])


def _settings(_: Words, linked: Linked) -> str:
    credits, size = linked.course.credits, linked.size
    return dotted([
        _.plural("{credits} credit", "{credits} credits", 1 if credits == 1 else 2, credits=credits),
        shortened(scale_name(_, linked.scale), LONGEST_SCALE),
        _.plural("{count} student", "{count} students", size) if size else _("class size unknown"),
    ])  # fmt: skip
