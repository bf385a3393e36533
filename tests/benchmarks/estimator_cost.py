"""CPU time of the default model, on simulated polls.

OPENBLAS_NUM_THREADS=1 python -m tests.benchmarks.estimator_cost

The bot uses one thread too.
"""

import pickle
import time
from statistics import median

import numpy as np

from engine.evidence import Evidence, ExamSpec, Fact, FactKind, Observation, Rank
from engine.inference import infer
from tests.benchmarks.accuracy import snapshot

COUNTS = (0, 5, 20, 80, 500, 5000)


def milliseconds(action, repeats=40):
    times = []
    for _ in range(repeats):
        started = time.thread_time()
        action()
        times.append(1000 * (time.thread_time() - started))
    return median(times)


def simulated(count, with_clues):
    """A third of a class submits. With clues, the mean is announced and three in ten give a slip."""
    everyone = np.round(100 * np.random.default_rng(count).beta(4, 2.5, max(3 * count, 227)))
    scores, size = everyone[:count].tolist(), len(everyone)
    with_slips = scores[: round(0.3 * count)] if with_clues else []
    ranks = [Rank(int(sum(everyone > score)) + 1, int(sum(everyone == score)), size) for score in with_slips]
    spec = ExamSpec(size=len(everyone))
    facts = (Fact(FactKind.MEAN, round(everyone.mean(), 1)),) if with_clues else ()
    return Evidence(spec, snapshot(spec, scores, ranks), facts)


def row(count, with_clues):
    evidence = simulated(count, with_clues)
    shared = infer(evidence)

    def reply(own):
        mine = shared.including(own)
        return mine.estimate, mine.standing(own.score)

    return (
        milliseconds(lambda: infer(evidence).estimate),
        milliseconds(lambda: reply(Observation(82))),
        milliseconds(lambda: reply(Observation(82, 0.13))),
        len(pickle.dumps(shared)) / 1e6,
    )


def main():
    evidence = simulated(5, with_clues=False)
    print(f"first estimate, building its tables: {milliseconds(lambda: infer(evidence).estimate, 1):.0f} ms")
    columns = ("estimate ms", "own score ms", "own slip ms", "MB held")
    for with_clues in (False, True):
        print(f"\n{'mean and slips' if with_clues else 'scores only':>14}", *(f"{c:>13}" for c in columns))
        for count in COUNTS:
            print(f"{count:14}", *(f"{figure:13.2f}" for figure in row(count, with_clues)))


if __name__ == "__main__":
    main()
