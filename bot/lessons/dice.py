"""/bayes dice. The chart shows what a fair die would do, above what is believed about this one."""

from dataclasses import asdict, dataclass

import numpy as np

from bot.core.report import Chart, Report, Section
from bot.core.sheet import BLUE, GREY, INK, LEFT, ORANGE, PALE, RIGHT, Sheet, across, sheet
from bot.core.words import Words, bold, code, number
from bot.lessons.service import parse_rate
from bot.lessons.views import (
    brief,
    decimal,
    explain_button,
    post_button,
    share,
    significant,
    telling_apart,
    worked,
)
from engine.errors import UserError
from engine.lessons.dice import FAIR, Beta, Rolls

MOST_ROLLS = 10_000_000
EXAMPLE, EXAMPLE_BELIEF, EXAMPLE_WORTH = Rolls(1998, 12_000), "1/5", 10
SMALLEST_P = 0.0001
CONVINCING = 0.75  # three to one
TALLEST = 170


@dataclass(frozen=True)
class DiceLesson:
    rolls: Rolls
    prior: Beta
    posterior: Beta

    @property
    def prior_weight(self) -> float:
        return self.prior.worth / self.posterior.worth

    @property
    def loaded(self) -> float:
        """The chance that the die is loaded, from even odds."""
        return self.rolls.chance_loaded(self.prior)


def lesson(
    ones: int | None = None, rolls: int | None = None, belief: str = "", worth: int | None = None
) -> DiceLesson:
    if (ones is None) != (rolls is None):
        raise UserError("Give both `ones` and `rolls`, or neither.")
    seen = EXAMPLE if ones is None or rolls is None else Rolls(ones, rolls)
    if not (0 <= seen.ones <= seen.count and 1 <= seen.count <= MOST_ROLLS):
        raise UserError(
            "There must be 1 to {most:,} rolls, and from no ones to as many as there are rolls.",
            most=MOST_ROLLS,
        )
    chance = parse_rate(belief or EXAMPLE_BELIEF, "belief")
    if chance in (0, 1):
        raise UserError("No rolls could ever change a belief of 0 or 100%. Try one between, like `1/5`.")
    worth = EXAMPLE_WORTH if worth is None else worth
    if not 1 <= worth <= MOST_ROLLS:
        raise UserError("The belief must be worth 1 to {most:,} rolls.", most=MOST_ROLLS)
    prior = Beta(chance * worth, (1 - chance) * worth)
    return DiceLesson(seen, prior, prior.after(seen))


def figures(lesson: DiceLesson) -> dict[str, object]:
    return {
        "p_value": lesson.rolls.p_value,
        "posterior_mean": lesson.posterior.mean,
        "posterior": asdict(lesson.posterior.credible_interval),
        "prior_weight": lesson.prior_weight,
        "loaded": lesson.loaded,
    }


def report(_: Words, lesson: DiceLesson) -> Report:
    rolls = lesson.rolls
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
        _(
            "The first finds {p}. The second starts at 50% that it is loaded, and ends at {loaded}.",
            p=p_value(rolls),
            loaded=share(lesson.loaded),
        ),
        verdict(_, lesson),
    )
    return Report(
        _("Is this die fair?"),
        lines,
        sections=(_frequentist(_, rolls), _bayesian(_, lesson)),
        buttons=(explain_button(_), post_button(_)),
    )


def verdict(_: Words, lesson: DiceLesson) -> str:
    """A yes or a no needs both readings, since an odd prior alone can sway the Bayesian's."""
    doubted, loaded = lesson.rolls.rejects_fair, lesson.loaded
    if doubted and loaded >= CONVINCING:
        return bold(_("This die is probably loaded."))
    if not doubted and loaded <= 1 - CONVINCING:
        return bold(_("This die is probably not loaded."))
    if loaded >= CONVINCING or (doubted and loaded < 0.5):
        return bold(_("Loaded or not? The two readings disagree: check the prior, and roll more."))
    return bold(_("Loaded or not? These rolls and this prior can't settle it."))


def tail_events(rolls: Rolls) -> dict[str, float]:
    """The chances that add up to the p-value."""
    (low, high), (below, above) = rolls.tails, rolls.tail_chances
    events = ((f"P(X≤{low})", below, low >= 0), (f"P(X≥{high})", above, high <= rolls.count))
    return {name: chance for name, chance, possible in events if possible}


def p_value(rolls: Rolls) -> str:
    return f"p < {SMALLEST_P}" if rolls.p_value < SMALLEST_P else f"p = {number(rolls.p_value)}"


