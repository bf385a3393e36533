import discord
import pytest

FIVE = [50, 60, 70, 80, 90]
ROUND = 20


@pytest.fixture
async def room(room):
    await room.rep.run("exam create", name="Maths", size=227)
    await room.rep.run("exam board")
    return room


def edits(room):
    return sum(
        request.method == "PATCH" and "/channels/" in request.path for request in room.env.http_requests
    )


async def board_after_a_round(room):
    await room.env.advance_time(ROUND)
    (board,) = room.public()
    return board


async def test_the_form_keeps_a_score_out_of_the_channel(room):
    (board,) = room.public()
    assert board.message.interaction_metadata is None
    student = room.join()
    reply = await student.fill_in(board, "Enter my score", score="82,5", rank="30(2)")
    assert reply.title == "Maths · 82.5 saved"
    assert "30th of 227" in reply
    question = await student.fill_in(board, "Enter my score", score="83")
    assert (await question.press("Correct it to 83")).title == "Maths · 83 saved"
    assert (await student.press(board, "Where do I stand?")).title == "Maths · your 83"
    assert (await board_after_a_round(room)).text == board.text


async def test_it_follows_snapshots_and_facts_with_one_edit_a_round(room):
    await room.crowd(FIVE[:4])
    await board_after_a_round(room)
    assert edits(room) == 0
    await room.crowd(FIVE * 2)
    assert "Based on 10 scores" in (board := await board_after_a_round(room))
    assert board.has_chart
    await room.rep.run("exam fact", fact="mean 61")
    assert "Announced: mean 61" in await board_after_a_round(room)
    await room.rep.run("exam close")
    assert "Enter my score" not in (await board_after_a_round(room)).buttons
    assert edits(room) == 3


async def test_it_survives_a_restart(room):
    await room.crowd(FIVE)
    await room.restart()
    assert "Based on 5 scores" in (board := await board_after_a_round(room))
    assert (await room.join().fill_in(board, "Enter my score", score="82")).has_chart
    await room.restart()
    await board_after_a_round(room)
    assert edits(room) == 1


async def test_official_cuts_show_how_the_estimate_did(room):
    await room.crowd(FIVE * 4)
    before = await board_after_a_round(room)
    estimated = next(line for line in before.text.splitlines() if line.startswith("Grade 3: "))
    await room.rep.run("exam fact", fact="3컷 74")
    assert (
        f"Grade 3: official 74, estimated {estimated.removeprefix('Grade 3: ')}"
        in await board_after_a_round(room)
    )


@pytest.mark.parametrize(
    ("status", "code"), [(404, 10008), (403, 50001), (403, 50013), (400, 50083), (403, 160005)]
)
async def test_a_board_that_is_gone_or_out_of_reach_is_given_up(room, status, code):
    room.env.inject_error("PATCH", "/channels/*/messages/*", status=status, code=code, times=None)
    for _ in range(2):
        await room.crowd(FIVE)
        await room.env.advance_time(20)
    assert (edits(room), room.public()) == (1 + (code == 50083), [])
    assert "live board" not in await room.rep.run("exam list")


async def test_a_passing_failure_is_tried_again(room):
    room.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=30046)
    await room.crowd(FIVE)
    assert "No cuts yet" in await board_after_a_round(room)
    assert "Based on 5 scores" in await board_after_a_round(room)


async def test_a_refused_post_says_what_to_do(room):
    room.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    assert "Add me to this channel or thread" in await room.rep.run("exam board")


async def test_a_new_board_replaces_the_old_and_goes_with_its_exam(room):
    await room.rep.run("exam board", language="ko")
    assert [board.title for board in room.public()] == ["Maths · 실시간 등급컷"]
    await (await room.rep.run("exam delete")).press("Delete it")
    assert room.public() == []


async def test_a_board_speaks_the_servers_language_and_replies_the_members(room):
    room.locale = "ko"
    await room.rep.run("exam board")
    (board,) = room.public()
    assert (await room.join("en-GB").fill_in(board, "내 점수 입력", score="82")).title == "Maths · 82 saved"


async def test_the_permission_that_is_missing_is_named_and_no_other(room):
    denied = {room.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    channel = room.guild.create_text_channel("no-files", overwrites=denied)
    await room.env.settle()
    room.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    assert "I lack the permission: Attach Files." in await room.rep.run("exam board", where=channel)
