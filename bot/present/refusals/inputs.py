"""Refusals of what was typed or uploaded."""

from bot.app.papers import BadPaper
from bot.app.score_lists import BadList
from bot.app.typed import BadTyping
from bot.app.typed_facts import BadFactText
from bot.present.words import N_
from engine.facts import BadFact
from engine.refusal import Cause

WORDING: dict[Cause, str] = {
    BadTyping.NOT_A_SCORE: N_("{text} isn't a score that I can read. Try `82`, `82.5` or `41/50`."),
    BadTyping.NOT_A_NUMBER: N_("{text} isn't a number that I can read. Try `15` or `12.5`."),
    BadTyping.A_GRADE: N_("{text} is a grade, and I need the score in points, such as `82`."),
    BadTyping.A_RANK: N_(
        "{text} is a rank, and I need the score, such as `82`. A rank goes in the `rank` option."
    ),
    BadTyping.NEGATIVE: N_(
        "{text} is negative. Give the points you earned, such as `93`, and not those you lost."
    ),
    BadTyping.AMBIGUOUS_COMMA: N_(
        "The comma in {text} could mark thousands or decimals. Write it like `1000` or `82.5`."
    ),
    BadTyping.ABOVE_MAXIMUM: N_(
        "{score} is more than the maximum of {maximum}. If it is out of something else, write `41/50`."
    ),
    BadTyping.ABOVE_FULL_MARKS: N_(
        "{score} is more than the maximum of {out_of}. If it includes extra credit, the exam must allow "
        "that much: see `/exam edit`, or `--extra-credit` for `gradecut estimate`."
    ),
    BadTyping.ONE_SCORE_OR_TWO: N_(
        "{text} could be one score or two. Write `82.75` for one, or `82 75` for two."
    ),
    BadTyping.SCORE_OR_FRACTION: N_(
        "{text} could be a report card's score and class mean, or a fraction. "
        "Write the score alone, or like `68 out of 72.5`."
    ),
    BadTyping.WHICH_MAXIMUM: N_(
        "One score is out of {maximum}, and I can't tell whether {score} is too. Please give the maximum."
    ),
    BadPaper.POINTS_OR_PERCENT: N_(
        "On an exam out of {maximum}, a threshold of {number} could be points or percent. "
        "Write it like `A>=90pts` or `A>=90%`."
    ),
    BadList.SCORE_OR_FRACTION: N_(
        "Row {row} of {column} could be a score and the class mean, or a fraction. "
        "Keep the scores alone, or set the maximum to what they are out of."
    ),
    BadTyping.NOT_A_SLIP: N_("{text} isn't a rank that I can read. Try `52`, `52(2)` or `52(2)/227`."),
    BadTyping.SLIP_NEEDS_SIZE: N_(
        "I don't know the class size, so add it to the rank {text}, like `52/227`."
    ),
    BadTyping.SLIP_OUTSIDE_CLASS: N_(
        "The rank {text} doesn't fit a class of {size}. Write it like `52(2)/227`."
    ),
    BadTyping.SLIP_OF_ANOTHER_CLASS: N_(
        "The rank {text} seems to be in another group: this exam has {size} students. "
        "Give your rank among all of them, or leave it out."
    ),
    BadPaper.UNKNOWN_SCALE: N_(
        "{text} isn't a scale that I know. Use `9-grade`, `5-grade`, `csat`, `english`, `history`, "
        "`achievement`, a curve like `A=30%,B=40%,C=30%` or thresholds like `A>=93,B>=85,C`."
    ),
    BadPaper.GRADE_LABELS: N_(
        "A scale takes up to {most} different grades, each of up to {longest} characters."
    ),
    BadPaper.SHARES: N_(
        "A curve's shares must be above 0 and total 100%, like `A=30%,B=40%,C=30%`. Yours total {total}%."
    ),
    BadPaper.THRESHOLDS: N_(
        "Thresholds must fall from at most {maximum} and end with a bare grade, like `A>=93,B>=85,C`."
    ),
    BadPaper.SCALE_NEEDS_MAX: N_(
        "The {scale} scale is for an exam out of {maximum}. Change the maximum or the scale."
    ),
    BadPaper.MAX: N_("The maximum must be between 1 and {most}."),
    BadPaper.SIZE: N_("The class size must be between 1 and {most}."),
    BadPaper.STEP: N_("The step between scores must be between 0.001 and the maximum."),
    BadPaper.EXTRA_CREDIT: N_("Extra credit can be at most 20% of the maximum, which is {most} points."),
    BadPaper.EXPECTED_MEAN: N_("The expected mean must be between 0 and {most}."),
    BadPaper.SPREAD: N_("A standard deviation or give-or-take must be between {least} and {most} points."),
    BadFactText.NOT_A_FACT: N_(
        "{text} isn't a fact that I can read. Try `mean 52.3`, `sd 18`, `median 55`, `q3 70`, `highest 98`, "
        "`grade 1 cut 75` or `5 got 90 or more`."
    ),
    BadFactText.ONE_HOMEROOM: N_(
        "One homeroom's figures don't describe everyone who took the exam. "
        "If they do here, leave out the word 반."
    ),
    BadFact.IMPOSSIBLE: N_("No class could have {fact} on this exam."),
    BadFact.TOO_MANY_PEOPLE: N_("{fact} counts more people than the class has."),
    BadFact.NO_SUCH_CUT: N_("{fact} names a grade that has no cut on this exam's scale and class size."),
    BadFact.FIXED_CUTS: N_("{fact} doesn't apply: this exam's scale has fixed thresholds."),
    BadFact.CONTRADICTION: N_("{fact} contradicts {other}. Leave out whichever is wrong."),
    BadList.TOO_LARGE: N_("The file, or the workbook once unpacked, is over the limit of {limit:,} bytes."),
    BadList.TOO_MANY_ROWS: N_("The file is over the limit of {limit:,} rows."),
    BadList.TOO_MANY_CELLS: N_(
        "The file is over the limit of {limit:,} cells, counting the empty ones between."
    ),
    BadList.UNREADABLE: N_(
        "The file isn't text or a workbook, or it is damaged or locked. Save it as CSV or xlsx."
    ),
    BadList.NO_SCORES: N_("I found no scores in the file."),
    BadList.WHICH_COLUMN: N_(
        "It isn't clear which column has the scores. Pick one with `--column`: {candidates}."
    ),
    BadList.NO_SUCH_COLUMN: N_("The file has no such column. It has {candidates}."),
    BadList.NOT_A_SCORE: N_(
        "Row {row} of {column} is neither a score nor a mark of absence. Correct or empty it."
    ),
    BadList.ABOVE_MAXIMUM: N_(
        "Row {row} of {column} is more than the maximum of {maximum}. Is the maximum right?"
    ),
    BadList.MIXED_MAXIMA: N_("Row {row} of {column} is out of a different maximum from the rest."),
    BadList.AMBIGUOUS_COMMA: N_(
        "The comma in row {row} could mark decimals or a new column. Add a header row, or use decimal points."
    ),
    BadList.NOT_ONE_LIST: N_(
        "Going by {column}, the file counts students by score or mixes subjects. "
        "I need one row for each student, in one exam."
    ),
    BadList.STUDENT_OR_SUMMARY: N_(
        "Row {row} could be a student or a figure such as a cut. "
        "Delete it, or move it up among the students and fill it in like theirs."
    ),
    BadList.REPEATED_STUDENT: N_(
        "Rows {first} and {row} have the same id, and I can't tell which counts. Correct or delete one."
    ),
    BadList.RAGGED_ROW: N_(
        "The cells in row {row} don't line up with the other rows. Look for a stray separator."
    ),
}
