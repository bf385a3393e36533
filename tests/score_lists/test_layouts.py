"""Lists as people keep them, each with the scores that a person would read. `¶` ends a line."""

import re

import pytest

from bot.core.errors import error_line
from bot.core.words import Words
from bot.score_lists.results import Column, Skipped, Why
from engine.errors import UserError
from tests.score_lists.files import read, refusal

CANVAS = (
    "Student,ID,SIS User ID,Section,Quiz 2 (901),Final (902),Exams Current Points,Final Score,Final Grade¶"
    ",,,,,Manual Posting,,,¶"
    "    Points Possible,,,,20.00,150.00,(read only),(read only),(read only)¶"
    '"Oak, Ann",51,880412,BIO 101,18.00,131.50,149.5,87.94,B+¶'
    '"Elm, Bo",58,880977,BIO 101,EX,99.00,99,66,D¶'
    '"Ash, Cy",64,880013,BIO 101,12.00,EX,12,60,D¶'
    '"Student, Test",99,,BIO 101,20.00,150.00,170,100,A¶'
)


@pytest.mark.parametrize(
    "text",
    [
        "82¶64.5¶91",
        "82, 64.5, 91",
        "82 64.5 91¶",
        "82 64,5 91",
        "82; 64,5; 91",
        "82\t64.5\t91",
        "Scores: 82, 64.5, 91",
        "점수,82,64.5,91",
        "Ann,Bo,Cy¶82,64.5,91",
        "Name,Ann,Bo,Cy¶Score,82,64.5,91",
        "82¶64,5¶91",
        "82,0¶64,5¶91,0",
        "Score¶82,00¶64,50¶91,00",
        "82,¶64.5,¶91",
        "82점¶６４.５ 점¶91 pts",
        "8.2e+01¶6.45e+01¶9.1e+01",
        "```¶82¶64.5¶91¶```",
        "중간고사 결과¶¶1반¶82¶64.5¶2반¶91¶평균 79.2",
        "82¶결시¶64.5¶-¶91¶Average: 79.2",
        "Ann 82¶Bo van Elm 64.5¶Di absent¶Cy 91",
        "Ann 82¶Bo 64,5¶Cy 91",
        "1. 김가람: 82점¶2. 이나래: 64.5점¶3. 박다솜: 91점",
        "- 82¶- 64.5¶- 91",
        "번호 이름 점수¶1 김가람 82¶2 이나래 64.5¶3 박다솜 91",
        "Name   Total Score¶Ann Oak   82¶Bo    64.5¶Cy    91",
        "Mark,82¶Max,64.5¶Min,91",
        "Ann,¶Mark,82¶Bo,64.5¶Cy,91",
        "Ann,82¶Mark,¶Bo,64.5¶Cy,91",
        "Results, October¶82,0¶64,5¶91,0",
        "Results, October¶Ann;82¶Bo;64,5¶Cy;91",
        "Midterm results¶Ann,82¶Bo,64.5¶Cy,91",
        "1,82¶2,64.5¶3,91",
        "20417,82,2¶20403,64.5,3¶20422,91,1",
        "sep=;¶Nom;Note¶Zoé;82¶Léo;64,5¶Éva;91¶Moyenne;79,17",
        "| Name | Score |¶|---|---|¶| Ann | 82 |¶| Bo | 64.5 |¶| Cy | 91 |",
        "Who,Alchemy¶Ann,82¶Bo,64.5¶Cy,91",
        "Year,2026¶Students,3¶¶Name,Score¶Ann,82¶Bo,64.5¶Cy,91",
        "학년,1¶반,3¶번호,이름,점수¶1,가람,82¶2,나래,64.5¶3,다솜,91",
        "학년,반,번호,학번,이름,점수,석차,등급¶1,3,7,10307,가람,82,52,3¶1,3,9,10309,나래,64.5,120,5¶"
        "1,4,2,10402,최고은,91,11,2",
        "Name,Grade,Score,Seat¶Ann,10,82,4¶Bo,11,64.5,19¶Cy,10,91,7",
        "Name,Score,Shoe¶Ann,82,40¶Bo,64.5,43¶Cy,91,38",
        "번호,이름,수학,,¶,,원점수,석차,등급¶1,가람,82,52,3¶2,나래,64.5,120,5¶3,다솜,91,11,2",
        ",,중간고사,¶번호,이름,점수,석차¶1,가람,82,52¶2,나래,64.5,120¶3,다솜,91,11",
        "번호,선택형,서답형,합계¶1,60,22,82¶2,50,14.5,64.5¶3,61,30,91",
        "이름,1,2,3,총점¶가람,30,30,22,82¶나래,30,20,14.5,64.5¶다솜,31,30,30,91",
        "Name,Score¶,(points)¶Ann,82¶Bo,64.5¶Name,Score¶Cy,91",
        "No,Name,Score¶1,Ann,82¶2,Bo,64.5¶,Class average,73.25¶1,Cy,91¶,Average,79.2¶,Spread,11",
        "Name,Score¶Ann,82¶Bo,64.5¶Cy,91¶,79.2",
        "Name,Score¶Ann,82¶Bo,64.5¶Cy,91¶Max,91¶Min,64.5¶Mean,79.2",
        "번호,점수¶1,82¶2,64.5¶3,91¶¶등급컷,¶1등급,90¶2등급,80",
        "이름,점수¶가람,82¶나래,64.5¶다솜,91¶¶1등급,90¶2등급,80¶90점 이상,1",
        "번호,점수,비고¶1,82,¶2,0,결시¶3,64.5,¶4,91,¶5,전출,¶6,인정결,¶7,질병,",
        "번호,점수,,번호,점수¶1,82,,3,91¶2,64.5,,,",
        "번호,1반,2반¶1,82,91¶2,64.5,¶평균,73.25,91",
        "일람표,,¶반 번호,1,2¶1,82,91¶2,64.5,자퇴¶응시생수,2,1¶총점,146.5,91¶,1 / 1,가람고등학교",
        "번 호,성 명,수 학,석 차¶7,가람,82,30¶3,나래,64.5,90¶4,다솜,91,8¶5,라온,결 시,¶평 균,,79.2,",
        "이름,점수,,평균,79.2¶가람,82,,최고,91¶나래,64.5,,최저,64.5¶다솜,91,,,",
        "Score¶82¶64.5¶91¶Mean¶79.2¶n = 3¶Max: 91",
        "82¶64.5¶91¶79.16666667",
        "이름,과목,점수¶가람,수학,82¶나래,수학,64.5¶다솜,수학,91",
        "학과,분반,학번,성명,중간고사¶수학과,1,2026001,가람,82¶"
        "물리학과,2,2025310,나래,64.5¶수학과,1,2026017,다솜,91",
        "김가람(82)¶이나래(64.5)¶박다솜(91)",
        "김가람82점¶이나래64.5점¶박다솜91점",
        "Ann/82¶Bo/64.5¶Cy/91",
        "번호,1,2,3¶점수,82,64.5,91",
        "Name,Score,Absent¶Ann,82,¶Bo,64.5,¶Cy,91,",
        "번호,이름,점수,결시¶1,가람,82,¶2,나래,64.5,¶3,다솜,91,¶4,라온,0(결시),",
        "Name,Score¶Ann,82¶Bo,64.5¶Cy,91¶Di,Needs Grading",
        "Name,Score¶N,82¶Min B.,64.5¶Mode 🙂,91",
        "Name,Score¶Mean,79.2¶Max,91¶¶Ann,82¶Bo,64.5¶Cy,91",
        "번호,이름,점수¶1,가람,82¶2,나래,64.5¶3,다솜,91¶¶교과담당,김교사,(인)",
        "중간고사¶번호,점수¶1,82¶2,64.5¶2반 수학,¶1,91",
        "학번,점수¶2026***1,82¶2026***1,64.5¶2026***2,91",
        "학번 뒷자리,점수¶4417,82¶4417,64.5¶9020,91",
        "Section,Score¶Total Fitness,82¶Total Fitness,64.5¶Total Fitness,91",
        "<중간고사 성적>¶82¶64.5¶91",
        "No,Name,Alchemy¶1,Ann,82¶2,Bo,64.5¶¶No,Name,Alchemy¶3,Cy,91",
        "반,1,2¶번호,,¶1,82,91¶2,64.5,",
        "반/번호,1,2¶1,82,¶평균,82,¶일람표,,¶반/번호,3,4¶1,64.5,91¶평균,64.5,91",
        "Timestamp,What did you get?,How was it?¶10/14/2026 13:10:00,82,Average¶"
        "10/14/2026 13:11:09,60+4.5,¶10/14/2026 13:12:00,idk,¶10/14/2026 13:15:00,91%,Easy",
        "타임스탬프,점수,몇 반인가요?,수학 점수를 적어 주세요¶2026. 10. 14,0 / 0,3,82점¶"
        "2026. 10. 14,0 / 0,1,64.5¶2026. 10. 15,0 / 0,3,91",
        "Timestamp,Total score,6 x 7?,6 x 7? [Score]¶2026/10/14,82.00 / 100,42,1.00 / 1¶"
        "2026/10/14,64.50 / 100,41,0.00 / 1¶2026/10/14,91.00 / 100,42,1.00 / 1",
        "Name,SID,Total Score,Max Points,Submission ID,View Count,1: Limits (60.0 pts),2: Sums (40.0 pts)¶"
        "Ann,71,82,100.0,501,2,50,32¶Bo,75,64.5,100.0,517,0,40,24.5¶Cy,72,91,100.0,509,5,55,36",
        "Last name,First name,State,Time taken,Grade/100.00,Q. 1 /50.00,Q. 2 /50.00¶"
        "Oak,Ann,Finished,9 mins,82.00,42.00,40.00¶Elm,Bo,Finished,8 mins,64.50,30.00,34.50¶"
        "Fir,Di,In progress,-,-,-,-¶"
        "Ash,Cy,Finished,7 mins,91.00,45.00,46.00¶Overall average,,,,79.17,39,40.17",
        "First name,ID number,Quiz: Week 3 (Real),Last downloaded from this course¶"
        "Ann,7,82.00,1791900000¶Bo,3,64.50,1791900000¶Cy,9,91.00,1791900000",
    ],
)
def test_reads_the_three_scores(text):
    assert read(text).scores == (82, 64.5, 91)


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("82", (82,)),
        ("80¶81¶82", (80, 81, 82)),
        ("70¶80¶75", (70, 80, 75)),
        ("0¶100¶만점", (0, 100, 100)),
        ("1,82¶2,64¶3,91", (82, 64, 91)),
        ("Student 1,82¶Student 2,64¶Student 3,91", (82, 64, 91)),
        ("Midterm¶5,82¶6,64¶7,91", (82, 64, 91)),
        ("81,5¶82,5¶83,5", (81.5, 82.5, 83.5)),
        ("ID,Alchemy¶17,80", (80,)),
        ("Score¶1¶2¶3", (1, 2, 3)),
        ("50¶61¶72¶83¶95¶72.2", (50, 61, 72, 83, 95)),
        ("50¶61¶72¶83¶95¶¶72", (50, 61, 72, 83, 95)),
        ("50¶61¶72¶83¶95¶72", (50, 61, 72, 83, 95, 72)),
        ("Name,Score¶Ann,50¶Bo,61¶Cy,72¶Max,90", (50, 61, 72, 90)),
        ("Name,Score¶Ann Mean,50¶Sum Yi,61¶Cy N,72¶Max Power,90", (50, 61, 72, 90)),
    ],
)
def test_tells_scores_from_their_lookalikes(text, scores):
    assert read(text).scores == scores


