"""A university server with a channel for each course, where nobody has any permission."""

from datetime import timedelta
from unittest.mock import patch

import pytest

from bot.exams.opening import MOST_A_MONTH

FIVE = [64, 91, 55, 73, 68]
PERCENTILES, LETTERS = "percentiles, no grades", "A ≥90%, B ≥80%, C ≥70%, D ≥60%, otherwise F"


@pytest.fixture
def room(new_room):
    new_room.physics, new_room.maths = (
        new_room.guild.create_text_channel(name) for name in ("physics", "maths")
    )
    return new_room


async def opened(person, where, name="Physics midterm", **settings):
    return await (await person.submit(82, where=where)).fill_in("Name this exam", name=name, **settings)


async def test_a_member_opens_names_and_runs_an_exam(room):
    opener = room.join()
    first = await opener.submit(82, where=room.physics)
    assert first.has_chart and "percentile" in first and PERCENTILES in first.options
    controls = await first.fill_in(
        "Name this exam", name="Physics midterm", max="120", size="180", scale="A 30% / B 40% / C 30%"
    )
    assert "Out of 120 · 180 students · curve A 30%, B 40%, C 30%" in controls
    classmate, *_ = await room.crowd(FIVE, where=room.physics)

    assert "Read: mean 71, median 74" in await controls.fill_in(
        "Add announced figures", fact="Mean: 71 Median: 74"
    )
    await controls.press("Post a live board here")
    assert "Class mean 71" in room.public(room.physics)[0]
    await room.restart()
    controls = await (await opener.run("gradecut", where=room.physics)).press("Run this exam")
    assert "200 students" in await controls.fill_in("Settings", size="200")
    assert opener.prefilled["name"] == "Physics midterm"
    assert not [label for label in controls.buttons if "elete" in label]
    assert "Run this exam" not in (await classmate.run("gradecut", where=room.physics)).buttons
    assert not [path for path in room.folder.iterdir() if str(opener.actor.id).encode() in path.read_bytes()]
    assert str(opener.actor.id) not in repr(room.store.server(room.guild.id).exams)


async def test_it_belongs_to_its_channel_and_each_may_have_a_midterm(room):
    await opened(room.join(), room.physics, "Midterm")
    reply = await room.join().submit(55, where=room.maths)
    assert reply.title == "Exam 2 · 55 saved"
    asked = await reply.fill_in("Name this exam", name="Midterm")
    assert (await asked.press("No, it's another exam")).title == "Midterm #maths · you run it"
    for where, name in ((room.physics, "Midterm"), (room.maths, "Midterm #maths")):
        for named in ({}, {"exam": "midterm"}):
            assert (await room.join().submit(70, where=where, **named)).title == f"{name} · 70 saved"


async def test_an_unnamed_exam_asks_once_from_another_channel(room):
    await room.join().submit(82, where=room.physics)
    asked = await room.join().submit(70, where=room.maths)
    assert "Nothing is saved yet" in asked
    await asked.press("Exam 1")
    assert (await room.join().submit(60, where=room.maths)).title == "Exam 1 · 60 saved"


async def test_weeks_later_a_score_is_not_taken_for_the_old_exam(room):
    await opened(room.join(), room.physics)
    later = room.env.now() + timedelta(days=40)
    with patch("discord.utils.utcnow", lambda: later):
        assert list((await room.join().submit(70, where=room.physics)).options) == [
            "Physics midterm",
            "A new exam",
        ]


@pytest.mark.parametrize("typed", ["phyiscs midterm", "Physics Mid-term exam", "PHYSICS MIDTERM 2027"])
async def test_a_name_typed_a_little_differently_is_offered(room, typed):
    await opened(room.join(), room.physics)
    offer = await room.join().submit(70, exam=typed, where=room.physics)
    assert (await offer.pick("Physics midterm")).title == "Physics midterm · 70 saved"
    stray = room.join()
    moved = await (await opened(stray, room.channel, typed)).press("Move my score to Physics midterm")
    assert moved.title == "Physics midterm · your 82"
    assert list((await stray.run("me")).rows) == ["Physics midterm"] and "Exam 2" not in await room.rep.run(
        "exam list"
    )


