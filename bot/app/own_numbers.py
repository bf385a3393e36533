"""The terminal's use-case: an estimate from the user's own numbers, with no batching or blur."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from bot.app.outlook import Outlook, outlook
from bot.app.papers import check_expectation, check_units, make_paper, scale_max, usual_step
from bot.app.score_lists import ScoreList, read_scores
from bot.app.typed import (
    Typed,
    implied_maximum,
    parse_number,
    parse_own,
    parse_scores,
    parse_slip,
    parse_typed,
    score_within,
)
from bot.app.typed_facts import parse_facts
from engine.census import Census
from engine.evidence import Evidence, Expectation, Fact, FactKind, Model, Paper, Poll, Slip
from engine.facts import check_facts
from engine.inference import infer
from engine.refusal import Refusal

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
    listed, asked = (
        parse_scores(question.scores),
        [] if question.score is None else [parse_own(question.score)],
    )
    with_slips = [(parse_own(score), rank) for score, rank in question.slips]
    figures = {kind: parse_typed(text) for kind, text in question.figures.items()}
    typed = [*listed, *asked, *(score for score, _ in with_slips), *figures.values()]
    paper, read = _paper_and_file(question, [*typed, *_values_in(question.facts)])

    def points(score: Typed) -> float:
        return score_within(score, paper.max_score, paper.extra_credit)

    slips = sorted(Slip(points(score), parse_slip(rank, paper.size).top) for score, rank in with_slips)
    scores = sorted([*map(points, listed), *(read.scores if read else ()), *(slip.score for slip in slips)])
    facts = (
        *(Fact(kind, points(figure)) for kind, figure in figures.items()),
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
    posterior, score = infer(evidence), points(asked[0]) if asked else None
    rank = None
    if isinstance(posterior, Census) and score is not None and posterior.has(score):
        rank = posterior.rank(score)
    return Result(outlook(evidence, posterior, score, rank), read)


def _paper_and_file(question: Question, typed: list[Typed]) -> tuple[Paper, ScoreList | None]:
    """The maximum is the given one, else the scale's, the file's, or that of the fractions typed."""
    extra_credit, read = parse_number(question.extra_credit), None
    max_score = scale_max(question.scale) if question.max_score is None else parse_number(question.max_score)
    if question.file is not None:
        if max_score is not None:
            make_paper(question.scale, max_score)  # a bad maximum is refused as such, and not blamed on a row
        read_on = partial(read_scores, question.file, extra_credit=extra_credit, column=question.column)
        read = read_on(max_score)
        max_score = max_score or read.stated_max
        if not max_score and (max_score := implied_maximum([*typed, Typed(max(read.scores))], extra_credit)):
            read = read_on(max_score)
    elif max_score is None:
        max_score = implied_maximum(typed, extra_credit)
    paper = make_paper(question.scale, max_score, question.size, extra_credit=extra_credit)
    check_units(question.scale, paper.max_score)
    return paper, read


def _values_in(facts: Sequence[str]) -> list[Typed]:
    values: list[Typed] = []

    def noted(value: Typed) -> float:
        values.append(value)
        return value.points

    for text in facts:
        with suppress(Refusal):  # a fact is refused once the paper is known, since `50점 3명` depends on it
            parse_facts(text, Paper(), noted)
    return values


def _number(text: str | None) -> float | None:
    return None if text is None else parse_number(text)


def _finest_step(scores: Sequence[float], max_score: float) -> float:
    """The coarsest usual step on which every score lies."""
    values = np.array([*scores, max_score])
    fitting = (step for step in STEPS if np.allclose(values / step, np.round(values / step), rtol=0))
    return min(next(fitting, STEPS[-1]), usual_step(max_score))
