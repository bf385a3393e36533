"""Curves on the class mean: `A>=mean+1sd,B>=mean,C>=mean-1sd,D`, or `mean=B` for short."""

import re

from bot.core.grade_tables import LONGEST_SCALE, NOT_A_SCALE, check_labels, falls
from bot.core.typed import plain_signs
from bot.core.words import Words, number
from engine.errors import UserError
from engine.scales import Rule, Scale

_MEAN = r"(?:mean|average|avg|평균|μ)"
_SHORT = re.compile(rf"{_MEAN}(?:[=:]|is)?([a-d][-+0]?)")
_ROW = re.compile(rf"(.+?)(?:>=|≥|:|=){_MEAN}(?:([-+])([0-9]*\.?[0-9]+)?[*×]?(?:sd|std|σ|표준편차))?", re.I)
LETTERS = ("A", "B", "C", "D", "F")
SIGNED_LETTERS = ("A", "A-", "B+", "B", "B-", "C+", "C", "C-", "D+", "D", "D-", "F")


def is_mean_curve(text: str) -> bool:
    return bool(re.search(rf"(?i)^{_MEAN}|[=≥:] ?{_MEAN}", text[:LONGEST_SCALE]))


def read_mean_curve(text: str) -> Scale:
    clean = plain_signs(text[:LONGEST_SCALE]).replace(" ", "")
    if short := _SHORT.fullmatch(clean.lower()):
        return _centred_on(short[1].upper().removesuffix("0"), text)
    *rows, last = re.split("[,;/]", clean)
    found = [match for row in rows if (match := _ROW.fullmatch(row))]
    if not found or len(found) < len(rows) or not last or _ROW.fullmatch(last):
        raise UserError(
            "{text} isn't a curve that I can read. Write it like `A>=mean+1sd,B>=mean,C` or `mean=B`.",
            text=text,
        )
    labels = (*(row[1] for row in found), last)
    bounds = [float(row[2] + (row[3] or "1")) if row[2] else 0.0 for row in found]
    check_labels(labels)
    if not falls([5, *bounds, -5]):
        raise UserError("The thresholds must fall, and lie within 5 standard deviations of the mean.")
    return Scale(Rule.MEAN, labels, tuple(bounds))


def _centred_on(label: str, text: str) -> Scale:
    """The mean is the middle of that grade, and a whole letter is one standard deviation wide."""
    labels, width = (LETTERS, 1) if label in LETTERS else (SIGNED_LETTERS, 1 / 3)
    if label not in labels:
        raise UserError(NOT_A_SCALE, text=text)
    steps = (labels.index(label) - grade - 0.5 for grade in range(len(labels) - 1))
    return Scale(Rule.MEAN, labels, tuple(round(step * width, 2) for step in steps))


def mean_curve_label(_: Words, scale: Scale) -> str:
    """The rule, spelled out."""

    def threshold(z: float) -> str:
        return _("mean {sign} {z} sd", sign="+" if z > 0 else "−", z=number(abs(z))) if z else _("the mean")

    rows = (f"{label} ≥ {threshold(z)}" for label, z in zip(scale.labels, scale.bounds, strict=False))
    return _("{grades}, otherwise {last}", grades=", ".join(rows), last=scale.labels[-1])
