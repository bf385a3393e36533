from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.facts import read_figures
from bot.core.grading import SCALES, make_spec, scale_label
from bot.core.typed import parse_score, parse_slip
from bot.core.words import LANGUAGES, Words
from engine.errors import UserError
from engine.evidence import ExamSpec, Fact, FactKind, Rank
from engine.scales import FIVE_GRADE, HISTORY, Rule, Scale


def parse_facts(text, spec):
    return read_figures(text, spec).facts


def cause(function, *arguments, **options):
    with pytest.raises(UserError) as refused:
        function(*arguments, **options)
    return refused.value.message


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
        *((text, "is a grade, and I") for text in ("3등급", "B+", "a", "grade 2")),
        *((text, "is a rank, and I") for text in ("52등", "52nd", "52(2)/227")),
        *((text, "Give the points you earned") for text in ("-7", "−7")),
        *(
            (text, "isn't a score that I")
            for text in ("nan", "inf", "1e2", "", "8 2", "5/0", "8²", "82½", "1_0", "80-85")
        ),
        *((text, "If it is out of") for text in ("100.1", "101%", "60+41")),
        ("51/50", "If it includes extra credit"),
        ("1,000", "could mark thousands or decimals"),
        ("9" * 5000, "isn't a score that I"),
    ],
)
def test_refused_scores(text, why):
    assert why in cause(parse_score, text, 100)


def test_extra_credit_raises_the_limit_but_not_full_marks():
    assert (parse_score("110", 100, 10), parse_score("만점", 100, 10)) == (110, 100)


@given(st.text() | st.text("0123456789.,/+%점 만", max_size=12))
def test_any_text_is_a_score_in_range_or_a_refusal(text):
    with suppress(UserError):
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
    assert "I don't know the class" in cause(parse_slip, "52", None)
    assert "seems to be in another" in cause(parse_slip, "3/28", 200)
    assert "isn't a rank that I" in cause(parse_slip, "top", 200)
    for text in ("0", "200(2)", "5(0)", "1/0"):
        assert "doesn't fit a class of" in cause(parse_slip, text, 200)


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
    assert make_spec(text, 200).scale == scale


def test_history_is_out_of_50():
    assert make_spec("한국사") == ExamSpec(50, scale=HISTORY)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        *(
            (text, "isn't a scale that I")
            for text in ("7-grade", "", "A,B", "A=50%,B>=3", "A=100%", "A>90,B")
        ),
        *((text, "A curve's shares must be") for text in ("A=30%,B=40%", "A=0%,B=100%", "A=100%,B")),
        *((text, "Thresholds must fall from at") for text in ("A>=80,B>=90,C", "A>=101,B")),
        *((text, "isn't a scale that I") for text in ("A<=30%,B<=40%,C", "A=40,B=30,C")),
        ("A=50%,a=50%", "A scale takes up to"),
        ("history", "scale is for an exam"),
    ],
)
def test_refused_scales(text, why):
    assert why in cause(make_spec, text, 100)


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
    assert {text: parse_facts(text, ExamSpec()) for text in texts} == dict.fromkeys(texts, (fact,))


@pytest.mark.parametrize(
    "text", ["1컷 75,2컷 68", "1컷 75, 2컷 68", "1컷 75; 2컷 68", "1컷 75 2컷 68", "1컷 75 / 2컷 68"]
)
def test_several_facts(text):
    assert [(fact.grade, fact.value) for fact in parse_facts(text, ExamSpec())] == [("1", 75), ("2", 68)]


def test_a_cut_names_its_grade_in_any_case():
    assert parse_facts("a+ cut 88", make_spec("A+=10%,B"))[0].grade == "A+"


@pytest.mark.parametrize("text", ["52.3", "it was hard", ",", "max 80", "90점 3명"])
def test_refused_facts(text):
    assert "isn't a fact that I" in cause(parse_facts, text, ExamSpec())


@pytest.mark.parametrize("text", ["평균 52.3(18.2)", "mean 52.3 ± 18.2", "평균 52.3 / 표준편차 18.2"])
def test_a_mean_with_its_deviation(text):
    assert parse_facts(text, ExamSpec()) == (Fact(FactKind.MEAN, 52.3), Fact(FactKind.SD, 18.2))


def test_nobody_with_full_marks():
    assert parse_facts("만점자 없음", ExamSpec()) == (Fact(FactKind.AT_LEAST, 100, people=0),)


def test_one_homerooms_mean_is_not_the_classs():
    assert "One homeroom's figures don't describe" in cause(parse_facts, "우리 반 평균 71", ExamSpec())


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_bots_own_names_for_scales_are_understood(language):
    for scale in SCALES:
        assert make_spec(scale_label(Words(language), scale)) == make_spec(scale)
