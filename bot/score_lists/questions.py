"""What a file leaves in doubt. The terminal gets a line that names the option, and Discord a menu."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from bot.core.errors import error_line
from bot.core.report import MOST_CHOICES, Choice, Menu, Question, Report, again
from bot.core.words import N_, Words, listed
from bot.score_lists.results import Column
from engine.errors import UserError

MOST_LISTED = 8
BEGIN_AGAIN = N_("If the bot restarts first, attach the file to `/exam import` again.")
Answers = dict[str, dict[str, object]]  # each label, and the options that it changes


@dataclass(frozen=True)
class Phrase:
    """A text that is put into words later."""

    message: str
    details: dict[str, object]

    def name_in(self, _: Words) -> str:
        return error_line(_, UserError(self.message, **self.details))


def doubt(problem: str, advice: str, answers: Answers, **details: object) -> Question:
    """`advice` is for the terminal, and `answers` for Discord."""
    said, advised = Phrase(problem, details), Phrase(advice, details)
    return Question(partial(_ask, said, answers), "{problem} {advice}", problem=said, advice=advised)


def which_column(columns: Sequence[Column]) -> Question:
    return Question(
        partial(_ask_column, columns),
        "It isn't clear which column has the scores. Pick one with `--column`: {candidates}.",
        candidates=tuple(columns),
    )


def column_choices(_: Words, columns: Sequence[Column]) -> tuple[Choice, ...]:
    """What was settled about one column's rows and maximum doesn't hold for another."""
    afresh = partial(again, skip="", count="", out_of=0.0)
    return tuple(Choice(one.name_in(_), afresh(column=one.key)) for one in columns)


def spans(places: Iterable[tuple[str, int]]) -> list[str]:
    """`5`, `7-9` and `C12`, from each place's column key, if it needs one, and its row."""
    runs = groupby(enumerate(sorted(set(places))), lambda one: (one[1][0], one[1][1] - one[0]))
    rows = [(key, [row for _, (_, row) in run]) for (key, _), run in runs]
    return [f"{key}{run[0]}" + f"-{run[-1]}" * (len(run) > 1) for key, run in rows]


@dataclass(frozen=True)
class RowsNamed:
    """`row 5`, `rows 7-9` or `C12`."""

    places: list[tuple[str, int]]

    def name_in(self, _: Words) -> str:
        rows = listed(spans(self.places), MOST_LISTED)
        return (
            rows if self.places[-1][0] else _.plural("row {rows}", "rows {rows}", len(self.places), rows=rows)
        )


def _ask_column(columns: Sequence[Column], _: Words) -> Report:
    hint = _("If it isn't listed, type its header in the `column` option.") if columns[MOST_CHOICES:] else ""
    return _report(
        _, _("Which column has the scores?"), hint, _("Choose a column"), column_choices(_, columns)
    )


def _ask(problem: Phrase, answers: Answers, _: Words) -> Report:
    choices = tuple(Choice(_(label, **problem.details), again(**one)) for label, one in answers.items())
    return _report(_, _("Before I import this"), problem.name_in(_), _("Choose what to do"), choices)


def _report(_: Words, title: str, line: str, prompt: str, choices: tuple[Choice, ...]) -> Report:
    lines = (line, _("Nothing is saved yet. You can also correct the file and attach it again."))
    return Report(title, lines, footer=_(BEGIN_AGAIN), menus=(Menu(prompt, choices),))
