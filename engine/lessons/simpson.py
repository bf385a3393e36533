"""Two treatments compared within groups. Rates are exact fractions, so that a tie is a tie."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

Rates = tuple[Fraction, ...]


class Cell(NamedTuple):
    successes: int
    people: int

    @property
    def rate(self) -> Fraction:
        return Fraction(self.successes, self.people)


def pooled(cells: Sequence[Cell]) -> Cell:
    return Cell(*map(sum, zip(*cells, strict=True)))


def shares(weights: Sequence[int | Fraction]) -> Rates:
    total = sum(weights)
    return tuple(Fraction(weight, total) for weight in weights)


def weighted(cells: Sequence[Cell], mix: Rates) -> Fraction:
    return sum((cell.rate * share for cell, share in zip(cells, mix, strict=True)), Fraction())


def leader(rates: Sequence[Fraction]) -> int | None:
    """The treatment with the higher rate, or None for a tie."""
    return None if rates[0] == rates[1] else int(rates[1] > rates[0])


@dataclass(frozen=True)
class ContingencyTable:
    groups: tuple[tuple[Cell, Cell], ...]  # each has a cell for either treatment

    @property
    def treatments(self) -> tuple[tuple[Cell, ...], ...]:
        return tuple(zip(*self.groups, strict=True))

    @property
    def totals(self) -> tuple[Cell, ...]:
        return tuple(map(pooled, self.treatments))

    @property
    def crude(self) -> Rates:
        """P(success | treatment)."""
        return tuple(total.rate for total in self.totals)

    @cached_property
    def mix(self) -> Rates:
        """P(group)."""
        return shares([pooled(group).people for group in self.groups])

    @cached_property
    def adjusted(self) -> Rates:
        return self.predicted(self.mix)

    def predicted(self, mix: Rates) -> Rates:
        """Σ P(success | treatment, group) × P(group), for people who come in this mix."""
        return tuple(weighted(cells, mix) for cells in self.treatments)

    def simulated(self, mix: Rates, people: int, seed: int) -> Rates:
        """Each treatment's rate among new people, for whom each group's own rate still holds."""
        random = np.random.default_rng(seed)
        arrivals = random.multinomial(people, np.array(mix, dtype=float))
        chances = np.array([[cell.rate for cell in cells] for cells in self.treatments], dtype=float)
        return tuple(Fraction(int(total), people) for total in random.binomial(arrivals, chances).sum(axis=1))

    @property
    def reverses(self) -> bool:
        return {leader(self.crude), leader(self.adjusted)} == {0, 1}

    @property
    def is_paradox(self) -> bool:
        """One treatment is ahead in every group, and behind overall."""
        return self.reverses and len({leader([cell.rate for cell in group]) for group in self.groups}) == 1

    @property
    def own_mixes(self) -> tuple[Rates, ...]:
        """P(group | treatment), for either treatment."""
        return tuple(shares([cell.people for cell in cells]) for cells in self.treatments)

    @cached_property
    def hardest(self) -> int:
        """The group with the lowest rate."""
        return min(range(len(self.groups)), key=lambda group: pooled(self.groups[group]).rate)

    @property
    def hard_cases(self) -> Rates:
        """The share of each treatment's people who come from the hardest group."""
        return tuple(mix[self.hardest] for mix in self.own_mixes)
