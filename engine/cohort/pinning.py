"""Makes every version of the class agree with the facts exactly, and with the slips that it believes.

Weighing candidates only brings them near. Each version then moves the rest of the way, along with whatever
tends to move together with the figure concerned (a regression across the versions).
"""

import numpy as np

from engine.cohort.arrays import Array, fixed_normals, sigmoid
from engine.cohort.clues import FALSE_SLIPS, USUAL_SD, Clues, Pins, share_below
from engine.cohort.grid import Grid
from engine.cohort.rosters import HAIR, Rosters, Seating, listed_seats
from engine.evidence import Fact, FactKind

# The share of slips that are false, and the degrees of freedom of a true one's miss. One's own slip is
# given more benefit of the doubt: it moves nobody else's answer, and no candidates were drawn to suit it.
OTHERS, OWN = (FALSE_SLIPS, 30), (0.01, 4)


def seating_for(clues: Clues, grid: Grid, size: int) -> Seating:
    """Lists the students whom the scale and the facts single out, and bounds every seat by the facts."""
    spec, hair = clues.spec, HAIR * grid.step
    facts = _placed(clues)
    at = np.array([_seat(fact, clues, size) for fact in facts])
    last_in = np.array([]) if spec.scale.is_absolute else size + 1 - spec.scale.seats(size)
    seats = listed_seats(size, np.concatenate([np.floor(at), np.ceil(at), last_in]))
    floors, caps = np.full(len(seats), grid.edges[0] + hair), np.full(len(seats), grid.edges[-1] - hair)
    for fact, seat in zip(facts, at, strict=True):
        reach = grid.step / 2 - hair
        most = fact.value - reach - 2 * hair if fact.kind is FactKind.AT_LEAST else fact.value + reach
        floors[seats >= seat] = floors[seats >= seat].clip(fact.value - reach)
        caps[seats <= seat] = caps[seats <= seat].clip(max=most)
    return Seating(grid, size, seats, floors, np.maximum(caps, floors))


def pin_all(rosters: Rosters, clues: Clues, weights: Array) -> Rosters:
    if len(clues.slips.scores) and not clues.blur:  # weighing has taken all that a blurred slip can tell
        rosters = pin_slips(rosters, clues.slips, weights)
    facts, step = _placed(clues), rosters.seating.grid.step
    at = rosters.at(np.array([_seat(fact, clues, rosters.seating.size) for fact in facts]))
    misses = []
    for fact, score in zip(facts, at.T, strict=True):
        if fact.kind is not FactKind.AT_LEAST:
            misses.append(fact.value - score)
        elif 0 < (fact.people or 0) < rosters.seating.size:
            misses.append(fact.value - step / 2 - score)
    stated = zip((clues.mean, clues.sd), rosters.mean_and_sd(), strict=True)
    exact = [value - found for value, found in stated if value is not None]
    if misses or exact:
        # A score stands for a whole step, and a smooth class can't meet it more closely than that.
        noise = np.array([step / 12**0.5] * len(misses) + [step / 100] * len(exact))
        rosters = _regress(rosters, np.column_stack(misses + exact), noise, 1, weights)
    for _ in range(3 if exact else 0):  # the bounds undo a little of each round
        mean, sd = (figure[:, None] for figure in rosters.mean_and_sd())
        stretch = 1 if clues.sd is None else (clues.sd / (sd + step / 1000)).clip(max=2)
        centre = mean if clues.mean is None else clues.mean
        rosters = rosters.holding(centre + stretch * (rosters.scores - mean))
    return rosters.holding(rosters.scores)


def pin_slips(rosters: Rosters, slips: Pins, weights: Array, whose: tuple[float, int] = OTHERS) -> Rosters:
    false_share, freedom = whose
    seating, grid = rosters.seating, rosters.seating.grid
    seats = slips.below * seating.size + 0.5
    misses = slips.scores.clip(0, grid.ceiling) - rosters.at(seats)
    noise = np.full(len(seats), grid.step / 8)

    # Bayes' rule once more: is a slip near enough to be true, given that a false one could be anywhere?
    miss = weights @ misses
    variance = weights @ (misses - miss) ** 2 + noise**2 + (USUAL_SD * grid.ceiling / 20) ** 2
    log_odds = np.log((1 / false_share - 1) * grid.ceiling / np.sqrt(2 * np.pi * variance))
    belief = sigmoid(log_odds - (freedom + 1) / 2 * np.log1p(miss**2 / (freedom * variance)))
    believed = np.random.default_rng(2).random(misses.shape) < belief
    return _regress(rosters, misses, noise, believed, weights, ignored=belief < 0.05)


def _regress(
    rosters: Rosters,
    misses: Array,
    noise: Array,
    believed: Array | int,
    weights: Array,
    ignored: Array | bool = False,
) -> Rosters:
    """The ensemble Kalman update. `misses` is what was observed less what each version has."""
    centred = (weights @ misses - misses) * np.logical_not(ignored)
    weighted = centred.T * weights
    gains = np.linalg.solve(weighted @ centred + np.diag(noise**2), weighted @ rosters.scores)
    jitter = noise * fixed_normals(len(weights), len(noise), seed=3)
    moves = (misses + jitter) * believed
    # A straight line overshoots far from where it was fitted, so nobody moves much more than was asked.
    furthest = 1.2 * abs(moves).max(axis=1, keepdims=True)
    return rosters.holding(np.sort(rosters.scores + (moves @ gains).clip(-furthest, furthest)))


def _placed(clues: Clues) -> list[Fact]:
    """A head count says nothing exact about a class of unknown size, unless it is zero."""
    return [fact for fact in clues.pinned if clues.spec.size or not fact.people]


def _seat(fact: Fact, clues: Clues, size: int) -> float:
    return round(float(share_below(fact, clues.spec, size)) * size + 0.5, 6)
