from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.errors import error_line
from bot.core.grading import (
    carried_over,
    check_units,
    is_achievement,
    parse_scale,
    scale_label,
    scale_name,
    with_unit,
)
from bot.core.report import Question
from bot.core.words import LANGUAGES, Words
from engine.errors import UserError
from engine.scales import Rule, Scale

LETTERS = "A ≥90, B ≥80, C ≥70, D ≥60, otherwise F"
TABLES = {
    "A 93, A- 90, B+ 87": "A ≥93, A- ≥90, B+ ≥87, otherwise <B+",
    "A 93%, A− 90%, B+ 87%, F": "A ≥93%, A- ≥90%, B+ ≥87%, otherwise F",
    "A: 90-100, B: 80-89, F: below 60": "A ≥90, B ≥80, C~D ≥60, otherwise F",
    "A 90-100, C 70-79, F 0-69": "A ≥90, B ≥80, C ≥70, otherwise F",
    "A 90-100, B 80-85, C 0-79": "A ≥90, B ≥80, otherwise C",
    "A 90\nB 80\nC 70\nD 60": LETTERS,
    "A-90, B-80, C-70, D-60": LETTERS,
    "Grading scale: A (90–100); B (80–89.9); C (70–79.9); D (60–69.9); F (59.9 and below)": LETTERS,
    "90-100 A\n80-89 B\n70-79 C\n60-69 D\n<60 F": LETTERS,
    "100-90 = A, 89-80 = B, 79-70 = C, 69-60 = D, below 60 = F": LETTERS,
    "F 0-59 | D 60-69 | C 70-79 | B 80-89 | A 90-100": LETTERS,
    "- A - 90 to 100\n- B - 80 to 89\n- C - 70 to 79\n- D - 60 to 69": LETTERS,
    "93-100 A 90-92 A- 87-89 B+": "A ≥93, A- ≥90, B+ ≥87, otherwise <B+",
    "A = 90%+, B = 80%+, F": "A ≥90%, B ≥80%, otherwise F",
    "A: 90% and above B: 80%-89% F: under 80%": "A ≥90%, B ≥80%, otherwise F",
    "A+ 95점 이상, A0 90점 이상 95점 미만, F 90점 미만": "A+ ≥95pts, A0 ≥90pts, otherwise F",
    "Pass>=60": "Pass ≥60, otherwise Fail",
    "A 30% / B 40% / C 30%": "curve A 30%, B 40%, C 30%",
    "A 30, B 40, C 30": "curve A 30%, B 40%, C 30%",
    "A: top 20%, B: next 50%, C: the rest": "curve A 20%, B 50%, C 30%",
    "A 상위 30%, B 상위 70%, C": "curve A 30%, B 40%, C 30%",
    "성취도 85/72/55/38": "achievement A ≥85, B ≥72, C ≥55, D ≥38, otherwise E",
    "성취도 A 78.5, B 55": "achievement A ≥78.5, B ≥55, otherwise C",
}


@pytest.mark.parametrize(("text", "understood"), TABLES.items())
def test_the_table_is_said_back_in_words_that_mean_the_same(text, understood):
    assert scale_label(Words("en"), scale_name(text)) == understood
    again = [scale_label(Words(language), scale_name(text)) for language in LANGUAGES]
    for other in (*again, with_unit(text, "pts"), carried_over(text, 100, 200)):
        assert parse_scale(other, 100) == parse_scale(text, 100)


def test_known_scales():
    hole = Scale(Rule.ABSOLUTE, ("A", "B", "C~D", "F"), (90, 80, 60))
    assert parse_scale("A: 90-100, B: 80-89, F: below 60", 100) == hole
    assert parse_scale("A 30% / B 40% / C 30%", 100) == Scale(Rule.CAPPED, ("A", "B", "C"), (30, 70))
    assert parse_scale("성취도 3단계", 50) == Scale(Rule.ABSOLUTE, ("A", "B", "C"), (40, 30))


def test_bare_numbers_on_another_maximum():
    assert parse_scale("A 90, B 80", 50).bounds == (45, 40)
    assert parse_scale("A 18, B 16, C 14", 20).bounds == (18, 16, 14)
    with pytest.raises(Question):
        check_units("A: 90-100, B: 80-89", 160)


def test_a_schools_own_cuts_stay_achievement_levels():
    own = "성취도 85/72/55/38"
    assert all(map(is_achievement, (own, carried_over(own, 100, 50), "achievement", "achievement-3")))
    assert not is_achievement("A 85, B 72")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("A 50, B 30, C 20", "isn't a scale"),
        ("A 90-100, B 80-95", "overlap"),
        ("A 50%, B 40%, C 20%", "shares must be"),
        ("A 90+, B 95+", "must fall"),
        ("A 90, " * 200, "isn't a scale"),
    ],
)
def test_refused_tables(text, why):
    with pytest.raises(UserError) as refused:
        parse_scale(text, 100)
    assert why in refused.value.message


def test_korean_shows_no_key_of_a_scale():
    with pytest.raises(UserError) as refused:
        parse_scale("history", 100)
    line = error_line(Words("ko"), refused.value)
    assert "한국사" in line and "history" not in line


WORDS = "A B- F 90 60 0 % - + , : >= < / 성취도 below"


@settings(max_examples=400, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*WORDS.split(), " ", " "]), max_size=14))
def test_any_text_is_a_scale_in_order_or_a_refusal(words):
    with suppress(UserError):
        scale = parse_scale("".join(words), 100)
        assert len(scale.labels) == len(scale.bounds) + 1 > 1
        assert list(scale.bounds) == sorted(set(scale.bounds), reverse=scale.is_absolute)
