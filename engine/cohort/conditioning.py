"""A class given its particle and what was announced: the facts, and the exact slips that it believes.

The particles have been weighed by the chance of those figures, so each class is near them already. It moves
the rest of the way, with whatever tends to move together with each figure (Gaussian conditioning).
"""

import numpy as np

from engine.cohort.announced import USUAL_SD, Announced, SlipPoints, share_below
from engine.cohort.arrays import Array, fixed_normals, sigmoid
from engine.cohort.classes import HAIR, Classes, Seating, listed_seats
from engine.cohort.grid import Grid
from engine.evidence import HEAD_COUNTS, Fact

ROUNDS = 6  # of shifting and stretching a class to its announced mean and sd
SLIP_FREEDOM = 30  # the degrees of freedom of a true slip's miss


def seating_for(announced: Announced, grid: Grid, size: int) -> Seating:
    """Lists the students whom the scale and the facts single out, and bounds every seat by the facts."""
    spec, hair = announced.spec, HAIR * grid.step
    facts = _placed(announced)
    at = np.array([_seat(fact, announced, size) for fact in facts])
    last_in = size + 1 - spec.scale.seats(size) if spec.scale.is_by_rank else np.array([])
    seats = listed_seats(size, np.concatenate([np.floor(at), np.ceil(at), last_in]))
    floors, caps = np.full(len(seats), grid.edges[0] + hair), np.full(len(seats), grid.edges[-1] - hair)
    for fact, seat in zip(facts, at, strict=True):
        reach = grid.step / 2 - hair
        most = fact.value - reach - 2 * hair if fact.kind in HEAD_COUNTS else fact.value + reach
        floors[seats >= seat] = floors[seats >= seat].clip(fact.value - reach)
        caps[seats <= seat] = caps[seats <= seat].clip(max=most)
    return Seating(grid, size, seats, floors, np.maximum(caps, floors))


def condition(classes: Classes, announced: Announced) -> Classes:
    weights = np.full(len(classes.scores), 1 / len(classes.scores))
    if len(announced.exact_slips.scores):
        classes = _meet_slips(classes, announced.exact_slips, announced.false_share, weights)
    facts, step = _placed(announced), classes.seating.grid.step
    at = classes.at(np.array([_seat(fact, announced, classes.seating.size) for fact in facts]))
    misses = []
    for fact, score in zip(facts, at.T, strict=True):
        if fact.kind not in HEAD_COUNTS:
            misses.append(fact.value - score)
        elif 0 < (fact.people or 0) < classes.seating.size:
            misses.append(fact.value - step / 2 - score)
    stated = zip((announced.mean, announced.sd), classes.mean_and_sd(), strict=True)
    exact = [value - found for value, found in stated if value is not None]
    if misses or exact:
        # A score stands for a whole step, and a smooth class can't meet it more closely than that.
        noise = np.array([step / 12**0.5] * len(misses) + [step / 100] * len(exact))
        classes = _regress(classes, np.column_stack(misses + exact), noise, 1, weights)
    for _ in range(ROUNDS if exact else 0):  # the bounds undo a little of each round
        mean, sd = (figure[:, None] for figure in classes.mean_and_sd())
        stretch = 1 if announced.sd is None else (announced.sd / (sd + step / 1000)).clip(max=2)
        centre = mean if announced.mean is None else announced.mean
        classes = classes.holding(centre + stretch * (classes.scores - mean))
    return classes.holding(classes.scores)


def _meet_slips(classes: Classes, slips: SlipPoints, false_share: float, weights: Array) -> Classes:
    seating, grid = classes.seating, classes.seating.grid
    seats = slips.below * seating.size + 0.5
    misses = slips.scores.clip(0, grid.ceiling) - classes.at(seats)
    noise = np.full(len(seats), grid.step / 8)

    # Bayes' rule once more: is a slip near enough to be true, given that a false one could be anywhere?
    miss = weights @ misses
    variance = weights @ (misses - miss) ** 2 + noise**2 + (USUAL_SD * grid.ceiling / 20) ** 2
    log_odds = np.log((1 / false_share - 1) * grid.ceiling / np.sqrt(2 * np.pi * variance))
    belief = sigmoid(log_odds - (SLIP_FREEDOM + 1) / 2 * np.log1p(miss**2 / (SLIP_FREEDOM * variance)))
    believed = np.random.default_rng(2).random(misses.shape) < belief
    return _regress(classes, misses, noise, believed, weights, ignored=belief < 0.05)


def _regress(
    classes: Classes,
    misses: Array,
    noise: Array,
    believed: Array | int,
    weights: Array,
    ignored: Array | bool = False,
) -> Classes:
    """The ensemble Kalman update. `misses` is what was observed less what each class has."""
    centred = (weights @ misses - misses) * np.logical_not(ignored)
    weighted = centred.T * weights
    gains = np.linalg.solve(weighted @ centred + np.diag(noise**2), weighted @ classes.scores)
    jitter = noise * fixed_normals(len(weights), len(noise), seed=3)
    moves = (misses + jitter) * believed
    # A straight line overshoots far from where it was fitted, so nobody moves much more than was asked.
    furthest = 1.2 * abs(moves).max(axis=1, keepdims=True)
    return classes.holding(np.sort(classes.scores + (moves @ gains).clip(-furthest, furthest)))


def _placed(announced: Announced) -> list[Fact]:
    """A head count says nothing exact about a class of unknown size, unless it is zero."""
    return [fact for fact in announced.ranked if announced.spec.size or not fact.people]


def _seat(fact: Fact, announced: Announced, size: int) -> float:
    return round(float(share_below(fact, announced.spec, size)) * size + 0.5, 6)
