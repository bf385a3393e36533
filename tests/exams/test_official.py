import pytest

from bot.score_lists.results import LARGEST_FILE

SCORES = [*range(41, 99), 90, 90]
ROWS = [
    f"{number},김학생{number},{20270000 + number},{score}" for number, score in enumerate(SCORES, start=1)
]
LIST = ("list.csv", "\n".join(["번호,이름,학번,점수", *ROWS, "61,김결석,20270061,결시"]).encode("cp949"))


@pytest.fixture
async def room(room):
    await room.rep.run("exam create", name="Maths")
    return room


async def imported(room, file=LIST):
    return await (await room.rep.run("exam import", file=file)).press("Import: this is the whole class")


async def test_a_list_is_previewed_then_gives_exact_cuts_and_ranks(room):
    (early,) = await room.crowd([90])
    preview = await room.rep.run("exam import", file=LIST)
    assert "60 scores, mean 70.18" in preview
    assert "absent or excused: row 62" in preview
    assert "What members will see" in preview
    assert "Estimated cuts" in await early.run("gradecut")

    done = await preview.press("Import: this is the whole class")
    assert "Grade cuts\nGrade 1: 97\nGrade 2: 92\n" in done
    assert "9th of 60, one of 3 tied" in await (await early.run("me")).pick("Maths")
    assert "Grade 1\nTop 2.5% · 98th percentile\n2nd of 60" in await room.join().submit(97)
    unlisted = await room.join().submit(96.5)
    assert "Nobody on the official list has this score" in unlisted
    assert "saved\nGrade 2\n" in unlisted
    assert not [reply for reply in (preview, done) if "김" in reply or "2027" in reply]


async def test_what_ifs_and_repeated_changes_do_not_reveal_the_list(room):
    await imported(room)
    what_if = await room.bystander.run("gradecut", score="90")
    assert "Grade 3\n" in what_if
    assert "tied" not in what_if

    student, replies = room.join(), []
    for score in (60, 70, 90):
        replies.append(await student.submit(score))
        await student.run("withdraw")
    assert ["exact ranks stop" in reply for reply in replies] == [False, False, True]
    assert "tied" not in replies[-1]


async def test_a_list_is_replaced_and_removed_with_no_snapshot_and_no_loss(room):
    people = await room.crowd([50, 60, 70, 80])
    await imported(room)
    assert "official list of 6 scores" in await imported(room, ("short.txt", b"15\n35\n52\n61\n77\n90"))
    assert "can't change" in await room.rep.run("exam edit", scale="5-grade")
    assert "has an official list" in await room.rep.run("exam fact", fact="mean 20")
    await (await room.rep.run("exam import")).press("Remove the list")
    assert "haven't moved" in await (await room.rep.run("gradecut")).press("How the cuts moved")
    assert "Based on 0 scores" in await room.bystander.run("gradecut")
    assert "80/100" in await people[3].run("me")


async def test_an_ambiguous_file_gets_a_menu(room):
    rows = [f"{score},{140 - score}" for score in (62, 81, 55, 90, 73, 68)]
    menu = await room.rep.run("exam import", file=("two.csv", "\n".join(["Midterm,Final", *rows]).encode()))
    assert list(menu.options) == ["column A “Midterm”", "column B “Final”"]
    preview = await menu.pick("column B “Final”")
    assert "Class mean 68.5" in await preview.press("Import: this is the whole class")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"70\n85\n62", "at least 5"),
        (b"70\n85\n162\n40\n55", "maximum of 100: row 3"),
        (b"1" * (LARGEST_FILE + 1), "over the limit"),
    ],
    ids=["short", "above the maximum", "large"],
)
async def test_refused_files(room, content, cause):
    assert cause in await room.rep.run("exam import", file=("list.txt", content))


async def test_a_list_teaches_the_estimator_about_this_server(room):
    await room.crowd([80, 85, 90, 95, 98])
    await imported(room)
    await room.rep.run("exam create", name="English")
    assert "from 1 earlier exam here" in await (await room.join().submit(80, exam="English")).explained()


def listing(header, *extra):
    rows = [f"{name} Oak,{score}" for name, score in zip("ABCDEF", (40, 30, 45, 20, 35, 40), strict=True)]
    return "list.csv", "\n".join([header, *rows, *extra]).encode()


async def test_each_doubt_is_asked_in_turn_and_the_answers_are_kept(room):
    file = listing("Name,Score /50", "G Oak,80-90", "Test Student,50", "", "Target,49")
    unclear = await room.rep.run("exam import", file=file)
    assert "could be a student or something else: row 11" in unclear
    junk = await unclear.pick("Skip and go on")
    assert "neither a score nor a mark of absence: row 8" in junk
    maximum = await junk.press("Skip and go on")
    assert "out of 50, but the exam is out of 100" in maximum
    preview = await maximum.pick("Convert from 50 to 100")
    assert "6 scores, mean 70." in preview
    assert "Skipped as you chose: row 11" in preview
    preview = await preview.press("Count the test student")
    assert "7 scores, mean 74.29" in preview
    assert "official list of 7 scores" in await preview.press("Import: this is the whole class")


async def test_the_preview_has_menus_for_the_column_and_the_skipped_rows(room):
    rows = [f"S{n},Student,{50 + n},{3 * n},{20 + 2 * n}" for n in range(6)]
    text = "\n".join(["Name,Role,Score,Bonus,Essay", *rows, "Wren,Staff,99,1,1", "Average,,52.5,7.5,25"])
    preview = await room.rep.run("exam import", file=("list.csv", text.encode()))
    assert len(set(preview.menus.values())) == 2
    with_staff = await preview.pick("Count the staff")
    assert "7 scores, mean 59.14" in with_staff
    assert "6 scores, mean 25." in await with_staff.pick("column E “Essay”")


@pytest.mark.parametrize(("answer", "mean"), [("first", 50), ("last", 56)])
async def test_one_id_with_two_scores_is_asked_about(room, answer, mean):
    text = "\n".join(["학번,점수", *(f"2030{n},50" for n in range(5)), "20300,80"])
    asked = await room.rep.run("exam import", file=("list.csv", text.encode()))
    assert f"5 scores, mean {mean}." in await asked.pick(f"Keep each student's {answer} row")


async def test_bands_become_facts_of_the_exam_chosen(room):
    await room.rep.run("exam create", name="English", size=200)
    bands = await room.rep.run("exam import", exam="English", file=("bands.txt", b"90-100\t12\n80-89\t31"))
    facts = await bands.press("Add the bands as facts")
    assert facts.title == "English · facts"
    assert "43" in facts


async def test_after_a_restart_a_preview_says_how_to_begin_again(room):
    preview = await room.rep.run("exam import", file=LIST)
    assert "attach the file to /exam import again" in preview
    await room.restart()
    assert "run the command again" in await preview.press("Import: this is the whole class")
    assert "official list of 60 scores" in await imported(room)
