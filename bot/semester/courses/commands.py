"""/course, for organisers."""

from typing import Any

from bot.core.chat.buttons import button
from bot.core.chat.commands import Option, group, slash, suggest_scales
from bot.core.chat.request import Request
from bot.core.grading import scale_form
from bot.core.linking import LinkedCourse
from bot.core.report import Report
from bot.core.words import N_
from bot.exams.commands import suggest_exams
from bot.semester.courses import service, views
from bot.semester.courses.service import CourseChanges


async def courses_so_far(request: Request) -> list[LinkedCourse]:
    """Those that the `course` option may mean, while another option is being filled in."""
    return await _courses_like(request, request.interaction.namespace.course or "")


async def _courses_like(request: Request, typed: str) -> list[LinkedCourse]:
    return await request.use(service.suggestions, typed) if request.has_server else []


async def _suggest_courses(request: Request, typed: str) -> dict[str, str]:
    return {one.course.id: one.course.name for one in await _courses_like(request, typed)}


async def _suggest_parts(request: Request, typed: str) -> dict[str, str]:
    names = (part.name for one in await courses_so_far(request) for part in one.course.parts)
    return {name: name for name in names if typed.casefold() in name.casefold()}


COURSE = group("course", N_("Set up a semester's courses"), for_organisers=True)
WHICH_COURSE = {"course": Option(N_("Which course; leave it out if there is only one"), _suggest_courses)}
_SETTINGS = {
    "parts": Option(
        N_("Each part and its weight: Midterm 30, Final 40, Essay /20 30% (/20 is its maximum)"), kind=str
    ),
    "credits": Option(N_("How much it counts in the average grade (1 unless you say)"), kind=str),
    "scale": Option(
        N_("Pick one or type your own. Unless you say, it is that of the course's exams"), suggest_scales, str
    ),
    "size": Option(N_("How many take the course. Unless you say, as many as take its exams"), kind=int),
}


@slash(
    "create",
    N_("Add a course with its parts and weights"),
    {"name": N_("The course's name, or several with the same parts: Maths, English"), **_SETTINGS},
    key="create_course",
    parent=COURSE,
)
async def create(request: Request, name: str, parts: str, **settings: Any) -> Report:
    return views.created(
        request.words, await request.use(service.create, name, CourseChanges(parts, **settings))
    )


@slash(
    "edit",
    N_("Change a course's settings"),
    {**WHICH_COURSE, "name": N_("A new name"), **_SETTINGS},
    key="edit_course",
    parent=COURSE,
    hidden=("confirmed",),
)
async def edit(
    request: Request, course: str = "", name: str | None = None, confirmed: bool = False, **settings: Any
) -> Report:
    saved = await request.use(service.edit, course, name, CourseChanges(**settings), confirmed=confirmed)
    return views.edited(request.words, saved)


@button("course_scale", "course", "scale", forms={"scale": scale_form})
async def choose_scale(request: Request, course: str, scale: str) -> Report:
    return views.edited(request.words, await request.use(service.choose_scale, course, scale))


@slash(
    "link",
    N_("Say which exam in the bot is a part of a course"),
    {
        "part": Option(N_("The part's name"), _suggest_parts),
        "exam": Option(N_("Its exam. Leave it out if the part has none"), suggest_exams),
        **WHICH_COURSE,
    },
    key="link_part",
    parent=COURSE,
)
async def link(request: Request, part: str, exam: str = "", course: str = "") -> Report:
    return views.edited(request.words, await request.use(service.link, course, part, exam))


@slash("list", N_("List this server's courses"), key="list_courses", parent=COURSE, hidden=("page",))
async def list_courses(request: Request, page: int = 1) -> Report:
    return views.overview(request.words, *await request.use(service.overview, page))


@slash(
    "delete",
    N_("Delete a course and the marks given for it"),
    WHICH_COURSE,
    key="delete_course",
    parent=COURSE,
    hidden=("confirmed",),
)
async def delete(request: Request, course: str = "", confirmed: bool = False) -> Report:
    return views.deleted(request.words, await request.use(service.delete, course, confirmed=confirmed))
