"""/submit"""

from bot.core.chat.buttons import button
from bot.core.chat.commands import slash
from bot.core.chat.logs import log_failure
from bot.core.chat.request import Request
from bot.core.report import Report
from bot.core.words import N_
from bot.exams.commands import WHICH_EXAM
from bot.exams.cuts.service import standing, standing_to_come
from bot.exams.cuts.views import own_standing
from bot.exams.submit import service, views
from bot.exams.submit.entries import split_lines
from engine.errors import UserError


@slash(
    "submit",
    N_("Give your score in private and see where you stand"),
    {
        "score": N_("Your score: 82, 41/50 or 100-12.5. Or several: Maths 58, English 91"),
        **WHICH_EXAM,
        "rank": N_("Your report card's rank: 52, 52(2) or 52(2)/227"),
    },
    key="submit",
    hidden=("zero", "correction", "out_of"),
    forms={"score": views.score_form, "out_of": views.maximum_form},
)
async def submit(
    request: Request,
    score: str,
    exam: str = "",
    rank: str = "",
    zero: bool = False,
    correction: bool = False,
    out_of: str = "",
) -> Report:
    if len(lines := split_lines(score)) > 1:
        if exam or rank:
            raise UserError("With several subjects, leave `exam` and `rank` empty. Nothing was saved.")
        return await request.show(views.several_saved, await request.use(service.submit_several, lines))
    receipt = await request.use_in_bulk(
        service.submit, score, exam, rank, zero=zero, correction=correction, out_of=out_of
    )
    try:
        # A second turn in the queue: a burst's scores are all stored first, and then share one fit.
        answer = await request.use_in_bulk(standing_to_come, receipt.exam.id)
        return await request.show_in_bulk(views.saved_once_known, receipt, answer)
    except Exception as error:
        log_failure("Estimating", error)
        return views.saved_without_estimate(request.words, receipt)


@button("last_grade", "exam", "grade")
async def last_grade(request: Request, exam: str, grade: str) -> Report:
    await request.use(service.give_last_grade, exam, grade)
    return await request.show(views.last_grade_saved, grade, await request.use(standing, exam))


@button("add_rank", "exam", "rank", forms={"rank": views.rank_form})
async def add_rank(request: Request, exam: str, rank: str) -> Report:
    await request.use(service.add_rank, exam, rank)
    return await request.show(own_standing, await request.use(standing, exam))


@button("submit_week", "week", "scores", forms={"scores": views.week_form})
async def submit_week(request: Request, week: str, scores: str) -> Report:
    return await request.show(
        views.several_saved, await request.use(service.submit_several, split_lines(scores))
    )
