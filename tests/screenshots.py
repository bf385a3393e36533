"""Retakes the READMEs' pictures, with a simulated class: `python -m tests.screenshots`."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from storage.vault import Vault
from tests.camera import photograph
from tests.classroom import classroom

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SCORES = [64, 91, 55, 73, 68, 77, 49, 88, 60, 71, 95, 100, 66, 58, 79, 84, 72, 63, 45, 81, 70, 76, 52, 87, 38]


async def take(locale, exam):
    with TemporaryDirectory() as folder:
        async with classroom(Path(folder), Vault("screenshots"), locale) as room:
            await room.rep.run("exam create", name=exam, size=227, scale="5-grade")
            await room.crowd(SCORES)
            await photograph(room, await room.join().submit(82), IMAGES / f"submit-{locale[:2]}.png")
            await room.rep.run("exam fact", fact="mean 61.3")
            await room.rep.run("exam board")
            await photograph(room, room.public()[0], IMAGES / f"board-{locale[:2]}.png")


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    asyncio.run(take("en-US", "Maths midterm"))
    asyncio.run(take("ko", "수학 중간고사"))
