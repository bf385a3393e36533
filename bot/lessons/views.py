"""What the lessons' pages share. Only a certainty is written as 0 or 100%."""

import math
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from bot.core.report import Action, Choice, Report, again, page_buttons, page_footer, page_of
from bot.core.words import Words, code, dotted, number
from bot.lessons.service import LessonPage

FINEST = 0.9e-9
GAP = " "  # between paragraphs: an empty line would be left out
FORMULA_WIDTH = 34  # characters of code that fit across a phone


def _decimals(probability: float, digits: int) -> int:
    """Enough to show so many digits of the distance from 0 or 1, whichever is nearer."""
    distance = min(probability, 1 - probability)
    return digits - 1 - math.floor(math.log10(distance)) if distance else 0


def share(probability: float | Fraction, digits: int = 2) -> str:
    """`91.7%`, `0.012%`, `99.98%`."""
    value = float(probability)
    if 0 < min(value, 1 - value) < FINEST:
        return "<0.0000001%" if value < 0.5 else ">99.9999999%"
    return number(100 * value, max(1, _decimals(value, digits) - 2)) + "%"


def given(probability: float) -> str:
    """A rate that the learner typed, which deserves more digits."""
    return share(probability, 4)


def brief(probability: float | Fraction) -> str:
    """For a chart, where there is no room."""
    value = float(probability)
    return "<0.1%" if 0 < value < 0.001 else ">99.9%" if 0.999 < value < 1 else f"{number(100 * value, 1)}%"


def decimal(probability: float | Fraction, decimals: int = 4) -> str:
    """For a formula."""
    value = float(probability)
    if 0 < min(value, 1 - value) < FINEST:
        return f"≈{round(value)}"
    return number(value, max(decimals, _decimals(value, 3 if value < 0.5 else 2)))


def significant(value: float, digits: int = 4) -> str:
    """For a formula whose terms may be of any size."""
    return number(value, max(0, digits - 1 - math.floor(math.log10(abs(value) or 1))))


def worked(*sides: str) -> tuple[str, ...]:
    """An equation, in lines that break before `=`, and before a spaced operator only if they must."""
    lines: list[str] = []
    for side in (sides[0], *(f"= {side}".replace("= ≈", "≈ ") for side in sides[1:])):
        fits = bool(lines) and len(lines[-1]) + len(side) < FORMULA_WIDTH
        for place, term in enumerate(re.split(" (?=[+×÷/] )", side)):
            if fits or (place and len(lines[-1]) + len(term) < FORMULA_WIDTH):
                lines[-1] += f" {term}"
            else:
                lines.append(term)
    return tuple(map(code, lines))


def telling_apart(rates: Iterable[Fraction | float]) -> list[str]:
    """Percentages with as many decimals as keep different ones different."""
    values = [100 * float(rate) for rate in rates]
    distinct = {0.0, *values, 100.0}
    enough = (n for n in range(1, 8) if len({round(value, n) for value in distinct}) == len(distinct))
    decimals = next(enough, 8)
    return [f"{number(value, decimals)}%" for value in values]


def ends(items: Sequence[object], first: int, last: int) -> list[int | None]:
    """The places of the first and last few, with None for those left out between."""
    places = range(len(items))
    return [*places] if len(items) <= first + last + 1 else [*places[:first], None, *places[-last:]]


def rounding_note(_: Words) -> str:
    return _("Rounded only for display")


def long_form_page(_: Words, pages: Sequence[LessonPage], number: int) -> Report:
    page = page_of(pages, number, size=1)
    (shown,) = page.items
    return Report(
        shown.title,
        tuple("\u200b" if line == GAP else line for line in shown.lines),  # Markdown may fold a blank line
        shown.draw() if shown.draw else None,
        footer=dotted([page_footer(_, page), rounding_note(_)]),
        buttons=(*page_buttons(_, page), Choice(_("Back to the lesson"), again(page=0))),
    )


def explain_button(_: Words, action: Action | None = None) -> Choice:
    return Choice(_("Explain step by step"), action or again(page=1))


def post_button(_: Words, action: Action | None = None) -> Choice:
    """A lesson's last button. It leaves the private lesson in place."""
    return Choice(_("Post to channel"), action or Action(None, {"post": True}))
