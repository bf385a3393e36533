"""A score must never land in the wrong exam, or on the wrong maximum or scale."""

import re

import pytest

LETTERS = "A>=90,B>=80,C>=70,F"


async def test_a_fraction_opens_an_exam_out_of_its_own_maximum(room):
    first = room.join()
    assert "so I opened one for this channel.\nOut of 50" in await first.submit("41/50")
    *_, best = await room.crowd([38, 35, 47])
    assert (await first.run("me")).rows["Exam 1"][0] == "41/50"
    assert (await best.run("me")).rows["Exam 1"][0] == "47/50"


async def test_a_score_over_100_asks_for_the_maximum_once(room):
    question = await room.join().submit(112, rank="5/80")
    assert list(question.buttons) == ["Out of 120", "Out of 150", "Out of 200", "Something else", "Cancel"]
    assert "no exams yet" in await room.rep.run("exam list")
    reply = await question.press("Out of 150")
    assert (reply.title, "5th of 80" in reply, "Out of 150" in reply) == ("Exam 1 · 112 saved", True, True)
    assert (await room.join().submit(140)).title == "Exam 1 · 140 saved"
    assert "maximum of 150" in await room.join().submit(151)


async def test_an_unusual_maximum_goes_in_a_form_also_for_a_later_classmate(room):
    (first,) = await room.crowd([82])
    assert "maximum of 110" in await (await room.join().submit(112)).fill_in("Something else", out_of="110")
    assert "82/100" in await first.run("me")
    assert (await (await room.join().submit(112)).fill_in("Something else", out_of="135")).has_chart
    assert "82/135" in await first.run("me")


async def test_another_maximum_asks_and_the_answer_holds_for_the_class(room):
    (first,) = await room.crowd([31])
    second = room.join()
    question = await second.submit("36/40")
    assert list(question.buttons) == ["Out of 40", "Out of 100: save 90", "It's another exam"]
    assert "Nothing here yet" in await second.run("me")
    assert (await question.press("Out of 40")).title == "Exam 1 · 36 saved"
    await room.crowd(["28/40", 33])

    # A lower maximum thins the blur, so only its owner can put an earlier score on it.
    held = await (await first.run("me")).pick("Exam 1")
    assert (await held.press("I got 31 out of 40")).title == "Exam 1 · 31 saved"
    assert (await room.join().submit("41/50")).title == "What is the exam out of?"


async def test_once_told_to_convert_it_does_not_ask_again(room):
    await room.crowd([31])
    await (await room.join().submit("36/40")).press("Out of 100: save 90")
    assert (await room.join().submit("30/40")).title == "Exam 1 · 75 saved"


async def test_a_frozen_maximum_leaves_converting_or_another_exam(room):
    await room.crowd([50, 60, 70, 80, 90])
    question = await room.join().submit("36/40")
    assert list(question.buttons) == ["Out of 100: save 90", "It's another exam"]
    reply = await question.press("It's another exam")
    assert (reply.title, "Out of 40" in reply) == ("Exam 2 · 36 saved", True)


async def test_only_an_exam_that_was_set_up_converts_quietly(room):
    await room.crowd([31])
    assert "taken to be out of 100" in await room.bystander.run("gradecut", score="36/40")
    assert "taken to be out of 100" in await room.rep.run("exam fact", fact="mean 30/40")
    await room.rep.run("exam edit", name="Maths")
    assert (await room.join().submit("36/40")).title == "Maths · 90 saved"


@pytest.mark.parametrize("set_up", [False, True])
@pytest.mark.parametrize("mean", ["72.3", "72.0"])
async def test_a_report_cards_score_and_mean_is_no_fraction(room, set_up, mean):
    if set_up:
        await room.rep.run("exam create", name="Exam 1")
    question = await room.join().submit(f"68/{mean}")
    reply = await question.press(f"I got 68; the mean is {float(mean):g}")
    assert reply.title == "Exam 1 · 68 saved"
    assert (await room.join().submit("68/72.3(15.2)")).title == "Exam 1 · 68 saved"
    assert (await room.join().submit("95/72.3")).title == "Exam 1 · 95 saved"


async def test_but_a_maximum_may_have_decimals(room):
    reply = await (await room.join().submit("41/47.5")).press("I got 41 out of 47.5")
    assert "Out of 47.5" in reply
    assert (await room.join().submit("30/47.5")).title == "Exam 1 · 30 saved"


async def test_a_mark_from_a_report_card_asks_too(room):
    await room.rep.run("course create", name="Maths", parts="Midterm 50, Final 50")
    question = await room.join().run("need", marks="Midterm 68/72.3")
    assert "Midterm (50%): 68/100" in await question.press("I got 68; the mean is 72.3")


@pytest.mark.parametrize("options", [None, {}, {"max": 50}])
async def test_more_than_full_marks_is_named_as_typed(room, options):
    if options is not None:
        await room.rep.run("exam create", name="Maths", **options)
    reply = await room.join().submit("53/50")
    assert "53 is more than the maximum of 50. If it includes extra credit" in reply


