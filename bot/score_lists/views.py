"""What was read from a file. Cells are never repeated, since they may hold names."""

from bot.core.report import Choice, again
from bot.core.words import N_, Words, listed
from bot.score_lists.questions import MOST_LISTED, RowsNamed
from bot.score_lists.results import ScoreList, Why

_SKIPPED = {
    Why.UNREADABLE: N_("**Skipped as neither a score nor a mark of absence: {rows}**"),
    Why.ABSENT: N_("Skipped as absent or excused: {rows}"),
    Why.BLANK: N_("Skipped as blank: {rows}"),
    Why.SUMMARY: N_("Skipped as totals, averages or maximums: {rows}"),
    Why.NOTE: N_("Skipped as titles, notes or headers: {rows}"),
    Why.TEST_STUDENT: N_("Skipped as a test student: {rows}"),
    Why.STAFF: N_("Skipped as staff: {rows}"),
    Why.ANSWER_KEY: N_("Skipped as an answer key: {rows}"),
    Why.REPEATED: N_("Skipped as the same student's earlier or repeated answer: {rows}"),
    Why.OTHER_TABLE: N_("Skipped as another table: {rows}"),
    Why.CHOSEN: N_("Skipped as you chose: {rows}"),
}
_COUNT = {
    Why.ABSENT: N_("Count the absent students' zeros"),
    Why.SUMMARY: N_("Count the totals and averages"),
    Why.TEST_STUDENT: N_("Count the test student"),
    Why.STAFF: N_("Count the staff"),
    Why.ANSWER_KEY: N_("Count the answer key"),
    Why.REPEATED: N_("Count the repeated answers"),
}


def reading_lines(_: Words, read: ScoreList) -> tuple[str, ...]:
    columns = listed([column.name_in(_) for column in read.columns], MOST_LISTED)
    lines = [
        _.plural(
            "Read {count} score from {columns}.",
            "Read {count} scores from {columns}.",
            len(read.scores),
            columns=columns,
        )
    ]
    if read.head_counts:
        lines.append(_("Each counts as often as {column} says.", column=read.head_counts.name_in(_)))
    if read.stated_max not in (None, read.maximum):
        converted = N_("**The file is out of {stated}**, so its scores were converted to {maximum}.")
        lines.append(_(converted, stated=read.stated_max, maximum=read.maximum))
    return (*lines, *(_skipped_line(_, read, why) for why in _SKIPPED))


def counting_choices(_: Words, read: ScoreList, counted: str) -> tuple[Choice, ...]:
    """One for each reason that left out a row with a score."""
    return tuple(Choice(_(_COUNT[why]), again(count=f"{counted},{why}")) for why in read.countable)


def _skipped_line(_: Words, read: ScoreList, why: Why) -> str:
    places = [(one.column, one.row) for one in read.skipped if one.why is why]
    return _(_SKIPPED[why], rows=RowsNamed(places).name_in(_)) if places else ""
