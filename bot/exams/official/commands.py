"""/exam import, and its replies."""

import asyncio
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from multiprocessing import get_context

import discord

from bot.core.chat.client import NETWORK_ERRORS
from bot.core.chat.commands import slash
from bot.core.chat.request import Request
from bot.core.names import exam_name
from bot.core.report import Choice, Report, Section, again, cancel_button
from bot.core.words import N_, Words, number
from bot.exams import choosing
from bot.exams.commands import EXAM, WHICH_EXAM
from bot.exams.cuts.charts import standing_chart
from bot.exams.cuts.lines import basis, cuts_section, mean_line
from bot.exams.cuts.service import ExamSummary
from bot.exams.official import service
from bot.exams.official.service import Preview
from bot.score_lists.results import LARGEST_FILE, TOO_LARGE, UNREADABLE, ScoreList
from bot.score_lists.service import read_scores
from bot.score_lists.views import reading_lines
from engine.errors import UserError
from engine.evidence import ExamSpec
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
    hidden=("confirmed",),
)
async def import_list(
    request: Request,
    file: discord.Attachment | None = None,
    exam: str = "",
    column: str = "",
    confirmed: bool = False,
) -> Report:
    chosen = await request.use(choosing.choose_among, exam)
    if file is None:
        if confirmed:
            return _removed(request.words, await request.use(service.remove_list, chosen.id))
        return _without_file(request.words, chosen)
    # Each step reads the file afresh, so that nothing in it is held while the organiser decides.
    read = await _read(request, file, chosen.spec, column)
    if confirmed:
        return await request.show(_imported, await request.use(service.import_list, chosen.id, read))
    return _preview(request.words, await request.use(service.preview, chosen.id, read))


async def _read(request: Request, file: discord.Attachment, spec: ExamSpec, column: str) -> ScoreList:
    """In a process of its own: on a thread, a long file would hold the GIL against everyone's replies."""
    if file.size > LARGEST_FILE:
        raise UserError(TOO_LARGE, limit=LARGEST_FILE)
    try:
        data = await file.read()
    except NETWORK_ERRORS as error:
        raise UserError("I couldn't fetch the file from Discord. Please attach it again.") from error
    job = partial(
        read_scores,
        data,
        spec.max_score,
        extra_credit=spec.extra_credit,
        min_score=spec.min_score,
        column=column or None,
    )

    def in_a_process() -> ScoreList:
        try:
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                return process.submit(job).result()
        except BrokenProcessPool as error:
            raise UserError(UNREADABLE) from error

    async with request.client.reading_a_file:
        return await asyncio.to_thread(in_a_process)


def _preview(_: Words, found: Preview) -> Report:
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
    return Report(
        _("Import the official list for {exam}?", exam=exam_name(_, exam)),
        lines,
        sections=(Section(_("What members will see"), visible),),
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