def _frequentist(_: Words, rolls: Rolls) -> Section:
    lines = (
        _(
            "A fair die gives a count of ones, X, at least this unusual {chance} of the time.",
            chance=share(rolls.p_value) if rolls.p_value >= SMALLEST_P else "<0.01%",
        ),
        *worked("p", " + ".join(tail_events(rolls))),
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
    mean_sum = f"({pseudo(prior.ones)}+{rolls.ones}) / ({number(prior.worth)}+{rolls.count})"
    lines = (
        _(
            "The prior belief is a {chance} chance of a one, held as firmly as if from {worth} rolls. "
            "The real ones and others are added to it:",
            chance=share(prior.mean),
            worth=_count(prior.worth),
        ),
        code(beta(prior)),
        code(f"→ {beta(posterior)}"),
        *worked(_("mean chance"), mean_sum, decimal(posterior.mean, 5)),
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


def beta(belief: Beta) -> str:
    return f"Beta({pseudo(belief.ones)}, {pseudo(belief.others)})"


def pseudo(count: float) -> str:
    """A Beta's counts needn't be whole, and are never 0."""
    return number(count, 2) if count >= 1 else significant(count, 3)


def _count(value: float, decimals: int = 0) -> str:
    return f"{value:,.{decimals}f}".removesuffix(".0")


def chart(_: Words, lesson: DiceLesson) -> Chart:
    with sheet(800) as drawn:
        _draw_if_fair(_, drawn, lesson.rolls, 310)
        _draw_belief(_, drawn, lesson, 710)
        return drawn.finished(_("A fair die's counts of ones, and the prior and posterior for this die"))


def _draw_if_fair(_: Words, drawn: Sheet, rolls: Rolls, floor: int) -> None:
    reach = 4 * rolls.spread + 1
    usual = np.linspace(rolls.expected - reach, rolls.expected + reach, 400)
    counts = np.unique(np.clip(usual.round(), 0, rolls.count))
    margin = 0.5 + 0.03 * abs(rolls.ones - rolls.expected)
    span = (
        max(min(counts[0], rolls.ones) - margin, -0.5),
        min(max(counts[-1], rolls.ones) + margin, rolls.count + 0.5),
    )
    chances = rolls.log_chance_if_fair(counts)
    tops, (low, high) = floor - TALLEST * np.exp(chances - chances.max()), rolls.tails
    for part, colour in ((counts >= 0, PALE), (counts <= low, ORANGE), (counts >= high, ORANGE)):
        if part.any():
            edges = (counts[part, None] + (-0.5, 0.5)).ravel()
            drawn.area(across(edges, span), tops[part].repeat(2), floor, colour)
    drawn.text(LEFT, floor - 276, _("Frequentist: what a fair die would do"), size=32)
    drawn.key(LEFT, floor - 234, _("At least as unusual: {p}", p=p_value(rolls)), ORANGE)
    _draw_marker(drawn, float(across(rolls.ones, span)), floor, _("Ours: {ones:,}", ones=rolls.ones))
    drawn.axis(floor, span, "{:,.0f}", whole=True)
    drawn.text(450, floor + 62, _("Number of ones"), GREY, 26, "center")


def _draw_belief(_: Words, drawn: Sheet, lesson: DiceLesson, floor: int) -> None:
    prior, posterior = lesson.prior, lesson.posterior
    span = (0.0, min(100, 110 * max(prior.quantile(0.99), posterior.quantile(0.999), 2 * FAIR)))
    edges = np.linspace(0, span[1] / 100, 841)
    x = across(50 * (edges[1:] + edges[:-1]), span)
    before, after = prior.between(edges), posterior.between(edges)
    tallest = max(before.max(), after.max())
    for mass, colour in ((before, GREY), (after, BLUE)):
        # Beside a very sharp belief a vague one would be a flat line, so it is stretched.
        y = floor - TALLEST * mass / min(tallest, 3 * mass.max())
        drawn.area(x, y, floor, colour, 0.25 if colour == BLUE else 0.1)
        drawn.line(x, y, colour, linestyle="--" if colour == GREY else "-")
    drawn.text(LEFT, floor - 276, _("Bayesian: what we believe about this die"), size=32)
    drawn.key(LEFT, floor - 234, f"{_('Prior')} {brief(prior.mean)}", GREY)
    believed = posterior.credible_interval
    mean, low, high = map(brief, (believed.estimate, believed.low, believed.high))
    drawn.key(300, floor - 234, f"{_('Posterior')} {mean} ({low}–{high})", BLUE)
    _draw_marker(drawn, float(across(100 * FAIR, span)), floor, _("Fair: 1/6"))
    drawn.axis(floor, span, "{:g}%")
    drawn.text(450, floor + 62, _("Chance of a one · heights not to scale"), GREY, 26, "center")


def _draw_marker(drawn: Sheet, x: float, floor: int, label: str) -> None:
    drawn.line((x, x), (floor, floor - TALLEST - 6), INK, 2)
    align = "left" if x < LEFT + 150 else "right" if x > RIGHT - 150 else "center"
    drawn.text(x, floor - TALLEST - 24, label, INK, 26, align)
