"""An estimate from the user's own numbers, with no batching or blur."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from functools import partial

from bot.core.errors import option
from bot.core.facts import Figures, read_figures, stated_paper
from bot.core.grading import parse_grade, usual_step
from bot.core.settings import Given, configured
from bot.core.typed import (
    TypedScore,
    coarsest_step,
    parse_one_score,
    parse_scores,
    parse_slip,
    parse_typed,
    points_on,
)
from bot.estimate.files import ScoreFile, maximum_and_file
from bot.exams.cuts.summary import Summary, summary_of
from bot.score_lists.results import ScoreList
from engine.census import Census
from engine.errors import UserError
from engine.evidence import Evidence, ExamSpec, Fact, FactKind, Poll, Recall, Slip
from engine.facts import check_facts
from engine.inference import infer
from engine.national import graded_nationally, nationwide
from engine.scales import Scale

FINEST_STEP = 0.01


@dataclass(frozen=True)
class EstimateOptions:
    """All as typed."""

    scores: tuple[str, ...]
    file: ScoreFile | None
    figures: dict[FactKind, str]
    facts: tuple[str, ...]
    slips: tuple[tuple[str, str], ...]  # further scores, each with its rank
    score: str | None  # looked up in the estimate, and not added to it
    last_grades: str
    settings: Given


@dataclass(frozen=True)
class OwnEstimate:
    """The answer, and what was read from the file if there was one."""

    summary: Summary
    read: ScoreList | None
    figures: tuple[Figures, ...]  # what was read from each text


def estimate(options: EstimateOptions) -> OwnEstimate:
    listed = parse_scores(options.scores)
    asked = [] if options.score is None else [parse_one_score(options.score)]
    with_slips = [(parse_one_score(score), rank) for score, rank in options.slips]
    figures = {kind: parse_typed(text) for kind, text in options.figures.items()}
    typed = [
        *listed,
        *asked,
        *(score for score, _ in with_slips),
        *figures.values(),
        *_values_in(options.facts),
    ]
    stated = list(map(stated_paper, options.facts))
    typed += [TypedScore(0, maximum, is_fraction=True) for maximum, _ in stated if maximum]
    max_score, read = maximum_and_file(options.file, options.settings, typed)
    if (size := options.settings.get("size")) is None:
        size = next(filter(None, (size for _, size in stated)), None)
    settings = configured({**options.settings, "max": max_score, "size": size})
    spec = settings["spec"]

    points = partial(points_on, spec)
    slips = sorted(Slip(points(score), parse_slip(rank, spec.size).top) for score, rank in with_slips)
    scores = sorted([*map(points, listed), *(read.scores if read else ()), *(slip.score for slip in slips)])
    with option("fact"):
        found = tuple(read_figures(text, spec) for text in options.facts)
    national = tuple(dict.fromkeys(cut for one in found for cut in one.national))
    check_facts(nationwide(spec), national)
    facts = (
        *(Fact(kind, points(figure)) for kind, figure in figures.items()),
        *(fact for one in found for fact in one.facts),
    )
    check_facts(spec, facts)
    step = min(max(coarsest_step([*scores, spec.max_score]), FINEST_STEP), usual_step(spec.max_score))
    settings["spec"] = replace(spec, step=step)
    known = {field.name: settings[field.name] for field in fields(Evidence) if field.name in settings}
    evidence = Evidence(
        poll=Poll(tuple(scores), tuple(slips)),
        facts=facts,
        recall=_recall(options.last_grades, spec.scale),
        **known,
    )
    evidence = graded_nationally(evidence, national)
    posterior, score = infer(evidence), points(asked[0]) if asked else None
    rank = None
    if isinstance(posterior, Census) and score is not None and posterior.has(score):
        rank = posterior.rank(score)
    return OwnEstimate(
        replace(summary_of(evidence, posterior, score, rank), is_national=bool(national)), read, found
    )


def _recall(text: str, scale: Scale) -> Recall:
    typed = [word for word in re.split(r"[,;\s]+", text) if word]
    if typed and not scale.has_seats:
        raise UserError("Last term's grades help only on a scale by rank, where each grade's share is known.")
    standing = dict(zip(scale.labels, scale.normal_scores(), strict=True)) if typed else {}
    return Recall(len(typed), sum(standing[parse_grade(word, scale)] for word in typed))


def _values_in(facts: Sequence[str]) -> list[TypedScore]:
    values: list[TypedScore] = []

    def noted(value: TypedScore) -> float:
        values.append(value)
        return value.points

    for text in facts:
        with suppress(UserError):  # a fact is refused once the paper is known, since `50점 3명` depends on it
            read_figures(text, ExamSpec(), noted)
    return values
