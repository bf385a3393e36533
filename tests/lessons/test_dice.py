from math import comb

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.lessons import dice
from engine.errors import UserError
from engine.lessons.dice import Rolls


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
        ({"ones": 5}, "or neither"),
        ({"ones": 7, "rolls": 6}, "There must be 1 to"),
        ({"ones": 0, "rolls": 0}, "There must be 1 to"),
        ({"ones": 1, "rolls": dice.MOST_ROLLS + 1}, "There must be 1 to"),
        ({"belief": "0"}, "No rolls could ever change"),
        ({"worth": 0}, "The belief must be worth"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(UserError) as refused:
        dice.lesson(**options)
    assert cause in refused.value.message
