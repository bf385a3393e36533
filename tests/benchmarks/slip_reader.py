"""The best possible reader of a snapshot, who knows every score in the class but not whose it is.

python -m tests.benchmarks.slip_reader
"""

import numpy as np

from engine import blur
from engine.evidence import Rank
from tests.benchmarks import score


def misses(everyone, size, trials=1500):
    """Mean errors in points of 100, from a plain score, from a slip, and from one after the other.

    `size` is the organiser's word for the class size, or None where each slip states the true one.
    """
    scores, ties = np.unique(100 * everyone, return_counts=True)
    places = len(everyone) - ties.cumsum() + 1
    able = places + ties - 1 <= (size or len(everyone))  # any other rank is refused
    scores, ties, places = scores[able], ties[able], places[able]
    ranks = [Rank(*pair, size or len(everyone)) for pair in zip(places.tolist(), ties.tolist(), strict=True)]

    random = np.random.default_rng(0)
    victims = random.choice(len(scores), trials, p=ties / ties.sum())
    noises = [blur.Noise(*noise) for noise in random.standard_normal((trials, 3)).tolist()]
    pairs = list(zip(victims, noises, strict=True))
    plain = np.array([blur.blur_score(scores[one], 100, noise).score for one, noise in pairs])
    moved, tops, rank_sd = np.array(
        [blur.blur_slip(scores[one], ranks[one], 100, noise, size_assumed=bool(size)) for one, noise in pairs]
    ).T

    def log_likelihood(seen, expected, sd):
        return -0.5 * ((seen[:, None] - expected) / sd) ** 2

    def miss(log_fit):
        chances = np.exp(log_fit - log_fit.max(axis=1, keepdims=True)) * ties
        medians = (chances.cumsum(axis=1) < chances.sum(axis=1, keepdims=True) / 2).sum(axis=1)
        return abs(scores[medians] - scores[victims]).mean()

    slope = blur.USUAL_SLOPE / 100
    offsets = np.array([blur.squeezed_deviate(rank.top) for rank in ranks]) - slope * scores
    by_rank = log_likelihood(-blur.ndtri(tops) - slope * moved, offsets, rank_sd[0])
    by_plain = log_likelihood(plain, scores, 100 * blur.BLUR)
    by_moved = log_likelihood(moved, scores, 100 * blur.SLIP_BLUR)
    return miss(by_plain), miss(by_moved + by_rank), miss(by_plain + by_rank)


def main():
    random = np.random.default_rng(0)
    cohorts = [cohort for source in score.load_sources(score.DATA / "cohorts") for cohort in source]
    classes = [score.seat_class(cohort, random) / cohort.max_score for cohort in cohorts]
    print("| | Plain | Slip | Both | Worst slip / plain | Worst both / plain | Slip is better in |")
    for name, share in [("on the slip", None), ("right", 1), ("a quarter", 0.25), ("400 times", 400)]:
        sizes = [(one, share and round(share * len(one))) for one in classes]
        usable = [(one, size) for one, size in sizes if len(set(np.sort(one)[::-1][:size])) > 3]
        plain, slip, both = np.array([misses(one, size) for one, size in usable]).T
        worst = (slip / plain).min(), (both / plain).min()
        figures = (f"{figure:.2f}" for figure in (plain.mean(), slip.mean(), both.mean(), *worst))
        print(f"| Class size {name} |", " | ".join(figures), f"| {(slip < plain).sum()} of {len(usable)}")


if __name__ == "__main__":
    main()
