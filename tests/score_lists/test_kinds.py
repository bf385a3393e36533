"""Other lists of the samples' kinds, each with the scores that a person would read. `¶` ends a line."""

import io
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.score_lists.bands import BandsError
from bot.score_lists.formats import EXPORTS
from bot.score_lists.results import Skipped, Why
from bot.score_lists.table import filled_rows, tables_in
from bot.score_lists.text import text_rows
from tests.score_lists.files import as_xlsx, read, refusal

SCORES = (18, 7, 12, 15, 9)
NAMES = ["Ann Oak", "Bo Elm", "Cy Ash", "Di Fir", "Ed Yew"]
KOREAN = ["김가람", "이상수", "최소원", "최고은", "정답게"]


def table(header, line, footer=""):
    rows = (
        line.format(
            n=n, id=f"70{n * 37}0", name=name, ko=ko, first=name.split()[0], s=s, rest=20 - s, pct=5 * s
        )
        for n, (name, ko, s) in enumerate(zip(NAMES, KOREAN, SCORES, strict=True), 1)
    )
    return "¶".join([header, *rows, footer])


EXPORTED = {
    "Canvas gradebook": table(
        "LastName,FirstName,ID,SIS Login ID,Section,Exam 2 (88),Lab (89),Current Score¶"
        "    Points Possible,,,,,20.00,5.00,(read only)",
        "Oak,{first},{id},u{n},Total Fitness,{s}.00,,{pct}",
        "Student,Test,99,,Total Fitness,20.00,,100",
    ),
    "Canvas quiz": table(
        "name,id,section,submitted,attempt,71: Total or average?,20.0,n correct,n incorrect,score",
        "{name},{id},Bio,2026-10-12 17:00:00 UTC,2,Average,{s},1,0,{s}",
        "Ann Oak,70370,Bio,2026-10-11 17:00:00 UTC,1,Total,3,0,1,3",
    ),
    "Gradescope assignment": table(
        "Name,SID,Total Score,Max Points,Status,View Count,1: Sums (20.0 pts)",
        "{name},{id},{s},20.0,Graded,{n},{s}",
        "Flo Box,8800,0,20.0,Missing,0,",
    ),
    "Gradescope course": table(
        "Name,SID,Waves,Waves - Max Points,Waves - Submission Time,Total Lateness (H:M:S)",
        "{name},{id},{s},20.0,2026-10-12 10:00:00 -0700,00:00:00",
    ),
    "Gradescope question": table(
        "Assignment Submission ID,Question Submission ID,Name,SID,Score,Correct,Adjustment",
        "3{id},9{id},{name},{id},{s},true,{n}",
        "Point Values,,,,20,20¶Rubric Numbers,,,,1.1,1.2¶Scoring Method,positive¶Score Bounds,floor",
    ),
    "Moodle quiz": table(
        "Surname,First name,Email address,Status,Started,Completed,Duration,Grade/20.00,Q. 1 /20.00",
        'Oak,{first},{first}@x.example,Finished,"October 2, 2026 1:05 PM",-,9 mins,{s}.00,{s}.00',
        'Oak,Bo,Bo@x.example,Finished,"September 30, 2026 9:00 AM",-,9 mins,19.00,19.00¶'
        "Group average,,,,,,,12.00,12.00¶Overall average,,,,,,,13.33,13.33",
    ),
    "Moodle gradebook": table(
        "First name,ID number,Quiz: Waves (Real),Quiz: Waves (Percentage),Last downloaded from this course",
        "{first},{id},{s}.00,{pct}.00 %,1791900000",
    ),
    "Blackboard": table(
        "Last Name,First Name,Username,Waves [Total Pts: 20 Score] |4071",
        "Oak,{first},u{id},{s}.00",
        "Lee_PreviewUser,Kim,klee_previewuser,20.00¶Box,Flo,fbox,Needs Grading(11.00)",
    ),
    "Brightspace": table(
        "OrgDefinedId,Username,Waves Points Grade <Numeric MaxPoints:20 Weight:30>,"
        "Calculated Final Grade Numerator,Calculated Final Grade Denominator,End-of-Line Indicator",
        "#{id},#{first},{s},{pct},100,#",
    ),
    "Google Forms": table(
        "Timestamp,Score,Your name,What is the maximum?,How many marks is 3 + 4?",
        "10/14/2026 13:1{n}:00,{s} / 20,{name},Total,7",
        "10/14/2026 8:00:00,20 / 20,Answer Key,Peak,7",
    ),
    "NEIS": table(
        "학급별 일람표,,,¶번호,학번,성  명,수학:대수( 4 )",
        "{n},{id},{ko},{s}",
        "응시생수,,,5 명¶학과응시생수,,,120 명¶학과평균,,,11.4¶,1,/,1",
    ),
}


