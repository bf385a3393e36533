"""/need"""

from typing import Literal

from bot.core.chat.buttons import button
from bot.core.chat.commands import Option, slash
from bot.core.chat.request import Request
from bot.core.names import capital_grade_name
from bot.core.report import Report
from bot.core.words import N_
from bot.semester.courses.commands import WHICH_COURSE, courses_so_far
from bot.semester.need import service, views
from bot.semester.need.service import NeedOptions


async def _suggest_grades(request: Request, typed: str) -> dict[str, str]:
    labels = (label for one in await courses_so_far(request) for label in one.grading.scale.labels)
    names = {label: capital_grade_name(request.words, label) for label in labels}
    return {label: name for label, name in names.items() if typed.casefold() in name.casefold()}


@slash(
    "need",
    N_("See what you need on the final for a semester grade"),
    {
        **WHICH_COURSE,
        "grade": Option(
            N_("The grade you are after. Leave it out to see every grade within reach"), _suggest_grades
        ),
        "marks": N_("Your marks for parts with no poll, saved for you alone: Essay 18/20, Quiz 9/10"),
        "score": N_("A what-if score for what remains; it isn't saved"),
        "difficulty": N_("How hard you expect the exams to come to be"),
        "means": N_("Class means that you know or expect, for parts with no poll: Final 55, Essay 17/20"),
    },
    key="need",
)
async def need(
    request: Request,
    course: str = "",
    grade: str = "",
    marks: str = "",
    score: str = "",
    difficulty: Literal["harder", "similar", "easier"] = "similar",
    means: str = "",
) -> Report:
    options = NeedOptions(course, grade, marks, score, difficulty, means)
    return await request.show(views.need, await request.use(service.plan_for, options))


@button("unmark", "course")
async def delete_marks(request: Request, course: str) -> Report:
    request.forget_buttons()
    return views.marks_deleted(request.words, await request.use(service.delete_marks, course))
