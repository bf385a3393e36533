"""What Discord's command picker says about /course and /need."""

from bot.present.commands import CommandText
from bot.present.words import N_

_COURSE = {"course": N_("Which course; leave it out if there is only one")}
_SETTINGS = {
    "parts": N_("Each part and its weight: Midterm 30, Final 40, Essay /20 30% (/20 is its maximum)"),
    "credits": N_("How much it counts in the average grade (1 unless you say)"),
    "scale": N_("Pick one or type your own. Unless you say, it is that of the course's exams"),
    "size": N_("How many take the course. Unless you say, as many as take its exams"),
}

COURSE = CommandText("course", N_("Set up a semester's courses"))
COURSE_CREATE = CommandText(
    "create", N_("Add a course with its parts and weights"), {"name": N_("The course's name"), **_SETTINGS}
)
COURSE_EDIT = CommandText(
    "edit", N_("Change a course's settings"), {**_COURSE, "name": N_("A new name"), **_SETTINGS}
)
COURSE_LINK = CommandText(
    "link",
    N_("Say which exam in the bot is a part of a course"),
    {"part": N_("The part's name"), "exam": N_("Its exam. Leave it out if the part has none"), **_COURSE},
)
COURSE_LIST = CommandText("list", N_("List this server's courses"))
COURSE_DELETE = CommandText("delete", N_("Delete a course and the marks given for it"), _COURSE)

NEED = CommandText(
    "need",
    N_("See what you need on the final for a semester grade"),
    {
        **_COURSE,
        "grade": N_("The grade you are after. Leave it out to see every grade within reach"),
        "marks": N_("Your marks for parts with no poll, saved for you alone: Essay 18/20, Quiz 9/10"),
        "score": N_("A what-if score for what remains; it isn't saved"),
        "difficulty": N_("How hard you expect the exams to come to be"),
        "means": N_("Class means that you know or expect, for parts with no poll: Final 55, Essay 17/20"),
    },
)
