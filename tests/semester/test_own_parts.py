"""A student's own list of parts, and what each score in it would give."""

from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.linking import grading_named
from bot.semester.need.own_numbers import in_chat
from bot.semester.need.own_parts import own_course
from bot.semester.need.plan import NeedOptions
from engine.errors import UserError
from engine.semester.classes import Part
from engine.semester.forecast import forecast
from engine.semester.needs import Remaining, Verdict, exact_needs, likely_needs
from engine.semester.totals import Series, rounded


def plan(parts, **options):
    return in_chat(NeedOptions(parts=parts, **options), "en").plan


@pytest.mark.parametrize(
    ("parts", "marks"),
    [
        ("Midterm 30%: 80, Homework 20%: 95%, Final 50%", ""),
        ("midterm 30% 80 homework 20% 95% final 50%", ""),
        ("Midterm 30, Homework 20, Final 50", "mid 40/50, homework 95%"),
        ("Midterm 30%: 12/100, Homework 20%: 95, Final 50%", "Midterm 80"),
        ("Midterm 80% (30%), Homework 95% (20%), Final (50%)", ""),
        ("Midterm (30%) - 80%; Homework (20%) - got 19/20; Final (50%) not yet", ""),
        ("• Midterm 1: 30% 80\n• HW2 20% 95\n• Final Exam: 50%", ""),
        ("30% Midterm, 20% Labs, 50% Final", "Midterm 80\nLabs 95"),
        ("Midterm is worth 30% and I got 80, Labs 20%, scored 95, Final 50%", ""),
        ("2 midterms 15% each: 70, 90, Homework 20% x2: 9/10 10/10, Final 50%", ""),
        ("Midterm 30%: 80, 3 quizzes 20% drop lowest: 9, 2, 10 out of 10, Final 50%", ""),
        ("Midterm 120/150, Homework 95/100, Final 250 points", ""),
        ("Midterm 150 pts, Homework 100 pts, Final 250 pts", "Midterm 120, Homework 95"),
        ("Midterm 30%: 80, Homework 20%: 85, Final 50%, Extra credit +2", ""),
        ("Midterm 30%: 80, Homework 20%: 85, Final 50%, Extra credit 3%", "extra credit 2"),
        ("Midterm 120/150, Homework 85/100, Final 250, Bonus +10", ""),
        ("Midterm 30%: 70, Homework 20%: 110/100, Final 50%", ""),
        ("중간 30% 80점 수행 20% 40점 만점에 38점 기말 50%", ""),
        ("1차 지필 30 70점, 수행 20 만점, 2차 지필 50, 가산점 +2", ""),
        ("중간 30%: 80, 퀴즈 20% 3개 중 2개: 9/10 10/10 3/10, 기말 50%", ""),
    ],
)
def test_ways_to_say_43_so_far_with_half_to_come(parts, marks):
    found = plan(parts, marks=marks, grade="B")
    assert (found.earned, found.marked_weight, found.weight) == (43, 50, 100)
    assert found.aim.even / found.left.out_of == pytest.approx(0.74)


