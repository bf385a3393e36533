"""The grade, the rank, the top percent and the cuts agree as they are printed."""

import json
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.words import Words, unstyled
from bot.exams.cuts.lines import cuts_section, grade_line
from bot.exams.cuts.summary import summary_of
from bot.main import main
from engine.evidence import Evidence, ExamSpec, Model, Observation, Poll, Rank
from engine.inference import infer
from engine.scales import CSAT, FIVE_GRADE, NINE_GRADE

ENGLISH = Words("en")
STATED = re.compile(r"(?:(?:Most likely|Around) grade|^Grade(?= \d$)) (\d)", re.MULTILINE)


def assert_the_cuts_give_the_grade(text, score):
    stated = int(STATED.search(text)[1])
    cuts = {int(grade): float(cut) for grade, cut in re.findall(r"^Grade (\d): ([\d.]+)", text, re.MULTILINE)}
    assert all(score < cut for grade, cut in cuts.items() if grade < stated)
    assert score >= cuts.get(stated, 0) or stated == max(
        cuts
    )  # nobody falls out of the last grade with seats


evidence = st.builds(
    Evidence,
    st.builds(
        ExamSpec,
        st.just(100.0),
        st.sampled_from([1.0, 0.1]),
        st.sampled_from([None, 13, 30, 227]),
        st.sampled_from([NINE_GRADE, FIVE_GRADE, CSAT]),
        st.just(0.0),
        st.just(0.0),
    ),
    st.lists(st.integers(30, 100), max_size=10).map(lambda scores: Poll(tuple(sorted(scores)), blur=4)),
    model=st.sampled_from(Model),
)


@settings(max_examples=80)
@given(evidence, st.integers(200, 1000), st.none() | st.integers(1, 13))
def test_the_printed_cuts_give_the_stated_grade(evidence, tenths, place):
    score, size = tenths / 10, evidence.spec.size
    rank = Rank(place, 1, size) if place and size else None
    summary = summary_of(
        evidence, infer(evidence).including(Observation(score, rank and rank.top)), score, rank
    )
    lines = grade_line(ENGLISH, summary), *cuts_section(ENGLISH, summary).lines
    assert_the_cuts_give_the_grade(unstyled("\n".join(lines)), score)


@settings(max_examples=25)
@given(evidence)
def test_rank_top_and_grade_agree_and_a_better_what_if_never_does_worse(evidence):
    posterior, (size, scale) = infer(evidence), (evidence.spec.size, evidence.spec.scale)
    summaries = [summary_of(evidence, posterior, score) for score in range(20, 100, 2)]
    grades = np.array([scale.labels.index(one.grade) for one in summaries])
    assert (np.diff(grades) <= 0).all()
    assert (np.diff([one.standing.top_percent.estimate for one in summaries]) <= 1e-9).all()
    if size:
        places = np.array([int(one.standing.rank.estimate + 0.5) for one in summaries])
        assert (np.diff(places) <= 0).all()
        assert (scale.grade_of_rank(places, 1, size) == grades).all()


@pytest.mark.parametrize("size", [13, 227])
async def test_so_do_the_replies_in_discord(room, size):
    await room.rep.run("exam create", name="Maths", size=size)
    scores = np.random.default_rng(size).normal(70, 14, min(size, 40)).clip(20, 99).round().tolist()
    people = await room.crowd(scores)
    for score, person in zip(scores, people, strict=True):
        assert_the_cuts_give_the_grade((await person.submit(score)).text, score)
    # Each newcomer's answer rests on the same snapshot, since the one before has withdrawn.
    grades = []
    for score in range(40, 100, 3):
        assert_the_cuts_give_the_grade((reply := await room.join().submit(score)).text, score)
        grades.append(int(STATED.search(reply.text)[1]))
        await reply.press("Withdraw")
    assert grades == sorted(grades, reverse=True)


async def test_a_known_rank_bounds_the_cuts(room):
    await room.rep.run("exam create", name="Maths", size=230, scale="5-grade")
    reply = await room.join().submit(82.7, rank="22")
    assert reply.text.splitlines()[1] == "Grade 1"
    assert_the_cuts_give_the_grade(reply.text, 82.7)


@pytest.mark.parametrize(("fraction", "cuts_are_finer"), [(0, False), (0.7, True)])
async def test_the_step_is_learnt_from_many_scores(room, fraction, cuts_are_finer):
    await room.rep.run("exam create", name="Maths", max=40, size=230)
    await room.crowd([20 + index + fraction for index in range(14)] + [30.5])
    cuts = re.findall(r"^Grade \d: ([\d.]+)", (await room.bystander.run("gradecut")).text, re.MULTILINE)
    assert any("." in cut for cut in cuts) == cuts_are_finer


def printed(capsys, arguments):
    assert main(["estimate", *arguments.split()]) == 0
    return capsys.readouterr().out


def test_the_json_has_the_stated_grade(capsys):
    for score in range(60, 95, 3):
        found = json.loads(printed(capsys, f"82 64 91 55 73 --size 227 --score {score} --json"))
        assert found["you"]["grade"] == next(
            cut["grade"] for cut in found["cuts"] if score >= cut["estimate"]
        )


def test_a_grade_with_a_chance_is_never_said_to_go_to_nobody(capsys):
    text = printed(capsys, "--size 70 --scale A=30%,B=40%,C --q1 83 --median 88 --q3 100 --score 100")
    assert "A: nobody" not in text
    assert re.search(r"A: (probably nobody|\d+ \()", text)
    assert "A: probably nobody" in printed(capsys, "--size 70 --scale A=30%,B=40%,C --median 100 --score 100")


def test_face_value_is_the_place_among_the_submissions(capsys):
    scores = "50 55 58 60 62 65 68 70 72 75"
    tops = [
        json.loads(printed(capsys, f"{scores} --score {one} --json"))["you"]["face_value_top"]
        for one in (76, 62)
    ]
    assert tops == pytest.approx([100 * 0.5 / 11, 55])
