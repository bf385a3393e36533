"""Refuses announced facts that no class could have. It never sees the poll, so a refusal leaks nothing."""

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np

from engine.errors import N_, UserError
from engine.evidence import EXTREMES, HEAD_COUNTS, ExamSpec, Fact, FactKind
from engine.negative import fact_from_zero, spec_from_zero
from engine.scales import TOLERANCE, Rule

# The sizes that a class of unknown size may have. Seats round most oddly in the small ones.
ANY_SIZE = np.append(np.arange(5, 200), 1_000_000)
JUST_UNDER = 1e-6


NO_SUCH_CUT = N_("{fact} names a grade that has no cut on this exam's scale and class size.")


class Bound(NamedTuple):
    """At least the share `above` scored `low` or more, and at least the share `below` `high` or less."""

    low: float
    above: float
    high: float
    below: float


def check_facts(spec: ExamSpec, facts: Sequence[Fact]) -> None:
    """Raises a `UserError` for the first fact that can't hold, alone or with those before it."""
    for count, fact in enumerate(facts):
        if message := _fault(spec, fact):
            setting = (
                "scale" if fact.grade and fact.value <= spec.ceiling else "size" if fact.people else "max"
            )
            raise UserError(message, fact=fact, mended_by=setting)
        earlier = facts[:count]
        if not could_hold(spec, [*earlier, fact]):
            # Name a fact that contradicts this one alone, or else the one that tips the balance.
            groups = [[other] for other in earlier] + [earlier[: end + 1] for end in range(count)]
            other = next(group[-1] for group in groups if not could_hold(spec, [*group, fact]))
            raise UserError(
                "{fact} contradicts {other}. Leave out whichever is wrong.", fact=fact, other=other
            )


def rounding(fact: Fact) -> float:
    """How far the truth may lie from an announced figure. Somebody's score is announced as it is."""
    if fact.kind in (*EXTREMES, *HEAD_COUNTS, FactKind.CUT):
        return 0.0
    decimals = next((places for places in range(4) if round(fact.value, places) == fact.value), 4)
    return 0.5 / 10.0**decimals


def _fault(spec: ExamSpec, fact: Fact) -> str | None:
    scale, people = spec.scale, fact.people or 0
    if fact.kind is FactKind.CUT:
        if scale.is_absolute:
            return N_("{fact} doesn't apply: this exam's scale has fixed thresholds.")
        if fact.grade not in scale.labels[:-1] or not scale.has_seats:
            return NO_SUCH_CUT
        if spec.size and not scale.seats(spec.size)[scale.labels.index(fact.grade)]:
            return NO_SUCH_CUT
    if people > (spec.size or ANY_SIZE[-1]):
        return N_("{fact} counts more people than the class has.")
    in_range = people >= 0 and spec.min_score <= fact.value <= spec.ceiling
    if fact.kind is FactKind.PERCENTILE:
        in_range = in_range and 0 < (fact.share or 0) < 1
    return None if in_range and could_hold(spec, [fact]) else N_("No class could have {fact} on this exam.")


def could_hold(spec: ExamSpec, facts: Sequence[Fact]) -> bool:
    spec, facts = spec_from_zero(spec), [fact_from_zero(fact, spec) for fact in facts]
    if any(_out_of_order(spec, *pair) for pair in permutations(facts, 2)):
        return False
    bounds = [Bound(0, 1, spec.ceiling, 1)]
    bounds += [_bound(spec, fact) for fact in facts if fact.kind not in (FactKind.MEAN, FactKind.SD)]
    if any(a.low > b.high and a.above + b.below > 1 + TOLERANCE for a, b in permutations(bounds, 2)):
        return False

    # The mean lies between those of the worst and the best class that the bounds allow.
    low, above, high, below = np.array(bounds).T
    top = high[below == 1].min()
    least, most = _least_mean(low, above), top - _least_mean(top - high, below)
    for fact in facts:
        if fact.kind is FactKind.MEAN:
            least, most = max(least, fact.value - rounding(fact)), min(most, fact.value + rounding(fact))
    if least > most + JUST_UNDER:
        return False

    # Cantelli's inequality: a share of the class that is far from the mean forces a spread.
    gaps, shares = np.append(low - most, least - high).clip(0), np.append(above, below)
    narrowest = np.sqrt(gaps**2 * shares / np.maximum(1 - shares, JUST_UNDER)).max()
    # The widest class is split between 0 and the top. Some teachers divide by N − 1.
    middle, size = np.clip(top / 2, least, most), spec.size or ANY_SIZE[0]
    widest = np.sqrt(max(middle * (top - middle), 0) * size / max(size - 1, 1))
    return all(
        narrowest - JUST_UNDER <= fact.value + rounding(fact)
        and fact.value - rounding(fact) <= widest + JUST_UNDER
        for fact in facts
        if fact.kind is FactKind.SD
    )


def _out_of_order(spec: ExamSpec, a: Fact, b: Fact) -> bool:
    """Whether two facts of one family disagree, whatever the class size."""
    if a.kind is b.kind is FactKind.AT_LEAST:
        return a.value >= b.value and (a.people or 0) > (b.people or 0)
    if a.kind is b.kind is FactKind.BELOW:
        return a.value <= b.value and (a.people or 0) > (b.people or 0)
    if (a.kind, a.grade, a.share) == (b.kind, b.grade, b.share):
        return a.value != b.value
    if a.kind is b.kind is FactKind.CUT:
        labels = spec.scale.labels
        return labels.index(a.grade) < labels.index(b.grade) and a.value <= b.value
    if a.quantile and b.quantile and a.quantile < b.quantile:
        return a.value - b.value > rounding(a) + rounding(b) - JUST_UNDER
    return False


def _bound(spec: ExamSpec, fact: Fact) -> Bound:
    size = np.array([spec.size]) if spec.size else ANY_SIZE
    low, high = fact.value - rounding(fact), fact.value + rounding(fact)
    if fact.kind is FactKind.HIGHEST:
        above, below = np.ones_like(size), size
    elif fact.kind is FactKind.LOWEST:
        above, below = size, np.ones_like(size)
    elif fact.kind in HEAD_COUNTS:
        counted = np.minimum(fact.people or 0, size)
        above = counted if fact.kind is FactKind.AT_LEAST else size - counted
        below, high = size - above, high - JUST_UNDER
    elif fact.kind is FactKind.CUT:
        grade = spec.scale.labels.index(fact.grade)
        seats, quota = spec.scale.seats(size)[:, grade], spec.scale.quotas(size)[:, grade]
        # A large tie just under the cut may leave seats empty, as far as the scale's rule lets it.
        filled = {Rule.NATIONAL: seats, Rule.SCHOOL: np.minimum(seats, np.floor(2 * quota - size))}
        above, below = np.maximum(filled.get(spec.scale.rule, 1), 1), size - np.maximum(seats, 1) + 1
    else:
        # Software disagrees on where a quantile falls between two scores; this allows every usual way.
        share = fact.quantile or 0
        parts = np.array([[1 - share], [share]])
        above, below = np.floor(np.minimum((size + 1) * parts, (size - 1) * parts + 1)).clip(1)
    return Bound(low, float((above / size).min()), high, float((below / size).min()))


def _least_mean(scores: np.ndarray, shares: np.ndarray) -> float:
    """The lowest mean of a class in which at least each share reaches its score."""
    order = np.argsort(-scores)
    reached = np.maximum.accumulate(shares[order])
    return float(np.diff(reached, prepend=0) @ scores[order].clip(0))
