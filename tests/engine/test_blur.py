import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import ndtri

from engine.blur import Noise, blur_score, blur_slip
from engine.evidence import Evidence, ExamSpec, Observation, Rank
from engine.inference import infer
from tests.benchmarks.accuracy import snapshot
from tests.benchmarks.slip_reader import misses

NOISES = [Noise(*noise) for noise in np.random.default_rng(0).standard_normal((600, 3)).tolist()]


def bell(mean, sd, size):
    return np.round(mean - sd * ndtri((np.arange(size) + 0.5) / size)).clip(0, 100)


def test_a_score_moves_by_four_percent_of_the_maximum_and_is_not_clipped():
    moved = [blur_score(score, 50, Noise(noise, 1, 1)) for score, noise in [(41, 0.6), (50, 1), (0, -2)]]
    assert moved == [Observation(42.25), Observation(52), Observation(-4)]


@pytest.mark.parametrize("size", [25, 227])
@pytest.mark.parametrize(("mean", "sd"), [(60, 18), (60, 8), (35, 15), (88, 10), (50, 30)])
@pytest.mark.parametrize("organisers_size", [None, 0.25, 1, 400])
def test_the_best_possible_reader_does_worse_with_a_slip(mean, sd, size, organisers_size):
    plain, slip, _ = misses(bell(mean, sd, size) / 100, organisers_size and round(organisers_size * size))
    assert slip >= plain


def test_a_blurred_rank_rarely_names_the_true_one():
    tops = np.array([blur_slip(70, Rank(52, 1, 227), 100, one, size_assumed=False).top for one in NOISES])
    assert np.mean(np.ceil(tops * 227) == 52) < 0.06


def test_blurred_slips_still_show_how_keen_the_submitters_are():
    everyone, spec = bell(55, 17, 227).tolist(), ExamSpec(size=227)
    places = range(1, 90, 3)  # only the top 40% submit
    scores, ranks = [everyone[place - 1] for place in places], [Rank(place, 1, 227) for place in places]
    without, told = (infer(Evidence(spec, snapshot(spec, scores, given))) for given in ([], ranks))
    assert abs(told.standing(scores[15]).top_percent.estimate - 20) < 6
    assert without.standing(scores[15]).top_percent.estimate > 32


@given(
    st.integers(0, 100),
    st.sampled_from([Rank(1, 1, 1), Rank(1, 1, 1_000_000), Rank(30, 1, 30), Rank(1, 30, 30)]),
    st.builds(Noise, *[st.floats(-6, 6)] * 3),
    st.booleans(),
)
def test_a_blurred_slip_is_still_a_slip(score, rank, noise, size_assumed):
    assert 0 < blur_slip(score, rank, 100, noise, size_assumed=size_assumed).top < 1
