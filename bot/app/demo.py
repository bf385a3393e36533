"""A simulated class submits, through the real use-cases and a real temporary store."""

from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from bot.app import exams, submitting, viewing
from bot.app.submitting import Saved
from bot.app.viewing import Answer
from bot.app.visit import Visit
from engine.census import Census
from engine.results import Cut
from storage.store import Store
from storage.vault import Vault

CLASS_SIZE, SUBMISSIONS = 227, 41
SHOWN = (1, SUBMISSIONS)  # whose replies are printed, by order of arrival
EAGERNESS = 0.7  # how much likelier better students are to submit
JOKERS = (7, 23)  # who claim full marks
SAT_ON = datetime(2027, 4, 26, tzinfo=UTC)


@dataclass(frozen=True)
class Demo:
    replies: dict[int, tuple[Saved, Answer]]
    final: Answer
    true_cuts: tuple[Cut, ...]


def simulate(name: str, seed: int) -> Demo:
    random = np.random.default_rng(seed)
    everyone = np.round(100 * random.beta(4.2, 2.8, CLASS_SIZE))
    keenness = EAGERNESS * (everyone - everyone.mean()) / everyone.std() + random.logistic(size=CLASS_SIZE)
    given = random.permutation(everyone[np.argsort(-keenness)[:SUBMISSIONS]])
    given[list(JOKERS)] = 100

    with TemporaryDirectory() as folder, Store(Path(folder), Vault(f"demo {seed}")) as store:
        organiser = Visit(store.server(1), 0, SAT_ON)
        (exam,) = exams.create(organiser, name, exams.Changes(size=CLASS_SIZE))
        replies = {}
        for member, score in enumerate(given, start=1):
            visit = Visit(organiser.server, member, SAT_ON)
            saved = submitting.submit(visit, f"{score:.0f}", zero=True)
            if member in SHOWN and isinstance(saved, Saved):
                replies[member] = saved, viewing.standing(visit, exam.id)
        final = viewing.cuts(organiser)
    return Demo(replies, final, Census(exam.paper, tuple(sorted(everyone.tolist()))).estimate.cuts)
