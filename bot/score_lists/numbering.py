"""Numbers that label or order students, told by their pattern where no header names them."""

from collections.abc import Sequence
from itertools import pairwise

SMALLEST_ID = 1001


def counts_up(numbers: Sequence[float]) -> bool:
    """Row numbers, which may skip a few who left or start again with each homeroom."""
    steps = [after - before for before, after in pairwise(numbers)]
    return bool(steps) and steps.count(1) >= 0.6 * len(steps)


def are_ranks(numbers: Sequence[float]) -> bool:
    """1, 2, 2, 4 in any order."""
    ordered = [0.0, *sorted(numbers)]
    return (
        len(set(numbers)) > 1
        and ordered[1] == 1
        and all(rank in (place, before) for place, (before, rank) in enumerate(pairwise(ordered), 1))
    )


def are_ids(numbers: Sequence[float], max_score: float) -> bool:
    return 2 * sum(number >= max(SMALLEST_ID, 2 * max_score) for number in numbers) > len(numbers)
