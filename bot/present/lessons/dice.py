"""/bayes dice"""

from bot.app.lessons.dice import DiceLesson
from bot.present.lessons.figures import decimal, share, telling_apart
from bot.present.report import Report, Section
from bot.present.words import Words, code, number
from engine.lessons.dice import Beta, Rolls

SMALLEST_P = 0.0001


def report(_: Words, lesson: DiceLesson) -> Report:
    rolls, mean = lesson.rolls, share(lesson.posterior.mean)
    lines = (
        _(
            "Ones: **{ones:,} in {rolls:,}** rolls. A fair die gives a one 1/6 of the time (16.7%), "
            "so about {expected}.",
            ones=rolls.ones,
            rolls=rolls.count,
            expected=_count(rolls.expected, 1),
        ),
        _("A **frequentist** asks: if the die is fair, how surprising are these rolls?"),
        _("A **Bayesian** asks: given these rolls, what should I believe about the die?"),
        _("**The first finds reason to doubt the die. The second expects {mean} ones.**", mean=mean)
        if rolls.rejects_fair
        else _("**The first finds no reason to doubt the die. The second expects {mean} ones.**", mean=mean),
    )
    return Report(_("Is this die fair?"), lines, sections=(_frequentist(_, rolls), _bayesian(_, lesson)))


def p_value(rolls: Rolls) -> str:
    return f"p < {SMALLEST_P}" if rolls.p_value < SMALLEST_P else f"p = {number(rolls.p_value)}"


def _frequentist(_: Words, rolls: Rolls) -> Section:
    low, high = rolls.tails
    tails = [f"P(X≤{low})"] * (low >= 0) + [f"P(X≥{high})"] * (high <= rolls.count)
    lines = (
        _(
            "A fair die gives a count of ones, X, at least this unusual {chance} of the time.",
            chance=share(rolls.p_value) if rolls.p_value >= SMALLEST_P else "<0.01%",
        ),
        code(f"p = {' + '.join(tails)}"),
        code(p_value(rolls)),
        _("**May say:** these rolls are too unusual for a fair die (p is under 0.05).")
        if rolls.rejects_fair
        else _("**May say:** these rolls are no reason to doubt the die (p is not under 0.05)."),
        _("**May not say:** that p is the chance that the die is fair, or that anything is proved."),
    )
    return Section(_("The frequentist's test"), lines)


def _bayesian(_: Words, lesson: DiceLesson) -> Section:
    rolls, prior, posterior = lesson.rolls, lesson.prior, lesson.posterior
    believed = posterior.credible_interval
    mean, low, high = telling_apart((believed.estimate, believed.low, believed.high))
    mean_sum = f"({_pseudo(prior.ones)}+{rolls.ones}) / ({number(prior.worth)}+{rolls.count})"
    lines = (
        _(
            "The prior belief is a {chance} chance of a one, held as firmly as if from {worth} rolls. "
            "The real ones and others are added to it:",
            chance=share(prior.mean),
            worth=_count(prior.worth),
        ),
        code(f"{_beta(prior)} → {_beta(posterior)}"),
        code(_("mean = {sum}", sum=mean_sum)),
        code(f"= {decimal(posterior.mean, 5)}"),
        _(
            "**May say:** the chance of a one is about {mean}, and 90% likely between {low} and {high}.",
            mean=mean,
            low=low,
            high=high,
        ),
        _(
            "**May not say:** that the rolls alone show this. The prior carries {weight} of the weight.",
            weight=share(lesson.prior_weight),
        ),
    )
    return Section(_("The Bayesian's update"), lines)


def _beta(belief: Beta) -> str:
    return f"Beta({_pseudo(belief.ones)}, {_pseudo(belief.others)})"


def _pseudo(count: float) -> str:
    """A Beta's counts needn't be whole, and are never 0."""
    return number(count, 2) if count >= 1 else decimal(count, 2)


def _count(value: float, decimals: int = 0) -> str:
    return f"{value:,.{decimals}f}".removesuffix(".0")
