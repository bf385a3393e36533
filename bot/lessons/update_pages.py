"""The long form of /bayes update: from the assumptions to the mean, and from the mean to the cuts."""

import math
from collections.abc import Iterator

from scipy.special import ndtr, ndtri

from bot.core.names import capital_grade_name
from bot.core.words import Words, bold, chance, code, number, percent
from bot.lessons.service import LessonPage
from bot.lessons.update import UpdateLesson, belief, points, standing
from bot.lessons.views import GAP, decimal, ends, significant, worked
from engine.results import Z90
from engine.textbook import data_weight


def pages(_: Words, lesson: UpdateLesson) -> tuple[LessonPage, ...]:
    together = (_together,) if len(lesson.steps) > 1 else ()
    cuts = _fixed_cuts if lesson.spec.scale.is_absolute else _cuts
    return tuple(
        page(_, lesson) for page in (_assumptions, _precisions, _weight, *together, _percentile, cuts)
    )


def _points(lesson: UpdateLesson, value: float) -> str:
    """Fine enough to be divided by σ."""
    return number(value, max(1, 3 - math.floor(math.log10(lesson.sd))))


def _spreads(lesson: UpdateLesson) -> tuple[str, str]:
    """σ₀ and σ."""
    return significant(lesson.steps[0].prior.sd, 6), significant(lesson.sd, 6)


def _final(lesson: UpdateLesson) -> tuple[str, str]:
    """The symbols for the last posterior's mean and standard deviation."""
    return ("μₙ", "σₙ") if len(lesson.steps) > 1 else ("μ₁", "σ₁")


def _assumptions(_: Words, lesson: UpdateLesson) -> LessonPage:
    (sd0, sd), prior = _spreads(lesson), lesson.steps[0].prior
    lines = (
        _("We want the class mean, **μ** (mu). The model assumes two things."),
        GAP,
        _(
            "**1. Scores follow a bell curve around μ.** Each is drawn at random, independently. Their "
            "standard deviation, **σ** (sigma), is known from an earlier exam: {sd}.",
            sd=sd,
        ),
        GAP,
        _(
            "**2. Our belief about μ is a bell curve too.** This is the prior. Its centre is "
            "**μ₀** = {mean}, and its standard deviation is **σ₀** = {sd0}.",
            mean=_points(lesson, prior.mean),
            sd0=sd0,
        ),
        _("We write it {prior}: about a 68% chance that μ is in that range.", prior=belief(lesson, prior)),
        GAP,
        _(
            "So σ is how much students differ, and σ₀ is how unsure we are. If mostly high scorers share "
            "theirs, the first assumption fails."
        ),
    )
    return LessonPage(_("The two assumptions"), lines)


def _precisions(_: Words, lesson: UpdateLesson) -> LessonPage:
    (sd0, sd), step = _spreads(lesson), lesson.steps[0]
    total = significant(step.model.belief.sd**-2)
    lines = (
        _(
            "A bell curve's **precision** is one over its standard deviation squared: the narrower, the "
            "surer."
        ),
        GAP,
        _(
            "Take the first score, **x** = {score}. Bayes' rule multiplies the prior by the likelihood, "
            "which is how well each μ explains x. Their shapes, with exp for “e to the power of”:",
            score=step.score,
        ),
        code("exp(−½·(μ−μ₀)²/σ₀²)"),
        code("× exp(−½·(μ−x)²/σ²)"),
        GAP,
        _(
            "Multiplying adds the exponents, which gives a new bell curve: the posterior, with centre **μ₁** "
            "and standard deviation **σ₁**. Compare the μ² terms, and **the precisions add**:"
        ),
        *worked("1/σ₁²", "1/σ₀² + 1/σ²", f"1/{sd0}² + 1/{sd}²", total),
        *worked("σ₁", f"1/√{total}", significant(step.model.belief.sd)),
    )
    return LessonPage(_("Precisions add"), lines)


def _mean(lesson: UpdateLesson, weight: float, score: float, mean: float) -> tuple[str, str]:
    """A weighted average of a score and the first prior, and its value."""
    prior = _points(lesson, lesson.steps[0].prior.mean)
    return f"{decimal(weight)}×{_points(lesson, score)} + {decimal(1 - weight)}×{prior}", _points(
        lesson, mean
    )


def _weight(_: Words, lesson: UpdateLesson) -> LessonPage:
    (sd0, sd), step = _spreads(lesson), lesson.steps[0]
    lines = (
        _("Now compare the μ terms. Each side pulls on the new centre as hard as it is precise:"),
        *worked("μ₁/σ₁²", "μ₀/σ₀² + x/σ²"),
        GAP,
        _("So the score's **weight w** is its share of the total precision."),
        *worked("w", "(1/σ²) / (1/σ₀² + 1/σ²)"),
        _("Multiply top and bottom by σ₀²·σ²:"),
        *worked("w", "σ₀² / (σ₀² + σ²)", f"{sd0}² / ({sd0}² + {sd}²)", decimal(step.weight)),
        GAP,
        _("The prior has the rest, 1−w."),
        *worked("μ₁", "w·x + (1−w)·μ₀", *_mean(lesson, step.weight, step.score, step.model.belief.mean)),
        GAP,
        _("The less sure the prior, the larger σ₀, and the more the score weighs."),
    )
    return LessonPage(_("The weight of one score"), lines)


