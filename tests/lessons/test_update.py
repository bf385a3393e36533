import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.app.lessons import update
from bot.app.lessons.inputs import BadLesson
from bot.app.papers import BadPaper
from bot.app.typed import BadTyping
from engine.refusal import Refusal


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
        ({"scores": "82,75 64"}, BadTyping.ONE_SCORE_OR_TWO),
        ({"scores": "82 " * 501}, BadLesson.TOO_MANY_SCORES),
        ({"scores": "82 101"}, BadTyping.ABOVE_MAXIMUM),
        ({"scores": ", ,"}, BadTyping.NOT_A_SCORE),
        ({"known_sd": "0"}, BadPaper.SPREAD),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(Refusal) as refused:
        update.lesson(**options)
    assert refused.value.cause is cause