@pytest.mark.parametrize(
    ("text", "stated"),
    [
        ("점수¶41 / 50¶30 / 50", 50),
        ("점수¶41/50¶30", 50),
        ("점수(50점 만점)¶41¶30", 50),
        ("Name,Score (out of 50)¶Ann,41¶Bo,30", 50),
        ("Name,Grade/50.00¶Ann,41¶Bo,30", 50),
        ("Name,Score /50¶Ann,41¶Bo,30", 50),
        ("Name,Score,Max Points¶Ann,41,50¶Bo,30,50", 50),
        ("수학 (50점 만점)¶이름,점수¶가람,41¶나래,30", 50),
        ("이름,점수¶만점,50¶가람,41¶나래,30", 50),
        ("만점,50¶이름,점수¶가람,41¶나래,30", 50),
        ("Last Name,First Name,Quiz¶Date,,14-Oct-2026¶Points,,50¶Oak,Ann,41¶Elm,Bo,30", 50),
        ("Name,Quiz 10/14¶Ann,41¶Bo,30", None),
        ("Name,Quiz (4411)¶Ann,41¶Bo,30", None),
        ("Score¶41%¶30%", None),
    ],
)
def test_finds_the_stated_maximum(text, stated):
    found = read(text)
    assert (found.scores, found.stated_max) == ((41, 30), stated)


