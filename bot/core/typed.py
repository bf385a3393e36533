"""Scores, numbers, ranks and names as people type them. One parser for Discord, the terminal and files."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from bot.core.report import Action, Choice, Question, Report
from bot.core.words import N_, Words, number, quoted
from engine.errors import UserError
from engine.evidence import ExamSpec, Rank

LONGEST_NAME = 60

LONGEST_TEXT = 60
LARGEST_CLASS = 1_000_000
DECIMALS = 4
STEPS = (1.0, 0.5, 0.25, 0.1, 0.01, 0.001)  # in which papers are marked
WIDEST_GAP = 1  # between neighbouring ranges, such as 80-89 and 90-100
MOST_EXTRA_CREDIT = 0.2  # of the maximum

NUMBER = r"(?:[0-9]+(?:[.,][0-9]+)?|\.[0-9]+)"
POINTS = rf"({NUMBER})\.?\s*(?:점|pts?\.?|points?|marks?)?"
_POINTS = re.compile(POINTS)
_FRACTION = re.compile(rf"(?P<score>[^/]+?)\s*(?:/|out\s*of)\s*{POINTS}(?:\s*만점)?")
_KOREAN_FRACTION = re.compile(rf"{POINTS}\s*(?:만점\s*(?:에서?|중에?)?|중에?)\s*(?P<score>.+)")
_PERCENT = re.compile(rf"({NUMBER})\s*(?:%|퍼센트|프로|percent)")
_FULL_MARKS = re.compile(r"만점|full\s*marks?")
_MINUS = re.compile(r"^[-−–](?=[0-9.])")  # with a space after it, it is a bullet
_KEYBOARD_SIGNS = str.maketrans("–—−∼’", "---~'")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
# A report card's score, the class mean and perhaps its deviation: `68/72.3` or `68/72.3(15.2)`.
_REPORT_CARD = re.compile(rf"({NUMBER})점? ?/ ?([2-9][0-9][.,][0-9]{{1,2}})점?(?P<sd> ?\({NUMBER}\))?")
_ONE_OR_TWO = re.compile(r"([1-9][0-9]{0,2}),([1-9][0-9])")
_GRADE = re.compile(r"[0-9]\s*등급|grade\s*\w|[a-f][+\-0]?")
_PLACE = re.compile(r"[0-9]+\s*(?:등|위|st|nd|rd|th)|[0-9]+\s*\([0-9]+\).*")
_SLIP = re.compile(
    r"(?:(?P<before>[0-9]{1,7}) ?명? ?중에?서? ?)?(?:공동 ?|전교 ?)?"
    r"(?P<place>[0-9]{1,7}) ?(?:등|위|st|nd|rd|th)?"
    r" ?(?:\( ?(?:동점 ?)?(?P<ties>[0-9]{1,7}) ?명? ?\))? ?(?:(?:/|of|out of) ?(?P<after>[0-9]{1,7}) ?명?)?"
)
SIZE_TOLERANCE = 1.5  # a slip's class may be this many times larger or smaller than the exam's


AMBIGUOUS_COMMA = N_("The comma in {text} could mark thousands or decimals. Write it like `1000` or `82.5`.")
NOT_A_SCORE = N_("{text} isn't a score that I can read. Try `82`, `82.5` or `41/50`.")

NEGATIVE = N_("{text} is negative. Give the points you earned, such as `93`, and not those you lost.")


class TypedScore(NamedTuple):
    """`points`, out of `out_of` where the text says so: `41/50`, `82%`, `만점`."""

    points: float
    out_of: float | None = None
    is_fraction: bool = False  # `41/50` names a maximum; `82%` and `만점` don't
    doubtful: str = ""  # the text, where it may be a report card's score and mean instead
    is_deducted: bool = False  # typed as full marks less what was lost: `100-12.5`

    @property
    def maximum(self) -> float | None:
        return self.out_of if self.is_fraction and not self.doubtful else None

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


def plain_signs(text: str) -> str:
    """Tidied, and with the keyboard's hyphen, tilde and apostrophe for a word processor's."""
    return tidy(text).translate(_KEYBOARD_SIGNS)


def parse_number(text: str) -> float:
    """A number of zero or more, with a decimal point or comma."""
    match = _POINTS.fullmatch(tidy(text).lower()) if len(text) <= LONGEST_TEXT else None
    if not match:
        raise UserError("{text} isn't a number that I can read. Try `15` or `12.5`.", text=text)
    if _THOUSANDS.fullmatch(match[1]):
        raise UserError(AMBIGUOUS_COMMA, text=text)
    return float(match[1].replace(",", "."))


def parse_signed(text: str) -> float:
    digits = _MINUS.sub("", tidy(text))
    return parse_number(digits) if digits == tidy(text) else 0.0 - parse_number(digits)


def parse_typed(text: str) -> TypedScore:
    """A score, before it is known which exam it belongs to."""
    # Tidying would read the ² of 8² as a digit.
    if len(text) > LONGEST_TEXT or any(unicodedata.category(char) == "No" for char in text):
        raise UserError(NOT_A_SCORE, text=text)
    clean = tidy(text).lower()
    if _POINTS.fullmatch(_MINUS.sub("", clean)):
        return TypedScore(parse_signed(clean))
    if _FULL_MARKS.fullmatch(clean):
        return TypedScore(1, 1)
    if match := _PERCENT.fullmatch(clean):
        return TypedScore(parse_number(match[1]), 100)
    if (match := _REPORT_CARD.fullmatch(clean)) and (card := _score_and_mean(match, text.strip())):
        return card
    if match := _FRACTION.fullmatch(clean):
        terms, out_of = match["score"], parse_number(match[2])
    elif match := _KOREAN_FRACTION.fullmatch(clean):
        terms, out_of = match["score"], parse_number(match[1])
    else:
        terms, out_of = clean, None
    parts = [part.strip() for part in terms.split("+")]
    if out_of == 0 or not all(map(_POINTS.fullmatch, parts)):
        raise UserError(_why_not_a_score(clean), text=text)
    return TypedScore(sum(map(parse_number, parts)), out_of, is_fraction=out_of is not None)


def parse_one_score(text: str) -> TypedScore:
    """One student's score. A mean, or a cell of a table, can't be two, and needs no such check."""
    if match := _ONE_OR_TWO.fullmatch(tidy(text)):
        raise _one_or_two(text, (".".join(match.groups()), *match.groups()))
    full, *lost = re.split(r" ?[-−–] ?", tidy(text).lower()) if len(text) <= LONGEST_TEXT else [""]
    if lost and all(map(_POINTS.fullmatch, [full, *lost])):
        out_of = parse_number(full)
        points = round(out_of - sum(map(parse_number, lost)), DECIMALS)
        if points >= 0 < out_of:  # `80-90` is a guess at a range
            return TypedScore(points, out_of, is_fraction=True, is_deducted=True)
    return parse_typed(text)


def parse_scores(words: Iterable[str]) -> list[TypedScore]:
    """`82, 75` and `82,75,90` are lists, and `82,5` has a decimal comma. `82,75` could be either."""
    scores: list[TypedScore] = []
    for word in (word.replace("，", ",").strip(", ") for word in words):
        if match := _ONE_OR_TWO.fullmatch(tidy(word)):
            readings = tuple(between.join(match.groups()) for between in ". ")
            raise _one_or_two(word, readings)
        is_list = word.count(",") > 1 or not re.search(r"(?<![0-9.,])[0-9]+,[0-9]+(?![0-9.])", tidy(word))
        scores += map(parse_typed, word.split(",") if is_list else [word])
    return scores


def implied_maximum(scores: Iterable[TypedScore], extra_credit: float = 0.0) -> float | None:
    """What the fractions among these say that the exam is out of, where nothing else does."""
    scores = list(scores)
    maxima = sorted({typed.maximum for typed in scores if typed.maximum})
    highest = max((typed.points for typed in scores if typed.out_of is None), default=0)
    if len(maxima) == 1 and highest <= maxima[0] + extra_credit:
        return maxima[0]
    if maxima and 0 < highest <= (1 + MOST_EXTRA_CREDIT) * maxima[-1]:
        raise UserError(
            "One score is out of {maximum}, and I can't tell whether {score} is too. "
            "Please give the maximum.",
            score=float(highest),
            maximum=maxima[-1],
            mended_by="max",
        )
    return None


def coarsest_step(scores: Iterable[float]) -> float:
    """Of the usual ones on which every score lies, or else the finest."""
    distinct = set(scores)
    fitting = (step for step in STEPS if all(abs(one - step * round(one / step)) < 1e-8 for one in distinct))
    return next(fitting, STEPS[-1])


def score_within(
    typed: TypedScore, max_score: float, extra_credit: float = 0.0, min_score: float = 0.0
) -> float:
    """The score in points, if the exam allows it."""
    if typed.doubtful and typed.out_of != max_score:
        raise _score_or_fraction(typed.doubtful, f"{typed.points:g}", f"{typed.out_of:g}")
    if typed.is_deducted and typed.out_of != max_score:
        raise UserError(
            "That takes points off {out_of}, but the exam is out of {maximum}. Give the points you earned.",
            out_of=typed.out_of,
            maximum=max_score,
            mended_by="max",
        )
    score = typed.on(max_score)
    if score < min_score and min_score:
        raise UserError(
            "{score} is less than the lowest possible score, {lowest}.",
            score=score,
            lowest=min_score,
            mended_by="min",
        )
    if score < min_score:
        raise UserError(NEGATIVE, text=number(score), mended_by="min")
    if score <= round(max_score + extra_credit, DECIMALS):
        return score
    if typed.is_fraction:
        raise UserError(
            "{score} is more than the maximum of {out_of}. If it includes extra credit, the exam must allow "
            "that much: see `/exam edit`, or `--extra-credit` for `gradecut estimate`.",
            score=float(typed.points),
            out_of=typed.out_of,
        )
    raise UserError(
        "{score} is more than the maximum of {maximum}. If it is out of something else, write `41/50`.",
        score=score,
        maximum=max_score + extra_credit,
        mended_by="max",
    )


def points_on(spec: ExamSpec, typed: TypedScore) -> float:
    return score_within(typed, spec.max_score, spec.extra_credit, spec.min_score)


def parse_score(text: str, max_score: float, extra_credit: float = 0.0) -> float:
    """One student's score, in points."""
    return score_within(parse_one_score(text), max_score, extra_credit)


