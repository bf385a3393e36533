"""Bursts against the real process: `python -m tests.benchmarks.load [bell|many|alone|flat|memory|beside]...`

With `BASELINE` set to a checkout of another version, the first three run that too, turn about.
Linux only, since it reads /proc. The loopback Discord runs on the same machine and takes its share of it.
"""

import asyncio
import os
import sys
from pathlib import Path
from statistics import median

from tests.benchmarks.seeding import FIRST_MEMBER, data_folder, seed, simulated_scores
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


def family(process):
    """The /proc folders of the bot and its children."""
    children = Path(f"/proc/{process.pid}/task").glob("*/children")
    return [
        Path(f"/proc/{pid}")
        for pid in [process.pid, *(pid for one in children for pid in one.read_text().split())]
    ]


def cpu_seconds(process):
    ticks = sum(sum(map(int, (one / "stat").read_text().split()[13:15])) for one in family(process))
    return ticks / os.sysconf("SC_CLK_TCK")


def peak_megabytes(process):
    return (
        sum(int((one / "status").read_text().split("VmHWM:")[1].split()[0]) for one in family(process)) / 1024
    )


def open_files(process):
    return len(list(Path(f"/proc/{process.pid}/fd").iterdir()))


async def turn_about(measure, runs, servers=1, **others):
    """Prints each version's medians. Every run has a new process, and new exams of its own making."""
    versions = {"gradecut": {}, **others}
    if baseline := os.environ.get("BASELINE"):
        versions["baseline"] = {"PYTHONPATH": baseline}
    found = {name: [] for name in versions}
    for name, settings in list(versions.items()) * runs:
        if name == "plain" and len(found[name]) >= 3:
            continue
        with data_folder() as data:
            async with Discord(servers, ROUND_TRIP) as discord, running(discord, data, **settings) as process:
                options = {"name": "Maths", "size": 400, "scale": "9-grade"}
                if name != "plain":
                    await discord.ask(
                        *(discord.command("exam create", 9000 + n, n, **options) for n in range(servers))
                    )
                await ready(process)
                found[name].append(await measure(discord))
    own = median(replied for _, replied in found["gradecut"])
    for name, times in found.items():
        acknowledged, replied = zip(*times, strict=True)
        print(
            f"{name:9} acknowledged within {max(acknowledged):.2f} s, replied in {median(replied):.3f} s "
            f"({min(replied):.2f} to {max(replied):.2f}), {median(replied) / own:.2f} times gradecut's"
        )


async def bell():
    """300 at once in one server, beside the plain bot."""
    plain = {"module": "tests.benchmarks.plain_bot"}
    await turn_about(lambda discord: burst(discord, submissions(discord, 300)), 7, plain=plain)


async def many():
    """1,500 at once over 50 servers."""
    await turn_about(lambda discord: burst(discord, submissions(discord, 1500, servers=range(50))), 3, 50)


async def alone():
    """The median of 25, one at a time, until Discord has the answer: half a round trip early."""

    async def measure(discord):
        times = [await burst(discord, [one]) for one in submissions(discord, 25)]
        return [median(each) - ROUND_TRIP / 2 for each in zip(*times, strict=True)]

    await turn_about(measure, 3)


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


async def beside():
    """A quiet server's submissions, during each heavy thing that another server can ask for."""
    rows = (f"{n},Student {n},{score}" for n, score in enumerate(simulated_scores(99_999, 0), start=1))
    content, member = "\n".join(["No,Name,Score", *rows]).encode(), FIRST_MEMBER
    with data_folder() as data:
        seed(data, [1])
        for first in range(0, 180, 20):
            seed(data, names=",".join(f"Quiz {n}" for n in range(first, first + 20)), scores=10)
        async with Discord(2, ROUND_TRIP) as discord, running(discord, data) as process:
            await ready(process)
            others = iter(submissions(discord, 5000, servers=[1]))
            usual = median([(await discord.ask(next(others))).replied for _ in range(25)])
            print(f"alone: {1000 * usual:.0f} ms")

            async def during(name, *heavy):
                await discord.send(*heavy)
                times = []
                while not all(one.replies for one in heavy):
                    times.append((await discord.ask(next(others))).replied)
                took = max(one.replied for one in heavy)
                print(f"{name:28} {took:5.2f} s; at worst {max(times) / usual:.1f} times")
                return heavy[0]

            await during("/me over 180 exams", discord.command("me", member))
            await during("five of them", *(discord.command("me", member + n) for n in range(5)))
            names = ",".join(f"New {n}" for n in range(19))
            await during("creating 19 exams", discord.command("exam create", name=names))
            shown = await during(
                "previewing 100,000 rows", discord.command("exam import", exam="New 0", file=content)
            )
            await during("importing them", discord.press(shown.custom_ids["Import: this is the whole class"]))
            await during("/bayes dice", discord.command("bayes dice", ones=1_670_000, rolls=10**7))
            shown = await during("/privacy", discord.command("privacy", member))
            await during(
                "deleting it all", discord.press(shown.custom_ids["Delete everything of mine"], member)
            )
            await during("300 submissions", *submissions(discord, 300, exam="New 1"))


if __name__ == "__main__":
    for benchmark in (bell, many, alone, flat, memory, beside):
        if benchmark.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print(f"\n{benchmark.__doc__}", flush=True)
            asyncio.run(benchmark())