@pytest.mark.parametrize(
    ("parts", "why"),
    [
        ("Midterm 30, Final 60", "must total 100%"),
        ("Midterm 82/100, Final 50%", "Give every part a weight"),
        ("Extra credit +2", "Give every part a weight"),
        ("Essay 20%: B+, Final 80%", "I can't read"),
        ("Midterm 30% or 40% if better, Final 70%", "I can't read"),
        ("Quizzes 20% (drop lowest), Final 80%", "how many there are"),
        ("Quizzes 20% best 11 of 10, Final 80%", "how many there are"),
        ("Homework 20%: 9/10 8/10, Final 80%", "more marks than pieces"),
        ("Quiz 5%: 9, Final 95%", "out of?"),
        ("중간 82점(30%), 기말 70%", "your mark or the maximum"),
        ("Midterm 30%: -5, Final 70%", "is negative"),
        ("Midterm 30%: 112, Final 70%", "more than the maximum"),
        ("Midterm 30%: 130/100, Final 70%", "20% over"),
        ("Final 50%, final 50%", "twice"),
        ("a 1 " * 300, "at most"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(parts, why):
    with pytest.raises(UserError) as refused:
        own_course(NeedOptions(parts=parts))
    assert why in refused.value.message


WORDS = "Quiz|Final|수행|bonus|0|1|9/10|50|50%|100%|0%|/0|/20|200 points|만점|best 2 of 3|each|x2|+|:|,|,|(|-"


@settings(max_examples=300)
@given(*[st.lists(st.sampled_from(WORDS.split("|")), max_size=most).map(" ".join) for most in (6, 3)])
def test_any_text_is_answered_or_refused(parts, marks):
    for text in (
        parts,
        f"Final 100%, bonus {parts}",
        f"Final 200 points, Quiz {parts}",
        f"Quiz 100% {parts}",
    ):
        try:
            assert plan(text, marks=marks).weight == pytest.approx(100)
        except UserError as refusal:
            assert refusal.message


def test_a_low_quiz_is_dropped_once_a_better_one_replaces_it():
    """With x in the last quiz and the final: 10 × (0.9 + max(x, 0.6)) + 80x."""
    parts = "Quizzes 20% best 2 of 3: 9/10 6/10, Final 80%"
    assert [need.even for need in plan(parts).needs] == [90, 78.89, 67.78, 56.25, 0]
    assert plan(parts, what_if="50").outcome.total == 55


def test_quizzes_that_can_no_longer_count_are_not_asked_for():
    assert plan("Quizzes 100% best 2 of 3: 10/10 10/10").outcome.total == 100


@settings(max_examples=60)
@given(st.lists(st.integers(0, 11), max_size=4), st.integers(1, 5), st.sampled_from([30, 100]))
def test_needed_scores_agree_with_trying_every_choice_of_quizzes(tenths, best, weight):
    marks = tuple(Fraction(mark, 10) for mark in tenths)
    if (series := Series(best, 5, marks)).is_settled:
        return
    parts = [Part(weight, series=series), *([Part(100 - weight)] if weight < 100 else [])]
    left, letters = Remaining.of(parts), grading_named("A>=90,B>=60,C>=30,F")

    def total(score):
        rest = Fraction(str(score)) / 100
        kept = max(map(sum, combinations([*marks, *[rest] * (5 - len(marks))], best)))
        return weight * kept / best + (100 - weight) * rest

    for need, threshold in zip(exact_needs(left, letters), letters.thresholds, strict=False):
        if need.verdict is Verdict.WITHIN_REACH:
            assert rounded(total(need.even)) >= threshold > total(round(need.even - 0.1, 2))
        else:
            assert (rounded(total(0)) >= threshold) == (need.verdict is Verdict.SAFE)
    curve = forecast(parts, grading_named("A=30%,B"), 40)
    if even := likely_needs(left, curve)[0].even:
        assert curve.chances(float(total(even)))["A"] >= 0.5 > curve.chances(float(total(even - 1)))["A"]


def test_a_quiz_and_the_midterm_say_nothing_of_each_others_difficulty():
    def means(known):
        found = plan("Midterm 30%: 50, Quiz 20%: 50, Final 50%", scale="5-grade", means=known)
        return [round(mean.estimate) for mean in found.means]

    assert (means("Midterm 40%"), means("Quiz 95%")) == ([40, 75, 40], [62, 95, 62])


@pytest.mark.parametrize("midterm", [40, 55, 70, 85])
def test_coursework_hardly_moves_the_pace_and_the_pace_agrees_with_the_needed_scores(midterm):
    plans = [
        plan(
            f"Midterm 30%: {midterm}, Essay 40%: {mark}/40, Final 30%",
            scale="5-grade",
            size=230,
            means="Midterm 60",
        )
        for mark in (32, 36, 38, 40)
    ]
    assert plans[-1].pace.estimate - plans[1].pace.estimate < 5
    for found in plans:
        likeliest = next(need for need in found.needs if need.grade == found.outcome.likeliest)
        assert likeliest.even <= found.pace.estimate + 5
    ranks = [found.top.estimate for found in plans]
    assert ranks == sorted(ranks, reverse=True)
