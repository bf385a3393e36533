"""/bayes test. The chart is a crowd sorted by result, the confusion matrix, and the beliefs."""

import math
import re
import struct
from base64 import b64decode, b64encode
from dataclasses import asdict, astuple, dataclass, replace
from typing import Literal

import numpy as np

from bot.core.report import Chart, Choice, Menu, Report, Section, instead, run
from bot.core.sheet import BLUE, GREY, INK, LEFT, ORANGE, PALE, RIGHT, WHITE, Sheet, sheet
from bot.core.typed import tidy
from bot.core.words import N_, Words, bold, code
from bot.lessons.service import parse_rate
from bot.lessons.views import brief, decimal, ends, explain_button, given, post_button, share, worked
from engine.errors import UserError
from engine.lessons.screening import Matrix, Screening, Step

MOST_RESULTS = 5000
MOST_IN_A_BUTTON = 200  # results: with the rates, they fill a button's id
FALSE_ALARM_RATES = (0.001, 0.01, 0.05, 0.1, 0.3)
Preset = Literal["accurate", "noisy", "rare", "outbreak"]
# All made up.
PRESETS: dict[Preset, Screening] = {
    "accurate": Screening(0.1, 0.99, 0.01),
    "noisy": Screening(0.1, 0.99, 0.1),
    "rare": Screening(0.001, 0.99, 0.01),
    "outbreak": Screening(0.4, 0.7, 0.02),
}
_RATES = struct.Struct("<3d")
BAR_LENGTH = 10  # characters
PRESET_NAMES: dict[Preset, str] = {
    "accurate": N_("An accurate test"),
    "noisy": N_("A noisy test: ten times the false alarms"),
    "rare": N_("A rare illness: the accurate test, 1 in 1,000 ill"),
    "outbreak": N_("An outbreak: a quick test that misses many"),
}
DOTS, ROWS, PITCH = 1000, 16, 12.8
MISSED = "#f7b977"
COLOURS = (ORANGE, BLUE, MISSED, PALE)  # in the matrix's order: warm for the ill


