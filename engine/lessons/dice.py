"""The same rolls of a die, read by an exact binomial test and by a Beta belief."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betainc, betaincinv, betaln, expit, gammaln, logit

from engine.results import Floats, Range

FAIR = 1 / 6
SIGNIFICANCE = 0.05
TIE = 1e-7  # counts whose chances differ by less than this share are equally likely


@dataclass(frozen=True)
class Beta:
    """A belief about the chance of a one, as if so many ones and others had been seen."""

    ones: float
    others: float

    @property
    def worth(self) -> float:
        return self.ones + self.others

    @property
    def mean(self) -> float:
        return self.ones / self.worth

    @property
    def credible_interval(self) -> Range:
        return Range(self.mean, self.quantile(0.05), self.quantile(0.95))

    def quantile(self, level: float) -> float:
        return float(betaincinv(self.ones, self.others, level))

    def between(self, edges: Floats) -> Floats:
        """The probability between each edge and the next."""
        return np.diff(betainc(self.ones, self.others, edges))

    def log_chance(self, rolls: "Rolls") -> float:
        """Of exactly that many ones, averaged over this belief: the beta-binomial."""
        after = self.after(rolls)
        ways = -np.log(rolls.count + 1) - betaln(rolls.ones + 1, rolls.others + 1)
        return float(ways + betaln(after.ones, after.others) - betaln(self.ones, self.others))

    def after(self, rolls: "Rolls") -> "Beta":
        return Beta(self.ones + rolls.ones, self.others + rolls.others)


@dataclass(frozen=True)
class Rolls:
    ones: int
    count: int

    @property
    def others(self) -> int:
        return self.count - self.ones

    @property
    def expected(self) -> float:
        return self.count * FAIR

    @property
    def spread(self) -> float:
        """The standard deviation of a fair die's number of ones."""
        return float(np.sqrt(self.expected * (1 - FAIR)))

    def log_chance_if_fair(self, ones: ArrayLike) -> Floats:
        hits = np.asarray(ones, dtype=np.float64)
        ways = gammaln(self.count + 1) - gammaln(hits + 1) - gammaln(self.count - hits + 1)
        return np.asarray(ways + hits * np.log(FAIR) + (self.count - hits) * np.log(1 - FAIR))

    @cached_property
    def tails(self) -> tuple[int, int]:
        """Counts up to the first, and from the second, are no likelier than the one seen."""

        def lead(ones: int) -> float:
            return float(self.log_chance_if_fair(ones) - self.log_chance_if_fair(self.ones))

        counts, past_peak = range(self.count + 1), int((self.count + 1) * FAIR) + 1
        low = bisect_right(counts, TIE, hi=past_peak, key=lead) - 1
        return low, bisect_left(counts, -TIE, lo=past_peak, key=lambda ones: -lead(ones))

    @property
    def tail_chances(self) -> tuple[float, float]:
        low, high = self.tails
        below = betainc(self.count - low, low + 1, 1 - FAIR) if low >= 0 else 0
        above = betainc(high, self.count - high + 1, FAIR) if high <= self.count else 0
        return float(below), float(above)

    @property
    def p_value(self) -> float:
        """Exact and two-sided."""
        low, high = self.tails
        return 1.0 if high == low + 1 else sum(self.tail_chances)

    @property
    def rejects_fair(self) -> bool:
        return self.p_value < SIGNIFICANCE

    def chance_loaded(self, if_loaded: Beta, before: float = 0.5) -> float:
        """Bayes' rule between two causes: a die that is exactly fair, and one drawn from `if_loaded`."""
        log_bayes_factor = if_loaded.log_chance(self) - self.log_chance_if_fair(self.ones)
        chance = expit(logit(before) + log_bayes_factor)
        return float(np.clip(chance, np.nextafter(0, 1), np.nextafter(1, 0)))  # rolls never prove either
