"""Retakes the READMEs' pictures, with a simulated class: `python -m tests.screenshots`."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from storage.vault import Vault
from tests.camera import photograph
from tests.classroom import classroom

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SCORES = [64, 91, 55, 73, 68, 77, 49, 88, 60, 71, 95, 100, 66, 58, 79, 84, 72, 63, 45, 81, 70, 76, 52, 87, 38]


async def alone(room):
    figures = "Mean: 96.2 Median: 99 High: 148 Upper Quartile: 115 Low: 9 Lower Quartile: 80"
    yield "estimate-en", await room.join().run("estimate", score="112/160", figures=figures)


async def together(room):
    await room.rep.run("exam create", name="Maths midterm", size=227, scale="5-grade")
    await room.crowd(SCORES)
    yield "submit-en", await room.join().submit(82)


async def korean_semester(room):
    await room.rep.run("exam create", name="국어 중간, 수학 중간, 영어 중간", size=230)
    await room.rep.run("course create", name="국어, 수학, 영어", parts="중간 30, 기말 30, 수행 40")
    await room.rep.run("exam board")
    for korean, maths in zip(SCORES[::-1], SCORES, strict=True):
        await room.join().fill_in(
            room.public()[0], "오늘 본 과목 입력", scores=f"국어 {korean}, 수학 {maths - 9}"
        )
    await room.env.advance_time(20)
    yield "week-ko", room.public()[0]
    me = room.join()
    card = await me.fill_in(room.public()[0], "오늘 본 과목 입력", scores="국어 100-12.5, 수학 73")
    yield "card-ko", card
    yield "submit-ko", await card.pick("수학 중간")
    yield "need-ko", await me.run("need", course="수학", marks="수행 38/40")


async def take(story, locale):
    with TemporaryDirectory() as folder:
        async with classroom(Path(folder), Vault("screenshots"), locale) as room:
            async for name, reply in story(room):
                await photograph(room, reply, IMAGES / f"{name}.png")


if __name__ == "__main__":
    for story, locale in ((alone, "en-US"), (together, "en-US"), (korean_semester, "ko")):
        asyncio.run(take(story, locale))
