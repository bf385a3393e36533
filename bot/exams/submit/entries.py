"""A line as students type it: `82`, `수학 58`, `73점 52등`, or several subjects with commas between."""

import re
from typing import NamedTuple

from bot.core.report import Question
from bot.core.typed import LONGEST_NAME, NOT_A_SCORE, parse_one_score, tidy
from engine.errors import UserError

MOST_AT_ONCE = 20
_RANK = re.compile(
    r"(?<=[0-9점%s])(?:[, ]+|(?P<bracket> ?\()|(?<=점))(?P<rank>(?:[0-9]+ ?명 ?중 ?)?(?:전교 ?|공동 ?)?"
    r"[0-9]+ ?(?:등(?!급)|위|st|nd|rd|th|\([0-9]+\)).*?)(?(bracket)\))$"
)
_BETWEEN = re.compile(r";|(?<=[0-9점등%)]) ?[,/·] ?(?=[^\W\d])(?!전교|공동)")
_BEFORE_SCORE = re.compile(r"(?<=[^\W\d]{2})(?=[0-9]{2})|[ :=]+")


class TypedEntry(NamedTuple):
    """Each part as it was typed, or empty."""

    subject: str
    score: str
    rank: str


def split_lines(text: str) -> list[str]:
    """A subject with nothing after its colon is a line of the week's form that was left blank."""
    filled = (line for line in text.splitlines() if not line.strip().endswith(":"))
    lines = [piece.strip() for line in filled for piece in _BETWEEN.split(line) if piece.strip()]
    if len(lines) > MOST_AT_ONCE:
        raise UserError("At most {most} scores can be given at once.", most=MOST_AT_ONCE)
    return lines


def read_entry(line: str) -> TypedEntry:
    """The score is the longest ending that reads as one. If none does, it is the whole line."""
    if len(line) > 3 * LONGEST_NAME or _is_about_a_score(line):
        return TypedEntry("", line, "")
    text, rank = tidy(line), ""
    if found := _RANK.search(text):
        text, rank = text[: found.start()], found["rank"]
    for end, start in [(0, 0), *(gap.span() for gap in _BEFORE_SCORE.finditer(text))]:
        has_subject = re.search(r"[^\W\d]", text[:end]) and not _is_score(text[:end])
        if _is_score(text[start:]) and (has_subject or (rank and not end)):
            return TypedEntry(text[:end], text[start:], rank)
    return TypedEntry("", line, "")


def _refusal(text: str) -> UserError | None:
    try:
        parse_one_score(text)
    except UserError as error:
        return error
    return None


def _is_score(text: str) -> bool:
    return isinstance(_refusal(text), Question | None)


def _is_about_a_score(text: str) -> bool:
    """Whether it is a score, or is refused for a reason that says more than that it is none."""
    error = _refusal(text)
    return error is None or (error.message != NOT_A_SCORE and not _RANK.search(tidy(text)))
