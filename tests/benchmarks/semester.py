"""Are /need's grade probabilities right? Scored on real pairs of exams, and timed.

    python -m tests.benchmarks.semester [--trials 1000] [--seed 200] [--scale 9-grade] [--coursework]

The cohorts are real. Who submits a midterm score, and who jokes, is simulated. So is all coursework.
"""

import argparse
import csv
import time
from collections import defaultdict
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.special import ndtri

from bot.card import service as card
from bot.card.views import card_report
from bot.core.context import Context
from bot.core.grading import make_spec
from bot.core.linking import grading_named
from bot.core.words import Words
from bot.exams.setup import service as setup
from bot.exams.submit import service as submitting
from bot.semester.courses import service as courses
from bot.semester.need import service as need
from bot.semester.need import views
from bot.semester.need.plan import NeedOptions, PlanPart, make_plan, progress
from engine.blur import BLUR, Noise, blur_score
from engine.evidence import Evidence, Observation, Poll
from engine.inference import infer
from engine.results import Belief
from engine.semester.classes import Part, PartKind
from engine.semester.forecast import forecast
from engine.semester.totals import exact, rounded
from storage.store import Store
from storage.vault import Vault
from tests.benchmarks.score import DATA

SUBMISSIONS = (5, 10, 20, 40, 80)
MIDTERM_WEIGHTS = (50, 40, 30)
WEIGHTS_WITH_COURSEWORK = ((30, 30, 40), (40, 40, 20), (25, 25, 50))
COURSEWORK_MAX = 40
LARGEST_CLASS = 400
JUDGED = 4  # honest submitters in each trial
INDEPENDENT = Belief(0.0, 0.0)
OURS, UNSEEN = "/need", "/me, with the final unseen"


def load(folder):
    """For each file, its cohorts: the two maximums, and everyone's two scores."""
    sources = []
    for path in sorted(folder.glob("*.csv")):
        cohorts = defaultdict(list)
        with path.open(encoding="utf-8") as file:
            for row in csv.DictReader(file):
                key = row["cohort"], float(row["max_1"]), float(row["max_2"])
                cohorts[key].append((float(row["score_1"]), float(row["score_2"])))
        sources.append([(key[1:], np.array(scores)) for key, scores in cohorts.items()])
    return sources


def ranks_and_ties(scores):
    return 1 + (scores > scores[:, None]).sum(axis=1), (scores == scores[:, None]).sum(axis=1)


def standing(scores):
    ranks, ties = ranks_and_ties(scores)
    return -ndtri((ranks - 1 + ties / 2) / len(scores))


def simulated_coursework(scores, random):
    """Whole marks that pile up at full marks, with a tail below: not the curve that the model assumes."""
    ability = standing(standing(scores[:, 0]) + standing(scores[:, 1]))
    correlation, lost = random.uniform(0.2, 0.8), random.uniform(0.03, 0.25)
    form = correlation * ability + np.sqrt(1 - correlation**2) * random.normal(size=len(scores))
    losses = np.maximum(random.uniform(0.3, 2.0) - form, 0) ** 1.3
    return np.round(COURSEWORK_MAX * np.clip(1 - lost * losses / losses.mean(), 0, 1))


def poll(midterm, max_score, random):
    """Who submits, what they say, and whether it is true. Better students are keener."""
    count = random.choice([count for count in SUBMISSIONS if count <= 0.7 * len(midterm)])
    eagerness = min(2.0, 0.5 * np.exp(0.7 * random.normal()))  # as in score.py
    keenness = eagerness * standing(midterm) + random.logistic(size=len(midterm))
    who = random.permutation(np.argsort(-keenness)[:count])
    honest, kind = random.random(count) >= random.uniform(0, 0.2), random.random(count)
    jokes = np.select([kind < 0.5, kind < 0.7], [max_score, 0], np.round(random.random(count) * max_score))
    return who, np.where(honest, midterm[who], jokes), honest


