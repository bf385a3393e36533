"""Refusals in words: each names its cause and says what to do."""

from collections.abc import Mapping

from bot.app.choosing import NoChoice
from bot.app.score_lists import BadList, Column
from bot.present.names import exam_name, fact_name
from bot.present.refusals import exams, hosting, inputs, lessons, questions, semester
from bot.present.report import Choice, Menu, Report, again
from bot.present.score_lists import column_name, column_names
from bot.present.words import Words, quoted
from engine.evidence import Fact
from engine.refusal import Refusal
from storage.database import StoreFault
from storage.records import Exam

WORDING = inputs.WORDING | exams.WORDING | hosting.WORDING | lessons.WORDING | semester.WORDING
MOST_CHOICES = 25


def refusal_line(_: Words, refusal: Refusal) -> str:
    details = {name: _worded(_, name, value) for name, value in refusal.details.items()}
    return _(WORDING[refusal.cause], **details)


def refusal_report(_: Words, refusal: Refusal, options: Mapping[str, object] | None = None) -> Report:
    """For Discord, where a question can be a menu, and the host's paths are nobody's business."""
    if refusal.cause is NoChoice.WHICH_EXAM:
        return _which_exam(_, refusal)
    if refusal.cause is BadList.WHICH_COLUMN:
        return _which_column(_, refusal)
    if question := questions.asked(_, refusal, refusal_line(_, refusal), options or {}):
        return question
    if refusal.cause is StoreFault.REMOVED:
        return Report(_("Not saved"), (refusal_line(_, refusal),))
    if isinstance(refusal.cause, StoreFault):
        return Report(_("Not saved"), (_(hosting.FOR_MEMBERS[refusal.cause is StoreFault.DISK]),))
    return Report(_("That didn't work"), (refusal_line(_, refusal),))


def unexpected_report(_: Words) -> Report:
    return Report(
        _("Something went wrong"), (_("Please try again. `/me` shows which of your scores are saved."),)
    )


def _worded(_: Words, name: str, value: object) -> object:
    match value:
        case Exam():
            return exam_name(_, value)
        case Fact():
            return quoted(fact_name(_, value))
        case Column():
            return column_name(_, value)
        case (Column(), *_rest) if isinstance(value, tuple):
            return column_names(_, value, MOST_CHOICES)
    return quoted(value) if name in ("text", "name") else value


def _which_exam(_: Words, refusal: Refusal) -> Report:
    candidates, new = refusal.details["exams"], refusal.details["new"]
    assert isinstance(candidates, tuple)
    choices = [Choice(_("A new exam"), again(exam=new))] if new else []
    choices += [Choice(exam_name(_, exam), again(exam=exam.id)) for exam in candidates]
    hint = (
        _("If it isn't listed, type part of its name in the `exam` option.")
        if len(choices) > MOST_CHOICES
        else ""
    )
    closed = refusal.details["closed"]
    late = _("{exam} is closed.", exam=exam_name(_, closed)) if isinstance(closed, Exam) else ""
    lines = (late, _("Pick one, and I'll carry on with what you typed."), hint)
    return Report(_("Which exam?"), lines, menu=Menu(_("Choose an exam"), tuple(choices[:MOST_CHOICES])))


def _which_column(_: Words, refusal: Refusal) -> Report:
    columns = refusal.details["candidates"]
    assert isinstance(columns, tuple)
    choices = tuple(Choice(column_name(_, column), again(column=column.key)) for column in columns)
    hint = (
        _("If it isn't listed, type its header in the `column` option.")
        if len(choices) > MOST_CHOICES
        else ""
    )
    return Report(
        _("Which column has the scores?"), (hint,), menu=Menu(_("Choose a column"), choices[:MOST_CHOICES])
    )
