"""Possible versions of the whole class, as sorted lists of scores. Ranks and cuts are read off these."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from engine.cohort.arrays import Array, hat_weights, interpolate_rows
from engine.cohort.grid import Grid
from engine.scales import Scale

MOST_SEATS = 72  # a larger class is listed by about this many of its students
HAIR = 1e-4  # of a step


def listed_seats(size: int, wanted: Array) -> Array:
    """The students to list, counted from the bottom: those `wanted`, and most closely near both ends."""
    if size <= MOST_SEATS:
        return np.arange(1.0, size + 1)
    spread = 1 + (size - 1) * np.sin(np.linspace(0, np.pi / 2, MOST_SEATS)) ** 2
    return np.unique(np.append(spread, wanted).round().clip(1, size))


@dataclass(frozen=True, eq=False)
class Seating:
    """What all versions of the class share."""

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
        return np.asarray((np.round(scores / self.grid.step) * self.grid.step).clip(0, self.grid.ceiling))


@dataclass(frozen=True, eq=False)
class Rosters:
    """A row for each version. Scores aren't rounded yet, so that those who tie still have an order."""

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

    def seat_of(self, score: Array | float) -> Array:
        """Where a score falls in each version, smoothly. Its whole part is how many students are below."""
        seating, rows = self.seating, np.arange(len(self.scores))
        listed_below = (self.scores < np.asarray(score)[..., None]).sum(axis=-1)
        last = len(seating.seats)
        ends = seating.grid.edges[[0, -1]] + np.array([-1, 1]) * HAIR * seating.grid.step
        lower = np.where(listed_below > 0, self.scores[rows, listed_below - 1], ends[0])
        upper = np.where(listed_below < last, self.scores[rows, listed_below % last], ends[1])
        seats = np.concatenate([[0], seating.seats, [seating.size + 1]])
        part = ((score - lower) / (upper - lower)).clip(0, 1 - 1e-9)
        return np.asarray(seats[listed_below] + part * np.diff(seats)[listed_below])

    def lowest_scores(self, scale: Scale) -> Array:
        """For each boundary (row) and version, the lowest score that is above it, or infinity if none is."""
        seating, half = self.seating, self.seating.grid.step / 2
        size, places = seating.size, scale.seats(seating.size)
        last_in = seating.marked(self.at(size + 1 - places))
        padded = np.concatenate([[0], seating.seats, [size + 1 - 1e-6]])
        ends = np.broadcast_to(seating.grid.edges[[0, -1]], (len(self.scores), 2))
        rows = np.hstack([ends[:, :1], self.scores, ends[:, 1:]])
        counts = interpolate_rows(np.hstack([last_in - half, last_in + half]), rows, padded).astype(int)
        below, up_to = np.split(counts, 2, axis=1)
        stays = scale.grade_of_rank(size - up_to + 1, up_to - below, size) <= np.arange(len(places))

        # Where the tie around the last seat goes down, the cut moves up to the next student.
        index = np.interp(up_to + 1, seating.seats, np.arange(len(seating.seats)))
        lower, upper = (
            np.take_along_axis(self.scores, side(index).astype(int), 1) for side in (np.floor, np.ceil)
        )
        next_up = np.where(up_to < size, seating.marked(lower + index % 1 * (upper - lower)), np.inf)
        return np.where(places > 0, np.where(stays, last_in, next_up), np.inf).T

    def swapping(self, leaving: Array, score: float) -> Self:
        """Each version without the student in its listed seat `leaving`, and with one of this score."""
        scores, rises = self.scores, np.diff(self.scores) / self.seating.gaps
        stayed_below = np.arange(len(self.seating.seats)) < leaving[:, None]
        # Without the leaver, each seat lies between two students. The newcomer takes it if he fits there.
        lower, upper = scores.copy(), scores.copy()
        lower[:, 1:] -= rises * stayed_below[:, :-1]
        upper[:, :-1] += rises * ~stayed_below[:, :-1]
        lower[:, 0], upper[:, -1] = -np.inf, np.inf
        return self.holding(np.minimum(np.maximum(lower, score), upper))
