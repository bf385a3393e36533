"""The adapter through which a scoring script tests the default model. docs/model.md gives the method.

Scores and slips are blurred as a snapshot blurs them, and the model has the bot's defaults.
"""

import zlib
from collections import Counter
from itertools import zip_longest

import numpy as np

from engine.blur import BLUR, Noise, blur_grade, blur_score, blur_slip
from engine.cohort.arrays import stepped_range
from engine.cohort.history import summarise
from engine.evidence import Evidence, ExamSpec, Fact, FactKind, Poll, Rank, Recall, Slip
from engine.inference import infer
from engine.scales import Rule, numbered


def snapshot(spec, scores, ranks=()):
    """The poll of these scores, the first few with a rank. The noise stands in for the bot's secret one."""
    random = np.random.default_rng(zlib.crc32(repr(scores).encode()))
    readings = [
        blur_slip(score, rank, spec.max_score, Noise(*noise), size_assumed=False)
        if rank
        else blur_score(score, spec.max_score, Noise(*noise))
        for score, rank, noise in zip_longest(
            scores, ranks, random.standard_normal((len(scores), 3)).tolist()
        )
    ]
    slips = sorted(Slip(*reading) for reading in readings if reading.top is not None)
    return Poll(tuple(sorted(reading.score for reading in readings)), tuple(slips), BLUR * spec.max_score)


def exam_of(case):
    spec, slips = ExamSpec(case["max_score"], case["step"], case["class_size"]), case.get("slips", ())
    with_slips = [slip["score"] for slip in slips]
    scores = [*with_slips, *(Counter(case["scores"]) - Counter(with_slips)).elements()]
    ranks = [Rank(slip["rank"], slip["ties"], spec.size) for slip in slips]
    kinds = (FactKind.MEAN, FactKind.SD)
    facts = tuple(Fact(kind, case[kind]) for kind in kinds if case.get(kind) is not None)
    return spec, snapshot(spec, scores, ranks), facts


def recall_of(recalled):
    """Only whole batches of five count, as in the bot."""
    if not recalled:
        return Recall()
    scale, grades = numbered(Rule.SCHOOL, *(100 * share for share in recalled["shares"])), recalled["grades"]
    told = [grade for grade in grades if grade]
    noises = np.random.default_rng(zlib.crc32(repr(grades).encode())).standard_normal(len(told) // 5 * 5)
    blurred = [
        blur_grade(scale, str(grade), noise) for grade, noise in zip(told, noises.tolist(), strict=False)
    ]
    return Recall(len(blurred), sum(blurred))


def answer(case):
    history = tuple(summarise(*exam_of(past)) for past in case["history"])
    recall = recall_of(case.get("recalled"))
    posterior = infer(
        Evidence(*exam_of(case), fair_sample=case["random_sample"], history=history, recall=recall)
    )

    # The script asks for the k-th best score, whatever grade a tie there would get.
    shares, size = np.array(case["shares"]), case["class_size"]
    above = (np.maximum(1, np.floor(shares * size + 0.5)) - 0.5) / size if size else shares
    versions = posterior.quantiles(1 - above)
    cuts = stepped_range(versions.T, np.full(len(versions), 1 / len(versions)))
    tops = {score: posterior.standing(score).top_percent for score in set(case["scores"])}
    return {
        "cuts": cuts[:, [1, 0, 2]].tolist(),
        "top_percent": [[top.low, top.estimate, top.high] for top in map(tops.get, case["scores"])],
    }
