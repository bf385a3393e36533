"""Possible whole classes, as sorted lists of scores. Ranks and cuts are read off these."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from engine.cohort.arrays import Array, Lines, hat_weights
from engine.cohort.grid import Grid
from engine.scales import Scale

MOST_SEATS = 52  # a larger class is listed by about this many of its students
HAIR = 1e-4  # of a step


def listed_seats(size: int, wanted: Array) -> Array:
    """The students to list, counted from the bottom: those `wanted`, and most closely near both ends."""
    if size <= MOST_SEATS:
        return np.arange(1.0, size + 1)
    spread = 1 + (size - 1) * np.sin(np.linspace(0, np.pi / 2, MOST_SEATS)) ** 2
    return np.unique(np.append(spread, wanted).round().clip(1, size))


@dataclass(frozen=True, eq=False)
class Seating:
    """What all the possible classes share."""

    grid: Grid
    size: int
    seats: Array
    floors: Array  # the least and the most that the facts allow in each seat
    caps: Array

    @cached_property
    def shares(self) -> Array:
        """The share of the class that each listed student stands for."""
        borders = (self.seats[:-1] + self.seats[1:]) / 2
        return np.asarray(np.diff(borders, prepend=0.5, append=self.size + 0.5) / self.size)

    @cached_property
    def gaps(self) -> Array:
        return np.diff(self.seats)

    def marked(self, scores: Array) -> Array:
        """Scores as a marker would give them: in whole steps."""
        return np.asarray(
            (np.round(scores / self.grid.step) * self.grid.step).clip(0, self.grid.ceiling) + 0.0
        )


@dataclass(frozen=True, eq=False)
class Classes:
    """A row for each class. Scores aren't rounded yet, so that those who tie still have an order."""

    seating: Seating
    scores: Array

    def holding(self, scores: Array) -> Self:
        """These scores instead, as far as the facts allow."""
        return replace(self, scores=np.minimum(np.maximum(scores, self.seating.floors), self.seating.caps))

    def at(self, seats: Array) -> Array:
        return np.asarray(self.scores @ hat_weights(seats, self.seating.seats))

    def mean_and_sd(self) -> tuple[Array, Array]:
        marks, shares = self.seating.marked(self.scores), self.seating.shares
        mean = marks @ shares
        return mean, np.sqrt(np.maximum(marks**2 @ shares - mean**2, 0))

    def seats_of(self, scores: Array) -> Array:
        """Where scores fall in each class, smoothly. The whole part is how many students are below."""
        seating = self.seating
        listed = np.empty((len(self.scores), len(seating.seats) + 2))
        listed[:, 0], listed[:, 1:-1], listed[:, -1] = (
            seating.grid.edges[0],
            self.scores,
            seating.grid.edges[-1],
        )
        return Lines(listed, np.concatenate([[0], seating.seats, [seating.size + 1 - 1e-6]])).at(scores)

    def lowest_scores(self, scale: Scale) -> Array:
        """For each boundary (row) and class, the lowest score that is above it, or infinity if none is."""
        seating, half = self.seating, self.seating.grid.step / 2
        size, places = seating.size, scale.seats(seating.size)
        last_in = seating.marked(self.at(size + 1 - places))
        below, up_to = np.floor(self.seats_of(last_in + np.array([-half, half])[:, None, None]))
        # Each tie is judged against its own boundary alone: p% of N is 1% of p × N.
        boundary = replace(scale, bounds=(1,))
        stays = boundary.grade_of_rank(size - up_to + 1, up_to - below, size * np.array(scale.bounds)) == 0

        # Where the tie around the last seat goes down, the cut moves up to the next student.
        listed = len(seating.seats)
        index = np.interp(up_to + 1, seating.seats, np.arange(listed))
        index += listed * np.arange(len(index))[:, None]
        next_up = seating.marked(
            np.interp(index, np.arange(self.scores.size, dtype=float), self.scores.ravel())
        )
        next_up[up_to == size] = np.inf
        return np.where(places > 0, np.where(stays, last_in, next_up), np.inf).T.copy()

    def swapping(self, leaving: Array, score: float) -> Self:
        """Each class without the student in its listed seat `leaving`, and with one of this score."""
        rises = np.diff(self.scores) / self.seating.gaps
        under_leaver = rises * (np.arange(rises.shape[1]) < leaving[:, None])
        # Without the leaver, each seat lies between two students. A newcomer who fits there takes it.
        lower, upper = self.scores.copy(), self.scores.copy()
        lower[:, 1:] -= under_leaver
        upper[:, :-1] += rises - under_leaver
        lower[:, 0], upper[:, -1] = -np.inf, np.inf
        return self.holding(np.minimum(np.maximum(lower, score), upper))
