"""The reply's sentence and the ledger, checked as a teacher would: on the printed figures."""

import json
import re
from io import BytesIO

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from bot.core.canvas import grade_colours
from bot.core.words import Words, unstyled
from bot.exams.cuts.charts import standing_chart
from bot.exams.cuts.diagrams import trend_chart, update_chart
from bot.exams.cuts.explanation import bayes_section, how_bayes_got_here
from bot.exams.cuts.lines import standing_lines
from bot.exams.cuts.summary import summary_of
from bot.main import main
from engine.evidence import Evidence, ExamSpec, Fact, FactKind, Model, Observation, Poll, Recall, Slip
from engine.inference import infer
from engine.ledger import Own
from engine.scales import FIVE_GRADE
from storage.records import ShownCuts

ENGLISH = Words("en")
TWELVE = "22 25 27 28 30 31 31 33 34 35 37 39"
polls = st.builds(
    Poll,
    st.lists(st.integers(0, 100), max_size=25).map(sorted).map(tuple),
    st.sampled_from([(), (Slip(60, 0.4, 0.4),)]),
    st.just(4),
)
evidence = st.builds(
    Evidence,
    st.sampled_from([ExamSpec(), ExamSpec(size=40, scale=FIVE_GRADE), ExamSpec(size=227, min_score=-25)]),
    polls.filter(lambda poll: poll.scores or not poll.slips),
    st.sampled_from([(), (), (Fact(FactKind.MEAN, 58.25),), (Fact(FactKind.MEDIAN, 61),)]),
    fair_sample=st.booleans(),
    model=st.sampled_from([Model.DEFAULT, Model.DEFAULT, Model.TEXTBOOK]),
    recall=st.sampled_from([Recall(), Recall(5, 3)]),
)


def answered(evidence, score):
    own = Own(Observation(score))
    return summary_of(evidence, infer(evidence).including(*own), score, own=own)


def printed(*sections):
    return unstyled("\n".join(line for one in sections for line in one.lines)).replace("−", "-")


def on_paper(working):
    return eval(working.replace("×", "*").replace("²", "**2"))


@settings(max_examples=60)
@given(evidence, st.integers(0, 100))
def test_the_moves_sum_to_the_estimate_and_each_sum_is_right_as_printed(evidence, score):
    summary = answered(evidence, score)
    ledger, onwards, _ = (printed(section) for section in how_bayes_got_here(ENGLISH, summary))
    prior, *moves = map(float, re.findall(r"^([-+]?[\d.]+) (?:is the prior|by)", ledger, re.MULTILINE))
    posterior = re.search(r"^= (\S+) is the posterior", ledger, re.MULTILINE)[1]
    assert prior + sum(moves) == pytest.approx(float(posterior))
    assert f"now believe {posterior}" in printed(bayes_section(ENGLISH, summary))

    formula, weight = re.search(r"  = (.+²\))\n  = (\S+)", ledger).groups()
    assert on_paper(formula) == pytest.approx(float(weight), abs=0.00501)
    products = re.findall(r"^(-?[\d.]+ × .+) ≈ (\S+)$", ledger, re.MULTILINE)
    for working, result in [*products, *re.findall(r": (\S+ [-+] \S+) ≈ (\S+) →", onwards)]:
        assert on_paper(working) == pytest.approx(float(result), abs=0.501)
    assert products
    working, z = re.search(r"z = (.+) = (\S+)", onwards).groups()
    assert on_paper(working) == pytest.approx(float(z), abs=0.00501)


@settings(max_examples=80)
@given(evidence, st.integers(0, 100))
def test_the_reason_matches_the_direction_and_the_lower_half_is_never_top(evidence, score):
    summary = answered(evidence, score)
    sentence = printed(bayes_section(ENGLISH, summary))
    prior, average, now = map(
        float, re.search(r"of (\S+), .+ (\S+), and now believe (-?[\d.]*\d)", sentence).groups()
    )
    assert "high scorers" not in sentence or now < average
    assert "low scorers" not in sentence or now > average
    assert "what we expected" not in sentence or (now - average) * (prior - average) > 0
    lines = "\n".join(standing_lines(ENGLISH, summary))
    kind, share, percentile = re.search(r"(Top|Ahead of) ([\d.]+)%.* (\d+).. percentile", lines).groups()
    assert float(share) <= 50
    assert int(percentile) == pytest.approx(100 - float(share) if kind == "Top" else float(share), abs=1)


