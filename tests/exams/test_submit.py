import logging
import re

import pytest

TWELVE = [82, 64, 91, 55, 73, 68, 77, 49, 88, 60, 71, 95]


async def test_twelve_members_submit_in_a_fresh_server_and_their_scores_survive_a_restart(room):
    people = [room.join() for _ in TWELVE]
    for person, score in zip(people, TWELVE, strict=True):
        reply = await person.submit(score)
        assert reply.title == f"Exam 1 · {score} saved"
        assert reply.has_chart
        assert re.search(r"grade \d: \d+% chance\n(.+\n)+(Top|Ahead of) [\d.]+%", reply.text)
        assert "Estimated cuts (90% range)\nGrade 1: " in reply
        assert "We expected a class mean of" in reply
        assert list(reply.buttons)[:4] == [
            "How Bayes got here",
            "Add my rank",
            "Add the announced mean",
            "Withdraw",
        ]
        assert ("so I opened one" in reply) == (person is people[0])
    assert room.public() == []

    before = await people[0].run("gradecut")
    await room.restart()
    assert (await people[0].run("gradecut")).text == before.text
    assert "Based on 10 scores" in before
    for person, score in zip(people, TWELVE, strict=True):
        assert (await person.run("me")).rows["Exam 1"][0] == f"{score}/100"


async def test_own_score_is_counted_once(room):
    people = await room.crowd(TWELVE[:6])
    assert "Based on 5 scores" in await people[0].submit(TWELVE[0])
    assert "Based on your score and 5 others" in await people[5].submit(TWELVE[5])


async def test_first_textbook_reply_has_the_known_answer(room):
    await room.rep.run(
        "exam create", name="Maths", model="textbook", expected_mean="70", give_or_take="10", earlier_sd="15"
    )
    reply = await room.join().submit(82)
    assert "Top 29%" in reply
    assert "Grade 2: 92 (78–100)" in reply
    assert "mean of 70, saw one score of 82, and now believe 73.7" in reply
    assert "Little is known yet" in reply
    assert (
        "0.31 × (82 − 70) ≈ +3.7\n= 73.7 is the posterior.\nIt may be off by 8.3" in await reply.explained()
    )


async def test_the_maths_ends_at_the_mean_that_gradecut_shows(room):
    await room.crowd(TWELVE[:10])
    await room.rep.run("exam fact", fact="mean 58")
    cuts = await room.bystander.run("gradecut")
    assert "Class mean 58" in cuts
    maths = await cuts.press("How Bayes got here")
    assert "= 58 is the posterior" in maths
    assert "The textbook, which assumes" in maths


@pytest.mark.parametrize(
    ("typed", "understood"), [("82,5", "82.5"), ("41/50", "41"), ("82%", "82"), ("만점", "100")]
)
async def test_reply_repeats_the_score_as_understood(room, typed, understood):
    assert (await room.join().submit(typed)).title == f"Exam 1 · {understood} saved"


@pytest.mark.parametrize(
    ("typed", "cause"), [("3등급", "is a grade"), ("-7", "negative"), ("101%", "maximum of 100")]
)
async def test_a_refused_score_stores_nothing(room, typed, cause):
    assert cause in await room.join().submit(typed)
    assert "no exams yet" in await room.rep.run("exam list")


async def test_replacing_asks_first_and_the_question_survives_a_restart(room):
    (student,) = await room.crowd([82])
    question = await student.submit(85)
    assert question.title == "A correction, or another exam?"
    assert "82/100" in await student.run("me")
    await room.restart()
    assert (await question.press("Correct it to 85")).title == "Exam 1 · 85 saved"

    kept = await (await student.submit(12)).press("Keep 85")
    assert kept.title == "Nothing was changed"
    assert "85/100" in await student.run("me")


async def test_another_exam_keeps_both_scores(room):
    (student,) = await room.crowd([82])
    assert (await (await student.submit(64)).press("It's another exam")).title == "Exam 2 · 64 saved"
    card = await student.run("me")
    assert card.rows["Exam 1"][0] == "82/100"
    assert card.rows["Exam 2"][0] == "64/100"
    assert list((await student.submit(70)).options) == ["Exam 1", "Exam 2"]


async def test_a_zero_asks_whether_the_member_was_absent(room):
    student = room.join()
    await (await student.submit(0)).press("I was absent")
    assert "no exams yet" in await room.rep.run("exam list")
    reply = await (await student.submit(0)).press("I really scored 0")
    assert reply.title == "Exam 1 · 0 saved"
    assert "It is a single exam" in reply


async def test_tomorrows_subject_does_not_land_in_todays_exam(room):
    await room.crowd([82])
    await room.env.advance_time(24 * 3600 + 1)
    menus = [await room.join().submit(score) for score in (55, 66)]
    assert list(menus[0].options) == ["Exam 1", "A new exam"]
    assert [(await menu.pick("A new exam")).title for menu in menus] == [
        "Exam 2 · 55 saved",
        "Exam 2 · 66 saved",
    ]
    assert (await room.join().submit(77)).title == "Exam 2 · 77 saved"


async def test_a_what_if_stores_nothing(room):
    await room.crowd(TWELVE[:5])
    reply = await room.bystander.run("gradecut", score="90")
    assert reply.title == "Exam 1 · what if 90? (not saved)"
    assert re.search(r"grade \d: \d+% chance", reply.text)
    assert "Nothing here yet" in await room.bystander.run("me")


async def test_a_slip_gives_the_official_grade(room):
    await room.rep.run("exam create", name="Maths", size=178, scale="5-grade")
    student = room.join()
    reply = await student.submit(91, rank="17(2)")
    assert "Grade 1\nTop 9.6% · 90th percentile\n17th of 178, one of 2 tied" in reply
    assert "17th of 178" in await student.submit(91)
    assert "doesn't fit a class of 178" in await student.submit(91, rank="179")


async def test_logs_hold_no_score_and_no_member_even_when_a_command_crashes(room, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG)
    student = room.join()
    await student.submit("83.71")
    await student.submit("x83.71")

    def crash(context, score, *_, **__):
        raise ValueError(f"{context.member} typed {score}")

    monkeypatch.setattr("bot.exams.submit.service.submit", crash)
    assert (await student.submit("83.71")).title == "Something went wrong"
    assert "ValueError" in caplog.text
    assert "83.71" not in caplog.text
    assert str(student.actor.id) not in caplog.text
    caplog.clear()


async def test_a_read_only_store_says_that_the_score_was_not_saved(room):
    await room.crowd([82])
    server = room.store.server(room.guild.id)
    server.file(*server.exams.values()).execute("PRAGMA query_only=ON")  # fails writes as such a disk does
    student = room.join()
    assert "this was not saved" in await student.submit(64)
    assert "Nothing here yet" in await student.run("me")