def test_shares_are_put_on_the_exams_scale():
    assert read("41/50¶30/50", 100).scores == (82, 60)
    assert read("Score (%)¶82¶60", 50).scores == (41, 30)
    assert read("104¶60", 100, extra_credit=5).scores == (104, 60)


def test_canvas():
    found = read(CANVAS, column="final (902)")
    assert (found.scores, found.stated_max) == ((131.5, 99), 150)
    assert found.columns == (Column("F", "Final (902)"),)
    assert found.skipped[1:] == (
        Skipped(3, Why.SUMMARY),
        Skipped(6, Why.ABSENT),
        Skipped(7, Why.TEST_STUDENT),
    )


@pytest.mark.parametrize("column", ["E", "e", "Quiz 2 (901)", " QUIZ2 ", "quiz"])
def test_a_column_goes_by_key_header_or_part(column):
    assert read(CANVAS, column=column).scores == (18, 12)


@pytest.mark.parametrize(
    ("text", "column", "cause", "keys"),
    [
        (CANVAS, None, "It isn't clear which column", "EFGH"),
        (CANVAS, "fin", "It isn't clear which column", "FH"),
        (CANVAS, "essay", "The file has no such", "EFGH"),
        ("번호,국어,수학,총점¶1,40,30,70¶2,45,50,95", None, "It isn't clear which column", "BCD"),
        (
            "이름,중간,,기말,¶,점수,석차,점수,석차¶가람,40,2,30,2¶나래,45,1,50,1",
            None,
            "It isn't clear which column",
            "BD",
        ),
        ("Ann,40,30¶Bo,45,50", None, "It isn't clear which column", "BC"),
        ("Name,Score,Name,Score¶Ann,40,Ann,30¶Bo,45,Bo,50", None, "It isn't clear which column", "BD"),
        ("Name,Score,Shoe¶Ann,,40¶Bo,,43", None, "It isn't clear which column", "C"),
        ("반 번호,,2,3¶1,40,30,70¶2,45,50,95", None, "It isn't clear which column", "BCD"),
        ("4,82¶9,64¶2,", None, "It isn't clear which column", "AB"),
        ("5,9,7,3,8¶8,4,9,9,6¶3,7,5,6,", None, "It isn't clear which column", "ABCDE"),
        ("1,Ann¶2,Bo¶3,Cy", None, "It isn't clear which column", "A"),
    ],
)
def test_lists_the_candidates_when_in_doubt(text, column, cause, keys):
    refused = refusal(text, column=column or "")
    assert cause in refused
    assert re.findall(r"column ([A-Z])(?![-x\w])", refused) == list(keys)


