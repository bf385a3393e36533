import discord
import pytest
from simcord import SetupError

from tests.classroom import Classroom

FIVE = [50, 60, 70, 80, 90]


async def test_only_organisers_run_exams(room):
    assert "exam create" in room.rep.actor.available_commands(room.channel)
    with pytest.raises(SetupError):
        await room.bystander.run("exam create", name="Maths")


async def test_several_exams_at_once_or_none(room):
    reply = await room.rep.run("exam create", name="국어, 수학; English", size=227, scale="5등급")
    assert reply.title == "3 exams are open"
    assert "Out of 100 · 227 students · 5 grades by school rank" in reply
    assert "“ENG LISH” is already in use" in await room.rep.run("exam create", name="Art, ENG LISH")
    assert "Art" not in await room.rep.run("exam list")


async def test_limits_on_exams(room):
    def names(start, count):
        return ", ".join(f"Quiz {number}" for number in range(start, start + count))

    assert "At most 20" in await room.rep.run("exam create", name=names(0, 21))
    assert "between 1 and 60" in await room.rep.run("exam create", name="x" * 61)
    for start in range(0, 200, 20):
        await room.rep.run("exam create", name=names(start, 20))
    assert "at most 200" in await room.rep.run("exam create", name="One more")
    assert len((await room.join().submit(82)).options) == 25
    assert "Page 2 of 25" in await (await room.rep.run("exam list")).press("Next")


async def test_with_several_exams_a_menu_keeps_what_was_typed(room):
    await room.rep.run("exam create", name="Maths, English", size=100)
    menu = await room.join().submit("41/50", rank="7(2)")
    assert list(menu.options) == ["Maths", "English", "A new exam"]
    reply = await menu.pick("English")
    assert reply.title == "English · 82 saved"
    assert "7th of 100" in reply


async def test_names_are_found_forgivingly_but_never_guessed(room):
    await room.rep.run("exam create", name="수학 중간, 수학 기말, World History")
    student = room.join()

    async def offered(typed):
        return list(await student.suggestions("submit", "exam", typed))

    assert await offered("수학") == ["수학 중간", "수학 기말"]
    assert await offered("수학중") == await offered("주") == await offered("수중") == ["수학 중간"]
    assert await offered("worldhis") == ["World History"]
    assert (await student.submit(82, exam="history")).title == "World History · 82 saved"
    for typed, offered in {
        "수학": ["수학 중간", "수학 기말"],
        "wh": ["World History"],
        "학 중간": ["수학 중간"],
    }.items():
        assert list((await student.submit(82, exam=typed)).options) == [*offered, f"A new exam: “{typed}”"]
    assert "no exam like “Art”" in await student.submit(82, exam="Art")


async def test_scales_are_suggested_and_a_custom_one_is_kept(room):
    assert "5-grade" in (await room.rep.suggestions("exam create", "scale", "5")).values()
    assert "S=5%,T" in await room.rep.suggestions("exam create", "scale", "S=5%,T")
    await room.rep.run("exam create", name="Quiz", scale="Pass>=60,Fail")
    assert "Fail\n" in (reply := await room.join().submit(58.5))
    assert "1.5 points below the Pass cut" in reply


async def test_an_exam_tied_to_a_channel_takes_its_scores_even_when_closed(room):
    maths = room.guild.create_text_channel("maths")
    await room.rep.run("exam create", name="Maths", channel=maths)
    await room.rep.run("exam create", name="English")
    assert (await room.join().submit(82, where=maths)).title == "Maths · 82 saved"
    assert (await room.join().submit(82)).title == "Which exam?"
    await room.rep.run("exam close", where=maths)
    assert "Maths is closed" in await room.join().submit(82, where=maths)


async def test_a_thread_follows_its_channel_unless_it_has_an_exam_of_its_own(room):
    await room.rep.run("exam create", name="Maths", channel=room.channel)
    await room.rep.run("exam create", name="Quiz")
    with room.env.time_context():
        await room.env.bot.get_channel(room.channel.id).create_thread(
            name="quiz", type=discord.ChannelType.public_thread
        )
    (thread,) = room.channel.threads
    assert (await room.join().submit(82, where=thread)).title == "Maths · 82 saved"
    await room.rep.run("exam edit", exam="Quiz", channel=thread)
    assert (await room.join().submit(82, where=thread)).title == "Quiz · 82 saved"


