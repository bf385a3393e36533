from math import comb

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.app.lessons import dice
from bot.app.lessons.inputs import BadLesson
from engine.lessons.dice import Rolls
from engine.refusal import Refusal


def test_known_answers():
    lesson = dice.lesson()
    believed = lesson.posterior.credible_interval
    assert round(lesson.rolls.p_value, 4) == 0.9707
    assert round(believed.estimate, 5) == 0.16653
    assert (round(believed.low, 4), round(believed.high, 4)) == (0.1610, 0.1722)


@given(st.integers(1, 200).flatmap(lambda count: st.tuples(st.integers(0, count), st.just(count))))
@example((1, 11))  # as likely as two ones
@example((2, 11))
def test_p_value_sums_every_count_that_is_no_likelier(seen):
    ones, count = seen
    ways = [comb(count, hits) * 5 ** (count - hits) for hits in range(count + 1)]
    exact = sum(way for way in ways if way <= ways[ones]) / 6**count
    assert Rolls(ones, count).p_value == pytest.approx(exact, rel=1e-9, abs=0)


def test_at_the_limit_p_is_the_bell_curves():
    # 1,668,977 is 1.96 standard deviations above a sixth of ten million.
    assert dice.lesson(1_668_977, dice.MOST_ROLLS).rolls.p_value == pytest.approx(0.05, abs=2e-4)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"ones": 5}, BadLesson.HALF_THE_ROLLS),
        ({"ones": 7, "rolls": 6}, BadLesson.ROLLS),
        ({"ones": 0, "rolls": 0}, BadLesson.ROLLS),
        ({"ones": 1, "rolls": dice.MOST_ROLLS + 1}, BadLesson.ROLLS),
        ({"belief": "0"}, BadLesson.CLOSED_MIND),
        ({"worth": 0}, BadLesson.WORTH),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(Refusal) as refused:
        dice.lesson(**options)
    assert refused.value.cause is cause
