"""What makes a lesson, and the rates that lessons read."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol, TypeVar

from bot.core.report import Chart, Choice, Question, Report, again
from bot.core.typed import AMBIGUOUS_COMMA, LONGEST_TEXT, parse_typed
from bot.core.words import N_, Words, translated
from engine.errors import UserError

T = TypeVar("T", contravariant=True)
FINEST_RATE = 1e-9
_GROUPED_DENOMINATOR = re.compile(r"/\s*[1-9][0-9]{0,2}(?:,[0-9]{3})+\s*$")
NOT_A_RATE = N_("{text} isn't a rate from 0 to 100%. Try `0.1`, `10%` or `1/10`.")


class Lesson(Protocol[T]):
    """A lesson's module. Its own `lesson` takes the options as typed, and works out what these show."""

    def report(self, _: Words, lesson: T, /) -> Report: ...

    def chart(self, _: Words, lesson: T, /) -> Chart: ...

    def figures(self, lesson: T, /) -> dict[str, object]:
        """For --json."""


@dataclass(frozen=True)
class LessonPage:
    """One phone's screen of a lesson's long form."""

    title: str
    lines: tuple[str, ...]
    draw: Callable[[], Chart] | None = None  # called only for the page that is shown
    sketch: tuple[str, ...] = ()  # that picture in characters, for the terminal


LongForm = Callable[[Words, T], tuple[LessonPage, ...]]


def parse_rate(text: str, option: str) -> float:
    """`0.1`, `10%`, `1/10` or `1 in 10`. A bare number is a share below 1 and a percentage above it."""
    fraction = text[:LONGEST_TEXT].replace(" in ", "/")
    try:
        value, out_of, *_ = parse_typed(_GROUPED_DENOMINATOR.sub(lambda m: m[0].replace(",", ""), fraction))
    except UserError as error:
        if error.message == AMBIGUOUS_COMMA:
            raise
        raise UserError(NOT_A_RATE, text=text) from error
    if value == 1 and out_of is None:
        raise Question(
            partial(_share_or_percent, option=option),
            "`{flag} 1` could be 1% or 100%. Write `1%` or `100%`.",
            flag="--" + option.replace("_", "-"),
        )
    rate = value / (out_of or (1 if value < 1 else 100))
    if not 0 <= rate <= 1 or len(text) > LONGEST_TEXT:
        raise UserError(NOT_A_RATE, text=text)
    if 0 < min(rate, 1 - rate) < 0.999 * FINEST_RATE:  # the slack is for rounding next to 1
        raise UserError("{text} is nearer to 0 or 100% than the limit of one in a billion.", text=text)
    return rate


def _share_or_percent(_: Words, option: str) -> Report:
    asked = _(
        "You typed `1` for `{option}`. As a percentage that is 1 in 100; as a share it is all of them.",
        option=translated(option, _.language, is_name=True) or option,
    )
    buttons = tuple(Choice(rate, again(**{option: rate})) for rate in ("1%", "100%"))
    return Report(_("1% or 100%?"), (asked,), buttons=buttons)
