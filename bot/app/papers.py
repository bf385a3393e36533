"""An exam's shape and scale, from what an organiser types."""

import re
from enum import auto
from itertools import accumulate, pairwise

from bot.app.typed import MOST_EXTRA_CREDIT, parse_number, tidy
from engine import scales
from engine.evidence import Expectation, Paper
from engine.refusal import Cause, Refusal
from engine.scales import Rule, Scale

LARGEST_MAX = 10_000
LARGEST_SIZE = 100_000
MOST_GRADES = 15
LONGEST_LABEL = 10
LONGEST_SCALE = 400
LEAST_PERCENTAGE = 50  # that the best grade takes, where thresholds are percentages

SCALE_NAMES = ("9-grade", "5-grade", "csat", "english", "history", "achievement")
_ALIASES = {
    "9-grade": "9 9grade 9grades 9등급 9등급제 내신9등급 내신9등급제 9gradesbyschoolrank",
    "5-grade": "5 5grade 5grades 5등급 5등급제 내신5등급 내신5등급제 5gradesbyschoolrank",
    "csat": "수능 수능식 수능식9등급 모의고사 9grades,csatstyle",
    "english": "영어 수능영어 수능영어절대평가 csatenglishthresholds",
    "history": "한국사 수능한국사 수능한국사절대평가 csathistorythresholds",
    "achievement": "성취도 성취도a~e achievementlevelsatoe",
}
_NAMED = {alias: name for name, aliases in _ALIASES.items() for alias in (name, *aliases.split())}
_FIXED = {
    "9-grade": scales.NINE_GRADE,
    "5-grade": scales.FIVE_GRADE,
    "csat": scales.CSAT,
    "english": scales.ENGLISH,
    "history": scales.HISTORY,
}
_OWN_MAX = {"english": 100.0, "history": 50.0}
# A grade and its share or threshold. The comma in `12,5%` is a decimal one, and that in `90,2>=80` isn't.
_GRADE = re.compile(
    r"(?P<label>[^=≥≤<>:,;]+?)(?: ?(?P<sign>>=|≥|=|:) ?| )"
    r"(?P<number>[0-9]+(?:\.[0-9]+|,[0-9]+(?= ?[%점,;]))?)"
    r" ?(?P<unit>%|점(?: ?이상)?|이상|(?:pts?|points?)\b)?"
    r"(?:[,; ]+|(?<=%)|$)"
)
_LAST_GRADE = re.compile(r"[^=≥≤<>:,;]*")


class BadPaper(Cause):
    UNKNOWN_SCALE = auto()
    GRADE_LABELS = auto()
    SHARES = auto()
    THRESHOLDS = auto()
    POINTS_OR_PERCENT = auto()
    SCALE_NEEDS_MAX = auto()
    MAX = auto()
    SIZE = auto()
    STEP = auto()
    EXTRA_CREDIT = auto()
    EXPECTED_MEAN = auto()
    SPREAD = auto()


def scale_name(text: str) -> str:
    """The usual name of a known scale; a custom one's own text."""
    return _NAMED.get(tidy(text).lower().replace(" ", ""), tidy(text))


def scale_max(scale: str) -> float | None:
    """The maximum that a scale is defined on, if it has one."""
    return _OWN_MAX.get(scale_name(scale))


def make_paper(
    scale: str,
    max_score: float | None = None,
    size: int | None = None,
    step: float | None = None,
    extra_credit: float = 0.0,
) -> Paper:
    if max_score is None:
        max_score = scale_max(scale) or 100.0
    if not 1 <= max_score <= LARGEST_MAX:
        raise Refusal(BadPaper.MAX, most=LARGEST_MAX)
    if size is not None and not 1 <= size <= LARGEST_SIZE:
        raise Refusal(BadPaper.SIZE, most=LARGEST_SIZE)
    if step is None:
        step = usual_step(max_score)
    if not 0.001 <= step <= max_score:
        raise Refusal(BadPaper.STEP)
    if not 0 <= extra_credit <= (most := round(MOST_EXTRA_CREDIT * max_score, 6)):
        raise Refusal(BadPaper.EXTRA_CREDIT, most=most)
    return Paper(max_score, step, size, parse_scale(scale, max_score), extra_credit)


def usual_step(max_score: float) -> float:
    return 1.0 if max_score >= 5 and max_score % 1 == 0 else 0.1


def check_expectation(expectation: Expectation, paper: Paper) -> None:
    if expectation.mean is not None and not 0 <= expectation.mean <= paper.ceiling:
        raise Refusal(BadPaper.EXPECTED_MEAN, most=paper.ceiling)
    least, most = paper.max_score / 1000, paper.max_score * 100
    if any(
        spread is not None and not least <= spread <= most for spread in (expectation.mean_sd, expectation.sd)
    ):
        raise Refusal(BadPaper.SPREAD, least=least, most=most)


