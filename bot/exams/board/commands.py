"""/exam board"""

from functools import partial
from typing import Literal

from bot.core.boards import BOARD_KINDS, BoardKind
from bot.core.chat import boards
from bot.core.chat.commands import slash
from bot.core.chat.request import Request
from bot.core.names import exam_name
from bot.core.report import Report
from bot.core.words import N_
from bot.exams.board import service, views
from bot.exams.commands import EXAM, WHICH_EXAM

BOARD_KINDS["exam"] = BoardKind(
    service.exam_source, lambda server, exam: partial(views.board, view=service.exam_view(server, exam))
)
BOARD_KINDS["week"] = BoardKind(
    service.week_source,
    lambda server, week: partial(views.week_board, week=week, subjects=service.week_view(server, week)),
)


@slash(
    "board",
    N_("Post live cuts here, with a button for entering scores"),
    WHICH_EXAM | boards.LANGUAGE,
    key="board",
    parent=EXAM,
)
async def board(request: Request, exam: str = "", language: Literal["en", "ko"] | None = None) -> Report:
    key, exams = await request.use(service.what_to_show, exam)
    await boards.post(request, key, language)
    return views.posted(request.words, [exam_name(request.words, one) for one in exams])