def test_the_json_steps_lead_from_the_prior_to_the_estimate(capsys):
    more = "--size 227 --last-grades 1,2,2,3,4 --median 27 --slip 40 30 --json"
    assert main(["estimate", *TWELVE.split(), *more.split()]) == 0
    found = json.loads(capsys.readouterr().out)
    update, steps = found["update"], {step["cause"]: step["change"] for step in found["update"]["steps"]}
    assert list(steps) == ["scores", "volunteers", "jokes", "shape", "last_grades", "facts", "slips"]
    assert update["prior"]["mean"] + sum(steps.values()) == pytest.approx(found["mean"]["estimate"])
    polled = update["prior"]["mean"] + sum(list(steps.values())[:5])
    assert update["after_scores"]["mean"] == pytest.approx(polled)
    assert steps["scores"] < -20 and steps["volunteers"] < 0 and steps["last_grades"] < 0
    assert abs(steps["shape"]) < 3


def test_the_terminal_prints_the_ledger(capsys):
    assert main(["estimate", *TWELVE.split(), "--score", "31"]) == 0
    assert re.search(
        r"is the prior.+by the scores.+is the posterior.+z = \(31", capsys.readouterr().out, re.DOTALL
    )


def test_the_likelihood_drawn_turns_the_prior_into_the_posterior():
    summary = answered(Evidence(ExamSpec(), model=Model.TEXTBOOK), 82)
    update = summary.estimate.update
    likelihood = update.posterior.over(update.prior)
    assert (likelihood.mean, likelihood.sd) == pytest.approx((82, 17))
    assert "from 62 to 68.7" in update_chart(ENGLISH, summary).description


def test_a_grade_keeps_its_colour_and_the_alt_text_has_the_figures():
    summary = answered(Evidence(ExamSpec(size=227)), 82)
    shown = tuple(ShownCuts(count, summary.estimate.cuts) for count in (0, 5))
    main_chart = standing_chart(ENGLISH, summary)
    for chart in (main_chart, trend_chart(ENGLISH, shown, summary.evidence.spec.scale)):
        pixels = np.asarray(Image.open(BytesIO(chart.png)).convert("RGB"))
        assert all((pixels == colour).all(axis=-1).any() for colour in grade_colours(9)[:4])
    assert re.search(r"Class mean \d+.+Grade 1: \d+", main_chart.description)


async def test_the_distances_follow_from_the_printed_cuts(room):
    await room.rep.run("exam create", name="Maths", size=227, scale="5-grade")
    text = (await room.join().submit(66.5)).text
    (gap, above), (margin, own) = re.findall(r"([\d.]+) points? (?:below|above) the grade (\d)", text)
    cuts = dict(re.findall(r"^Grade (\d): (\d+)", text, re.MULTILINE))
    assert (66.5 + float(gap), 66.5 - float(margin)) == (float(cuts[above]), float(cuts[own]))


async def test_buttons_add_my_rank_and_the_mean_also_after_closing(room):
    await room.rep.run("exam create", name="Maths", size=227, scale="5-grade")
    reply = await room.join().submit(82)
    await room.rep.run("exam close")
    ranked = await reply.fill_in("Add my rank", rank="17")
    assert "Grade 1\nTop 7.3%" in ranked and "Add my rank" not in ranked.buttons
    told = await ranked.fill_in("Add the announced mean", figures="52.3")
    assert "now believe 52.3, as announced" in told and "Add the announced mean" not in told.buttons
    assert "by what was announced: mean 52.3" in await told.explained()
    assert "52.3" not in await room.bystander.run("gradecut")


async def test_the_ledger_shows_nothing_of_a_waiting_score(room):
    await room.rep.run("exam create", name="Maths", size=227)
    student, *_ = await room.crowd([55, 62, 70, 78, 86])
    before = await (await student.submit(55)).explained()
    await (await room.join().submit(99, rank="1")).pick("Grade 1")
    assert (await (await student.submit(55)).explained()).text == before.text


async def test_a_board_with_no_scores_says_only_how_to_begin(room):
    await room.rep.run("exam create", name="Maths")
    await room.rep.run("exam board")
    (board,) = room.public()
    assert not board.has_chart and not re.search(r"\d", board.text)
    assert "Enter my score" in board.buttons


async def test_the_cards_average_follows_from_its_grades(room):
    await room.rep.run("exam create", name="A, B, C, D, E, F, G", size=227)
    student = room.join()
    for name, score in zip("ABCDEFG", (99, 95, 91, 88, 97, 70, 84), strict=True):
        await student.submit(score, exam=name)
    card = await student.run("me")
    grades = [int(cells[1]) for cells in card.rows.values()]
    assert len(grades) == 7
    assert float(re.search(r"Average grade ([\d.]+)", card.text)[1]) == round(np.mean(grades), 2)
