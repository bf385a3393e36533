"""Time to read simulated score lists of 30, 3,000 and 100,000 rows.

python -m tests.benchmarks.score_lists

Each figure is the least of three: the reader's CPU time, the whole of `gradecut estimate --file`, and the
wait for `/exam import`'s preview from the real bot on the loopback server.
"""

import asyncio
import random
import subprocess
import sys
import time
import timeit
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.score_lists.results import Reading
from bot.score_lists.service import read_scores
from tests.loopback.process import running
from tests.loopback.server import Discord
from tests.score_lists.files import as_text, as_xlsx

ESTIMATE = [sys.executable, "-c", "import sys; from bot.main import main; sys.exit(main())", "estimate"]


def simulated(size):
    rng = random.Random(size)
    rows = [["번호", "학번", "이름", "점수", "석차"]]
    for number in range(1, size + 1):
        name = "".join(rng.choices("가나다라마바사아자차카타파하민서준윤지현우진수영은호연", k=3))
        score = round(rng.uniform(0, 100), 1) if number % 50 else "결시"
        rows.append([number, 2_600_000 + number, name, score, rng.randint(1, size)])
    return rows


def least(job, timer):
    return min(timeit.repeat(job, timer=timer, setup="gc.enable()", repeat=3, number=1))


async def measure(discord, data, count):
    terminal = partial(
        subprocess.run, [*ESTIMATE, "--file", "-"], input=data, capture_output=True, check=True
    )
    previews = [await discord.ask(discord.command("exam import", file=data)) for _ in range(3)]
    assert all(f"{count} scores" in preview.text for preview in previews)
    return (
        await asyncio.to_thread(least, partial(read_scores, data, Reading(100)), time.process_time),
        await asyncio.to_thread(least, terminal, time.perf_counter),
        min(preview.replied for preview in previews),
    )


async def main(folder):
    print("| Rows | Format | Reader (s) | Terminal (s) | Discord (s) |\n|---|---|---|---|---|")
    async with Discord() as discord, running(discord, folder / "data"):
        await discord.ask(discord.command("exam create", name="Maths"))
        for size in (30, 3_000, 100_000):
            rows = simulated(size)
            for form, data in (("CSV", as_text(rows, encoding="cp949")), ("xlsx", as_xlsx(rows))):
                figures = await measure(discord, data, size - size // 50)
                print(f"| {size:,} | {form} |", *(f"{seconds:.2f} |" for seconds in figures))


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        asyncio.run(main(Path(name)))
