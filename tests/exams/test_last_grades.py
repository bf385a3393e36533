"""Last term's grades: asked for with one tap, and kept apart from the scores."""

import json
import re

import pytest

from bot.main import main

TEN = [82, 64, 91, 55, 73, 68, 77, 49, 88, 60]


def class_mean(reply):
    return float(re.search(r"Class mean ([\d.]+)", reply.text)[1])


async def ledger(room):
    return await (await room.bystander.run("gradecut")).explained()


async def replies_of_ten(room, **settings):
    await room.rep.run("exam create", name="Maths", size=227, **settings)
    return [await room.join().submit(score) for score in TEN]


@pytest.mark.parametrize(("grade", "sign"), [("Grade 1", -1), ("Grade 6", 1)])
async def test_they_join_in_fives_and_move_the_estimate(room, grade, sign):
    replies, before = await replies_of_ten(room), await room.bystander.run("gradecut")
    for reply in replies[:4]:
        answered = await reply.pick(grade)
        assert (f"Last term's {grade.lower()} is saved" in answered, grade in answered.options) == (
            True,
            False,
        )
    assert (await room.bystander.run("gradecut")).text == before.text
    await replies[4].pick(grade)
    await room.restart()
    after = await room.bystander.run("gradecut")
    assert "by 5 grades from last term" in await after.explained()
    assert sign * (class_mean(after) - class_mean(before)) > 2


async def test_a_batch_of_scores_brings_out_no_grade(room):
    replies = await replies_of_ten(room)
    await replies[0].pick("Grade 1")
    await room.crowd(TEN)
    assert "last term" not in await ledger(room)


async def test_a_member_counts_towards_one_batch_whatever_they_change_or_withdraw(room):
    replies = await replies_of_ten(room)
    for reply in replies[:5]:
        await reply.pick("Grade 2")
    await replies[5].pick("Grade 9")
    for reply in replies[:4]:
        await reply.person.run("withdraw")
        await (await reply.person.submit(70)).pick("Grade 3")
    assert "by 5 grades" in await ledger(room)
    await replies[0].person.run("withdraw")
    for reply in replies[6:]:
        await reply.pick("Grade 4")
    assert "by 9 grades" in await ledger(room)


async def test_a_withdrawn_grade_hides_nobody(room):
    replies = await replies_of_ten(room)
    for reply in replies[:5]:
        await reply.pick("Grade 2")
        if reply is replies[0]:
            await reply.person.run("withdraw")
    assert "last term" not in await ledger(room)


async def test_privacy_lists_it_and_it_goes_with_the_score(room):
    reply, *_ = await replies_of_ten(room)
    student, again = reply.person, await reply.person.submit(82)
    await reply.pick("Grade 2")
    assert "Last term's grade, with: Maths" in await student.run("privacy")
    await student.run("withdraw")
    assert "You have no score" in await again.pick("Grade 1")
    await student.submit(82)
    assert "Last term's grade, with" not in await student.run("privacy")


@pytest.mark.parametrize("settings", [{"scale": "achievement"}, {"fair_sample": True}, {"model": "textbook"}])
async def test_it_is_not_asked_for_where_it_would_not_help(room, settings):
    await room.rep.run("exam create", name="Maths", **settings)
    assert not {"Grade 1", "A"} & set((await room.join().submit(82)).options)


def test_in_the_terminal(capsys):
    def mean(*more):
        assert main(["estimate", *map(str, TEN), "--size", "227", *more, "--json"]) == 0
        return json.loads(capsys.readouterr().out)["mean"]["estimate"]

    assert mean("--last-grades", "1,2,2,3,1등급") < mean() < mean("--last-grades", "5, 4, 6, 5, 7")
    for more, cause in [
        (["1,10"], "“10” isn't a grade"),
        (["A", "--scale", "achievement"], "a scale by rank"),
    ]:
        assert main(["estimate", "82", "--last-grades", *more]) == 2
        assert cause in capsys.readouterr().err
