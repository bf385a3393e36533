"""Whole weeks, as three kinds of people live them. The classes are simulated."""

import re

import numpy as np

SUBJECTS = ["국어", "수학", "영어", "한국사", "통합사회", "통합과학", "정보", "한문"]


def keen_students(everyone, count, seed):
    random = np.random.default_rng(seed)
    keenness = 0.7 * (everyone - everyone.mean()) / everyone.std() + random.logistic(size=len(everyone))
    return random.permutation(everyone[np.argsort(-keenness)[:count]]).tolist()


async def test_a_korean_first_year_with_eight_subjects(korean_room):
    room, replies = korean_room, []
    await room.rep.run("exam create", name=", ".join(SUBJECTS), size=227, scale="5등급")
    me = room.join()
    replies.append(await me.run("help"))
    assert "\n• /제출 82" in replies[0]

    for subject, typed in zip(
        SUBJECTS, ["88점", "７２", "91,5", "만점", "60+22", "41/50", "77", "35"], strict=True
    ):
        await room.crowd([55, 62, 70, 78, 86], exam=subject)
        menu = await me.submit(typed)
        replies += [menu, await menu.pick(subject)]
        assert re.match(rf"{subject} · [\d.]+점 저장 완료\n.*\d등급일 확률 >?\d+%", replies[-1].text)

    replies.append(await me.submit("2등급", exam="수학"))
    assert "등급 말고 점수" in replies[-1]
    replies.append(await me.submit("75", exam="수학", rank="52(2)"))
    replies.append(await replies[-1].press("75점으로 수정"))
    assert "2등급\n상위 22.9%\n227명 중 52등 (동점 2명)" in replies[-1]
    replies.append(await replies[-1].press("계산 과정 보기"))
    assert "227 × 10% = 22.7 → 23등까지" in replies[-1]

    replies.append(await me.run("me"))
    assert list(replies[-1].options) == SUBJECTS
    assert replies[-1].rows["영어"][0] == "91.5/100"
    replies.append(await (await me.run("privacy")).press("내 정보 모두 지우기"))
    assert "점수 8개" in replies[-1]
    assert not [word for reply in replies for word in re.findall("[A-Za-z]{3,}", reply.text)]
    assert room.public() == []


async def test_the_class_rep_from_invitation_to_closing(room):
    rep, everyone = room.rep, np.round(100 * np.random.default_rng(1).beta(4, 3, 227))
    assert "/exam create" in await rep.run("help")
    made = await rep.run("exam create", name="Maths, English", size=227)
    assert "Post a live board here" in made.buttons
    await rep.run("exam board", exam="Maths")
    (board,) = room.public()
    for score in keen_students(everyone, 30, seed=2):
        await room.join().fill_in(board, "Enter my score", score=f"{score:.0f}")
    await room.env.advance_time(20)
    assert "Based on 30 scores" in room.public()[0]

    await room.restart()
    await rep.run("exam fact", exam="maths", fact=f"mean {everyone.mean():.1f}")
    ranked = np.sort(everyone)[::-1]
    await rep.run(
        "exam fact", exam="maths", fact=f"grade 2 cut {ranked[24]:.0f}, grade 3 cut {ranked[51]:.0f}"
    )
    await (await rep.run("exam close")).pick("Maths")
    await room.env.advance_time(20)
    (board,) = room.public()
    assert "This exam is closed" in board
    assert re.search(
        r"How the estimate did\nGrade 2: official \d+, estimated .+\nGrade 3: .+\nWithin the range",
        board.text,
    )
    assert "Maths\nClosed · 30 scores · 3 announced facts · live board" in await rep.run("exam list")
    assert (await room.join().submit(82)).title == "English · 82 saved"


async def test_a_curved_course_of_300_with_only_an_announced_mean(room):
    await room.rep.run("exam create", name="Organic Chemistry", max=80, size=300, scale="A=30%,B=40%,C=30%")
    await room.rep.run("exam fact", fact="mean 47.5")
    me = room.join("en-GB")
    assert "maximum of 80" in await me.submit(85)
    reply = await me.submit("85%")
    assert reply.title == "Organic Chemistry · 68 saved"
    assert "Most likely A" in reply
    assert "of 300" in reply
    assert "now believe 47.5, as announced" in reply
    assert "Most likely B" in await me.run("gradecut", score="48")
    assert "A: 300 × 30% = 90 → 90 seats" in await (await me.run("gradecut")).press("Seats")
    assert room.public() == []
