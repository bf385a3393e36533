"""Refusals of the lessons' options."""

from bot.app.lessons.inputs import BadLesson
from bot.present.words import N_
from engine.lessons.screening import BadResult
from engine.refusal import Cause

WORDING: dict[Cause, str] = {
    BadLesson.NOT_A_RATE: N_("{text} isn't a rate from 0 to 100%. Try `0.1`, `10%` or `1/10`."),
    BadLesson.SHARE_OR_PERCENT: N_("`{flag} 1` could be 1% or 100%. Write `1%` or `100%`."),
    BadLesson.RATE_TOO_FINE: N_("{text} is nearer to 0 or 100% than the limit of one in a billion."),
    BadLesson.TWO_ERROR_RATES: N_(
        "The false-positive rate and the specificity must add up to 100%. Give just one of them."
    ),
    BadLesson.NOT_RESULTS: N_("{text} isn't a run of results. Use `+` and `-`, like `++-` or `+ - -`."),
    BadLesson.TOO_MANY_RESULTS: N_("The lesson takes up to {most:,} results."),
    BadResult.IMPOSSIBLE: N_(
        "Result {number} is impossible: these rates and any earlier results give it no chance at all, so "
        "Bayes' rule would divide by zero. Move a rate away from 0 or 100%, or change the result."
    ),
    BadLesson.TOO_MANY_SCORES: N_("The lesson takes up to {most:,} scores."),
    BadLesson.HALF_THE_ROLLS: N_("Give both `ones` and `rolls`, or neither."),
    BadLesson.ROLLS: N_("There must be 1 to {most:,} rolls, and from no ones to as many as there are rolls."),
    BadLesson.CLOSED_MIND: N_(
        "No rolls could ever change a belief of 0 or 100%. Try one between, like `1/5`."
    ),
    BadLesson.WORTH: N_("The belief must be worth 1 to {most:,} rolls."),
    BadLesson.NOT_A_GROUP: N_(
        "{text} isn't a group that I can read. Give a name and successes/people for two treatments, "
        "with `;` between groups: `small 81/87 234/270; large 192/263 55/80`."
    ),
    BadLesson.TOO_MANY_GROUPS: N_("The lesson takes up to {most:,} groups."),
    BadLesson.EMPTY_CELL: N_(
        "{text} has an empty cell: nobody in that group had one of the treatments, so the two can't be "
        "compared there. Merge the group with another, or leave it out."
    ),
    BadLesson.IMPOSSIBLE_CELL: N_(
        "{text} has more successes than people, or more than {most:,} people. Write successes/people."
    ),
    BadLesson.LONG_NAME: N_("The name {text} is over the limit of {most} characters."),
    BadLesson.TREATMENTS: N_(
        "`treatments` goes with your own `table`, and takes two names, like `new, old`."
    ),
    BadLesson.MIX: N_("The mix needs one number for each group ({groups} here), not all zero, like `10 90`."),
}
