"""One student's parts and marks as they would copy them from a syllabus, taken apart into names and figures.

What a figure means depends on the whole list, and is left to `own_parts.py`.
"""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.core.typed import NEGATIVE, NUMBER, parse_number, tidy
from bot.semester.parts import AFTER_A_NUMBER, LONGEST_PART_NAME, MOST_PARTS, TOO_MANY_PARTS
from engine.errors import UserError

LONGEST_SYLLABUS = 1000
LONGEST_SERIES = 50
HIGHEST_NAME_NUMBER = 12  # `Quiz 12` is a name, and `Midterm 82` has a mark

_POINTS = r"(?:점|(?:points?|pts?|marks?)\b)"
_FIGURE = re.compile(
    rf"(?P<fraction>{NUMBER} ?{_POINTS}? ?(?:/|out of) ?{NUMBER}(?: ?{_POINTS})?"
    rf"|{NUMBER} ?점? ?(?:만점 ?(?:에서?|중에?)|중에?) ?{NUMBER}점?)"
    rf"|(?P<maximum>{NUMBER} ?점 ?만점|(?:/|\bout of|\bmax\b|만점) ?{NUMBER}(?: ?{_POINTS})?)"
    rf"|(?P<percent>{NUMBER} ?(?:%|퍼센트|프로(?!젝)|percent))"
    rf"|(?P<points>{NUMBER} ?{_POINTS})"
    rf"|(?P<bare>(?>{NUMBER})(?![차회]|st\b|nd\b|rd\b|th\b))"
    r"|(?P<full>만점|full marks)",
    re.IGNORECASE,
)
_BEST = re.compile(
    r"\b(?:best|top) (?P<best>[0-9]+) ?(?:of|out of|/) ?(?P<count>[0-9]+)"
    r"|(?P<of>[0-9]+) ?[개회번] ?중(?:에서?)? ?(?:상위 ?)?(?P<kept>[0-9]+) ?[개회번]만?",
    re.IGNORECASE,
)
_DROPPED = re.compile(
    r"\bdrop(?: the)?(?: ([0-9]+))? lowest(?: ([0-9]+)(?![0-9.]| ?[%/]))?|\blowest(?: ([0-9]+))? dropped"
    r"|최[저하]점? ?(?:([0-9]+) ?[개회])? ?제외",
    re.IGNORECASE,
)
_COUNT = re.compile(
    r"(?:\bx|×) ?([0-9]+)\b|^([0-9]+) (?=[a-z ]+s\b)|([0-9]+) ?(?:개|[회번](?!\w))", re.IGNORECASE
)
_EACH = re.compile(r"\beach\b|\b각각?\b|씩", re.IGNORECASE)
_EXTRA = re.compile(r"extra[- ]?credit|bonus|가산점|추가 ?점수|보너스", re.IGNORECASE)
_FILLER = re.compile(
    r"\b(?:i|got|scored?|worth|weight|is|of|the|my|grade|total|out|and|up to|so far|not yet|to come|tbd|left"
    r"|best|top|drop|dropped|lowest|each|max|points?|pts?|marks?"
    r"|반영|비율|받음|예정|아직|미정|각각?|상위|제외|중)\b|[\W_]",
    re.IGNORECASE,
)
_MARK_FOLLOWS = re.compile(r"[:=→]|got|score", re.IGNORECASE)


class Figure(NamedTuple):
    form: str  # a group of `_FIGURE`
    text: str
    before: str  # what lies between it and the figure before

    @property
    def number(self) -> float:
        """The last in it, which for a maximum, or a fraction with a slash, is the maximum."""
        return parse_number(re.findall(NUMBER, self.text)[-1])

    @property
    def is_introduced(self) -> bool:
        return bool(_MARK_FOLLOWS.search(self.before))


@dataclass(frozen=True)
class WrittenPart:
    """One part's words."""

    text: str
    name: str
    figures: tuple[Figure, ...]
    best: int
    count: int
    is_each: bool  # the weight is that of each piece

    @property
    def is_extra(self) -> bool:
        return bool(_EXTRA.search(self.name))

    def numbered(self) -> "WrittenPart":
        """With a small first number as the end of the name, as in `Quiz 1 10%`."""
        first, *rest = self.figures
        is_small = first.form == "bare" and first.text.isdecimal() and first.number <= HIGHEST_NAME_NUMBER
        if not rest or not is_small or self.is_extra or first.is_introduced:
            return self
        space = " " if first.before.endswith(" ") else ""
        return replace(self, name=f"{self.name}{space}{first.text}", figures=tuple(rest))


