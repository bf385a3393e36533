"""Replies to /exam import."""

from bot.app.importing import Preview
from bot.app.viewing import Answer
from bot.present.charts.standing import standing_chart
from bot.present.names import exam_name
from bot.present.outlook import basis, cuts_section, mean_line
from bot.present.report import Choice, Report, Section, again, cancel_button
from bot.present.score_lists import reading_lines
from bot.present.words import Words, number
from storage.records import Exam


def preview(_: Words, found: Preview) -> Report:
    exam, count, size = found.exam, len(found.read.scores), found.exam.paper.size
    lines = (
        _("**{count} scores, mean {mean}.** Nothing is saved yet.", count=count, mean=number(found.mean, 2)),
        *reading_lines(_, found.read),
        _("The class size is set to {size}. Is this everyone?", size=size)
        if size not in (None, count)
        else "",
        _("It will replace the list imported earlier.") if exam.has_official_list else "",
    )
    visible = (
        _("Everyone: the exact cuts, the mean and a smoothed curve. Each cut is somebody's score."),
        _("Whoever submits: the exact rank of their own score."),
        _("**With so few students, the cuts show most of the scores**, though not whose they are.")
        if found.reveals_most
        else "",
        _("Names and ids are not kept, and the list itself is never shown."),
    )
    return Report(
        _("Import the official list for {exam}?", exam=exam_name(_, exam)),
        lines,
        sections=(Section(_("What members will see"), visible),),
        buttons=(
            Choice(_("Import: this is the whole class"), again(exam=exam.id, confirmed=True), primary=True),
            cancel_button(_("Cancel")),
        ),
    )


def imported(_: Words, answer: Answer) -> Report:
    outlook = answer.outlook
    return Report(
        _("{exam} · official list imported", exam=exam_name(_, answer.exam)),
        (mean_line(_, outlook), _("To replace or remove it, use `/exam import` again.")),
        standing_chart(_, outlook),
        (cuts_section(_, outlook),),
        basis(_, outlook),
    )


def without_file(_: Words, exam: Exam) -> Report:
    title = _("{exam} · official list", exam=exam_name(_, exam))
    how = _("Attach the whole class's scores to `/exam import`, as a CSV, text or Excel file.")
    if not exam.has_official_list:
        return Report(title, (how,))
    remove = Choice(_("Remove the list"), again(exam=exam.id, confirmed=True), danger=True)
    return Report(title, (_("A list is imported. Attach another file to replace it."),), buttons=(remove,))


def removed(_: Words, exam: Exam) -> Report:
    title = _("{exam} · official list removed", exam=exam_name(_, exam))
    return Report(title, (_("The cuts are estimated from members' submissions again."),))
