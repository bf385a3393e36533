"""What the exams' commands share: the /exam group, and the option that names an exam."""

from bot.core.chat.commands import Option, group
from bot.core.chat.request import Request
from bot.core.names import exam_name
from bot.core.words import N_
from bot.exams import choosing


async def suggest_exams(request: Request, typed: str) -> dict[str, str]:
    return {
        exam.id: exam_name(request.words, exam) for exam in await request.use(choosing.suggestions, typed)
    }


EXAM = group("exam", N_("Run exams"), for_organisers=True)
WHICH_EXAM = {"exam": Option(N_("Which exam; leave it out if there is only one"), suggest_exams)}
