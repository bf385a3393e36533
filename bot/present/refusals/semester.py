"""Refusals about courses, marks and `gradecut need`."""

from bot.app.semester.courses import BadCourse
from bot.app.semester.own_numbers import BadNumbers
from bot.app.semester.plan import BadPlan
from bot.app.semester.typed import BadParts
from bot.present.words import N_
from engine.refusal import Cause

WORDING: dict[Cause, str] = {
    BadCourse.NO_COURSES: N_(
        "There are no courses here yet. An organiser can add one, with its weights, using `/course create`."
    ),
    BadCourse.NO_SUCH_COURSE: N_("This server has no course like {text}. It may have been deleted."),
    BadCourse.WHICH_COURSE: N_("Which course?"),
    BadCourse.TOO_MANY: N_("A server holds at most {most} courses. Make room with `/course delete`."),
    BadCourse.CREDITS: N_("Credits must be between {least} and {most}."),
    BadCourse.EXAM_TAKEN: N_("{exam} is already the part {name} of this course, and can't count twice."),
    BadParts.NOT_A_PART: N_(
        "I can't read {text} as a part. Give each a name of up to {longest} characters and a weight: "
        "`Midterm 30, Final 40, Essay 30`."
    ),
    BadParts.TOO_MANY: N_("A list takes at most {most} parts and {longest} characters."),
    BadParts.TWICE: N_("{name} is in the list twice."),
    BadParts.WEIGHT: N_("A weight must be between {least} and 100."),
    BadParts.TOTAL: N_("The weights must total 100%, and these total {total}%: {parts}"),
    BadParts.WHICH_PART: N_(
        "I can't tell which part {text} means. The parts are: {parts}. A mark goes like this: {example} 18/20"
    ),
    BadParts.OUT_OF_WHAT: N_(
        "What is the {score} for {part} out of? Write it like {score}/{weight} or {score}/100."
    ),
    BadPlan.NO_SUCH_GRADE: N_("{text} isn't a grade on this scale. It has: {grades}"),
    BadPlan.NOTHING_REMAINS: N_(
        "Every part has a score already, so there is nothing left to try a score on."
    ),
    BadPlan.ALREADY_SUBMITTED: N_(
        "You submitted a score to {exam}, and that one counts. Correct it with `/submit`. Nothing was saved."
    ),
    BadPlan.MEAN_IS_POLLED: N_(
        "The mean of {name} comes from its poll. An organiser can add an announced one with `/exam fact`."
    ),
    BadNumbers.NOT_A_PART: N_("{text} has no weight. Write `--have 94.7/100:30` or `--left 100:60`."),
    BadNumbers.NO_SUCH_DETAIL: N_("{text} isn't a detail that this part takes. It takes: {details}"),
    BadNumbers.PART_COUNT: N_("Give 1 to {most} parts, like `--have 94.7/100:30 --left 100:70`."),
    BadNumbers.OVER_100: N_("The weights total {total}, which is more than 100."),
    BadNumbers.WHAT_FOR: N_("Give either a `--total`, or else a `--scale` or `--grade`."),
    BadNumbers.TOTAL: N_("A total is out of 100, so it can't be more than that."),
}
