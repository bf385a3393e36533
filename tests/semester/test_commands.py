import re
from pathlib import Path

from bot.core.chat.commands import TOP_LEVEL
from bot.semester.courses.service import MOST_COURSES
from bot.semester.need.cli import need

TEN = [64, 91, 55, 73, 68, 77, 49, 88, 60, 71]
PARTS = "Midterm 30%, Final /80 40%, Essay /20 30%"


def needed(reply, grade):
    return float(re.search(rf"Grade {grade}: ([\d.]+) for an even chance", reply.text)[1])


async def test_a_semester_on_a_curve(room):
    await room.rep.run("exam create", name="Maths midterm", size=227)
    made = await room.rep.run("course create", name="Maths", parts=PARTS, credits="4")
    assert "Midterm 30% · out of 100 · scores from Maths midterm" in made
    assert "4 credits · 9 grades by school rank · 227 students" in made
    *_, student = await room.crowd([*TEN, 82])

    every = await student.run("need")
    assert every.has_chart
    assert "On average over Final, Essay, in percent:" in every
    assert "Midterm (30%): 82/100 → 24.6 · from 11 scores" in every
    reply = await student.run("need", course="math", grade="4", marks="Essay 18")
    assert re.search(r"On Final, out of 80:\nGrade 4: \d+ for an even chance, \d+ for 90%", reply.text)
    assert "Essay (30%): 18/20 → 27 · your own mark, saved" in reply
    assert "Final is about as hard as Midterm: class mean" in reply

    await room.restart()
    harder = await reply.press("If it's harder")
    assert needed(harder, 4) < needed(reply, 4)
    assert "Final is harder than Midterm" in harder
    assert needed(await harder.pick("Grade 3"), 3) > needed(harder, 4)
    assert "Final goes as expected: class mean 40" in await student.run("need", means="40")
    assert "With 60, your total would be 81.6:\nMost likely grade" in await student.run("need", score="60")
    card = await student.run("me")
    assert re.search(r"Average grade [\d.]+, probably \d to \d · 1 course, by credits", card.text)
    assert re.search(
        r"Maths: Most likely grade \d \(\d+%\) · achievement [A-E]\n"
        r"↳ [\d.]+ of the \d+ points marked · about \d+.. of \d+ .+ · from 11 scores",
        card.text,
    )

    await room.rep.run("exam create", name="Maths final", max=80)
    await student.submit(60, exam="final")
    over = await student.run("need", grade="3")
    assert over.title == "Maths · semester grade"
    assert "Every part is in. Your total is 81.6." in over and "Grade 3 or better: " in over
    assert room.public() == []


async def test_a_semester_in_korean(korean_room):
    room, student = korean_room, korean_room.join()
    await room.rep.run("course create", name="영어", parts="중간 30 기말 30 수행 40", scale="성취도")
    await room.rep.run("course create", name="수학", parts="중간 50, 기말 50", credits="4학점")
    await room.rep.run("exam create", name="영어 중간고사, 수학 중간고사", scale="5등급")
    await student.submit(94.7, exam="영어")
    await student.submit(70, exam="수학")

    asked = await student.run("need", marks="수행 37/40")
    assert (asked.title, list(asked.options)) == ("어느 과목인가요?", ["수학", "영어"])
    exact = await asked.pick("영어")
    assert "기말에서 필요한 점수 (100점 만점)\nA: 80.3점 이상\nB: 46.97점 이상" in exact
    assert "반영된 70점 중 65.41점" in exact and not exact.has_chart
    curve = await student.run("need", course="수학", grade="3등급")
    assert re.search(r"3등급: \d+점이면 가능성 50%, \d+점이면 안정권", curve.text) and curve.has_chart
    assert "5등급제" in curve
    assert "학기 등급\n수학: " in await student.run("me")
    assert list(await student.suggestions("need", "course", "수하")) == ["수학"]
    assert (await student.suggestions("need", "grade", "2")) == {"2등급": "2"}
    assert list(await room.rep.suggestions("course link", "part", "수")) == ["수행"]


async def test_safe_and_out_of_reach_are_said_kindly(room):
    await room.rep.run("course create", name="Law", parts="Essay 80, Final 20", scale="A>=90,B>=75,C>=50,F")
    await room.rep.run("course create", name="Art", parts="Midterm 95, Final 5", scale="9-grade")
    student = room.join()
    beyond = await student.run("need", course="Law", grade="a", marks="75%")
    assert "A is out of reach this time, but it is only one semester." in beyond
    assert "your total to 80.\nOn Final, out of 100:\nB: 75 or more" in beyond
    assert "C is already safe, whatever you score." in await student.run("need", course="Law", grade="C")
    assert "Grade 1 is out of reach" in await student.run(
        "need", course="Art", grade="1", marks="Midterm 20%"
    )
    assert "Grade 5 is already safe: >99%" in await student.run(
        "need", course="Art", grade="5", marks="mid 99%"
    )


