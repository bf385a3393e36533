"""Whole classes of ten, with rows that look like students and aren't, or the other way about."""

import re

import pytest

from bot.score_lists.results import Skipped, Why
from tests.score_lists.files import read, refusal

SCORES = (82, 75.5, 91, 64, 58, 77, 88, 43, 69, 95)
KOREAN = ["김민준", "이서연", "박도윤", "최지우", "정하준", "강서윤", "조시우", "윤하은", "장주원", "임지유"]
OTHERS = ["한가람", "오나래", "서다솜", "신라온", "김솔", "황마루", "안바다", "송새롬", "류아라", "남궁찬솔"]
FIRST = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"]
FULL = [f"{name} Oak" for name in FIRST]


def table(header, line, names=KOREAN, gaps=()):
    """`line` may use {n}, the row's number, {id}, {name} and {score}."""
    rows = [
        "¶" * (n in gaps) + line.format(n=n, id=10100 + n, name=name, score=score)
        for n, (name, score) in enumerate(zip(names, SCORES, strict=True), 1)
    ]
    return "¶".join([header, *rows, ""])


def named(names=KOREAN, gaps=()):
    return table("Name,Score", "{name},{score}", names, gaps)


NUMBERED = table("번호,이름,점수", "{n},{name},{score}")
FORM = table("타임스탬프,학번,이름,점수", "2027/04/26 11:{n:02}:00 오전 GMT+9,{id},{name},{score}")
FOOTERS = [
    *("1컷,95", "상위 10%,95", "재적,12", "Q1,64", "Pass mark,60", "Curve,5", "A cut,88", "High,95¶Low,43"),
    *("Mean,74.25", "평균,74.3¶목표치,80", "High,95¶Low,43¶Q1,64¶Pass mark,60¶Curve,5"),
    *(
        "Average,74.3¶¶X,60",
        "Max,95¶Min,43¶Mean,74",
        "우리 반 평균,70",
        "Average of last year,68",
    ),
]


@pytest.mark.parametrize("footer", FOOTERS)
@pytest.mark.parametrize(
    ("students", "line"),
    [
        (named(), "{},{}"),
        (named(FIRST), "{},{}"),
        (named(FULL), "{},{}"),
        (NUMBERED, ",{},{}"),
        (NUMBERED, "{},,{}"),
        (table("번호,점수", "{n},{score}"), "{},{}"),
    ],
    ids=["korean", "first names", "full names", "under names", "under numbers", "numbers only"],
)
def test_a_footer_is_no_students(students, line, footer):
    rows = [row and line.format(*row.split(",")) for row in footer.split("¶")]
    found = read(students + "¶" + "¶".join(rows))
    assert found.scores == SCORES
    assert found.skipped == tuple(Skipped(n, Why.SUMMARY) for n, row in enumerate(rows, 13) if row)


@pytest.mark.parametrize(
    ("text", "row"),
    [
        (named() + "¶A,90¶B,80¶C,70", 13),
        (named(FULL) + "¶Target,80", 13),
        (named(FIRST) + "¶Needed to go on,60", 13),
        (named(FIRST) + "¶Average,74.3¶Target,80", 14),
        (named() + "평균,74.3¶한가람,80", 13),
        (named(FULL) + "Total Recall,80", 12),
        (NUMBERED + "¶,한가람,80", 13),
        (NUMBERED + ",목표,80", 12),
        (named([*FULL[:4], "Blue team average", *FULL[5:]]), 6),
        (named(FULL) + "Mean,67.5", 12),
        (named(FULL) + "Max,100", 12),
        (named(FULL) + "Average,74.3¶¶Needed to go on,60", 14),
        (table("번호,점수", "{n},{score}") + "¶등급컷,¶1,95¶2,88", 14),
    ],
)
def test_a_row_that_could_be_either_is_refused(text, row):
    refused = refusal(text)
    assert "could be a student" in refused
    assert re.search(rf"rows? {row}\b", refused)


@pytest.mark.parametrize("gaps", [(2,), (6,), (9,), (10,), (4, 10), (9, 10), range(11)])
@pytest.mark.parametrize("footer", ["", "Average,74.25"])
@pytest.mark.parametrize("names", [KOREAN, FIRST, FULL, [f"S{n}" for n in range(10)]])
def test_blank_rows_among_students_lose_nobody(names, gaps, footer):
    assert read(named(names, gaps) + footer).scores == SCORES


@pytest.mark.parametrize("place", [0, 4, 9])
@pytest.mark.parametrize(
    ("name", "names"),
    [
        *((name, FIRST) for name in ("Max", "Min", "Mean", "Low", "Sum")),
        ("이평균", KOREAN),
        ("김합계", KOREAN),
    ],
)
@pytest.mark.parametrize(
    ("header", "line"), [("Name,Score", "{name},{score}"), ("No,Name,Score", "{n},{name},{score}")]
)
def test_a_student_may_be_named_like_a_summary(header, line, name, names, place):
    assert read(table(header, line, [*names[:place], name, *names[place + 1 :]])).scores == SCORES


