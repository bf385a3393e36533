"""The default model against slow, obvious references, and on simulated classes whose truth is known."""

import numpy as np
import pytest
from scipy.special import ndtri

from engine.census import Census
from engine.cohort import habits, shapes
from engine.cohort.arrays import deviate, quantiles, stepped_range
from engine.cohort.classes import Classes, Seating
from engine.cohort.grid import FINE, Grid
from engine.cohort.prior import SIZE, usual_prior
from engine.evidence import Evidence, ExamSpec, Fact, FactKind, Poll
from engine.inference import infer
from engine.scales import CSAT, FIVE_GRADE, NINE_GRADE, Rule, Scale


def whole_classes(count, size, rng):
    """Sorted classes from the prior, simulated one student at a time."""
    curves = shapes.curves(usual_prior().draw(rng.standard_normal((count, SIZE))))
    scores = [np.interp(rng.random(size), shapes.LEVELS, curve) for curve in curves]
    return np.sort(np.round(100 * np.array(scores)).clip(0, 100))


def volunteers(classes, count, eagerness, rng):
    size = classes.shape[-1]
    keenness = eagerness * ndtri((np.arange(size) + 0.5) / size) + rng.logistic(size=classes.shape)
    return np.take_along_axis(classes, np.argsort(-keenness)[..., :count], -1)


@pytest.fixture(scope="module")
def classes():
    return whole_classes(100_000, 25, np.random.default_rng(0))


def assert_matches(posterior, classes, weights):
    """The second best, middle and fourth worst of 25: their median and 90% range."""
    seats = np.array([23, 12, 3])
    expected = np.quantile(classes[:, seats], [0.5, 0.05, 0.95], 0, weights=weights, method="inverted_cdf")
    found = np.quantile(posterior.quantiles((seats + 0.5) / 25), [0.5, 0.05, 0.95], axis=0)
    assert found[0] == pytest.approx(expected[0], abs=2)
    assert found[1:] == pytest.approx(expected[1:], abs=4)


@pytest.mark.parametrize("fair", [True, False])
@pytest.mark.parametrize("seen", [(58, 71, 84), (35, 50, 62)])
def test_agrees_with_simulating_the_whole_story(classes, seen, fair):
    """Simulate classes, volunteers and jokes, and weigh each by the chance that the blur gives `seen`."""
    rng = np.random.default_rng(1)
    drawn = habits.HabitsPrior(3, 25, fair=fair).habits(
        rng.standard_normal((len(classes), habits.HABITS_SIZE))
    )
    given = volunteers(classes, 3, drawn.eagerness, rng)
    kind = (rng.random((*given.shape, 1)) > drawn.joke_mix.cumsum(axis=1)[:, None]).sum(axis=-1)
    jokes = np.select([kind == 1, kind == 2], [100, 0], rng.integers(0, 101, given.shape))
    given = np.sort(np.where(rng.random(given.shape) < drawn.fake_share, jokes, given))
    weights = np.exp(-0.5 * (((given - seen) / 4) ** 2).sum(axis=1))
    assert_matches(infer(Evidence(ExamSpec(size=25), Poll(seen, blur=4), fair_sample=fair)), classes, weights)


def test_a_fact_agrees_with_keeping_the_classes_that_have_it(classes):
    posterior = infer(Evidence(ExamSpec(size=25), facts=(Fact(FactKind.MEAN, 55),)))
    assert_matches(posterior, classes, 1.0 * (abs(classes.mean(axis=1) - 55) < 0.5))


@pytest.mark.parametrize(
    ("size", "count", "fair", "trials"),
    [
        (30, 10, False, 80),
        (200, 20, True, 80),
        (200, 80, False, 80),
        (20_000, 5000, True, 50),
        (20_000, 5000, False, 50),
    ],
)
def test_ranges_hold_about_nine_times_in_ten(size, count, fair, trials):
    """The classes are beta-binomial, a family that the model knows nothing of."""
    rng, levels, held = np.random.default_rng(2), np.array([0.96, 0.77, 0.5, 0.23]), []
    for _ in range(trials):
        mean, closeness = rng.uniform(0.45, 0.8), rng.uniform(4, 14)
        everyone = np.sort(rng.binomial(1000, rng.beta(mean * closeness, (1 - mean) * closeness, size))) / 10
        given = volunteers(everyone, count, 0 if fair else rng.uniform(0, 1.4), rng)
        given[rng.random(count) < (0 if fair else 0.04)] = 100
        poll = Poll(tuple(np.sort(rng.normal(given, 4))), blur=4)
        posterior = infer(Evidence(ExamSpec(step=0.1, size=size), poll, fair_sample=fair))
        low, high = np.quantile(posterior.quantiles(levels), [0.05, 0.95], axis=0)
        truth = np.quantile(everyone, levels, method="inverted_cdf")
        held.append((low <= truth) & (truth <= high))
    assert 0.83 < np.mean(held) < 0.985


def listed(scores, spec):
    size = scores.shape[1]
    seating = Seating(
        Grid.of(spec, FINE), size, np.arange(1.0, size + 1), np.full(size, -1), np.full(size, 11)
    )
    return Classes(seating, scores)


@pytest.mark.parametrize(
    "scale", [NINE_GRADE, FIVE_GRADE, CSAT, Scale(Rule.CAPPED, ("A", "B", "C"), (30, 70))]
)
@pytest.mark.parametrize("size", [2, 12, 25, 50])
def test_cuts_follow_the_tie_rules_as_a_census_does(scale, size):
    spec = ExamSpec(10, size=size, scale=scale)
    scores = np.sort(np.random.default_rng(size).uniform(2, 10.5, (30, size)))
    for row, found in zip(scores.round(), listed(scores, spec).lowest_scores(scale).T, strict=True):
        exact = [
            cut.score.estimate if cut.score else np.inf for cut in Census(spec, tuple(row)).estimate.cuts
        ]
        assert found.tolist() == np.minimum.accumulate(exact).tolist()


def test_swapping_a_student_is_removing_one_and_sorting_another_in():
    rng = np.random.default_rng(3)
    scores, leaving = np.sort(rng.uniform(0, 10, (50, 6))), rng.integers(6, size=50)
    expected = scores.copy()
    expected[np.arange(50), leaving] = 7
    assert listed(scores, ExamSpec(10)).swapping(leaving, 7).scores == pytest.approx(np.sort(expected))


def test_the_quick_normal_quantile_is_close():
    shares = np.array([1e-4, 0.001, 0.04, 0.23, 0.6, 0.89, 0.999])
    assert deviate(shares) == pytest.approx(ndtri(shares), rel=0.03)


def test_weighted_ranges():
    values, weights = np.array([[3.0, 1, 2, 4], [9, 9, 9, 9]]), np.array([0.34, 0.06, 0.48, 0.12])
    assert quantiles(values, weights, (0.5, 0.05, 0.95)).tolist() == [[2, 1, 4], [9, 9, 9]]
    assert stepped_range(values, weights).tolist() == [[2, 2, 4], [9, 9, 9]]