async def test_organisers_link_edit_list_and_delete(room):
    assert "/course create" in await room.bystander.run("need")
    assert "these total 90%: Midterm 30%, Final 60%" in await room.rep.run(
        "course create", name="Maths", parts="Midterm 30, Final 60"
    )
    await room.rep.run("exam create", name="Further Maths midterm")
    unsure = await room.rep.run("course create", name="Maths", parts=PARTS)
    assert "I'm not sure which exam is meant" in unsure
    assert "scores from Further Maths midterm" in await unsure.pick("Link: Midterm = Further Maths midterm")
    assert "already in use" in await room.rep.run("course create", name="maths", parts=PARTS)

    asked = await room.rep.run("course edit", parts="Midterm 50, Final 50", credits="3")
    assert "with any marks that members gave for them: Essay" in asked
    assert "Final 50% · out of 80" in await asked.press("Change the parts")
    listed = await room.rep.run("course list")
    assert "Midterm 50% ✓, Final 50%\n3 credits" in listed
    assert (await listed.pick("Maths")).title == "Maths · settings"

    await (await room.rep.run("course delete")).press("Keep it")
    asked = await room.rep.run("course delete")
    assert (await asked.press("Delete it")).title == "Maths and its marks are deleted"
    assert "no courses yet" in await room.rep.run("course list")
    assert "Further Maths midterm" in await room.rep.run("exam list")


async def test_only_course_is_for_organisers(room):
    permissions = {top.name: top.default_permissions for top in TOP_LEVEL}
    assert permissions["course"].manage_guild and permissions["need"] is None


async def test_marks_are_listed_and_deleted(room):
    await room.rep.run("course create", name="Maths", parts=PARTS)
    student = room.join()
    old = await student.run("need", marks="18")
    assert "Maths: Most likely" in await student.run("me")
    assert "Essay (30%): no score yet" in await room.rep.run("need")
    statement = await student.run("privacy")
    assert "Your own marks in: Maths" in statement
    assert (await statement.press("Delete everything of mine")).text == "Deleted\nYour own marks in: Maths"
    assert "Essay (30%): no score yet" in await old.press("If it's easier")

    await (await student.run("need", marks="18")).press("Delete my marks")
    assert "Nothing here yet" in await student.run("me")


async def test_without_courses_the_card_has_a_plain_average(room):
    await room.rep.run("exam create", name="a, b", scale="english")
    await room.rep.run("exam create", name="c", scale="achievement")
    student = room.join()
    await student.submit(95, exam="a")
    await student.submit(10, exam="c")
    assert "Average" not in await student.run("me")
    await student.submit(65, exam="b")
    assert "Average grade 2.5 · plain average of 2 exams, without credits" in await student.run("me")


async def test_the_longest_replies_fit(room):
    """`Reply` checks the limits. Every character here needs escaping, which doubles its length."""
    labels = [f"{'_' * 9}{letter}" for letter in "abcdefghijklmno"]
    scale = ",".join(f"{label}=6.5%" for label in labels[:-1]) + f",{labels[-1]}"
    part_names = [f"quiz{'*' * 25}{letter}" for letter in "abcdefghijkl"]
    parts = ", ".join(f"{name} /9999.5 {8.25 + (name[-1] == 'a')}%" for name in part_names)
    names, student = [f"{'*' * 58}{number:02}" for number in range(MOST_COURSES)], room.join()
    await room.rep.run(
        "exam create", name=",".join(names[:8]), max=9999.5, size=99999, scale=scale, model="textbook"
    )
    for name in names:
        await room.rep.run(
            "course create", name=name, parts=parts if name in names[:5] else "quiz*a 50, b 50", scale=scale
        )
    assert "at most 25 courses" in await room.rep.run("course create", name="more", parts=PARTS)
    assert "Page 1 of 5" in await room.rep.run("course list")
    assert len((await student.run("need")).options) == MOST_COURSES
    for name in names[:8]:
        await student.submit("8765.4321", exam=name)
    await room.rep.run("course link", course=names[0], part=part_names[1], exam=names[0])
    for name in names[::-1]:
        reply = await student.run("need", course=name, marks="*a 6543.21/9999.5")
    assert reply.has_chart and "**" + "*" * 20 not in reply.markdown
    assert (await student.run("me")).text.count("Most likely") == MOST_COURSES


def test_the_page_names_every_command_and_option():
    page = (Path(__file__).parents[2] / "docs" / "semester.md").read_text("utf-8")
    tops = {top.name: top for top in TOP_LEVEL}
    commands = [tops["need"], *tops["course"].commands]
    names = [f"`/{command.qualified_name}" for command in commands]
    names += [f"`{option.name}`" for command in commands for option in command.parameters]
    names += [f"`{option.opts[0]}" for option in need.params]
    assert [name for name in names if name not in page] == []
