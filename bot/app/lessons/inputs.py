"""What the lessons read beyond scores, and why they refuse it."""

import re
from enum import auto

from bot.app.typed import LONGEST_TEXT, BadTyping, parse_typed
from engine.refusal import Cause, Refusal

FINEST_RATE = 1e-9
_GROUPED_DENOMINATOR = re.compile(r"/\s*[1-9][0-9]{0,2}(?:,[0-9]{3})+\s*$")


class BadLesson(Cause):
    NOT_A_RATE = auto()
    SHARE_OR_PERCENT = auto()
    RATE_TOO_FINE = auto()
    TWO_ERROR_RATES = auto()
    NOT_RESULTS = auto()
    TOO_MANY_RESULTS = auto()
    TOO_MANY_SCORES = auto()
    HALF_THE_ROLLS = auto()
    ROLLS = auto()
    CLOSED_MIND = auto()
    WORTH = auto()
    NOT_A_GROUP = auto()
    TOO_MANY_GROUPS = auto()
    EMPTY_CELL = auto()
    IMPOSSIBLE_CELL = auto()
    LONG_NAME = auto()
    TREATMENTS = auto()
    MIX = auto()


def parse_rate(text: str, option: str) -> float:
    """`0.1`, `10%`, `1/10` or `1 in 10`. A bare number is a share below 1 and a percentage above it."""
    fraction = text[:LONGEST_TEXT].replace(" in ", "/")
    try:
        value, out_of, *_ = parse_typed(_GROUPED_DENOMINATOR.sub(lambda m: m[0].replace(",", ""), fraction))
    except Refusal as refusal:
        if refusal.cause is BadTyping.AMBIGUOUS_COMMA:
            raise
        raise Refusal(BadLesson.NOT_A_RATE, text=text) from refusal
    if value == 1 and out_of is None:
        raise Refusal(BadLesson.SHARE_OR_PERCENT, option=option, flag="--" + option.replace("_", "-"))
    rate = value / (out_of or (1 if value < 1 else 100))
    if rate > 1 or len(text) > LONGEST_TEXT:
        raise Refusal(BadLesson.NOT_A_RATE, text=text)
    if 0 < min(rate, 1 - rate) < 0.999 * FINEST_RATE:  # the slack is for rounding next to 1
        raise Refusal(BadLesson.RATE_TOO_FINE, text=text)
    return rate
