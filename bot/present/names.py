"""What things are called."""

from datetime import date
from typing import TYPE_CHECKING

from bot.present.words import N_, Words, number
from engine.evidence import Fact, FactKind

if TYPE_CHECKING:  # the terminal's estimate starts sooner without storage
    from storage.records import Exam

SCALES = {
    "9-grade": N_("9 grades by school rank"),
    "5-grade": N_("5 grades by school rank"),
    "csat": N_("9 grades, CSAT style"),
    "english": N_("CSAT English thresholds"),
    "history": N_("CSAT history thresholds"),
    "achievement": N_("achievement levels A to E"),
}
_FACTS = {
    FactKind.MEAN: N_("mean {value}"),
    FactKind.SD: N_("standard deviation {value}"),
    FactKind.MEDIAN: N_("median {value}"),
    FactKind.LOWER_QUARTILE: N_("lower quartile {value}"),
    FactKind.UPPER_QUARTILE: N_("upper quartile {value}"),
    FactKind.HIGHEST: N_("highest score {value}"),
    FactKind.CUT: N_("{grade} cut {value}"),
    FactKind.AT_LEAST: N_("{people} scored {value} or more"),
}


def exam_name(_: Words, exam: "Exam") -> str:
    return exam.name or _("Exam {number}", number=exam.number)


def expiry_note(_: Words, day: date | None) -> str:
    return _("Deleted on {date} unless it is used", date=day.isoformat()) if day else ""


def scale_name(_: Words, scale: str) -> str:
    return _(SCALES[scale]) if scale in SCALES else scale


def grade_name(_: Words, label: str) -> str:
    return _("grade {label}", label=label) if label.isdecimal() else label


def capital_grade_name(_: Words, label: str) -> str:
    return grade_name(_, label).capitalize() if label.isdecimal() else label


def fact_name(_: Words, fact: Fact) -> str:
    return _(
        _FACTS[fact.kind], value=number(fact.value), grade=grade_name(_, fact.grade or ""), people=fact.people
    )


def place_name(_: Words, place: float) -> str:
    whole = int(place + 0.5)
    if _.language != "en":
        return str(whole)
    return f"{whole}{'th' if 11 <= whole % 100 <= 13 else {1: 'st', 2: 'nd', 3: 'rd'}.get(whole % 10, 'th')}"
