"""Negative marking. The default model and the fact check count from zero, so they get the exam moved up."""

from dataclasses import astuple, dataclass, replace
from functools import cached_property

from engine.evidence import Evidence, ExamSpec, Fact, FactKind, Observation, Slip
from engine.results import Cut, Estimate, Floats, Posterior, Range, Standing


def spec_from_zero(spec: ExamSpec) -> ExamSpec:
    scale, up = spec.scale, -spec.min_score
    if scale.is_absolute:
        scale = replace(scale, bounds=tuple(bound + up for bound in scale.bounds))
    return replace(spec, max_score=spec.max_score + up, min_score=0.0, scale=scale)


def fact_from_zero(fact: Fact, spec: ExamSpec) -> Fact:
    return fact if fact.kind is FactKind.SD else replace(fact, value=round(fact.value - spec.min_score, 6))


def from_zero(evidence: Evidence) -> Evidence:
    spec, poll, mean = evidence.spec, evidence.poll, evidence.expectation.mean
    if not (up := -spec.min_score):
        return evidence
    slips = tuple(Slip(score + up, top, rank_sd) for score, top, rank_sd in poll.slips)
    return replace(
        evidence,
        spec=spec_from_zero(spec),
        poll=replace(poll, scores=tuple(score + up for score in poll.scores), slips=slips),
        facts=tuple(fact_from_zero(fact, spec) for fact in evidence.facts),
        expectation=replace(evidence.expectation, mean=None if mean is None else mean + up),
    )


@dataclass(frozen=True)
class MovedDown:
    """The posterior of `from_zero`'s exam, in the points of the real one."""

    posterior: Posterior
    up: float

    @cached_property
    def estimate(self) -> Estimate:
        found, update = self.posterior.estimate, self.posterior.estimate.update
        prior, posterior = (replace(one, mean=one.mean - self.up) for one in (update.prior, update.posterior))
        return replace(
            found,
            sample_mean=None if found.sample_mean is None else round(found.sample_mean - self.up, 9),
            mean=self._down(found.mean),
            cuts=tuple(Cut(cut.grade, cut.score and self._down(cut.score)) for cut in found.cuts),
            curve=replace(found.curve, scores=found.curve.scores - self.up),
            update=replace(update, prior=prior, posterior=posterior),
        )

    def standing(self, score: float) -> Standing:
        return replace(self.posterior.standing(score + self.up), score=score)

    def including(self, own: Observation, instead_of: Observation | None = None) -> "MovedDown":
        copy = instead_of and instead_of._replace(score=instead_of.score + self.up)
        return replace(
            self, posterior=self.posterior.including(own._replace(score=own.score + self.up), copy)
        )

    def quantiles(self, levels: Floats) -> Floats:
        return self.posterior.quantiles(levels) - self.up

    def _down(self, figure: Range) -> Range:
        return Range(*(round(value - self.up, 6) for value in astuple(figure)))
