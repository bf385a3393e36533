"""An exam's maximum, class size and scale, from what an organiser types."""

import re
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from bot.core.report import Choice, Question, Report, again
from bot.core.typed import MOST_EXTRA_CREDIT, parse_number, search_form, tidy
from bot.core.words import N_, Words
from engine import scales
from engine.errors import UserError
from engine.evidence import ExamSpec, Expectation
from engine.scales import Rule, Scale

LARGEST_MAX = 10_000
LARGEST_SIZE = 100_000
MOST_GRADES = 15
LONGEST_LABEL = 10
LONGEST_SCALE = 400
LEAST_PERCENTAGE = 50  # that the best grade takes, where thresholds are percentages


class NamedScale(NamedTuple):
    """A scale that can be picked by name."""

    label: str
    scale: Scale | None  # None where it follows the maximum
    aliases: str  # without spaces, and the label's among them
    max_score: float | None = None  # the one that it is defined on


SCALES = {
    "9-grade": NamedScale(
        N_("9 grades by school rank"),
        scales.NINE_GRADE,
        "9 9grade 9grades 9등급 9등급제 내신9등급 내신9등급제 9gradesbyschoolrank",
    ),
    "5-grade": NamedScale(
        N_("5 grades by school rank"),
        scales.FIVE_GRADE,
        "5 5grade 5grades 5등급 5등급제 내신5등급 내신5등급제 5gradesbyschoolrank",
    ),
    "csat": NamedScale(
        N_("9 grades, CSAT style"), scales.CSAT, "수능 수능식 수능식9등급 모의고사 9grades,csatstyle"
    ),
    "english": NamedScale(
        N_("CSAT English thresholds"),
        scales.ENGLISH,
        "영어 수능영어 수능영어절대평가 csatenglishthresholds",
        100.0,
    ),
    "history": NamedScale(
        N_("CSAT history thresholds"),
        scales.HISTORY,
        "한국사 수능한국사 수능한국사절대평가 csathistorythresholds",
        50.0,
    ),
    "achievement": NamedScale(
        N_("achievement levels A to E"), None, "성취도 성취도a~e achievementlevelsatoe"
    ),
}
_NAMED = {alias: name for name, named in SCALES.items() for alias in (name, *named.aliases.split())}
# A grade and its share or threshold. The comma in `12,5%` is a decimal one, and that in `90,2>=80` isn't.
_GRADE = re.compile(
    r"(?P<label>[^=≥≤<>:,;]+?)(?: ?(?P<sign>>=|≥|=|:) ?| )"
    r"(?P<number>[0-9]+(?:\.[0-9]+|,[0-9]+(?= ?[%점,;]))?)"
    r" ?(?P<unit>%|점(?: ?이상)?|이상|(?:pts?|points?)\b)?"
    r"(?:[,; ]+|(?<=%)|$)"
)
_LAST_GRADE = re.compile(r"[^=≥≤<>:,;]*")


def scale_name(text: str) -> str:
    """The usual name of a known scale; a custom one's own text."""
    return _NAMED.get(tidy(text).lower().replace(" ", ""), tidy(text))


def scale_label(_: Words, scale: str) -> str:
    return _(SCALES[scale].label) if scale in SCALES else scale


def scale_max(scale: str) -> float | None:
    """The maximum that a scale is defined on, if it has one."""
    named = SCALES.get(scale_name(scale))
    return named.max_score if named else None


