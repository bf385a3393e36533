"""How Bayes got to the answer: in one sentence, and as a ledger that can be checked on paper."""

from statistics import NormalDist

from bot.core.facts import fact_name
from bot.core.names import capital_grade_name
from bot.core.report import Section
from bot.core.words import Words, bold, code, dotted, listed, number, points
from bot.exams.cuts.lines import TEXTBOOK_FACTS, share_text
from bot.exams.cuts.summary import Summary
from engine.evidence import FactKind, fact_value
from engine.ledger import Cause, Ledger, Move, Terms, ledger
from engine.results import Method
from engine.textbook import Textbook

NORMAL = NormalDist()
MOST_FACTS_NAMED = 6


def bayes_section(_: Words, summary: Summary) -> Section:
    return Section(_("The Bayes update"), () if summary.is_exact else (_sentence(_, summary),))


def _sentence(_: Words, summary: Summary) -> str:
    """What was expected, what came in, and what is believed now."""
    terms = Terms.of(summary.evidence, summary.estimate, summary.mean_decimals)
    now = round(summary.estimate.mean.estimate, summary.mean_decimals)
    figures = {"prior": terms.prior.mean, "average": terms.average, "now": now}
    reason = _told(_, summary) or _reason(_, summary, terms, now)
    if not terms.count and not reason:
        return _("We expect a class mean of {prior}, and no scores have joined yet.", **figures)
    came = _.plural(
        "saw one score of {average}", "saw {count} scores averaging {average}", terms.count, **figures
    )
    came = came if terms.count else _("have seen no scores")
    said = _("We expected a class mean of {prior}, {came}, and now believe **{now}**", came=came, **figures)
    return _("{belief}, {reason}.", belief=said, reason=reason) if reason else f"{said}."


def _told(_: Words, summary: Summary) -> str:
    """Facts and slips outweigh every other reason, whichever way they pull."""
    update = summary.estimate.update
    if fact_value(summary.evidence.facts, FactKind.MEAN) is not None and not update.conflict:
        return _("as announced")
    if update.facts:
        return _("given the announced figures")
    return _("given the report-card ranks") if update.slips else ""


def _reason(_: Words, summary: Summary, terms: Terms, now: float) -> str:
    """The strongest pull that goes the way that the estimate went from the scores' average."""
    is_down, by_grades = now < terms.average, summary.estimate.update.last_grades
    who = _("as high scorers submit more") if is_down else _("as low scorers seem to submit more")
    pulls = {
        _("as what we expected still counts"): (1 - terms.weight) * (terms.prior.mean - terms.average),
        _("as last term's grades show who submits") if by_grades else who: -terms.weight * terms.head_start,
        _("as a few scores may be jokes"): -terms.weight * terms.joke_shift,
    }
    along = {reason: pull * (now - terms.average) for reason, pull in pulls.items()}
    strongest = max(along, key=along.__getitem__)
    return strongest if terms.count and along[strongest] > 0 else ""


def how_bayes_got_here(_: Words, summary: Summary) -> tuple[Section, ...]:
    """It fits the model again for each kind of evidence, so it is worked out only when asked for."""
    if summary.is_exact:
        return ()
    account = ledger(summary.evidence, summary.estimate, summary.own, summary.mean_decimals)
    return _ledger_section(_, summary, account), _to_the_answer(_, summary), _comparison(_, summary)


def _ledger_section(_: Words, summary: Summary, account: Ledger) -> Section:
    prior, posterior, decimals = account.terms.prior, summary.estimate.update.posterior, summary.mean_decimals
    lines = [
        _("**{mean}** is the prior, {source}.", mean=prior.mean, source=_prior_source(_, summary)),
        _("It may be off by σ₀ = {sd}: by less than that two times in three.", sd=prior.sd),
    ]
    for step in account.steps:
        first, *working = _step_lines(_, summary, account.terms, step)
        lines += [f"{bold(_signed(step.change))} {first}", *working]
    now, sd = number(posterior.mean, decimals), number(posterior.sd, decimals)
    lines.append(_("**= {mean}** is the posterior.", mean=now))
    lines.append(_("It may be off by {sd}, in the same sense.", sd=sd) if sd != "0" else "")
    return Section(_("The class mean"), tuple(lines))


def _prior_source(_: Words, summary: Summary) -> str:
    if summary.evidence.expectation.mean is not None:
        return _("from the expected mean that was set")
    if count := summary.estimate.update.past_exams:
        return _.plural("from {count} earlier exam here", "from {count} earlier exams here", count)
    if summary.estimate.method is Method.TEXTBOOK:
        return _("for a middling exam")
    return _("from hundreds of real exams")


