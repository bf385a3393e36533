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
        (b"70\n85\n162\n40\n55", "Row 3"),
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