async def test_a_required_role_keeps_outsiders_out_until_it_is_cleared(room):
    role = room.guild.create_role("year 1")
    await room.rep.run("exam create", name="Maths", role=role)
    assert "certain role" in await room.bystander.submit(82)
    assert (await room.join(roles=[role]).submit(82)).has_chart
    await room.rep.run("exam edit", clear="role")
    assert (await room.bystander.submit(82)).has_chart


async def test_extra_credit(room):
    assert "which is 16 points" in await room.rep.run("exam create", name="Maths", max=80, extra_credit="17")
    await room.rep.run("exam create", name="Maths", max=80, extra_credit="16")
    await room.crowd([96, 40, 50, 60, 70])
    assert "maximum of 96" in await room.join().submit(97)
    assert "can't go below 16" in await room.rep.run("exam edit", extra_credit="0")


async def test_the_maximum_can_be_corrected_until_the_first_snapshot(room):
    as_points, as_share = await room.crowd([41, "90%"])
    assert "asked to confirm their score" in await room.rep.run("exam edit", max=50, name="History")
    assert "45/50" in await as_share.run("me")
    assert "confirm your score" in await as_points.run("me")
    await room.crowd([30, 35, 20])
    assert "Based on 0 scores" in await room.rep.run("gradecut")
    assert "Based on 5 scores" in await as_points.submit(41)
    assert "Scores have already joined out of 50" in await room.rep.run("exam edit", max=100)
    assert "Out of 50" in await room.rep.run("exam list")


async def test_a_slip_follows_a_corrected_class_size(room):
    await room.rep.run("exam create", name="Maths", size=28)
    student, *_ = await room.crowd(FIVE, rank="5")
    assert "by 5 report-card ranks" in await (await room.rep.run("gradecut")).explained()
    await room.rep.run("exam edit", size=227)
    assert "Grade 1\nTop 2% · 98th percentile\n5th of 227" in await (await student.run("me")).pick("Maths")
    await room.crowd(FIVE)
    assert "report-card rank" not in await (await room.rep.run("gradecut")).explained()


async def test_repeating_a_command_in_a_tied_channel_touches_no_other_exam(room):
    await room.rep.run("exam create", name="Maths", channel=room.channel)
    await room.rep.run("exam create", name="English")
    student = room.join()
    for exam in ("Maths", "English"):
        await student.submit(82, exam=exam)
    for _ in range(2):
        assert "Maths" in await student.run("withdraw")
        assert "Maths" in await room.rep.run("exam close")
    assert f"tied to <#{room.channel.id}>" in (await room.rep.run("exam list")).markdown


async def test_closing_and_reopening(room):
    (student,) = await room.crowd([82])
    closed = await room.rep.run("exam close")
    assert "is closed" in await room.join().submit(70, exam="Exam 1")
    assert "Exam 1 is closed" in await room.join().submit(70)
    assert "82/100" in await student.run("me")
    assert (await closed.press("Reopen")).title == "Exam 1 is open again"
    assert (await room.join().submit(70)).has_chart


async def test_deleting_asks_first_and_removes_the_file(room):
    (student,) = await room.crowd([82])
    await (await room.rep.run("exam delete")).press("Keep it")
    assert "82/100" in await student.run("me")
    await (await room.rep.run("exam delete")).press("Delete it")
    assert "Nothing here yet" in await student.run("me")
    assert not list(room.store.folder.rglob("exam-*"))


async def test_facts_are_added_listed_refused_and_removed(room):
    await room.rep.run("exam create", name="Maths", size=227)
    assert "None yet" in await room.rep.run("exam fact")
    assert "Grade 1: 75\n" in await room.rep.run("exam fact", fact="평균 52.3, 1컷 75")
    assert "New: grade 2 cut 80\nThat contradicts: grade 1 cut 75" in await room.rep.run(
        "exam fact", fact="2컷 80"
    )
    await (await room.rep.run("exam fact", fact="mean 50")).press("Use the new")
    await (await room.rep.run("exam fact", fact="mean 52.3")).press("Use the new")
    assert "Nothing was changed: the fact" in await room.rep.run("exam edit", scale="achievement")
    listed = await room.rep.run("exam fact")
    assert list(listed.options) == ["grade 1 cut 75", "mean 52.3"]
    assert list((await listed.pick("grade 1 cut 75")).buttons) == ["Remove: mean 52.3"]
    assert "Class mean 52.3" in await room.bystander.run("gradecut")


