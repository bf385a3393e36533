"""An exam's maximum, class size and scale, from what an organiser types."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.core.grade_tables import ACHIEVEMENT, GradeRow, read_table
from bot.core.mean_curves import is_mean_curve, mean_curve_label, read_mean_curve
from bot.core.report import Action, Choice, Form, FormField, Menu, Question, Report, again
from bot.core.typed import MOST_EXTRA_CREDIT, parse_number, search_form, tidy
from bot.core.words import N_, Words
from engine import scales
from engine.errors import UserError
from engine.evidence import ExamSpec, Expectation
from engine.scales import Scale

LARGEST_MAX = 10_000
LARGEST_SIZE = 100_000
LEAST_PERCENTAGE = 50  # that the best grade takes, where thresholds are percentages


class NamedScale(NamedTuple):
    """A scale that can be picked by name."""

    label: str
    scale: Scale | str  # a table, where it follows the maximum
    aliases: str  # without spaces, and the label's among them
    max_score: float | None = None  # the one that it is defined on

    def name_in(self, _: Words) -> str:
        return _(self.label)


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
    "percentile": NamedScale(
        N_("percentiles, no grades"),
        scales.PERCENTILES,
        "percentiles percentiles,nogrades 백분위 백분위(등급없음) none",
    ),
    "achievement": NamedScale(
        N_("achievement levels A to E"),
        "A>=90%,B>=80%,C>=70%,D>=60%,E",
        "성취도 성취도a~e 성취도5단계 achievementlevelsatoe",
    ),
    "achievement-3": NamedScale(
        N_("achievement levels A to C"),
        "A>=80%,B>=60%,C",
        "achievement3 3-level 3level 3단계 성취도3단계 3단계성취도 성취도a~c achievementlevelsatoc",
    ),
}
_NAMED = {alias: name for name, named in SCALES.items() for alias in (name, *named.aliases.split())}


def scale_name(text: str) -> str:
    """The usual name of a known scale; a custom one's own text."""
    return _NAMED.get(tidy(text).lower().replace(" ", ""), tidy(text))


def scale_label(_: Words, scale: str) -> str:
    """A named scale's name, or the table as it was understood."""
    if scale in SCALES:
        return _(SCALES[scale].label)
    if is_mean_curve(scale):
        return mean_curve_label(_, read_mean_curve(scale))
    return read_table(scale).name_in(_)


def is_achievement(scale: str) -> bool:
    """Whether it is 성취도, which goes by a total that is rounded to a whole number."""
    return bool(ACHIEVEMENT.match(scale))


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
        raise UserError(
            "Extra credit can be at most 20% of the maximum, which is {most} points.",
            most=most,
            mended_by="extra-credit",
        )
    if not -max_score <= min_score <= 0:
        raise UserError(
            "The lowest possible score must be between {least} and 0.", least=-max_score, mended_by="min"
        )
    # Widened to a whole number of steps, so that 0 stays a possible score.
    lowest = round(min_score // step * step, 6) if round(min_score / step, 6) % 1 else float(min_score)
    return ExamSpec(max_score, step, size, parse_scale(scale, max_score), extra_credit, lowest)


def checked_maximum(max_score: float) -> float:
    if not 1 <= max_score <= LARGEST_MAX:
        raise UserError("The maximum must be between 1 and {most}.", most=LARGEST_MAX, mended_by="max")
    return max_score


def checked_size(size: int) -> int:
    if not 1 <= size <= LARGEST_SIZE:
        raise UserError("The class size must be between 1 and {most}.", most=LARGEST_SIZE, mended_by="size")
    return size


def parse_size(text: str) -> int | None:
    """From a form, whose field may be left empty."""
    digits = re.sub(r"(?<=[0-9]),(?=[0-9]{3})| ?(?:명|students?|people)$", "", text.strip())
    return checked_size(round(parse_number(digits))) if digits else None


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
    """A named scale, or a table of shares or thresholds."""
    name = scale_name(text)
    if scale_max(name) not in (None, max_score):
        raise UserError(
            "That scale is for an exam out of {maximum}: {scale}. Change the maximum or the scale.",
            scale=SCALES[name],
            maximum=scale_max(name),
        )
    scale = SCALES[name].scale if name in SCALES else name
    if isinstance(scale, Scale):
        return scale
    try:
        return read_mean_curve(scale) if is_mean_curve(scale) else read_table(scale).on(max_score)
    except UserError as error:
        error.details.setdefault("mended_by", "scale")
        raise


def _is_table(scale: str) -> bool:
    return scale_name(scale) not in SCALES and not is_mean_curve(scale)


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
    rows = read_table(scale).rows if _is_table(scale) else ()
    numbers = [row.number for row in rows if not row.unit]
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
    table = read_table(scale)
    return replace(table, rows=tuple(row._replace(unit=row.unit or unit) for row in table.rows)).spelled()


def carried_over(scale: str, old_max: float, new_max: float) -> str:
    """The same scale for another exam. Under another maximum, thresholds in points become percentages."""
    if old_max != new_max:
        return in_percent(scale, old_max)
    if old_max == 100 or not _is_table(scale) or all(row.unit for row in read_table(scale).rows):
        return scale
    return with_unit(scale, "%" if read_table(scale).is_in_percent(old_max) else "pts")


def in_percent(scale: str, max_score: float) -> str:
    """The scale in a form that suits any maximum."""
    table = read_table(scale) if _is_table(scale) else None
    if table is None or all(row.unit == "%" for row in table.rows):
        return scale
    bounds = zip(table.rows, table.on(max_score).bounds, strict=True)
    rows = tuple(GradeRow(row.label, 100 * bound / max_score, "%") for row, bound in bounds)
    return replace(table, rows=rows).spelled()


def usual_scale(language: str) -> str:
    """For Discord, where nobody has chosen one."""
    return "5-grade" if language == "ko" else "percentile"


def scale_menu(_: Words, current: str, choose: Callable[[str | None], Action]) -> Menu:
    """One tap to another scale. None stands for one that is yet to be typed."""
    offered = ("5-grade", "9-grade", "csat", "achievement", "percentile")
    if _.language != "ko":
        offered = ("percentile", "A 90%, B 80%, C 70%, D 60%", "mean=B", "5-grade", "9-grade")
    choices = [Choice(scale_label(_, one), choose(one)) for one in dict.fromkeys([current, *offered])]
    return Menu(_("Change the grading scale"), (*choices, Choice(_("Another scale…"), choose(None))))


def scale_form(_: Words) -> Form:
    example = _("A 93, A- 90, B+ 87 · A 30% / B 40% / C 30% · mean=B")
    return Form(
        _("How is it graded?"), (FormField("scale", _("As your syllabus has it"), example, long=True),)
    )
