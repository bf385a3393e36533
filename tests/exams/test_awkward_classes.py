"""Evidence that conflicts, classes that all submit, and negative marking."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from scipy.special import ndtri

from bot.main import main

PARTIAL_MARKS = np.round(45 + 10 * ndtri((np.arange(30) + 0.5) / 30)).tolist()
WARNING = "The scores and the announced figures don't agree"


async def test_a_conflict_is_told_widens_the_ranges_and_teaches_nothing(room):
    await room.rep.run("exam create", name="Maths", size=227)
    await room.crowd(PARTIAL_MARKS)
    await room.rep.run("exam board")
    assert WARNING in await room.rep.run("exam fact", fact="mean 63.5")
    await room.env.advance_time(20)
    assert WARNING in room.public()[0]
    for reply in (await room.join().submit(50), await room.join().submit(50, rank="60")):
        assert WARNING in reply and ">99%" not in reply
    low, high = re.search(
        r"Class mean [\d.]+ \(([\d.]+)–([\d.]+)", (await room.rep.run("gradecut")).text
    ).groups()
    assert float(low) < 42 and float(high) > 63
    await room.rep.run("exam create", name="English")
    assert "earlier exam" not in await (await room.rep.run("gradecut", exam="English")).explained()


@pytest.mark.parametrize(
    ("fact", "conflicts"), [("mean 47", False), ("mean 30", False), ("median 70", True), ("3컷 80", True)]
)
def test_only_what_volunteering_cannot_explain_is_a_conflict(capsys, fact, conflicts):
    assert main(["estimate", *map(str, PARTIAL_MARKS), "--size", "227", "--fact", fact, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["update"]["conflict"] == conflicts


@pytest.mark.parametrize(
    ("size", "batches"), [(10, [5, 10]), (13, [8, 13]), (24, [5, 10, 19, 24]), (43, [5, 10, 15])]
)
async def test_a_small_classs_last_batch_ends_with_the_class(room, size, batches):
    await room.rep.run("exam create", name="Maths", size=size)
    counts = set()
    for _ in range(batches[-1]):
        await room.crowd([70])
        counts.add(int(re.search(r"Based on (\d+)", (await room.join().run("gradecut")).text)[1]))
    assert sorted(counts) == [0, *batches]


@pytest.mark.parametrize("model", ["default", "textbook"])
async def test_negative_marking(room, model):
    assert "down to -25" in await room.rep.run("exam create", name="GATE", size=300, min="-25", model=model)
    await room.rep.run("course create", name="Physics", parts="GATE 50, Final 50")
    assert "less than the lowest possible score, -25" in await room.join().submit(-26)
    student, *_ = await room.crowd(["-7.5", "−3", 4, 10, 12, 15, 22, 31, -1, 8])
    assert (await student.run("me")).rows["GATE"][0] == "-7.5/100"
    assert "GATE (50%): -7.5/100 → -3.75" in await student.run("need")
    assert "lower quartile -2" in await room.rep.run("exam fact", fact="q1 -2")
    assert re.search(r"Grade 8: -\d", (await student.run("gradecut", score="-5")).text)
    assert "can't go above -25" in await room.rep.run("exam edit", min="0")


def test_negative_marking_in_the_terminal(capsys):
    Path("scores.csv").write_text("Name,Score\nA,-4\nB,12\nC,31\n")
    assert (
        main(["estimate", "-7", "20", "--file", "scores.csv", "--min", "-25", "--chart", "a.png", "--json"])
        == 0
    )
    found = json.loads(capsys.readouterr().out)
    assert (found["count"], found["sample_mean"]) == (5, pytest.approx(10.4))
    assert main(["estimate", "--file", "scores.csv"]) == 2
    main(["estimate", "-17", "-7", "5", "--min", "-25", "--lang", "en"])
    assert " ~ -" in capsys.readouterr().out
    assert main(["estimate", "20", "--min", "25"]) == 2
    assert "between -100 and 0" in capsys.readouterr().err
