"""CPU time of each lesson, warm, from typed options to words and PNG: `python -m tests.lessons.timing`."""

from statistics import median
from time import process_time

from bot.app.lessons import dice, screening, simpson, update
from bot.present.lessons.pages import illustrated
from bot.present.words import Words

# Counts short enough to be printed in the bars, which costs more than long ones that aren't.
TABLE = ";".join(
    f"{'가' * 26} {n:03} {50_000 + n}/{99_999 - 7 * n} {60_000 + n}/{99_000 - 13 * n}"
    for n in range(simpson.MOST_GROUPS)
)
LARGEST = {
    screening: {"prevalence": "1/1000000000", "results": "+-" * (screening.MOST_RESULTS // 2)},
    update: {"scores": "82.5 41/50 " * (update.MOST_SCORES // 2)},
    dice: {"ones": 1_670_000, "rolls": dice.MOST_ROLLS},
    simpson: {"table": TABLE},
}


def milliseconds(module, options):
    start = process_time()
    illustrated(Words("ko"), module.lesson(**options))
    return 1000 * (process_time() - start)


if __name__ == "__main__":
    for module, largest in LARGEST.items():
        bare, most = (median(milliseconds(module, options) for _ in range(21)) for options in ({}, largest))
        print(f"{module.__name__}: {bare:.0f} ms with no options, {most:.0f} ms at the limit")
