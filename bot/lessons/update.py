"""/bayes update. The chart has the prior, likelihood and posterior for each of the last few scores."""

import re
from dataclasses import asdict, dataclass

import numpy as np

from bot.core.grading import check_expectation, check_units, make_spec, scale_max
from bot.core.names import capital_grade_name
from bot.core.report import Chart, Report, Section
from bot.core.sheet import BLUE, GREY, LEFT, ORANGE, PALE, RIGHT, Sheet, across, sheet
from bot.core.typed import (
    TypedScore,
    implied_maximum,
    parse_number,
    parse_one_score,
    parse_score,
    parse_scores,
    score_within,
)
from bot.core.words import Words, number, percent, points_in_range
from bot.lessons.views import brief, ends, explain_button, post_button, worked
from engine.errors import UserError
from engine.evidence import Evidence, ExamSpec, Expectation, Observation
from engine.results import Belief
from engine.textbook import Textbook, data_weight, normal_density

MOST_SCORES = 500
# The worked example, as shares of the maximum.
EXAMPLE_SCORES, EXAMPLE_MEAN, EXAMPLE_MEAN_SD, EXAMPLE_SD = "82% 64% 91%", 0.7, 0.1, 0.15
MOST_PANELS, PANEL, TALLEST = 3, 226, 150


@dataclass(frozen=True)
class ScoreUpdate:
    """What one score did to the belief."""

    number: int
    score: float
    prior: Belief
    weight: float  # the score's; the prior has the rest
    model: Textbook  # with this score and those before it


@dataclass(frozen=True)
class UpdateLesson:
    spec: ExamSpec
    sd: float
    steps: tuple[ScoreUpdate, ...]
    score: float  # whose percentile is followed

    def top_percent(self, step: ScoreUpdate) -> float:
        return step.model.standing(self.score).top_percent.estimate


def lesson(
    scores: str = "",
    score: str = "",
    prior_mean: str = "",
    prior_sd: str = "",
    known_sd: str = "",
    max_score: str = "",
    scale: str = "",
) -> UpdateLesson:
    typed, scale = _scores(scores or EXAMPLE_SCORES), scale or "9-grade"
    if max_score or scale_max(scale):
        maximum = parse_number(max_score) if max_score else None
    else:
        priors = [TypedScore(parse_number(text)) for text in (prior_mean, prior_sd, known_sd) if text]
        maximum = implied_maximum([*typed, *priors, *([parse_one_score(score)] if score else [])])
    spec = make_spec(scale, maximum)
    check_units(scale, spec.max_score)
    given = ((prior_mean, EXAMPLE_MEAN), (prior_sd, EXAMPLE_MEAN_SD), (known_sd, EXAMPLE_SD))
    expectation = Expectation(*(parse_number(text) if text else of * spec.max_score for text, of in given))
    check_expectation(expectation, spec)

    model, steps = Textbook.fit(Evidence(spec, expectation=expectation)), []
    for count, one in enumerate(typed, 1):
        new, prior = score_within(one, spec.max_score), model.belief
        model = model.including(Observation(new))
        steps.append(ScoreUpdate(count, new, prior, data_weight(prior, model.sd), model))
    followed = parse_score(score, spec.max_score) if score else steps[0].score
    return UpdateLesson(spec, model.sd, tuple(steps), followed)


def _scores(text: str) -> list[TypedScore]:
    if len(re.findall(r"[^\s,，;]+", text)) > MOST_SCORES:
        raise UserError("The lesson takes up to {most:,} scores.", most=MOST_SCORES)
    return parse_scores([word for word in re.split(r"[\s;]+", text) if word.strip(",，")] or [text])


def figures(lesson: UpdateLesson) -> dict[str, object]:
    steps = [
        {
            "score": step.score,
            "weight": step.weight,
            "prior": asdict(step.prior),
            "posterior": asdict(step.model.belief),
            "top_percent": lesson.top_percent(step),
            "cuts": {cut.grade: cut.score and cut.score.estimate for cut in step.model.estimate.cuts},
        }
        for step in lesson.steps
    ]
    return {"score": lesson.score, "steps": steps}


def report(_: Words, lesson: UpdateLesson) -> Report:
    first, last = lesson.steps[0], lesson.steps[-1]
    lines = (
        _(
            "Before any scores, we guess a class mean of {prior}: the **prior**. Each score points to the "
            "means near it: the **likelihood**. The **posterior** settles between the two, nearer the surer "
            "one, and becomes the next prior.",
            prior=belief(lesson, first.prior),
        ),
        _.plural(
            "**After {count} score the mean is {posterior}, and {score} is {standing}.**",
            "**After {count} scores the mean is {posterior}, and {score} is {standing}.**",
            len(lesson.steps),
            posterior=belief(lesson, last.model.belief),
            score=lesson.score,
            standing=standing(_, lesson, last),
        ),
    )
    return Report(
        _("Learning the class mean, score by score"),
        lines,
        sections=(_steps(_, lesson), _formula(_, lesson, last), _cuts(_, lesson)),
        footer=_("The textbook model takes a bell curve and a fair sample for granted. Nothing is saved."),
        buttons=(explain_button(_), post_button(_)),
    )


def standing(_: Words, lesson: UpdateLesson, step: ScoreUpdate) -> str:
    top = lesson.top_percent(step)
    if top <= 50:
        return _("top {upper}%", upper=percent(top))
    return _("ahead of {lower}%", lower=percent(100 - top))


