"""Which rows are students. Each gets a score or a reason, and one that could be either is `UNCLEAR`."""

from dataclasses import dataclass
from statistics import fmean

from bot.core.typed import TypedScore
from bot.score_lists.results import Why
from bot.score_lists.table import Row, Table
from bot.score_lists.words import KNOWN, SCORES, Role, fold, has, made_of, mark_in, people_in, score_in, words

MOST_IN_FOOTER = 12
FEWEST_IN_CLASS = 4
STEPS = (1, 0.5, 0.25, 0.1, 0.01)
_NOBODY = {"test_student": Why.TEST_STUDENT, "answer_key": Why.ANSWER_KEY, "maybe_key": Why.UNCLEAR}
_ANY_NOBODY, _ANY_SUMMARY = " ".join([*_NOBODY, "maybe_staff"]), "summary name_or_summary"
_NO, _CROSS = {"n", "no", "false", "0", "아니오", "아니요"}, {"x", "×"}


@dataclass(slots=True, eq=False)
class Entry:
    """A row's cell in a chosen column. It counts if it has no `why`."""

    table: Table
    row: Row
    key: str  # the column's, where several are read
    labels: list[str]  # the folded cells that say whose row it is
    score: TypedScore | None
    why: Why | None = None
    people: int = 1

    @property
    def points(self) -> float:
        return self.score.points if self.score else 0


