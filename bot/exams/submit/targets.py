"""Which exam a score goes to. Where it could be either of two, the member is asked."""

from dataclasses import replace
from functools import partial

from bot.core.context import Context
from bot.core.report import Question
from bot.core.typed import visible
from bot.exams import choosing, opening
from bot.exams.submit import questions
from bot.exams.submit.questions import NEW_EXAM, OTHER_THAN
from engine.errors import UserError
from storage.records import Exam

MOST_OTHER_CHANNELS = 20


def target(context: Context, which: str, subject: str = "") -> Exam | str:
    """The exam, or else the name of one to open, which may be empty. `subject` was typed before the score."""
    made, _, name = which.removeprefix(NEW_EXAM).partition(" ")
    if which.startswith(NEW_EXAM) and made.isdecimal():
        # A whole class may be offered a new exam at once, and all of them mean the same one.
        since = (one for one in choosing.here(context, choosing.current(context)) if one.number > int(made))
        same = (one for one in since if one.is_members and (not name or choosing.is_named(one, name)))
        return next(same, None) or _to_open(context, name)
    if which.startswith(OTHER_THAN):
        if others := [exam for exam in _open_exams(context) if exam.id != which.removeprefix(OTHER_THAN)]:
            raise choosing.ask(others, new=_new(context))
        return _to_open(context, "")
    if not (which or subject):
        return _unsaid(context)
    exam = choosing.named(context, which or subject, to_submit=True, new=_new(context, which or subject))
    if which and subject and (meant := choosing.having_words(context, subject)) and exam not in meant:
        raise UserError("You wrote {text}, but this is {exam}. Nothing was saved.", text=subject, exam=exam)
    return exam


def _unsaid(context: Context) -> Exam | str:
    every, current = list(context.server.exams.values()), choosing.current(context)
    # A channel whose exam has closed doesn't pass its scores on to some other subject.
    if tied := choosing.here(context, [exam for exam in every if exam in current or not exam.is_members]):
        return choosing.only([exam for exam in tied if not exam.closed] or tied)
    # Somebody's unnamed exam elsewhere mustn't make the organisers' class choose.
    current = [exam for exam in current if not (exam.is_members and exam.channel)] or current
    if len(current) == 1:
        if current[0].channel and not set(context.channels[:1]) & set(current[0].other_channels):
            raise Question(partial(questions.tied_elsewhere, exam=current[0]))
        return current[0]
    if current:
        raise choosing.ask(current, new=_new(context))
    earlier = [exam for exam in every if not choosing.is_elsewhere(context, exam)]
    if not earlier or not (_open_exams(context) or opening.may_open(context)):
        return _to_open(context, "")
    raise choosing.ask(
        _open_exams(context), new=_new(context), closed=earlier[-1] if earlier[-1].closed else None
    )


def reached_from_here(context: Context, exam: Exam) -> Exam:
    """An unnamed exam's channel is only presumed. Once a classmate says otherwise, the next isn't asked."""
    is_elsewhere = context.channels and exam.channel not in (None, *context.channels)
    if not is_elsewhere or exam.name or not exam.is_members or context.channels[0] in exam.other_channels:
        return exam
    return replace(exam, other_channels=(*exam.other_channels, context.channels[0])[-MOST_OTHER_CHANNELS:])


def _open_exams(context: Context) -> list[Exam]:
    exams = reversed(context.server.exams.values())
    return [exam for exam in exams if not (exam.closed or choosing.is_elsewhere(context, exam))]


def _new(context: Context, name: str = "") -> str | None:
    made = context.server.profile.exams_made
    return f"{NEW_EXAM}{made} {visible(name[:100])}".rstrip() if opening.may_open(context) else None


def _to_open(context: Context, name: str) -> str:
    opening.check_may_open(context, named=bool(name))
    return name