@pytest.mark.parametrize(("answer", "grade"), [("Points: 90 of 150", "A"), ("Percent: 135 of 150", "F")])
async def test_thresholds_on_another_maximum_ask_points_or_percent(room, answer, grade):
    question = await room.rep.run("exam create", name="Physics", max=150, scale=LETTERS, channel=room.channel)
    assert "no exams yet" in await room.rep.run("exam list")
    await question.press(answer)
    assert (await room.join().submit(92)).text.splitlines()[1] == grade
    assert (await room.rep.run("exam edit", size=80)).title == "Physics · settings"


async def test_so_does_changing_the_maximum_under_them(room):
    await room.rep.run("exam create", name="Physics", scale=LETTERS)
    reply = await (await room.rep.run("exam edit", max=150)).press("Percent: 135 of 150")
    assert "Out of 150 · class size unknown · A ≥90%, B ≥80%, C ≥70%, otherwise F" in reply
    assert (await room.rep.run("exam create", name="Quiz", max=20, scale="A>=18,B")).title == "Quiz is open"


async def test_a_score_from_another_channel_asks(room):
    cs, maths = (room.guild.create_text_channel(name) for name in ("cs61a", "math54"))
    await room.rep.run("exam create", name="CS 61A", channel=cs)
    student = room.join()
    question = await student.submit(82, where=maths)
    assert f"is tied to <#{cs.id}>" in question.markdown
    assert "Nothing here yet" in await student.run("me")
    assert (await question.press("CS 61A")).title == "CS 61A · 82 saved"
    await room.rep.run("exam members", allowed=False)
    assert "nothing was saved" in await (await room.join().submit(64, where=maths)).press("It's another exam")


async def test_a_new_exam_takes_its_courses_settings(room):
    parts = "Midterm 40, Final /80 40%, Quiz 20"
    await room.rep.run("course create", name="Maths", parts=parts, scale="5-grade", size=230)
    made = await room.rep.run("exam create", name="Maths midterm, Maths final, Art")
    assert "Maths midterm\nOut of 100 · 230 students · 5 grades" in made
    assert "Maths final\nOut of 80 · 230 students · 5 grades" in made
    assert "Art\nOut of 100 · class size unknown · 5 grades" in made  # the server's last choice
    assert "31 students · 9 grades" in await room.rep.run(
        "exam create", name="Maths quiz", size=31, scale="9"
    )


async def test_also_those_that_the_course_has_from_its_other_exams(room):
    await room.rep.run("exam create", name="Law midterm", max=50, size=120, scale="A>=45,B>=40,F")
    await room.rep.run("course create", name="Law", parts="Midterm 50, Final 50")
    assert "120 students · A ≥90%, B ≥80%, otherwise F" in await room.rep.run(
        "exam create", name="Law final", max=200
    )


async def test_and_an_opened_exam_once_it_is_named(room):
    await room.rep.run("course create", name="Maths", parts="Midterm 50, Final 50", scale="5-grade", size=230)
    await room.crowd(["41/50"])
    assert "Out of 50 · 230 students · 5 grades" in await room.rep.run("exam edit", name="Maths midterm")


@pytest.mark.parametrize("options", [{}, {"max": 100}])
async def test_english_and_korean_history_are_absolute_in_the_csat(korean_room, options):
    room = korean_room
    made = await room.rep.run("exam create", name="국어, 수학, 영어, 한국사", scale="csat", **options)
    assert "국어, 수학\n100점 만점" in made
    assert "한국사\n50점 만점" in made
    for exam, score, grade in [("영어", 89, "2등급"), ("한국사", 40, "1등급")]:
        assert (await room.join().submit(score, exam=exam)).text.splitlines()[1] == grade
    assert "일 확률" in (await room.join().submit(89, exam="국어")).text.splitlines()[1]


async def test_two_digits_after_a_comma_ask_in_every_command(room):
    student = room.join()
    question = await student.submit("82,75")
    assert list(question.buttons) == ["82.75", "82", "75"]
    assert (await question.press("82.75")).title == "Exam 1 · 82.75 saved"
    assert (await student.run("gradecut", score="82,75")).title == question.title
    await room.rep.run("course create", name="Law", parts="Essay 50, Final 50")
    assert (await student.run("need", marks="Essay 82,75")).title == question.title
    lesson = await student.run("bayes update", scores="64 82,75")
    assert "After 3 scores" in await lesson.press("82, 75")


async def test_a_late_answer_does_not_overrule_a_classmates(room):
    first, second = room.join(), room.join()
    questions = [await first.submit(112), await second.submit(115)]
    await questions[0].press("Out of 150")
    assert "Out of 150" in await questions[1].press("Out of 120")
    assert re.search(r"112/150 +\d +\d+%", (await first.run("me")).text)


async def test_an_assumed_maximum_gives_way_to_the_courses(room):
    await room.rep.run("course create", name="Maths", parts="Midterm 50, Final /80 50%")
    await room.crowd([62])
    assert "Out of 80" in await room.rep.run("exam edit", name="Maths final")


@pytest.mark.parametrize("typed", ["68점/72.3점", "68.5/72.0", "68 / 72,3"])
async def test_a_report_cards_figures_in_other_spellings(room, typed):
    await room.rep.run("exam create", name="Maths")
    assert (await room.join().submit(typed)).title == "A class mean, or the maximum?"
