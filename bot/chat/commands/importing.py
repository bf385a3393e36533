"""/exam import."""

import asyncio
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from multiprocessing import get_context

import discord

from bot.app import choosing, importing
from bot.app.importing import BadImport
from bot.app.score_lists import LARGEST_FILE, BadList, ScoreList, read_scores
from bot.chat import suggestions
from bot.chat.call import NETWORK_ERRORS, Call
from bot.chat.commands.exams import EXAM
from bot.chat.registry import slash
from bot.present import commands
from bot.present import importing as text
from bot.present.report import Report
from engine.evidence import Paper
from engine.refusal import Refusal


@slash(commands.EXAM_IMPORT, EXAM, exam=suggestions.exams)
async def import_list(
    call: Call,
    file: discord.Attachment | None = None,
    exam: str = "",
    column: str = "",
    *,
    confirmed: bool = False,
) -> Report:
    chosen = await call.use(choosing.choose_among, exam)
    if file is None:
        if confirmed:
            return text.removed(call.words, await call.use(importing.remove_list, chosen.id))
        return text.without_file(call.words, chosen)
    # Each step reads the file afresh, so that nothing in it is held while the organiser decides.
    read = await _read(call, file, chosen.paper, column)
    if confirmed:
        return await call.show(text.imported, await call.use(importing.import_list, chosen.id, read))
    return text.preview(call.words, await call.use(importing.preview, chosen.id, read))


async def _read(call: Call, file: discord.Attachment, paper: Paper, column: str) -> ScoreList:
    """In a process of its own: on a thread, a long file would hold the GIL against everyone's replies."""
    if file.size > LARGEST_FILE:
        raise Refusal(BadList.TOO_LARGE, limit=LARGEST_FILE)
    try:
        data = await file.read()
    except NETWORK_ERRORS as error:
        raise Refusal(BadImport.NOT_FETCHED) from error
    job = partial(read_scores, data, paper.max_score, extra_credit=paper.extra_credit, column=column or None)

    def in_a_process() -> ScoreList:
        try:
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                return process.submit(job).result()
        except BrokenProcessPool as error:
            raise Refusal(BadList.UNREADABLE) from error

    async with call.services.reading_a_file:
        return await asyncio.to_thread(in_a_process)
