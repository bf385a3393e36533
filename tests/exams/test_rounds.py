"""Marks that change, and mock exams."""

import json
import re

import numpy as np
import pytest

from bot.exams import snapshots
from bot.exams.setup.rounds import MOST_ROUNDS
from bot.exams.submit.entries import read_entry, split_lines
from bot.main import main
from engine.blur import along_one_path

THIRTY = list(range(35, 65))


def snapshot(room):
    server = room.store.server(room.guild.id)
    (exam,) = server.exams.values()
    return snapshots.latest(server.file(exam), exam.spec)


async def remark(room, maximum=100, **options):
    return await (await room.rep.run("exam remark", **options)).press(f"Start: out of {maximum}")


@pytest.mark.parametrize(
    ("line", "parts"),
    [
        ("수학 58", ("수학", "58", "")),
        ("수학58점", ("수학", "58점", "")),
        ("73점 52등", ("", "73점", "52등")),
        ("73점(52등)", ("", "73점", "52등")),
        ("73, 전교 52등(2)/230", ("", "73", "전교 52등(2)/230")),
        ("수학 1 중간: 100 - 12.5", ("수학 1 중간", "100 - 12.5", "")),
        ("Quiz 2 41 out of 50 52(2)/227", ("Quiz 2", "41 out of 50", "52(2)/227")),
        *(
            (text, ("", text, ""))
            for text in ("100점 만점에 82", "82 75", "82점 75", "grade 2", "52등", "수학1", "73점 2등급")
        ),
    ],
)
def test_a_line_is_read_as_typed(line, parts):
    assert split_lines(line) == [line] and read_entry(line) == parts


async def test_points_lost_must_start_from_the_exams_maximum(room):
    await room.rep.run("exam create", name="Maths", max=70)
    assert (await room.join().submit("70-12.5-3")).title == "Maths · 54.5 saved"
    assert "takes points off 100, but the exam is out of 70" in await room.join().submit("100-12.5")
    assert "isn't a score" in await room.join().submit("50-60")
    await room.rep.run("exam create", name="English")
    assert "You wrote “Maths”, but this is English" in await room.join().submit("Maths 58", exam="English")


async def test_the_multiple_choice_round_leads_to_the_whole_paper(room):
    await room.rep.run("exam create", name="Maths", max=70, whole=100, size=230)
    people = await room.crowd(THIRTY)
    assert (await room.bystander.run("gradecut")).title == "Maths (multiple choice) · grade cuts"
    assert "only the multiple-choice marks" in await room.join().submit("82/100")
    before = await room.bystander.run("gradecut")
    await (await room.rep.run("exam fact", fact="mean 61")).press("The whole paper, out of 100")
    assert (await room.bystander.run("gradecut")).text == before.text
    await room.rep.run("exam fact", fact="multiple choice mean 45")
    assert "Class mean 45" in await room.bystander.run("gradecut")

    old = snapshot(room)
    await remark(room)
    await room.restart()
    assert snapshot(room).poll.scores == pytest.approx(np.array(old.poll.scores) / 0.7)
    cuts = await room.bystander.run("gradecut")
    assert cuts.title == "Maths · grade cuts" and "Class mean 61\nProvisional: 30" in cuts
    counts = []
    for person, score in zip(people, THIRTY, strict=True):
        asked = await (await person.run("me")).pick("Maths")
        assert (await asked.fill_in("Enter my new score", score=f"{score}+10")).has_chart
        counts.append((len(snapshot(room).poll.scores), snapshot(room).provisional))
    assert list(dict.fromkeys(counts)) == [(30, 30), (30, 25), (30, 20), (15, 0), (20, 0), (25, 0), (30, 0)]


async def test_a_new_round_takes_no_snapshot_and_keeps_each_members_noise(room):
    await room.rep.run("exam create", name="Maths")
    people = await room.crowd(THIRTY[:9])
    await people[0].run("withdraw")
    old = snapshot(room)
    await remark(room)
    assert snapshot(room).poll.scores == old.poll.scores
    for person, score in zip(people[1:5], THIRTY[1:], strict=False):
        await person.submit(score + 10)
    assert snapshot(room).number == old.number
    await people[5].submit(THIRTY[5] + 10)
    moved_back = {score - 10 for score in snapshot(room).poll.scores}
    assert len(moved_back & set(old.poll.scores)) >= len(set(old.poll.scores)) - 1
    assert (snapshot(room).number, len(snapshot(room).poll.scores)) == (old.number + 1, 5)


async def test_the_card_says_that_the_multiple_choice_stands_in(room):
    await room.rep.run("exam create", name="Maths midterm", max=70, whole=100, scale="5-grade")
    await room.rep.run("course create", name="Maths", parts="Midterm 40, Final 60")
    await (student := room.join()).submit(50)
    assert "standing in for the whole paper" in await student.run("me")
    await remark(room)
    await student.submit(75)
    assert "standing in" not in await student.run("me")


