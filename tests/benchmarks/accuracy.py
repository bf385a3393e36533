"""The adapter through which a scoring script tests the default model. docs/model.md gives the method.

Scores and slips are blurred in batches of five, as snapshots take them, and the model has the bot's defaults.
"""

import zlib
from dataclasses import replace

import numpy as np

from engine.blur import BLUR, blur
from engine.cohort.arrays import stepped_range
from engine.evidence import Evidence, Fact, FactKind, Paper, PastExam, Poll, Rank, Reading, Slip
from engine.inference import infer

BATCH = 5


def snapshot(paper, readings, facts=()):
    """The poll after these readings have arrived. The noise stands in for the bot's secret one."""
    noises = (
        np.random.default_rng(zlib.crc32(repr(readings).encode())).standard_normal(len(readings)).tolist()
    )
    poll = Poll(blur=BLUR * paper.max_score)
    for start in range(0, len(readings), BATCH):
        batch = slice(start, start + BATCH)
        blurred = blur(readings[batch], noises[batch], Evidence(paper, poll, facts))
        scores = [*poll.scores, *(reading.score for reading in blurred)]
        slips = [*poll.slips, *(Slip(*reading) for reading in blurred if reading.top is not None)]
        poll = replace(poll, scores=tuple(sorted(scores)), slips=tuple(sorted(slips)))
    return poll


def exam_of(case):
    paper = Paper(case["max_score"], case["step"], case["class_size"])
    readings = [Reading(score) for score in case["scores"]]
    for slip in case.get("slips", ()):
        top = Rank(slip["rank"], slip["ties"], paper.size).top
        readings[readings.index(Reading(slip["score"]))] = Reading(slip["score"], top)
    kinds = (FactKind.MEAN, FactKind.SD)
    facts = tuple(Fact(kind, case[kind]) for kind in kinds if case.get(kind) is not None)
    return paper, snapshot(paper, readings, facts), facts


def answer(case):
    history = tuple(PastExam(*exam_of(past)) for past in case["history"])
    posterior = infer(Evidence(*exam_of(case), fair_sample=case["random_sample"], history=history))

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
