"""Any table, saved in any ordinary way, reads back as written or is refused with a cause."""

import csv
import random
import re
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.errors import error_line
from bot.core.words import Words
from engine.errors import UserError
from tests.score_lists.files import as_text, as_xlsx, read

KOREAN = {
    "names": ["김가람", "이나래", "최고은", "황인원", "남궁다솜"],
    "labels": ["번호", "학번", "이름", "반", "석차"],
    "scores": ["점수", "원점수", "총점", "수학", "중간고사 점수"],
    "marks": ["결시", "인정결", "전출", "-", ""],
    "title": "2026학년도 2학기 중간고사",
    "mean": "평균",
    "unit": "점",
    "encoding": "cp949",
}
WESTERN = {
    "names": ["Zoë Oak", "Elm, Jürgen", "Max", "Mark", "O’Fir", "Min Sum"],
    "labels": ["No.", "Student ID", "Name", "Section", "Rank"],
    "scores": ["Score", "MARKS", "Total Score", "Midterm", "Alchemy"],
    "marks": ["absent", "EX", "N/A", "-", ""],
    "title": "Results, autumn 2026",
    "mean": "Average",
    "unit": " pts",
    "encoding": "cp1252",
}


def invent(rng):
    """A file, the scores written into it, and the names that must not come back."""
    words = rng.choice([KOREAN, WESTERN])
    size, places = rng.randint(4, 40), rng.choice([0, 1, 2])
    scores = [round(rng.uniform(5, 100), places) for _ in range(size)]
    form = rng.choice(["xlsx", ",", ";", "\t"])
    point = "." if form == "xlsx" else rng.choice(".,")
    suffix = rng.choice(["", "", words["unit"], " / 100"])

    def write(score):
        return score if form == "xlsx" and not suffix else f"{score:g}".replace(".", point) + suffix

    kinds = [*rng.sample(range(5), rng.randint(0, 5)), 5]
    rng.shuffle(kinds)
    headed = rng.random() < 0.8
    kinds = [kind for kind in kinds if headed or kind != 3]
    header = [[*words["labels"], rng.choice(words["scores"])][kind] for kind in kinds]
    ranks = sorted(scores, reverse=True)
    students = [(write(score), ranks.index(score) + 1) for score in scores]
    for _ in range(rng.randint(0, 2)):
        students.insert(rng.randint(0, len(students)), (rng.choice(words["marks"]), ""))
    rows = []
    for number, (cell, rank) in enumerate(students, 1):
        cells = [number, 20300 + number, rng.choice(words["names"]), rng.randint(1, 9), rank, cell]
        rows.append([cells[kind] for kind in kinds])
    if rng.random() < 0.3:
        rows.insert(rng.randint(1, size), header if headed and rng.random() < 0.5 else [])
    if len(kinds) > 1 and rng.random() < 0.4:
        footer = [write(round(sum(scores) / size, 2)) if kind == 5 else "" for kind in kinds]
        footer[footer.index("")] = words["mean"]
        rows.append(footer)
    rows = [[words["title"]], []] * rng.randint(0, 1) + [header] * headed + rows
    if rng.random() < 0.2:
        rows = [["", *row] for row in rows]
    if form == "xlsx":
        return as_xlsx(rows), scores, words["names"]
    encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", words["encoding"]])
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    return as_text(rows, form, encoding, rng.choice(["\r\n", "\n", "\r"]), quoting), scores, words["names"]


def reads_back(seed):
    """False if the file is refused. A wrong reading fails."""
    data, scores, names = invent(random.Random(seed))
    try:
        found = read(data, 100)
    except UserError as refused:
        said = error_line(Words("ko"), refused)
        assert re.search("[가-힣]", said)
        assert not any(name in said for name in names)
        return False
    assert list(found.scores) == scores, seed
    assert not any(name in repr(found) for name in names)
    return True


def test_tables_read_back_and_few_are_refused():
    assert sum(map(reads_back, range(600))) >= 588


PIECES = [
    *',;\t|"\n\n\n /%-.()\0',
    "82",
    "1",
    "2",
    "7,5",
    "점수",
    "Name",
    "반",
    "번호",
    "평균",
    "만점",
    "EX",
    "\u200b",
]


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from(PIECES)).map(lambda pieces: "".join(pieces).encode()) | st.binary())
def test_anything_gives_scores_in_range_or_a_refusal(data):
    with suppress(UserError):
        scores = read(data, 100).scores
        assert scores and all(0 <= score <= 100 for score in scores)
