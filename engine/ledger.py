"""The way from the prior to the estimate of the class mean, in moves that add up and can be redone on paper.

With w = nσ₀² / (nσ₀² + σ²), a normal model whose submitters lead the class by h, and whose jokes raise their
average m by j, has the posterior mean μ₀ + w(m − μ₀) − wh − wj. The real model is close to that, and
`SHAPE` is the difference. Each later move is what the posterior does when that evidence is added.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from math import hypot
from typing import NamedTuple

from engine.evidence import Evidence, Observation, Recall
from engine.inference import infer
from engine.results import Belief, Estimate, Method
from engine.textbook import data_weight

UNROUNDED = 9  # decimals


class Cause(StrEnum):
    SCORES = "scores"
    VOLUNTEERS = "volunteers"
    JOKES = "jokes"
    SHAPE = "shape"  # the class is finite and no bell curve; also what rounding leaves over
    LAST_GRADES = "last_grades"
    FACTS = "facts"
    SLIPS = "slips"


class Move(NamedTuple):
    cause: Cause
    change: float


class Own(NamedTuple):
    """The arguments with which the reader's own reading was included."""

    reading: Observation
    instead_of: Observation | None = None


@dataclass(frozen=True)
class Terms:
    """What the formula is filled in with."""

    prior: Belief
    sd: float
    count: int
    average: float
    weight: float
    head_start: float
    joke_shift: float

    @classmethod
    def of(cls, evidence: Evidence, estimate: Estimate, decimals: int = UNROUNDED) -> "Terms":
        update, least = estimate.update, 10.0**-decimals
        prior = Belief(round(update.prior.mean, decimals), max(round(update.prior.sd, decimals), least))
        sd = max(round(hypot(estimate.sd, evidence.poll.blur * bool(evidence.poll.scores)), decimals), least)
        weight = round(data_weight(prior, sd, estimate.count), max(decimals, 2))
        rest = (
            round(one or 0.0, decimals)
            for one in (estimate.sample_mean, update.head_start, update.joke_shift)
        )
        average, head_start, joke_shift = rest
        return cls(prior, sd, estimate.count, average, weight, head_start, joke_shift)


@dataclass(frozen=True)
class Ledger:
    terms: Terms  # of the scores alone
    steps: tuple[Move, ...]
    after_scores: Belief  # before any facts and slips


def ledger(evidence: Evidence, final: Estimate, own: Own | None = None, decimals: int = UNROUNDED) -> Ledger:
    """`final` is the estimate from `evidence` and `own`. Every figure is rounded before it is used."""
    if final.method is Method.EXACT:
        return Ledger(Terms.of(evidence, final, decimals), (), final.update.posterior)
    used, no_slips = final.update, replace(evidence, poll=replace(evidence.poll, slips=()))
    own_score = own and own._replace(reading=Observation(own.reading.score))
    stages = {
        Cause.SHAPE: (final.count, replace(no_slips, facts=(), recall=Recall()), own_score),
        Cause.LAST_GRADES: (used.last_grades, replace(no_slips, facts=()), own_score),
        Cause.FACTS: (used.facts, no_slips, own_score),
        Cause.SLIPS: (used.slips, evidence, own),
    }
    causes = [cause for cause, (count, *_) in stages.items() if count]
    estimates = {cause: final if cause is causes[-1] else _estimate(*stages[cause][1:]) for cause in causes}

    terms, steps = Terms.of(evidence, estimates.get(Cause.SHAPE, final), decimals), []
    if terms.count:
        gaps = {Cause.SCORES: terms.average - terms.prior.mean}
        if used.fake_share:  # only a model that allows for volunteers and jokes expects any
            gaps |= {Cause.VOLUNTEERS: -terms.head_start, Cause.JOKES: -terms.joke_shift}
        steps = [Move(cause, round(terms.weight * gap, decimals) + 0.0) for cause, gap in gaps.items()]
    for cause, estimate in estimates.items():
        so_far = terms.prior.mean + sum(step.change for step in steps)
        change = round(round(estimate.update.posterior.mean, decimals) - so_far, decimals) + 0.0
        if cause is not Cause.SHAPE or abs(change) > 1e-6:
            steps.append(Move(cause, change))
    polled = estimates.get(Cause.LAST_GRADES) or estimates.get(Cause.SHAPE)
    return Ledger(terms, tuple(steps), polled.update.posterior if polled else used.prior)


def _estimate(evidence: Evidence, own: Own | None) -> Estimate:
    posterior = infer(evidence)
    return (posterior.including(*own) if own else posterior).estimate
