"""/bayes update"""

import re
from dataclasses import dataclass

from bot.app.lessons.inputs import BadLesson
from bot.app.papers import check_expectation, check_units, make_paper, scale_max
from bot.app.typed import (
    Typed,
    implied_maximum,
    parse_number,
    parse_own,
    parse_score,
    parse_scores,
    score_within,
)
from engine.evidence import Evidence, Expectation, Paper, Reading
from engine.refusal import Refusal
from engine.results import Belief
from engine.textbook import Textbook, data_weight

MOST_SCORES = 500
# The worked example, as shares of the maximum.
EXAMPLE_SCORES, EXAMPLE_MEAN, EXAMPLE_MEAN_SD, EXAMPLE_SD = "82% 64% 91%", 0.7, 0.1, 0.15


@dataclass(frozen=True)
class Step:
    number: int
    score: float
    prior: Belief
    weight: float  # the score's; the prior has the rest
    model: Textbook  # with this score and those before it


@dataclass(frozen=True)
class UpdateLesson:
    paper: Paper
    sd: float
    steps: tuple[Step, ...]
    score: float  # whose percentile is followed

    def top_percent(self, step: Step) -> float:
        return step.model.standing(self.score).top_percent.estimate


def lesson(
    scores: str = "",
    score: str = "",
    prior_mean: str = "",
    prior_sd: str = "",
    known_sd: str = "",
    max_score: str = "",
    scale: str = "",
) -> UpdateLesson:
    typed, scale = _scores(scores or EXAMPLE_SCORES), scale or "9-grade"
    if max_score or scale_max(scale):
        maximum = parse_number(max_score) if max_score else None
    else:
        figures = [Typed(parse_number(text)) for text in (prior_mean, prior_sd, known_sd) if text]
        maximum = implied_maximum([*typed, *figures, *([parse_own(score)] if score else [])])
    paper = make_paper(scale, maximum)
    check_units(scale, paper.max_score)
    given = ((prior_mean, EXAMPLE_MEAN), (prior_sd, EXAMPLE_MEAN_SD), (known_sd, EXAMPLE_SD))
    expectation = Expectation(*(parse_number(text) if text else of * paper.max_score for text, of in given))
    check_expectation(expectation, paper)

    model, steps = Textbook.fit(Evidence(paper, expectation=expectation)), []
    for number, one in enumerate(typed, 1):
        new, prior = score_within(one, paper.max_score), model.belief
        model = model.including(Reading(new))
        steps.append(Step(number, new, prior, data_weight(prior, model.sd), model))
    followed = parse_score(score, paper.max_score) if score else steps[0].score
    return UpdateLesson(paper, model.sd, tuple(steps), followed)


def _scores(text: str) -> list[Typed]:
    if len(re.findall(r"[^\s,，;]+", text)) > MOST_SCORES:
        raise Refusal(BadLesson.TOO_MANY_SCORES, most=MOST_SCORES)
    return parse_scores([word for word in re.split(r"[\s;]+", text) if word.strip(",，")] or [text])