@dataclass(frozen=True)
class ScreeningLesson:
    test: Screening
    steps: tuple[Step, ...]
    latest: Screening  # the test as the last result met it; the crowd and the precisions are of this
    crowd: int
    people: Matrix
    precisions: dict[float, float | None]  # by false-positive rate, the test's own among them

    @property
    def results(self) -> list[bool]:
        return [step.positive for step in self.steps]

    def packed(self, *more: bool) -> str:
        """This lesson with more results, short enough for a button: the exact rates, and a bit a result."""
        results = [*self.results, *more]
        bits = int("1" + "".join(str(int(positive)) for positive in results), 2)  # the 1 marks the start
        return b64encode(_RATES.pack(*astuple(self.test)) + bits.to_bytes(len(results) // 8 + 1)).decode()


def lesson(
    prevalence: str = "",
    sensitivity: str = "",
    false_positive: str = "",
    specificity: str = "",
    results: str = "",
    preset: Preset = "accurate",
) -> ScreeningLesson:
    typed = {"prevalence": prevalence, "sensitivity": sensitivity, "false_positive": false_positive}
    rates = {option: parse_rate(text, option) for option, text in typed.items() if text}
    if specificity:
        implied = round(1 - parse_rate(specificity, "specificity"), 15)  # so that 1 − 0.99 is 0.01
        if not math.isclose(rates.setdefault("false_positive", implied), implied, rel_tol=1e-6):
            raise UserError(
                "The false-positive rate and the specificity must add up to 100%. Give just one of them."
            )
    return _lesson(replace(PRESETS[preset], **rates), _parse_results(results or "+"))


def unpacked(packed: str) -> ScreeningLesson:
    """The lesson that `ScreeningLesson.packed` put in a button."""
    data = b64decode(packed)
    bits = f"{int.from_bytes(data[_RATES.size :]):b}"[1:]
    return _lesson(Screening(*_RATES.unpack_from(data)), [bit == "1" for bit in bits])


def _lesson(test: Screening, results: list[bool]) -> ScreeningLesson:
    rates = sorted({*FALSE_ALARM_RATES, test.false_positive})
    steps = test.steps(results)
    latest = test.given(steps[-1].prior) if len(steps) > 1 else test
    precisions = {rate: replace(latest, false_positive=rate).shares.precision for rate in rates}
    return ScreeningLesson(test, steps, latest, latest.crowd, latest.among(latest.crowd), precisions)


def _parse_results(text: str) -> list[bool]:
    typed = re.sub(r"[\s,]", "", tidy(text).lower())
    typed = re.sub("negative|음성?|[−–]", "-", re.sub("positive|양성?", "+", typed))
    if len(typed) > MOST_RESULTS:
        raise UserError("The lesson takes up to {most:,} results.", most=MOST_RESULTS)
    if not re.fullmatch("[+-]+", typed):
        raise UserError("{text} isn't a run of results. Use `+` and `-`, like `++-` or `+ - -`.", text=text)
    return [sign == "+" for sign in typed]


def figures(lesson: ScreeningLesson) -> dict[str, object]:
    return {
        **asdict(lesson.test),
        "posteriors": [step.posterior for step in lesson.steps],
        "evidence": [step.evidence for step in lesson.steps],
        "people": lesson.crowd,
        "matrix": lesson.people._asdict(),
        "recall": lesson.test.sensitivity,
        "precision": lesson.latest.shares.precision,
        "negative_predictive_value": lesson.latest.shares.negative_predictive_value,
    }


def report(_: Words, lesson: ScreeningLesson) -> Report:
    test, people = lesson.test, lesson.people
    lines = (
        _(
            "{prevalence} of people have an illness. A test catches {sensitivity} of them, "
            "and raises a false alarm for {false_positive} of the healthy.",
            prevalence=given(test.prevalence),
            sensitivity=given(test.sensitivity),
            false_positive=given(test.false_positive),
        ),
        retest_note(_, lesson),
        _(
            "Test {crowd:,} people, and {positive:,} come out positive: {ill:,} ill, {healthy:,} healthy.",
            crowd=lesson.crowd,
            positive=people.positive,
            ill=people.true_positive,
            healthy=people.false_positive,
        ),
        bold(_answer(_, lesson)),
    )
    presets = (
        Choice(_(label), instead("bayes_test", preset=preset)) for preset, label in PRESET_NAMES.items()
    )
    retests = (
        Choice(_("Test again: positive"), instead("retest", packed=lesson.packed(True)), primary=True),
        Choice(_("Test again: negative"), instead("retest", packed=lesson.packed(False)), primary=True),
    )
    return Report(
        _("Does a positive test mean you're ill?"),
        lines,
        sections=(_rule(_, lesson), _retests(_, lesson), _matrix(_, lesson), _false_alarms(_, lesson)),
        footer=_("The illness is imaginary and the presets' rates are made up. People are rounded."),
        menus=(Menu(_("Try another example"), tuple(presets)),),
        buttons=(
            *(retests if len(lesson.steps) < MOST_IN_A_BUTTON else ()),
            explain_button(_, instead("why_test", packed=lesson.packed(), page=1)),
            post_button(_, run("retest", packed=lesson.packed(), post=True)),
        ),
    )


def sign(positive: bool) -> str:
    return "+" if positive else "−"


def signs(results: list[bool]) -> str:
    return " ".join("…" if at is None else sign(results[at]) for at in ends(results, 4, 7))


def retest_note(_: Words, lesson: ScreeningLesson) -> str:
    if len(lesson.steps) == 1:
        return ""
    return _(
        "This is a retest, so we count only people with the same earlier results ({results}). Of them, "
        "{prior} are ill.",
        results=signs(lesson.results[:-1]),
        prior=share(lesson.steps[-1].prior),
    )


def _answer(_: Words, lesson: ScreeningLesson) -> str:
    steps, chance = lesson.steps, share(lesson.steps[-1].posterior)
    if len(steps) > 1:
        return _(
            "After {count:,} results ({results}), the chance of being ill is {chance}.",
            count=len(steps),
            results=signs(lesson.results),
            chance=chance,
        )
    if steps[0].positive:
        return _("After one positive, the chance of being ill is {chance}.", chance=chance)
    return _("After one negative, the chance of being ill is {chance}.", chance=chance)


def _rule(_: Words, lesson: ScreeningLesson) -> Section:
    step = lesson.steps[-1]
    prior, likelihood, if_healthy, evidence, posterior = map(decimal, step[1:])
    lines = (
        _("**Prior** {value}: ill, before this result", value=prior),
        _("**Likelihood** {value}: this result, if ill", value=likelihood),
        _("**Evidence** {value}: this result, ill or not", value=evidence),
        *worked(f"= {prior}×{likelihood} + {decimal(1 - step.prior)}×{if_healthy}"),
        _("**Posterior** {value}: ill, given this result", value=posterior),
        code(_("prior × likelihood ÷ evidence")),
        *worked(f"= {prior} × {likelihood} ÷ {evidence}", posterior),
    )
    return Section(_("Bayes' rule: four chances"), lines)


def _retests(_: Words, lesson: ScreeningLesson) -> Section:
    beliefs = (lesson.test.prevalence, *(step.posterior for step in lesson.steps))
    lines = (
        " → ".join("…" if at is None else share(beliefs[at]) for at in ends(beliefs, 2, 5)),
        _(
            "Each posterior becomes the next prior. That assumes retests are independent; "
            "a real test may repeat its mistake."
        ),
        _("The buttons stop at {most} results.", most=MOST_IN_A_BUTTON)
        if len(lesson.steps) == MOST_IN_A_BUTTON
        else "",
    )
    return Section(_("Testing again"), lines)


def _matrix(_: Words, lesson: ScreeningLesson) -> Section:
    people, shares = lesson.people, lesson.latest.shares
    lines = (
        _("True positive: {people:,} ill and caught", people=people.true_positive),
        _("False positive: {people:,} false alarms (type I error)", people=people.false_positive),
        _("False negative: {people:,} missed (type II error)", people=people.false_negative),
        _("True negative: {people:,} healthy and cleared", people=people.true_negative),
        _("**Recall** {rate}: the ill who are caught", rate=given(lesson.test.sensitivity)),
        _("**Precision** {rate}: positives who are ill", rate=rate_text(_, shares.precision)),
        _(
            "**Negative predictive value** {rate}: negatives who are healthy",
            rate=rate_text(_, shares.negative_predictive_value),
        ),
    )
    return Section(_("The confusion matrix, of {crowd:,} people", crowd=lesson.crowd), lines)


def _false_alarms(_: Words, lesson: ScreeningLesson) -> Section:
    lines = [_("False-positive rate → precision")]
    for rate, precision in lesson.precisions.items():
        filled, text = round(BAR_LENGTH * (precision or 0)), f"{given(rate)} → {rate_text(_, precision)}"
        own = rate == lesson.test.false_positive
        lines.append(code("█" * filled + "░" * (BAR_LENGTH - filled)) + " " + (bold(text) if own else text))
    return Section(_("More false alarms, less precision"), tuple(lines))


def rate_text(_: Words, rate: float | None) -> str:
    return _("undefined") if rate is None else share(rate)


def chart(_: Words, lesson: ScreeningLesson) -> Chart:
    with sheet(820) as drawn:
        _draw_crowd(_, drawn, lesson)
        _draw_matrix(_, drawn, lesson)
        _draw_beliefs(_, drawn, lesson)
        return drawn.finished(_("People as dots, sorted by test result, and the chance of being ill"))


def _draw_crowd(_: Words, drawn: Sheet, lesson: ScreeningLesson) -> None:
    people, dots = lesson.people, lesson.latest.among(DOTS)
    drawn.text(LEFT, 32, _("{people:,} positive", people=people.positive), size=30)
    drawn.text(RIGHT, 32, _("{people:,} negative", people=people.negative), GREY, 30, "right")
    # The negatives start in a fresh column, after an empty one.
    gap = -dots.positive % ROWS + ROWS
    starts = np.cumsum((0, dots.true_positive, dots.false_positive + gap, dots.false_negative))
    for start, count, colour in zip(starts, dots, COLOURS, strict=True):
        column, row = np.divmod(start + np.arange(count), ROWS)
        drawn.dots(LEFT + 6 + PITCH * column, 68 + PITCH * row, colour, 11)
    if lesson.crowd > DOTS:
        drawn.text(RIGHT, 290, _("1 dot ≈ {people:,} people", people=lesson.crowd // DOTS), GREY, 24, "right")


def _draw_matrix(_: Words, drawn: Sheet, lesson: ScreeningLesson) -> None:
    names = (_("true positive"), _("false positive"), _("false negative"), _("true negative"))
    if len(lesson.steps) > 1:
        drawn.text(LEFT, 326, _("Test no. {number:,}", number=len(lesson.steps)), GREY, 24)
    drawn.text(335, 326, _("Test +"), ha="center")
    drawn.text(695, 326, _("Test −"), ha="center")
    for row, state in enumerate((_("Is ill"), _("Healthy"))):
        drawn.text(LEFT, 396 + 98 * row, state)
    for cell, (count, name, colour) in enumerate(zip(lesson.people, names, COLOURS, strict=True)):
        column, row = divmod(cell, 2)
        x, y, ink = 160 + 358 * column, 350 + 98 * row, INK if column else WHITE
        drawn.box(x, y, 352, 92, colour)
        drawn.text(x + 176, y + 30, f"{count:,}", ink, 40, "center")
        drawn.text(x + 176, y + 69, name, ink, 26, "center")


def _draw_beliefs(_: Words, drawn: Sheet, lesson: ScreeningLesson) -> None:
    steps, floor, tallest = lesson.steps, 766, 120
    bars = [(_("Before"), lesson.test.prevalence, GREY)]
    bars += [(sign(step.positive), step.posterior, ORANGE) for step in steps]
    shown = ends(bars, 1, 6)
    slot = (RIGHT - LEFT) / max(len(shown), 4)
    drawn.text(LEFT, 580, _("Chance of being ill, result by result"), size=30)
    drawn.line((LEFT, RIGHT), (floor, floor), GREY, 2)
    for place, at in enumerate(shown):
        middle = LEFT + slot * (place + 0.5)
        if at is None:
            drawn.text(middle, floor - 40, "…", GREY, 36, "center")
            continue
        label, chance, colour = bars[at]
        drawn.box(middle - 0.38 * slot, floor - tallest, 0.76 * slot, tallest, GREY, 0.1)
        drawn.box(middle - 0.38 * slot, floor - tallest * chance, 0.76 * slot, tallest * chance, colour)
        drawn.text(middle, floor - tallest - 20, brief(chance), INK, 28, "center")
        drawn.text(middle, floor + 26, label, INK, 40 if at else 26, "center")
