"""/me and /gradecut, which span both exams and courses."""

from bot.card import service, views
from bot.core.chat.commands import Option, slash
from bot.core.chat.request import Request
from bot.core.report import Report
from bot.core.words import N_
from bot.exams.commands import WHICH_EXAM
from bot.exams.cuts import service as cuts
from bot.exams.cuts import views as cut_views
from bot.semester.courses.commands import WHICH_COURSE
from bot.semester.totals.commands import course_cuts


@slash("me", N_("All your exams on one card"), key="me", hidden=("page",))
async def me(request: Request, page: int = 1) -> Report:
    return await request.show(views.card_report, await request.use(service.card, page))


@slash(
    "gradecut",
    N_("See the estimated grade cuts"),
    {
        **WHICH_EXAM,
        "score": N_("A what-if score; it isn't saved"),
        "course": Option(N_("A course, for the cuts of its semester total"), WHICH_COURSE["course"].suggest),
    },
    key="gradecut",
)
async def gradecut(request: Request, exam: str = "", score: str = "", course: str = "") -> Report:
    if course:
        return await course_cuts(request, course, score)
    return await request.show(cut_views.cuts, await request.use(cuts.cuts, exam, score))
