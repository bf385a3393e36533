"""What things are called."""

from datetime import date
from functools import lru_cache

from bot.core.words import Words
from engine.scales import LANDMARKS
from storage.records import Exam


def exam_name(_: Words, exam: Exam) -> str:
    """An exam that a submission opened goes by its number."""
    name = exam.name or _("Exam {number}", number=exam.number)
    return _("{exam} (multiple choice)", exam=name) if exam.whole_max else name


def expiry_note(_: Words, day: date | None) -> str:
    return _("Deleted on {date} unless it is used", date=day.isoformat()) if day else ""


def grade_name(_: Words, label: str) -> str:
    """`grade 2` for a number; a letter stays as it is."""
    if label in LANDMARKS:
        return _(label)
    return _("grade {label}", label=label) if label.replace("~", "").isdecimal() else label


@lru_cache(maxsize=512)
def capital_grade_name(_: Words, label: str) -> str:
    name = grade_name(_, label)
    return name.capitalize() if name != label or label in LANDMARKS else label


def place_name(_: Words, place: float) -> str:
    """`52nd` in English, and the bare number in Korean."""
    whole = int(place + 0.5)
    if _.language != "en":
        return str(whole)
    return f"{whole}{'th' if 11 <= whole % 100 <= 13 else {1: 'st', 2: 'nd', 3: 'rd'}.get(whole % 10, 'th')}"


def size_text(_: Words, size: int | None) -> str:
    return _.plural("{count} student", "{count} students", size) if size else _("class size unknown")


def count_text(_: Words, count: int) -> str:
    return _.plural("from {count} score", "from {count} scores", count)
