"""Students who stand in a list more than once."""

import re
from collections import Counter
from collections.abc import Iterator

from bot.score_lists.columns import Field, not_one_list
from bot.score_lists.footers import Entry
from bot.score_lists.words import HOMEROOM, fold, mark_in
from engine.errors import UserError

FEWEST_REPEATED = 3

_NAME = re.compile(r"이름|성명|성함|^학생명?$|^student$|(?<!nick)(?<!user)name|nom")
_ID = re.compile(
    r"학번|수험 ?번호|이메일|아이디|사용자 이름|e.?mail|user.?name|matrikel"
    r"|^(?:sis |student ?|user ?|login )*(?:s?id|uid)\b|student (?:no|number)"
)
_SEAT = [re.compile(words) for words in (r"(?:^|몇 ?)반|학급|분반", r"^번호|^번$|몇 ?번|출석 ?번호")]
_YEAR = re.compile("학년")
_TIME = re.compile(
    r"타임스탬프|timestamp|(?:제출|응답|완료) ?(?:시[간각]|일시)|(?:completion|submission) time"
)
# A short number repeats across homerooms, and at a university 학번 may be just the year of entry.
_NO_ID = re.compile(r"\d{0,3}|(?:19|20)?\d\d(?:학번)?|0+|anonymous|익명|.*(?:\*|xx).*")
_PART_OF_ID = re.compile(r"자리|[뒤끝]|digits|last \d")
_MASKED = re.compile(r"[*○◯ㅇ]|[가-힣][o0x]")
_STAMP = re.compile(r"(\d+)\D{1,2}(\d+)\D{1,2}(\d+)(?:\D+(\d+):(\d+)(?::(\d+))?)?")


def repeats_in(entries: list[Entry], scores: Field, who: list[int]) -> Iterator[Entry]:
    """The entries that a later answer replaces, or that say again what another does."""
    headers = [fold(header.text) for header in scores.table.headers]

    def headed(words: re.Pattern[str]) -> list[int]:
        return [index for index in who if words.search(headers[index])]

    ids = [index for index in headed(_ID) if not _PART_OF_ID.search(headers[index])]
    names = [index for index in headed(_NAME) if index not in ids]
    time = next((index for index, text in enumerate(headers) if _TIME.search(text)), None)
    keys = [[index] for index in ids]
    if time is not None and all(map(headed, _SEAT)):
        keys.append([index for words in (_YEAR, *_SEAT) for index in headed(words)])
    unique = [columns for columns in keys if len(set(_keys(entries, columns))) == len(entries)]
    labels = names + ids or [index for index in who if not headers[index]]
    if time is None and labels and not unique:
        _check_one_exam(entries, scores, labels)
    for columns in (columns for columns in keys if columns not in unique):
        kept: dict[str, Entry] = {}
        own = _keys(entries, columns)
        if 4 * len(set(own)) <= len(entries):  # Such as the teacher's address.
            continue
        replaced = set()
        for key, entry in zip(own, entries, strict=True):
            first = kept.setdefault(key, entry)
            if first is entry or _NO_ID.fullmatch(key) or any(map(mark_in, map(entry.row.at, columns))):
                continue
            same_name = len(set(_keys([first, entry], names))) == 1
            if same_name or time is not None:
                old, kept[key] = _in_order(first, entry, time, same_name)
                replaced.add(old.row.number)
                yield old
        entries = [entry for entry in entries if entry.row.number not in replaced]


def _keys(entries: list[Entry], columns: list[int]) -> list[str]:
    cells = [[entry.row.at(index).lower().replace(" ", "") for entry in entries] for index in columns]
    return list(map("|".join, zip(*cells, strict=True))) or [""] * len(entries)


def _check_one_exam(entries: list[Entry], scores: Field, columns: list[int]) -> None:
    """Namesakes are few. If most names come twice, or most thrice, the list holds several exams."""
    times = Counter(_keys(entries, columns))
    repeated = Counter(
        count
        for key, count in times.items()
        if count > 1 and not (_NO_ID.fullmatch(key) or _MASKED.search(key) or HOMEROOM.fullmatch(key))
    )
    most = max(repeated.values(), default=0)
    if most >= FEWEST_REPEATED and 2 * most > len(times):
        raise not_one_list(scores.table, columns[0])


def _in_order(first: Entry, second: Entry, time: int | None, same_name: bool) -> tuple[Entry, Entry]:
    """The answer to skip and the one to keep. A sheet may be sorted, so only time stamps tell."""
    stamps = [_moments(entry.row.at(time)) if time is not None else {} for entry in (first, second)]
    later = {stamps[1][order] >= stamps[0][order] for order in stamps[0].keys() & stamps[1].keys()}
    if not same_name or (len(later) != 1 and first.score != second.score):
        raise UserError(
            "Rows {first} and {row} have the same id, and I can't tell which counts. Correct or delete one.",
            row=second.row.number,
            first=first.row.number,
        )
    return (second, first) if later == {False} else (first, second)


def _moments(stamp: str) -> dict[str, tuple[int, ...]]:
    """The moment for each order of year, month and day that the stamp allows."""
    text = fold(stamp)
    if not (match := _STAMP.search(text)):
        return {}
    a, b, c, hour, *rest = (int(part or 0) for part in match.groups())
    if half := re.search("오전|오후|[ap]m", text):
        hour = hour % 12 + 12 * (half[0] in ("오후", "pm"))
    days = {"ymd": (a, b, c)} if a > 31 else {"mdy": (c, a, b), "dmy": (c, b, a)}
    return {order: (*day, hour, *rest) for order, day in days.items() if day[1] <= 12}