async def test_another_number_is_another_exam(room):
    await opened(room.join(), room.physics, "Quiz 1")
    offer = await room.join().submit(70, exam="Quiz 2", where=room.physics)
    assert list(offer.options) == ["Quiz 1", "A new exam: “Quiz 2”"]
    assert "Run this exam" in (await offer.pick("A new exam: “Quiz 2”")).buttons


async def test_the_second_to_name_it_does_not_take_it(room):
    replies = [await room.join().submit(score) for score in (82, 70)]
    await replies[0].fill_in("Name this exam", name="Physics")
    assert "Only an organiser, or the member who runs Physics" in await replies[1].fill_in(
        "Name this exam", name="Mine"
    )


async def test_an_organiser_takes_over_or_switches_members_exams_off(room):
    physics, maths = await opened(room.join(), room.physics), await opened(room.join(), room.maths, "Algebra")
    state = await (await room.rep.run("exam members")).pick("Physics midterm")
    assert "Only an organiser" in await physics.fill_in("Add announced figures", fact="mean 10")
    maths = await maths.press("Close")
    await state.press("Switch members' exams off")
    assert "Only an organiser" in await maths.press("Reopen")
    assert "no exam like" in (refused := await room.join().submit(70, exam="Art")) and not refused.buttons
    assert (await room.join().submit(70, where=room.physics)).has_chart


async def test_a_members_exam_cannot_catch_the_scores_meant_for_the_organisers(room):
    await room.rep.run("exam create", name="Maths")
    await (await room.join().submit(70, exam="Trap")).pick("A new exam: “Trap”")
    assert list((await room.join().submit(82)).options) == ["Trap", "Maths"]
    assert (await room.join().submit(82, where=room.physics)).title == "Maths · 82 saved"


async def test_one_member_opens_only_so_many(room):
    member = room.join()
    for number in range(MOST_A_MONTH + 1):
        reply = await (await member.submit(70, exam=f"Quiz {number}")).pick(f"A new exam: “Quiz {number}”")
    assert f"You have opened {MOST_A_MONTH} exams" in reply


async def test_deleting_everything_gives_up_running_it(room):
    controls = await opened(room.bystander, room.physics)
    statement = await room.bystander.run("privacy")
    assert "lets you run: Physics midterm" in statement
    await statement.press("Delete everything of mine")
    assert "Only an organiser" in await controls.press("Close")


async def test_a_wrong_maximum_is_mended_with_nobody_starting_again(room):
    controls = await opened(room.join(), room.physics, max="100")
    classmate, *_ = await room.crowd([*FIVE, 77, 80, 59, 70], where=room.physics)
    await (await controls.fill_in("Settings", max="150")).press("It was always out of 150")
    cuts = await room.bystander.run("gradecut", where=room.physics)
    assert "10 scores averaging 7" in cuts and "Provisional: 10 of the scores" in cuts
    asked = await (await classmate.run("gradecut", where=room.physics)).press("Confirm my score")
    assert "Based on 10 scores" in await asked.press("I got 64 out of 150")
    assert (await room.join().submit(140, where=room.physics)).has_chart


async def test_the_server_remembers_a_scale_and_others_can_only_try_one(room):
    chosen = await (await room.join().submit(82, where=room.physics)).pick(LETTERS)
    assert chosen.text.splitlines()[1] == "B" and LETTERS not in chosen.options
    await chosen.fill_in("Name this exam", name="Physics")
    again = await opened(room.join(), room.maths, "Algebra", max="200")
    assert "A ≥90%" in again.text.replace(">=", " ≥")
    reply = await room.join().submit(170, where=room.maths)
    assert reply.text.splitlines()[1] == "B"
    assert "for this reply only" in await reply.pick(PERCENTILES)
    assert "A: 180" in await room.bystander.run("gradecut", where=room.maths)


