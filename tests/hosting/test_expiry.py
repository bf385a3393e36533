"""Data goes when it is no longer used, and not before."""

from datetime import timedelta

import pytest
from simcord.backend import serializers

from tests.classroom import Classroom

PARTS = "Midterm 50, Final 50"


@pytest.fixture
def on_day(room, monkeypatch):
    start = room.env.now()

    async def go_to(day):
        monkeypatch.setattr("discord.utils.utcnow", lambda: start + timedelta(days=day))
        await room.env.advance_time(6 * 3600)  # housekeeping comes round

    return go_to


def has_data(room):
    return bool(list(room.folder.glob("exam-*.db")))


async def test_exams_expire_180_days_after_their_last_use(room, on_day):
    await room.rep.run("exam create", name="Old, Recent, Read")
    student = room.join()
    await student.submit(82, exam="Old")
    await room.rep.run("exam board", exam="Old")
    await on_day(100)
    await student.submit(64, exam="Recent")
    await student.run("gradecut", exam="Read")
    await on_day(179)
    assert "2 scores" in await student.run("privacy")
    await on_day(180)
    assert "1 score: Recent" in await student.run("privacy")
    assert len(list(room.folder.glob("exam-*.db"))) == 2
    assert room.public() == []


async def test_asking_about_a_course_keeps_it_and_its_exams(room, on_day):
    await room.rep.run("exam create", name="Maths midterm")
    await room.rep.run("course create", name="Maths", parts=PARTS)
    (student,) = await room.crowd([82])
    await on_day(179)
    await student.run("need")
    await on_day(358)
    assert (await student.run("me")).rows["Maths midterm"][0] == "82/100"
    assert "Maths" in await room.rep.run("course list")
    await on_day(359)
    assert "no courses yet" in await room.rep.run("course list")
    assert not has_data(room)


async def test_using_one_exam_keeps_its_course_and_the_others(room, on_day):
    await room.rep.run("exam create", name="Maths midterm")
    await room.rep.run("course create", name="Maths", parts=PARTS)
    (student,) = await room.crowd([82])
    await on_day(70)
    await room.rep.run("exam create", name="Maths final")
    await on_day(235)
    assert "Midterm (50%): 82/100" in await student.run("need")


async def test_an_exam_does_not_go_with_the_course_that_kept_it(room, on_day):
    await room.rep.run("exam create", name="Maths midterm, Maths final")
    await room.rep.run("course create", name="Maths", parts=PARTS)
    (student,) = await room.crowd([82], exam="midterm")
    await on_day(170)
    await room.crowd([70], exam="final")
    await on_day(200)
    await (await room.rep.run("course delete")).press("Delete it")
    await on_day(201)
    assert "82/100" in await student.run("me")


async def test_the_date_shows_within_30_days_and_looking_at_it_is_no_use(room, on_day):
    note = f"Deleted on {room.env.now().date() + timedelta(180)} unless it is used"
    await room.rep.run("exam create", name="Maths midterm")
    await room.rep.run("course create", name="Maths", parts=PARTS)
    (student,) = await room.crowd([82])

    async def notes():
        replies = await student.run("me"), await room.rep.run("exam list"), await room.rep.run("course list")
        return [reply.text.count(note) for reply in replies]

    await on_day(149)
    assert await notes() == [0, 0, 0]
    await on_day(150)
    assert await notes() == await notes() == [2, 1, 1]
    await student.run("gradecut")
    assert await notes() == [0, 0, 0]


async def test_what_an_exam_taught_outlives_it(room, on_day):
    await room.rep.run("exam create", name="First", size=200)
    await room.crowd([70, 75, 80, 85, 90] * 2)
    await room.rep.run("exam fact", fact="mean 45")
    await on_day(100)
    await room.rep.run("exam create", name="Second", size=200)
    await room.crowd([60, 70, 80, 85, 90], exam="Second")
    before = await room.bystander.run("gradecut", exam="Second")
    assert "from 1 earlier exam here" in await before.explained()
    await on_day(180)
    await room.restart()
    assert "First" not in await room.rep.run("exam list")
    assert (await room.bystander.run("gradecut")).text == before.text


async def test_a_removed_bot_deletes_after_seven_days(room, on_day):
    other = Classroom(room.env)
    await room.crowd([82])
    await other.crowd([82])
    room.env.backend.remove_guild(room.guild.id)
    await room.env.settle()
    await on_day(6)
    assert has_data(room)
    await on_day(8)
    assert not room.folder.exists()
    assert has_data(other)


async def test_also_if_it_was_removed_while_offline(room, on_day):
    other = Classroom(room.env)
    await room.crowd([82])
    await other.crowd([82])
    del room.env.backend.guilds[room.guild.id]  # with no event
    await room.restart()
    assert has_data(room)
    await on_day(8)
    assert not room.folder.exists()
    assert has_data(other)


async def test_the_data_is_out_of_reach_meanwhile_and_back_if_the_bot_returns(room, on_day):
    (student,), backend = await room.crowd([82]), room.env.backend
    backend.emit("GUILD_DELETE", {"id": str(room.guild.id)})
    await on_day(1)
    assert "has been removed" in await student.run("me")
    backend.emit("GUILD_CREATE", serializers.guild_create_payload(backend, backend.guilds[room.guild.id]))
    await on_day(30)
    assert "82/100" in await student.run("me")


async def test_an_outage_deletes_nothing(room, on_day):
    await room.crowd([82])
    room.env.backend.emit("GUILD_DELETE", {"id": str(room.guild.id), "unavailable": True})
    await on_day(1)
    await on_day(9)
    assert room.env.bot.get_guild(room.guild.id).unavailable
    assert has_data(room)


async def test_nor_does_starting_with_another_bots_token(room, on_day):
    await room.crowd([82])
    del room.env.backend.guilds[room.guild.id]
    room.env.backend.application_id += 1
    await room.restart()
    await on_day(8)
    assert has_data(room)


@pytest.mark.parametrize("unlinking", ["edit", "create", "delete"])
async def test_a_use_holds_when_the_link_that_carried_it_is_undone(room, on_day, unlinking):
    await room.rep.run("exam create", name="Maths midterm")
    await room.rep.run("course create", name="Maths", parts=PARTS)
    (student,) = await room.crowd([82])
    await on_day(100)
    await room.rep.run("exam create", name="Maths final")
    await on_day(200)
    await student.submit(70, exam="final")
    if unlinking == "delete":
        await (await room.rep.run("exam delete", exam="final")).press("Delete it")
    else:
        await room.rep.run(
            f"exam {unlinking}",
            name="Maths final exam" if unlinking == "create" else "Art",
            **({"exam": "final"} if unlinking == "edit" else {}),
        )
    await on_day(379)
    assert "Midterm (50%): 82/100" in await student.run("need")
