"""Which exam is meant. Where that isn't certain, the member is asked."""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta
from difflib import SequenceMatcher
from functools import lru_cache

from bot.core.context import Context
from bot.core.linking import name_key
from bot.core.names import exam_name
from bot.core.report import MOST_CHOICES, Choice, Menu, Question, Report, again
from bot.core.typed import runs_of, search_form
from bot.core.words import N_, Words, quoted
from engine.errors import UserError
from storage.records import Exam

# Nobody may ever close a member's exam, so it is taken for granted only this long: without a name, and with.
UNNAMED_FOR, NAMED_FOR = timedelta(hours=24), timedelta(days=14)
GONE = N_("That exam has been deleted, or has expired.")
ALIKE = 0.8  # of two names' letters


def _spellings(exam: Exam) -> list[str]:
    return [exam.name] if exam.name else [f"exam {exam.number}", f"시험 {exam.number}"]


def _names(exam: Exam) -> list[str]:
    return list(map(search_form, _spellings(exam)))


def is_named(exam: Exam, text: str) -> bool:
    return search_form(text[:100]) in _names(exam)


@lru_cache(maxsize=4096)
def _runs_of_words(name: str) -> frozenset[str]:
    """Whole words only: 국어 is no part of 중국어, nor Maths I of Maths II."""
    return frozenset(map(search_form, runs_of(name.split())))


def suggestions(context: Context, text: str) -> list[Exam]:
    """For autocomplete: names that hold the typed letters in order, as `수중` is in `수학 중간`."""
    wanted = search_form(text[:100])

    def holds_in_order(name: str) -> bool:
        letters = iter(name)
        return all(letter in letters for letter in wanted)

    found = [exam for exam in context.server.newest_first() if any(map(holds_in_order, _names(exam)))]
    return sorted(found, key=lambda exam: (not any(wanted in name for name in _names(exam)), exam.closed))


def resembling(context: Context, text: str) -> list[Exam]:
    """Open exams whose name differs a little, as `phyiscs mid-term` does, but not by a number."""
    wanted = name_key(text[:100]).words

    def is_alike(name: str) -> bool:
        numbers = {" ".join(re.findall("[0-9]+", one)) for one in (name, wanted)} - {""}
        letters = SequenceMatcher(None, search_form(name), search_form(wanted))
        return len(numbers) < 2 and (letters.ratio() >= ALIKE or name in wanted or wanted in name)

    exams = (exam for exam in context.server.newest_first() if wanted and not exam.closed)
    return [exam for exam in exams if (name := name_key(exam.name or "").words) and is_alike(name)]


def having_words(context: Context, text: str) -> list[Exam]:
    """Those with this very name, or else with these whole words. Each channel may have its own "Midterm"."""
    wanted, exams = search_form(text[:100]), context.server.newest_first()
    found = [exam for exam in exams if any(wanted in _runs_of_words(name) for name in _spellings(exam))]
    own = [exam for exam in found if exam.opener and exam.channel in context.channels]
    same = [exam for exam in found if is_named(exam, text) and (exam in own or not (own and exam.opener))]
    found, rivals = same or (here(context, found) if own else found), _organisers_open(found)
    return found + rivals if all(exam.is_members for exam in found) else found


def _organisers_open(exams: Iterable[Exam]) -> list[Exam]:
    """A member's exam can't take these ones' scores by its name or its channel."""
    return [exam for exam in exams if not (exam.is_members or exam.closed)]


def named(context: Context, text: str, *, to_submit: bool = False, new: str | None = None) -> Exam:
    """By id, which autocomplete and buttons send, by name, or by words of just one name."""
    if text in context.server.exams:
        return context.server.exams[text]
    if found := having_words(context, text):
        found = [exam for exam in found if to_submit and not exam.closed] or found
        if len(found) > 1 or (new and is_elsewhere(context, found[0])):
            raise ask(found, new=new, typed=text)
        return found[0]
    if re.fullmatch("[0-9a-f]{10}", text):
        raise UserError(GONE)
    similar = {exam.id: exam for exam in suggestions(context, text) + resembling(context, text)}
    if not similar and not new:
        raise UserError("This server has no exam like {text}.", text=text)
    raise ask(list(similar.values()) or current(context), new=new, typed=text, is_like=bool(similar))


def is_elsewhere(context: Context, exam: Exam) -> bool:
    """An exam that a member has named keeps to its channel."""
    return bool(exam.opener) and exam.channel not in (None, *context.channels)


def here(context: Context, exams: Sequence[Exam]) -> list[Exam]:
    """Those tied to this thread or channel. A member's can't take it from the organisers' open ones."""
    each = ([exam for exam in exams if exam.channel == channel] for channel in context.channels)
    tied = next(filter(None, each), [])
    if tied and all(exam.is_members for exam in tied):
        return tied + _organisers_open(exam for exam in exams if not exam.channel)
    return tied


def current(context: Context) -> list[Exam]:
    """The open exams that can be taken for granted here."""

    def is_current(exam: Exam) -> bool:
        if exam.opener:
            return context.now - exam.created < NAMED_FOR and not is_elsewhere(context, exam)
        return bool(exam.name) or context.now - exam.created < UNNAMED_FOR

    return [exam for exam in context.server.newest_first() if not exam.closed and is_current(exam)]


def choose(context: Context, text: str) -> Exam:
    """For reading, where a wrong guess would store nothing."""
    if text:
        return named(context, text)
    exams = context.server.newest_first()
    likely = here(context, current(context)) or here(context, exams) or current(context)
    return only(likely if len(likely) == 1 else likely + [exam for exam in exams if exam not in likely])


def choose_among(context: Context, text: str, applies: Callable[[Exam], bool] = lambda _: True) -> Exam:
    """For changing something. A channel's own exam is meant even where the change no longer applies to it."""
    if text:
        return named(context, text)
    exams = context.server.newest_first()
    exams = here(context, exams) or exams
    return only(list(filter(applies, exams)) or exams)


def only(exams: Sequence[Exam]) -> Exam:
    """The one exam, or else a question."""
    if not exams:
        raise UserError("There are no exams here yet. `/submit 82` opens one, and so does `/exam create`.")
    if len(exams) > 1:
        raise ask(exams)
    return exams[0]


def ask(
    exams: Sequence[Exam],
    *,
    new: str | None = None,
    closed: Exam | None = None,
    typed: str = "",
    is_like: bool = True,
) -> Question:
    """`new` stands for an exam yet to be opened. `closed` is the one that a latecomer probably means."""

    def question(_: Words) -> Report:
        opening = _("A new exam: {name}", name=quoted(typed)) if typed else _("A new exam")
        choices = [Choice(exam_name(_, exam), again(exam=exam.id)) for exam in exams[: MOST_CHOICES - 1]]
        choices += [Choice(opening, again(exam=new))] if new else []
        lines = (
            _("{exam} is closed.", exam=exam_name(_, closed)) if closed else "",
            _("This server has no exam like {text}.", text=quoted(typed)) if not is_like else "",
            _("Pick one, and I'll carry on with what you typed."),
            _("If it isn't listed, type part of its name in the `exam` option.")
            if exams[MOST_CHOICES - 1 :]
            else "",
        )
        return Report(_("Which exam?"), lines, menus=(Menu(_("Choose an exam"), tuple(choices)),))

    return Question(question)