def _step_lines(_: Words, summary: Summary, terms: Terms, step: Move) -> tuple[str, ...]:
    """What made the move, and then its working."""
    update, recall, n = summary.estimate.update, summary.evidence.recall, terms.count
    w, prior, sd0, sd = map(number, (terms.weight, terms.prior.mean, terms.prior.sd, terms.sd))
    match step.cause:
        case Cause.SCORES:
            return (
                _(
                    "by the scores. There are n = {n}, averaging {average}, and one score strays by "
                    "σ = {sd}. Their weight is w:",
                    n=n,
                    average=terms.average,
                    sd=sd,
                ),
                code("w = nσ₀² / (nσ₀² + σ²)"),
                code(f"  = {n}×{sd0}² / ({n}×{sd0}² + {sd}²)"),
                code(f"  = {w}"),
                code(f"{w} × ({number(terms.average)} − {_term(prior)}) ≈ {_signed(step.change)}"),
            )
        case Cause.VOLUNTEERS if terms.head_start:
            said = _(
                "by volunteers, who differ from the class by about {shift}.", shift=_signed(terms.head_start)
            )
            return said, code(f"−{w} × {_term(number(terms.head_start))} ≈ {_signed(step.change)}")
        case Cause.VOLUNTEERS:
            return (_("by volunteers, who seem much like the class."),)
        case Cause.JOKES if terms.joke_shift:
            said = _("by jokes, which move that average by about {shift}.", shift=_signed(terms.joke_shift))
            return said, code(f"−{w} × {_term(number(terms.joke_shift))} ≈ {_signed(step.change)}")
        case Cause.JOKES:
            return (_("by jokes, which hardly move that average."),)
        case Cause.SHAPE:
            is_bell = summary.estimate.method is Method.TEXTBOOK
            return (_("by rounding.") if is_bell else _("by the class's size and shape, and by rounding."),)
        case Cause.LAST_GRADES:
            then = 5 * round(20 * NORMAL.cdf(recall.total / recall.count))
            return (
                _(
                    "by {count} grades from last term. They put the submitters ahead of about {share}% then; "
                    "a fair sample is ahead of 50%.",
                    count=recall.count,
                    share=min(max(then, 5), 95),
                ),
            )
        case Cause.FACTS:
            facts = listed([fact_name(_, fact) for fact in summary.evidence.facts], MOST_FACTS_NAMED)
            only = _(TEXTBOOK_FACTS)
            is_partly_used = update.facts < len(summary.evidence.facts)
            return _("by what was announced: {facts}.", facts=facts), only if is_partly_used else ""
    return (_.plural("by {count} report-card rank.", "by {count} report-card ranks.", update.slips),)


def _to_the_answer(_: Words, summary: Summary) -> Section:
    """By the bell curve, which can be looked up in a table, and then on the class's own curve."""
    estimate, spec, decimals = summary.estimate, summary.evidence.spec, summary.mean_decimals
    mean, sd = round(estimate.mean.estimate, decimals), max(round(estimate.sd, decimals), 10.0**-decimals)
    lines = [
        _("The class's standard deviation is {sd}. z is a distance from the mean, in those units.", sd=sd)
    ]
    if standing := summary.standing:
        z, top = round((standing.score - mean) / sd, 2), standing.top_percent.estimate
        lines += [
            code(f"z = ({number(standing.score)} − {_term(number(mean))}) / {number(sd)} = {number(z)}"),
            _("On a bell curve: {standing}", standing=_standing(_, 100 * NORMAL.cdf(-z))),
            _("In this class: **{standing}**", standing=_standing(_, top)),
        ]
    if not spec.scale.is_absolute:
        lines.append(_("Each cut on a bell curve → in this class:"))
        for cut, share in zip(estimate.cuts, spec.scale.shares, strict=True):
            if cut.score:
                z = round(NORMAL.inv_cdf(1 - share / 100), 2)
                working = f"{number(mean)} {'−' if z < 0 else '+'} {number(abs(z))}×{number(sd)}"
                bell = points(mean + z * sd, spec.max_score)
                shown = summary.printed(cut.score)
                lines.append(
                    f"{capital_grade_name(_, cut.grade)}: {code(f'{working} ≈ {bell}')} → {bold(shown)}"
                )
    if estimate.method is Method.DEFAULT:
        lines.append(_("They differ because a real class is seldom a bell, and nobody can pass full marks."))
    return Section(_("From the mean to the answer"), tuple(lines))


def _comparison(_: Words, summary: Summary) -> Section:
    estimate, standing, lines = summary.estimate, summary.standing, []
    if estimate.method is Method.DEFAULT and estimate.count:
        textbook = Textbook.fit(summary.evidence)
        textbook = textbook.including(*summary.own) if summary.own else textbook
        mean = _("mean {value}", value=number(textbook.belief.mean, summary.mean_decimals))
        top = _standing(_, textbook.standing(standing.score).top_percent.estimate) if standing else ""
        answer = dotted([mean, top])
        lines.append(_("The textbook, which assumes a fair sample on a bell curve: {answer}", answer=answer))
    if standing and standing.face_value_top is not None and estimate.count > 1:
        top = _standing(_, standing.face_value_top)
        lines.append(_("Among the scores at face value: {standing}", standing=top))
    return Section(_("For comparison, and not used above"), tuple(lines))


def _standing(_: Words, top: float) -> str:
    text = share_text(_, top)
    return text[:1].lower() + text[1:]


def _signed(change: float) -> str:
    return f"{'−' if change < 0 else '+' if change else ''}{number(abs(change))}"


def _term(figure: str) -> str:
    return f"({figure})" if figure.startswith("-") else figure
