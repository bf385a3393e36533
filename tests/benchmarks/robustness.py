"""The tables of docs/model.md: each source left out of the prior, then other habits and huge polls.

python -m tests.benchmarks.robustness [--trials 1080] [--seed 0] [--scenario NAME]...
"""

import argparse
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np
from scipy.special import ndtri
from scipy.stats import rankdata

from engine.cohort import particles, prior
from tests.benchmarks import score
from tests.benchmarks.accuracy import answer

run = partial(score.run, score.BASELINES | {"estimator": answer})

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


def show(name, runs):
    table = {
        method: {column: np.mean([run[method][column] for run in runs]) for column in score.COLUMNS}
        for method in runs[0]
    }
    leads = [
        ", ".join(f"{score.lead(table, f'{what}_error', rivals):.2f}" for what in ("cut", "top"))
        for rivals in (score.TEXTBOOK, {"hand_fixed": None})
    ]
    ours = table["estimator"]
    errors, held = (
        f"{ours['cut_' + what]:.{digits}f}, {ours['top_' + what]:.{digits}f}"
        for what, digits in (("error", 1), ("cover", 0))
    )
    print("|", " | ".join([name, errors, *leads, held]), "|", flush=True)


def left_out(scenario, trials, seed):
    """A run for each source, with no kind in the prior that was fitted to it."""
    folder = {"odd": "odd", "real": "volunteers"}.get(
        scenario, "paired" if "recalled" in scenario else "cohorts"
    )
    sources = {}
    for path in sorted((score.DATA / folder).glob("*.csv")):
        with patch.object(Path, "glob", lambda *_, path=path: [path]):
            for source in score.sources_for(scenario, score.DATA):
                sources[path.stem] = source
    for index, (name, source) in enumerate(sources.items()):
        others = {other: kind for other, kind in prior.KINDS.items() if not other.startswith(name)}
        particles._start.cache_clear()
        with patch.object(prior, "KINDS", others):
            yield run([source], scenario, trials // len(sources), seed + index)
    particles._start.cache_clear()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--trials", type=int, default=1080)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scenario", action="append", choices=[*score.SCENARIOS, "habits"])
    args = parser.parse_args()

    print("| | Error | Lead over textbook | Lead over `hand_fixed` | Coverage |")
    for scenario in args.scenario or [*score.SCENARIOS, "habits"]:
        if scenario == "habits":
            other_habits(args.trials, args.seed)
        else:
            show(f"`{scenario}`", list(left_out(scenario, args.trials, args.seed)))


def other_habits(trials, seed):
    sources = score.sources_for("trolls", score.DATA)
    for name, habit in HABITS.items():
        with patch.object(score, "collect_scores", partial(collect_scores, **habit)):
            show(f"`trolls`, {name}", [run(sources, "trolls", trials // 2, seed)])
    large = [[cohort for cohort in source if cohort.counts.sum() >= 1000] for source in sources]
    with patch.multiple(score, seat_class=large_class, SUBMISSIONS=(5000,)):
        for scenario in ("random", "trolls", "slips"):
            runs = [run([source], scenario, max(trials // 54, 1), seed) for source in large if source]
            show(f"`{scenario}`, 5,000 of 20,000", runs)


if __name__ == "__main__":
    main()
