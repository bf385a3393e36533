"""Stories of members with no permissions."""

import re

import pytest
from discord import app_commands

from bot.core.chat.request import Request
from tests.classroom import Reply

SYLLABUS = "Midterm 30%: 82/100\nQuizzes 20% best 8 of 10: 9, 7, 10, 8 out of 10\nFinal 50%\nExtra credit +2"
TEN = [64, 91, 55, 73, 68, 77, 49, 88, 60, 71]


@pytest.fixture
def no_store(monkeypatch):
    monkeypatch.delattr(Request, "use")


async def test_a_university_student_with_no_course(room):
    student = room.join()
    reply = await (await student.run("need")).fill_in("Enter my parts", parts=SYLLABUS)
    assert "Assumed scale: A 90%, B 80%, C 70%, D 60%." in reply
    assert "So far: 35.1 of the 40 points marked" in reply
    assert "Quizzes (20%): 9, 7, 10, 8 /10 → 8.5 · best 8 of 10 · 6 to come" in reply
    # 26.6 so far; the 10 and the 9 stay, and the six quizzes to come and the final add 0.65 a point.
    assert "100 → 96.35" in reply and "90 → 89.85" in reply
    assert "A: 90.24 or more" in reply

    signed = await reply.press("With + and −")
    assert "A-: 90.24 or more" in signed and "Assumed" not in signed
    own = await signed.fill_in("Change the scale", scale="A>=85, B>=70, C")
    later = await own.fill_in("Enter marks", marks="Quizzes 10/10 10/10 10/10 10/10 10/10 10/10 10/10 10/10")
    regraded = await later.fill_in("Enter marks", marks="midterm 90")
    assert "On Final, out of 100:\nA: 72 or more" in regraded
    assert room.public() == [] and "Nothing here yet" in await student.run("me")


async def test_a_mistake_in_the_form_gives_the_text_back(room):
    bare = await room.bystander.run("need")
    wrong = await bare.fill_in("Enter my parts", parts="Midterm 30%: 82\nFinal 60%")
    assert "these total 90%" in wrong and wrong.text.endswith("Midterm 30%: 82\nFinal 60%")
    assert "A: 93.43" in await wrong.fill_in("Enter my parts", parts="Midterm 30%: 82\nFinal 70%")
    assert "at most" in await room.bystander.run("need", parts="*\n" * 3000)


async def test_the_longest_own_course_fits(room):
    """`Reply` checks the limits. Every star needs escaping, which doubles its length."""
    parts = ", ".join(f"{letter}{'*' * 28}z 99.99 points x9: 1 2 3 4 5 6 7 8" for letter in "bcdefghjklmn")
    scale = ",".join(f"{'_' * 9}{letter}=6.5%" for letter in "abcdefghijklmn") + ",z"
    assert (await room.bystander.run("need", parts=parts, scale=scale)).title == "What you need"


async def test_a_course_that_adds_up_points(room, no_store):
    student, parts = room.join(), "Midterm 120/150, Homework 180/200, Final 250 points"
    reply = await student.run("need", parts=parts, scale="A>=540, B>=480, C")
    assert "On Final, out of 250:\nA: 240 or more\nB: 180 or more" in reply
    assert "So far: 300 of the 350 points marked\nMidterm (150 pts): 120/150 → 120" in reply
    asked = await student.run("need", parts=parts, scale="A>=85, B")
    assert "A: 210 or more" in await asked.press("Percent: 510 of 600")
    assert "B+: 222 or more" in await student.run("need", parts=parts, grade="b+")


async def test_in_a_dm_no_store_is_touched(room, no_store):
    tree = room.env.bot.tree
    tree.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True)
    await tree.sync()
    user, before = room.env.create_user("Alone"), room.store.server_ids()
    bare = Reply(None, (await user.slash("need", marks="Midterm 80")).response)
    assert "/course" not in bare
    form = await user.click(bare.message, custom_id=bare.buttons["Enter my parts"])
    answer = await user.submit_modal(form, {"parts": "Midterm 50%, Final 50%"})
    assert answer.response.ephemeral and "A: 100 or more\nB: 80 or more" in Reply(None, answer.response)
    assert await user.autocomplete("need", "course", "") == []
    assert [choice["name"] for choice in await user.autocomplete("need", "grade", "")] == list("ABCDF")
    assert room.store.server_ids() == before


