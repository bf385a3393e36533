"""The engine's front door: evidence in, a posterior out."""

from engine.census import Census
from engine.cohort.posterior import fit
from engine.evidence import Evidence, Model
from engine.negative import MovedDown, from_zero
from engine.results import Posterior
from engine.textbook import Textbook


def infer(evidence: Evidence) -> Posterior:
    """Exact if every score is known, and otherwise by the evidence's model."""
    spec, poll = evidence.spec, evidence.poll
    if spec.size and len(poll.scores) >= spec.size and not poll.blur:
        return Census(spec, poll.scores)
    if evidence.model is Model.TEXTBOOK:
        return Textbook.fit(evidence)
    return MovedDown(fit(from_zero(evidence)), -spec.min_score) if spec.min_score else fit(evidence)
