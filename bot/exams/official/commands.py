"""/exam import, and its replies."""

import discord

from bot.core.chat.commands import slash
from bot.core.chat.request import Request
from bot.core.names import exam_name
from bot.core.report import Choice, Menu, Report, Section, again, cancel_button, run
from bot.core.words import N_, Words, number
from bot.exams import choosing
from bot.exams.commands import EXAM, WHICH_EXAM
from bot.exams.cuts.charts import standing_chart
from bot.exams.cuts.lines import basis, cuts_section, mean_line
from bot.exams.cuts.service import ExamSummary
from bot.exams.official import service
from bot.exams.official.service import Preview
from bot.exams.official.uploads import read_upload
from bot.score_lists.bands import BandsError
from bot.score_lists.questions import BEGIN_AGAIN, column_choices
from bot.score_lists.results import Reading
from bot.score_lists.views import counting_choices, reading_lines
from storage.records import Exam


@slash(
    "import",
    N_("Import the whole class's official scores"),
    {
        "file": N_("A CSV, text or Excel file. Leave it out to remove a list"),
        **WHICH_EXAM,
        "column": N_("The header or letter of the column with the scores"),
    },
    key="import_list",
    parent=EXAM,
    hidden=("confirmed", "out_of", "skip", "count"),
)
async def import_list(
    request: Request,
    file: discord.Attachment | None = None,
    exam: str = "",
    column: str = "",
    confirmed: bool = False,
    out_of: float = 0.0,
    skip: str = "",
    count: str = "",
) -> Report:
    chosen = await request.use(choosing.choose_among, exam)
    if file is None:
        if confirmed:
            return _removed(request.words, await request.use(service.remove_list, chosen.id))
        return _without_file(request.words, chosen)
    # Each step reads the file afresh, so that nothing in it is held while the organiser decides.
    spec = chosen.spec
    reading = Reading(
        spec.max_score, spec.extra_credit, spec.min_score, column, out_of or None, skip, count, official=True
    )
    try:
        read = await read_upload(request, file, reading)
    except BandsError as bands:
        return _bands(request.words, chosen, str(bands.details["facts"]))
    if confirmed:
        return await request.show(_imported, await request.use(service.import_list, chosen.id, read))
    return _preview(request.words, await request.use(service.preview, chosen.id, read), count)


def _bands(_: Words, exam: Exam, facts: str) -> Report:
    lines = (
        _("The file counts students in bands, so it can't give exact cuts. As facts, they still help:"),
        facts,
    )
    add = Choice(_("Add the bands as facts"), run("fact", fact=facts, exam=exam.id), primary=True)
    return Report(
        _("Bands, not scores"), lines, footer=_(BEGIN_AGAIN), buttons=(add, cancel_button(_("Cancel")))
    )


def _preview(_: Words, found: Preview, counted: str) -> Report:
    exam, count, size = found.exam, len(found.read.scores), found.exam.spec.size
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
    columns, rows = column_choices(_, found.read.others), counting_choices(_, found.read, counted)
    menus = (
        Menu(_("Read another column"), columns, _("Read: ")),
        Menu(_("Count skipped rows after all"), rows),
    )
    return Report(
        _("Import the official list for {exam}?", exam=exam_name(_, exam)),
        lines,
        sections=(Section(_("What members will see"), visible),),
        footer=_(BEGIN_AGAIN),
        menus=menus,
        buttons=(
            Choice(_("Import: this is the whole class"), again(exam=exam.id, confirmed=True), primary=True),
            cancel_button(_("Cancel")),
        ),
    )


def _imported(_: Words, answer: ExamSummary) -> Report:
    summary = answer.summary
    return Report(
        _("{exam} · official list imported", exam=exam_name(_, answer.exam)),
        (mean_line(_, summary), _("To replace or remove it, use `/exam import` again.")),
        standing_chart(_, summary),
        (cuts_section(_, summary),),
        basis(_, summary),
    )


def _without_file(_: Words, exam: Exam) -> Report:
    title = _("{exam} · official list", exam=exam_name(_, exam))
    how = _("Attach the whole class's scores to `/exam import`, as a CSV, text or Excel file.")
    if not exam.has_official_list:
        return Report(title, (how,))
    remove = Choice(_("Remove the list"), again(exam=exam.id, confirmed=True), danger=True)
    return Report(title, (_("A list is imported. Attach another file to replace it."),), buttons=(remove,))


def _removed(_: Words, exam: Exam) -> Report:
    title = _("{exam} · official list removed", exam=exam_name(_, exam))
    return Report(title, (_("The cuts are estimated from members' submissions again."),))
