"""The semester's cuts, from simulated classmates' totals.

Percentiles can't be averaged: the less two parts agree, the closer the totals bunch together, and the
further a good total stands out. So each classmate gets a rank in every part, correlated through one
ability, and the score that goes with that rank.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr, ndtri

from engine.results import Belief, Cut, Floats, Range
from engine.scales import Rule, Scale
from engine.semester.classes import USUAL, Part, classes, columns_at
from engine.semester.draws import WORLDS, generator, mixed, normals, summary
from engine.semester.totals import Grading, exact

# Between any two parts, as Fisher's z: 0.76, and from 0.4 to 0.92 nine times in ten.
CORRELATION = Belief(1.0, 0.35)
MOST_SIMULATED = 160  # a larger class, or one of unknown size, is scaled to this many
ROUNDS_UP = 0.005  # a total this far below a threshold is rounded up to it
HAIR = 1e-7
# How often a tie with the last seat's holder earns the seat. In schools it goes by the middle rank.
TIES_GO_UP = {Rule.NATIONAL: 1.0, Rule.PERCENTILE: 1.0, Rule.SCHOOL: 0.5, Rule.CAPPED: 0.0}

Places = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Forecast:
    scale: Scale
    cuts: Floats  # in each world, the total that earns each grade but the last
    totals: Floats  # the student's own in each world, doing about as well in what remains as so far
    means: tuple[Range, ...]  # the class's in each part, in points
    top: Range  # the share of the class that is ahead in the marked parts, with half of those tied

    @property
    def ranges(self) -> tuple[Cut, ...]:
        """A grade that has no seat of its own has no cut."""
        found = np.quantile(self.cuts.clip(0, 1e6), [0.5, 0.05, 0.95], axis=0).T.tolist()
        above = [1e6, *(middle for middle, *_ in found)]
        each = zip(self.scale.labels, found, above, strict=False)
        return tuple(Cut(label, Range(*cut) if 0 < cut[0] < last else None) for label, cut, last in each)

    def chances(self, total: Floats | float) -> dict[str, float]:
        """Each grade's probability, for one total or for a column with one in each world."""
        or_better = np.mean(total >= self.cuts, axis=0)
        return dict(zip(self.scale.labels, np.diff(or_better, prepend=0, append=1).tolist(), strict=True))


def earned(parts: Sequence[Part]) -> Fraction:
    return total_with(parts, Fraction(0))


def total_with(parts: Sequence[Part], rest: Fraction) -> Fraction:
    """With this share of full marks in all that remains."""
    return sum((part.share_with(rest) * exact(part.weight) for part in parts), Fraction(0))


def forecast(
    parts: Sequence[Part],
    grading: Grading,
    size: int | None,
    easier_by: float = 0.0,
    correlation: Belief = CORRELATION,
) -> Forecast:
    simulated = min(max(size or MOST_SIMULATED, 2), MOST_SIMULATED)
    everyone = classes(parts, simulated, easier_by)
    places, totals = _own_places_and_totals(parts, everyone, _correlations(correlation))
    others, lead = np.zeros((2, WORLDS, simulated - 1))  # their totals, and their lead in the marked parts
    if grading.scale.is_absolute:
        cuts = np.tile(np.array(grading.thresholds, dtype=float) - ROUNDS_UP - HAIR, (WORLDS, 1))
    else:
        for index, (part, shares, own) in enumerate(zip(parts, everyone, places, strict=True)):
            theirs = _classmates_places(index, simulated - 1, correlation, USUAL[part.kind].ability)
            # The student is one of the class, so the others take every place but that one.
            points = part.weight * np.take_along_axis(shares, theirs + (theirs >= own), axis=1)
            others += points
            if part.share is not None:
                lead += points - part.weight * float(part.share)
        cuts = _cuts(others, grading.scale, size)
    means = (
        summary(shares.mean(axis=1) * part.max_score) for part, shares in zip(parts, everyone, strict=True)
    )
    return Forecast(grading.scale, cuts, totals, tuple(means), _top(parts, lead))