def points(lesson: UpdateLesson, value: float, more: int = 0) -> str:
    return number(value, (1 if lesson.spec.max_score > 20 else 2) + more)


def belief(lesson: UpdateLesson, held: Belief) -> str:
    return f"{points(lesson, held.mean)}\u00a0±\u00a0{points(lesson, held.sd)}"


def _steps(_: Words, lesson: UpdateLesson) -> Section:
    lines = ("…" if at is None else _step(_, lesson, lesson.steps[at]) for at in ends(lesson.steps, 3, 3))
    return Section(_("Score by score"), (*lines, _("The surer the prior, the less a new score weighs.")))


def _step(_: Words, lesson: UpdateLesson, step: ScoreUpdate) -> str:
    return _(
        "**{new}** weighs {weight} → mean {mean} · {score} is {standing}",
        new=step.score,
        weight=brief(step.weight),
        mean=points(lesson, step.model.belief.mean),
        score=lesson.score,
        standing=standing(_, lesson, step),
    )


def _formula(_: Words, lesson: UpdateLesson, step: ScoreUpdate) -> Section:
    terms = (step.prior.mean, step.prior.sd, lesson.sd, step.model.belief.mean, step.model.belief.sd)
    mu0, sd0, sd, mu1, sd1 = (points(lesson, term, 1) for term in terms)
    weight, rest = number(step.weight), number(1 - step.weight)
    lines = (
        _("Prior μ₀ = {mu0} ± σ₀ = {sd0}. Spread of scores σ = {sd}.", mu0=mu0, sd0=sd0, sd=sd),
        _("The score x weighs w, and the prior 1−w."),
        *worked("w", "σ₀² / (σ₀² + σ²)", f"{sd0}² / ({sd0}² + {sd}²)", weight),
        *worked("μ₁", "w·x + (1−w)·μ₀", f"{weight}×{number(step.score)} + {rest}×{mu0}", mu1),
        *worked("σ₁", "σ₀·√(1−w)", sd1),
    )
    return Section(_("The formula, for the last score"), lines)


def _cuts(_: Words, lesson: UpdateLesson) -> Section:
    lines = tuple(
        f"{capital_grade_name(_, cut.grade)}: {points_in_range(cut.score, lesson.spec.max_score)}"
        for cut in lesson.steps[-1].model.estimate.cuts
        if cut.score
    )
    return Section(
        _("Grade cuts") if lesson.spec.scale.is_absolute else _("Estimated cuts (90% range)"), lines
    )


def chart(_: Words, lesson: UpdateLesson) -> Chart:
    steps = lesson.steps[-MOST_PANELS:]
    bottom, span = 56 + PANEL * len(steps), _span(lesson, steps)
    with sheet(bottom + 90) as drawn:
        keys = ((_("Prior"), GREY), (_("Likelihood"), ORANGE), (_("Posterior"), BLUE))
        for x, (name, colour) in zip((130, 340, 600), keys, strict=True):
            drawn.key(x, 32, name, colour)
        for place, step in enumerate(steps):
            _panel(_, drawn, lesson, step, span, 56 + PANEL * (place + 1))
        drawn.axis(bottom, span, "{:,g}")
        drawn.text(450, bottom + 64, _("What the class mean might be"), GREY, 26, "center")
        return drawn.finished(_("Prior, likelihood and posterior curves, score by score"))


def _span(lesson: UpdateLesson, steps: tuple[ScoreUpdate, ...]) -> tuple[float, float]:
    centres = [centre for step in steps for centre in (step.score, step.prior.mean)]
    reach = 3 * max(lesson.sd, steps[0].prior.sd)
    return max(0, min(centres) - reach), min(lesson.spec.max_score, max(centres) + reach)


def _panel(
    _: Words, drawn: Sheet, lesson: UpdateLesson, step: ScoreUpdate, span: tuple[float, float], floor: int
) -> None:
    posterior = step.model.belief
    narrowest = lesson.steps[-1].model.belief.sd  # one vertical scale, so that sharpening shows
    for curve, colour in ((step.prior, GREY), (Belief(step.score, lesson.sd), ORANGE), (posterior, BLUE)):
        means = np.clip(curve.mean + curve.sd * np.linspace(-4, 4, 121), *span)
        heights = normal_density(means, curve.mean, curve.sd) * narrowest * np.sqrt(2 * np.pi)
        x, y = across(means, span), floor - TALLEST * heights
        drawn.area(x, y, floor, colour, 0.25 if colour == BLUE else 0.1)
        drawn.line(x, y, colour, linestyle="--" if colour == GREY else "-")
    drawn.line((LEFT, RIGHT), (floor, floor), PALE, 2, zorder=0)
    drawn.dots(across([step.score], span), [floor], ORANGE, 20)

    top = floor - PANEL + 42
    drawn.text(
        LEFT, top, _("Score {number}: {score}", number=step.number, score=number(step.score, 2)), size=30
    )
    moved = f"{points(lesson, step.prior.mean)} → {points(lesson, posterior.mean)}"
    drawn.text(RIGHT, top, moved, BLUE, 30, "right")
    drawn.text(350, top, _("weighs"), GREY, 26, "right")
    drawn.box(362, top - 11, 150, 22, PALE)
    drawn.box(362, top - 11, 150 * step.weight, 22, ORANGE)
    drawn.text(522, top, brief(step.weight), ORANGE, 26)
