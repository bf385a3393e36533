"""/bayes test"""

from bot.app.lessons.screening import MOST_IN_A_BUTTON, Preset, ScreeningLesson
from bot.present.lessons.figures import decimal, ends, given, share
from bot.present.report import Choice, Menu, Report, Section, instead
from bot.present.words import N_, Words, bold, code

BAR = 10  # characters
PRESETS: dict[Preset, str] = {
    "accurate": N_("An accurate test"),
    "noisy": N_("A noisy test: ten times the false alarms"),
    "rare": N_("A rare illness: the accurate test, 1 in 1,000 ill"),
    "outbreak": N_("An outbreak: a quick test that misses many"),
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
        _(
            "Test {crowd:,} people, and {positive:,} come out positive: {ill:,} ill, {healthy:,} healthy.",
            crowd=lesson.crowd,
            positive=people.positive,
            ill=people.true_positive,
            healthy=people.false_positive,
        ),
        bold(_answer(_, lesson)),
    )
    return Report(
        _("Does a positive test mean you're ill?"),
        lines,
        sections=(_rule(_, lesson), _retests(_, lesson), _matrix(_, lesson), _false_alarms(_, lesson)),
        footer=_("The illness is imaginary and the presets' rates are made up. People are rounded."),
    )


def retest_buttons(_: Words, lesson: ScreeningLesson) -> tuple[Choice, ...]:
    if len(lesson.steps) >= MOST_IN_A_BUTTON:
        return ()
    return (
        Choice(_("Test again: positive"), instead("retest", packed=lesson.packed(True)), primary=True),
        Choice(_("Test again: negative"), instead("retest", packed=lesson.packed(False)), primary=True),
    )


def presets_menu(_: Words) -> Menu:
    choices = (Choice(_(label), instead("bayes_test", preset=preset)) for preset, label in PRESETS.items())
    return Menu(_("Try another example"), tuple(choices))


def sign(positive: bool) -> str:
    return "+" if positive else "−"


def _answer(_: Words, lesson: ScreeningLesson) -> str:
    steps, chance = lesson.steps, share(lesson.steps[-1].posterior)
    if len(steps) > 1:
        results = " ".join("…" if at is None else sign(steps[at].positive) for at in ends(steps, 4, 7))
        return _(
            "After {count:,} results ({results}), the chance of being ill is {chance}.",
            count=len(steps),
            results=results,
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
        code(f"= {prior}×{likelihood} + {decimal(1 - step.prior)}×{if_healthy}"),
        _("**Posterior** {value}: ill, given this result", value=posterior),
        code(_("prior × likelihood ÷ evidence")),
        code(f"= {prior} × {likelihood} ÷ {evidence} = {posterior}"),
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
    people, shares = lesson.people, lesson.test.shares
    lines = (
        _("True positive: {people:,} ill and caught", people=people.true_positive),
        _("False positive: {people:,} false alarms (type I error)", people=people.false_positive),
        _("False negative: {people:,} missed (type II error)", people=people.false_negative),
        _("True negative: {people:,} healthy and cleared", people=people.true_negative),
        _("**Recall** {rate}: the ill who are caught", rate=given(lesson.test.sensitivity)),
        _("**Precision** {rate}: positives who are ill", rate=_rate(_, shares.precision)),
        _(
            "**Negative predictive value** {rate}: negatives who are healthy",
            rate=_rate(_, shares.negative_predictive_value),
        ),
    )
    return Section(_("The confusion matrix, of {crowd:,} people", crowd=lesson.crowd), lines)


def _false_alarms(_: Words, lesson: ScreeningLesson) -> Section:
    lines = [_("False-positive rate → precision")]
    for rate, precision in lesson.precisions.items():
        filled, text = round(BAR * (precision or 0)), f"{given(rate)} → {_rate(_, precision)}"
        own = rate == lesson.test.false_positive
        lines.append(code("█" * filled + "░" * (BAR - filled)) + " " + (bold(text) if own else text))
    return Section(_("More false alarms, less precision"), tuple(lines))


def _rate(_: Words, rate: float | None) -> str:
    return _("undefined") if rate is None else share(rate)
