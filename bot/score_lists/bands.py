"""Head counts in bands of scores, which are no list but can be given as facts."""

import re

from bot.core.words import N_
from bot.score_lists.table import SAMPLE_ROWS, Row
from bot.score_lists.words import fold
from engine.errors import UserError

_BAND = re.compile(
    r"(?<![\w.:/-])(?P<band>(?P<low>\d[\d.]*) ?[점%]? ?(?:[-–~]|to|이상) ?\d[\d.]* ?[점%]?(?: ?미만| ?이하)?"
    r"|(?:[<>≤≥]=? ?|~|below |under |over )\d+%?"
    r"|\d+ ?[점%]? ?(?:이상|이하|미만|대|s|~|\+|(?:or|and) (?:more|less|above|below)))"
    r":? (?:[\d.]+% )?(?P<people>\d+)(?![\d.%])"
)
_INTERVAL = re.compile(r"[\[(]([\d.]+), ?([\d.]+)[\])]")
_ADVICE = N_('The file counts students in bands, so it has no scores. Give them as facts: `--fact "{facts}"`')


class BandsError(UserError):
    """The file has no scores, but its `facts` can be given as such."""


def refuse_bands(rows: list[Row]) -> None:
    """Most rows with a figure give a band and a head count. No two start alike, as `3-1` and `3-2` do."""
    lines = [_INTERVAL.sub(r"\1-\2", fold(" ".join(row.filled))) for row in rows[:SAMPLE_ROWS]]
    if lines and re.match(r"(from|min|lower)\w* (to|max|upper)\w* ", lines[0]):
        lines = [line.replace(" ", "-", 1) for line in lines]
    bands = [match for line in lines if (match := _BAND.search(line))]
    distinct = len({band["low"] or band["band"] for band in bands}) == len(bands)
    if distinct and 2 * len(bands) > max(2, sum(any(map(str.isdigit, line)) for line in lines)):
        facts = ", ".join(f"{band['band'].strip()}: {band['people']}" for band in bands)
        raise BandsError(_ADVICE, facts=facts.replace("~:", "+:"))
