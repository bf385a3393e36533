from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.app.papers import BadPaper, make_paper
from bot.app.typed import BadTyping, parse_score, parse_slip
from bot.app.typed_facts import BadFactText, parse_facts
from bot.present.names import SCALES, scale_name
from bot.present.words import LANGUAGES, Words
from engine.evidence import Fact, FactKind, Paper, Rank
from engine.refusal import Refusal
from engine.scales import FIVE_GRADE, HISTORY, Rule, Scale


def cause(function, *arguments, **options):
    with pytest.raises(Refusal) as refused:
        function(*arguments, **options)
    return refused.value.cause


@pytest.mark.parametrize(
    ("text", "score"),
    [
        *(
            (text, 82)
            for text in ("82", "82점", "82 pts", "８２", " 82 ", "82.", "\u200b82\u00a0점", "082", "60+22")
        ),
        *((text, 82.5) for text in ("82.5", "82,5", "８２．５", "82,50점", "60,5 + 22")),
        *(
            (text, 164)
            for text in ("41/50", "41 out of 50", "82%", "50점 만점에 41점", "41점 / 50점", "30+11/50")
        ),
        ("만점", 200),
        ("0", 0),
        ("0.1+0.2", 0.3),
    ],
)
def test_scores_out_of_200(text, score):
    assert parse_score(text, 200) == score


@pytest.mark.parametrize(
    ("text", "why"),
    [
        *((text, BadTyping.A_GRADE) for text in ("3등급", "B+", "a", "grade 2")),
        *((text, BadTyping.A_RANK) for text in ("52등", "52nd", "52(2)/227")),
        *((text, BadTyping.NEGATIVE) for text in ("-7", "−7")),
        *(
            (text, BadTyping.NOT_A_SCORE)
            for text in ("nan", "inf", "1e2", "", "8 2", "5/0", "8²", "82½", "1_0", "80-85")
        ),
        *((text, BadTyping.ABOVE_MAXIMUM) for text in ("100.1", "101%", "60+41")),
        ("51/50", BadTyping.ABOVE_FULL_MARKS),
        ("1,000", BadTyping.AMBIGUOUS_COMMA),
        ("9" * 5000, BadTyping.NOT_A_SCORE),
    ],
)
def test_refused_scores(text, why):
    assert cause(parse_score, text, 100) is why


def test_extra_credit_raises_the_limit_but_not_full_marks():
    assert (parse_score("110", 100, 10), parse_score("만점", 100, 10)) == (110, 100)


@given(st.text() | st.text("0123456789.,/+%점 만", max_size=12))
def test_any_text_is_a_score_in_range_or_a_refusal(text):
    with suppress(Refusal):
        assert 0 <= parse_score(text, 100) <= 100


@pytest.mark.parametrize(
    ("text", "rank"),
    [
        ("52", Rank(52, 1, 200)),
        ("52(2)", Rank(52, 2, 200)),
        ("52(2)/227", Rank(52, 2, 227)),
        ("52등 (2명) / 227명", Rank(52, 2, 227)),
        ("227명 중 52등 (동점 2명)", Rank(52, 2, 227)),
        ("５２（２）", Rank(52, 2, 200)),
    ],
)
def test_slips(text, rank):
    assert parse_slip(text, 200) == rank


def test_refused_slips():
    assert cause(parse_slip, "52", None) is BadTyping.SLIP_NEEDS_SIZE
    assert cause(parse_slip, "3/28", 200) is BadTyping.SLIP_OF_ANOTHER_CLASS
    assert cause(parse_slip, "top", 200) is BadTyping.NOT_A_SLIP
    assert {cause(parse_slip, text, 200) for text in ("0", "200(2)", "5(0)", "1/0")} == {
        BadTyping.SLIP_OUTSIDE_CLASS
    }


@pytest.mark.parametrize(
    ("text", "scale"),
    [
        ("5등급", FIVE_GRADE),
        ("5-Grade", FIVE_GRADE),
        ("A=30%,B=40%,C=30%", Scale(Rule.CAPPED, ("A", "B", "C"), (30, 70))),
        ("A+ = 12,5%, A0 = 17.5%; B", Scale(Rule.CAPPED, ("A+", "A0", "B"), (12.5, 30))),
        ("A 30%, B 40%, C 30%", Scale(Rule.CAPPED, ("A", "B", "C"), (30, 70))),
        ("A=30% B=40% C=30%", Scale(Rule.CAPPED, ("A", "B", "C"), (30, 70))),
        ("A=40점,B=30점,C", Scale(Rule.ABSOLUTE, ("A", "B", "C"), (40, 30))),
        ("A 90점 이상, B 80점 이상, C", Scale(Rule.ABSOLUTE, ("A", "B", "C"), (90, 80))),
        ("A>=93,B>=85,C", Scale(Rule.ABSOLUTE, ("A", "B", "C"), (93, 85))),
        ("1>=90,2>=80,3", Scale(Rule.ABSOLUTE, ("1", "2", "3"), (90, 80))),
        ("1>=90,2>=80,3>=70,4", Scale(Rule.ABSOLUTE, ("1", "2", "3", "4"), (90, 80, 70))),
        ("Pass≥50%,Fail>=0", Scale(Rule.ABSOLUTE, ("Pass", "Fail"), (100,))),
    ],
)
def test_scales_out_of_200(text, scale):
    assert make_paper(text, 200).scale == scale


