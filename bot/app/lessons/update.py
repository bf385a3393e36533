"""/bayes update"""

import re
from dataclasses import dataclass

from bot.app.lessons.inputs import BadLesson
from bot.app.papers import check_expectation, make_paper
from bot.app.typed import parse_number, parse_score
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
    paper = make_paper(scale or "9-grade", parse_number(max_score) if max_score else None)
    given = ((prior_mean, EXAMPLE_MEAN), (prior_sd, EXAMPLE_MEAN_SD), (known_sd, EXAMPLE_SD))
    expectation = Expectation(*(parse_number(text) if text else of * paper.max_score for text, of in given))
    check_expectation(expectation, paper)

    model, steps = Textbook.fit(Evidence(paper, expectation=expectation)), []
    for number, text in enumerate(_split(scores or EXAMPLE_SCORES), 1):
        new, prior = parse_score(text, paper.max_score), model.belief
        model = model.including(Reading(new))
        steps.append(Step(number, new, prior, data_weight(prior, model.sd), model))
    followed = parse_score(score, paper.max_score) if score else steps[0].score
    return UpdateLesson(paper, model.sd, tuple(steps), followed)


def _split(text: str) -> list[str]:
    words = re.findall(r"[^\s,，;]+", text)
    if len(words) > MOST_SCORES:
        raise Refusal(BadLesson.TOO_MANY_SCORES, most=MOST_SCORES)
    for word in re.split(r"[\s;]+", text):
        if re.fullmatch(r"\d+[,，]\d[^,，]*[,，]?", word):
            raise Refusal(BadLesson.ONE_SCORE_OR_TWO, text=word)
    return words or [text]
