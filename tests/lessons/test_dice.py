from fractions import Fraction
from math import comb, prod

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.core.words import Words
from bot.lessons import dice
from engine.errors import UserError
from engine.lessons.dice import Beta, Rolls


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


@given(st.integers(0, 40), st.integers(1, 80), st.integers(1, 20), st.integers(1, 20))
def test_the_chance_of_loaded_is_that_of_polyas_urn_against_a_fair_die(ones, others, a, b):
    urn = Fraction(
        prod(range(a, a + ones)) * prod(range(b, b + others)), prod(range(a + b, a + b + ones + others))
    )
    fair = Fraction(5**others, 6 ** (ones + others))
    assert Rolls(ones, ones + others).chance_loaded(Beta(a, b)) == pytest.approx(float(urn / (urn + fair)))


@pytest.mark.parametrize(
    ("options", "answer"),
    [
        ({}, "probably not loaded"),
        ({"ones": 16, "rolls": 50}, "probably loaded"),
        ({"ones": 1, "rolls": 6}, "can't settle it"),
        ({"ones": 16, "rolls": 50, "belief": "1/6", "worth": 1000}, "can't settle it"),
        ({"ones": 50, "rolls": 100, "belief": "0.99", "worth": 1000}, "readings disagree"),
    ],
)
def test_the_question_is_answered(options, answer):
    assert answer in dice.verdict(Words("en"), dice.lesson(**options))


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
