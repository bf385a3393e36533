"""Invented announcements, and what must be read from each."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.facts import fact_name, figures_lines, read_figures, stated_paper
from bot.core.grading import make_spec
from bot.core.words import Words
from engine.errors import UserError
from engine.evidence import ExamSpec, Fact, FactKind

SHORT = {"sd": "sd", "lower_quartile": "q1", "upper_quartile": "q3", "highest": "high", "lowest": "low"}


def short(fact):
    match fact.kind:
        case FactKind.CUT:
            return f"cut{fact.grade} {fact.value:g}"
        case FactKind.PERCENTILE:
            return f"p{100 * fact.share:.3g} {fact.value:g}"
        case FactKind.AT_LEAST | FactKind.BELOW:
            return f"{fact.people}{'<' if fact.kind is FactKind.BELOW else '>='}{fact.value:g}"
    return f"{SHORT.get(fact.kind, fact.kind)} {fact.value:g}"


def read(text, spec=None):
    """On the exam that the text itself describes, unless one is given."""
    spec = spec or make_spec("9-grade", *stated_paper(text))
    return ", ".join(map(short, read_figures(text, spec).facts))


def refusal(text, spec=ExamSpec()):
    with pytest.raises(UserError) as refused:
        read_figures(text, spec)
    return refused.value.message


LAYOUTS = {
    "MINIMUM 12.0 MEDIAN 61.5 MAXIMUM 97.0 MEAN 60.13 STD DEV 18.2": (
        "low 12, median 61.5, high 97, mean 60.13, sd 18.2"
    ),
    "MINIMUM\n12.0\nMEDIAN\n61.5\nMAXIMUM\n97.0\nSTD DEV\n18.2": "low 12, median 61.5, high 97, sd 18.2",
    "12.0\nMINIMUM\n61.5\nMEDIAN\n97.0\nMAXIMUM": "low 12, median 61.5, high 97",
    "Minimum Median Maximum Mean Std Dev\n12.0 61.5 97.0 60.13 18.2": (
        "low 12, median 61.5, high 97, mean 60.13, sd 18.2"
    ),
    "| N | Mean | Mode | SD |\n|---|---|---|---|\n| 227 | 61.2 | 70 | 14 |": "mean 61.2, sd 14",
    "Section\tMean\tSD\n1\t70\t12\n2\t64\t13\nOverall\t67\t12.8": "mean 67, sd 12.8",
    "```\n           Mean  Median\nThis year  68    70\nLast year  71    73\n```": "mean 68, median 70",
    "과목 | 평균 | 표준편차 | 응시자\n수학 | 56.2 | 18.1 | 227": "mean 56.2, sd 18.1",
    "반 평균 최고점\n1 61.2 98\n2 55.0 91\n전체 58.1 98": "mean 58.1, high 98",
    "1등급 2등급 3등급\n88 76 64": "cut1 88, cut2 76, cut3 64",
    "mean/stdev: 52, 18": "mean 52, sd 18",
    "Mean/Median/SD = 52/55/18": "mean 52, median 55, sd 18",
    "Mean (SD): 52.3 (18.2)": "mean 52.3, sd 18.2",
    "The mean and median were 68 and 70, respectively.": "mean 68, median 70",
    "평균과 표준편차는 각각 52.3점, 18.2점입니다": "mean 52.3, sd 18.2",
    "최고/최저 98/12": "high 98, low 12",
    "- **Mean:** 68.4\n- *Median*: `70`\n- __SD__ - 12.1\n> High → ||99||": (
        "mean 68.4, median 70, sd 12.1, high 99"
    ),
    "1. 평균: 58.4점\n2. 최고점: 98점\n3. 최저점 9": "mean 58.4, high 98, low 9",
    "Mean: ~~68~~ 71": "mean 71",
    "평균 58점 / 90점 이상 5명": "mean 58, 5>=90",
    "등급 | 컷 | 인원\n1 | 88 | 23\n2 | 76 | 54": "cut1 88, cut2 76",
    "1등급(10%) 88~100\n2등급(34%) 72~87": "cut1 88, cut2 72",
    "Maximum marks: 80, Average marks: 51, Highest marks: 78": "mean 51, high 78",
    "Exam 2: mean 68, median was 70": "mean 68, median 70",
    "68 mean, 70 median": "mean 68, median 70",
}
PHRASES = {
    "the average was 101 out of 160 and the median 104": "mean 101, median 104",
    "평균은 58.4점입니다": "mean 58.4",
    "평균은 100점 만점에 58.4점이고 표준편차는 17이에요": "mean 58.4, sd 17",
    "수강자 평균 56.2": "mean 56.2",
    "1컷: 약 88점": "cut1 88",
    "등급컷 85/72/55/38": "cut1 85, cut2 72, cut3 55, cut4 38",
    "1~3등급 컷은 88, 76, 64점입니다": "cut1 88, cut2 76, cut3 64",
    "1/2/3컷 88/76/64": "cut1 88, cut2 76, cut3 64",
    "90th percentile 88, 25th percentile: 40": "p90 88, q1 40",
    "상위 10% 컷은 88점, 하위 10% 31점": "p90 88, p10 31",
    "The top 10% scored above 88.": "p90 88",
    "수강자 227명, 23등 85.5점": "p90.1 85.5",
    "A 21.5%": "p78.5 90",
    "성취도 분포: A(21.5) B(30.5) C(20.0) D(18.0) E(10.0)": "p78.5 90, p48 80, p28 70, p10 60",
    "Scores ranged from 12 to 98, with a mean of 61.": "low 12, high 98, mean 61",
    "The average on Midterm 2 was about 64, with a high of 97 and a low of 22.": "mean 64, high 97, low 22",
    "mean 68, max 98 (out of 100)": "mean 68, high 98",
    "mean 68, max 100": "mean 68",
    "Max points: 80. Mean 51, max 77": "mean 51, high 77",
}
COUNTS = {
    "90-100: 12, 80-89: 31": "12>=90, 43>=80",
    "80–89: 31\n90–100: 12\n60–69: 40": "43>=80, 12>=90",
    "0-49: 7, 50-59: 11": "7<50, 18<60",
    "A (90-100): 12\nB (80-89): 31\nbelow 80: 57": "12>=90, 43>=80, 57<80",
    "Range | Count\n90-100 | 12\n80-89 | 31": "12>=90, 43>=80",
    "90-100: 10%, 80-89: 22%": "p90 90, p68 80",
    "90점대 12명": "12>=90",
    "100점 2명, 90점대 12명, 80점대 31명": "2>=100, 14>=90, 45>=80",
    "90점 이상 12명, 80점 이상 90점 미만 31명": "12>=90, 43>=80",
    "90점 이상 12명 80점 이상 43명": "12>=90, 43>=80",
    "30 below 60": "30<60",
    "60점 미만은 30명입니다": "30<60",
    "5 got 40 or less": "5<41",
    "12 out of 227 students scored above 90": "12>=91",
    "Three of you got a perfect score, and nobody scored below 30.": "3>=100, 0<30",
    "20% of the class scored 85 or higher": "p80 85",
    "만점자는 없습니다": "0>=100",
}
ANNOUNCEMENTS = {
    "@everyone **Midterm 2 grades are out!** (10/28)\n"
    "The mean was 68.4 and the median was 71, with a standard deviation of 14.2. "
    "Regrade requests are due 11/4 at 5:00 pm in Room 302.": "mean 68.4, median 71, sd 14.2",
    "Hi all <@&123456789012345678>, see https://example.edu/mean-99. The class average was 72. "
    "Last year's average was 78, so I'll add 3 points.": "mean 72",
    "Last year the mean was 71. The median was 73. This year the mean is 64.": "mean 64",
    "The mean was 71 last year. This time the median is 60.": "median 60",
    "The mean was 68 (last year's mean was 71) and the median 70.": "mean 68, median 70",
    "The mean was 68, compared with last year's mean of 71. The median was 70.": "mean 68, median 70",
    "Mean 68 (last year: 71), SD 12": "mean 68, sd 12",
    "As expected, the mean was 68, which is lower than last year.": "mean 68",
    "## Midterm\nMean: 68\nSD: 12\n\n## Last semester\nMean: 75\nMedian: 77": "mean 68, sd 12",
    "Section 1: mean 70, median 72\nSection 2: mean 64, median 66\nOverall: mean 67": "mean 67",
    "The overall mean was 67. The mean was 74 in the morning section.": "mean 67",
    "Mean 101/160. Question 4 was the hardest. The average was 3.2/10.": "mean 101",
    "Q3 average: 4.2 out of 10\nExam average: 66\nExam median: 69": "mean 66, median 69",
    "Median 70. Per question:\nQ1: 8\nQ2: 6\nQ3: 7\nQ4: 3": "median 70",
    "Question 4 was regraded. The mean is now 69.5 and the median 71.": "mean 69.5, median 71",
    "The homework average is 92. The midterm median was 66.": "median 66",
    "Quiz 3 results: mean 7.2/10, median 8": "mean 7.2, median 8",
    "I was hoping for a mean of 75, but the median was 61.": "median 61",
    "Congrats to the top 10! Median 70. You need a minimum of 50 to pass; best 8 of 10 count.": "median 70",
    "The average time was 45 minutes. The median was 70, and the mean is 3 points higher.": "median 70",
    "If you scored below 50, come and see me. Mean: 66. 12 students were absent.": "mean 66",
    "📢 2학년 수학Ⅰ 중간고사 결과 (100점 만점)\n- 응시자: 227명\n- 평균: 58.4점\n- 1등급 컷: 88점\n"
    "이의 신청은 10/28(월) 4교시까지 2-3 교실로 오세요.": "mean 58.4, cut1 88",
    "작년 평균은 61.2점이었는데 이번 평균은 58.4점입니다.": "mean 58.4",
    "평균은 58.4점으로 작년보다 3점 낮고, 최고점은 98점입니다.": "mean 58.4, high 98",
    "작년보다 어려워서 평균이 52점이에요": "mean 52",
    "3반 평균 71.2, 학년 평균 64.5": "mean 64.5",
    "전체 평균 58.4 (우리 반 평균 61.0), 표준편차 17": "mean 58.4, sd 17",
    "[반별 결과]\n1반 평균 60\n2반 평균 55\n\n[전체]\n평균 57.5": "mean 57.5",
    "서술형 3번 평균은 2.1점이었습니다. 전체 평균은 58점입니다.": "mean 58",
    "객관식 평균 45점(70점 만점), 서술형 평균 13점(30점 만점), 총점 평균 58점": "mean 58",
    "서술형 포함 평균 58.4점": "mean 58.4",
    "수행평가 평균 85점\n중간고사 평균 58점": "mean 58",
    "평균이 3점 올랐고 중앙값은 60점이에요. 1등급 23명, 2등급 54명.": "median 60",
    "2학년 3반 여러분, 수학 학년 평균은 58.4점입니다": "mean 58.4",
    "5번 문항 정답률이 낮았고 전체 평균은 58점입니다": "mean 58",
    "The exam is worth 20 points of your final grade. The mean was 18.": "mean 18",
    "Mean: 64\nHere are the numbers from section 2.\nMedian: 73": "mean 64",
    "Regrades for question 3:\nask by Friday\n\nMean: 66": "mean 66",
    "The course average is now 84. The exam median was 66.": "median 66",
    "#3 had an average of 4.2.\nThe median on the exam was 66.": "median 66",
    "1등급 평균 93점\n최저점 9": "low 9",
}


@pytest.mark.parametrize(("text", "facts"), (LAYOUTS | PHRASES | COUNTS | ANNOUNCEMENTS).items())
def test_what_is_read(text, facts):
    assert read(text) == facts


def test_canvas():
    text = "Mean: 96.2 Median: 99 High: 148 Upper Quartile: 115 Low: 9 Lower Quartile: 80"
    assert read(text, ExamSpec(160)) == "mean 96.2, median 99, high 148, q3 115, low 9, q1 80"


@pytest.mark.parametrize(
    ("why", "texts"),
    {
        "seems to be about another": [
            "Last year's overall mean was 71",
            "mean 71 and median 73 last semester",
            "평균 61점 (작년)",
            "Last year's stats were as follows.\nMean: 71\nMedian: 73",
            "The mean was 80 on the practice midterm",
            "For question 4, the class average was 6.1",
            "Section 2\nMean: 70\nMedian: 72",
            "예상 1컷 88, 2컷 80",
            "전국 평균 52",
        ],
        "One homeroom's": ["3반 평균 71", "우리 반은 평균이 71점", "반평균 71"],
        "can't tell which is": [
            "Midterm mean 72. Final mean 65.",
            "국어 평균 65, 수학 최고점 96",
            "Midterm 1 had a mean of 75. For midterm 2 the median was 66.",
            "mean 60, mean 61",
        ],
        "could be full marks or": ["mean 41, max 50"],
        "scores out of": ["We had a mean of 30/40 and then a median of 70/80."],
        "bands above it": ["80-89: 31", "70점대 40명"],
        "needs the size": ["23등 85.5점"],
        "isn't a fact": [
            "The mean is in the low 60s",
            "mean 60-65",
            "The exam average was a bit low at 58",
            "평균 60점대 후반",
            "was the mean 68?",
            "Stat | 2025 | 2026\nMean | 68 | 71",
            "mean/median/sd: 52, 18",
            "A 30% / B 40% / C 30%",
            "A 93%, B 85%",
            "Exam on 10/15 in room 204, 9-11 am",
        ],
        "I read up to": ["mean 50 " + "x" * 4000],
    }.items(),
)
def test_what_is_refused(why, texts):
    assert [text for text in texts if why not in refusal(text)] == []


def test_percentages_are_not_points():
    assert read("The mean was 70% and the median 72.5%.", ExamSpec(160)) == "mean 112, median 116"
    assert read("90-100%: 12, 80-89%: 31", ExamSpec(160)) == "12>=144, 43>=128"
    assert read("mean 96\n90-100: 12\nbelow 90: 80", ExamSpec(160)) == "mean 96"
    assert "points or percent" in refusal("The mean was 70%, with an SD of 12.", ExamSpec(160))


def test_scores_follow_the_stated_maximum():
    assert (
        read("the average was 100 out of 160, the median 104, sd 16", ExamSpec())
        == "mean 62.5, median 65, sd 10"
    )
    assert read("mean 70, high 49/50", ExamSpec()) == "mean 70, high 98"


def test_bands_that_miss_a_few_absentees_are_counted_from_the_top():
    assert read("90-100: 12, below 90: 86", ExamSpec(size=100)) == "12>=90"


def test_a_much_smaller_class_is_another_group():
    assert "another group's" in refusal("mean 71 (n=28)", ExamSpec(size=227))


def test_levels_go_by_the_exams_own_thresholds():
    assert read("A 20%, B 35%, C 45%", make_spec("A>=85,B>=62,C")) == "p80 85, p45 62"
    assert "isn't a fact" in refusal("A 21.5%", make_spec("A=30%,B"))


@pytest.mark.parametrize(
    ("text", "national", "own"),
    [
        ("전국 1컷 88", "cut1 88", ""),
        ("전국 1컷 88 2컷 80, 우리 학교 1컷 84", "cut1 88, cut2 80", "cut1 84"),
        ("전국 등급컷 88/80/71/60/48/35", "cut1 88, cut2 80, cut3 71, cut4 60, cut5 48, cut6 35", ""),
        ("**전국 등급컷**\n1등급 88\n2등급 80\n\n학교 평균 61", "cut1 88, cut2 80", "mean 61"),
        ("1컷 88, 2컷 80 (전국 기준)", "cut1 88, cut2 80", ""),
        ("national grade 1 cut 88", "cut1 88", ""),
    ],
)
def test_national_cuts_are_kept_apart(text, national, own):
    figures = read_figures(text, make_spec("5-grade"))
    assert [", ".join(map(short, facts)) for facts in (figures.national, figures.facts)] == [national, own]


@pytest.mark.parametrize(
    ("text", "paper"),
    {
        "the average was 101 out of 160": (160, None),
        "평균 58 (100점 만점), 수강자 227명": (100, 227),
        "Mean 38.2/50, n=227": (50, 227),
        "227 students took the exam, which was out of 80 points.": (80, 227),
        "mean 66 on a 120-point scale": (120, None),
        "The mean was 66 (of 120)": (120, None),
        "mean 61 (227 students)": (None, 227),
        "Out of 1,204 students, 12 got 90 or more": (None, 1204),
        "90-100: 12, 80-89: 31, 0-79: 57": (None, 100),
        "90+: 12, 60-89: 31, <60: 30": (None, 73),
        "90-100: 12, 80-89: 31": (None, None),
        "12 students got 90 or more. 3 students missed it. Question 4 was out of 10. See you 10/15.": (
            None,
            None,
        ),
        "3 out of 4 of you passed; max 80": (None, None),
        "만점 3명, 3반 28명": (None, None),
    }.items(),
)
def test_the_stated_paper(text, paper):
    assert stated_paper(text) == paper


def test_it_says_what_it_took_and_left():
    figures = read_figures("Mean 68, 70-79: 40. Last year's mean was 71.\n전국 1컷 88", ExamSpec())
    assert figures_lines(Words("en"), figures) == (
        "Read: mean 68, national grade 1 cut 88",
        "Not used: “70-79: 40”, “Last year's mean was 71”",
    )
    assert figures_lines(Words("ko"), read_figures("최저점 9", ExamSpec())) == ("읽은 내용: 최저점 9점",)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_bots_own_words_for_facts_are_read(language):
    for kind in FactKind:
        extra = {"cut": {"grade": "2"}, "percentile": {"share": 0.9}}.get(kind, {})
        fact = Fact(kind, 42.5, people=7 if kind in ("at_least", "below") else None, **extra)
        assert read_figures(fact_name(Words(language), fact), ExamSpec()).facts == (fact,)


WORDS = "mean sd max min 평균 1컷 등급컷 작년 전국 A Q1 out of below 90 100 0 5.5 "
WORDS += "점 점대 명 등 만점 % - / , . : | ( ) ~~ **"


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*WORDS.split(), " ", " ", " ", "\n"]), max_size=20).map("".join) | st.text())
def test_any_text_gives_figures_in_range_or_a_refusal(text):
    stated_paper(text)
    with suppress(UserError):
        figures = read_figures(text, ExamSpec(size=100))
        assert all(0 <= fact.value <= 100 for fact in figures.facts + figures.national)
        assert all(len(stretch) <= 40 and any(map(str.isdigit, stretch)) for stretch in figures.left)
