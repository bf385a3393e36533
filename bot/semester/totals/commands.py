"""/course board, and the buttons for a semester's cuts and for a report card."""

from functools import partial
from typing import Literal

from bot.core.boards import BOARD_KINDS, BoardKind
from bot.core.chat import boards
from bot.core.chat.buttons import button
from bot.core.chat.commands import slash
from bot.core.chat.request import Request
from bot.core.report import Report
from bot.core.words import N_
from bot.exams.board.views import posted
from bot.semester.courses.commands import COURSE, WHICH_COURSE
from bot.semester.courses.service import choose
from bot.semester.totals import service, views

BOARD_KINDS["course"] = BoardKind(
    service.course_source, lambda server, course: partial(views.board, found=service.cuts_of(server, course))
)


@slash(
    "board",
    N_("Post the live cuts of a course's semester total here"),
    WHICH_COURSE | boards.LANGUAGE,
    key="course_board",
    parent=COURSE,
)
async def board(request: Request, course: str = "", language: Literal["en", "ko"] | None = None) -> Report:
    chosen = (await request.use(choose, course)).course
    await boards.post(request, f"course {chosen.id}", language)
    return posted(request.words, [chosen.name])


@button("course_cuts", "course")
async def course_cuts(request: Request, course: str, score: str = "") -> Report:
    return views.cuts(request.words, await request.use(service.course_cuts, course, score))


@button("report_card", "course", "score", "mean", "grade", "takers", forms={"score": views.report_card_form})
async def report_card(request: Request, course: str, **typed: str) -> Report:
    return views.report_card_saved(
        request.words, *await request.use(service.save_report_card, course, **typed)
    )
