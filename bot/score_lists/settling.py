"""The user's last word on each row, and the questions that ask for it."""

import re
from collections.abc import Iterable

from bot.core.words import N_, listed
from bot.score_lists.questions import MOST_LISTED, Answers, RowsNamed, doubt, spans
from bot.score_lists.repeats import are_several_exams, settle_repeats
from bot.score_lists.results import Reading, Why
from bot.score_lists.rows import Entry
from bot.score_lists.table import Table
from engine.errors import UserError

MEND_OR_SKIP = N_("Correct the file, or add `--skip-rows {option}`.")


def settle(entries: list[Entry], reading: Reading) -> None:
    """Leaves every entry counted or with a reason, or raises a question."""
    skipped, counted = _named(entries, reading.skip), _named(entries, reading.count)
    for entry in skipped:
        entry.why = Why.CHOSEN if entry.why in (None, Why.UNCLEAR) else entry.why
    for entry in counted - skipped:
        entry.why = None if entry.score and entry.why is not Why.UNREADABLE else entry.why
    advice = N_("Add `--count-rows {option}` or `--skip-rows {option}`.")
    unclear = [entry for entry in entries if entry.why is Why.UNCLEAR]
    stop_at(unclear, reading, N_("This could be a student or something else: {rows}."), advice)
    open_ = [entry for entry in entries if entry.why in (None, Why.UNREADABLE) and entry not in skipped]
    widths = {table: _width(table) for table in {entry.table for entry in open_}}
    problem = N_("There are more cells than usual, as from a stray separator: {rows}.")
    stop_at([entry for entry in open_ if any(entry.row.cells[widths[entry.table] :])], reading, problem)
    unreadable = [entry for entry in open_ if entry.why and (reading.official or entry.table.export.official)]
    stop_at(unreadable, reading, N_("This is neither a score nor a mark of absence: {rows}."))
    if Why.REPEATED not in reading.count.lower():
        _settle_repeats([entry for entry in entries if not entry.why and entry not in counted], reading)


def stop_at(
    entries: list[Entry], reading: Reading, problem: str, advice: str = MEND_OR_SKIP, **more: object
) -> None:
    """Asks about these entries, if there are any. They can be skipped, and counted if they are unclear."""
    if not entries:
        return
    why, places = entries[0].why, _spans(entries)
    option = why.value if why and places[MOST_LISTED:] else ",".join(places)
    answers: Answers = (
        {N_("Count as students"): {"count": f"{reading.count},{option}"}} if why is Why.UNCLEAR else {}
    )
    answers[N_("Skip and go on")] = {"skip": f"{reading.skip},{option}"}
    shown = option if why else listed(places, MOST_LISTED).replace(", ", ",")
    raise doubt(problem, advice, answers, rows=RowsNamed(_places(entries)), option=shown, **more)


def _settle_repeats(entries: list[Entry], reading: Reading) -> None:
    if are_several_exams(entries):
        raise UserError(
            "The file seems to hold several exams: it names several subjects, or most students twice. "
            "Keep one exam's rows, or leave out the others with `--skip-rows`."
        )
    if clashes := settle_repeats(entries):
        earlier, later = zip(*clashes, strict=True)
        answers: Answers = {
            N_("Keep each student's first row"): {"skip": ",".join([reading.skip, *_spans(later)])},
            N_("Keep each student's last row"): {"skip": ",".join([reading.skip, *_spans(earlier)])},
            N_("Count every row"): {"count": f"{reading.count},{Why.REPEATED}"},
        }
        problem = N_("The same id comes again, and I can't tell which counts: {rows}.")
        advice = N_("Name those to leave out in `--skip-rows`, or add `--count-rows repeated`.")
        raise doubt(problem, advice, answers, rows=RowsNamed(_places([*earlier, *later])))


def _places(entries: Iterable[Entry]) -> list[tuple[str, int]]:
    return [(entry.key, entry.row.number) for entry in entries]


def _spans(entries: Iterable[Entry]) -> list[str]:
    return spans(_places(entries))


def _named(entries: list[Entry], typed: str) -> set[Entry]:
    """The entries that `5,7-9,C12,staff` names."""
    reasons, cells = set[str | None](), set[tuple[str, int]]()
    last = max((entry.row.number for entry in entries), default=0) if typed else 0
    for word in typed.lower().replace(",", " ").split():
        if match := re.fullmatch(r"((?:\d+!)?[a-z]{1,3})?(\d{1,7})(?:-(\d{1,7}))?", word):
            rows = range(int(match[2]), min(int(match[3] or match[2]), last) + 1)  # `50-9999999` is the rest
            cells.update((match[1] or "", row) for row in rows)
        elif word in list(Why):
            reasons.add(word)
        else:
            raise UserError("{text} isn't a row or a reason. Try `12`, `12-15` or `staff`.", text=word)
    return {
        one
        for one in (entries if typed else ())
        if one.why in reasons
        or not cells.isdisjoint([("", one.row.number), (one.key.lower(), one.row.number)])
    }


def _width(table: Table) -> int:
    usual = table.body[len(table.body) // 2 if table.body[2:3] else 0]
    return max(len(table.top.cells), len(usual.cells))
