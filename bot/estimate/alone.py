"""/estimate: one student's score against announced figures or a few classmates' scores. Nothing is stored."""

import re
from dataclasses import dataclass
from functools import partial

from bot.core.context import Context
from bot.core.facts import stated_paper
from bot.core.grading import scale_max
from bot.core.report import Choice, Question, Report, again
from bot.core.typed import parse_one_score, parse_scores, tidy
from bot.core.words import Words, number
from bot.estimate.service import EstimateOptions, OwnEstimate, estimate
from bot.exams import choosing
from bot.exams.running import may_run
from bot.exams.submit.maximum import USUAL_MAXIMA
from engine.errors import UserError
from engine.evidence import FactKind, fact_value
from storage.records import Exam

ROOM_ABOVE = 2  # standard deviations, that an assumed maximum leaves over the mean


@dataclass(frozen=True)
class LoneEstimate:
    result: OwnEstimate
    is_max_assumed: bool


def estimate_alone(score: str, figures: str, max_score: str, size: int | None, scale: str) -> LoneEstimate:
    """With no maximum to go by, it takes the lowest usual one that leaves the figures room."""
    own, scores = parse_one_score(score), _scores_in(figures)
    if scores and own not in parse_scores(scores):
        scores += (score,)

    def out_of(maximum: str | None) -> OwnEstimate:
        settings = {"max": maximum, "size": size, "scale": scale, "extra_credit": None, "min": None}
        facts = () if scores else (figures,)
        return estimate(
            EstimateOptions(
                scores=scores,
                file=None,
                figures={},
                facts=facts,
                slips=(),
                score=score,
                last_grades="",
                settings=settings,
            )
        )

    told = max_score or scale_max(scale) or stated_paper(figures)[0] or own.maximum
    if told or any("/" in one for one in scores):
        return LoneEstimate(out_of(number(told) if isinstance(told, float) else max_score or None), False)
    *smaller, largest = (100.0, *USUAL_MAXIMA)
    for maximum in smaller:
        try:
            result = out_of(number(maximum))
        except UserError as error:
            if error.details.get("mended_by") != "max" and "other" not in error.details:
                raise
        else:
            found, facts = result.summary.estimate, result.summary.evidence.facts
            has_top = fact_value(facts, FactKind.HIGHEST) is not None
            if maximum == 100 or has_top or found.mean.estimate + ROOM_ABOVE * found.sd <= maximum:
                return LoneEstimate(result, True)
    return LoneEstimate(out_of(number(largest)), True)


def exams_to_tell(context: Context) -> list[Exam]:
    """Those that an announcement here may be about, and that this member runs."""
    current = choosing.current(context)
    return [exam for exam in choosing.here(context, current) or current if may_run(context, exam)]


def _scores_in(text: str) -> tuple[str, ...]:
    """Empty unless it is a plain list of them."""
    words = re.sub(r"[;\s]+", " ", tidy(text[:4000])).split()
    label = words[0].rstrip(":") if words and re.fullmatch(r"(?i)(?:scores?|marks?|점수):?", words[0]) else ""
    words = words[bool(label) :]
    if not words or not all(re.fullmatch(r"[0-9][0-9.,/%]*점?,?", word) for word in words):
        return ()
    if len(parse_scores(words)) == 1 and not label:
        raise Question(partial(_mean_or_score, typed=words[0]))
    return tuple(words)


def _mean_or_score(_: Words, typed: str) -> Report:
    buttons = (
        Choice(_("The class mean"), again(figures=f"mean {typed}"), primary=True),
        Choice(_("A classmate's score"), again(figures=f"scores {typed}")),
    )
    return Report(_("What is the {number}?", number=typed), buttons=buttons)