def entries_of(table: Table, place: int, key: str, counts: int | None) -> list[Entry]:
    """Of the column at `place`. In a tally, `counts` is the place of the head counts."""
    places = [one for one in _label_places(table, place) if one != counts]
    own = [one for one in places if not made_of(table.headers[one].text, "group")] or places
    roles = [one for one, header in enumerate(table.headers) if made_of(header.text, "role", KNOWN)]
    middle = table.body[len(table.body) // 2]
    roles += [
        one
        for one, cell in enumerate(middle.cells)
        if one not in own and words("student").fullmatch(cell.lower())
    ]
    spare = sorted({*range(place), *table.body[0].numbers_at} - {place})
    entries = []
    for row in table.body:
        labels = [fold(row.at(one)) for one in own]
        if not any(labels) and len(row.cells) > 1:  # A summary's label may stand in another column.
            labels[:1] = [text for at in spare if has(text := fold(row.at(at)), "summary")][:1] or labels[:1]
        entry = Entry(table, row, key, labels, score_in(row.at(place)))
        entry.why = _by_label(entry) or _by_role(row, roles) or _by_cell(entry, row.at(place), counts)
        entries.append(entry)
    _doubt_zeros(entries, [one for one in table.having(Role.ASIDE) if has(table.headers[one].text, "status")])
    if counts is None and not table.export.numbered:
        _settle_outsiders(entries)
    return entries


def _label_places(table: Table, place: int) -> list[int]:
    """The first column, and those of names and numbers; in a list folded into blocks, only this block's."""
    start = next((one for one in range(place) if any(row.at(one) for row in table.body[:50])), place)
    unknown = [
        one for one in table.having(Role.UNKNOWN) if start <= one < (place if table.top.cells else start + 5)
    ][:5]
    places = sorted(
        {start, *(table.having(Role.WHO) or unknown)}
        - {place, *table.having(*SCORES, Role.QUESTION, Role.MAXIMUM)}
    )
    twins = [
        one for one, header in enumerate(table.headers) if header.text and header == table.headers[place]
    ]
    if twins[1:] and len({table.headers[one] for one in places}) < len(places):
        previous = max((twin for twin in twins if twin < place), default=-1)
        return [one for one in places if previous < one < place]
    return places


def _by_label(entry: Entry) -> Why | None:
    labels = list(filter(None, entry.labels))
    if any(label.endswith("previewuser") for label in labels):
        return Why.TEST_STUDENT
    if entry.score and has(" ".join(labels), _ANY_NOBODY):
        for name, why in _NOBODY.items():
            if any(map(words(name).fullmatch, [*labels, " ".join(labels[:2])])):
                return why
        if any(has(label, "maybe_staff") and "@" not in label for label in labels):
            return Why.UNCLEAR
    is_marked = (
        labels and has(labels[0], _ANY_SUMMARY) and not (entry.score and _may_be_a_name(entry.labels[0]))
    )
    if is_marked and all(made_of(label, _ANY_SUMMARY, KNOWN) or score_in(label) for label in labels):
        return Why.SUMMARY
    return None if entry.table.may_be_student(entry.row) else Why.NOTE


def _may_be_a_name(label: str) -> bool:
    """As `Max` and `Min B.` may, unlike `Max:` and `Class max`."""
    return made_of(label, "name_or_summary", "filler") and label[-1] not in ":="


def _by_role(row: Row, roles: list[int]) -> Why | None:
    role = fold(row.at(roles[0])) if roles else ""
    return (
        Why.STAFF
        if role and has(role, "staff")
        else Why.UNCLEAR
        if role and not has(role, "student")
        else None
    )


def _by_cell(entry: Entry, cell: str, counts: int | None) -> Why | None:
    if entry.score and counts is not None:
        people = people_in(entry.row.at(counts))
        if not people or people.out_of or people.points < 0 or people.points % 1:
            return mark_in(entry.row.at(counts)) or Why.UNREADABLE
        entry.people = int(people.points)
    if entry.score:
        return Why.ABSENT if not entry.points and _is_absent(entry) else None
    if (why := mark_in(cell)) or any(entry.labels):
        return why or Why.UNREADABLE
    if made_of(fold(cell), _ANY_SUMMARY, KNOWN):
        return Why.SUMMARY
    is_remark = entry.labels or cell[0] in "※*(" or has(fold(cell), "subject exam group")
    return Why.NOTE if is_remark and not any(map(str.isdigit, cell)) else Why.UNREADABLE


def _is_absent(entry: Entry) -> bool:
    """Whether another cell says that a 0 is no score. A cross is a tick in English, and "no" in Korean."""
    for (_, header, role), cell in zip(entry.table.headers, map(fold, entry.row.cells), strict=False):
        if not cell or role not in (Role.ASIDE, Role.UNKNOWN):
            continue
        if made_of(header, "absent", "whether"):
            absent = cell not in {*_NO, "-", "응시"} and (cell not in _CROSS or header.isascii())
        elif made_of(header, "present", "whether") and cell in _NO | _CROSS:
            absent = True
        else:
            absent = has(cell, "absent") if has(header, "status") else mark_in(cell) is Why.ABSENT
        if absent:
            return True
    return False


def _doubt_zeros(entries: list[Entry], statuses: list[int]) -> None:
    """A 0 with a status that no student with points has may be no score."""
    for place in statuses:
        usual = {"", *(entry.row.at(place) for entry in entries if entry.points)}
        for entry in entries:
            if not (entry.why or entry.points or entry.row.at(place) in usual):
                entry.why = Why.UNCLEAR


def _settle_outsiders(entries: list[Entry]) -> None:
    """A row that is unlike the students is a summary if it has a summary's value, and otherwise unclear."""
    scored = [entry for entry in entries if not entry.why]
    worded = {entry: word for entry in scored if (word := _summary_word(entry))}
    plain = [entry for entry in scored if entry not in worded]
    if len(plain) < 2:
        return
    usual, values = {_style(entry) for entry in plain[: (len(plain) + 1) // 2]}, [e.points for e in plain]
    figures = dict.fromkeys(("max", "high", "최대"), max(values)) | dict.fromkeys(
        ("min", "low", "최소"), min(values)
    )
    mean = fmean(values)
    figures |= {"sum": sum(values), "total": sum(values), "n": len(values), "count": len(values)}
    for entry, word in worded.items():
        at_an_end = not plain[0].row.number < entry.row.number < plain[-1].row.number
        fits = _style(entry) in usual or any(entry.labels[1:]) or not (at_an_end or word == "mean")
        is_name = fits and (_may_be_a_name(word) or (word == "total" != entry.labels[-1] and not at_an_end))
        if (at_an_end or not is_name) and _is(entry.points, figures.get(word, mean)):
            entry.why = Why.SUMMARY
        elif not is_name:
            entry.why = Why.UNCLEAR
    if _is_unlabelled_figure(plain):
        plain[-1].why = Why.SUMMARY
    _settle_footers(entries, usual, plain[(len(plain) - 1) // 2].row.number)
    for entry in (plain[0], plain[-1]):
        first = next((n for n in range(len(entry.labels)) if all(one.labels[n] for one in plain[1:-1])), None)
        if first is not None and plain[2:] and not entry.why and not any(entry.labels[: first + 1]):
            entry.why = Why.UNCLEAR  # It lacks what all the others start with.


def _summary_word(entry: Entry) -> str | None:
    """Such as "Max" or "average", in a row that has no other label but perhaps a running number."""
    labels = [label for label in entry.labels if label and not (label.isdigit() and len(label) < 4)]
    if len(labels) != 1 or not has(labels[0], _ANY_SUMMARY):
        return None
    if made_of(labels[0], _ANY_SUMMARY, KNOWN):
        return labels[0]
    return next((word for word in labels[0].split() if made_of(word, "summary")), None)


def _is_unlabelled_figure(scored: list[Entry]) -> bool:
    """Whether the last row is the mean or sum, and has no label, follows a gap or has finer decimals."""
    *above, last = scored
    values = [entry.points for entry in above]
    step = next((step for step in STEPS if all(_is_on(value, step) for value in values)), 1e-9)
    is_finer = not _is_on(last.points, step if len(scored) > 5 else min(step, 0.01))
    is_apart = last.row.number - 1 > above[-1].row.number == above[-2:][0].row.number + 1
    stands_out = not any(last.labels) and (is_finer or is_apart or any(above[-1].labels))
    return stands_out and (_is(last.points, fmean(values)) or _is(last.points, sum(values)))


def _settle_footers(entries: list[Entry], usual: set[tuple[object, ...]], middle: int) -> None:
    """Short runs of rows below a gap or summary in the lower half of the table."""
    runs: list[tuple[bool, list[Entry]]] = []
    below_summary, previous = False, None
    for entry in (entry for entry in entries if entry.row.number >= middle):
        if previous and (previous.why is Why.SUMMARY or entry.row.number > previous.row.number + 1):
            below_summary |= previous.why is Why.SUMMARY
            runs.append((below_summary, []))
        if runs and not entry.why:
            runs[-1][1].append(entry)
            below_summary = below_summary and _style(entry) not in usual
        previous = entry
    for below_summary, run in (one for one in runs if 0 < len(one[1]) <= MOST_IN_FOOTER):
        unlike = usual.isdisjoint(map(_style, run)) or (below_summary and len(run) == 1 and not run[0].labels)
        if unlike or (below_summary and len(run) < FEWEST_IN_CLASS and not any(run[0].labels[1:])):
            for entry in run:
                entry.why = Why.SUMMARY if unlike and below_summary else Why.UNCLEAR


def _style(entry: Entry) -> tuple[object, ...]:
    """How each label is written: as a number, one letter, one word or several, in Latin letters or not."""
    return tuple(one and (one.isdigit() or (len(one) == 1, " " in one, one[0] < "ɐ")) for one in entry.labels)


def _is(shown: float, value: float) -> bool:
    """To the digits that are shown."""
    return abs(shown - value) <= 0.501 * next((step for step in (1, 0.1) if _is_on(shown, step)), 0.01)


def _is_on(value: float, step: float) -> bool:
    return abs(value - step * round(value / step)) < 1e-8
