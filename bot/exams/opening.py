"""Whether a member may open an exam of their own, and what it is called."""

from datetime import timedelta

from bot.core.context import Context
from bot.core.typed import LONGEST_NAME, free_name, visible
from bot.core.words import shortened
from bot.exams import choosing, snapshots
from bot.exams.running import is_opener
from engine.errors import UserError
from storage.records import NOBODY, Exam

MOST_A_MONTH, MONTH = 10, timedelta(days=30)  # that one member names
MOST_UNNAMED_A_DAY, MOST_OWN_UNNAMED = 20, 6  # in the server, and with a score of one member's
ROOM_FOR_MEMBERS = 150  # exams in all, so that the organisers always have some left


def may_open(context: Context) -> bool:
    return context.server.profile.members_may_open


def check_may_open(context: Context, *, named: bool, exists: bool = False) -> None:
    """Nothing says who opened an unnamed exam, so those count by whose scores they hold."""
    exams = context.server.exams.values()
    if not may_open(context):
        raise UserError(
            "Only organisers open exams here, so nothing was saved. Ask one to `/exam create` it."
        )
    recent = (exam for exam in exams if context.now - exam.created < MONTH)
    if named and sum(_has_opened(context, exam) for exam in recent) >= MOST_A_MONTH:
        raise UserError(
            "You have opened {most} exams in 30 days, which is the most. Ask a classmate.", most=MOST_A_MONTH
        )
    unnamed = [] if named else [exam for exam in choosing.current(context) if not exam.name]
    own = sum(bool(snapshots.own_row(context, exam).entry) for exam in unnamed)
    if len(unnamed) >= MOST_UNNAMED_A_DAY or own >= MOST_OWN_UNNAMED:
        raise UserError(
            "Too many exams have been opened without a name today. Give this one a name in `exam`."
        )
    if not exists and len(exams) >= ROOM_FOR_MEMBERS:
        raise UserError("This server has no room for more. An organiser can make some with `/exam delete`.")


def _has_opened(context: Context, exam: Exam) -> bool:
    return snapshots.own_row(context, exam).has_opened if exam.opener == NOBODY else is_opener(context, exam)


def name_here(context: Context, typed: str, exam: Exam | None = None) -> str:
    """Another channel's "Midterm" is no bar: this one then carries its channel's name."""
    others = [one for one in context.server.exams.values() if not exam or one.id != exam.id]
    if any(choosing.is_named(one, typed) and one.channel not in (None, *context.channels) for one in others):
        typed = shortened(f"{visible(typed)} #{context.channel_name}", LONGEST_NAME)
    return free_name(typed, [one.name for one in others])