@pytest.mark.parametrize(
    "text",
    [
        table("Name,Section,Score", "{name},Total Fitness,{score}", FULL) + "Average,Total Fitness,74",
        table("Name,Section,Score", "{name},Total,{score}", FULL),
        table("ID,Name,Score", "{id},{name},{score}", [*FIRST[:9], "Total"]),
        named([*FULL[:4], "Ann Total", *FULL[5:]]),
        NUMBERED + "11,평균,74.3",
        table("반,이름,점수", "1,{name},{score}") + "1,1반 평균,74.3",
    ],
)
def test_the_rest_of_a_row_says_whether_a_word_marks_a_summary(text):
    assert read(text).scores == SCORES


@pytest.mark.parametrize(
    "text",
    [
        f"수학¶{named()}¶영어¶{named()}",
        f"수학¶{NUMBERED}평균,,74¶¶영어¶{NUMBERED}",
        f"연금술¶{named()}¶마법약¶{named(KOREAN[::-1])}",
        table("", "{name},{score}") * 2,
        table("수학¶번호,점수", "{n},{score}") + table("영어¶번호,점수", "{n},{score}"),
        table("Name,Round,Score", "{name},a,{score}¶{name},b,50", FIRST),
    ],
)
def test_several_exams_of_one_class_are_refused(text):
    assert re.search("several exams|which column", refusal(text))


@pytest.mark.parametrize(
    "between", ["", "¶", ",Mean,74.25¶", "평균,,74.25¶", "평균,,74.25¶¶2반 수학¶번호,이름,점수¶"]
)
@pytest.mark.parametrize("line", ["{n},{name},{score}", ",{name},{score}"])
def test_homerooms_are_pooled(line, between):
    second = table("", line, [KOREAN[0], *OTHERS[1:]])[1:]
    assert read(table("1반 수학¶번호,이름,점수", line) + between + second).scores == SCORES * 2


@pytest.mark.parametrize(
    ("text", "scores", "row"),
    [
        (FORM + "2027/04/26 1:00:00 오후 GMT+9,10101,김 민준,84", (*SCORES[1:], 84), 2),
        (FORM + "2027/04/26 12:30:00 오전 GMT+9,10101,김민준,84", SCORES, 12),
        (
            table("Timestamp,Email Address,Score", "4/30/2027 9:{n:02}:00,{name}@example.edu,{score}", FIRST)
            + "5/1/2027 8:00:00,ann@example.edu,84",
            (*SCORES[1:], 84),
            2,
        ),
        (
            table("타임스탬프,반,번호,점수", "2027. 4. 26 오후 3:{n:02}:00,1,{n},{score}")
            + "2027. 4. 27 오전 9:00:00,2,1,50¶2027. 4. 27 오전 9:10:00,1,1,84",
            (*SCORES[1:], 50, 84),
            2,
        ),
        (table("학번,점수", "{id},{score}") + "10110,95", SCORES, 11),
    ],
)
def test_only_the_latest_answer_counts(text, scores, row):
    found = read(text)
    assert (found.scores, found.skipped) == (scores, (Skipped(row, Why.REPEATED),))


@pytest.mark.parametrize(
    "text",
    [table("학번,점수", "{id},{score}") + "10101,84", FORM + "2027/04/27 1:00:00 오후,10101,한가람,84"],
)
def test_one_id_with_two_scores_is_otherwise_refused(text):
    refused = refusal(text)
    assert "which counts: rows 2, 12." in refused


@pytest.mark.parametrize(
    ("header", "label"),
    [
        ("이름", "김민준"),
        ("번호", "1"),
        ("학번", "24"),
        ("학번", "2024"),
        ("학번", "비공개"),
        ("Email", "anonymous"),
    ],
)
def test_a_label_that_people_share_is_no_id(header, label):
    labels = [label, label, *(f"{label[:1]}{n}" for n in range(8))]
    text = table(f"타임스탬프,{header},점수", "2027/04/26 3:{n:02}:00,{name},{score}", labels)
    assert read(text).scores == SCORES


@pytest.mark.parametrize(
    ("header", "sat", "absent"),
    [
        *(("결시여부", "N", "Y"), ("결시 여부", "X", "O"), ("결시", "", "○"), ("결시", "0", "1")),
        *(
            ("Absent", "", "x"),
            ("Absent?", "FALSE", "TRUE"),
            ("Excused", "no", "yes"),
            ("응시여부", "O", "X"),
        ),
        *(("점수 결시여부", "", "Y"), ("결시사유", "", "독감"), ("비고", "", "질병으로 결시")),
        *(("Present", "Y", "N"), ("특이사항", "", "결시"), ("Notes", "", "absent")),
    ],
)
def test_a_zero_marked_as_absent_is_skipped(header, sat, absent):
    text = table(f"번호,이름,점수,{header}", "{n},{name},{score}," + sat)
    found = read(f"{text}11,한가람,0,{absent}¶12,오나래,0,{sat}")
    assert (found.scores, found.skipped) == ((*SCORES, 0), (Skipped(12, Why.ABSENT),))


@pytest.mark.parametrize(
    "header",
    [
        "Midterm [Total Pts: 120 Score] |123456",
        "Total [Total Pts: up to 120 Score] |77",
        "중간고사 [총 점수: 120 점수] |77",
        "Midterm Points Grade <Numeric MaxPoints:120 Weight:30>",
        "Midterm [120 pts]",
        "Midterm (120 points possible)",
    ],
)
def test_a_gradebook_header_states_the_maximum(header):
    found = read(table(f"Last Name,Student ID,{header}", "{name},{id},{score}", FIRST))
    assert (found.scores, found.stated_max) == (SCORES, 120)
