import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.lessons import update
from engine.errors import UserError


def test_known_answers():
    lesson = update.lesson()
    beliefs = [(round(step.model.belief.mean, 4), round(step.model.belief.sd, 4)) for step in lesson.steps]
    assert beliefs == [(73.6923, 8.3205), (71.4118, 7.2761), (75.1429, 6.5465)]
    assert [round(lesson.top_percent(step), 2) for step in lesson.steps] == [28.98, 24.01, 32.38]
    assert [round(step.model.estimate.cuts[1].score.estimate, 2) for step in lesson.steps] == [
        92.09,
        89.81,
        93.54,
    ]


@given(st.lists(st.integers(0, 100), min_size=1, max_size=20))
def test_each_step_is_the_formula_that_is_shown(scores):
    for step in update.lesson(" ".join(map(str, scores))).steps:
        mean = step.weight * step.score + (1 - step.weight) * step.prior.mean
        assert step.model.belief.mean == pytest.approx(mean)
        assert step.model.belief.sd == pytest.approx(step.prior.sd * (1 - step.weight) ** 0.5)


@pytest.mark.parametrize("scores", ["82, 64, 91", "82,64,91", "82점 64점 91점", "41/50; 64%\n91"])
def test_scores_as_people_type_them(scores):
    assert update.lesson(scores) == update.lesson("82 64 91")


def test_the_example_follows_the_maximum():
    assert update.lesson(max_score="50").steps[-1].model.belief.mean == pytest.approx(75.1429 / 2)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"scores": "82,75 64"}, "could be one score or"),
        ({"scores": "82 " * 501}, "The lesson takes up to {most:,} scores."),
        ({"scores": "82 101"}, "If it is out of"),
        ({"scores": ", ,"}, "isn't a score that I"),
        ({"known_sd": "0"}, "A standard deviation or give-or-take"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(UserError) as refused:
        update.lesson(**options)
    assert cause in refused.value.message