def trial(sources, grading, scale, random, with_coursework):
    """For a few students, the true semester grade, and each method's probabilities."""
    source = sources[random.integers(len(sources))]
    (max_1, max_2), scores = source[random.integers(len(source))]
    if len(scores) > LARGEST_CLASS:
        scores = random.permutation(scores)[: random.integers(120, LARGEST_CLASS + 1)]
    size, weight = len(scores), int(random.choice(MIDTERM_WEIGHTS))
    weights = weight, 100 - weight
    if with_coursework:
        weights = random.choice(WEIGHTS_WITH_COURSEWORK).tolist()
        scores = np.column_stack([scores, simulated_coursework(scores, random)])
    worth = [one / exact(most) for one, most in zip(weights, (max_1, max_2, COURSEWORK_MAX), strict=False)]
    totals = np.array([float(rounded(np.dot(list(map(exact, row)), worth))) for row in scores.tolist()])
    grades, midterm_grades = (
        grading.scale.grade_of_rank(*ranks_and_ties(values), size) for values in (totals, scores[:, 0])
    )

    spec = make_spec(scale, max_1, size)
    who, said, honest = poll(scores[:, 0], max_1, random)
    readings = [Observation(score) for score in said.tolist()]
    noises = [Noise(noise, 0, 0) for noise in random.normal(size=len(who)).tolist()]
    blurred = [
        blur_score(one.score, spec.max_score, noise) for one, noise in zip(readings, noises, strict=True)
    ]
    shared = infer(Evidence(spec, Poll(tuple(sorted(one.score for one in blurred)), blur=BLUR * max_1)))

    for index in np.flatnonzero(honest)[:JUDGED]:
        student, own = who[index], readings[index]
        posterior = shared.including(own, instead_of=blurred[index])
        share = exact(own.score) / exact(max_1)
        parts = [Part(weights[0], max_1, share, posterior=posterior), Part(weights[1], max_2)]
        if with_coursework:
            mark = exact(scores[student, 2].item()) / COURSEWORK_MAX
            parts.append(Part(weights[2], COURSEWORK_MAX, mark, kind=PartKind.COURSEWORK))
        pieces = [PlanPart("", part) for part in parts]
        independent = forecast(parts, grading, size, correlation=INDEPENDENT)
        methods = {
            OURS: make_plan(
                pieces, grading, size, NeedOptions(what_if=f"{scores[student, 1]:.4f}")
            ).outcome.grades,
            "parts independent": independent.chances(totals[student]),
            "same grade as the midterm, truly": dict(
                enumerate(np.eye(len(spec.scale.labels))[midterm_grades[student]])
            ),
            "same grade as the midterm, as estimated": posterior.standing(own.score).grades,
            UNSEEN: progress(pieces, grading, size).outcome.grades,
        }
        if with_coursework:
            told = [*parts[:2], replace(parts[2], given_mean=scores[:, 2].mean())]
            methods["/need, told the coursework's mean"] = forecast(told, grading, size).chances(
                totals[student]
            )
        yield grades[student], {name: list(chances.values()) for name, chances in methods.items()}


def print_calibration(title, stated, happened):
    fifths = np.minimum(stated * 5, 4).astype(int)
    print(f"\n{title}\n{'fifth':>10}{'cases':>8}{'stated':>8}{'true':>8}{'gap':>8}")
    for fifth in np.unique(fifths):
        within = fifths == fifth
        said, true = 100 * stated[within].mean(), 100 * happened[within].mean()
        print(
            f"{20 * fifth:>5}–{20 * fifth + 20:<4}{within.sum():8}{said:8.1f}{true:8.1f}{true - said:+8.1f}"
        )


def score(folder, trials, seed, scale, with_coursework=False):
    sources, grading, random = load(folder), grading_named(scale), np.random.default_rng(seed)
    cases = [case for _ in range(trials) for case in trial(sources, grading, scale, random, with_coursework)]
    truth = np.eye(len(grading.scale.labels))[[grade for grade, _ in cases]]
    stated = {name: np.array([methods[name] for _, methods in cases]) for name in cases[0][1]}
    print(f"{len(cases)} students in {trials} classes, {scale}, seed {seed}\n\nBrier score (lower is better)")
    for name, chances in stated.items():
        print(f"{name:42}{((chances - truth) ** 2).sum(axis=1).mean():.3f}")
    error = stated[OURS].argmax(axis=1) - truth.argmax(axis=1)
    print(f"\n/need's likeliest grade: too good {(error < 0).mean():.1%}, too bad {(error > 0).mean():.1%}")
    print_calibration("/need: each grade, given the final's score", stated[OURS], truth)
    or_better = (table.cumsum(axis=1)[:, :-1] for table in (stated[OURS], truth))
    print_calibration("/need: each grade or better, given the final's score", *or_better)
    print_calibration(UNSEEN, stated[UNSEEN], truth)


def time_replies(course_count=10, members=40):
    """Warm, through a real store, with the words and the chart. Each reply is for another member."""
    random, words, now = np.random.default_rng(0), Words("ko"), datetime(2027, 5, 1, tzinfo=UTC)
    with TemporaryDirectory() as folder, Store(Path(folder), Vault("benchmark")) as store:
        visits = [Context(store.server(1), member, now) for member in range(members)]
        for name in (f"과목{letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXY"[:course_count]):
            (exam,) = setup.create(visits[0], f"{name} 중간", {"size": 227})
            courses.create(visits[0], name, courses.CourseChanges("중간 30, 기말 30, 수행 40"))
            for context in visits:
                submitting.submit(context, f"{1 + 99 * random.beta(5, 2.5):.0f}", exam.id)
        question = NeedOptions("과목A", marks="수행 36/40")
        replies = {
            "/need": lambda context: views.need(words, need.plan_for(context, question), question),
            f"/me, {course_count} courses": lambda context: card_report(words, card.card(context)),
        }
        print("\nWarm replies, ms of CPU")
        for name, reply in replies.items():
            spent = []
            for context in visits:
                started = time.process_time()
                reply(context)
                spent.append(1000 * (time.process_time() - started))
            print(f"{name:20} median {np.median(spent[1:]):.0f}, slowest {max(spent[1:]):.0f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--trials", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=200)
    parser.add_argument("--scale", default="9-grade", help="Any curve.")
    parser.add_argument("--coursework", action="store_true", help="Add simulated coursework to each course.")
    arguments = parser.parse_args()
    score(DATA / "paired", arguments.trials, arguments.seed, arguments.scale, arguments.coursework)
    time_replies()