@pytest.mark.parametrize("export", [export.name for export in EXPORTS])
def test_each_export_is_known_and_read(export):
    data = EXPORTED[export].replace("¶", "\n").encode()
    assert tables_in(filled_rows(text_rows(data)))[0].export.name == export
    assert read(data, 20).scores == SCORES


@pytest.mark.parametrize(
    "text",
    [
        table("Name,# Correct,# Wrong", "{name},{s},{rest}"),
        table("Student,Number Right,Number Missed", "{name},{s},{rest}"),
        table("Student,No. correct,Incorrect", "{name},{s},{rest}"),
        table("이름,맞은 개수,틀린 개수", "{ko},{s},{rest}"),
        table("SID,Number Solved", "{id},{s}"),
        table("Name,Correct Count", "{name},{s}"),
        table("Name,Role,Score", "{name},Learner,{s}", "Wren Hollis,Teaching Assistant,20¶Tobin Reyl,TA,3"),
        table("이름,역할,점수", "{ko},학생,{s}", "한누리,조교,20"),
        table("ID,Name,Score¶0,Answer Key,20", "{id},{name},{s}"),
        table(
            "Name,Status,Grade", "{name},Submitted,{s}", "Flo Box,No submission,0¶Gil Ray,Did not attend,0"
        ),
        table("Name,Email,Score", "{name},,{s}").replace("Cy Ash", "Max"),
        table("Name,Score", "{name},{s}").replace("Ed Yew", "Max B."),
        table("이름,점수", "{ko},{s}"),
        table("Numéro;Nom;Note /20", "{n};{name};{s},0", "Moyenne;;12,2"),
        table("Lớp:,Toán,0.4¶STT,Họ và tên,Điểm", "{n},{name},{s}"),
        table("Q1,Score,Name", "{n},{s},{name}", "3,11,Overall average"),
        table("Name,Type,Score", "{name},Student,{s}", "Wren Hollis,Instructor,20"),
        table("Name,Submitted,Score", "{name},Yes,{s}", "Flo Box,No,0"),
        table("Name,Percent", "{name},{pct}"),
        table("Last Name,First Name,Waves [Total Pts: 20 Percentage] |4", "Oak,{first},{pct}"),
        table("#,Score", "{n},{s}"),
        table("Score,#", "{s},{n}"),
        table("반/번호,성명,점수", "3-{n},{ko},{s}"),
        table("Seat,Score", "1-{n},{s}"),
        table("Name,Age,Score", "{name},18-24,{s}"),
        table("Timestamp,Your score?", "10/14/2026 13:1{n}:00,{s}", "10/14/2026 14:00:00,like 15ish"),
    ],
)
def test_reads_the_five_scores(text):
    assert read(text, 20).scores == SCORES


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (table("Name,Number Solved,Left", "{name},{s},{rest}"), "which column"),
        (table("Name,Role,Score", "{name},Student,{s}", "Wren Hollis,Auditor,20"), "a student or something"),
        (table("Name,Score¶KEY,20", "{name},{s}"), "a student or something"),
        (table("Name,Waves [25]", "{name},{s}"), "out of 25, but the exam is out of 20"),
        (table("Name,Earned,Possible", "{name},{s},25"), "out of 25, but the exam is out of 20"),
        (EXPORTED["Blackboard"] + "¶Ray,Gil,gray,B+", "neither a score nor a mark of absence: row 9"),
        ("Score,N¶5,1¶10,2¶15,3", "column AxB"),
        ("Score,Takers¶10,2¶5,7¶15,4", "column AxB"),
        ("15 x3¶10 x2¶5 x4", "column AxB"),
        ("5,2¶10,4¶15,9¶20,3", "commas could mark"),
        (table("Name,Score", "{name},{s}", "Wren Hollis (TA),20"), "a student or something"),
        (table("Name,Status,Score", "{name},Done,{s}", "Flo Box,Deferred,0"), "a student or something"),
        (table("Max marks:,25¶Name,Marks", "{name},{s}"), "out of 25"),
        (table("Total marks: 25¶Name,Marks", "{name},{s}"), "out of 25"),
        (table("Name,Marks¶Maximum,25", "{name},{s}"), "out of 25"),
        ("Score,Takers¶5,2¶10,7¶15,4", "column AxB (scores × head counts)"),
        ("5\t2¶10\t7¶15\t4", "column AxB (scores × head counts)"),
        ("Nickname,Score,People¶ab,5,2¶cd,10,7", "column BxC"),
        ("Score,Count¶5,99999¶10,2", "limit of 100,000 rows"),
    ],
)
def test_asks_rather_than_guesses(text, cause):
    assert cause in refusal(text, 20)