def _top(parts: Sequence[Part], lead: Floats) -> Range:
    known = [part.top for part in parts if part.share is not None]
    if len(known) == 1 and known[0] is not None:
        return Range.exactly(known[0])
    ahead = sum((lead > margin).sum(axis=1) for margin in (-HAIR, HAIR)) / 2
    return summary(np.asarray((ahead + 0.5) / (lead.shape[1] + 1)))


def _correlations(belief: Belief) -> Floats:
    return np.asarray(np.tanh(belief.mean + belief.sd * normals("correlation")).clip(0))


@lru_cache(maxsize=256)
def _classmates_places(part: int, count: int, correlation: Belief, of_ability: float) -> NDArray[np.uint8]:
    """In each world, each classmate's place in a part, counted from the bottom."""
    ability, form = (generator(name).normal(size=(WORLDS, count)) for name in ("ability", f"form {part}"))
    standing = mixed(ability, form, of_ability * _correlations(correlation))
    return standing.argsort(axis=1).argsort(axis=1).astype(np.uint8)


def _own_places_and_totals(
    parts: Sequence[Part], everyone: list[Floats], rho: Floats
) -> tuple[list[Places], Floats]:
    """Known places tell of the student's ability, by Bayes' rule, and that foretells the other places."""
    size = everyone[0].shape[1]
    known = {
        index: _level(shares, float(part.share), USUAL[part.kind].tied_within if part.is_guessed else 0)
        for index, (part, shares) in enumerate(zip(parts, everyone, strict=True))
        if part.share is not None
    }
    rhos = [rho * USUAL[part.kind].ability for part in parts]
    precision = 1 + sum(rhos[index] / (1 - rhos[index]) for index in known)
    pull = sum(np.sqrt(rhos[index]) / (1 - rhos[index]) * ndtri(level) for index, level in known.items())
    ability = pull / precision + normals("own ability") / np.sqrt(precision)

    places, totals = [], np.full((WORLDS, 1), float(earned(parts)))
    for index, (part, shares) in enumerate(zip(parts, everyone, strict=True)):
        if (level := known.get(index)) is None:
            level = ndtr(mixed(ability, normals(f"own form {index}"), rhos[index]))
            totals += part.weight * _gain(part, np.take_along_axis(shares, _place(level, size), axis=1))
            # A strong student's good score to come doesn't keep a classmate from scoring as well.
            level = ndtr(normals(f"any place {index}"))
        places.append(_place(level, size))
    return places, totals


def _gain(part: Part, rest: Floats) -> Floats:
    """What these marks in the rest of a part add to its share."""
    if not (series := part.series):
        return rest
    shares = np.array([series.share(bend) for bend in series.bends], dtype=float)
    return np.asarray(np.interp(rest, np.array(series.bends, dtype=float), shares - shares[0]))


def _place(level: Floats, size: int) -> Places:
    return np.asarray(np.minimum(level * size, size - 1), dtype=np.intp)


def _level(shares: Floats, own: float, tied_within: float) -> Floats:
    """The share of each version of the class that is below the student, with half of those tied."""
    size, near = shares.shape[1], max(tied_within, HAIR)
    below = sum((shares < own + margin).sum(axis=1, keepdims=True) for margin in (-near, near)) / 2
    return np.asarray(np.clip(below, 0.5, size - 0.5) / size)


def _cuts(others: Floats, scale: Scale, size: int | None) -> Floats:
    """To take one of k seats, the student must beat the k-th best of the others."""
    if not scale.is_by_rank:
        return scale.thresholds(others.mean(axis=1), others.std(axis=1)).T
    seated = scale.seats(size) / size if size else np.array(scale.bounds) / 100
    best_first = np.sort(others, axis=1)[:, ::-1]
    cuts = columns_at(best_first, np.round(seated * (others.shape[1] + 1) - 1, 6))
    cuts += np.where(ndtr(normals("ties")) < TIES_GO_UP[scale.rule], -HAIR, HAIR)
    return np.select([seated <= 0, seated >= 1], [np.inf, -np.inf], cuts)
