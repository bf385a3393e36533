"""Near misses: lists that come close to one of the reader's rules, and must fall on the right side of it."""

import pytest

from tests.score_lists.files import read, refusal

FORM = "Timestamp,Email Address,Name,Score¶"


@pytest.mark.parametrize(
    "text",
    [
        # Labels
        "이름,점수,,이름,점수¶가람,82,,다솜,91¶나래,64,,평균,79",
        "Name,Score¶Ann,82¶Bo,64¶Cy,91¶Max:,100",
        "Email,Score¶teacher.kid@x.example,82¶bo@x.example,64¶cy@x.example,91",
        "Name,Role,Score¶Ann,,82¶Bo,Student,64¶Cy,Student,91",
        "Name,Score¶Ann,82¶Bo,64¶Cy,91¶,237",
        "82¶※ 결시자 제외¶64¶91",
        "Name,Score,Status¶Ann,82,absent once¶Bo,64,¶Cy,91,",
        "Student,Exam¶MASTER KEY,100¶Ann,82¶Bo,64¶Cy,91¶Solutions,100¶Sample Student,3",
        "Ann,Bo,Cy,Average¶82,64,91,79",
        # Headers
        "Name,Score,Answers¶Ann,82,x¶Bo,64,7¶Cy,91,b",
        "Name,Alchemy,Remark¶Ann,82,good¶Bo,64,7¶Cy,91,fine¶Di,,late",
        "Name,Grade¶Ann,82¶Bo,64¶Cy,91",
        "Name,Correct Count,Missed Count¶Ann,82,18¶Bo,64,36¶Cy,91,9",
        "번호,객관식,서술형,계¶1,60,22,82¶2,50,14,64¶3,61,30,91",
        "Name,Score,Attempts Count¶Ann,82,1¶Bo,64,2¶Cy,91,1",
        "Name,Score,¶,82,¶,64,¶,91,",
        "Score,Name¶82,Ann¶64,Bo¶91,Cy",
        # Repeats
        FORM + "2027/04/26 9:00,ms@x.example,Ann,82¶2027/04/26 9:01,,Bo,64¶2027/04/26 9:02,,Cy,91",
        FORM + "13/4/2027 9:00,a@x.example,Ann,50¶2/5/2027 9:00,a@x.example,Ann,82¶"
        "2/5/2027 9:01,b@x.example,Bo,64¶2/5/2027 9:02,c@x.example,Cy,91",
        "Student Number,Attempt,Score¶70011,1,50¶70011,2,82¶70022,1,64¶70033,1,91",
        "반,번호,점수¶1,1,82¶1,1,64¶2,1,91",
        # Separators
        "Name,Score¶1,82¶2,64¶3,91",
        "Ann;x,82¶Bo;y,64¶Cy;z,91",
    ],
)
def test_reads_the_three_scores(text):
    assert read(text).scores == (82, 64, 91)


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("82,25¶64,75¶91,50", (82.25, 64.75, 91.5)),
        ("82,33¶64¶91,67", (82.33, 64, 91.67)),
        ("Score¶82,33¶64,17¶91,67", (82.33, 64.17, 91.67)),
        ("Name,Score¶Ann,0.5¶Bo,1¶Cy,1.5", (0.5, 1, 1.5)),
        ("Name,Midterm (30%)¶Ann,41¶Bo,30", (41, 30)),
        ("Marks,Candidates¶5,2¶15,1", (5, 5, 15)),
        ("Score,5,15,25¶Count,2,1,1", (5, 5, 15, 25)),
        ("91\t1¶82\t2¶64\t3", (91, 82, 64)),
        ("Score,Count¶5,2¶10,-¶15,two¶20,1.5¶25,1", (5, 5, 25)),
    ],
)
def test_reads_numbers_as_they_were_meant(text, scores):
    assert read(text, 100).scores == scores


@pytest.mark.parametrize(
    ("text", "column", "stated"),
    [
        ("Name,Quiz,Quiz - Max Points,Lab,Lab - Max Points¶Ann,41,50,9,10¶Bo,30,50,8,10", "Lab", 10),
        ("Name,Quiz,Max,Lab,Max¶Ann,41,50,9,10¶Bo,30,50,8,10", "Quiz", 50),
        ("Max Points,Name,Score,Shoe¶50,Ann,41,38¶50,Bo,30,44", "", 50),
        ("Max Points,Name,Score,Shoe¶50,Ann,41,38¶50,Bo,30,44", "Shoe", None),
        ("만점,50,20¶이름,국어,수학¶가람,41,18¶나래,30,9", "수학", 20),
        ("중간고사 (50점 만점)¶이름,국어,수학¶가람,41,18¶나래,30,9", "수학", None),
        ("이름,점수¶가람,1¶나래,2¶만점자 수,3", "", None),
        ("Name,Score¶Ann,41¶Bo,30¶Maximum,41", "", None),
    ],
)
def test_a_maximum_belongs_to_its_own_column(text, column, stated):
    assert read(text, column=column).stated_max == stated


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Total,Alchemy¶Ann,82,40¶Bo,64,31", "which column"),
        ("Name,Grade,Midterm¶Ann,82,40¶Bo,64,31", "which column"),
        ("Midterm,Final,Count¶5,7,2¶10,9,3", "which column"),
        ("이름,점수¶가람,82¶나래,64¶Mean,73¶다솜,91¶라온,55", "could be a student"),
        ("55: 3¶60: 4¶72: 1¶80: 2", "AxB"),
        ("Name,Errors¶Ann,2¶Bo,7¶Cy,9", "which column"),
        ("Score,Count¶5,2¶5,3¶10,1", "AxB"),
        ("82¶64¶91¶Average: 79¶64", "could be a student"),
        ("타임스탬프,반,번호,점수¶2027. 4. 26,1,3,82¶2027. 4. 26,1,3,64¶2027. 4. 26,1,4,91", "which counts"),
    ],
)
def test_asks(text, cause):
    assert cause in refusal(text)


def test_an_address_that_everyone_gave_is_no_id():
    rows = (f"2027/04/26 9:0{n},teacher@x.example,,{60 + n}" for n in range(6))
    assert read(FORM + "¶".join(rows)).scores == (60, 61, 62, 63, 64, 65)


def test_a_column_past_z_has_its_spreadsheet_letters():
    assert read("Name," + "," * 26 + "Score¶Ann," + "," * 26 + "82", column="AB").scores == (82,)


@pytest.mark.parametrize(
    ("figures", "cells", "scores"),
    [
        ("up to 2,000 Score", ("1,640.00", "900.00"), (1640, 900)),
        ("up to 191.7 Score", ("150.5", "90"), (150.5, 90)),
        ("up to 42.68187 Percentage", ("82.5", "64"), (82.5, 64)),
        ("up to 0 Percentage", ("82.5", "64"), (82.5, 64)),
        ("150", ("120", "64"), (120, 64)),
    ],
)
def test_blackboards_ways_of_stating_a_maximum(figures, cells, scores):
    rows = (f'Oak,u70{n}9,Yes,"{cell}"' for n, cell in enumerate(cells))
    header = f'Last Name,Username,Availability,"Total [Total Pts: {figures}] |4071"'
    assert read("¶".join([header, *rows])).scores == scores