async def test_an_earlier_exams_official_mean_teaches_the_next(room):
    await room.rep.run("exam create", name="First", size=200)
    await room.crowd([70, 75, 80, 85, 90] * 4)
    await room.rep.run("exam fact", fact="mean 45")
    await room.rep.run("exam create", name="Second", size=200)
    assert "from 1 earlier exam here" in await (await room.join().submit(80, exam="Second")).explained()


async def test_seats_and_how_the_cuts_moved(room):
    await room.rep.run("exam create", name="Maths", size=227, scale="5-grade")
    assert "haven't moved" in await (await room.bystander.run("gradecut")).press("How the cuts moved")
    await room.crowd(FIVE * 2)
    cuts = await room.bystander.run("gradecut")
    assert "227 × 10% = 22.7 → 23 seats" in await cuts.press("Seats")
    assert "From 0 scores to 10" in (moved := await cuts.press("How the cuts moved"))
    assert moved.has_chart


async def test_my_card_pages(room):
    letters = "ABCDEFGHIJKLMNOPQ"
    await room.rep.run("exam create", name=", ".join(f"Quiz {letter}" for letter in letters))
    student = room.join()
    for letter in letters:
        await student.submit(82, exam=f"Quiz {letter}")
    first = await student.run("me")
    assert list(first.rows) == [f"Quiz {letter}" for letter in letters[:16]]
    second = await first.press("Next")
    assert list(second.buttons) == ["Quiz Q", "Previous"]
    assert (await second.pick("Quiz Q")).title == "Quiz Q · your 82"


async def test_one_server_never_reaches_anothers_exams(room):
    await room.rep.run("exam create", name="Maths")
    (exam_id,) = (await room.rep.suggestions("gradecut", "exam", "")).values()
    elsewhere = Classroom(room.env)
    assert await elsewhere.rep.suggestions("gradecut", "exam", "") == {}
    for sent in (exam_id, "Maths", f"../{room.guild.id}/exam-{exam_id}"):
        for command in ("gradecut", "withdraw", "exam close", "exam delete", "exam board"):
            assert (await elsewhere.rep.run(command, exam=sent)).title == "That didn't work"


async def test_a_button_works_only_as_issued_for_that_member_in_that_server(room):
    await room.rep.run("exam create", name="Maths")
    custom_id = (await room.rep.run("exam delete")).buttons["Delete it"]
    elsewhere = Classroom(room.env)
    same_person = elsewhere.join(user=room.rep.actor.user)
    for person, forged in [
        (room.bystander, custom_id),
        (same_person, custom_id),
        (room.rep, custom_id[:-1] + " ]"),
        (room.rep, "한"),
    ]:
        assert "expired" in await person.press_made_up(forged)
    assert "Maths" in await room.rep.run("exam list")


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("@everyone", "@\u200beveryone"),
        ("**x**", r"\*\*x\*\*"),
        ("<#1>", "\\<\u200b#1>"),
        ("`x`", r"\`x\`"),
        ("[x](https://a.b)", "\\[x\\](https:\u200b//a.b)"),
        ("$x$ {score}", "$x$ {score}"),
        ("../x", "../x"),
        ("🙂 수학Ⅱ", "🙂 수학Ⅱ"),
        ("👩\u200d🔬 Lab", "👩\u200d🔬 Lab"),
    ],
)
async def test_names_stay_plain_text(room, name, written):
    await room.rep.run("exam create", name=name)
    student = room.join()
    await room.rep.run("exam board")
    for reply in (
        await student.submit(82),
        await student.submit(83),
        await student.run("me"),
        *room.public(),
    ):
        assert written in reply.markdown
    assert {path.parent.name for path in room.store.folder.rglob("*.db")} == {str(room.guild.id)}


async def test_grade_labels_stay_plain_text_in_messages_and_charts(room):
    await room.rep.run("exam create", name="Maths", scale=r"$\frac$=20%,**b**=20%,@here=20%,#d=20%,_c_")
    await room.crowd(FIVE)
    cuts = await room.bystander.run("gradecut")
    assert "\n**b**: " in cuts
    assert "@here" not in cuts.markdown
    assert (await cuts.press("How the cuts moved")).has_chart


async def test_one_members_flood_is_limited_and_nobody_else_notices(room):
    replies = [await room.bystander.run("help") for _ in range(41)]
    assert ["a lot at once" in reply for reply in replies] == [False] * 40 + [True]
    assert (await room.join().submit(82)).has_chart
    await room.env.advance_time(60)
    assert (await room.bystander.submit(82)).has_chart