def test_history_is_out_of_50():
    assert make_paper("한국사") == Paper(50, scale=HISTORY)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        *(
            (text, BadPaper.UNKNOWN_SCALE)
            for text in ("7-grade", "", "A,B", "A=50%,B>=3", "A=100%", "A>90,B")
        ),
        *((text, BadPaper.SHARES) for text in ("A=30%,B=40%", "A=0%,B=100%", "A=100%,B")),
        *((text, BadPaper.THRESHOLDS) for text in ("A>=80,B>=90,C", "A>=101,B", "A>=90,B>=80")),
        *((text, BadPaper.UNKNOWN_SCALE) for text in ("A<=30%,B<=40%,C", "A>=60,F<60", "A=40,B=30,C")),
        ("A=50%,a=50%", BadPaper.GRADE_LABELS),
        ("history", BadPaper.SCALE_NEEDS_MAX),
    ],
)
def test_refused_scales(text, why):
    assert cause(make_paper, text, 100) is why


@pytest.mark.parametrize(
    ("texts", "fact"),
    [
        (
            ["평균 52.3", "평균은 52.3점", "Mean: 52,3", "the average is 52.3", "학년 평균52.3"],
            Fact(FactKind.MEAN, 52.3),
        ),
        (["표준편차 18", "SD=18", "std dev 18"], Fact(FactKind.SD, 18)),
        (["중앙값 55", "median 55%"], Fact(FactKind.MEDIAN, 55)),
        (["Q1 40", "1사분위수 40"], Fact(FactKind.LOWER_QUARTILE, 40)),
        (["upper quartile 70", "상위 25% 70점"], Fact(FactKind.UPPER_QUARTILE, 70)),
        (["최고점 98", "highest score 98", "1등 98점", "high 49/50"], Fact(FactKind.HIGHEST, 98)),
        (
            ["1컷 75", "1등급 컷 75점", "1등급컷은 75", "grade 1 cut 75", "cut 1: 75", "1등급 75점 이상"],
            Fact(FactKind.CUT, 75, grade="1"),
        ),
        (
            [
                "90점 이상 5명",
                "5명이 90점 이상",
                "5 got 90 or more",
                "5 people scored 90+",
                "5 scored at least 90",
            ],
            Fact(FactKind.AT_LEAST, 90, people=5),
        ),
        (["만점 3명", "만점자 3명", "3 got full marks", "100점 3명"], Fact(FactKind.AT_LEAST, 100, people=3)),
    ],
)
def test_facts(texts, fact):
    assert {text: parse_facts(text, Paper()) for text in texts} == dict.fromkeys(texts, (fact,))


@pytest.mark.parametrize(
    "text", ["1컷 75,2컷 68", "1컷 75, 2컷 68", "1컷 75; 2컷 68", "1컷 75 2컷 68", "1컷 75 / 2컷 68"]
)
def test_several_facts(text):
    assert [(fact.grade, fact.value) for fact in parse_facts(text, Paper())] == [("1", 75), ("2", 68)]


def test_a_cut_names_its_grade_in_any_case():
    assert parse_facts("a+ cut 88", make_paper("A+=10%,B"))[0].grade == "A+"


@pytest.mark.parametrize("text", ["52.3", "it was hard", ",", "평균 50, 몰라", "max 80", "90점 3명"])
def test_refused_facts(text):
    assert cause(parse_facts, text, Paper()) is BadFactText.NOT_A_FACT


@pytest.mark.parametrize("text", ["평균 52.3(18.2)", "mean 52.3 ± 18.2", "평균 52.3 / 표준편차 18.2"])
def test_a_mean_with_its_deviation(text):
    assert parse_facts(text, Paper()) == (Fact(FactKind.MEAN, 52.3), Fact(FactKind.SD, 18.2))


def test_nobody_with_full_marks():
    assert parse_facts("만점자 없음", Paper()) == (Fact(FactKind.AT_LEAST, 100, people=0),)


def test_one_homerooms_mean_is_not_the_classs():
    assert cause(parse_facts, "우리 반 평균 71", Paper()) is BadFactText.ONE_HOMEROOM


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_bots_own_names_for_scales_are_understood(language):
    for scale in SCALES:
        assert make_paper(scale_name(Words(language), scale)) == make_paper(scale)
