"""/bayes update"""

from bot.app.lessons.update import Step, UpdateLesson
from bot.present.lessons.figures import brief, ends
from bot.present.names import capital_grade_name
from bot.present.report import Report, Section
from bot.present.words import Words, code, number, percent, points_in_range
from engine.results import Belief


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
            "**After {count} score the mean is {posterior}, and {score} is top {top}%.**",
            "**After {count} scores the mean is {posterior}, and {score} is top {top}%.**",
            len(lesson.steps),
            posterior=belief(lesson, last.model.belief),
            score=lesson.score,
            top=percent(lesson.top_percent(last)),
        ),
    )
    return Report(
        _("Learning the class mean, score by score"),
        lines,
        sections=(_steps(_, lesson), _formula(_, lesson, last), _cuts(_, lesson)),
        footer=_("The textbook model takes a bell curve and a fair sample for granted. Nothing is saved."),
    )


def points(lesson: UpdateLesson, value: float, more: int = 0) -> str:
    return number(value, (1 if lesson.paper.max_score > 20 else 2) + more)


def belief(lesson: UpdateLesson, held: Belief) -> str:
    return f"{points(lesson, held.mean)}\u00a0±\u00a0{points(lesson, held.sd)}"


def _steps(_: Words, lesson: UpdateLesson) -> Section:
    lines = ("…" if at is None else _step(_, lesson, lesson.steps[at]) for at in ends(lesson.steps, 3, 3))
    return Section(_("Score by score"), (*lines, _("The surer the prior, the less a new score weighs.")))


def _step(_: Words, lesson: UpdateLesson, step: Step) -> str:
    return _(
        "**{new}** weighs {weight} → mean {mean} · {score} is top {top}%",
        new=step.score,
        weight=brief(step.weight),
        mean=points(lesson, step.model.belief.mean),
        score=lesson.score,
        top=percent(lesson.top_percent(step)),
    )


def _formula(_: Words, lesson: UpdateLesson, step: Step) -> Section:
    terms = (step.prior.mean, step.prior.sd, lesson.sd, step.model.belief.mean, step.model.belief.sd)
    mu0, sd0, sd, mu1, sd1 = (points(lesson, term, 1) for term in terms)
    weight, rest = number(step.weight), number(1 - step.weight)
    lines = (
        _("Prior μ₀ = {mu0} ± σ₀ = {sd0}. Spread of scores σ = {sd}.", mu0=mu0, sd0=sd0, sd=sd),
        _("The score x weighs w, and the prior 1−w."),
        code("w  = σ₀² / (σ₀² + σ²)"),
        code(f"   = {sd0}² / ({sd0}² + {sd}²) = {weight}"),
        code("μ₁ = w×x + (1−w)×μ₀"),
        code(f"   = {weight}×{number(step.score)} + {rest}×{mu0}"),
        code(f"   = {mu1}"),
        code(f"σ₁ = σ₀×√(1−w) = {sd1}"),
    )
    return Section(_("The formula, for the last score"), lines)


def _cuts(_: Words, lesson: UpdateLesson) -> Section:
    lines = tuple(
        f"{capital_grade_name(_, cut.grade)}: {points_in_range(cut.score, lesson.paper.max_score)}"
        for cut in lesson.steps[-1].model.estimate.cuts
        if cut.score
    )
    return Section(
        _("Grade cuts") if lesson.paper.scale.is_absolute else _("Estimated cuts (90% range)"), lines
    )
