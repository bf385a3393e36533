"""Students who stand in a list more than once."""

import re
from collections import Counter
from functools import cache
from typing import NamedTuple

from bot.score_lists.results import Why
from bot.score_lists.rows import Entry
from bot.score_lists.table import Table
from bot.score_lists.words import KNOWN, Role, fold, has, made_of, mark_in

FEWEST_REPEATED = 3
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
# A short number repeats across homerooms, at a university 학번 may be just the year of entry, and masks hide.
_NO_ID = re.compile(r"\d{0,3}|(?:19|20)?\d\d(?:학번)?|0+|anonymous|익명|.*(?:[*○◯]|xx|[가-힣][o0xㅇ]).*")


class Identity(NamedTuple):
    """The places of a table's columns that say whose a row is, when it was given, and for which exam."""

    ids: list[list[int]]  # each set tells one student from another
    names: list[int]
    time: list[int]
    subjects: list[int]


def settle_repeats(entries: list[Entry]) -> list[tuple[Entry, Entry]]:
    """Skips what a later answer replaces or another row repeats, and gives the pairs that nothing orders."""
    identity, clashes = cache(_identity), []
    keyed = [(e, (n, _cells(e, places))) for e in entries for n, places in enumerate(identity(e.table).ids)]
    times, kept = Counter(key for _, key in keyed), dict[object, Entry]()
    for entry, key in (one for one in keyed if times[one[1]] > 1):
        # An address that nearly everyone gave is the teacher's.
        if times[key] > max(4, 0.75 * len(entries)) or _NO_ID.fullmatch(key[1]) or mark_in(key[1]):
            continue
        if entry.why or (first := kept.setdefault(key, entry)) is entry or first.why:
            continue
        _, names, time, _ = identity(entry.table)
        old, new = _moments(first, time), _moments(entry, time)
        later = {new[order] > old[order] for order in old.keys() & new.keys() if new[order] != old[order]}
        same_name = _cells(first, names) == _cells(entry, names)
        if same_name and (len(later) == 1 or first.score == entry.score):
            replaced, kept[key] = (entry, first) if later == {False} else (first, entry)
            replaced.why = Why.REPEATED
        elif same_name or time:
            clashes.append((first, entry))
    return clashes


def are_several_exams(entries: list[Entry]) -> bool:
    """The rows name several subjects, or most names come as often as each other. Namesakes are few."""
    identities = {table: _identity(table) for table in {entry.table for entry in entries}}
    subjects = {_cells(entry, places) for entry in entries if (places := identities[entry.table].subjects)}
    untimed = {
        table for table, one in identities.items() if not one.time and (any(one) or not table.top.cells)
    }
    people = Counter(tuple(entry.labels) for entry in entries if entry.labels and entry.table in untimed)
    repeated = Counter(times for who, times in people.items() if times > 1 and not _NO_ID.fullmatch(who[-1]))
    most = max(repeated.values(), default=0)
    return len(subjects - {""}) > 1 or (most >= FEWEST_REPEATED and 2 * most > len(people))


def _cells(entry: Entry, places: list[int]) -> str:
    return "|".join(map(entry.row.at, places)).lower().replace(" ", "")


def _identity(table: Table) -> Identity:
    texts = dict(enumerate(header.text for header in table.headers))
    who = {place: texts[place] for place in table.having(Role.WHO)}
    ids = [
        [at] for at, text in who.items() if made_of(text, "id", "whose") or re.match("student n(?!ame)", text)
    ]
    names = [at for at, text in who.items() if [at] not in ids and made_of(text, "name", KNOWN)]
    time = [at for at, text in texts.items() if has(text, "time")][:1]
    seat = [at for at, text in who.items() if text in ("학년", "반", "학급", "분반", "번호", "출석번호")]
    if time and {who[at][-1] for at in seat} >= {"반", "호"}:
        ids.append(seat)
    exams = [at for at, text in texts.items() if made_of(text.removesuffix("명"), "which_exam", "name")]
    subjects = [at for at in exams if not any(row.at(at)[:1].isdigit() for row in table.body)]
    return Identity(ids if len(set(who.values())) == len(who) else [], names, time, subjects)


def _moments(entry: Entry, time: list[int]) -> dict[str, tuple[int, ...]]:
    """The moment for each order of year, month and day that the stamp allows. An attempt's number will do."""
    text = fold(entry.row.at(time[0])) if time else ""
    numbers = [int(digits) for digits in re.findall(r"\d{1,9}", text.partition("gmt")[0])]
    if len(numbers) < 2:
        return {"attempt": tuple(numbers)} if numbers else {}
    if month := next((n for n, name in enumerate(MONTHS, 1) if name in text), None):
        numbers = [max(numbers[:2]), month, min(numbers[:2]), *numbers[2:]]
    a, b, c, hour, *rest = [*numbers, 0, 0]
    if half := re.search("오전|오후|[ap]m", text):
        hour = hour % 12 + 12 * (half[0] in ("오후", "pm"))
    days = {"ymd": (a, b, c)} if a > 31 or month else {"mdy": (c, a, b), "dmy": (c, b, a)}
    return {order: (*day, hour, *rest[:2]) for order, day in days.items() if day[1] <= 12}
