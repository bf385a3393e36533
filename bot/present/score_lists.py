"""What was read from a file. Cells are never repeated, since they may hold names."""

from bot.app.score_lists import Column, ScoreList, Why
from bot.present.words import N_, Words, quoted

MOST_LISTED = 8
_SKIPPED = {
    Why.ABSENT: N_("Skipped as absent or excused: {rows}"),
    Why.BLANK: N_("Skipped as blank: {rows}"),
    Why.SUMMARY: N_("Skipped as totals, averages or maximums: {rows}"),
    Why.NOTE: N_("Skipped as titles, notes or headers: {rows}"),
    Why.TEST_STUDENT: N_("Skipped as a test student: {rows}"),
    Why.REPEATED: N_("Skipped as the same student's earlier or repeated answer: {rows}"),
}


def column_name(_: Words, column: Column) -> str:
    name = _("column {key}", key=quoted(column.key)[1:-1])
    return f"{name} {quoted(column.header)}" if column.header else name


def column_names(_: Words, columns: tuple[Column, ...], most: int = MOST_LISTED) -> str:
    return _some([column_name(_, column) for column in columns], most)


def reading_lines(_: Words, read: ScoreList) -> tuple[str, ...]:
    columns = column_names(_, read.columns)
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
            listed = _.plural("row {rows}", "rows {rows}", len(rows), rows=_some(rows, MOST_LISTED))
            lines.append(_(wording, rows=listed))
    return tuple(lines)


def _some(items: list[str], most: int) -> str:
    return ", ".join(items[:most]) + (f" (+{len(items) - most})" if len(items) > most else "")
