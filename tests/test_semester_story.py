"""A whole Korean semester: a simulated year group of 230, and an elective of 13."""

import re
from datetime import timedelta
from unittest.mock import patch

import numpy as np

SUBJECTS = ["국어", "수학", "영어", "한국사", "통합사회", "통합과학", "정보", "한문"]
ELECTIVE = "심화 물리"


async def set_up_the_week(room):
    """Everything that the class rep types before the first evening."""
    names = ", ".join(f"{subject} 중간" + "(객관식 70)" * (subject == "수학") for subject in SUBJECTS)
    await room.rep.run("exam create", name=names, size=230, scale="5등급")
    await room.rep.run("exam create", name=f"{ELECTIVE} 중간", size=13, scale="9등급")
    await room.rep.run(
        "course create", name=", ".join([*SUBJECTS, ELECTIVE]), parts="중간 30, 기말 30, 수행 40"
    )
    await room.rep.run("exam board")
    return room.public()[0]


def sitting(random, ability, mean, sd):
    return np.clip(mean + sd * (0.87 * ability + 0.5 * random.standard_normal(230)), 0, 100).round(1)


def cut(reply, grade):
    low, high = re.search(rf"{grade}등급: [\d.]+ \(([\d.]+)–([\d.]+)\)", reply.text).groups()
    return float(low), float(high)


async def test_from_the_first_self_marking_to_next_term(new_room):
    room, random = new_room, np.random.default_rng(0)
    room.locale = room.rep.locale = "ko"
    ability = random.standard_normal(230)
    korean, midterm, final = (sitting(random, ability, *shape) for shape in ((68, 14), (56, 18), (60, 17)))
    coursework = np.clip(90 + 3 * ability + 4 * random.standard_normal(230), 0, 100)
    keen = np.argsort(-0.5 * ability + random.logistic(size=230))[:60]
    choices = np.clip(0.7 * midterm + 5 * random.standard_normal(230), 0, 70)  # the essays then move it
    year = [room.join() for _ in range(230)]
    me, mine = year[keen[0]], keen[0]

    # The first evening: two subjects in one form, and maths by its multiple choice.
    board = await set_up_the_week(room)
    assert board.text.count("아직 컷이 없어요") == 9
    for one in keen:
        typed = f"국어 중간: 100-{100 - korean[one]:.1f}\n수학 중간: {choices[one]:.1f}\n영어 중간: "
        card = await year[one].fill_in(board, "오늘 본 과목 입력", scores=typed)
        assert list(card.rows) == ["국어 중간", "수학 중간 (객관식)"]
    assert card.rows["국어 중간"][0] == f"{korean[one]:g}/100"
    card = await me.fill_in(board, "오늘 본 과목 입력", scores="영어 91, 한국사 0, 정보 150")
    assert "국어" not in me.prefilled["scores"] and "한문 중간: " in me.prefilled["scores"]
    assert card.title == "점수 1개 저장 완료" and "“정보 150”" in card
    assert (await card.press("한국사 0")).title == "결시인가요, 정말 0점인가요?"
    for index, person in enumerate(year[:13]):
        reply = await person.submit(f"심화 물리 {55 + 3 * index}")
    assert "점수 13개 기준" in reply and "석차등급" in reply
    await room.env.advance_time(20)
    (board,) = room.public()
    assert "수학 중간 (객관식) · 점수 60개\n1등급: " in board and f"{ELECTIVE} 중간 · 점수 13개" in board

    # Next week: the mean is announced, the essay marks come in, and then the rank slips.
    asked = await room.rep.run("exam fact", exam="수학", fact=f"수강자 평균 {midterm.mean():.1f}")
    await asked.press("전체 (100점 만점)")
    await (await room.rep.run("exam remark", exam="수학")).press("100점 만점으로 시작")
    await room.restart()
    await room.env.advance_time(20)
    assert "수학 중간 · 점수 60개 · 잠정\n1등급: " in room.public()[0]
    for one in keen[:40]:
        asked = await (await year[one].run("gradecut", exam="수학")).press("내 점수 확인하기")
        reply = await asked.fill_in("바뀐 점수 입력", score=f"{midterm[one]}")
    low, high = cut(await me.run("gradecut", exam="수학"), 2)
    assert low <= np.sort(midterm)[-78] <= high
    await room.rep.run("exam close", exam="수학")
    place = int((midterm > midterm[mine]).sum()) + 1
    ranked = await (await (await me.run("me")).pick("수학 중간")).fill_in("내 석차 넣기", rank=f"{place}등")
    assert f"230명 중 {place}등" in ranked

    # Before the final: what does it take?
    need = await (await me.run("need", course="수학")).fill_in(
        "받은 점수 넣기", marks=f"수행 {coursework[mine]:.0f}/100"
    )
    assert "반영된 70점 중" in need and "성취도" in need and need.has_chart
    assert re.search(
        r"수학: \d등급일 확률 .+ · 성취도 [A-E]\n↳ 반영된 70점 중 [\d.]+점 · 230명 중 약 \d+등",
        (await me.run("me")).text,
    )

    # The final, and the cuts of the total.
    with patch("discord.utils.utcnow", lambda: room.env.now() + timedelta(days=60)):
        await room.rep.run("exam create", name="수학 기말")
        for one in keen[:40]:
            assert (await year[one].submit(f"수학 {final[one]}")).title.startswith("수학 기말")
        await room.rep.run("exam fact", exam="수학 기말", fact=f"평균 {final.mean():.1f}")
        await room.rep.run("course board", course="수학")
        totals = 0.3 * midterm + 0.3 * final + 0.4 * coursework
        for reply in (room.public()[-1], await me.run("gradecut", course="수학")):
            low, high = cut(reply, 2)
            assert low <= np.sort(totals)[-78] <= high

        # The report card replaces the estimate, and answers for last term's grade after the holidays.
        await (await me.run("me")).fill_in(
            "수학", score=f"78/{totals.mean():.1f}", grade="2등급", takers="230명"
        )
        assert f"수학: 2등급 · 78/{totals.mean():.1f} · 230명 · 성적표" in await me.run("me")
    with patch("discord.utils.utcnow", lambda: room.env.now() + timedelta(days=170)):
        await room.rep.run("exam create", name="2학기 수학2 중간", size=230, scale="5등급")
        reply = await me.submit(80, exam="2학기 수학2 중간")
        assert "지난 학기 등급(2등급)은 성적표에서 가져왔어요" in reply and "2등급" not in reply.options
        assert "2등급" in (await year[keen[1]].submit(80, exam="2학기 수학2 중간")).options
        await (await me.run("privacy")).press("내 정보 모두 지우기")
        assert "아직 낸 점수가 없어요" in await me.run("me")
