"""Replies to the organisers' /exam commands."""

from collections import defaultdict

from bot.core.grading import scale_menu
from bot.core.names import exam_name, expiry_note
from bot.core.report import (
    Choice,
    Menu,
    Page,
    Report,
    Section,
    page_buttons,
    page_footer,
    run,
)
from bot.core.settings import settings_line
from bot.core.words import N_, Words, bold, dotted
from bot.exams.setup.service import EditedExam, ListedExam
from storage.records import Exam

CONFIRMING = N_("Anyone who has already submitted is asked to confirm their score when they next look.")


def created(_: Words, exams: list[Exam]) -> Report:
    first, names = exams[0], ", ".join(exam_name(_, exam) for exam in exams)
    alike = defaultdict(list)
    for exam in exams:
        alike[settings_line(_, exam)].append(exam_name(_, exam))
    lines = (
        *(
            f"{bold(', '.join(group))}\n{shared}" if len(exams) > 1 else shared
            for shared, group in alike.items()
        ),
        _("Classmates can now `/submit` their scores in private."),
        ""
        if all(exam.spec.size for exam in exams)
        else _("For ranks and seats, give the class size with `/exam edit`."),
        _("When the mean is announced, add it with `/exam fact`."),
    )
    title = (
        _("{count} exams are open", count=len(exams)) if len(exams) > 1 else _("{exam} is open", exam=names)
    )
    board = run("board", exam=first.id if len(exams) == 1 else "")
    menus = tuple(_scale_menu(_, exam) for exam in exams if exam.scale_assumed)[:1]
    return Report(
        title, lines, menus=menus, buttons=(Choice(_("Post a live board here"), board, primary=True),)
    )


def _scale_menu(_: Words, exam: Exam) -> Menu:
    """Signed as an organiser's, since a role that was handed the commands may lack Manage Server."""
    return scale_menu(
        _, exam.scale, lambda scale: run("choose_scale", exam=exam.id, scale=scale, organiser=True)
    )


def remarked(_: Words, exam: Exam) -> Report:
    title = _("{exam} · round {number} of marking", exam=exam_name(_, exam), number=exam.marking_round)
    return Report(title, (settings_line(_, exam), _(CONFIRMING)))


def edited(_: Words, edit: EditedExam) -> Report:
    title = _("{exam} · settings", exam=exam_name(_, edit.exam))
    return Report(title, (settings_line(_, edit.exam), _(CONFIRMING) if edit.on_hold else ""))


def overview(_: Words, page: Page[ListedExam]) -> Report:
    if not page.items:
        return Report(
            _("Exams"), (_("There are no exams yet. `/exam create` takes one name or a list of them."),)
        )
    sections = tuple(
        Section(
            exam_name(_, listed.exam),
            (_state(_, listed), settings_line(_, listed.exam), expiry_note(_, listed.expires)),
        )
        for listed in page.items
    )
    footer = dotted([page_footer(_, page), _("The newest few scores may be waiting.")])
    return Report(_("Exams"), sections=sections, footer=footer, buttons=page_buttons(_, page))


def _state(_: Words, listed: ListedExam) -> str:
    exam, count = listed.exam, listed.count
    return dotted([
        _("**Closed**") if exam.closed else _("**Open**"),
        _("its file can't be read") if count is None else _.plural("{count} score", "{count} scores", count),
        _.plural("{count} announced fact", "{count} announced facts", len(exam.facts)) if exam.facts else "",
        _("official list") if exam.has_official_list else "",
        _("live board") if exam.board else "",
        _("run by a member") if exam.opener else "",
    ])  # fmt: skip


def closed_or_reopened(_: Words, exam: Exam) -> Report:
    name = exam_name(_, exam)
    if not exam.closed:
        return Report(_("{exam} is open again", exam=name))
    return Report(
        _("{exam} is closed", exam=name),
        (_("It takes no more scores. Everyone can still see the cuts and withdraw their own score."),),
        buttons=(Choice(_("Reopen"), run("reopen", exam=exam.id)),),
    )


def deleted(_: Words, exam: Exam) -> Report:
    return Report(_("{exam} and its scores are deleted", exam=exam_name(_, exam)))
