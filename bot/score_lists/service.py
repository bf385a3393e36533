"""From a file's bytes to its scores, on the exam's scale."""

from bot.core.typed import TypedScore
from bot.core.words import N_
from bot.score_lists import results
from bot.score_lists.bands import refuse_bands
from bot.score_lists.columns import Field, Stretch, choose
from bot.score_lists.maximum import both_maxima, stated_maximum
from bot.score_lists.outsiders import settle_outsiders
from bot.score_lists.results import Reading, ScoreList, Skipped, Why
from bot.score_lists.rows import Entry, entries_of
from bot.score_lists.settling import settle, stop_at
from bot.score_lists.table import Row, Table, filled_rows, tables_in
from bot.score_lists.text import text_rows
from bot.score_lists.words import surely_a_header
from bot.score_lists.workbook import WORKBOOKS, hides_percentages, workbook_sheets
from engine.errors import UserError

DOCUMENTS = (b"%pdf", b"{\\rtf", b"<!doctype", b"<html", b"<?xml", b"<table", b"<meta", b"\x89png")
COUNTABLE = (Why.ABSENT, Why.SUMMARY, Why.TEST_STUDENT, Why.STAFF, Why.ANSWER_KEY, Why.REPEATED)


def read_scores(data: bytes, reading: Reading) -> ScoreList:
    """The scores in a text file or workbook. Whatever is in doubt raises a `Question`."""
    sheets = _sheets(data)
    if not reading.column:
        refuse_bands(max(sheets, key=len, default=[]))
    tables = [tables_in(rows) for rows in sheets]
    chosen, offers = choose(tables, reading.column, reading.max_score or results.USUAL_MAXIMUM)
    columns, counts = tuple(dict.fromkeys(part.column for part in chosen.parts)), chosen.counted_by
    parts = [(part, _entries(part, counts, is_keyed=len(columns) > 1)) for part in chosen.parts]
    entries = [entry for _, own in parts for entry in own]
    settle(entries, reading)
    counted = [entry for entry in entries if not entry.why and entry.people]
    if not counted:
        raise UserError(results.NO_SCORES)
    if sum(entry.people for entry in counted) > results.MOST_ROWS:
        raise UserError(results.TOO_MANY_ROWS, limit=results.MOST_ROWS)
    stated = stated_maximum(parts, alone=len(offers) == 1 or len(columns) > 1)
    maximum, stated = both_maxima(counted, stated, reading, hides_percentages(data))
    doubtful = (one for one in counted if one.score and one.score.doubtful and one.score.out_of != maximum)
    if unsure := next(doubtful, None):
        raise UserError(
            "Row {row} of {column} could be a score and the class mean, or a fraction. "
            "Keep the scores alone, or set the maximum (`--max`) to what they are out of.",
            row=unsure.row.number,
            column=chosen.column,
        )
    skipped = [Skipped(entry.row.number, entry.why, entry.key) for entry in entries if entry.why]
    for rows, own in zip(sheets, tables, strict=True):
        skipped += _outside(rows, own, {part.table for part in chosen.parts})
    return ScoreList(
        tuple(_on_scale(counted, stated, maximum, reading)),
        columns,
        tuple(sorted(skipped)),
        stated,
        maximum,
        countable=tuple(sorted({e.why for e in entries if e.why and e.score and e.why in COUNTABLE})),
        others=tuple(offer.column for offer in offers if offer.column != chosen.column),
        head_counts=counts.column if counts else None,
    )


def _sheets(data: bytes) -> list[list[Row]]:
    if len(data) > results.LARGEST_FILE:
        raise UserError(results.TOO_LARGE, limit=results.LARGEST_FILE)
    if data[:200].lstrip(b"\xef\xbb\xbf \r\n").lower().startswith(DOCUMENTS):
        raise UserError(results.UNREADABLE)
    return list(map(filled_rows, workbook_sheets(data) if data.startswith(WORKBOOKS) else [text_rows(data)]))


def _entries(part: Stretch, counts: Field | None, *, is_keyed: bool) -> list[Entry]:
    key = part.column.key.split("@")[0] if is_keyed else ""
    entries = entries_of(part.table, part.place, key, counts.place if counts else None)
    if not counts:
        settle_outsiders(entries)
    return entries


def _outside(rows: list[Row], tables: list[Table], read: set[Table]) -> list[Skipped]:
    """The rows of a sheet that lie outside the tables read, but for a header row that is plainly one."""
    if read.isdisjoint(tables):
        return []
    inside = {row.number: table in read for table in tables for row in table.body}
    inside[tables[0].top.number if any(map(surely_a_header, tables[0].top.cells)) else 0] = True
    return [Skipped(n, Why.OTHER_TABLE if n in inside else Why.NOTE) for n, _ in rows if not inside.get(n)]


def _on_scale(counted: list[Entry], stated: float | None, maximum: float, reading: Reading) -> list[float]:
    distinct = {entry.score for entry in counted if entry.score}
    points: dict[TypedScore | None, float] = {
        one: TypedScore(one.points, one.out_of or stated).on(maximum) for one in distinct
    }
    top, bottom = round(maximum + reading.extra_credit, 4), reading.min_score
    problem = N_("This is above the maximum of {top}: {rows}. Is the maximum right?")
    advice = N_("Give `--max` or `--extra-credit`, or add `--skip-rows {option}`.")
    stop_at([entry for entry in counted if points[entry.score] > top], reading, problem, advice, top=top)
    problem = N_("This is below the lowest possible score of {bottom}: {rows}.")
    advice = N_("Give `--min`, or add `--skip-rows {option}`.")
    stop_at(
        [entry for entry in counted if points[entry.score] < bottom], reading, problem, advice, bottom=bottom
    )
    return [points[entry.score] for entry in counted for _ in range(entry.people)]
