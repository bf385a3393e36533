"""A reader who knows the class's true curve, and reads the whole snapshot, goes after rank slips."""

import numpy as np
import pytest
from scipy.special import ndtri

SIZE, VICTIMS = 227, 24
EVERYONE = np.round(60 - 15 * ndtri((np.arange(SIZE) + 0.5) / SIZE)).clip(0, 100)  # best first
LEVERS = {
    "none": {},
    "a narrow fact": {"fact": "sd 3"},
    "a narrow expectation": {"settings": {"earlier_sd": "3"}},
    "four false slips": {"false slips": True},
    "a small class": {"settings": {"size": 60}},
    "a huge class": {"settings": {"size": 100_000}},
}


@pytest.mark.parametrize("lever", LEVERS)
async def test_a_slip_gives_no_better_guess_than_a_plain_blurred_score(room, lever):
    pulled, random = LEVERS[lever], np.random.default_rng(0)
    settings = {"size": SIZE} | pulled.get("settings", {})
    places, seen = random.permutation(min(SIZE, settings["size"]))[:VICTIMS], []
    for place in places:
        await room.env.advance_time(60)  # past the limit on the organiser's requests
        await room.rep.run("exam create", name=f"Maths {place}", **settings)
        if fact := pulled.get("fact"):
            await room.rep.run("exam fact", fact=fact, exam=f"Maths {place}")
        (victim,) = await room.crowd([f"{EVERYONE[place]:.0f}"], rank=str(place + 1), exam=f"Maths {place}")
        for offset in (-2, -1, 1, 2):
            false_slip = {"rank": str(114 - 45 * offset)} if pulled.get("false slips") else {}
            await room.crowd([60 + offset], exam=f"Maths {place}", **false_slip)
        server = room.store.server(room.guild.id)
        file = server.file([*server.exams.values()][-1])
        seen.append(file.members.get(file.key(victim.actor.id)).blurred[:2])
    seen = np.array(seen)

    # The reader is spared learning how the blur works: their guess is fitted to the right answers.
    truth, ranks = EVERYONE[places], -ndtri(seen[:, 1])
    at_that_rank = np.interp(seen[:, 1] * settings["size"], np.arange(SIZE) + 0.5, EVERYONE)
    plain = truth[:, None] + 4 * random.standard_normal((VICTIMS, 200))
    assert error(truth, seen[:, 0], ranks, at_that_rank) > np.mean([error(truth, one) for one in plain.T])


def error(truth, *clues):
    """The standard error of the best linear guess."""
    known = np.column_stack([np.ones(len(truth)), *clues])
    misses = truth - known @ np.linalg.lstsq(known, truth)[0]
    return np.sqrt(misses @ misses / (len(truth) - known.shape[1]))
