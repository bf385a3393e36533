"""What was read from a file. Cells are never repeated, since they may hold names."""

from bot.core.words import N_, Words, listed
from bot.score_lists.results import ScoreList, Why

MOST_LISTED = 8
_SKIPPED = {
    Why.ABSENT: N_("Skipped as absent or excused: {rows}"),
    Why.BLANK: N_("Skipped as blank: {rows}"),
    Why.SUMMARY: N_("Skipped as totals, averages or maximums: {rows}"),
    Why.NOTE: N_("Skipped as titles, notes or headers: {rows}"),
    Why.TEST_STUDENT: N_("Skipped as a test student: {rows}"),
    Why.REPEATED: N_("Skipped as the same student's earlier or repeated answer: {rows}"),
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
    for why, wording in _SKIPPED.items():
        if rows := list(dict.fromkeys(str(skipped.row) for skipped in read.skipped if skipped.why is why)):
            named = _.plural("row {rows}", "rows {rows}", len(rows), rows=listed(rows, MOST_LISTED))
            lines.append(_(wording, rows=named))
    return tuple(lines)
