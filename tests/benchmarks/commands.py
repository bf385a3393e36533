"""Times every command and button: `python -m tests.benchmarks.commands [discord|terminal]`.

In Discord, a time runs from sending to the reply's arrival, with no round trip. Cold is the first use on a
newly started process, and warm the median of the later ones.
"""

import asyncio
import os
import subprocess
import sys
import time
from collections import defaultdict
from itertools import count
from pathlib import Path
from statistics import median

from bot.lessons import dice, screening, simpson_table, update
from tests.benchmarks.load import ready
from tests.benchmarks.seeding import FIRST_MEMBER, data_folder, seed, simulated_scores
from tests.loopback.process import SECRET, finished, running
from tests.loopback.server import Discord

ROUNDS = 6
SUBJECTS = ["Maths", *(f"Subject {letter}" for letter in "ABCDEFGHIJK")]
TABLE = ";".join(
    f"Group {n} {500 + n}/{999 - 7 * n // 2} {600 + n}/{990 - n}" for n in range(simpson_table.MOST_GROUPS)
)
LARGEST_LESSONS = {
    "test": {"results": "+-" * (screening.MOST_RESULTS // 2)},
    "update": {"scores": " ".join(simulated_scores(update.MOST_SCORES, 1))},
    "dice": {"ones": 1_670_000, "rolls": dice.MOST_ROLLS},
    "simpson": {"table": TABLE},
}


def csv_of(rows):
    lines = (f"{n},Student {n},{score}" for n, score in enumerate(simulated_scores(rows, 2), start=1))
    return "\n".join(["No,Name,Score", *lines]).encode()


def script(number, large):
    """One round of commands. Each reply's buttons are pressed in turn."""
    main, own = {"exam": "Maths midterm"}, {"exam": f"Own {number}"}
    course = {"course": f"Art {number}"}
    return [
        ("submit", main | {"score": "82.5", "rank": "7"}),
        ("gradecut", main | {"score": "64"}),
        ("need", {"course": "Maths", "marks": "Coursework 35/40"}),
        ("gradecut", {"course": "Maths"}),
        ("estimate", {"score": "112/160", "figures": f"Mean: 9{number}.2 Median: 99 High: 148 Low: 9"}),
        (
            "submit",
            {"score": ", ".join(f"{name} midterm 71" for name in SUBJECTS[: 1 + 7 * large] * (2 - large))},
        ),
        ("me", {}),
        ("help", {}),
        *((f"bayes {name}", options if large else {}) for name, options in LARGEST_LESSONS.items()),
        ("exam create", {"name": own["exam"]}),
        ("exam edit", own | {"size": 300}),
        ("exam fact", main | {"fact": f"{number + 1} got {99 - number} or more"}),
        ("exam list", {}),
        ("exam board", main),
        ("exam remark", own),
        ("exam members", {}),
        ("exam import", own | {"file": csv_of(5000 if large else 30)}),
        ("exam close", own),
        ("exam reopen", own),
        ("exam delete", own),
        ("course create", {"name": course["course"], "parts": "Midterm 50, Final 50"}),
        ("course edit", course | {"credits": "3"}),
        ("course link", course | main | {"part": "Midterm"}),
        ("course board", course),
        ("course list", {}),
        ("course delete", course),
        ("withdraw", main),
        ("privacy", {}),
    ]


async def through_discord(large):
    times, newcomers = defaultdict(list), count(2)

    async def timed(name, exchange):
        await discord.ask(exchange)
        text = "" if "custom_id" in exchange.message else exchange.text  # a form has none
        assert "didn't work" not in text and "went wrong" not in text, (name, text)
        times[name].append(1000 * exchange.replied)
        return exchange

    with data_folder() as data:
        subjects = SUBJECTS if large else SUBJECTS[:1]
        for first in range(0, 160 * large, 20):
            seed(data, names=",".join(f"Quiz {n}" for n in range(first, first + 20)), scores=10)
        seed(
            data,
            names=",".join(f"{name} midterm" for name in subjects),
            scores=4321 if large else 23,
            size=6000 if large else 187,
        )
        async with Discord() as discord, running(discord, data) as process:
            for name in subjects:
                await discord.ask(
                    discord.command("course create", name=name, parts="Midterm 30, Final 30, Coursework 40")
                )
            await ready(process)
            for number in range(ROUNDS):
                for command, options in script(number, large):
                    # Someone with a score in every exam, or else a newcomer, who is under the rate limit.
                    regular = command in ("need", "me", "withdraw", "privacy")
                    member = FIRST_MEMBER + number if regular else next(newcomers)
                    name = " ".join([f"/{command}", *list(options)[:2] * (command in ("submit", "gradecut"))])
                    reply = await timed(name, discord.command(command, member, **options))
                    for label, custom_id in reply.custom_ids.items():
                        if not label.startswith(("Remove", "Switch")):
                            await timed(f"{name} · {label}", discord.press(custom_id, member))
    return {name: (runs[0], median(runs[1:] or runs)) for name, runs in times.items()}


async def discord_table():
    small, large = await through_discord(False), await through_discord(True)
    print(f"{'ms':58} small: cold  warm   large: cold  warm")
    for name in small | large:
        cells = (
            f"{table[name][0]:12.0f}{table[name][1]:6.0f}" if name in table else " " * 18
            for table in (small, large)
        )
        print(f"{name:58}", *cells)


def terminal_table():
    with data_folder() as data:
        seed(data, range(20), "A,B,C,D,E,F,G,H", scores=30)
        for rows in (300, 99_999):
            data.with_name(f"{rows}.csv").write_bytes(csv_of(rows))
        curve = "--have 82/100:30:mean=61 --have 35/40:40:coursework --left 100:30 --grade 2 --size 227"
        commands = [
            "--help",
            "estimate 82 64 91 --score 82",
            "estimate 82 64 91 --score 82 --lang ko --chart c.png",
            "estimate --file 300.csv",
            "estimate --file 99999.csv",
            "estimate B+",
            "demo",
            "need --have 94.7/100:30 --left 100:70 --total 90",
            f"need {curve} --chart c.png",
            *(f"bayes {name}{chart}" for name in LARGEST_LESSONS for chart in ("", " --chart c.png")),
            "backup copy{run}",
        ]
        environment = os.environ | {"GRADECUT_DATA_DIR": str(data), "GRADECUT_SECRET": SECRET}
        for command in commands:
            runs = []
            for run in range(ROUNDS):
                arguments = [Path(sys.executable).with_name("gradecut"), *command.format(run=run).split()]
                start = time.perf_counter()
                code = subprocess.run(
                    arguments, cwd=data.parent, env=environment, capture_output=True
                ).returncode
                runs.append(time.perf_counter() - start)
                assert code == (2 if "B+" in command else 0), command
            print(f"{command[:56]:58} first {runs[0]:.2f} s, then {median(runs[1:]):.2f} s")
        asyncio.run(time_doctor(data))


async def time_doctor(data):
    async with Discord() as discord:
        start = time.perf_counter()
        assert (await finished(discord, data, "doctor"))[0] == 0
        print(f"{'doctor':58} {time.perf_counter() - start:.2f} s")


if __name__ == "__main__":
    if "terminal" not in sys.argv:
        asyncio.run(discord_table())
    if "discord" not in sys.argv:
        terminal_table()
