"""The terminal's use-case: an estimate from the user's own numbers, with no batching or blur."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bot.app.outlook import Outlook, outlook
from bot.app.papers import check_expectation, make_paper, scale_max, usual_step
from bot.app.score_lists import ScoreList, read_scores
from bot.app.typed import parse_number, parse_score, parse_slip
from bot.app.typed_facts import parse_facts
from engine.census import Census
from engine.evidence import Evidence, Expectation, Fact, FactKind, Model, Paper, Poll, Slip
from engine.facts import check_facts
from engine.inference import infer

STEPS = (1.0, 0.5, 0.25, 0.1, 0.01)


@dataclass(frozen=True)
class Question:
    """All as typed."""

    scores: tuple[str, ...]
    file: bytes | None
    figures: dict[FactKind, str]
    facts: tuple[str, ...]
    slips: tuple[tuple[str, str], ...]  # further scores, each with its rank
    column: str | None
    max_score: str | None
    extra_credit: str
    size: int | None
    scale: str
    score: str | None  # looked up in the estimate, and not added to it
    fair_sample: bool
    model: str
    prior_mean: str | None
    prior_sd: str | None
    known_sd: str | None


@dataclass(frozen=True)
class Result:
    outlook: Outlook
    read: ScoreList | None


def estimate(question: Question) -> Result:
    paper, read = _paper_and_file(question)

    def points(text: str) -> float:
        return parse_score(text, paper.max_score, paper.extra_credit)

    slips = sorted(Slip(points(score), parse_slip(rank, paper.size).top) for score, rank in question.slips)
    scores = sorted(
        [
            *map(points, _separated(question.scores)),
            *(read.scores if read else ()),
            *(slip.score for slip in slips),
        ]
    )
    facts = (
        *(Fact(kind, points(text)) for kind, text in question.figures.items()),
        *(fact for text in question.facts for fact in parse_facts(text, paper)),
    )
    expectation = Expectation(*map(_number, (question.prior_mean, question.prior_sd, question.known_sd)))
    check_facts(paper, facts)
    check_expectation(expectation, paper)

    poll, paper = (
        Poll(tuple(scores), tuple(slips)),
        replace(paper, step=_finest_step(scores, paper.max_score)),
    )
    evidence = Evidence(paper, poll, facts, expectation, question.fair_sample, model=Model(question.model))
    posterior, score = infer(evidence), None if question.score is None else points(question.score)
    rank = None
    if isinstance(posterior, Census) and score is not None and posterior.has(score):
        rank = posterior.rank(score)
    return Result(outlook(evidence, posterior, score, rank), read)


def _paper_and_file(question: Question) -> tuple[Paper, ScoreList | None]:
    extra_credit, read = parse_number(question.extra_credit), None
    max_score = scale_max(question.scale) if question.max_score is None else parse_number(question.max_score)
    if question.file is not None:
        if max_score is not None:
            make_paper(question.scale, max_score)  # a bad maximum is refused as such, and not blamed on a row
        read = read_scores(question.file, max_score, extra_credit=extra_credit, column=question.column)
        max_score = max_score or read.stated_max
    return make_paper(question.scale, max_score, question.size, extra_credit=extra_credit), read


def _separated(arguments: Sequence[str]) -> list[str]:
    """`82, 75` and `82,75,90` are lists. One comma between digits is a decimal comma."""
    stripped = (argument.rstrip(",") for argument in arguments)
    return [score for text in stripped for score in (text.split(",") if text.count(",") > 1 else [text])]


def _number(text: str | None) -> float | None:
    return None if text is None else parse_number(text)


def _finest_step(scores: Sequence[float], max_score: float) -> float:
    """The coarsest usual step on which every score lies."""
    values = np.array([*scores, max_score])
    fitting = (step for step in STEPS if np.allclose(values / step, np.round(values / step), rtol=0))
    return min(next(fitting, STEPS[-1]), usual_step(max_score))