async def test_the_first_scale_follows_the_language_and_one_tap_changes_all_made_together(room):
    room.rep.locale = "ko"
    made = await room.rep.run("exam create", name="국어, 수학", size=230)
    assert "내신 5등급제" in made
    assert "9등급제로는" in await room.join("ko").submit(82, exam="수학")
    await made.pick("내신 9등급제")
    assert (await room.rep.run("exam list")).text.count("내신 9등급제") == 2
    assert "내신 9등급제" in await room.rep.run("exam create", name="영어")


async def test_five_figures_announced_again_take_one_confirmation(room):
    await room.rep.run("exam create", name="Maths")
    await room.rep.run("exam fact", fact="MINIMUM 12.0 MEDIAN 61.5 MAXIMUM 97.0 MEAN 60.13 STD DEV 18.2")
    asked = await room.rep.run("exam fact", fact="MINIMUM 15.0 MEDIAN 64 MAXIMUM 99.0 MEAN 62.4 STD DEV 17.9")
    assert list((await asked.press("Use the new")).options) == [
        "lowest score 15", "median 64", "highest score 99", "mean 62.4", "standard deviation 17.9",
    ]  # fmt: skip


async def test_a_members_exam_takes_neither_a_courses_part_nor_the_organisers_scores(room):
    await room.rep.run("exam create", name="Maths midterm")
    await room.rep.run("course create", name="Maths", parts="Midterm 50, Final 50")
    await room.crowd(FIVE)
    before = (await room.bystander.run("gradecut", course="Maths")).text
    asked = await room.join().submit(5, exam="Maths final", where=room.physics)
    own = await asked.pick("A new exam: “Maths final”")
    controls = await own.press("Run this exam")
    await controls.fill_in("Add announced figures", fact="mean 5, sd 2")
    assert (await room.bystander.run("gradecut", course="Maths")).text == before
    await controls.fill_in("Settings", name="Maths")
    assert "Maths midterm" in (await room.join().submit("Maths 58", where=room.physics)).options


async def test_nobody_claims_an_unnamed_exam_that_an_organiser_has_added_to(room):
    first = await room.join().submit(82)
    await room.rep.run("exam fact", fact="mean 60")
    assert "Only an organiser" in await first.fill_in("Name this exam", name="Mine")


async def test_being_forgotten_frees_the_exam_for_a_classmate_but_not_the_limit(room):
    opener = room.join()
    await opened(opener, room.physics)
    await (await opener.run("privacy")).press("Delete everything of mine")
    with patch("bot.exams.opening.MOST_A_MONTH", 1):
        assert "which is the most" in await opened(opener, room.physics)
    assert "you run it" in await opened(room.join(), room.physics)


async def test_a_refused_form_opens_again_as_it_was_typed(room):
    opener = room.join()
    refused = await opened(opener, room.physics, max="160", scale="A top 30, rest B")
    assert "Out of 160" in await refused.fill_in("Change what I typed", scale="A 30% / B 70%")
    assert opener.prefilled["name"] == "Physics midterm"


async def test_what_overflows_an_assumed_maximum_leads_to_the_settings(room):
    await room.crowd(FIVE)
    refused = await room.join().submit(112)
    asked = await refused.fill_in("Set its maximum and scale", name="Physics", max="160")
    assert "Out of 160" in await asked.press("It was always out of 160")


async def test_a_cut_for_an_exam_with_no_grades_yet_offers_them(room):
    await room.rep.run("exam create", name="Maths")
    await (await room.rep.run("exam fact", fact="grade 1 cut 75")).press("Change to: 9 grades by school rank")
    assert "grade 1 cut 75" in await room.rep.run("exam fact", fact="grade 1 cut 75")
