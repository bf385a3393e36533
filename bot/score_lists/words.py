"""What a cell holds, and what a header says of its column. The words themselves are in `words.toml`."""

import re
import tomllib
from contextlib import suppress
from enum import Enum
from functools import cache, lru_cache
from pathlib import Path

from bot.core.typed import NUMBER, TypedScore, parse_typed, tidy
from bot.score_lists.results import Why
from engine.errors import UserError

LONGEST_CELL = 200
EXAM = "score total subject percent exam"
WHO = "name id group whose who"
KNOWN = f"{EXAM} {WHO} maximum head_count earned filler"

HOMEROOM = re.compile(r"(?:\d학년 ?|\d-)?(?:\d\d?|[a-z]) ?반|(?:class|section) (?:\d+|[a-z])")
_QUESTION = re.compile(
    r"^(?:(?:q\.?|question|problem|part|문항|문제|문) ?\d|[\d.]+(?:번|:|$))|\[(?:score|점수)\]$"
    r"|객관식|주관식|선택형|서답형|서술형|논술형|단답형"
)
_ASIDES = re.compile(r"\(.*?\)|\[.*?\]|<.*?>|/ ?\d.*|(?<=.)out of.*")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,. '])\d{3}(?:(?!\1)[.,]\d+|(?<!\.\d{3}))(?![\d.,])")
_PLAIN_WORD = re.compile("[0-9A-Za-z가-힣]*")
_DIGIT = re.compile(r"\d")
_PLAIN_NUMBER = re.compile(r"[0-9]{1,15}(?:\.[0-9]{1,20})?(?:[eE][+-][0-9]{1,2})?")
_SPACED_OUT = re.compile(r" (?<=\b[가-힣] )(?=[가-힣]\b)")  # 성 명, 평 균
_STATED = re.compile(
    rf"({NUMBER}) ?점? ?만점"
    r"|(?:만점|배점|out of|\bmax[a-z. ]*|possible|total \w+:|(?<![\d ]) ?/)[ :=]*(\d[\d.,]*)"
    rf"|[(\[]({NUMBER}) ?(?:점|pts?|points?|marks?)\b|\[({NUMBER})\]$|^(?:score|marks?|점수) ?\((\d{{1,3}})\)"
)

# SCORE is plainly the score, and EXAM one among others, such as "Midterm". WHO tells the students apart.
Role = Enum("Role", "SCORE TOTAL EXAM QUESTION UNKNOWN MAXIMUM HEAD_COUNT WHO ASIDE")
SCORES = (Role.SCORE, Role.TOTAL, Role.EXAM)


@cache
def words(lists: str) -> re.Pattern[str]:
    """Any word of the lists named. Korean joins its words, so only Latin ones must stand alone."""
    each = sorted(" ".join(_lists()[name] for name in lists.split()).split(), key=len, reverse=True)
    korean, latin = ([word for word in each if (word >= "가") == kind] for kind in (True, False))
    either = "|".join([*korean, f"(?<![a-z])(?:{'|'.join(latin)})s?(?![a-z])"]).replace("_", " ?")
    return re.compile(f"(?![0-9 ])(?:{either})")  # No word starts so, and most of a row does.


@cache
def _lists() -> dict[str, str]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def has(text: str, lists: str) -> bool:
    return bool(words(lists).search(text))


def made_of(text: str, lists: str, fillers: str = "") -> bool:
    """Whether the text has a word of these lists, and otherwise only fillers, digits and signs."""
    return has(text, lists) and not any(map(str.isalpha, words(f"{lists} {fillers}").sub("", text)))


def fold(text: str) -> str:
    if _PLAIN_WORD.fullmatch(text):  # Most cells, and the quickest.
        return text[:LONGEST_CELL].lower()
    folded = tidy(text[:LONGEST_CELL]).lower()
    return _SPACED_OUT.sub("", folded) if " " in folded else folded


def fold_header(text: str) -> str:
    """`StudentID` and `student_id` are two words."""
    return fold(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", text[:LONGEST_CELL]))


@lru_cache(4096)
def score_in(cell: str) -> TypedScore | None:
    if not (_DIGIT.search(cell) or "만점" in cell or "full" in cell.lower()):
        return None
    if _PLAIN_NUMBER.fullmatch(cell):
        return TypedScore(float(cell))
    with suppress(UserError):
        return parse_typed(_THOUSANDS.sub(lambda found: found[0].replace(found[1], ""), cell[:LONGEST_CELL]))
    return None


def people_in(cell: str) -> TypedScore | None:
    """A number that may be written as a head count: `3명`, `x3`."""
    return score_in(cell.removesuffix("명").lstrip("x×"))


def mark_in(cell: str) -> Why | None:
    """Why a student has no score, if the cell says so or says nothing: `결시`, `0 (absent)`, `-`."""
    text = fold(cell)
    if set(text.partition("(")[0]) & set("123456789"):
        return None
    if text == "결" or any(made_of(one, "absent", "whether") for one in (text, _ASIDES.sub("", text))):
        return Why.ABSENT
    return Why.BLANK if made_of(text, "blank") or not any(map(str.isalnum, text)) else None


def role_of(header: str) -> Role:
    """Of a folded header. The first test that fits decides."""
    bare = _ASIDES.sub("", header).strip(" :*?") or header
    ending = bare.rpartition(" ")[2] if bare.isascii() else bare[-3:]
    tests = (
        (Role.MAXIMUM, made_of(bare.rpartition(" - ")[2], "maximum", EXAM) and not maximum_in(bare)),
        (Role.ASIDE, has(bare, "never_a_score") or made_of(bare, "status absent present", "whether")),
        (Role.QUESTION, _QUESTION.search(header)),
        (Role.EXAM, HOMEROOM.fullmatch(bare)),
        (Role.SCORE, made_of(bare, "score", "earned") or (bare == "grade" and maximum_in(header))),
        (Role.TOTAL, made_of(bare, "total", "score earned") or bare == "계"),
        (Role.HEAD_COUNT, has(bare, "head_count") and "correct" not in bare),
        (Role.WHO, made_of(bare, WHO) or bare in ("#", "n°")),
        (Role.EXAM, has(bare, EXAM) and not has(ending, "aside")),
        (Role.WHO, has(bare, "name id")),
        (Role.ASIDE, has(bare, "aside status")),
    )
    return next((role for role, fits in tests if fits), Role.UNKNOWN)


def surely_a_header(cell: str) -> bool:
    text = fold_header(cell)
    return not any(map(str.isdigit, text)) and text != "mark" and made_of(text, f"{WHO} score")


def maximum_in(text: str) -> float | None:
    """The maximum that a folded header or title states: `점수(50점 만점)`, `grade/20.00`, `midterm [75]`."""
    match = _STATED.search(text)
    score = score_in(next(filter(None, match.groups())).rstrip(".,")) if match else None
    return score.points if score and score.points else None
