import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import ndtr, ndtri

from engine.blur import blur
from engine.evidence import Evidence, Fact, FactKind, Paper, Poll, Rank, Reading, Slip

NOISES = np.random.default_rng(0).standard_normal(600).tolist()


def each_noise(reading, known):
    return np.array([blur([reading], [noise], known)[0] for noise in NOISES], dtype=float).T


def test_a_score_moves_by_four_percent_of_the_maximum_and_is_not_clipped():
    readings = [Reading(41), Reading(50), Reading(0)]
    assert blur(readings, [0.6, 1, -2], Evidence(Paper(50))) == [Reading(42.25), Reading(52), Reading(-4)]


def test_a_slip_stays_on_the_curve_that_other_slips_show():
    def top(score):
        return float(ndtr((60 - score) / 9))

    slips = (*(Slip(score, top(score)) for score in (52, 58, 63, 72, 77)), Slip(80, 0.9))
    known = Evidence(Paper(size=300), Poll(tuple(slip.score for slip in slips), slips, 4))
    scores, tops = each_noise(Reading(68, top(68)), known)
    assert scores.std() == pytest.approx(4, rel=0.1)
    assert abs(60 - 9 * ndtri(tops) - scores).max() < 0.3


@pytest.mark.parametrize("place", [1, 2, 25])
def test_sliding_a_slip_back_to_its_true_rank_does_not_give_the_exact_score(place):
    """The reader knows the slope and has guessed the place, which is easiest at the ends of a small class."""
    top = Rank(place, 1, 25).top
    scores, tops = each_noise(Reading(80, top), Evidence(Paper(size=25), facts=(Fact(FactKind.SD, 18),)))
    guesses = scores + 18 * (ndtri(tops) - ndtri(top))
    assert np.mean(guesses.round() == 80) < 0.2
    assert abs(np.median(guesses) - 80) < 0.7


def test_a_blurred_rank_rarely_names_the_true_one():
    _, tops = each_noise(Reading(70, Rank(52, 1, 227).top), Evidence(Paper(size=227)))
    assert np.mean(np.ceil(tops * 227) == 52) < 0.06


@settings(max_examples=100, deadline=None, derandomize=True)
@given(
    st.lists(
        st.tuples(st.integers(0, 100), st.none() | st.floats(5e-7, 1 - 5e-7), st.floats(-6, 6)), max_size=6
    ),
    st.sampled_from([None, 1, 30, 1_000_000]),
)
def test_a_blurred_slip_is_still_a_slip(rows, size):
    readings = [Reading(score, top) for score, top, _ in rows]
    blurred = blur(readings, [noise for *_, noise in rows], Evidence(Paper(size=size)))
    for before, after in zip(readings, blurred, strict=True):
        assert after.top is None if before.top is None else 0 < after.top < 1