def parse_slip(text: str, class_size: int | None) -> Rank:
    """`52`, `52(2)` or `52(2)/227`. The slip's own size is the official one, unless it is another group's."""
    match = _slip(text)
    place, ties, own_size = int(match["place"]), int(match["ties"] or 1), match["before"] or match["after"]
    size = int(own_size) if own_size else class_size
    if size is None:
        raise UserError(
            "I don't know the class size, so add it to the rank {text}, like `52/227`.",
            text=text,
            mended_by="size",
        )
    if min(place, ties) < 1 or not place + ties - 1 <= size <= LARGEST_CLASS:
        raise UserError(
            "The rank {text} doesn't fit a class of {size}. Write it like `52(2)/227`.", text=text, size=size
        )
    if class_size and max(size / class_size, class_size / size) > SIZE_TOLERANCE:
        raise UserError(
            "The rank {text} seems to be in another group: this exam has {size} students. "
            "Give your rank among all of them, or leave it out.",
            text=text,
            size=class_size,
        )
    return Rank(place, ties, size)


def slip_has_size(text: str) -> bool:
    return any(_slip(text).group("before", "after"))


def _one_or_two(text: str, readings: tuple[str, ...]) -> Question:
    def ask(_: Words) -> Report:
        return _respell(_, _("One score, or two?"), text, {one.replace(" ", ", "): one for one in readings})

    return Question(
        ask, "{text} could be one score or two. Write `82.75` for one, or `82 75` for two.", text=text.strip()
    )


