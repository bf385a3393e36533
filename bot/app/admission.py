"""Keeps one member's flood from slowing anyone else."""

from collections import Counter
from datetime import datetime
from enum import auto

from engine.refusal import Cause, Refusal

MOST_A_MINUTE = 40


class Busy(Cause):
    FLOODING = auto()
    STOPPING = auto()
    EXPIRED = auto()


class RateLimit:
    """Counts by the clock's minute, so it never remembers more than one minute's members."""

    def __init__(self) -> None:
        self._minute = 0
        self._requests: Counter[int] = Counter()

    def admit(self, member: int, now: datetime) -> None:
        minute, second = divmod(int(now.timestamp()), 60)
        if minute != self._minute:
            self._minute, self._requests = minute, Counter()
        self._requests[member] += 1
        if self._requests[member] > MOST_A_MINUTE:
            raise Refusal(Busy.FLOODING, seconds=60 - second)
