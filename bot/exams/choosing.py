"""Which exam is meant. Where that isn't certain, the member is asked."""

import re
from collections.abc import Callable, Sequence
from datetime import timedelta
from itertools import combinations

from bot.core.context import Context
from bot.core.names import exam_name
from bot.core.report import MOST_CHOICES, Choice, Menu, Question, Report, again
from bot.core.typed import search_form
from bot.core.words import Words
from engine.errors import UserError
from storage.records import Exam

DEFAULT_FOR = timedelta(hours=24)  # how long an exam that a submission opened is taken for granted


def _spellings(exam: Exam) -> list[str]:
    return [exam.name] if exam.name else [f"exam {exam.number}", f"시험 {exam.number}"]


def _names(exam: Exam) -> list[str]:
    return list(map(search_form, _spellings(exam)))


def is_named(exam: Exam, text: str) -> bool:
    return search_form(text[:100]) in _names(exam)


def _has_words(exam: Exam, wanted: str) -> bool:
    """Whole words only: 국어 is no part of 중국어, nor Maths I of Maths II."""
    for words in map(str.split, _spellings(exam)):
        runs = ("".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2))
        if wanted in map(search_form, runs):
            return True
    return False


def suggestions(context: Context, text: str) -> list[Exam]:
    """For autocomplete: names that hold the typed letters in order, as `수중` is in `수학 중간`."""
    wanted = search_form(text[:100])

    def holds_in_order(name: str) -> bool:
        letters = iter(name)
        return all(letter in letters for letter in wanted)

    found = [exam for exam in _newest_first(context) if any(map(holds_in_order, _names(exam)))]
    return sorted(found, key=lambda exam: (not any(wanted in name for name in _names(exam)), exam.closed))


def named(context: Context, text: str) -> Exam:
    """By id, which autocomplete and buttons send, by name, or by words of just one name."""
    if text in context.server.exams:
        return context.server.exams[text]
    wanted, similar = search_form(text[:100]), suggestions(context, text)
    if not similar:
        if re.fullmatch("[0-9a-f]{10}", text):
            raise UserError("That exam has been deleted, or has expired.")
        raise UserError("This server has no exam like {text}.", text=text)
    same = [exam for exam in similar if is_named(exam, text)]
    if found := same or [exam for exam in similar if _has_words(exam, wanted)]:
        return only(found)
    raise ask(similar)


def here(context: Context, exams: Sequence[Exam]) -> list[Exam]:
    """Those tied to this thread or channel."""
    tied = ([exam for exam in exams if exam.channel == channel] for channel in context.channels)
    return next(filter(None, tied), [])


def current(context: Context) -> list[Exam]:
    """The open exams that can be taken for granted."""
    return [
        exam
        for exam in _newest_first(context)
        if not exam.closed and (exam.name or context.now - exam.created < DEFAULT_FOR)
    ]


def choose(context: Context, text: str) -> Exam:
    """For reading, where a wrong guess would store nothing."""
    if text:
        return named(context, text)
    exams = _newest_first(context)
    likely = here(context, current(context)) or here(context, exams) or current(context)
    return only(likely if len(likely) == 1 else likely + [exam for exam in exams if exam not in likely])


def choose_among(context: Context, text: str, applies: Callable[[Exam], bool] = lambda _: True) -> Exam:
    """For changing something. A channel's own exam is meant even where the change no longer applies to it."""
    if text:
        return named(context, text)
    exams = _newest_first(context)
    exams = here(context, exams) or exams
    return only(list(filter(applies, exams)) or exams)


def only(exams: Sequence[Exam]) -> Exam:
    """The one exam, or else a question."""
    if not exams:
        raise UserError("There are no exams here yet. `/submit 82` opens one, and so does `/exam create`.")
    if len(exams) > 1:
        raise ask(exams)
    return exams[0]


def ask(exams: Sequence[Exam], *, new: str | None = None, closed: Exam | None = None) -> Question:
    """`new` stands for an exam yet to be opened. `closed` is the one that a latecomer probably means."""

    def menu(_: Words) -> Report:
        choices = [Choice(_("A new exam"), again(exam=new))] if new else []
        choices += [Choice(exam_name(_, exam), again(exam=exam.id)) for exam in exams]
        lines = (
            _("{exam} is closed.", exam=exam_name(_, closed)) if closed else "",
            _("Pick one, and I'll carry on with what you typed."),
            _("If it isn't listed, type part of its name in the `exam` option.")
            if choices[MOST_CHOICES:]
            else "",
        )
        return Report(
            _("Which exam?"), lines, menus=(Menu(_("Choose an exam"), tuple(choices[:MOST_CHOICES])),)
        )

    return Question(menu)


def _newest_first(context: Context) -> list[Exam]:
    """Exams made together keep the order in which they were listed."""
    return sorted(context.server.exams.values(), key=lambda exam: exam.created, reverse=True)
