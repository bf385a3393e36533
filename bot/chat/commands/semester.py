"""/course, for organisers, and /need, for everyone."""

from functools import wraps
from typing import Any, Literal

from discord.app_commands import Choice

from bot.app.semester import courses, planning
from bot.app.semester.courses import BadCourse, Changes, Dropping
from bot.app.semester.linking import Linked
from bot.chat import suggestions
from bot.chat.call import Call, Handler
from bot.chat.registry import group, pressable, slash
from bot.chat.services import Interaction
from bot.present.names import capital_grade_name
from bot.present.report import Report
from bot.present.semester import commands
from bot.present.semester import courses as text
from bot.present.semester import need as need_text
from bot.present.words import Words
from engine.refusal import Refusal

COURSE = group(commands.COURSE, for_organisers=True)


def asks_which_course(handler: Handler) -> Handler:
    """Where several courses may be meant, offers a menu that repeats the command."""

    @wraps(handler)
    async def asking(call: Call, **options: Any) -> Report:
        try:
            return await handler(call, **options)
        except Refusal as refusal:
            if (
                isinstance(candidates := refusal.details.get("courses"), tuple)
                and refusal.cause is BadCourse.WHICH_COURSE
            ):
                return text.which_course(call.words, candidates)
            raise

    return asking


async def _found(interaction: Interaction, typed: str) -> list[Linked]:
    try:
        return await Call(interaction, "", {}).use(courses.suggestions, typed)
    except Refusal:
        return []  # the command itself will say what is wrong


async def _chosen(interaction: Interaction) -> list[Linked]:
    """Those that the `course` option may mean, as it is filled in so far."""
    return await _found(interaction, interaction.namespace.course or "")


def _offered(names: dict[str, str], typed: str) -> list[Choice[str]]:
    found = [
        Choice(name=name, value=value) for value, name in names.items() if typed.casefold() in name.casefold()
    ]
    return found[: suggestions.MOST]


async def _courses(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return [Choice(name=one.course.name, value=one.course.id) for one in await _found(interaction, typed)]


async def _grades(interaction: Interaction, typed: str) -> list[Choice[str]]:
    words = Words(interaction.locale.value)
    labels = (label for one in await _chosen(interaction) for label in one.grading.scale.labels)
    return _offered({label: capital_grade_name(words, label) for label in labels}, typed)


async def _parts(interaction: Interaction, typed: str) -> list[Choice[str]]:
    names = (part.name for one in await _chosen(interaction) for part in one.course.parts)
    return _offered({name: name for name in names}, typed)


@slash(commands.NEED, course=_courses, grade=_grades)
@asks_which_course
async def need(
    call: Call,
    course: str = "",
    grade: str = "",
    marks: str = "",
    score: str = "",
    difficulty: Literal["harder", "similar", "easier"] = "similar",
    means: str = "",
) -> Report:
    question = planning.Question(course, grade, marks, score, difficulty, means)
    return await call.show(need_text.need, await call.use(planning.need, question))


@pressable
async def unmark(call: Call, course: str) -> Report:
    call.forget_buttons()
    return need_text.marks_deleted(call.words, await call.use(planning.delete_marks, course))


@slash(commands.COURSE_CREATE, COURSE, scale=suggestions.scales)
async def create_course(
    call: Call,
    name: str,
    parts: str,
    credits: str | None = None,
    scale: str | None = None,
    size: int | None = None,
) -> Report:
    return text.created(
        call.words, await call.use(courses.create, name, Changes(parts, credits, scale, size))
    )


@slash(commands.COURSE_EDIT, COURSE, course=_courses, scale=suggestions.scales)
@asks_which_course
async def edit_course(
    call: Call,
    course: str = "",
    name: str | None = None,
    parts: str | None = None,
    credits: str | None = None,
    scale: str | None = None,
    size: int | None = None,
    *,
    confirmed: bool = False,
) -> Report:
    outcome = await call.use(
        courses.edit, course, name, Changes(parts, credits, scale, size), confirmed=confirmed
    )
    if isinstance(outcome, Dropping):
        return text.confirm_dropping(call.words, outcome)
    return text.edited(call.words, outcome)


@slash(commands.COURSE_LINK, COURSE, part=_parts, exam=suggestions.exams, course=_courses)
@asks_which_course
async def link_part(call: Call, part: str, exam: str = "", course: str = "") -> Report:
    return text.edited(call.words, await call.use(courses.link, course, part, exam))


@slash(commands.COURSE_LIST, COURSE)
async def list_courses(call: Call, *, page: int = 1) -> Report:
    return text.overview(call.words, *await call.use(courses.overview, page))


@slash(commands.COURSE_DELETE, COURSE, course=_courses)
@asks_which_course
async def delete_course(call: Call, course: str = "", *, confirmed: bool = False) -> Report:
    if not confirmed:
        return text.confirm_deletion(call.words, (await call.use(courses.choose, course)).course)
    return text.deleted(call.words, await call.use(courses.delete, course))
