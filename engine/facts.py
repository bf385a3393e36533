"""Refuses announced facts that no class could have. It never sees the poll, so a refusal leaks nothing."""

from collections.abc import Sequence
from enum import auto
from itertools import permutations
from typing import NamedTuple

import numpy as np

from engine.evidence import Fact, FactKind, Paper
from engine.refusal import Cause, Refusal
from engine.scales import TOLERANCE, Rule

SHARE_BELOW = {FactKind.LOWER_QUARTILE: 0.25, FactKind.MEDIAN: 0.5, FactKind.UPPER_QUARTILE: 0.75}
# The sizes that a class of unknown size may have. Seats round most oddly in the small ones.
ANY_SIZE = np.append(np.arange(5, 200), 1_000_000)
JUST_UNDER = 1e-6


class BadFact(Cause):
    """Every refusal carries `fact`."""

    IMPOSSIBLE = auto()  # no class could have this value on this paper
    TOO_MANY_PEOPLE = auto()  # more people than the class has
    NO_SUCH_CUT = auto()  # the grade is unknown, is the last, or has no seats in a class this small
    FIXED_CUTS = auto()  # an absolute scale's cuts are set in advance
    CONTRADICTION = auto()  # with `other`, an earlier fact, perhaps together with those before it


class Bound(NamedTuple):
    """At least the share `above` scored `low` or more, and at least the share `below` `high` or less."""

    low: float
    above: float
    high: float
    below: float


def check_facts(paper: Paper, facts: Sequence[Fact]) -> None:
    """Raises a `Refusal` for the first fact that can't hold, alone or with those before it."""
    for count, fact in enumerate(facts):
        if cause := _fault(paper, fact):
            raise Refusal(cause, fact=fact)
        earlier = facts[:count]
        if not _could_hold(paper, [*earlier, fact]):
            # Name a fact that contradicts this one alone, or else the one that tips the balance.
            groups = [[other] for other in earlier] + [earlier[: end + 1] for end in range(count)]
            other = next(group[-1] for group in groups if not _could_hold(paper, [*group, fact]))
            raise Refusal(BadFact.CONTRADICTION, fact=fact, other=other)


def rounding(fact: Fact) -> float:
    """How far the truth may lie from an announced figure. Somebody's score is announced as it is."""
    if fact.kind in (FactKind.HIGHEST, FactKind.CUT, FactKind.AT_LEAST):
        return 0.0
    decimals = next((places for places in range(4) if round(fact.value, places) == fact.value), 4)
    return 0.5 / 10.0**decimals


def _fault(paper: Paper, fact: Fact) -> BadFact | None:
    scale, people = paper.scale, fact.people or 0
    if fact.kind is FactKind.CUT:
        if scale.is_absolute:
            return BadFact.FIXED_CUTS
        if fact.grade not in scale.labels[:-1]:
            return BadFact.NO_SUCH_CUT
        if paper.size and not scale.seats(paper.size)[scale.labels.index(fact.grade)]:
            return BadFact.NO_SUCH_CUT
    if people > (paper.size or ANY_SIZE[-1]):
        return BadFact.TOO_MANY_PEOPLE
    in_range = people >= 0 and 0 <= fact.value <= paper.ceiling
    return None if in_range and _could_hold(paper, [fact]) else BadFact.IMPOSSIBLE


def _could_hold(paper: Paper, facts: Sequence[Fact]) -> bool:
    if any(_out_of_order(paper, *pair) for pair in permutations(facts, 2)):
        return False
    bounds = [Bound(0, 1, paper.ceiling, 1)]
    bounds += [_bound(paper, fact) for fact in facts if fact.kind not in (FactKind.MEAN, FactKind.SD)]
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
    middle, size = np.clip(top / 2, least, most), paper.size or ANY_SIZE[0]
    widest = np.sqrt(max(middle * (top - middle), 0) * size / max(size - 1, 1))
    return all(
        narrowest - JUST_UNDER <= fact.value + rounding(fact)
        and fact.value - rounding(fact) <= widest + JUST_UNDER
        for fact in facts
        if fact.kind is FactKind.SD
    )


def _out_of_order(paper: Paper, a: Fact, b: Fact) -> bool:
    """Whether two facts of one family disagree, whatever the class size."""
    if a.kind is b.kind is FactKind.AT_LEAST:
        return a.value >= b.value and (a.people or 0) > (b.people or 0)
    if (a.kind, a.grade) == (b.kind, b.grade):
        return a.value != b.value
    if a.kind is b.kind is FactKind.CUT:
        labels = paper.scale.labels
        return labels.index(a.grade) < labels.index(b.grade) and a.value <= b.value
    if a.kind in SHARE_BELOW and b.kind in SHARE_BELOW and SHARE_BELOW[a.kind] < SHARE_BELOW[b.kind]:
        return a.value - b.value > rounding(a) + rounding(b) - JUST_UNDER
    return False


def _bound(paper: Paper, fact: Fact) -> Bound:
    size = np.array([paper.size]) if paper.size else ANY_SIZE
    low, high = fact.value - rounding(fact), fact.value + rounding(fact)
    if fact.kind is FactKind.HIGHEST:
        above, below = np.ones_like(size), size
    elif fact.kind is FactKind.AT_LEAST:
        above = np.minimum(fact.people or 0, size)
        below, high = size - above, high - JUST_UNDER
    elif fact.kind is FactKind.CUT:
        grade = paper.scale.labels.index(fact.grade)
        seats, quota = paper.scale.seats(size)[:, grade], paper.scale.quotas(size)[:, grade]
        # A large tie just under the cut may leave seats empty, as far as the scale's rule lets it.
        filled = {Rule.NATIONAL: seats, Rule.SCHOOL: np.minimum(seats, np.floor(2 * quota - size))}
        above, below = np.maximum(filled.get(paper.scale.rule, 1), 1), size - np.maximum(seats, 1) + 1
    else:
        # Software disagrees on where a quartile falls between two scores; this allows every usual way.
        parts = np.array([[1 - SHARE_BELOW[fact.kind]], [SHARE_BELOW[fact.kind]]])
        above, below = np.floor(np.minimum((size + 1) * parts, (size - 1) * parts + 1)).clip(1)
    return Bound(low, float((above / size).min()), high, float((below / size).min()))


def _least_mean(scores: np.ndarray, shares: np.ndarray) -> float:
    """The lowest mean of a class in which at least each share reaches its score."""
    order = np.argsort(-scores)
    reached = np.maximum.accumulate(shares[order])
    return float(np.diff(reached, prepend=0) @ scores[order].clip(0))