def split(text: str, between: re.Pattern[str]) -> list[str]:
    """A piece for each name. One with no name, such as the next of several marks, joins the one before."""
    if len(text) > LONGEST_SYLLABUS:
        raise UserError(TOO_MANY_PARTS, most=MOST_PARTS, longest=LONGEST_SYLLABUS)
    clean = re.sub(r"(?<=[^0-9 ]점) ?\+", ": +", tidy(text.replace("\n", ";")))  # `가산점 +2` is one piece
    pieces = _joined(between.split(clean))
    if len(pieces) == 1 and not re.match(rf"{NUMBER} ?%", clean):
        pieces = _joined(AFTER_A_NUMBER.split(pieces[0]))
    if len(pieces) > MOST_PARTS:
        raise UserError(TOO_MANY_PARTS, most=MOST_PARTS, longest=LONGEST_SYLLABUS)
    return pieces


def entry(text: str) -> WrittenPart:
    rest, best, count = _series(text)
    figures, after = figures_in(_EACH.sub(" ", rest))
    words = [one for one in (*(figure.before for figure in figures), after) if _has_words(one)]
    name = (
        tidy(re.sub(r"\( *\)|\b(?:is )?worth\b", "", words[0])).strip(" :=-–(.•*+").lstrip(") ")
        if words
        else ""
    )
    if len(words) != 1 or not figures or len(name) > LONGEST_PART_NAME:
        raise unreadable(text)
    return WrittenPart(text, name, figures, best, count, bool(_EACH.search(rest)))


def figures_in(text: str) -> tuple[tuple[Figure, ...], str]:
    """And the text after the last."""
    figures, end = [], 0
    for match in _FIGURE.finditer(text):
        before, end = text[end : match.start()], match.end()
        if re.search(r"(?:^|[ :])[-−]$", before):
            raise UserError(NEGATIVE, text=f"-{match[0]}")
        figures.append(Figure(match.lastgroup or "", match[0], before))
    return tuple(figures), text[end:]


def marks_in(text: str) -> tuple[Figure, ...]:
    figures, after = figures_in(text)
    if any(map(_has_words, (after, *(figure.before for figure in figures)))):
        raise unreadable(text)
    return figures


def unreadable(text: str) -> UserError:
    return UserError(
        "I can't read {text}. Give each part a short name, its weight, and then your mark if you have one: "
        "`Midterm 30%: 82/100, Final 70%`.",
        text=text,
    )


def _joined(pieces: list[str]) -> list[str]:
    joined: list[str] = []
    for piece in filter(None, map(str.strip, pieces)):
        if joined and not (_has_name(piece) and _has_name(joined[-1])):
            joined[-1] += f" {piece}"
        else:
            joined.append(piece)
    return joined


def _has_name(text: str) -> bool:
    for pattern in (_BEST, _DROPPED, _COUNT, _FIGURE):
        text = pattern.sub(" ", text)
    return _has_words(text)


def _has_words(text: str) -> bool:
    return bool(_FILLER.sub("", text))


def _series(text: str) -> tuple[str, int, int]:
    """The text without `best 8 of 10` or the like, how many pieces count, and how many there are."""
    if kept := _BEST.search(text):
        rest, best, count = _BEST.sub(" ", text), kept["best"] or kept["kept"], kept["count"] or kept["of"]
    else:
        dropped, rest = _DROPPED.search(text), _DROPPED.sub(" ", text)
        counted = _COUNT.search(rest)
        count = counted[counted.lastindex or 0] if counted else 1
        best = int(count) - (
            int(dropped[dropped.lastindex]) if dropped and dropped.lastindex else bool(dropped)
        )
    if not 1 <= int(best) <= int(count) <= LONGEST_SERIES:
        raise UserError(
            "Say how many of {text} count and how many there are, up to {most}, like `best 8 of 10`.",
            text=text,
            most=LONGEST_SERIES,
        )
    return _COUNT.sub(" ", rest), int(best), int(count)
