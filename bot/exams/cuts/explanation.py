"""How Bayes got to the answer, told with the very numbers behind it."""

from statistics import NormalDist

from bot.core.facts import fact_name
from bot.core.names import capital_grade_name
from bot.core.report import Section
from bot.core.words import Words, code, number, percent, points
from bot.exams.cuts.service import Summary
from engine.results import Belief, Method


def explanation(_: Words, summary: Summary) -> Section:
    """The paragraph under every estimate."""
    if summary.is_exact:
        return Section("", ())
    sentences = [
        _prior(_, summary),
        _scores(_, summary),
        _last_grades(_, summary),
        _facts(_, summary),
        _face_value(_, summary),
    ]
    return Section(_("How Bayes got here"), (" ".join(filter(None, sentences)),))


def maths_sections(_: Words, summary: Summary) -> tuple[Section, ...]:
    """What "Show the maths" shows."""
    if summary.is_exact:
        return (seats_section(_, summary),)
    stages = (_stages_section(_, summary),) if summary.estimate.method is Method.DEFAULT else ()
    return (*stages, _formula_section(_, summary), seats_section(_, summary))


def seats_section(_: Words, summary: Summary) -> Section:
    if summary.evidence.spec.scale.is_absolute:
        return Section(
            _("Seats"), (_("This scale has fixed thresholds, so any number of people can get a grade."),)
        )
    if not summary.seats:
        return Section(_("Seats"), (_("The class size isn't known, so the seats can't be counted."),))
    lines = tuple(
        f"{capital_grade_name(_, grade)}: {summary.class_size} × {number(share)}% = {number(quota, 2)} → "
        + _.plural("{count} seat", "{count} seats", seats)
        for grade, share, quota, seats in summary.seats
    )
    rules = {
        "school": _("Seats round half up. A tie across a boundary goes by its middle rank."),
        "national": _("Seats round up, and every tie goes up."),
        "capped": _("Shares are caps, so seats round down, and a tie that would break a cap goes down."),
    }
    return Section(_("Seats, counted from the top"), (*lines, rules[summary.evidence.spec.scale.rule]))


def _points(summary: Summary, value: float) -> str:
    return points(value, summary.evidence.spec.max_score, finer=1)


def _belief(summary: Summary, belief: Belief) -> str:
    # No-break spaces keep a figure on one line at a phone's width.
    sd = _points(summary, belief.sd)
    return _points(summary, belief.mean) + ("" if sd == "0" else f"\u00a0±\u00a0{sd}")


def _prior(_: Words, summary: Summary) -> str:
    update = summary.estimate.update
    prior = _belief(summary, update.prior)
    if update.past_exams:
        return _.plural(
            "From {count} earlier exam here we expected a class mean of {prior}.",
            "From {count} earlier exams here we expected a class mean of {prior}.",
            update.past_exams,
            prior=prior,
        )
    return _("Before any scores we expected a class mean of {prior}.", prior=prior)


def _scores(_: Words, summary: Summary) -> str:
    estimate, update = summary.estimate, summary.estimate.update
    if estimate.sample_mean is None:
        return _("No scores have joined the estimate yet.")
    average, after = _points(summary, estimate.sample_mean), _belief(summary, update.after_scores)
    said = _.plural(
        "The one score is {average}.",
        "The {count} scores average {average}.",
        estimate.count,
        average=average,
    )
    if estimate.method is Method.TEXTBOOK or summary.evidence.fair_sample:
        return f"{said} " + _("Weighing the two, the estimate is {after}.", after=after)
    if update.head_start > 0.005 * summary.evidence.spec.max_score:
        why = _(
            "High scorers tend to submit more and a few scores may be jokes, so the estimate is {after}.",
            after=after,
        )
    else:
        why = _("Allowing for who submits and for jokes, the estimate is {after}.", after=after)
    return f"{said} {why}"


