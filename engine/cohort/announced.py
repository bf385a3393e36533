"""Facts and slips. Apart from the mean and sd, each gives a score and the share of the class below it."""

from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
from scipy.special import ndtr, ndtri

from engine.blur import SLIP_BLUR, SQUEEZE, USUAL_SLOPE
from engine.cohort.arrays import Array, deviate, hat_weights, row_sums
from engine.cohort.grid import Grid
from engine.cohort.habits import ROUGHNESS
from engine.cohort.particles import Particles
from engine.evidence import HEAD_COUNTS, Evidence, ExamSpec, Fact, FactKind, Poll, fact_value

FALSE_SLIPS, FALSE_OWN_SLIPS = 0.06, 0.01  # one's own moves nobody else's answer, so why lie
MOST_SLIPS = 24  # more are pooled into this many
SLIP_NOISE = 0.1  # how far a slip lies off the smooth curve, in standard deviations of rank
SLIP_OVERLAP = 0.08  # slips all come from one class, so each repeats this much of another
USUAL_SD = 0.18  # as a share of the ceiling


class SlipPoints(NamedTuple):
    scores: Array
    below: Array
    rank_sds: Array


def share_below(fact: Fact, spec: ExamSpec, size: Array | float) -> Array | float:
    """The share of the class that a fact puts below its score, counting half of whoever has that score."""
    if fact.kind is FactKind.HIGHEST:
        return 1 - 0.5 / size
    if fact.kind is FactKind.LOWEST:
        return 0.5 / size
    if fact.kind is FactKind.AT_LEAST:
        return 1 - (fact.people or 0) / size
    if fact.kind is FactKind.BELOW:
        return (fact.people or 0) / size
    if fact.kind is FactKind.CUT:
        seats = spec.scale.seats(size)[..., spec.scale.labels.index(fact.grade)]
        return np.asarray(1 - (seats.clip(1) - 0.5) / size)
    return fact.quantile or 0.0


def slip_points(poll: Poll, spec: ExamSpec) -> SlipPoints:
    scores, tops, rank_sds = np.fromiter(chain.from_iterable(poll.slips), float).reshape(-1, 3).T
    ranks = -ndtri(tops.clip(1e-9, 1 - 1e-9))
    if poll.blur and poll.slips:
        # Each is slid back along the blur's own slope, to where its true score probably lies.
        centre, spread = np.mean(poll.scores), USUAL_SD * spec.ceiling
        noise_share = 1 / (1 + (spread / (SLIP_BLUR * spec.max_score)) ** 2)
        likely = (scores + noise_share * (centre - scores)).clip(0, spec.ceiling)
        scores, ranks = likely, ranks + USUAL_SLOPE * (likely - scores) / spec.max_score
    if len(scores) > MOST_SLIPS:
        # Along a rising curve a group's median score goes with its median rank, and false slips drop out.
        ends = np.sin(np.linspace(0, np.pi / 2, MOST_SLIPS + 1)[1:-1]) ** 2  # small groups in the thin tails
        groups = [g for g in np.split(np.arange(len(scores)), (ends * len(scores)).astype(int)) if len(g)]
        scores, ranks, rank_sds = np.array([
            (np.median(scores[g]), np.median(ranks[g]), rank_sds[g].mean() / max(1, 0.64 * len(g)) ** 0.5)
            for g in groups
        ]).T  # fmt: skip
    return SlipPoints(scores, ndtr(ranks), rank_sds)


@dataclass(frozen=True, eq=False)
class Announced:
    spec: ExamSpec
    mean: float | None
    sd: float | None
    ranked: tuple[Fact, ...]
    blurred_slips: SlipPoints
    exact_slips: SlipPoints
    false_share: float  # of the exact slips

    @classmethod
    def of(cls, evidence: Evidence) -> Self:
        spec, facts, poll = evidence.spec, evidence.facts, evidence.poll
        ranked = {fact for fact in facts if fact.kind not in (FactKind.MEAN, FactKind.SD)}
        mean, sd = (fact_value(facts, kind) for kind in (FactKind.MEAN, FactKind.SD))
        none, slips = slip_points(Poll(), spec), slip_points(poll, spec)
        blurred, exact, false_share = (slips, none, FALSE_SLIPS) if poll.blur else (none, slips, FALSE_SLIPS)
        if own := evidence.own_slip:
            exact = SlipPoints(*map(np.append, exact, slip_points(Poll(slips=(own,)), spec)))
            false_share = FALSE_OWN_SLIPS
        return cls(spec, mean, sd, tuple(sorted(ranked, key=repr)), blurred, exact, false_share)

    def log_likelihood(self, particles: Particles, size: Array, grid: Grid) -> Array:
        """Facts and slips describe the class, which strays from its smooth curve as a sample would."""
        straying = 1 / size + 1 / ROUGHNESS  # the variance of a mean, in units of the class's variance
        fit = np.zeros((len(size), 1), np.float32)
        sd = particles.sd[:, None]
        if self.mean is not None:
            gap = (particles.mean[:, None] - self.mean / grid.ceiling) / sd
            fit -= 0.5 * gap**2 / straying + np.log(sd)
        if self.sd is not None:
            fit -= np.log(sd / max(self.sd / grid.ceiling, 0.01)) ** 2 / straying
        for fact in self.ranked:
            below = np.clip(share_below(fact, self.spec, size), 0.3 / size, 1 - 0.3 / size)
            lower, upper = (particles.below @ side for side in self._around(np.array([fact.value]), grid))
            nearest = lower if fact.kind in HEAD_COUNTS else np.clip(below, lower, upper)
            gap = deviate(nearest) - deviate(below)
            # Heavy tails, since facts that lie close together can't all be met by a smooth curve.
            fit -= 4 * np.log1p(gap**2 / (7 * straying * _rank_variance(below)))
        for slips, squeeze, false_share in (
            (self.blurred_slips, SQUEEZE, FALSE_SLIPS),
            (self.exact_slips, 0, self.false_share),
        ):
            if len(slips.scores):
                below = slips.below.clip(0.002, 0.998).astype(np.float32)
                lower, upper = self._around(slips.scores, grid)
                ranks = deviate(below)
                gaps = deviate(squeeze + (1 - 2 * squeeze) * particles.below @ ((lower + upper) / 2)) - ranks
                shared = straying.mean() * _rank_variance(below.clip(squeeze, 1 - squeeze)) + SLIP_NOISE**2
                variance = (shared + slips.rank_sds**2).astype(np.float32)
                # A false slip may name any rank; a true one is `peak` times likelier to name just this one.
                peak = (1 - false_share) * np.exp(0.5 * ranks**2) / np.sqrt(variance)
                each = np.log(false_share + peak * np.exp((gaps * gaps * (-0.5 / variance)).clip(-30)))
                fit += row_sums(each) / (1 + SLIP_OVERLAP * (shared / variance)[1:].sum())
        return fit[:, 0]

    @staticmethod
    def _around(scores: Array, grid: Grid) -> tuple[Array, Array]:
        """Matrices that read off the share below each score, without and with those who have it."""
        sides = np.add.outer([-grid.step / 2, grid.step / 2], scores.clip(0, grid.ceiling))
        lower, upper = (hat_weights(side, grid.edges).astype(np.float32) for side in sides)
        return lower, upper


def _rank_variance(below: Array) -> Array:
    """n times the variance of a normal sample's quantile: p(1 − p) / φ(z)²."""
    return np.asarray(below * (1 - below) * 2 * np.pi * np.exp(deviate(below) ** 2))
