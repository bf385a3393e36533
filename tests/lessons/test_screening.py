from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.lessons import screening
from bot.lessons.service import parse_rate
from bot.lessons.views import brief, decimal, share
from engine.errors import UserError
from engine.lessons.screening import Screening

rates = st.sampled_from([0, 1]) | st.integers(0, 1024).map(lambda n: Fraction(n, 1024))
runs = st.lists(st.booleans(), min_size=1, max_size=40)


def by_hand(prior, sensitivity, false_positive, results):
    for positive in results:
        ill = prior * (sensitivity if positive else 1 - sensitivity)
        evidence = ill + (1 - prior) * (false_positive if positive else 1 - false_positive)
        prior = Fraction(ill) / evidence
        yield from (float(evidence), float(prior))


@pytest.mark.parametrize(
    ("false_positive", "results", "evidence", "posteriors"),
    [
        ("0.01", "+", [0.108], [0.9167]),
        ("0.1", "+++", [0.189, 0.5662, 0.9151], [0.5238, 0.9159, 0.9908]),
        ("0.1", "+-", [0.189, 0.4338], [0.5238, 0.0121]),
    ],
)
def test_known_answers(false_positive, results, evidence, posteriors):
    steps = screening.lesson("0.1", "0.99", false_positive, results=results).steps
    assert [round(step.evidence, 4) for step in steps] == evidence
    assert [round(step.posterior, 4) for step in steps] == posteriors


@given(rates, rates, rates, runs)
def test_steps_match_exact_fractions_and_refuse_just_what_divides_by_zero(prior, caught, alarmed, results):
    test = Screening(float(prior), float(caught), float(alarmed))
    try:
        expected = list(by_hand(prior, caught, alarmed, results))
    except ZeroDivisionError:
        with pytest.raises(UserError) as refused:
            test.steps(results)
        assert "is impossible: these rates and" in refused.value.message
    else:
        found = [value for step in test.steps(results) for value in (step.evidence, step.posterior)]
        assert found == pytest.approx(expected, rel=1e-9, abs=0)


@pytest.mark.parametrize("results", ["+" * 2500 + "-" * 2500, "-" * 2500 + "+" * 2500], ids=["up", "down"])
def test_a_long_run_is_never_certain_and_can_be_undone(results):
    steps = screening.lesson(results=results).steps
    assert all(0 < step.posterior < 1 for step in steps)
    assert steps[-1].posterior == pytest.approx(0.1)


@given(st.floats(0, 1), st.floats(0, 1), st.floats(0, 1))
def test_whole_people_add_up_and_stay_near_their_shares(prevalence, sensitivity, false_positive):
    test = Screening(prevalence, sensitivity, false_positive)
    people = test.among(test.crowd)
    assert sum(people) == test.crowd and min(people) >= 0
    assert people == pytest.approx([test.crowd * part for part in test.shares], abs=1)


@given(st.text("+-", max_size=400))
def test_the_precision_is_the_posterior_of_the_latest_positive(earlier):
    lesson = screening.lesson(results=f"{earlier}+")
    precision = screening.figures(lesson)["precision"]
    assert 0 < precision < 1 and precision == pytest.approx(lesson.steps[-1].posterior)


def test_the_crowd_grows_until_a_rare_illness_shows():
    assert screening.lesson().people == (99, 9, 1, 891)
    assert screening.lesson(preset="rare").people == (99, 999, 1, 98_901)


@given(st.lists(st.booleans(), min_size=1, max_size=screening.MOST_IN_A_BUTTON))
def test_a_packed_lesson_unpacks_to_itself(results):
    typed = "".join("+" if positive else "-" for positive in results)
    lesson = screening.lesson("1/7", "2/3", "1/999999", results=typed)
    assert screening.unpacked(lesson.packed()) == lesson


@pytest.mark.parametrize("text", ["0.1", ".1", "0,1", "10", "10%", "１０ ％", "1/10", "1 in 10", "100/1,000"])
def test_a_rate_as_people_type_it(text):
    assert parse_rate(text, "prevalence") == 0.1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        *(
            ({"prevalence": text}, "isn't a rate from 0")
            for text in ("101", "3/2", "1/0", "-0.1", "nan", "1e-3")
        ),
        ({"prevalence": "0.1" + " " * 60 + "%"}, "isn't a rate from 0"),
        ({"sensitivity": "1.0"}, "could be 1% or 100%"),
        ({"prevalence": "0.0000000001"}, "is nearer to 0 or"),
        ({"false_positive": "5%", "specificity": "90%"}, "The false-positive rate and the"),
        ({"results": "+?"}, "isn't a run of results"),
        ({"results": "+" * 5001}, "The lesson takes up to {most:,} results."),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(UserError) as refused:
        screening.lesson(**options)
    assert cause in refused.value.message


def test_other_ways_to_say_the_same():
    plain = screening.lesson(false_positive="0.05", results="++-")
    assert screening.lesson(specificity="95%", results="양성, 양성, 음성") == plain
    assert screening.lesson(false_positive="5", specificity="95", results="＋ + −") == plain


@given(st.floats(0, 1, exclude_min=True, exclude_max=True))
def test_doubt_is_never_written_as_certainty(probability):
    assert not {share(probability), brief(probability), decimal(probability)} & {"0%", "100%", "0", "1"}
