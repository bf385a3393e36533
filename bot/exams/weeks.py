"""An exam week: the organisers' exams that were made together, or within days of each other."""

from collections.abc import Mapping
from datetime import timedelta

from bot.core.context import Context
from bot.exams import snapshots
from storage.records import Exam
from storage.server import Server

WEEK = timedelta(days=7)
MOST_SUBJECTS = 24


def latest_week(server: Server) -> str:
    """A week goes by the time at which its newest open exam was made. Empty if there is none."""
    made = [exam.created for exam in server.exams.values() if _is_organised(exam) and not exam.closed]
    return str(int(max(made).timestamp())) if made else ""


def exams_of(server: Server, week: str) -> list[Exam]:
    exams = [exam for exam in server.exams.values() if week and _is_organised(exam)]
    return [exam for exam in exams if abs(exam.created.timestamp() - int(week)) < WEEK.total_seconds()][
        -MOST_SUBJECTS:
    ]


def blank_lines(context: Context, options: Mapping[str, str]) -> dict[str, str]:
    """For the week's form: a line for each open subject that still lacks the member's score."""
    open_ones = [exam for exam in exams_of(context.server, options["week"]) if not exam.closed]
    lacking = (exam for exam in open_ones if not snapshots.own_row(context, exam).live)
    return {"scores": "\n".join(f"{exam.name}: " for exam in lacking)}


def _is_organised(exam: Exam) -> bool:
    return bool(exam.name) and not exam.is_members