def _together(_: Words, lesson: UpdateLesson) -> LessonPage:
    (sd0, sd), model = _spreads(lesson), lesson.steps[-1].model
    count, average = model.count, model.total / model.count
    weight, total = data_weight(model.prior, model.sd, count), significant(model.belief.sd**-2)
    lines = (
        _(
            "Each posterior is the next prior, so every score adds another 1/σ². There are **n** = {count} "
            "scores, with average **m** = {average}. In any order, they lead to a centre **μₙ** and a "
            "standard deviation **σₙ**.",
            count=count,
            average=_points(lesson, average),
        ),
        *worked("1/σₙ²", "1/σ₀² + n/σ²", f"1/{sd0}² + {count}/{sd}²", total),
        *worked("σₙ", f"1/√{total}", significant(model.belief.sd)),
        GAP,
        _("**W** is the scores' share of that precision."),
        *worked("W", f"({count}/{sd}²) / {total}", decimal(weight)),
        *worked("μₙ", "W·m + (1−W)·μ₀", *_mean(lesson, weight, average, model.belief.mean)),
    )
    return LessonPage(_("All the scores together"), lines)


def _percentile(_: Words, lesson: UpdateLesson) -> LessonPage:
    last, (mu, sigma), sd = lesson.steps[-1], _final(lesson), _spreads(lesson)[1]
    mean, z = _points(lesson, last.model.belief.mean), (lesson.score - last.model.belief.mean) / lesson.sd
    lines = (
        _(
            "Now picture the class as a bell curve with mean {mean}. Where does the score **s** = {score} "
            "lie?",
            mean=f"{mu} = {mean}",
            score=lesson.score,
        ),
        GAP,
        _("**z** counts how many standard deviations it is above the mean. Below the mean, z is negative."),
        *worked("z", f"(s − {mu}) / σ", f"({_points(lesson, lesson.score)} − {mean}) / {sd}", number(z, 3)),
        _(
            "Divide by σ, how much students differ, and not by {doubt}, our doubt about the mean.",
            doubt=sigma,
        ),
        GAP,
        _("**Φ(z)** (phi) is the share of a bell curve below z. Look it up in a normal table."),
        *worked(f"Φ({number(z, 3)})", number(ndtr(z))),
        bold(
            _(
                "So {score} is {standing}, at percentile {percentile}.",
                percentile=percent(100 - lesson.top_percent(last)),
                score=lesson.score,
                standing=standing(_, lesson, last),
            )
        ),
    )
    return LessonPage(_("From the mean to a percentile"), lines)


def _boundaries(_: Words, lesson: UpdateLesson) -> Iterator[tuple[str, float] | None]:
    """Each grade's name and lower boundary, with None for those that a long scale has no room for."""
    scale = lesson.spec.scale
    bounds = scale.bounds if scale.is_absolute else [round(share, 2) for share in scale.shares]
    for at in ends(bounds, 6, 1):
        yield None if at is None else (capital_grade_name(_, scale.labels[at]), bounds[at])


def _cuts(_: Words, lesson: UpdateLesson) -> LessonPage:
    held, (mu, sigma) = lesson.steps[-1].model.belief, _final(lesson)

    def row(name: str, top: float) -> str:
        z = -float(ndtri(top / 100))
        total = (
            f"{_points(lesson, held.mean)}{'−' if z < 0 else '+'}{number(abs(z), 3)}×{_spreads(lesson)[1]}"
        )
        cut = code(f"{total} = {points(lesson, held.mean + z * lesson.sd)}")
        return f"{name} ({number(top)}%) {cut}"

    lines = (
        _(
            "Go backwards. A cut has a set share of the class above it. Find that share's z in the table, "
            "and then:"
        ),
        *worked(_("grade cut"), f"{mu} + z·σ"),
        *(row(*boundary) if boundary else "…" for boundary in _boundaries(_, lesson)),
        GAP,
        _("A cut outside 0 to {maximum} is moved to the nearer end.", maximum=lesson.spec.max_score),
        _(
            "The mean is uncertain, so a cut's 90% range reaches {reach} points either way.",
            reach=f"{number(Z90, 3)}×{sigma} = {significant(Z90 * held.sd, 3)}",
        ),
    )
    return LessonPage(_("From percentiles to cuts"), lines)


def _fixed_cuts(_: Words, lesson: UpdateLesson) -> LessonPage:
    mean = lesson.steps[-1].model.belief.mean

    def row(name: str, cut: float) -> str:
        z = (cut - mean) / lesson.sd
        return f"{name} ({number(cut, 2)}) {code(f'z = {number(z, 2)}')} → {chance(ndtr(-z))}"

    lines = (
        _(
            "On this scale the cuts are fixed, whatever the mean. Put each cut in place of s, and "
            "1 − Φ(z) is the share of the class that reaches it:"
        ),
        *(row(*boundary) if boundary else "…" for boundary in _boundaries(_, lesson)),
    )
    return LessonPage(_("From fixed cuts to shares"), lines)
