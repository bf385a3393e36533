"""Scores, numbers and slips as people type them. One parser for Discord, the terminal and files."""

import re
import unicodedata
from enum import auto
from typing import NamedTuple

from engine.evidence import Rank
from engine.refusal import Cause, Refusal

LONGEST_TEXT = 60
LARGEST_CLASS = 1_000_000
DECIMALS = 4

NUMBER = r"(?:[0-9]+(?:[.,][0-9]+)?|\.[0-9]+)"
POINTS = rf"({NUMBER})\.?\s*(?:점|pts?\.?|points?|marks?)?"
_POINTS = re.compile(POINTS)
_FRACTION = re.compile(rf"(?P<score>[^/]+?)\s*(?:/|out\s*of)\s*{POINTS}(?:\s*만점)?")
_KOREAN_FRACTION = re.compile(rf"{POINTS}\s*(?:만점\s*(?:에서?|중에?)?|중에?)\s*(?P<score>.+)")
_PERCENT = re.compile(rf"({NUMBER})\s*(?:%|퍼센트|프로|percent)")
_FULL_MARKS = re.compile(r"만점|full\s*marks?")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
_GRADE = re.compile(r"[0-9]\s*등급|grade\s*\w|[a-f][+\-0]?")
_PLACE = re.compile(r"[0-9]+\s*(?:등|위|st|nd|rd|th)|[0-9]+\s*\([0-9]+\).*")
_SLIP = re.compile(
    r"(?:(?P<before>[0-9]{1,7}) ?명? ?중에?서? ?)?(?:공동 ?|전교 ?)?"
    r"(?P<place>[0-9]{1,7}) ?(?:등|위|st|nd|rd|th)?"
    r" ?(?:\( ?(?:동점 ?)?(?P<ties>[0-9]{1,7}) ?명? ?\))? ?(?:(?:/|of|out of) ?(?P<after>[0-9]{1,7}) ?명?)?"
)
SIZE_TOLERANCE = 1.5  # a slip's class may be this many times larger or smaller than the exam's


class BadTyping(Cause):
    NOT_A_SCORE = auto()
    NOT_A_NUMBER = auto()
    A_GRADE = auto()
    A_RANK = auto()
    NEGATIVE = auto()
    AMBIGUOUS_COMMA = auto()
    ABOVE_MAXIMUM = auto()
    NOT_A_SLIP = auto()
    SLIP_NEEDS_SIZE = auto()
    SLIP_OUTSIDE_CLASS = auto()
    SLIP_OF_ANOTHER_CLASS = auto()


class Typed(NamedTuple):
    """`points`, out of `out_of` where the text says so: `41/50`, `82%`, `만점`."""

    points: float
    out_of: float | None = None

    def on(self, max_score: float) -> float:
        return round(self.points * max_score / self.out_of if self.out_of else self.points, DECIMALS)


def visible(text: str) -> str:
    """With single spaces and no invisible characters, but for the joiner inside an emoji."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    if spaced.isprintable():
        return spaced
    kept = (
        char
        for before, char in zip(f" {spaced}", spaced, strict=False)
        if unicodedata.category(char) not in ("Cc", "Cf", "Cs")
        or (char == "\u200d" and unicodedata.category(before) in ("So", "Sk", "Mn"))
    )
    return " ".join("".join(kept).split())


def tidy(text: str) -> str:
    """As `visible`, and with full-width and other variant forms made ordinary."""
    return visible(unicodedata.normalize("NFKC", text))


def parse_number(text: str) -> float:
    """A number of zero or more, with a decimal point or comma."""
    match = _POINTS.fullmatch(tidy(text).lower()) if len(text) <= LONGEST_TEXT else None
    if not match:
        raise Refusal(BadTyping.NOT_A_NUMBER, text=text)
    if _THOUSANDS.fullmatch(match[1]):
        raise Refusal(BadTyping.AMBIGUOUS_COMMA, text=text)
    return float(match[1].replace(",", "."))


def parse_typed(text: str) -> Typed:
    """A score, before it is known which exam it belongs to."""
    # Tidying would read the ² of 8² as a digit.
    if len(text) > LONGEST_TEXT or any(unicodedata.category(char) == "No" for char in text):
        raise Refusal(BadTyping.NOT_A_SCORE, text=text)
    clean = tidy(text).lower()
    if _POINTS.fullmatch(clean):
        return Typed(parse_number(clean))
    if _FULL_MARKS.fullmatch(clean):
        return Typed(1, 1)
    if match := _PERCENT.fullmatch(clean):
        return Typed(parse_number(match[1]), 100)
    if match := _FRACTION.fullmatch(clean):
        terms, out_of = match["score"], parse_number(match[2])
    elif match := _KOREAN_FRACTION.fullmatch(clean):
        terms, out_of = match["score"], parse_number(match[1])
    else:
        terms, out_of = clean, None
    parts = [part.strip() for part in terms.split("+")]
    if out_of == 0 or not all(map(_POINTS.fullmatch, parts)):
        raise Refusal(_why_not_a_score(clean), text=text)
    return Typed(sum(map(parse_number, parts)), out_of)


def score_within(typed: Typed, max_score: float, extra_credit: float = 0.0) -> float:
    score = typed.on(max_score)
    if score > round(max_score + extra_credit, DECIMALS):
        raise Refusal(BadTyping.ABOVE_MAXIMUM, score=score, maximum=max_score + extra_credit)
    return score


def parse_score(text: str, max_score: float, extra_credit: float = 0.0) -> float:
    return score_within(parse_typed(text), max_score, extra_credit)


def parse_slip(text: str, class_size: int | None) -> Rank:
    """`52`, `52(2)` or `52(2)/227`. The slip's own size is the official one, unless it is another group's."""
    match = _slip(text)
    place, ties, own_size = int(match["place"]), int(match["ties"] or 1), match["before"] or match["after"]
    size = int(own_size) if own_size else class_size
    if size is None:
        raise Refusal(BadTyping.SLIP_NEEDS_SIZE, text=text)
    if min(place, ties) < 1 or not place + ties - 1 <= size <= LARGEST_CLASS:
        raise Refusal(BadTyping.SLIP_OUTSIDE_CLASS, text=text, size=size)
    if class_size and max(size / class_size, class_size / size) > SIZE_TOLERANCE:
        raise Refusal(BadTyping.SLIP_OF_ANOTHER_CLASS, text=text, size=class_size)
    return Rank(place, ties, size)


def slip_has_size(text: str) -> bool:
    return any(_slip(text).group("before", "after"))


def _slip(text: str) -> re.Match[str]:
    if match := _SLIP.fullmatch(tidy(text).lower()):
        return match
    raise Refusal(BadTyping.NOT_A_SLIP, text=text)


def _why_not_a_score(clean: str) -> BadTyping:
    if _GRADE.fullmatch(clean):
        return BadTyping.A_GRADE
    if _PLACE.fullmatch(clean):
        return BadTyping.A_RANK
    if re.match(rf"[-−–]\s*{NUMBER}", clean):
        return BadTyping.NEGATIVE
    return BadTyping.NOT_A_SCORE
