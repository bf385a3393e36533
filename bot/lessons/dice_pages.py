"""The long form of /bayes dice: two meanings of probability, what each makes of the rolls, and the answer."""

import math

from bot.core.words import Words, code, number
from bot.lessons.dice import SMALLEST_P, DiceLesson, beta, p_value, pseudo, tail_events, verdict
from bot.lessons.service import LessonPage
from bot.lessons.views import GAP, decimal, share, significant, telling_apart, worked
from engine.lessons.dice import Beta

RARE = 0.01  # a sceptic's chance that a die is loaded
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def pages(_: Words, lesson: DiceLesson) -> tuple[LessonPage, ...]:
    return tuple(page(_, lesson) for page in (_meanings, _null, _p_value, _prior, _posterior, _loaded))


def _chance(log_chance: float) -> str:
    """From its logarithm, since the chance of one exact count can be too small for a float."""
    power, rest = divmod(log_chance / math.log(10), 1)
    if power >= -6:
        return significant(math.exp(log_chance))
    return f"{number(10**rest, 3)}×10{str(int(power)).translate(_RAISED)}"


def _meanings(_: Words, lesson: DiceLesson) -> LessonPage:
    rolls = lesson.rolls
    lines = (
        _(
            "Call this die's chance of a one **θ** (theta). There were **n** = {rolls:,} rolls, and **k** = "
            "{ones:,} ones.",
            rolls=rolls.count,
            ones=rolls.ones,
        ),
        *worked("k/n", f"{rolls.ones}/{rolls.count}", decimal(rolls.ones / rolls.count)),
        GAP,
        _(
            "**A long-run frequency.** Roll for ever, and k/n settles on θ. To a frequentist, only what can "
            "be repeated has a probability. Rolls do, but “this die is loaded” is simply true or false."
        ),
        GAP,
        _(
            "**A degree of belief.** To a Bayesian, a probability says how sure you are, as in “I'm 70% sure "
            "that I passed”. So a claim about θ can have one, and each roll updates it."
        ),
    )
    return LessonPage(_("Two meanings of probability"), lines)


def _null(_: Words, lesson: DiceLesson) -> LessonPage:
    rolls, tails = lesson.rolls, tail_events(lesson.rolls)
    terms = (
        [" + ".join(map(number, tails.values()))] if len(tails) > 1 and rolls.p_value >= SMALLEST_P else []
    )
    lines = (
        _("The frequentist supposes that nothing is wrong: θ = 1/6. That is the **null hypothesis**."),
        GAP,
        _(
            "Let **X** be a fair die's number of ones in n rolls, and **P(X=k)** the chance that it is k. "
            "**C(n,k)** counts the ways to choose k rolls of n, and ^ is a power."
        ),
        *worked("P(X=k)", "C(n,k)·(1/6)^k·(5/6)^(n−k)", _chance(float(rolls.log_chance_if_fair(rolls.ones)))),
        GAP,
        _(
            "One exact count says little. So add up every count that is no likelier than ours, "
            "high or low. That sum is the **p-value**:"
        ),
        *worked("p", " + ".join(tails), *terms),
        code(p_value(rolls)),
    )
    return LessonPage(_("The null hypothesis"), lines)


def _p_value(_: Words, lesson: DiceLesson) -> LessonPage:
    lines = (
        _("**It says** how often a fair die would give a count at least this unusual."),
        GAP,
        _(
            "By custom, the null hypothesis is rejected if p is under 0.05. That wrongly accuses at most 1 "
            "fair die in 20."
        ),
        _("Here {p}, so it is **rejected**.", p=p_value(lesson.rolls))
        if lesson.rolls.rejects_fair
        else _("Here {p}, so it is **not rejected**.", p=p_value(lesson.rolls)),
        GAP,
        _("**It doesn't say** the chance that the die is fair. It assumed a fair die from the start."),
        _("**It doesn't say** how loaded the die is. With enough rolls, the slightest bias gives a tiny p."),
        _("**It doesn't prove** the die fair when it is large. There may just be too few rolls."),
    )
    return LessonPage(_("What a p-value does and doesn't say"), lines)


def _prior(_: Words, lesson: DiceLesson) -> LessonPage:
    prior, worth = lesson.prior, number(lesson.prior.worth)
    lines = (
        _(
            "The Bayesian starts with a **prior**: a curve over every θ from 0 to 1, higher where θ is more "
            "believable."
        ),
        GAP,
        _(
            "**Beta(a, b)** is such a curve. Read it as having already seen **a** ones and **b** other "
            "faces. Its height is in proportion to"
        ),
        code("θ^(a−1)·(1−θ)^(b−1)"),
        _("Its mean is a/(a+b), and the larger a+b is, the narrower it is. Beta(1, 1) is flat."),
        GAP,
        _(
            "Our prior expects {chance} ones, and is worth {worth} rolls:",
            chance=share(prior.mean),
            worth=worth,
        ),
        *worked("a", f"{decimal(prior.mean, 5)}×{worth}", pseudo(prior.ones)),
        *worked("b", f"{worth} − {pseudo(prior.ones)}", pseudo(prior.others)),
        _range(_, prior),
    )
    return LessonPage(_("What a Beta prior is"), lines)


def _range(_: Words, belief: Beta) -> str:
    believed = belief.credible_interval
    low, high = telling_apart((believed.low, believed.high))
    return _("The middle 90% of the curve's area runs from {low} to {high}.", low=low, high=high)


def _posterior(_: Words, lesson: DiceLesson) -> LessonPage:
    after = lesson.posterior
    lines = (
        _("The **likelihood** is the chance of our very rolls, for each θ:"),
        code("θ^k·(1−θ)^(n−k)"),
        GAP,
        _(
            "Bayes' rule multiplies the prior by it, so the powers add. The result, the **posterior**, "
            "is a Beta again:"
        ),
        *worked("Beta(a+k, b+n−k)", beta(after)),
        *worked(
            _("mean chance"),
            "(a+k) / (a+b+n)",
            f"{pseudo(after.ones)} / {number(after.worth)}",
            decimal(after.mean, 5),
        ),
        _range(_, after),
        GAP,
        _(
            "The prior's part in that mean is {weight}, and it shrinks with every roll.",
            weight=share(lesson.prior_weight),
        ),
    )
    return LessonPage(_("Adding the rolls to the prior"), lines)


def _loaded(_: Words, lesson: DiceLesson) -> LessonPage:
    rolls = lesson.rolls
    fair = _chance(float(rolls.log_chance_if_fair(rolls.ones)))
    loaded = _chance(lesson.prior.log_chance(rolls))
    lines = (
        _("Give two causes 50% each, and ask how likely each makes exactly k ones."),
        GAP,
        _("**F**, if fair: θ is exactly 1/6."),
        *worked("F", "P(X=k)", fair),
        _("**L**, if loaded: the same chance, averaged by computer over every θ in our prior."),
        *worked("L", loaded),
        GAP,
        _("In Bayes' rule the two 50%s cancel, and the chance of “loaded” is"),
        *worked("L / (L + F)", decimal(lesson.loaded)),
        _(
            "If only 1 die in 100 were loaded, it would be {chance}.",
            chance=share(rolls.chance_loaded(lesson.prior, RARE)),
        ),
        verdict(_, lesson),
        GAP,
        _(
            "Only ones were counted, and “loaded” means what the prior says. One packed tightly around 1/6 "
            "is hard to tell from fair."
        ),
    )
    return LessonPage(_("So, is the die loaded?"), lines)
