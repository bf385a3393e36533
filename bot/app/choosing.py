"""Which exam is meant. Where that isn't certain, the member is asked."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from datetime import timedelta
from enum import auto
from itertools import combinations

from bot.app.typed import tidy
from bot.app.visit import Visit
from engine.refusal import Cause, Refusal
from storage.records import Exam

DEFAULT_FOR = timedelta(hours=24)  # how long an exam that a submission opened is taken for granted


class NoChoice(Cause):
    NO_EXAMS = auto()
    NO_SUCH_EXAM = auto()
    GONE = auto()
    WHICH_EXAM = auto()


def search_form(text: str) -> str:
    """Without case or spaces, and with Hangul in letters, so that a half-typed syllable matches."""
    return unicodedata.normalize("NFKD", tidy(text)).casefold().replace(" ", "")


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


def suggestions(visit: Visit, text: str) -> list[Exam]:
    """For autocomplete: names that hold the typed letters in order, as `수중` is in `수학 중간`."""
    wanted = search_form(text[:100])

    def holds_in_order(name: str) -> bool:
        letters = iter(name)
        return all(letter in letters for letter in wanted)

    found = [exam for exam in _newest_first(visit) if any(map(holds_in_order, _names(exam)))]
    return sorted(found, key=lambda exam: (not any(wanted in name for name in _names(exam)), exam.closed))


def named(visit: Visit, text: str) -> Exam:
    """By id, which autocomplete and buttons send, by name, or by words of just one name."""
    if text in visit.server.exams:
        return visit.server.exams[text]
    wanted, similar = search_form(text[:100]), suggestions(visit, text)
    if not similar:
        raise Refusal(
            NoChoice.GONE if re.fullmatch("[0-9a-f]{10}", text) else NoChoice.NO_SUCH_EXAM, text=text
        )
    same = [exam for exam in similar if is_named(exam, text)]
    if found := same or [exam for exam in similar if _has_words(exam, wanted)]:
        return only(found)
    raise ask(similar)


def here(visit: Visit, exams: Sequence[Exam]) -> list[Exam]:
    """Those tied to this thread or channel."""
    tied = ([exam for exam in exams if exam.channel == channel] for channel in visit.channels)
    return next(filter(None, tied), [])


def current(visit: Visit) -> list[Exam]:
    """The open exams that can be taken for granted."""
    return [
        exam
        for exam in _newest_first(visit)
        if not exam.closed and (exam.name or visit.now - exam.created < DEFAULT_FOR)
    ]


def choose(visit: Visit, text: str) -> Exam:
    """For reading, where a wrong guess would store nothing."""
    if text:
        return named(visit, text)
    exams = _newest_first(visit)
    likely = here(visit, current(visit)) or here(visit, exams) or current(visit)
    return only(likely if len(likely) == 1 else likely + [exam for exam in exams if exam not in likely])


def choose_among(visit: Visit, text: str, applies: Callable[[Exam], bool] = lambda _: True) -> Exam:
    """For changing something. A channel's own exam is meant even where the change no longer applies to it."""
    if text:
        return named(visit, text)
    exams = _newest_first(visit)
    exams = here(visit, exams) or exams
    return only(list(filter(applies, exams)) or exams)


def only(exams: Sequence[Exam]) -> Exam:
    if not exams:
        raise Refusal(NoChoice.NO_EXAMS)
    if len(exams) > 1:
        raise ask(exams)
    return exams[0]


def ask(exams: Sequence[Exam], *, new: str | None = None, closed: Exam | None = None) -> Refusal:
    """`new` stands for an exam yet to be opened. `closed` is the one that a latecomer probably means."""
    return Refusal(NoChoice.WHICH_EXAM, exams=tuple(exams), new=new, closed=closed)


def _newest_first(visit: Visit) -> list[Exam]:
    """Exams made together keep the order in which they were listed."""
    return sorted(visit.server.exams.values(), key=lambda exam: exam.created, reverse=True)
