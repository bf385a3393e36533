"""What Discord's command picker says. Korean names are in the catalogues, under the context `name`."""

from dataclasses import dataclass, field

from bot.present.words import N_, catalogue


@dataclass(frozen=True)
class CommandText:
    name: str
    description: str
    options: dict[str, str] = field(default_factory=dict)


def translated(text: str, language: str, *, is_name: bool) -> str | None:
    return catalogue(language).get(f"name|{text}" if is_name else text)


_EXAM = {"exam": N_("Which exam; leave it out if there is only one")}
_SETTINGS = {
    "max": N_("Full marks (100 unless you say)"),
    "size": N_("How many take the subject, in all classes together"),
    "scale": N_("Pick one, or type a curve like A=30%,B=40%,C=30% or thresholds like A>=93,B>=85,C"),
    "role": N_("Only members with this role can submit"),
    "channel": N_("Scores submitted in this channel or thread go to this exam"),
    "extra_credit": N_("Points that can be earned above full marks, up to 20% of them"),
    "step": N_("The finest difference between scores, such as 0.1 (1 unless you say)"),
    "expected_mean": N_("The class mean that you expect"),
    "give_or_take": N_("By how many points that expectation may be off"),
    "earlier_sd": N_("The standard deviation of a similar earlier exam"),
    "fair_sample": N_("The submitters are a fair and honest sample, so don't correct for volunteers"),
    "model": N_("How to estimate"),
}

SUBMIT = CommandText(
    "submit",
    N_("Give your score in private and see where you stand"),
    {
        "score": N_("Your score: 82, 82.5 or 41/50"),
        **_EXAM,
        "rank": N_("Your report card's rank: 52, 52(2) or 52(2)/227"),
    },
)
GRADECUT = CommandText(
    "gradecut", N_("See the estimated grade cuts"), {**_EXAM, "score": N_("A what-if score; it isn't saved")}
)
ME = CommandText("me", N_("All your exams on one card"))
WITHDRAW = CommandText("withdraw", N_("Delete your score from an exam"), _EXAM)
PRIVACY = CommandText("privacy", N_("See what is kept about you, and delete all of it"))
HELP = CommandText("help", N_("How to use this bot"))

EXAM = CommandText("exam", N_("Run exams"))
EXAM_CREATE = CommandText(
    "create",
    N_("Open an exam, or several at once"),
    {"name": N_("A name, or several with commas between"), **_SETTINGS},
)
EXAM_EDIT = CommandText(
    "edit",
    N_("Change an exam's settings"),
    {**_EXAM, "name": N_("A new name"), **_SETTINGS, "clear": N_("A setting to remove")},
)
EXAM_LIST = CommandText("list", N_("List this server's exams"))
EXAM_FACT = CommandText(
    "fact",
    N_("Add, list or remove what has been announced"),
    {
        "fact": N_("Such as: mean 52.3, grade 1 cut 75, 5 got 90 or more. Leave it out to list or remove"),
        **_EXAM,
    },
)
EXAM_BOARD = CommandText(
    "board",
    N_("Post live cuts here, with a button for entering scores"),
    {**_EXAM, "language": N_("The board's language, if not the server's")},
)
EXAM_IMPORT = CommandText(
    "import",
    N_("Import the whole class's official scores"),
    {
        "file": N_("A CSV, text or Excel file. Leave it out to remove a list"),
        **_EXAM,
        "column": N_("The header or letter of the column with the scores"),
    },
)
EXAM_CLOSE = CommandText("close", N_("Stop taking scores"), _EXAM)
EXAM_REOPEN = CommandText("reopen", N_("Take scores again"), _EXAM)
EXAM_DELETE = CommandText("delete", N_("Delete an exam and all its scores"), _EXAM)
