from dataclasses import astuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.evidence import Evidence, ExamSpec, Expectation, Model, Observation, Poll
from engine.inference import infer
from engine.results import Belief
from engine.textbook import update


def textbook(scores, size=None, blur=0.0):
    poll = Poll(tuple(sorted(scores)), blur=blur)
    return infer(
        Evidence(ExamSpec(size=size), poll, expectation=Expectation(70, 10, 15), model=Model.TEXTBOOK)
    )


@pytest.mark.parametrize(
    ("scores", "mean", "sd", "top", "second_cut", "first_cut"),
    [
        ([82], 73.6923, 8.3205, 28.98, 92.09, 99.95),
        ([82, 64], 71.4118, 7.2761, 24.01, 89.81, 97.67),
        ([82, 64, 91], 75.1429, 6.5465, 32.38, 93.54, 100),
    ],
)
def test_known_answers(scores, mean, sd, top, second_cut, first_cut):
    posterior = textbook(scores)
    estimate = posterior.estimate
    assert astuple(estimate.update.posterior) == pytest.approx((mean, sd), abs=5e-5)
    assert posterior.standing(82).top_percent.estimate == pytest.approx(top, abs=5e-3)
    assert [cut.score.estimate for cut in estimate.cuts[:2]] == pytest.approx(
        [first_cut, second_cut], abs=5e-3
    )
    assert estimate.mean.high - estimate.mean.low == pytest.approx(2 * 1.64485 * sd, abs=1e-3)


scores = st.lists(st.integers(0, 100), max_size=30)


@given(scores)
def test_all_at_once_equals_one_at_a_time(scores):
    belief = Belief(70, 10)
    for score in scores:
        belief = update(belief, score, 15)
    assert astuple(textbook(scores).estimate.update.posterior) == pytest.approx(astuple(belief))


@given(scores, st.integers(0, 100), st.none() | st.integers(31, 300) | st.integers(1, 12))
def test_grade_probabilities_total_one_and_ranges_are_ordered(scores, own, size):
    standing = textbook(scores, size, blur=4).standing(own)
    assert sum(standing.grades.values()) == pytest.approx(1)
    assert min(standing.grades.values()) >= 0
    assert standing.top_percent.low <= standing.top_percent.estimate <= standing.top_percent.high


def test_a_grade_with_no_seats_has_no_cut_and_no_chance():
    posterior = textbook([82], size=12)
    assert posterior.estimate.cuts[0].score is None
    assert posterior.standing(100).grades["1"] == posterior.standing(0).grades["9"] == 0


def test_own_score_replaces_its_blurred_copy():
    own = textbook([60, 85], blur=4).including(Observation(82), instead_of=Observation(85)).estimate
    assert (own.count, own.sample_mean) == (2, 71)


def test_blur_widens_the_range():
    assert (
        textbook([60, 85], blur=4).estimate.update.posterior.sd
        > textbook([60, 85]).estimate.update.posterior.sd
    )
