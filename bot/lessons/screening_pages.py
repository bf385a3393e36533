"""The long form of /bayes test. A is being ill, and B is the latest result."""

from dataclasses import replace

from bot.core.words import Words, bold
from bot.lessons.screening import ScreeningLesson, rate_text, retest_note, signs
from bot.lessons.service import LessonPage
from bot.lessons.views import GAP, decimal, given, share, worked

GUESSES = (0.001, 0.01, 0.5, 0.9)  # priors to try beside the learner's


def pages(_: Words, lesson: ScreeningLesson) -> tuple[LessonPage, ...]:
    return tuple(page(_, lesson) for page in (_conditional, _rule, _evidence, _proportion, _errors, _priors))


def _conditional(_: Words, lesson: ScreeningLesson) -> LessonPage:
    people, crowd, positive = lesson.people, lesson.crowd, lesson.steps[-1].positive
    same, both = (
        (people.positive, people.true_positive) if positive else (people.negative, people.false_negative)
    )
    lines = (
        _("Pick one person. **A**: they are ill. **B**: they test positive.")
        if positive
        else _("Pick one person. **A**: they are ill. **B**: they test negative."),
        retest_note(_, lesson),
        GAP,
        _("**P(A)** is the chance of A, and **P(A∩B)** the chance of both A and B."),
        _("**P(A|B)**, “A given B”, is the chance of A among only those with B."),
        GAP,
        _(
            "Of {crowd:,} people, about {same:,} have B, and {both:,} of those have A too. "
            "Having both takes two steps: have B, and then have A given B.",
            crowd=crowd,
            same=same,
            both=both,
        ),
        *worked("P(A∩B)", "P(B)·P(A|B)"),
        *(worked(f"{both}/{crowd}", f"{same}/{crowd} × {both}/{same}") if same else ()),
        _("P(A|B) is what we want to know."),
    )
    return LessonPage(_("Conditional probability"), lines)


def _rule(_: Words, lesson: ScreeningLesson) -> LessonPage:
    step = lesson.steps[-1]
    prior, likelihood = decimal(step.prior), decimal(step.likelihood)
    lines = (
        _("The two steps work in the other order too: have A, and then B given A."),
        *worked("P(A∩B)", "P(A)·P(B|A)", f"{prior}×{likelihood}", decimal(step.prior * step.likelihood)),
        GAP,
        _("Both orders count the same people, so"),
        *worked("P(B)·P(A|B)", "P(A)·P(B|A)"),
        GAP,
        _("Divide by P(B), and that is **Bayes' rule**:"),
        *worked("P(A|B)", "P(A)·P(B|A) / P(B)"),
        GAP,
        _("P(A) is the **prior**: ill, before this result."),
        _("P(B|A) is the **likelihood**: this result, if ill."),
        _("P(A|B) is the **posterior**: ill, given this result."),
        _("P(B) is the **evidence**, still to be found."),
    )
    return LessonPage(_("From there to Bayes' rule"), lines)


def _joints(lesson: ScreeningLesson) -> tuple[str, str]:
    """P(A∩B) and P(Aᶜ∩B)."""
    step = lesson.steps[-1]
    return decimal(step.prior * step.likelihood), decimal((1 - step.prior) * step.if_healthy)


def _evidence(_: Words, lesson: ScreeningLesson) -> LessonPage:
    step, (ill, healthy) = lesson.steps[-1], _joints(lesson)
    prior, likelihood, if_healthy, evidence, posterior = map(decimal, step[1:])
    lines = (
        _(
            "This result has two possible causes: being ill (A), or being healthy (**Aᶜ**, “not A”). "
            "Everyone is exactly one of the two, so the chances add."
        ),
        *worked(
            "P(B)",
            "P(A∩B) + P(Aᶜ∩B)",
            "P(A)·P(B|A) + P(Aᶜ)·P(B|Aᶜ)",
            f"{prior}×{likelihood} + {decimal(1 - step.prior)}×{if_healthy}",
            f"{ill} + {healthy}",
            evidence,
        ),
        GAP,
        _("With more causes, there would be one term for each. Now Bayes' rule can be finished:"),
        *worked("P(A|B)", f"{ill} / {evidence}", posterior),
        bold(_("Given this result, the chance of being ill is {chance}.", chance=share(step.posterior))),
    )
    return LessonPage(_("The evidence: a sum over causes"), lines)


def _proportion(_: Words, lesson: ScreeningLesson) -> LessonPage:
    step, (ill, healthy) = lesson.steps[-1], _joints(lesson)
    following = lesson.test.given(step.posterior).shares.precision
    lines = (
        _(
            "Both causes are divided by the same P(B), so it can't favour either. **∝** means “in proportion "
            "to”:"
        ),
        bold(_("posterior ∝ likelihood × prior")),
        GAP,
        _("If ill:"),
        *worked(f"{decimal(step.likelihood)}×{decimal(step.prior)}", ill),
        _("If healthy:"),
        *worked(f"{decimal(step.if_healthy)}×{decimal(1 - step.prior)}", healthy),
        _("Share out 100% in that ratio, and “ill” gets {chance}.", chance=share(step.posterior)),
        GAP,
        _(
            "For an independent retest, this posterior is the new prior. So **precision**, the share of "
            "positives who are ill, is updated too: {now} on this test, {following} on the next.",
            now=rate_text(_, lesson.latest.shares.precision),
            following=rate_text(_, following),
        ),
    )
    return LessonPage(_("The short cut, and retests"), lines)


def _errors(_: Words, lesson: ScreeningLesson) -> LessonPage:
    test, people = lesson.test, lesson.people
    lines = (
        _("Take “healthy” as the starting assumption. A test can then be wrong in two ways."),
        GAP,
        _(
            "**Type I error**, a false alarm: {rate} of the healthy test positive, or {people:,} of our "
            "{crowd:,} people.",
            rate=given(test.false_positive),
            people=people.false_positive,
            crowd=lesson.crowd,
        ),
        GAP,
        _(
            "**Type II error**, a miss: {rate} of the ill test negative, or {people:,} of our {crowd:,} "
            "people.",
            rate=given(1 - test.sensitivity),
            people=people.false_negative,
            crowd=lesson.crowd,
        ),
        GAP,
        _("Lower the bar for a positive, and misses fall while false alarms rise."),
        _(
            "Medicine often takes that trade. A false alarm usually costs worry and a second test, but a "
            "miss sends someone home untreated. So a first test casts a wide net, and a second one confirms."
        ),
    )
    return LessonPage(_("Two ways to be wrong"), lines)


def _priors(_: Words, lesson: ScreeningLesson) -> LessonPage:
    def outcome(prior: float) -> str:
        posterior = replace(lesson.test, prevalence=prior).steps(lesson.results)[-1].posterior
        line = f"{given(prior)} → {share(posterior)}"
        return bold(_("{change} (this lesson)", change=line)) if prior == lesson.test.prevalence else line

    lines = (
        _(
            "Keep the test and the results ({results}), and change only the first prior. Prior → posterior:",
            results=signs(lesson.results),
        ),
        *map(outcome, sorted({*GUESSES, lesson.test.prevalence})),
        GAP,
        _(
            "Bayes' rule can't check its prior: put in a guess, and you get a guess that looks exact. "
            "Even “no idea, so 50%” claims that half of everyone is ill."
        ),
        _("A prior of 0 or 100% never moves, whatever the results."),
        GAP,
        _("So take the prior from data on similar people, say what it was, and try others."),
    )
    return LessonPage(_("What an arbitrary prior does"), lines)
