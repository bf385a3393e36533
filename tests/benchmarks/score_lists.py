"""Time and memory to read simulated score lists of 300, 3,000 and 100,000 rows.

python -m tests.benchmarks.score_lists

Time is the least CPU time of three readings. Memory is the peak of Python's own allocations in a fourth.
"""

import random
import time
import timeit
import tracemalloc
from functools import partial

from bot.score_lists.service import read_scores
from tests.score_lists.files import as_text, as_xlsx


def simulated(size):
    rng = random.Random(size)
    rows = [["번호", "학번", "이름", "점수", "석차"]]
    for number in range(1, size + 1):
        name = "".join(rng.choices("가나다라마바사아자차카타파하민서준윤지현우진수영은호연", k=3))
        score = round(rng.uniform(0, 100), 1) if number % 50 else "결시"
        rows.append([number, 2_600_000 + number, name, score, rng.randint(1, size)])
    return rows


def main():
    print("| Rows | Format | File (kB) | CPU (ms) | Memory (MB) |\n|---|---|---|---|---|")
    for size in (300, 3_000, 100_000):
        rows = simulated(size)
        for form, data in (("CSV", as_text(rows, encoding="cp949")), ("xlsx", as_xlsx(rows))):
            read = partial(read_scores, data, 100)
            seconds = min(
                timeit.repeat(read, timer=time.process_time, setup="gc.enable()", repeat=3, number=1)
            )
            tracemalloc.start()
            assert len(read().scores) == size - size // 50
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            print(f"| {size:,} | {form} | {len(data) / 1e3:,.0f} | {seconds * 1e3:,.0f} | {peak / 1e6:.1f} |")


if __name__ == "__main__":
    main()