def make_spec(
    scale: str,
    max_score: float | None = None,
    size: int | None = None,
    step: float | None = None,
    extra_credit: float = 0.0,
    min_score: float = 0.0,
) -> ExamSpec:
    """Fills in what is left out, and refuses what no exam could have."""
    max_score = checked_maximum(scale_max(scale) or 100.0 if max_score is None else max_score)
    size = None if size is None else checked_size(size)
    if step is None:
        step = usual_step(max_score)
    if not 0.001 <= step <= max_score:
        raise UserError("The step between scores must be between 0.001 and the maximum.")
    if not 0 <= extra_credit <= (most := round(MOST_EXTRA_CREDIT * max_score, 6)):
        raise UserError("Extra credit can be at most 20% of the maximum, which is {most} points.", most=most)
    if not -max_score <= min_score <= 0:
        raise UserError("The lowest possible score must be between {least} and 0.", least=-max_score)
    # Widened to a whole number of steps, so that 0 stays a possible score.
    lowest = round(min_score // step * step, 6) if round(min_score / step, 6) % 1 else float(min_score)
    return ExamSpec(max_score, step, size, parse_scale(scale, max_score), extra_credit, lowest)


def checked_maximum(max_score: float) -> float:
    if not 1 <= max_score <= LARGEST_MAX:
        raise UserError("The maximum must be between 1 and {most}.", most=LARGEST_MAX)
    return max_score


def checked_size(size: int) -> int:
    if not 1 <= size <= LARGEST_SIZE:
        raise UserError("The class size must be between 1 and {most}.", most=LARGEST_SIZE)
    return size


def usual_step(max_score: float) -> float:
    """Whole points, unless the maximum is small or fractional."""
    return 1.0 if max_score >= 5 and max_score % 1 == 0 else 0.1


def check_expectation(expectation: Expectation, spec: ExamSpec) -> None:
    if expectation.mean is not None and not 0 <= expectation.mean <= spec.ceiling:
        raise UserError("The expected mean must be between 0 and {most}.", most=spec.ceiling)
    least, most = spec.max_score / 1000, spec.max_score * 100
    if any(
        spread is not None and not least <= spread <= most for spread in (expectation.mean_sd, expectation.sd)
    ):
        raise UserError(
            "A standard deviation or give-or-take must be between {least} and {most} points.",
            least=least,
            most=most,
        )


def parse_scale(text: str, max_score: float) -> Scale:
    """A named scale, a curve such as `A=30%,B=70%`, or thresholds such as `A>=90,B`."""
    name = scale_name(text)
    if scale_max(name) not in (None, max_score):
        raise UserError(
            "The {scale} scale is for an exam out of {maximum}. Change the maximum or the scale.",
            scale=name,
            maximum=scale_max(name),
        )
    if name in SCALES:
        return SCALES[name].scale or scales.achievement(max_score)
    return _custom_scale(name, max_score)


def parse_grade(text: str, scale: Scale) -> str:
    """`2`, `2등급`, `grade 2` or `b+`."""
    labels = {search_form(label): label for label in scale.labels}
    for form in (text[:100], re.sub(r"(?i)grade|등급|학점", "", text[:100])):
        if search_form(form) in labels:
            return labels[search_form(form)]
    raise UserError(
        "{text} isn't a grade on this scale. It has: {grades}",
        text=text,
        grades=", ".join(scale.labels),
    )


def check_units(scale: str, max_score: float) -> None:
    """For a scale as it is typed: `A>=90` on an exam out of 150 could be points or percent."""
    numbers = [parse_number(grade["number"]) for grade in _grades_in(scale)[0] if _lacks_unit(grade)]
    least = 0 if max_score > 100 else LEAST_PERCENTAGE
    if max_score != 100 and numbers and least <= max(numbers) <= min(max_score, 100):
        ask = partial(_points_or_percent, scale=scale, threshold=max(numbers), maximum=max_score)
        raise Question(
            ask,
            "On an exam out of {maximum}, a threshold of {number} could be points or percent. "
            "Write it like `A>=90pts` or `A>=90%`.",
            number=max(numbers),
            maximum=max_score,
        )


def _points_or_percent(_: Words, scale: str, threshold: float, maximum: float) -> Report:
    points = _("Points: {score} of {maximum}", score=threshold, maximum=maximum)
    percent = _("Percent: {score} of {maximum}", score=threshold * maximum / 100, maximum=maximum)
    return Report(
        _("Points or percent?"),
        (_("Which does a threshold of {number} mean? Nothing is saved yet.", number=threshold),),
        buttons=(
            Choice(points, again(scale=with_unit(scale, "pts"))),
            Choice(percent, again(scale=with_unit(scale, "%"))),
        ),
    )


def with_unit(scale: str, unit: str) -> str:
    """The scale's text, with the unit after each threshold that has none."""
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
        raise UserError(
            "{text} isn't a scale that I know. Use `9-grade`, `5-grade`, `csat`, `english`, `history`, "
            "`achievement`, a curve like `A=30%,B=40%,C=30%` or thresholds like `A>=93,B>=85,C`.",
            text=text,
        )
    distinct = len({label.casefold() for label in labels}) == len(labels)
    if not distinct or len(labels) > MOST_GRADES or max(map(len, labels)) > LONGEST_LABEL:
        raise UserError(
            "A scale takes up to {most} different grades, each of up to {longest} characters.",
            most=MOST_GRADES,
            longest=LONGEST_LABEL,
        )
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
        raise UserError(
            "Thresholds must fall from at most {maximum} and end with a bare grade, like `A>=93,B>=85,C`.",
            maximum=max_score,
        )
    return Scale(Rule.ABSOLUTE, labels, tuple(floors[:-1]))


def _curve(labels: tuple[str, ...], shares: list[float]) -> Scale:
    """The last grade's share may be left out: it takes the rest."""
    total = round(sum(shares), 6)
    if min(shares) <= 0 or (total != 100 if len(shares) == len(labels) else total >= 100):
        raise UserError(
            "A curve's shares must be above 0 and total 100%, like `A=30%,B=40%,C=30%`. "
            "Yours total {total}%.",
            total=total,
        )
    return Scale(
        Rule.CAPPED, labels, tuple(round(bound, 6) for bound in accumulate(shares[: len(labels) - 1]))
    )
