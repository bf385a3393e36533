"""/need"""

from typing import Literal

from bot.core.chat.buttons import button
from bot.core.chat.commands import Option, slash, suggest_scales
from bot.core.chat.request import Request
from bot.core.grading import scale_form, scale_name
from bot.core.linking import grading_named
from bot.core.names import capital_grade_name
from bot.core.report import Report
from bot.core.words import N_
from bot.semester.courses.commands import WHICH_COURSE, courses_so_far
from bot.semester.need import controls, own_numbers, service, views
from bot.semester.need.plan import NeedOptions


async def _suggest_grades(request: Request, typed: str) -> dict[str, str]:
    given = request.interaction.namespace
    courses = [] if given.parts or given.scale else await courses_so_far(request)
    scale = scale_name(given.scale or own_numbers.usual_scales(request.words.language)[0])
    gradings = [one.grading for one in courses] or [grading_named(scale)]
    labels = (label for grading in gradings for label in grading.scale.labels)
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
        "marks": N_("Your marks: Essay 18/20, Quiz 9/10. In a server's course they are saved, for you alone"),
        "score": N_("A what-if score for what remains; it isn't saved"),
        "difficulty": N_("How hard you expect the exams to come to be"),
        "means": N_("Class means that you know or expect, for parts with no poll: Final 55, Essay 17/20"),
        "parts": N_("Your own course, with any marks: Midterm 30%: 82, Homework 20%: 95%, Final 50%"),
        "scale": Option(N_("How the course is graded. Pick one or type your own"), suggest_scales),
        "size": N_("How many take the course, on a curve"),
    },
    key="need",
    hidden=("mean_of", "earlier"),
    forms={
        "parts": controls.parts_form,
        "marks": controls.marks_form,
        "means": controls.means_form,
        "scale": scale_form,
    },
)
async def need(
    request: Request,
    course: str = "",
    grade: str = "",
    marks: str = "",
    score: str = "",
    difficulty: Literal["harder", "similar", "easier"] = "similar",
    means: str = "",
    parts: str = "",
    scale: str = "",
    size: int | None = None,
    mean_of: str = "",
    earlier: tuple[tuple[str, str], ...] = (),
) -> Report:
    options = NeedOptions(
        course, grade, marks, score, difficulty, means, parts, scale, size, mean_of, earlier
    )
    if parts.strip():
        return await request.show(views.own_need, options)
    if request.has_server and (planned := await request.use(service.plan_for, options)):
        return await request.show(views.need, planned, options)
    return views.no_course(request.words, options, in_server=request.has_server)


@button("unmark", "course")
async def delete_marks(request: Request, course: str) -> Report:
    request.forget_buttons()
    return views.marks_deleted(request.words, await request.use(service.delete_marks, course))
