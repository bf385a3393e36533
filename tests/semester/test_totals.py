"""Exact totals and absolute scales, against known answers and decimal arithmetic."""

from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.linking import grading_named
from engine.semester.classes import Part
from engine.semester.forecast import earned
from engine.semester.needs import Remaining, Verdict, exact_needs
from engine.semester.totals import exact, rounded


def marked(score, max_score, weight):
    return Part(weight, max_score, exact(score) / exact(max_score))


def needs(scale, *parts):
    return {need.grade: need for need in exact_needs(Remaining.of(parts), grading_named(scale))}


@pytest.mark.parametrize(
    ("score", "max_score", "weight", "total"),
    [(94.7, 100, 30, "28.41"), (40, 50, 10, "8.00"), (80.1, 100, 25, "20.03"), (1, 3, 50, "16.67")],
)
def test_totals_round_half_up_to_two_decimals(score, max_score, weight, total):
    assert rounded(earned([marked(score, max_score, weight)])) == Fraction(total)


def test_the_sum_is_rounded_and_not_each_part():
    assert rounded(earned([marked(80.1, 100, 25)] * 2)) == Fraction("40.05")


@pytest.mark.parametrize(
    ("scale", "total", "grade"),
    [
        ("achievement", "89.5", "A"),
        ("achievement", "89.495", "A"),
        ("achievement", "89.494", "B"),
        ("achievement", "59.49", "E"),
        ("A>=90,B", "89.995", "A"),
        ("A>=90,B", "89.994", "B"),
        ("english", "89.5", "2"),
        ("history", "80", "1"),
        ("history", "79.9", "2"),
    ],
)
def test_only_achievement_rounds_to_a_whole_number(scale, total, grade):
    grading = grading_named(scale)
    assert grading.scale.labels[grading.grade(Fraction(total))] == grade


def test_known_needs():
    found = needs("achievement", marked(94.7, 100, 30), marked(37, 40, 40), Part(30))
    assert [found[grade].even for grade in "ABCDE"] == [80.3, 46.97, 13.64, 0, 0]
    assert [found[grade].verdict for grade in "CD"] == [Verdict.WITHIN_REACH, Verdict.SAFE]


def test_full_marks_that_scrape_through_are_within_reach():
    (top, _) = needs("A>=90,B", marked(79.99, 100, 50), Part(50, 12.25)).values()
    assert (top.verdict, top.even) == (Verdict.WITHIN_REACH, 12.25)
    assert needs("A>=90,B", marked(79.98, 100, 50), Part(50))["A"].verdict is Verdict.OUT_OF_REACH


def test_parts_with_different_maximums_need_a_percentage():
    parts = [marked(70, 100, 50), Part(30, 80), Part(20, 20)]
    assert Remaining.of(parts).in_percent
    assert needs("A>=80,B", *parts)["A"].even == 90


@given(
    tenths=st.integers(0, 1000),
    weight=st.integers(1, 99),
    max_score=st.sampled_from([20, 35, 100]),
    whole=st.booleans(),
)
def test_a_score_with_one_decimal_earns_the_grade_exactly_if_it_is_what_was_needed(
    tenths, weight, max_score, whole
):
    scale = "achievement" if whole else "A>=90,B>=80,C>=70,D>=60,E"
    found = needs(scale, marked(tenths / 10, 100, weight), Part(100 - weight, max_score))
    for score in range(10 * max_score + 1):
        total = Decimal(tenths * weight) / 1000 + Decimal(score * (100 - weight)) / (10 * max_score)
        total = total.quantize(Decimal("0.01"), ROUND_HALF_UP)
        total = total.quantize(Decimal(1), ROUND_HALF_UP) if whole else total
        for grade, threshold in zip("ABCD", (90, 80, 70, 60), strict=True):
            assert (total >= threshold) == (score / 10 >= found[grade].even)
