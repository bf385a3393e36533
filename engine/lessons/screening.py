"""A test for an illness: what its results say about the person tested."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from engine.errors import UserError

CROWDS: tuple[int, ...] = tuple(10**power for power in range(3, 10))
SAFE_TO_ROUND = 20  # people
FAINTEST = 1e-200  # a chance that can still be multiplied by a rate without vanishing


class Step(NamedTuple):
    """posterior = prior × likelihood / evidence, for one result."""

    positive: bool
    prior: float
    likelihood: float  # the chance of this result for someone ill
    if_healthy: float  # and for someone healthy
    evidence: float
    posterior: float


class Matrix(NamedTuple):
    true_positive: float
    false_positive: float
    false_negative: float
    true_negative: float

    @property
    def positive(self) -> float:
        return self.true_positive + self.false_positive

    @property
    def negative(self) -> float:
        return self.true_negative + self.false_negative

    @property
    def precision(self) -> float | None:
        return _share_right(self.true_positive, self.false_positive)

    @property
    def negative_predictive_value(self) -> float | None:
        return _share_right(self.true_negative, self.false_negative)


def _share_right(right: float, wrong: float) -> float | None:
    """1 only if none is wrong, however few they are."""
    if not wrong:
        return 1.0 if right else None
    return min(right / (right + wrong), float(np.nextafter(1, 0)))


@dataclass(frozen=True)
class Screening:
    prevalence: float
    sensitivity: float
    false_positive: float

    @property
    def shares(self) -> Matrix:
        ill, healthy = self.prevalence, 1 - self.prevalence
        caught, alarmed = ill * self.sensitivity, healthy * self.false_positive
        return Matrix(caught, alarmed, ill - caught, healthy - alarmed)

    @property
    def crowd(self) -> int:
        """The fewest people among whom rounding to whole ones distorts no cell."""

        def is_safe(people: float) -> bool:
            return people >= SAFE_TO_ROUND or abs(people - round(people)) <= 1e-6 * people

        fitting = (crowd for crowd in CROWDS if all(is_safe(crowd * share) for share in self.shares))
        return next(fitting, CROWDS[-1])

    def among(self, crowd: int) -> Matrix:
        """Whole people, who add up to the crowd."""
        ill = round(crowd * self.prevalence)
        caught, alarmed = round(ill * self.sensitivity), round((crowd - ill) * self.false_positive)
        return Matrix(caught, alarmed, ill - caught, crowd - ill - alarmed)

    def given(self, belief: float) -> "Screening":
        """The same test, for people whose earlier results have led to this belief."""
        return replace(self, prevalence=belief and max(belief, FAINTEST))

    def steps(self, results: Sequence[bool]) -> tuple[Step, ...]:
        """Each posterior is the next prior, which takes retests to be independent.

        In log odds Bayes' rule is a sum, so a long run can't round a belief to a certainty that it
        would never recover from.
        """
        if_ill = np.where(results, self.sensitivity, 1 - self.sensitivity)
        if_healthy = np.where(results, self.false_positive, 1 - self.false_positive)
        with np.errstate(divide="ignore", invalid="ignore"):
            log_odds = np.cumsum(np.append(logit(self.prevalence), np.log(if_ill / if_healthy)))
        if np.isnan(log_odds).any():
            raise UserError(
                "Result {number} is impossible: these rates and any earlier results give it no chance at "
                "all, so Bayes' rule would divide by zero. Move a rate away from 0 or 100%, or change the "
                "result.",
                number=int(np.isnan(log_odds).argmax()),
            )
        # Only a certainty is shown as 0 or 1.
        doubtful = np.clip(expit(log_odds), np.nextafter(0, 1), np.nextafter(1, 0))
        ill = np.where(np.isinf(log_odds), expit(log_odds), doubtful)
        summed = ill[:-1] * if_ill + expit(-log_odds[:-1]) * if_healthy
        evidence = np.where(if_ill == if_healthy, if_ill, summed)  # or a certain result could round off 1
        columns = (ill[:-1], if_ill, if_healthy, np.maximum(evidence, np.nextafter(0, 1)), ill[1:])
        return tuple(map(Step, results, *(column.tolist() for column in columns)))
