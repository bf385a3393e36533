"""Accuracy on what the model wasn't fitted to: a source left out, other habits, and huge polls.

    python -m tests.benchmarks.robustness FOLDER [--trials 900] [--seed 0]

FOLDER holds the scoring script, score.py, and its cohorts/.
"""

import argparse
import importlib
import sys
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np
from scipy.special import ndtri
from scipy.stats import rankdata

from engine.cohort import prior, sampler
from engine.cohort.kinds import KINDS
from tests.benchmarks.accuracy import answer

# Each habit replaces one part of the script's simulation.
HABITS = {
    "shy bottom third": {"keenness": lambda rank, eagerness: -2.5 * eagerness * (rank < -0.43)},
    "only the top is keen": {"keenness": lambda rank, eagerness: 1.8 * eagerness * rank.clip(0)},
    "both ends are keen": {"keenness": lambda rank, eagerness: eagerness * (abs(rank) + 0.5 * rank)},
    "twice as eager": {"keenness": lambda rank, eagerness: 2 * eagerness * rank},
    "a third inflate": {"inflating": 1 / 3},
    "jokes: 1, 69, 77, 99": {"joke": lambda rng, count: rng.choice([0.01, 0.69, 0.77, 0.99], count)},
    "jokes: 85 to 100": {"joke": lambda rng, count: rng.uniform(0.85, 1, count)},
}


def collect_scores(
    cohort,
    everyone,
    wanted,
    eagerness,
    fake_rate,
    rng,
    keenness=lambda rank, eagerness: eagerness * rank,
    joke=lambda rng, count: rng.choice([1, 0, rng.random()], count, p=[0.5, 0.2, 0.3]),
    inflating=0,
):
    """Submitted scores, and which are true. Those who inflate add up to 15% of the maximum."""
    ranks = ndtri((rankdata(everyone) - 0.5) / len(everyone))
    keenest = np.argsort(-keenness(ranks, eagerness) + rng.logistic(size=len(everyone)))[:wanted]
    joking, inflated = rng.random(wanted) < fake_rate, rng.random(wanted) < inflating
    scores = everyone[rng.permutation(keenest)] + inflated * rng.uniform(0, 0.15, wanted) * cohort.max_score
    scores = np.where(joking, joke(rng, wanted) * cohort.max_score, scores)
    marks = (np.round(scores / cohort.step) * cohort.step).clip(0, cohort.max_score).round(4)
    return marks, ~joking & ~inflated


def large_class(cohort, rng):
    return rng.choice(cohort.values, 20_000, p=cohort.counts / cohort.counts.sum())


def show(script, name, runs):
    table = {
        method: {column: np.mean([run[method][column] for run in runs]) for column in script.COLUMNS}
        for method in runs[0]
    }
    cells = [
        ", ".join(f"{script.lead(table, f'{what}_error', rivals):.2f}" for what in ("cut", "top"))
        for rivals in (script.TEXTBOOK, script.BASELINES)
    ]
    ours = table["estimator"]
    errors = f"{ours['cut_error']:.1f}, {ours['top_error']:.1f}"
    print("|", " | ".join([name, errors, *cells, f"{ours['cut_cover']:.0f}, {ours['top_cover']:.0f}"]), "|")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--trials", type=int, default=900)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    sys.path.insert(0, str(args.folder))
    script = importlib.import_module("score")
    sources = script.load_sources(args.folder / "cohorts")
    run = partial(script.run, script.BASELINES | {"estimator": answer})

    def without(index, name, scenario):
        others = {other: kind for other, kind in KINDS.items() if other != name}
        sampler._start.cache_clear()
        with patch.object(prior, "KINDS", others):
            return run([sources[index]], scenario, args.trials // len(sources), args.seed + index)

    print("| | Error: cut, top | Lead over textbook | Lead over all | Coverage |")
    for scenario in script.SCENARIOS:
        runs = {name: without(index, name, scenario) for index, name in enumerate(KINDS)}
        show(script, f"`{scenario}`, source left out", list(runs.values()))
        for name in runs if scenario == "trolls" else ():
            show(script, f"`trolls` on {name}, left out", [runs[name]])
    sampler._start.cache_clear()
    for name, habit in HABITS.items():
        with patch.object(script, "collect_scores", partial(collect_scores, **habit)):
            show(script, f"`trolls`, {name}", [run(sources, "trolls", args.trials, args.seed)])
    large = [[cohort for cohort in source if cohort.counts.sum() >= 1000] for source in sources]
    with patch.multiple(script, seat_class=large_class, SUBMISSIONS=(5000,)):
        for scenario in ("random", "trolls", "slips"):
            runs = [run([source], scenario, args.trials // 45, args.seed) for source in large if source]
            show(script, f"`{scenario}`, 5,000 of 20,000", runs)


if __name__ == "__main__":
    main()