async def test_a_new_round_says_that_the_rank_must_be_given_again(room):
    await room.rep.run("exam create", name="Maths", size=230)
    ranked, unranked = room.join(), room.join()
    await ranked.submit(82, rank="30")
    await unranked.submit(70)
    await remark(room)
    asked = [await (await one.run("me")).press("Maths") for one in (ranked, unranked)]
    assert ["add it again" in one for one in asked] == [True, False]


async def test_a_slip_joins_under_one_maximum_only(room):
    await room.rep.run("exam create", name="Maths", size=230)
    people = await room.crowd(THIRTY[:5], rank="100")
    assert len(snapshot(room).poll.slips) == 5
    await remark(room, 150, max=150)
    for person, score in zip(people, THIRTY, strict=False):
        assert "100th of 230" in await person.submit(score, rank="100")
    assert (snapshot(room).poll.slips, snapshot(room).provisional) == ((), 0)


@pytest.mark.parametrize("maxima", [(100, 150), (70, 100), (100, 50, 80, 101), (100, 100.5)])
def test_an_unchanged_score_under_several_maxima_is_no_clearer_than_under_the_least(maxima):
    normals = np.random.default_rng(0).standard_normal((4000, len(maxima)))
    noise = np.array([along_one_path(maxima, row) for row in normals])
    assert noise.std(axis=0) == pytest.approx(1, abs=0.04) and noise[:, 0] == pytest.approx(normals[:, 0])
    # The best linear reader's error, from all the blurred values at once.
    precision = np.linalg.inv(np.cov((0.04 * np.array(maxima) * noise).T)).sum()
    assert precision**-0.5 == pytest.approx(0.04 * min(maxima), rel=0.04)


async def test_rounds_are_limited(room):
    await room.rep.run("exam create", name="Maths")
    for number in range(2, MOST_ROUNDS + 1):
        assert (await remark(room)).title == f"Maths · round {number} of marking"
    assert "which is the most" in await room.rep.run("exam remark")


async def test_national_cuts_give_the_grade_and_the_poll_the_place(room):
    await room.rep.run("exam create", name="Mock", size=230, scale="csat")
    student, *_ = await room.crowd([78, *range(62, 100, 2)])
    place = re.search(r"About .+ of 230.*", (await student.submit(78)).text)[0]
    await room.rep.run("exam fact", fact="전국 1컷 88")
    assert "\nGrade 2~9\n" in await student.submit(78)
    await room.rep.run("exam fact", fact="전국 2컷 79, 전국 3컷 68")
    reply = await student.submit(78)
    assert "\nGrade 3\n" in reply and "National cuts\nGrade 1: 88\nGrade 2: 79\nGrade 3: 68" in reply
    was, now = (int(re.search(r"About (\d+)", text)[1]) for text in (place, reply.text))
    assert abs(was - now) <= 5 and now > 80


def test_the_terminal_takes_national_cuts_too(capsys):
    assert (
        main(["estimate", "90", "92", "95", "--fact", "전국 1컷 88, 2컷 79", "--score", "80", "--json"]) == 0
    )
    you = json.loads(capsys.readouterr().out)["you"]
    assert you["grade"] == "2" and you["top_percent"]["estimate"] > 35


async def test_confirming_an_unchanged_score_hides_nobody_and_so_counts_for_nothing(room):
    await room.rep.run("exam create", name="Maths")
    people = await room.crowd(THIRTY)
    await remark(room)
    old = snapshot(room)
    for person, score in zip(people[:10], THIRTY, strict=False):
        await person.submit(score + 3)
    await room.crowd([17, 18, 19, 20])
    assert snapshot(room) == old
    await people[10].submit(THIRTY[10] + 5)
    assert snapshot(room).number == old.number + 1


async def test_an_old_button_starts_no_further_round_and_the_maximum_keeps_within_bounds(room):
    await room.rep.run("exam create", name="Maths")
    await room.crowd(THIRTY[:5])
    first, second = await room.rep.run("exam remark"), await room.rep.run("exam remark")
    await first.press("Start: out of 100")
    assert "2 more times" in await second.press("Start: out of 100")
    await remark(room, 500, max=500)
    assert "at most 5 times" in await room.rep.run("exam remark", max=99)


async def test_a_provisional_score_can_be_confirmed_after_closing(room):
    await room.rep.run("exam create", name="Maths", size=230)
    first = await (person := room.join()).submit(70)
    await remark(room)
    await room.rep.run("exam close")
    asked = await first.fill_in("Add my rank", rank="52")
    assert (await asked.press("I got 70 out of 100")).title == "Maths · 70 saved"
    assert "is closed" in await person.submit(90)
