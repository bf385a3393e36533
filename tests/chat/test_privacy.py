from datetime import timedelta

from tests.chat.classroom import Classroom

FIVE = [50, 60, 70, 80, 90]


def server_folder(room):
    return room.store.folder / "servers" / str(room.guild.id)


async def test_withdrawing_by_button_and_by_command(room):
    await room.rep.run("exam create", name="Maths, English, Art")
    student = room.join()
    replies = [await student.submit(82, exam=name) for name in ("Maths", "English", "Art")]
    assert (await replies[0].press("Withdraw")).title == "Maths · your score is deleted"
    menu = await student.run("withdraw")
    assert list(menu.options) == ["English", "Art"]
    await menu.pick("Art")
    assert (await student.run("withdraw")).title == "English · your score is deleted"
    assert "no scores in this server" in await student.run("withdraw")


async def test_deleting_everything_reports_it_and_leaves_no_bytes(room):
    await room.rep.run("exam create", name="Maths, English")
    student, *others = await room.crowd(FIVE, exam="Maths")
    await student.submit(64, exam="English")
    server = room.store.server(room.guild.id)
    files = [server.file(exam) for exam in server.exams.values()]
    rows = [
        file.execute("SELECT sealed FROM members WHERE key = ?", file.key(student.actor.id))[0][0]
        for file in files
    ]

    def found():
        stored = b"".join(
            path.read_bytes() for path in server_folder(room).iterdir() if "-shm" not in path.name
        )
        return [row[:64] in stored for row in rows]

    statement = await student.run("privacy")
    assert "2 scores: Maths, English" in statement
    assert "What is not protected" in statement
    assert found() == [True, True]
    assert "2 scores: Maths, English" in await statement.press("Delete everything of mine")
    assert found() == [False, False]
    assert "Nothing." in await student.run("privacy")
    assert "60/100" in await others[0].run("me")


async def test_exams_expire_180_days_after_their_last_activity(room, monkeypatch):
    await room.rep.run("exam create", name="Old, Recent")
    student, start = room.join(), room.env.now()
    await student.submit(82, exam="Old")
    await room.rep.run("exam board", exam="Old")

    async def on_day(day):
        monkeypatch.setattr("discord.utils.utcnow", lambda: start + timedelta(days=day))
        await room.env.advance_time(6 * 3600)

    await on_day(100)
    await student.submit(64, exam="Recent")
    await on_day(179)
    assert "2 scores" in await student.run("privacy")
    await on_day(180)
    assert "1 score: Recent" in await student.run("privacy")
    assert len(list(server_folder(room).glob("exam-*.db"))) == 1
    assert room.public() == []


async def test_a_servers_data_goes_when_the_bot_is_removed(room):
    other = Classroom(room.env)
    await room.crowd([82])
    await other.crowd([82])
    room.env.backend.remove_guild(room.guild.id)
    await room.env.advance_time(60)
    assert not server_folder(room).exists()
    assert server_folder(other).exists()


async def test_also_if_that_happened_while_it_was_offline(room):
    other = Classroom(room.env)
    await room.crowd([82])
    await other.crowd([82])
    del room.env.backend.guilds[room.guild.id]  # with no event
    await room.restart()
    assert not server_folder(room).exists()
    assert server_folder(other).exists()


async def test_but_never_on_an_outage(room):
    await room.crowd([82])
    room.env.backend.emit("GUILD_DELETE", {"id": str(room.guild.id), "unavailable": True})
    await room.env.advance_time(7 * 3600)
    assert room.env.bot.get_guild(room.guild.id).unavailable
    assert list(server_folder(room).glob("exam-*.db"))


async def test_nor_when_started_with_another_bots_token(room):
    await room.crowd([82])
    del room.env.backend.guilds[room.guild.id]
    room.env.backend.application_id += 1
    await room.restart()
    assert list(server_folder(room).glob("exam-*.db"))