def parse_scale(text: str, max_score: float) -> Scale:
    name = scale_name(text)
    if _OWN_MAX.get(name, max_score) != max_score:
        raise Refusal(BadPaper.SCALE_NEEDS_MAX, scale=name, maximum=_OWN_MAX[name])
    if name == "achievement":
        return scales.achievement(max_score)
    return _FIXED.get(name) or _custom_scale(name, max_score)


def check_units(scale: str, max_score: float) -> None:
    """For a scale as it is typed: `A>=90` on an exam out of 150 could be points or percent."""
    numbers = [parse_number(grade["number"]) for grade in _grades_in(scale)[0] if _lacks_unit(grade)]
    least = 0 if max_score > 100 else LEAST_PERCENTAGE
    if max_score != 100 and numbers and least <= max(numbers) <= min(max_score, 100):
        readings = with_unit(scale, "pts"), with_unit(scale, "%")
        raise Refusal(BadPaper.POINTS_OR_PERCENT, number=max(numbers), maximum=max_score, readings=readings)


def with_unit(scale: str, unit: str) -> str:
    grades, rest = _grades_in(scale)
    spelled = (f"{g['label']}>={g['number']}{unit if _lacks_unit(g) else g['unit']}" for g in grades)
    return ",".join(filter(None, [*spelled, rest]))


def carried_over(scale: str, old_max: float, new_max: float) -> str:
    """The same scale for an exam with another maximum: thresholds in points become percentages."""
    grades, _ = _grades_in(scale)
    if not any(_is_threshold(grade) and grade["unit"] != "%" for grade in grades):
        return scale
    if old_max == new_max:
        return scale if new_max == 100 else with_unit(scale, "pts")
    old = parse_scale(scale, old_max)
    shares = (f"{label}>={100 * at / old_max:g}%" for label, at in zip(old.labels, old.bounds, strict=False))
    return ",".join([*shares, old.labels[-1]])


def _lacks_unit(grade: re.Match[str]) -> bool:
    return bool(_is_threshold(grade)) and grade["unit"] in (None, "이상")


def _grades_in(text: str) -> tuple[list[re.Match[str]], str]:
    """Each grade that has a number, and what is left over."""
    grades: list[re.Match[str]] = []
    rest = tidy(text).strip(",; ") if len(text) <= LONGEST_SCALE else ""
    while grade := _GRADE.match(rest):
        grades.append(grade)
        rest = rest[grade.end() :]
    return grades, rest


def _custom_scale(text: str, max_score: float) -> Scale:
    grades, rest = _grades_in(text)
    labels = (*(grade["label"] for grade in grades), *([rest] if rest else []))
    kinds = set(map(_is_threshold, grades))
    if len(labels) < 2 or kinds not in ({True}, {False}) or not _LAST_GRADE.fullmatch(rest):
        raise Refusal(BadPaper.UNKNOWN_SCALE, text=text)
    distinct = len({label.casefold() for label in labels}) == len(labels)
    if not distinct or len(labels) > MOST_GRADES or max(map(len, labels)) > LONGEST_LABEL:
        raise Refusal(BadPaper.GRADE_LABELS, most=MOST_GRADES, longest=LONGEST_LABEL)
    numbers = [(parse_number(grade["number"]), grade["unit"]) for grade in grades]
    if kinds == {True}:
        return _thresholds(
            labels, [n * max_score / 100 if unit == "%" else n for n, unit in numbers], max_score
        )
    return _curve(labels, [number for number, _ in numbers])


def _is_threshold(grade: re.Match[str]) -> bool | None:
    """None for `A=40`, which could be points or a share."""
    if grade["sign"] in (">=", "≥"):
        return True
    return grade["unit"] != "%" if grade["unit"] else None


def _thresholds(labels: tuple[str, ...], scores: list[float], max_score: float) -> Scale:
    floors = scores if len(scores) == len(labels) else [*scores, 0]
    if floors[0] > max_score or floors[-1] != 0 or any(low >= high for high, low in pairwise(floors)):
        raise Refusal(BadPaper.THRESHOLDS, maximum=max_score)
    return Scale(Rule.ABSOLUTE, labels, tuple(floors[:-1]))


def _curve(labels: tuple[str, ...], shares: list[float]) -> Scale:
    """The last grade's share may be left out: it takes the rest."""
    total = round(sum(shares), 6)
    if min(shares) <= 0 or (total != 100 if len(shares) == len(labels) else total >= 100):
        raise Refusal(BadPaper.SHARES, total=total)
    return Scale(
        Rule.CAPPED, labels, tuple(round(bound, 6) for bound in accumulate(shares[: len(labels) - 1]))
    )