@pytest.mark.parametrize(("column", "scores"), [("Rank", (1, 2, 3, 4, 5)), ("miss", (2, 13, 8, 5, 11))])
def test_a_named_column_is_always_read(column, scores):
    assert read(table("Rank,Name,Score,Missed", "{n},{name},{s},{rest}"), column=column).scores == scores


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("Score,Frequency¶5,2¶10,0¶15,3¶Total,5", ""),
        ("Count,Mark¶2,5¶3,15", ""),
        ("N,Mark¶2,5¶3,15", ""),
        ("Points\tNumber of students\tPercent¶5\t2\t40%¶15\t3\t60%", ""),
        ("석차,원점수,인원(명),누적 인원¶3,5,2,5¶1,15,3,3", ""),
        ("점수 인원¶5점 2명¶15점 3명", ""),
        ("Score,Takers¶5,2¶10,0¶15,3", "AxB"),
    ],
)
def test_a_tally_is_that_many_students(text, column):
    assert read(text, column=column).scores == (5, 5, 15, 15, 15)


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("Range,Count¶90-100,12¶80-89,31¶Total,43", "90-100: 12, 80-89: 31"),
        ("90-100,2¶80-89,5¶70-79,1", "90-100: 2, 80-89: 5, 70-79: 1"),
        ("90-100,12¶80-89,31¶0-79,44", "90-100: 12, 80-89: 31, 0-79: 44"),
        ("From,To,Count¶90,100,12¶80,89,31", "90-100: 12, 80-89: 31"),
        ('Bin,N¶"[0,10)",3¶"[10,20)",5', "0-10: 3, 10-20: 5"),
        ("90 - 100: 12¶80 - 89: 31", "90 - 100: 12, 80 - 89: 31"),
        ("Grade,Band,Share,Students¶A,90–100,28%,12¶B,80–89,72%,31", "90–100: 12, 80–89: 31"),
        ("90점 이상 3명¶80~89점 4명¶80점 미만 9명", "90점 이상: 3, 80~89점: 4, 80점 미만: 9"),
    ],
)
def test_bands_are_offered_as_facts(text, facts):
    with pytest.raises(BandsError) as caught:
        read(text)
    assert caught.value.details == {"facts": facts}


def test_the_pages_of_a_neis_sheet_are_pooled_by_subject():
    def page(subject, homerooms, *scores):
        title = [
            ["교과목별 일람표"],
            [f"교과목 : {subject}   과목만점 : 20.00"],
            ["반\n번호", *homerooms, "전체"],
        ]
        rows = [[number, *pair] for number, pair in enumerate(scores, 1)]
        return [
            *title,
            *rows,
            ["응시생수", "2 명", "2 명", "4 명"],
            ["평  균", 9, 9, 9],
            [],
            ["", 1, "/", 2, "가람고"],
        ]

    first = page("수학:대수", (1, 2), (18, 12), (7, "인정결"))
    found = read(as_xlsx(first + page("수학:대수", (3, 4), (15, 9), ("", ""))))
    assert (found.scores, found.stated_max) == (SCORES, 20)
    assert Skipped(5, Why.ABSENT, "C") in found.skipped
    two = as_xlsx(first + page("수학:기하", (1, 2), (15, 9), (3, 4)))
    assert "which column" in refusal(two)
    assert read(two, column="B-C").scores == SCORES[:3]


@pytest.mark.parametrize("cell", ['"1,020.50"', '"1.020,50"', '"1 020,5"', "1'020.5"])
def test_thousands(cell):
    assert read(f'Name,Score¶Ann,{cell}¶Bo,"1,100"', 1200).scores == (1020.5, 1100)


def test_shares_in_an_ods_are_asked_about():
    data, sample = io.BytesIO(), zipfile.ZipFile(Path(__file__).with_name("samples") / "libreoffice.ods")
    with zipfile.ZipFile(data, "w") as changed:
        for name in sample.namelist():
            changed.writestr(name, sample.read(name).replace(b'office:value="', b'office:value="0.'))
    assert "--out-of 1" in refusal(data.getvalue())
    assert read(data.getvalue(), out_of=1).scores[:2] == (71, 64)


ODD_ROWS = [
    "Average,,12",
    "Flo Box,Total,absent",
    "Gil Ray,,idk",
    "Note",
    "Test Student,,20",
    ",,4",
    "Max,,18",
]


@given(
    st.permutations([*(f"{name},Maximum,{s}" for name, s in zip(NAMES, SCORES, strict=True)), *ODD_ROWS, ""])
)
def test_every_row_is_counted_or_listed(rows):
    found = read("¶".join(["Name,Answer,Score", *rows]), skip="unclear")
    skipped = {one.row for one in found.skipped}
    counted = [row for number, row in enumerate(rows, 2) if row and number not in skipped]
    assert found.scores == tuple(float(row.split(",")[2]) for row in counted)
