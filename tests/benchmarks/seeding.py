"""Simulated exams to measure against, made through the real use-cases."""

from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from bot.core.context import Context, note_membership
from bot.exams.setup import service as setup
from bot.exams.submit import service as submitting
from storage.store import Store
from storage.vault import Vault
from tests.loopback.process import SECRET
from tests.loopback.server import APPLICATION, server_id

FIRST_MEMBER = 10**6


def simulated_scores(count, seed):
    return [f"{score:.1f}" for score in np.random.default_rng(seed).beta(4.5, 2.5, count) * 99 + 1]


@contextmanager
def data_folder():
    with TemporaryDirectory() as folder:
        yield Path(folder) / "data"


def seed(data, servers=(0,), names="Maths", scores=0, size=400):
    """Each exam gets the same number of scores, from the same members."""
    now = datetime.now(UTC)
    with Store(data, Vault(SECRET)) as store:
        for number in servers:
            server = store.server(server_id(number))
            note_membership(server, int(APPLICATION))
            for exam in setup.create(Context(server, 0, now), names, {"size": size, "scale": "9-grade"}):
                for member, score in enumerate(simulated_scores(scores, [number, exam.number])):
                    submitting.submit(Context(server, 10**15 + FIRST_MEMBER + member, now), score, exam.id)
