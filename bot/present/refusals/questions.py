"""Refusals that one tap can settle."""

from collections.abc import Mapping
from typing import Any

from bot.app.maximum import Unsettled
from bot.app.papers import BadPaper
from bot.app.submitting import OTHER_THAN, NotTaken
from bot.app.typed import BadTyping, Typed
from bot.app.viewing import NoScore
from bot.present.names import exam_name
from bot.present.report import Choice, Report, again, cancel_button, instead
from bot.present.words import Words, mention, number, quoted
from engine.refusal import Refusal
from storage.records import Exam


def asked(_: Words, refusal: Refusal, line: str, options: Mapping[str, object]) -> Report | None:
    details: dict[str, Any] = refusal.details
    match refusal.cause:
        case Unsettled.OUT_OF_WHAT:
            return _out_of_what(_, **details)
        case Unsettled.TWO_MAXIMA:
            return _two_maxima(_, **details)
        case NotTaken.TIED_ELSEWHERE:
            return _tied_elsewhere(_, **details)
        case NoScore.ON_HOLD:
            return _still_right(_, line, **details)
        case BadPaper.POINTS_OR_PERCENT:
            return _points_or_percent(_, details["number"], details["maximum"], details["readings"])
        case BadTyping.ONE_SCORE_OR_TWO:
            labels = [reading.replace(" ", ", ") for reading in details["readings"]]
            return _respelled(_, _("One score, or two?"), labels, options, **details)
        case BadTyping.SCORE_OR_FRACTION:
            score, *_words, mean = details["readings"][1].split()
            labels = [
                _("I got {score}; the mean is {mean}", score=score, mean=mean),
                _("I got {score} out of {maximum}", score=score, maximum=mean),
            ]
            return _respelled(_, _("A class mean, or the maximum?"), labels, options, **details)
    return None


def _respelled(
    _: Words,
    title: str,
    labels: list[str],
    options: Mapping[str, object],
    text: str,
    readings: tuple[str, ...],
) -> Report | None:
    """Each button repeats the command with the text put another way, in whichever option held it."""
    for option, typed in options.items():
        if isinstance(typed, str) and text in typed and option != "exam":
            actions = (again(**{option: typed.replace(text, reading)}) for reading in readings)
            line = _("I can read {text} in more than one way. Nothing is saved yet.", text=quoted(text))
            return Report(title, (line,), buttons=tuple(map(Choice, labels, actions)))
    return None


def _out_of_what(_: Words, score: float, likely: tuple[float, ...]) -> Report:
    buttons = [Choice(_("Out of {maximum}", maximum=one), again(out_of=number(one))) for one in likely]
    return Report(
        _("What is the exam out of?"),
        (
            _(
                "{score} is more than 100, and nobody has given the maximum. Nothing is saved yet.",
                score=score,
            ),
            _("If it is out of 100 with extra credit, an organiser can allow that in the exam's settings."),
        ),
        buttons=(*buttons, Choice(_("Something else"), again(out_of=None)), cancel_button(_("Cancel"))),
    )


def _two_maxima(_: Words, exam: Exam, typed: Typed, may_change: bool) -> Report:
    own, assumed = typed.maximum or 0.0, exam.paper.max_score
    change = Choice(_("Out of {maximum}", maximum=own), again(exam=exam.id, out_of=number(own)), primary=True)
    convert = Choice(
        _("Out of {maximum}: save {score}", maximum=assumed, score=number(typed.on(assumed), 2)),
        again(exam=exam.id, out_of=number(assumed)),
    )
    differ = _(
        "Your score is out of {own}, but so far {exam} is out of {maximum}. Nothing is saved yet.",
        own=own,
        exam=exam_name(_, exam),
        maximum=assumed,
    )
    after = (
        _("Your answer goes for the whole class.") if may_change else _("Its maximum can no longer change.")
    )
    another = Choice(_("It's another exam"), again(exam=OTHER_THAN + exam.id))
    buttons = (change, convert, another) if may_change else (convert, another)
    return Report(_("What is the exam out of?"), (differ, after), buttons=buttons)


def _tied_elsewhere(_: Words, exam: Exam) -> Report:
    name, channel = exam_name(_, exam), mention("#", exam.channel or 0)
    return Report(
        _("Which exam?"),
        (
            _(
                "The only open exam, {exam}, is tied to {channel}. Nothing is saved yet.",
                exam=name,
                channel=channel,
            ),
        ),
        buttons=(
            Choice(name, again(exam=exam.id)),
            Choice(_("It's another exam"), again(exam=OTHER_THAN + exam.id)),
        ),
    )


def _still_right(_: Words, line: str, exam: Exam, score: float) -> Report | None:
    if score > exam.paper.ceiling:
        return None
    label = _("I got {score} out of {maximum}", score=score, maximum=exam.paper.max_score)
    confirm = Choice(label, instead("submit", score=number(score), exam=exam.id), primary=True)
    return Report(_("Is your score still right?"), (line,), buttons=(confirm,))


def _points_or_percent(_: Words, threshold: float, maximum: float, readings: tuple[str, str]) -> Report:
    labels = (
        _("Points: {score} of {maximum}", score=threshold, maximum=maximum),
        _("Percent: {score} of {maximum}", score=threshold * maximum / 100, maximum=maximum),
    )
    line = _("Which does a threshold of {number} mean? Nothing is saved yet.", number=threshold)
    actions = (again(scale=reading) for reading in readings)
    return Report(_("Points or percent?"), (line,), buttons=tuple(map(Choice, labels, actions)))
