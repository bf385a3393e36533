"""Who may run an exam, and what scale it gets where nobody has chosen one."""

from contextlib import AbstractContextManager
from dataclasses import replace

from bot.core.context import Context
from bot.core.errors import offering
from bot.core.grading import in_percent, usual_scale
from bot.core.report import Choice, instead
from bot.core.words import Words
from bot.exams.choosing import GONE
from engine.errors import UserError
from storage.records import Exam

MOCK_EXAM_SCALES = ("csat", "english", "history")  # they say nothing of how the next school exam is graded


def opener_key(context: Context, exam: Exam) -> str:
    """No id, and unrelated to the member's row, or to their key in any other exam."""
    return context.server.vault.digest("opener", context.server.id, exam.id, context.member).hex()


def is_opener(context: Context, exam: Exam) -> bool:
    return exam.opener is not None and exam.opener == opener_key(context, exam)


def may_run(context: Context, exam: Exam) -> bool:
    return context.is_organiser or (context.server.profile.members_may_open and is_opener(context, exam))


def check_runs(context: Context, exam_id: str) -> None:
    """A button outlives a takeover, so its signature isn't enough."""
    exam = context.server.exams.get(exam_id)
    if exam is None:
        raise UserError(GONE)
    if not may_run(context, exam):
        raise UserError("Only an organiser, or the member who runs {exam}, can do that.", exam=exam)


def offering_settings(exam: Exam) -> AbstractContextManager[None]:
    """What doesn't fit an exam that nobody has set up may well be right, and the exam's settings wrong."""

    def set_up(_: Words) -> Choice:
        return Choice(_("Set its maximum and scale"), instead("set_up", exam=exam.id, name=None))

    return offering(*[set_up] * exam.is_unclaimed)


def assumed_scale(context: Context) -> str:
    return context.server.profile.scale or usual_scale(context.language)


def remember_scale(context: Context, scale: str, max_score: float) -> None:
    if scale not in MOCK_EXAM_SCALES:
        context.server.save_profile(replace(context.server.profile, scale=in_percent(scale, max_score)))
