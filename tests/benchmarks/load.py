"""Bursts against the real process: `python -m tests.benchmarks.load [bell|flat|many|memory|file]...`

Linux only, since it reads /proc. The loopback Discord runs on the same machine and takes its share of it.
"""

import asyncio
import os
import sys
from pathlib import Path
from statistics import median

from tests.benchmarks.seeding import data_folder, seed, simulated_scores
from tests.loopback.process import running, until
from tests.loopback.server import Discord

ROUND_TRIP = 0.1


def submissions(discord, count, first=0, servers=(0,), **options):
    scores = simulated_scores(count, first)
    return [
        discord.command(
            "submit", first + n, servers[n % len(servers)], ("ko", "en-US")[n % 2], score=score, **options
        )
        for n, score in enumerate(scores)
    ]


async def burst(discord, exchanges):
    """The last acknowledgement and the last reply, in seconds."""
    await discord.ask(*exchanges, timeout=300)
    assert all(exchange.has_chart for exchange in exchanges)
    return max(e.acknowledged for e in exchanges), max(e.replied for e in exchanges)


async def ready(process):
    await until(lambda: "Ready" in process.log.read_text() or "Gateway" in process.log.read_text(), 120)
    await asyncio.sleep(2.5)


def cpu_seconds(process):
    return sum(map(int, Path(f"/proc/{process.pid}/stat").read_text().split()[13:15])) / os.sysconf(
        "SC_CLK_TCK"
    )


def peak_megabytes(process):
    return int(Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def open_files(process):
    return len(list(Path(f"/proc/{process.pid}/fd").iterdir()))


async def bell(runs=3):
    """300 at once, on a newly started process and a new exam, beside the plain bot."""
    last = {}
    for name, module in [("plain", "tests.benchmarks.plain_bot"), ("gradecut", "bot.main")] * runs:
        with data_folder() as data:
            seed(data)
            async with Discord(1, ROUND_TRIP) as discord, running(discord, data, module=module) as process:
                await ready(process)
                acknowledged, replied = await burst(discord, submissions(discord, 300))
        last.setdefault(name, []).append(replied)
        print(f"{name:9} last acknowledgement {acknowledged:.2f} s, last reply {replied:.2f} s")
    print(f"median last reply {median(last['plain']) / median(last['gradecut']):.1f} times sooner")


async def flat():
    """One submission at a time, so that every fifth pays for a snapshot and a fit."""
    for scores in (50, 5000):
        with data_folder() as data:
            seed(data, scores=scores, size=2 * scores + 200)
            async with Discord() as discord, running(discord, data) as process:
                await ready(process)
                await burst(discord, submissions(discord, 5, first=500))
                exchanges, before = submissions(discord, 100), cpu_seconds(process)
                for exchange in exchanges:
                    await discord.ask(exchange)
                cpu, wall = cpu_seconds(process) - before, sum(exchange.replied for exchange in exchanges)
        print(f"{scores:5} scores: {10 * wall:.1f} ms a submission, {10 * cpu:.1f} ms of it CPU")


async def many():
    """3,000 at once over 100 servers, then a quiet server behind a busy one."""
    with data_folder() as data:
        seed(data, range(100))
        async with Discord(100, ROUND_TRIP) as discord, running(discord, data) as process:
            await ready(process)
            acknowledged, replied = await burst(discord, submissions(discord, 3000, servers=range(100)))
            print(f"last acknowledgement {acknowledged:.2f} s, last reply {replied:.1f} s, ", end="")
            print(f"{peak_megabytes(process):.0f} MB, {open_files(process)} files")
            busy, quiet = submissions(discord, 1000, 5000), submissions(discord, 1, 7000, servers=[1])
            _, replied = await burst(discord, busy + quiet)
            print(f"behind 1,000 in another server ({replied:.1f} s): {quiet[0].replied:.2f} s")


async def memory():
    """1,000 servers of 10 exams, each exam submitted to once."""
    names = [f"Exam {letter}" for letter in "ABCDEFGHIJ"]
    with data_folder() as data:
        seed(data, range(1000), ",".join(names), scores=5)
        async with Discord(1000) as discord, running(discord, data) as process:
            await ready(process)
            files = 0
            for first in range(0, 1000, 10):
                servers = range(first, first + 10)
                batch = [one for name in names for one in submissions(discord, 10, first, servers, exam=name)]
                await burst(discord, batch)
                files = max(files, open_files(process))
            print(f"peak memory {peak_megabytes(process):.0f} MB, at most {files} open files")


async def file():
    """Other members' replies while a list of 100,000 rows is read and imported."""
    rows = (f"{n},Student {n},{score}" for n, score in enumerate(simulated_scores(99_999, 0), start=1))
    content = "\n".join(["No,Name,Score", *rows]).encode()
    with data_folder() as data:
        seed(data, range(2))
        async with Discord(2) as discord, running(discord, data) as process:
            await ready(process)
            others = iter(submissions(discord, 5000, servers=[1]))
            alone = [(await discord.ask(next(others))).replied for _ in range(100)]
            step, beside = discord.command("exam import", file=content), []
            for name in ("preview", "import"):
                await discord.send(step)
                while not step.replies:
                    beside.append((await discord.ask(next(others))).replied)
                print(f"{name} {step.replied:.2f} s")
                step = (
                    discord.press(step.custom_ids["Import: this is the whole class"])
                    if name == "preview"
                    else None
                )
        for name, times in (("alone", alone), ("beside the file", beside)):
            print(f"{name}: median {1000 * median(times):.0f} ms, longest {1000 * max(times):.0f} ms")


if __name__ == "__main__":
    for benchmark in (bell, flat, many, memory, file):
        if benchmark.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print(f"\n{benchmark.__doc__}", flush=True)
            asyncio.run(benchmark())