async def test_a_korean_student_alone_gets_five_grades_and_is_asked_for_means(korean_room, no_store):
    student = korean_room.join()
    reply = await student.run("need", parts="중간 30%: 72, 수행 40%: 38/40, 기말 30%", size=230)
    assert "내신 5등급제 기준으로 가정했어요" in reply and "반영된 70점 중 59.6점" in reply
    assert (
        re.search(r"\d등급일 확률 \d+%", reply.text)
        and "성취도(90·80·70·60점 기준) A: 99.67점 이상 · B: 66.34점 이상" in reply
    )
    told = await (await reply.fill_in("수행 평균 넣기", means="37")).fill_in("중간 평균 넣기", means="55")
    assert "중간: 입력한 대로 전체 평균 55" in told and "수행: 입력한 대로 전체 평균 37" in told
    nine = await told.press("내신 9등급제")
    assert "기준으로 가정" not in nine and "입력한 대로 전체 평균 37" in nine
    assert "가능성 50%" in nine.message.attachments[0].description


async def test_marks_and_a_mean_go_in_through_forms_and_are_kept(room):
    await room.rep.run("exam create", name="Maths midterm", size=230, scale="5-grade")
    await room.rep.run("course create", name="Maths", parts="Midterm 30, Final 30, Essay 40")
    *_, classmate, student = await room.crowd([*TEN, 82])
    asked = await (await student.run("need")).fill_in("Enter marks", marks="38/40")
    assert "What is the class mean of Essay?" in asked and "So far: 62.6 of the 70 points marked" in asked
    before = (await classmate.run("need")).text
    told = await asked.fill_in("Give the mean of Essay", means="39")

    def place(reply):
        return int(re.search(r"That total: about (\d+)\w\w of 230", reply.text)[1])

    assert "What is the class mean" not in told and place(told) > place(asked)
    await room.restart()
    assert (await student.run("need")).text == told.text
    assert re.search(r"Most likely grade \d \(\d+%\)", told.text)[0] in await student.run("me")
    assert "Essay goes as expected: class mean 39" in await student.run("need", marks="37/40")
    assert (await classmate.run("need")).text == before
    assert "Achievement level, on the usual cuts: A" in await student.run("need", score="93")
    assert "Achievement level, on the usual cuts: B" in await student.run("need", score="92")

    await classmate.run("need", means="Essay 30/40")
    assert "Your own marks in: Maths" in await classmate.run("privacy")
    await (await student.run("need")).press("Delete my marks")
    assert "goes as expected" not in await told.press("If it's harder")


async def test_a_slip_is_the_rank_so_far(room):
    await room.rep.run("exam create", name="Maths midterm", size=120)
    await room.rep.run("course create", name="Maths", parts="Midterm 50, Final 50")
    await room.bystander.submit(82, rank="23")
    assert "That total: about 23rd of 120\n" in await room.bystander.run("need")


@pytest.mark.parametrize(
    ("scale", "size", "is_small"),
    [
        ("5-grade", 5, True),
        ("5-grade", 6, False),
        ("9-grade", 13, True),
        ("9-grade", 14, False),
        ("csat", 5, False),
    ],
)
async def test_a_small_class_may_get_no_rank_grade(room, scale, size, is_small):
    made = await room.rep.run("course create", name="Latin", parts="Final 100", scale=scale, size=size)
    for reply in (made, await room.bystander.run("need")):
        assert ("may give no rank grade" in reply) == is_small


async def test_several_courses_at_once_or_none(korean_room):
    rep, parts = korean_room.rep, "중간 30, 기말 30, 수행 40"
    await rep.run("exam create", name="국어 중간, 수학 중간, 기말")
    assert "이미" in await rep.run("course create", name="국어, 수학, 국어", parts=parts)
    made = await rep.run("course create", name="국어, 수학, 영어", parts=parts, size=230)
    assert made.title == "과목 3개를 만들었어요" and "수학 · 시험 1개 연결됨" in made
    assert "기말 30% · 아직 연결된 시험 없음" in await made.pick("국어")
    assert list((await korean_room.bystander.run("need")).options) == ["국어", "수학", "영어"]