def _last_grades(_: Words, summary: Summary) -> str:
    recall = summary.evidence.recall
    if not summary.estimate.update.last_grades:
        return ""
    return _(
        "That allows for {count} grades from last term, which put the submitters at about top {top}% then; "
        "a fair sample would be at 50%.",
        count=recall.count,
        top=percent(5 * round(20 * NormalDist().cdf(-recall.total / recall.count))),
    )


def _facts(_: Words, summary: Summary) -> str:
    update = summary.estimate.update
    used = (
        [_.plural("{count} announced fact", "{count} announced facts", update.facts)] if update.facts else []
    )
    used += [_.plural("{count} rank slip", "{count} rank slips", update.slips)] if update.slips else []
    if not used:
        return ""
    posterior = _belief(summary, update.posterior)
    return _("With {used}, it becomes {posterior}.", used=_(" and ").join(used), posterior=posterior)


def _face_value(_: Words, summary: Summary) -> str:
    top = summary.standing.face_value_top if summary.standing else None
    if top is None or summary.evidence.fair_sample or summary.estimate.count < 2:
        return ""
    return _("Taking the scores at face value, this would be top {top}%.", top=percent(top))


def _stages_section(_: Words, summary: Summary) -> Section:
    estimate, update = summary.estimate, summary.estimate.update
    lines = [
        code(_("posterior ∝ prior × likelihood")),
        _("Thousands of possible classes are weighed by how well each explains the scores."),
        _("**Prior** class mean: {prior}", prior=_belief(summary, update.prior)),
    ]
    if estimate.sample_mean is not None:
        lines.append(_("**Scores** at face value: {average}", average=_points(summary, estimate.sample_mean)))
        if not summary.evidence.fair_sample:
            lines.append(
                _("Submitters' lead over the class: about {lead}", lead=_points(summary, update.head_start))
            )
            lines.append(
                _(
                    "Allowed for as jokes: about {share}% of the scores",
                    share=percent(100 * update.fake_share),
                )
            )
        lines.append(_("**After the scores**: {after}", after=_belief(summary, update.after_scores)))
    if facts := summary.evidence.facts:
        lines.append(_("**Facts**: {facts}", facts=", ".join(fact_name(_, fact) for fact in facts)))
    if update.slips:
        lines.append(_("**Rank slips**: {count}", count=update.slips))
    posterior, sd = _belief(summary, update.posterior), _points(summary, estimate.sd)
    lines.append(_("**Posterior** class mean: {posterior}", posterior=posterior))
    lines.append(_("Standard deviation of the class: about {sd}", sd=sd))
    return Section(_("The class mean, step by step"), tuple(lines))


def _formula_section(_: Words, summary: Summary) -> Section:
    working = summary.textbook
    mu0, sd0, sd, mean, mu, sd_n = (
        number(value, 2)
        for value in (
            working.prior.mean,
            working.prior.sd,
            working.sd,
            working.sample_mean,
            working.posterior.mean,
            working.posterior.sd,
        )
    )
    n, weight, rest = working.count, number(working.weight, 3), number(1 - working.weight, 3)
    lines = [_("Prior μ₀ = {mu0} ± σ₀ = {sd0}. Spread of scores σ = {sd}.", mu0=mu0, sd0=sd0, sd=sd)]
    if n:
        lines += [
            _("Scores: n = {n}, average m = {mean}. Their weight is w.", n=n, mean=mean),
            code("w = nσ₀² / (nσ₀² + σ²)"),
            code(f"  = {n}×{sd0}² / ({n}×{sd0}² + {sd}²)"),
            code(f"  = {weight}"),
            code("μ = w×m + (1−w)×μ₀"),
            code(f"  = {weight}×{mean} + {rest}×{mu0}"),
            code(f"  = {mu} ± {sd_n}"),
        ]
    if summary.estimate.method is Method.DEFAULT:
        lines.append(
            _("This formula takes a bell curve and a fair sample for granted. The answer above doesn't.")
        )
    elif summary.estimate.update.facts:
        lines.append(_("Of the facts, the textbook model uses only the mean and the standard deviation."))
    return Section(_("The textbook formula"), tuple(lines))
