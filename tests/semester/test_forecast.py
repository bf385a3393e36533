"""Curves, against formulas and a slow simulation."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import ndtr, ndtri

from bot.core.linking import grading_named
from engine.census import Census
from engine.evidence import Evidence, ExamSpec, Fact, FactKind, Rank
from engine.results import Belief
from engine.semester.average import average_grade
from engine.semester.classes import Part, PartKind
from engine.semester.forecast import forecast
from engine.semester.needs import Remaining, Verdict, likely_needs
from engine.textbook import Textbook

NINE = grading_named("9-grade")


def normal_class(mean=50, sd=10):
    return Textbook.fit(Evidence(ExamSpec(), facts=(Fact(FactKind.MEAN, mean), Fact(FactKind.SD, sd))))


def sat(score, weight=50, posterior=None, **more):
    return Part(weight, 100, Fraction(score) / 100, posterior=posterior or normal_class(), **more)


def surely(correlation):
    return Belief(float(np.arctanh(correlation)), 0.0)


def needs(parts, grading=NINE, size=227, **more):
    return likely_needs(Remaining.of(parts), forecast(parts, grading, size, **more))


@pytest.mark.parametrize("correlation", [0.0, 0.5, 0.9])
def test_cuts_of_two_normal_parts_follow_the_variance_of_a_sum(correlation):
    parts = [sat(50, 30), sat(60, 70, normal_class(60, 12))]
    sd = np.sqrt(3**2 + 8.4**2 + 2 * correlation * 3 * 8.4)
    cuts = forecast(parts, NINE, 150, correlation=surely(correlation)).cuts.mean(axis=0)
    # Below the middle, where this student is, the k-th best of the others is one place further down.
    seats = NINE.scale.seats(150)
    assert cuts == pytest.approx(57 - sd * ndtri((seats - 0.5 + (seats > 75)) / 150), abs=0.2)


def test_percentiles_are_not_averaged():
    """Top 7% twice is top 7% only if the parts agree perfectly. At 0.2 it is top 2.6%."""
    parts = [sat(65), sat(65)]
    assert forecast(parts, NINE, None, correlation=surely(0.999)).chances(65)["2"] > 0.95
    assert forecast(parts, NINE, None, correlation=surely(0.2)).chances(65)["1"] > 0.85


def test_a_small_class_matches_a_slow_simulation():
    random, size, grading = np.random.default_rng(0), 20, grading_named("5-grade")
    first, second = (np.sort(random.uniform(30, 100, size)) for _ in range(2))
    mine, others = (15, 17), (np.delete(first, 15), np.delete(second, 17))
    total, grades = (first[mine[0]] + second[mine[1]]) / 2, []
    for _ in range(3000):
        places = random.multivariate_normal([0, 0], [[1, 0.6], [0.6, 1]], size - 1).argsort(0).argsort(0)
        rank = 1 + ((others[0][places[:, 0]] + others[1][places[:, 1]]) / 2 > total).sum()
        grades.append(grading.scale.grade_of_rank(rank, 1, size))
    parts = [
        sat(scores[place], posterior=Census(ExamSpec(size=size), tuple(scores)))
        for scores, place in zip((first, second), mine, strict=True)
    ]
    chances = forecast(parts, grading, size, correlation=surely(0.6)).chances(total)
    expected = np.bincount(grades, minlength=5) / len(grades)
    assert 0.05 < expected[0] < 0.95
    assert list(chances.values()) == pytest.approx(expected, abs=0.06)


def test_own_remaining_score_regresses_to_the_mean():
    parts = [sat(70), Part(50, posterior=normal_class())]
    finals = 2 * forecast(parts, NINE, None, correlation=surely(0.6)).totals - 70
    assert (finals.mean(), finals.std()) == pytest.approx((50 + 0.6 * 20, 10 * 0.8), abs=0.6)


@pytest.mark.parametrize(
    ("place", "size", "grade"), [(4, 100, "1"), (5, 100, "2"), (9, 227, "1"), (10, 227, "2")]
)
def test_a_known_rank_overrules_the_estimate(place, size, grade):
    part = sat(55, 100, top=Rank(place, 1, size).top)
    assert forecast([part], NINE, size).chances(55)[grade] == 1


def test_grades_without_seats_are_never_earned():
    """Twelve students have no grade 1 and no grade 9."""
    best, *_, eighth, _ = needs([sat(100), Part(50)], size=12)
    assert (best.verdict, best.chances.max()) == (Verdict.OUT_OF_REACH, 0)
    assert eighth.chances.min() == 1


def test_a_harder_final_needs_about_ten_points_less():
    parts = [sat(55), Part(50)]
    harder, usual, easier = (needs(parts, easier_by=shift)[4].even for shift in (-0.1, 0, 0.1))
    assert (usual - harder, easier - usual) == pytest.approx((10, 10), abs=1.5)


def test_a_given_mean_is_kept_and_narrows_the_doubt():
    guessed, told = ([sat(55), Part(50, 80, given_mean=mean)] for mean in (None, 40))
    assert forecast(told, NINE, 227).means[1].estimate == pytest.approx(40, abs=0.3)
    assert forecast(guessed, NINE, 227).means[1].estimate == pytest.approx(40, abs=0.5)
    wide, narrow = (needs(parts)[3] for parts in (guessed, told))
    assert narrow.sure - narrow.even < 0.6 * (wide.sure - wide.even)


def test_ninety_in_coursework_flatters_less_than_ninety_in_an_exam():
    part = Part(100, share=Fraction(9, 10))
    assert forecast([part], NINE, 227).chances(90)["1"] > 0.4
    assert forecast([replace(part, kind=PartKind.COURSEWORK)], NINE, 227).chances(90)["1"] < 0.2


@settings(max_examples=30)
@given(
    score=st.integers(0, 95),
    weight=st.integers(1, 99),
    size=st.none() | st.integers(1, 400),
    scale=st.sampled_from(["9-grade", "5-grade", "csat", "A=0.5%,B=30%,C"]),
)
def test_needs_are_ordered_and_agree_with_the_chances(score, weight, size, scale):
    parts, grading = [sat(score, weight, normal_class(60, 17)), Part(100 - weight)], grading_named(scale)
    left, curve = Remaining.of(parts), forecast(parts, grading, size)
    found = likely_needs(left, curve)
    chances = np.array([need.chances for need in found])
    assert (np.diff(chances, axis=0) >= 0).all() and (np.diff(chances, axis=1) >= 0).all()
    assert sum(curve.chances(curve.totals).values()) == pytest.approx(1)
    assert np.array_equal(curve.cuts, forecast(parts, grading, size).cuts)
    for grade, need in enumerate(found):

        def or_better(score, grade=grade):
            return sum(list(curve.chances(float(left.total(score))).values())[: grade + 1])

        for needed, chance in ((need.even, 0.5), (need.sure, 0.9)):
            assert or_better(100) < chance if needed is None else or_better(needed) >= chance
            assert not needed or or_better(needed - 1) < chance


def test_average_of_certain_grades_is_weighted_by_credits():
    average = average_grade([[1, 0, 0], [0, 0, 1], [0, 1, 0]], [4, 3, 1])
    assert (average.low, average.estimate, average.high) == (15 / 8,) * 3


def test_the_doubts_of_many_courses_do_not_cancel_out():
    chances = np.diff(ndtr(np.arange(-4.5, 5)))  # grade 5, give or take 1
    average = average_grade([chances / chances.sum()] * 10, [1] * 10)
    assert average.estimate == pytest.approx(5)
    assert average.high - 5 == pytest.approx(1.645 * np.sqrt(0.4 + (0.6 + 1 / 12) / 10), abs=0.1)
