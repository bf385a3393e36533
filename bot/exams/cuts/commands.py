"""The buttons under an answer."""

from bot.core.chat.buttons import button
from bot.core.chat.request import Request
from bot.core.report import Report
from bot.exams.cuts import service, views


@button("standing", "exam", "figures", forms={"figures": views.figures_form})
async def standing(request: Request, exam: str, figures: str = "") -> Report:
    return await request.show(views.own_standing, await request.use(service.standing, exam, figures))


@button("maths", "exam", "own", "score", "figures", "scale")
async def maths(
    request: Request, exam: str, own: bool = False, score: str = "", figures: str = "", scale: str = ""
) -> Report:
    answer = (
        request.use(service.standing, exam, figures, scale) if own else request.use(service.cuts, exam, score)
    )
    return await request.show(views.maths, await answer)


@button("seats", "exam")
async def seats(request: Request, exam: str) -> Report:
    return views.seats(request.words, await request.use(service.cuts, exam))


@button("trend", "exam")
async def trend(request: Request, exam: str) -> Report:
    return await request.show(views.trend, await request.use(service.trend, exam))
