"""The engine's front door: evidence in, a posterior out."""

from engine.census import Census
from engine.cohort.fit import fit
from engine.evidence import Evidence, Model
from engine.results import Posterior
from engine.textbook import Textbook


def infer(evidence: Evidence) -> Posterior:
    paper, poll = evidence.paper, evidence.poll
    if paper.size and len(poll.scores) >= paper.size and not poll.blur:
        return Census(paper, poll.scores)
    return Textbook.fit(evidence) if evidence.model is Model.TEXTBOOK else fit(evidence)
