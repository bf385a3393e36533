"""Each row's score, or the reason that the row itself gives for having none."""

from dataclasses import dataclass

from bot.core.typed import TypedScore
from bot.score_lists.results import Why
from bot.score_lists.table import Row, Table
from bot.score_lists.words import KNOWN, Role, fold, has, made_of, mark_in, people_in, score_in, words

SUMMARY_WORDS = "summary name_or_summary"
_NOBODY = {"test_student": Why.TEST_STUDENT, "answer_key": Why.ANSWER_KEY, "maybe_key": Why.UNCLEAR}
_TELLING = " ".join([*_NOBODY, "maybe_staff", SUMMARY_WORDS])
_NO, _CROSS = {"n", "no", "false", "0", "아니오", "아니요"}, {"x", "×"}


@dataclass(slots=True, eq=False)
class Entry:
    """A row's cell in a chosen column. It counts if it has no `why`."""

    table: Table
    row: Row
    key: str  # the column's, where several are read
    labels: list[str]  # the folded cells that say whose row it is
    is_telling: bool  # a label has a word such as "Total" or "Test Student"
    score: TypedScore | None
    why: Why | None = None
    people: int = 1

    @property
    def points(self) -> float:
        return self.score.points if self.score else 0


def entries_of(table: Table, place: int, key: str, counts: int | None) -> list[Entry]:
    """Of the column at `place`. In a tally, `counts` is the place of the head counts."""
    own, role = [one for one in table.label_places(place) if one != counts], table.role_place()
    spare, entries = sorted({*range(place), *table.body[0].numbers_at} - {place}), []
    for row in table.body:
        labels = [fold(row.at(one)) for one in own]
        if not any(labels):  # A summary's label may stand in another column.
            labels[:1] = [text for at in spare if has(text := fold(row.at(at)), "summary")][:1] or labels[:1]
        entry = Entry(table, row, key, labels, has(" ".join(labels), _TELLING), score_in(row.at(place)))
        entry.why = (
            _by_label(entry) or _by_role(entry, role) or _by_cell(entry, place) or _count(entry, counts)
        )
        entries.append(entry)
    return entries


def may_be_a_name(label: str) -> bool:
    """As `Max` and `Min B.` may, unlike `Max:` and `Class max`."""
    return made_of(label, "name_or_summary", "filler") and label[-1] not in ":="


def _by_label(entry: Entry) -> Why | None:
    if not entry.is_telling:
        return None
    labels = list(filter(None, entry.labels))
    for name, why in _NOBODY.items() if entry.score else ():
        if any(map(words(name).fullmatch, [*labels, " ".join(labels[:2])])):
            return why
    if any(label.endswith("previewuser") for label in labels):
        return Why.TEST_STUDENT
    if entry.score and any(has(label, "maybe_staff") and "@" not in label for label in labels):
        return Why.UNCLEAR
    is_marked = has(labels[0], SUMMARY_WORDS) and not (entry.score and may_be_a_name(entry.labels[0]))
    names_nobody = all(made_of(label, SUMMARY_WORDS, KNOWN) or score_in(label) for label in labels)
    return Why.SUMMARY if is_marked and names_nobody else None


def _by_role(entry: Entry, place: int | None) -> Why | None:
    if not entry.table.may_be_student(entry.row):
        return Why.NOTE
    role = "" if place is None else fold(entry.row.at(place))
    if role and has(role, "staff"):
        return Why.STAFF
    return Why.UNCLEAR if role and not has(role, "student") else None


def _by_cell(entry: Entry, place: int) -> Why | None:
    if entry.score:
        return Why.ABSENT if not entry.score.points and _is_absent(entry) else None
    cell = entry.row.at(place)
    if (why := mark_in(cell)) or any(entry.labels):
        return why or Why.UNREADABLE
    if made_of(fold(cell), SUMMARY_WORDS, KNOWN):
        return Why.SUMMARY
    is_remark = entry.labels or cell[0] in "※*(" or has(fold(cell), "subject exam group")
    return Why.NOTE if is_remark and not any(map(str.isdigit, cell)) else Why.UNREADABLE


def _count(entry: Entry, place: int | None) -> Why | None:
    """Notes how many students a row of a tally stands for."""
    if place is None:
        return None
    people = people_in(entry.row.at(place))
    if not people or people.out_of or people.points < 0 or people.points % 1:
        return mark_in(entry.row.at(place)) or Why.UNREADABLE
    entry.people = int(people.points)
    return None


def _is_absent(entry: Entry) -> bool:
    """Whether another cell says that a 0 is no score."""
    others = entry.table.having(Role.ASIDE, Role.UNKNOWN)
    return any(_says_absent(entry.table.headers[at].text, fold(entry.row.at(at))) for at in others)


def _says_absent(header: str, cell: str) -> bool:
    if made_of(header, "absent", "whether"):  # A cross is a tick in English, and "no" in Korean.
        return cell not in {*_NO, "", "-", "응시"} and (cell not in _CROSS or header.isascii())
    if made_of(header, "present", "whether") and cell in _NO | _CROSS:
        return True
    return has(cell, "absent") if has(header, "status") else mark_in(cell) is Why.ABSENT
