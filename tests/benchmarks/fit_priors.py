"""Fits the prior over shapes to the real cohorts, and writes engine/cohort/kinds.json.

    python -m tests.benchmarks.fit_priors

Each source becomes one kind of exam: a mean shape and a covariance, by Monte Carlo EM.
"""

import csv
import json
import re
from collections import defaultdict
from pathlib import Path

import numpy as np

from engine.cohort import habits, shapes
from engine.cohort.arrays import to_weights
from engine.cohort.grid import COARSE, Grid
from engine.cohort.sampler import Mixture
from engine.evidence import ExamSpec
from tests.benchmarks.score import DATA

OUTPUT = Path(shapes.__file__).with_name("kinds.json")
DRAWS, ROUNDS, MOST_COHORTS = 30_000, 24, 110
POOLING = 4  # a source's covariance leans on that of all sources, as if by this many cohorts


def read_source(path):
    """Each cohort's grid and tally."""
    tables = defaultdict(list)
    with path.open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            tables[row["cohort"]].append(row)
    cohorts = []
    for rows in list(tables.values())[:: 1 + len(tables) // MOST_COHORTS]:
        grid = Grid.of(ExamSpec(float(rows[0]["max_score"]), float(rows[0]["step"])), COARSE)
        scores = np.repeat([float(row["score"]) for row in rows], [int(row["count"]) for row in rows])
        cohorts.append((grid, grid.tally(scores, 0)))
    return cohorts


def refit(cohorts, mean, covariance, rng):
    """One round of EM: the mean and covariance of the cohorts' posteriors, pooled."""
    # Drawing wider than the current fit lets a source move away from where it started.
    usual, wide = (Mixture(np.ones(1), mean[None], scale * covariance[None]) for scale in (1, 1.4))
    draws = wide.draw(rng.standard_normal((DRAWS, shapes.SHAPE_SIZE)))
    log_prior = usual.log_density(draws) - wide.log_density(draws)
    seen = {
        grid: habits.seen_honestly(np.diff(shapes.shares_below(shapes.curves(draws), grid)), 1, grid)
        for grid in {grid for grid, _ in cohorts}
    }
    weights = sum(to_weights(log_prior + habits.log_likelihood(seen[grid], tally)) for grid, tally in cohorts)
    return np.average(draws, axis=0, weights=weights), np.cov(draws.T, aweights=weights, ddof=0)


def fit(sources):
    rng = np.random.default_rng(0)
    start = np.diag([0.5] + [0.08] * len(shapes.KNOTS))
    start[1:, 1:] += 0.15 * np.exp(-0.5 * (np.subtract.outer(shapes.KNOTS, shapes.KNOTS) / 2) ** 2)
    kinds = dict.fromkeys(sources, (np.array([0.4] + [-0.3] * len(shapes.KNOTS)), start))
    for _ in range(ROUNDS):
        kinds = {name: refit(cohorts, *kinds[name], rng) for name, cohorts in sources.items()}
        pooled = np.mean([covariance for _, covariance in kinds.values()], axis=0)
        for name, (mean, covariance) in kinds.items():
            count = len(sources[name])
            kinds[name] = mean, (count * covariance + POOLING * pooled) / (count + POOLING)
    return kinds


def as_json(kinds):
    """With a line for each row of numbers."""
    rounded = {
        name: {"mean": mean.round(4).tolist(), "covariance": covariance.round(4).tolist()}
        for name, (mean, covariance) in kinds.items()
    }
    return re.sub(r"\[[^\[\]]*\]", lambda row: json.dumps(json.loads(row[0])), json.dumps(rounded, indent=2))


if __name__ == "__main__":
    sources = {path.stem: read_source(path) for path in sorted((DATA / "cohorts").glob("*.csv"))}
    OUTPUT.write_text(as_json(fit(sources)) + "\n", encoding="utf-8")
