from fractions import Fraction
from math import ceil, floor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.census import Census
from engine.evidence import Evidence, ExamSpec, Model, Poll, Rank
from engine.inference import infer
from engine.scales import CSAT, ENGLISH, FIVE_GRADE, HISTORY, NINE_GRADE, Rule, Scale, achievement

CURVE = Scale(Rule.CAPPED, ("A", "B", "C"), (30, 70))


@pytest.mark.parametrize(
    ("scale", "size", "seats"),
    [
        (FIVE_GRADE, 178, [18, 61, 117, 160]),
        (FIVE_GRADE, 227, [23, 77, 150, 204]),
        (FIVE_GRADE, 25, [3, 9, 17, 23]),
        (FIVE_GRADE, 4, [0, 1, 3, 4]),
        (NINE_GRADE, 178, [7, 20, 41, 71, 107, 137, 158, 171]),
        (NINE_GRADE, 12, [0, 1, 3, 5, 7, 9, 11, 12]),
        (CURVE, 25, [7, 17]),
    ],
)
def test_seats(scale, size, seats):
    assert scale.seats(size).tolist() == seats


@pytest.mark.parametrize(
    ("scale", "size", "rank", "ties", "grade"),
    [
        (NINE_GRADE, 100, 1, 7, "1"),
        (NINE_GRADE, 100, 1, 8, "2"),
        (NINE_GRADE, 96, 1, 7, "2"),
        (FIVE_GRADE, 96, 1, 18, "1"),
        (FIVE_GRADE, 96, 1, 19, "2"),
        (FIVE_GRADE, 178, 17, 2, "1"),
        (CSAT, 100, 4, 30, "1"),
        (CSAT, 100, 5, 1, "2"),
        (CURVE, 10, 3, 1, "A"),
        (CURVE, 10, 3, 2, "B"),
    ],
)
def test_ties(scale, size, rank, ties, grade):
    assert scale.labels[scale.grade_of_rank(rank, ties, size)] == grade


@pytest.mark.parametrize(
    ("scale", "score", "grade"),
    [
        (ENGLISH, 90, "1"),
        (ENGLISH, 89.9, "2"),
        (ENGLISH, 19, "9"),
        (HISTORY, 40, "1"),
        (HISTORY, 5, "8"),
        (achievement(50), 45, "A"),
        (achievement(33), 23.1, "C"),
        (achievement(100), 59.9, "E"),
    ],
)
def test_thresholds(scale, score, grade):
    assert scale.labels[scale.grade_of_score(score)] == grade


def grade_by_the_book(scale, scores, score):
    size, first = len(scores), 1 + sum(other > score for other in scores)
    last = first + scores.count(score) - 1
    quotas = [Fraction(size * share, 100) for share in scale.bounds]

    def band(rank, limits):
        return next((grade for grade, limit in enumerate(limits) if rank <= limit), len(limits))

    if scale.rule is Rule.NATIONAL:
        return band(first, [ceil(quota) for quota in quotas])
    if scale.rule is Rule.CAPPED:
        return band(last, [floor(quota) for quota in quotas])
    seats = [(size * share + 50) // 100 for share in scale.bounds]
    if band(first, seats) == band(last, seats):
        return band(first, seats)
    return band(Fraction(first + last, 2), quotas)


@given(
    st.lists(st.integers(0, 12), min_size=1, max_size=120),
    st.sampled_from([NINE_GRADE, FIVE_GRADE, CSAT, CURVE]),
)
def test_a_whole_class_is_graded_by_the_book(scores, scale):
    census = Census(ExamSpec(12, scale=scale), tuple(sorted(scores)))
    grades = {score: scale.labels[grade_by_the_book(scale, scores, score)] for score in scores}
    for score, grade in grades.items():
        assert census.standing(score).grades[grade] == 1
        assert census.standing(score + 0.5).grades[grade] == 1  # it has not reached a better cut
    for cut in census.estimate.cuts:
        lowest = min((score for score, grade in grades.items() if grade == cut.grade), default=None)
        assert (cut.score and cut.score.estimate) == lowest


@pytest.mark.parametrize("model", Model)
def test_everyones_score_gives_the_exact_answer_under_any_model(model):
    scores = (*range(1, 93), *[100] * 8)
    posterior = infer(Evidence(ExamSpec(size=100), Poll(scores), model=model))
    first, second = posterior.estimate.cuts[:2]
    assert first.score is None
    assert (second.score.low, second.score.high) == (90, 90)
    assert posterior.standing(100).top_percent.estimate == 4


def test_top_counts_those_above_and_half_of_those_tied():
    assert Rank(52, 2, 200).top == 0.26
