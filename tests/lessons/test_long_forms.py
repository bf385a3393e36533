"""The pages are checked as a teacher would: by redoing their arithmetic from the printed figures."""

import re
from itertools import pairwise
from statistics import NormalDist

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from bot.core.words import CODE, Words, unstyled
from bot.lessons import (
    dice,
    dice_pages,
    screening,
    screening_pages,
    simpson,
    simpson_pages,
    update,
    update_pages,
)
from bot.lessons.views import FORMULA_WIDTH
from engine.errors import UserError

LONG_FORMS = {screening: screening_pages, update: update_pages, dice: dice_pages, simpson: simpson_pages}
ARITHMETIC = re.compile(r"(?:[0-9.+−×/²√() -]|Φ)+")


def pages(module, language="en", **options):
    return LONG_FORMS[module].pages(Words(language), module.lesson(**options))


def text(module, **options):
    return unstyled(
        "\n".join(line for page in pages(module, **options) for line in (page.title, *page.lines))
    )


def equations(page):
    """Each one's sides, with the lines that continue it joined on."""
    formulas = "\n".join(formula for line in page.lines for formula in line.split(CODE)[1::2])
    return [line.split(" = ") for line in re.sub(r"\n(?=[=+×/] )", " ", formulas).split("\n")]


def value(side):
    python = re.sub(r"√([0-9.]+)", r"\1**0.5", side).replace("−", "-").replace("×", "*").replace("²", "**2")
    return eval(python, {"Φ": NormalDist().cdf})


def check_on_paper(module, slack, **options):
    """How many steps there were to check."""
    steps = [
        step
        for page in pages(module, **options)
        for sides in equations(page)
        for step in pairwise(filter(ARITHMETIC.fullmatch, sides))
    ]
    for left, right in steps:
        assert value(left) == pytest.approx(value(right), rel=0.01, abs=slack), (left, right)
    return len(steps)


rates = st.sampled_from(["0", "0.1%", "1/7", "50%", "90%", "99.9%", "100%"])


@given(rates, rates, rates, st.text("+-", min_size=1, max_size=3))
def test_the_test_lesson_adds_up(prevalence, sensitivity, false_positive, results):
    options = {"prevalence": prevalence, "sensitivity": sensitivity, "false_positive": false_positive}
    try:
        written = text(screening, results=results, **options)
    except UserError:
        assume(False)
    assume("≈" not in written)  # a chance under one in a billion has no digits to check
    assert check_on_paper(screening, 1e-3, results=results, **options) >= 6


@given(st.lists(st.integers(0, 100), min_size=1, max_size=9), st.integers(1, 40), st.integers(2, 30))
def test_the_update_lesson_adds_up(scores, prior_sd, known_sd):
    options = {"scores": " ".join(map(str, scores)), "prior_sd": str(prior_sd), "known_sd": str(known_sd)}
    assert check_on_paper(update, 0.07, **options) >= 14


@given(st.integers(0, 60), st.integers(1, 300), st.sampled_from(["1/6", "0.01", "0.9"]), st.integers(1, 1000))
def test_the_dice_lesson_adds_up(ones, others, belief, worth):
    assert check_on_paper(dice, 2e-3, ones=ones, rolls=ones + others, belief=belief, worth=worth) >= 4


cells = st.tuples(st.integers(0, 300), st.integers(1, 300)).map(lambda two: f"{two[0]}/{sum(two)}")


@settings(max_examples=50)
@given(st.lists(st.tuples(cells, cells).map(" ".join), min_size=1, max_size=4))
@example(["81/87 234/270", "192/263 55/80"])
def test_the_simpson_lesson_adds_up(groups):
    assert check_on_paper(simpson, 3e-4, table=";".join(groups)) == 8


@pytest.mark.parametrize(
    ("module", "in_order"),
    [
        (
            screening,
            "P(A∩B) = P(B)·P(A|B); 99/1000 = 108/1000 × 99/108; Bayes' rule; 0.099 + 0.009 = 0.108; 0.9167; "
            "posterior ∝ likelihood × prior; Type I error; Type II error; untreated; 0.1% → 9%; 50% → 99%",
        ),
        (
            update,
            "two assumptions; 1/σ₁² = 1/σ₀² + 1/σ²; 8.321; w = σ₀² / (σ₀² + σ²); 73.69; 6.547; 75.14; z = ; "
            "0.6762; top 32%; = 101.4; = 93.5",
        ),
        (
            dice,
            "long-run frequency; degree of belief; null hypothesis; p = 0.9707; not rejected; doesn't say; "
            "Beta(a, b); Beta(2000, 10010); 0.16653; 16.1% to 17.2%; probably not loaded",
        ),
        (
            simpson,
            "Simpson's paradox; confounder; P(R|T) =; 0.78; 0.8257; P(R|do(T)) =; 0.8325; 0.7789; "
            "66% vs 34%; 50% vs 50%; 0.7505; 0.7058",
        ),
    ],
)
def test_the_reasoning_leads_to_the_known_answers(module, in_order):
    rest = text(module)
    for point in in_order.split("; "):
        assert point in rest
        rest = rest[rest.index(point) :]


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize(
    ("module", "options"),
    [
        *((module, {}) for module in LONG_FORMS),
        (screening, {"preset": "rare", "results": "+--"}),
        (update, {"scores": "812.5 64 999", "max_score": "1000", "prior_sd": "123.456"}),
        (dice, {"ones": 9_000_000, "rolls": 10_000_000, "belief": "1/7"}),
        (simpson, {"table": ";".join(["1234/5678 999/1001"] * 100)}),
    ],
)
def test_pages_are_short_and_no_formula_wraps(module, options, language):
    for page in pages(module, language, **options):
        assert len("".join(page.lines)) <= 750
        assert all(len(formula) <= FORMULA_WIDTH for line in page.lines for formula in line.split(CODE)[1::2])


@pytest.mark.parametrize(
    ("table", "is_paradox"),
    [
        ("81/87 234/270; 192/263 55/80", True),
        ("81/87 234/270; 192/263 55/80; 1/2 2/2", False),  # it reverses, but not from a lead in every group
        ("9/10 5/10; 8/10 4/10", False),
    ],
)
def test_only_the_paradox_is_called_one(table, is_paradox):
    written = text(simpson, table=table)
    assert ("reverses: Simpson's paradox" in written) == is_paradox
    assert ("isn't the paradox itself" in written) != is_paradox


def test_a_score_in_the_lower_half_is_ahead_of_some():
    assert "So 60 is ahead of 16%, at percentile 16." in text(update, score="60")


def test_fixed_cuts_give_shares_instead():
    assert "A (90) z = 0.99 → 16%" in text(update, scale="achievement")