def _score_or_fraction(text: str, score: str, second: str) -> Question:
    def ask(_: Words) -> Report:
        readings = {
            _("I got {score}; the mean is {mean}", score=score, mean=second): score,
            _("I got {score} out of {maximum}", score=score, maximum=second): f"{score} out of {second}",
        }
        return _respell(_, _("A class mean, or the maximum?"), text, readings)

    return Question(
        ask,
        "{text} could be a report card's score and class mean, or a fraction. "
        "Write the score alone, or like `68 out of 72.5`.",
        text=text,
    )


def _respell(_: Words, title: str, text: str, readings: dict[str, str]) -> Report:
    """`readings` holds each button's label, and the text as that button would have it."""
    line = _("I can read {text} in more than one way. Nothing is saved yet.", text=quoted(text))
    buttons = (Choice(label, Action(None, {}, True, (tidy(text), one))) for label, one in readings.items())
    return Report(title, (line,), buttons=tuple(buttons))


def _score_and_mean(match: re.Match[str], text: str) -> TypedScore | None:
    """None for a plain fraction that a gradebook wrote with decimals, such as `41.0/50.0` or `41/50.00`."""
    score, mean = parse_number(match[1]), parse_number(match[2])
    if match["sd"] or (1 + MOST_EXTRA_CREDIT) * mean < score <= 100:
        return TypedScore(score)
    is_padded = len(match[2]) > len("50.0") or (mean % 5 == 0 and not match[1].isdecimal())
    return None if score > 100 or (mean % 1 == 0 and is_padded) else TypedScore(score, mean, True, text)


def _slip(text: str) -> re.Match[str]:
    if match := _SLIP.fullmatch(tidy(text).lower()):
        return match
    raise UserError("{text} isn't a rank that I can read. Try `52`, `52(2)` or `52(2)/227`.", text=text)


def _why_not_a_score(clean: str) -> str:
    if _GRADE.fullmatch(clean):
        return N_("{text} is a grade, and I need the score in points, such as `82`.")
    if _PLACE.fullmatch(clean):
        return N_("{text} is a rank, and I need the score, such as `82`. A rank goes in the `rank` option.")
    if re.match(rf"[-−–]\s*{NUMBER}", clean):
        return NEGATIVE
    return NOT_A_SCORE


def search_form(text: str) -> str:
    """Without case or spaces, and with Hangul in letters, so that a half-typed syllable matches."""
    return unicodedata.normalize("NFKD", tidy(text)).casefold().replace(" ", "")


def runs_of(words: list[str]) -> set[str]:
    """Every stretch of neighbouring words, joined."""
    return {"".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2)}


def listed_names(text: str) -> list[str]:
    """`Maths, English`. With none, one empty name, for `free_name` to refuse."""
    return [name for name in re.split(r"[,;\n、，]", text) if visible(name)] or [""]


def free_name(text: str, taken: list[str | None]) -> str:
    """The name as it will be shown, unless it is too long or already in use."""
    name = visible(text)
    if not 1 <= len(name) <= LONGEST_NAME:
        raise UserError("A name needs between 1 and {longest} characters.", longest=LONGEST_NAME)
    if search_form(name) in (search_form(other) for other in taken if other):
        raise UserError(
            "The name {name} is already in use. Choose another, or delete the old one.", name=name
        )
    return name