@pytest.mark.parametrize(
    ("text", "cause", "row"),
    [
        ("", "I found no scores in", None),
        ("Name,Score", "I found no scores in", None),
        ("Name,Score¶Ann,about 80¶Bo,70", "neither a score nor", 2),
        ("Name,Score¶Ann,80¶Bo,B+", "neither a score nor", 3),
        ("Name,Score¶Ann,80¶Bo,#DIV/0!", "neither a score nor", 3),
        ("-7¶80¶70", "below the lowest", 1),
        ("Name,Midterm¶Ann,80¶Bo,70¶Name,Final¶Ann,60¶Bo,50", "column B@4 “Final”", None),
        ("Midterm¶80¶70¶Final¶60¶50", "column A@4 “Final”", None),
        ("번호,학번,석차¶1,10301,52¶2,10302,17", "which column", None),
        ("이름,점수¶가람,82¶나래,64.5¶다솜,91¶¶등급,점수¶1,90¶2,80", "which column", None),
        ("50 61 72 83 94¶55 66", "column A-E", None),
        ("Name,Score¶Ann,50¶Bo,61¶Cy,72¶,90", "could be a student", 5),
        ("Name,Score¶Max,50¶Ann Oak,41¶Bo Elm,30", "could be a student", 2),
        ("Last Name,First Name,Quiz¶,,50¶Oak,Ann,41¶Elm,Bo,30", "could be a student", 2),
        ("80¶7O¶70", "neither a score nor", 2),
        ("Score¶80¶820", "Is the maximum right?", 3),
        ("Name,Score,Max Points¶Ann,41,50¶Bo,30,60", "is out of a different", 3),
        ("Name,Score¶Ann,80¶Bo,85,7", "more cells than", 3),
        ('Name,Score,Comment¶Ann,80,¶Bo,70,"hard¶Cy,60,', "never closed", 3),
        ("이름,과목,점수¶가람,국어,82¶가람,수학,64", "several exams", None),
        ("85,90¶70,65", "commas could mark", None),
    ],
)
def test_refuses_with_the_cause_and_row(text, cause, row):
    refused = refusal(text, official=True)
    assert cause in refused
    assert row is None or re.search(rf"[Rr]ow {row}\b", refused)


def test_a_bare_score_beside_a_fraction_of_another_maximum_is_refused():
    assert "the bare ones may be" in refusal("38¶41/50", 100)
    assert read("78¶41/50", 100).scores == (78, 82)


@pytest.mark.parametrize(
    "text",
    [
        "Quill¶80¶70",
        "Quill's score¶80¶70",
        "Quill,Quinn¶80,70¶60,50",
        "Name,Quill,Quinn¶Midterm,80,70¶Final,60,50",
        "Name,Quill,Quinn¶Alchemy,80,70¶Potions,60,50",
        "Name,Score¶Quill,Quinn¶Ann,80",
        "Name,Score¶,Quill¶Ann,80",
        "Quill,Quinn,¶Name,Midterm,Final¶Ann,80,70",
        "Teacher,Quill¶Name,Score¶Ann,80",
        "Quill,absent¶Ann,80",
        "Score¶80¶Quill 7",
    ],
)
def test_never_repeats_a_name(text):
    try:
        said = repr(read(text))
    except UserError as refused:
        said = error_line(Words("en"), refused)
    assert "Qui" not in said
