import gc
import re
from contextlib import suppress

import pytest

from bot.privacy.commands import HOST
from tests.classroom import Reply

FIVE = [50, 60, 70, 80, 90]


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
        stored = b"".join(path.read_bytes() for path in room.folder.iterdir() if "-shm" not in path.name)
        return [row[:64] in stored for row in rows]

    statement = await student.run("privacy")
    assert "2 scores: Maths, English" in statement
    assert "What is not protected" in statement
    assert found() == [True, True]
    assert "2 scores: Maths, English" in await statement.press("Delete everything of mine")
    assert found() == [False, False]
    assert "Nothing." in await student.run("privacy")
    assert "60/100" in await others[0].run("me")


async def test_a_failed_autocomplete_logs_no_member(room, caplog):
    await room.rep.run("exam create", name="Maths")
    student = room.join()
    room.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    with suppress(Exception):  # simcord itself objects to an autocomplete that gets no answer
        await student.suggestions("submit", "exam", "Ma")
    assert "autocomplete" in caplog.text
    assert str(student.actor.id) not in caplog.text
    caplog.clear()


@pytest.mark.parametrize("deleting", ["list", "exam", "server"])
async def test_a_deleted_official_list_stays_nowhere_in_memory(room, deleting):
    def copies():
        gc.collect()
        return sum(type(one).__name__ in ("OfficialList", "Census") for one in gc.get_objects())

    before, listed = copies(), ("list.txt", "\n".join(map(str, range(30, 90))).encode())
    await room.rep.run("exam create", name="Maths, English")
    preview = await room.rep.run("exam import", exam="Maths", file=listed)
    await preview.press("Import: this is the whole class")
    await room.crowd([82], exam="English")
    assert copies() > before
    if deleting == "list":
        await (await room.rep.run("exam import", exam="Maths")).press("Remove the list")
    elif deleting == "exam":
        await (await room.rep.run("exam delete", exam="Maths")).press("Delete it")
    else:
        room.env.backend.remove_guild(room.guild.id)
        await room.env.settle()
    assert copies() == before


async def test_what_a_button_holds_in_memory_goes_with_the_score(room):
    (student,) = await room.crowd([82])
    question = await student.submit("８５" + "\u3000" * 30)  # too long to fit in the button's id
    await student.run("withdraw")
    assert "expired" in await question.press("Correct it to 85")


@pytest.mark.parametrize("label", ["# big", "## big", "-# small", "- one item", "1. item"])
async def test_a_grade_label_starts_no_heading_or_list(room, label):
    await room.rep.run("course create", name="Law", parts="Essay 95, Final 5", scale=f"{label}>=50,F")
    await room.rep.run("exam create", name="Quiz", scale=f"{label}>=50,F")
    student = room.join()
    for reply in (await student.run("need", marks="95%"), await student.submit(82), await student.run("me")):
        assert label in reply
        styled = reply.markdown.removesuffix(reply.message.embeds[-1].footer.text or "")  # a footer is plain
        assert not re.search(rf"(^|\*\*){re.escape(label)}", styled, re.MULTILINE)


async def test_the_policy_and_contact_are_given_in_a_server_and_in_a_dm(new_room, monkeypatch):
    monkeypatch.setattr(HOST, "policy", "https://example.org/policy")
    monkeypatch.setattr(HOST, "contact", "https://example.org/ask")
    alone = Reply(None, (await new_room.env.create_user("Student").slash("privacy")).response)
    assert "Nothing that you enter here is kept" in alone
    assert not alone.buttons and new_room.store.server_ids() == []
    for reply in (alone, await new_room.rep.run("privacy")):
        assert reply.links == {"Privacy policy": HOST.policy, "Contact the host": HOST.contact}
    monkeypatch.setattr(HOST, "contact", "class_rep@example.org")
    reply = await new_room.rep.run("privacy")
    assert "Contact the host\nclass_rep@example.org" in reply
    assert list(reply.links) == ["Privacy policy"]


async def test_without_the_bot_as_a_member_removal_is_not_promised_to_delete(room):
    assert "7 days after the bot is removed" in await room.rep.run("privacy")
    room.env.bot._connection._remove_guild(room.env.bot.get_guild(room.guild.id))  # as if it had never joined
    reply = await room.rep.run("privacy")
    assert "removing the app deletes nothing sooner" in reply
    assert "7 days" not in reply
